"""Turns a record's sections into a booklet's blocks, in which whatever is named has its page."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from tablekeeper.engine.cards import page_links, sections
from tablekeeper.engine.cards.blocks import Block, Heading, Paragraph, Rule, Span, labelled
from tablekeeper.engine.cards.booklet_blocks import Item, Picture
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.model.fields import Link
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import lore


def rest(sheet: Sheet, mode: PrintMode, told: Collection[str]) -> Iterator[Block]:
    """Yield the sections that have something to say, but for the sections and fields `told`."""
    headed = False
    for section in sheet.kind.sections if sheet.record.values else ():
        if section.id in told or section.id == lore.SECTION or section.style == "header":
            continue
        views = sections.shown(sheet, section, full=True, taken=told)
        links = [it for it in views if isinstance(it.field, Link)]
        empty = [it.field.id for it in views if not it.value and section.style == "form"]
        taken = {*told, *empty, *(it.field.id for it in links)}
        made = filled_in(sections.blocks(sheet, section, mode, taken))
        for view in links:
            made += naming(view.field.title, map(sheet.reader.find, view.value))
        if made and (section.title or headed):
            yield Heading(section.title) if section.title else Rule()
            headed = bool(section.title)
        yield from made


def naming(label: str, records: Iterable[Record | None]) -> list[Block]:
    """Return a line that names some records, or nothing if there are none."""
    groups: dict[str, list[Record]] = {}
    for each in filter(None, records):
        key = copies.stem_of(each.name) if each.kind == "npc" else each.id
        groups.setdefault(key, []).append(each)
    names = ", ".join(page_links.to(it[0].id, group_name(it)) for it in groups.values())
    return [labelled(label, names)] if names else []


def group_name(group: Sequence[Record]) -> str:
    """Return the name of one, or of several copies, as in "Goblin ×5"."""
    name = group[0].name
    return f"{copies.stem_of(name)} ×{len(group)}" if group[1:] else name


def under(heading: str, items: Iterable[Item]) -> list[Item]:
    """Return items under a heading, or nothing if there are none."""
    found = list(items)
    return [Heading(heading), *found] if found else []


def aside(text: str) -> list[Block]:
    """Return the line in italics that stands under a title."""
    return [Paragraph((Span(text, italic=True),), leads=True)] if text else []


def picture(sheet: Sheet) -> list[Item]:
    data = sheet.reader.picture(sheet.record.picture) if sheet.record.picture else None
    return [Picture(data)] if data else []


def filled_in(blocks: Iterable[Block]) -> list[Block]:
    """Drop the labels of empty fields, which a character's sheet keeps to write beside."""
    return [block for block in blocks if not (isinstance(block, Paragraph) and block.bare_label)]
