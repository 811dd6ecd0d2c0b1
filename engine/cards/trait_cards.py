"""Cards that are no record: one for each of a record's traits, and the game's rules reminders."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.engine.base.text import signed
from tablekeeper.engine.cards import arrangements, emblems, field_blocks, parts, prose, trait_lists
from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards.blocks import Block, Card, Columns, Entries, Entry, Heading, Tile
from tablekeeper.engine.model.card_layouts import PLACE, ListCard
from tablekeeper.engine.model.fields import (
    Choice,
    Column,
    DieStep,
    Flag,
    Level,
    Number,
    Rows,
    Text,
    Track,
)
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.schema import RollSpec
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.rules.story import lore

_LONGEST_TILE = 14


def lists_of(kind: Kind) -> list[Rows]:
    return [
        field
        for section in kind.sections
        for field in section.fields
        if isinstance(field, Rows) and not field.unseen and section.style != "options"
        if section.id != lore.SECTION
    ]


def trait_cards(sheet: Sheet, only: str = "") -> Iterator[Card]:
    """Yield a card for each row of a record's lists, or of the one whose id is `only`."""
    for field in lists_of(sheet.kind):
        if only not in ("", field.id) or not sheet.read(field.id).shown:
            continue
        seen: Counter[str] = Counter()
        for trait in trait_lists.traits(sheet, field):
            if not trait.item:  # which has a card of its own
                card = _trait_card(sheet, trait)
                seen[card.title] += 1
                yield replace(card, key=f"{card.key}/{seen[card.title]}")


def _trait_card(sheet: Sheet, trait: Trait) -> Card:
    field, system = trait.field, sheet.reader.system
    given = arrangements.of_game(system).lists.get(field.id, ListCard())
    noun = field.title if field.noun == "entry" else field.noun.capitalize()
    name = trait_lists.name(field, trait.row) or noun
    said = trait_lists.facts(
        field, trait_lists.with_library_words(system, trait, given), whole=True
    )
    texts = {it.id: it.title if isinstance(it, Flag) else text for it, text in said}
    pieces = (*given.subtitle, *given.right)
    taken = {*given.omit, *(key for text in pieces for key, _ in PLACE.findall(text))}
    line = trait_lists.roll_line(sheet, trait)
    said, rolled = [each for each in said if each[0].id not in taken], None
    if line and (line.figure or line.dice):
        twice = any(isinstance(it, Text) and text in line.detail for it, text in said)
        detail = "" if twice else line.detail
        rolled = Entries((Entry(given.roll, line.figure, "", line.dice, detail),))
    blocks = _trait(given, said, rolled)
    return Card(
        f"{sheet.record.id}/{field.id}/{name}",
        name,
        parts.filled(given.subtitle, lambda key, _: prose.line(texts.get(key, ""))) or noun,
        given.tone,
        emblems.guess("power", name) or given.icon,
        blocks,
        ruled=True,
        art="emblem",
        corners=(noun, ""),
        footer=(sheet.record.name, parts.filled(given.right, lambda key, _: texts.get(key, ""))),
    )


def _trait(
    given: ListCard, said: list[tuple[Column, str]], roll: Block | None
) -> tuple[Block, ...]:
    labels = dict(each.partition(":")[::2] for each in given.tiles)
    tiles: list[Tile] = []
    facts: list[Block] = [roll] if roll else []
    words: list[Block] = []
    for column, text in said:
        figure = isinstance(column, Number | DieStep) and len(text) <= field_blocks.TILE_LENGTH
        if figure or (column.id in labels and len(text) <= _LONGEST_TILE):
            label = labels.get(column.id) or column.title
            tiles.append(Tile(label, text, isinstance(column, DieStep)))
        elif isinstance(column, Flag):
            facts.append(paper.labelled("", column.title, paper.DONE))
        elif isinstance(column, Text) and (column.long or column.id == "text"):
            words += prose.blocks(text, column.title if column.secret else "")
        else:
            facts += prose.blocks(text, column.title)
    top = [paper.Tiles(tuple(tiles)), *facts] if tiles else facts
    between = [Heading(given.heading)] if given.heading else [paper.Rule()] * bool(top)
    box = [paper.Boxes(given.box, 0, 1)] * bool(given.box)
    return (*top, *(between if words else []), *words, *box)


def reminders(system: System) -> dict[str, Card]:
    """Return a card for each roll, and for each track that has named levels, by its key."""
    found = [
        Card(
            f"roll:{name}",
            roll.spec.label,
            "Rules · Roll",
            "blue",
            "mdi:dice-multiple",
            _roll(roll.spec),
        )
        for name, roll in system.rolls.items()
    ]
    tracks: dict[Track, Kind] = {}
    for kind in system.kinds.values():
        for field in kind.fields.values():
            if isinstance(field, Track) and field.levels and not field.unseen:
                tracks.setdefault(field, kind)
    found += [
        Card(
            f"track:{kind.id}.{t.id}",
            t.title,
            "Rules · Track",
            t.tone,
            "mdi:checkbox-multiple-blank-outline",
            _track(t),
        )
        for t, kind in tracks.items()
    ]
    return {card.key: replace(card, corners=("Rules", ""), art="emblem") for card in found}


def _roll(spec: RollSpec) -> tuple[Block, ...]:
    blocks: list[Block] = [Heading("Outcomes, best first")]
    blocks.append(Columns((), tuple((each.label, each.hint) for each in spec.outcomes)))
    for field in spec.inputs + spec.prompts:
        if isinstance(field, Choice) and any(option.value for option in field.options):
            shifts = any(option.value < 0 for option in field.options)
            rows = tuple(
                (each.title, signed(each.value) if shifts else str(each.value), each.hint)
                for each in field.options
            )
            told = all(title.endswith(value) or value in ("0", "+0") for title, value, _ in rows)
            brief = tuple((title, hint) for title, _, hint in rows)  # "Hard 15" says it all
            blocks += [Heading(field.title), Columns((), brief if told else rows)]
    return tuple(blocks)


def _track(track: Track) -> tuple[Block, ...]:
    """Return a track's levels. Those that depend on other fields stand under their condition."""
    blocks: list[Block] = prose.blocks(track.hint)
    for when in dict.fromkeys(level.when for level in track.levels):
        levels = [level for level in track.levels if level.when == when]
        if when:
            blocks.append(Heading(_condition(when)))
        blocks.append(Columns((), tuple(_level(track, level) for level in levels)))
    return tuple(blocks)


def _level(track: Track, level: Level) -> tuple[str, str]:
    later = (other.start for other in track.levels if other.start > level.start)
    last = min(later, default=track.max + 1) - 1
    if last > level.start + field_blocks.MOST_BOXES:
        stretch = f"{level.start}+"
    else:
        stretch = f"{level.start}–{last}" if last > level.start else str(level.start)
    return stretch, ". ".join(filter(None, (str(level), level.hint)))


def _condition(formula: str) -> str:
    words = formula.replace("==", "is").replace("!=", "is not").replace("_", " ")
    return "If " + words.replace("'", "").replace('"', "")
