"""Turns a list such as a caster's spells into blocks that say what each entry does."""

from collections.abc import Iterator
from itertools import groupby

from tablekeeper.engine.cards import arrangements, prose, trait_lists
from tablekeeper.engine.cards.blocks import Block, Heading, Paragraph, Span, dotted
from tablekeeper.engine.model.card_layouts import ListCard
from tablekeeper.engine.model.fields import Number, Rows, Text
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait


def blocks(sheet: Sheet, field: Rows) -> Iterator[Block]:
    """Yield each entry with its figures and its words, under a heading for each level or rank."""
    given = arrangements.of_game(sheet.reader.system).lists.get(field.id, ListCard())
    rank = next((it for it in field.columns if it.id == field.badge), None)

    def level(trait: Trait) -> int:
        return int(trait.row[rank.id]) if isinstance(rank, Number) else 0

    for number, traits in groupby(sorted(trait_lists.traits(sheet, field), key=level), level):
        if isinstance(rank, Number):
            yield Heading(f"{rank.title} {number}")
        for trait in traits:
            yield from _entry(sheet, trait, given)


def _entry(sheet: Sheet, trait: Trait, given: ListCard) -> Iterator[Block]:
    """Yield a line of the name, the roll and what its own card has as tiles, then the words."""
    row = trait_lists.with_library_words(sheet.reader.system, trait, given)
    said = trait_lists.facts(trait.field, row, whole=True)
    tiled = [each.partition(":")[0] for each in given.tiles]
    figures = dotted(*(prose.line(trait_lists.fact(*it)) for it in said if it[0].id in tiled))
    line = trait_lists.roll_line(sheet, trait)
    name = " ".join(filter(None, (trait_lists.name(trait.field, row), line and line.figure)))
    told = (text for it, text in said if isinstance(it, Text) and (it.long or it.id == "text"))
    words = [block for text in told for block in prose.blocks(text)]
    aside = [Span(f"  {figures}", italic=True)] * bool(figures)
    yield Paragraph((Span(name, bold=True), *aside), leads=bool(words))
    yield from words
