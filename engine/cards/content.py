"""What a card says, laid out from its game's sections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import markup, packs
from tablekeeper.engine.rules.fields import (
    Derived,
    DieStep,
    Flag,
    Link,
    Number,
    Resource,
    Text,
    Tone,
    Track,
)
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.schema import Section
from tablekeeper.engine.rules.sheet import Reading, Sheet
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.text import fold, listed, quoted

MOST_BOXES = 10


@dataclass(frozen=True, slots=True)
class Tile:
    label: str
    value: str
    die: bool = False


@dataclass(frozen=True, slots=True)
class Tiles:
    """A row of big values."""

    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Boxes:
    """A track, to pencil in."""

    label: str
    filled: int
    boxes: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Runs of text, each after its bold label."""

    runs: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Rule:
    """A line between the numbers and the words."""


Block = Tiles | Boxes | Paragraph | Rule


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    subtitle: str
    tone: Tone
    blocks: tuple[Block, ...]
    picture: bytes | None = None


def choose(table: Table, kind: str | None, names: Sequence[str] = ()) -> list[Record]:
    """The records that the print command means. By default: every character and NPC."""
    kinds = [table.system.kind(kind).id] if kind else ["character", "npc"]
    records = list(table.records(None if names and not kind else kinds))
    for name in names:
        if not any(fold(record.name) == fold(name) for record in records):
            raise Refusal(f"There is nothing named {quoted(name)} to print.")
    if not records:
        what = listed((table.system.kind(each).noun for each in kinds), "or")
        raise Refusal(f"There is nothing to print: the campaign has no {what}.")
    wanted, order = set(map(fold, names)), list(table.system.kinds)
    chosen = [record for record in records if not names or fold(record.name) in wanted]
    return sorted(chosen, key=lambda record: (order.index(record.kind), fold(record.name)))


def card(table: Table, record: Record) -> Card:
    sheet = Sheet(table, record)
    subtitle: list[str] = [sheet.kind.label]
    figures: list[Block] = []
    words: list[Block] = []
    for section in sheet.kind.sections:
        readings = [sheet.read(field.id) for field in section.fields if field.on_card]
        readings = [reading for reading in readings if reading.shown]
        if section.style == "header":
            subtitle += filter(None, map(_in_subtitle, readings))
        elif section.style == "gear" and record.values:
            figures += [_boxes(reading) for reading in readings if reading.value]
            words += _gear(sheet)
        else:
            for block in _blocks(section, readings):
                (words if isinstance(block, Paragraph) else figures).append(block)
    if not sheet.kind.carries and not figures and (caption := sheet.caption()):
        subtitle.append(caption)
    blocks = (*figures, *([Rule()] if figures and words else []), *words)
    picture = table.picture(record.picture)
    return Card(record.name, " · ".join(subtitle), sheet.kind.spec.tone, blocks, picture)


def _in_subtitle(reading: Reading) -> str:
    field = reading.field
    if isinstance(field, Flag):
        return field.title if reading.value else ""
    named = isinstance(field, Link | Number | Derived) and reading.text
    return f"{field.title} {reading.text}" if named else reading.text


def _blocks(section: Section, readings: list[Reading]) -> Iterator[Block]:
    if section.style == "tiles" and readings:
        tiles = (Tile(r.field.title, r.text, isinstance(r.field, DieStep)) for r in readings)
        yield Tiles(tuple(tiles))
        return
    short = [
        (reading.field.title, reading.text)
        for reading in readings
        if isinstance(reading.field, Number | Derived | DieStep)
        and not isinstance(reading.field, Track)
        and reading.text
    ]
    if short:
        yield Paragraph(tuple(short))
    for reading in readings:
        field = reading.field
        if isinstance(field, Track):
            yield _boxes(reading)
        elif isinstance(field, Text) and reading.text.strip():
            label = section.title if field.long and len(section.fields) == 1 else field.title
            for line in markup.plain(reading.text).split("\n"):
                if line.strip():
                    yield Paragraph(((label, line.strip()),))
                    label = ""
        elif not isinstance(field, Number | Resource | Derived | DieStep | Text) and reading.text:
            yield Paragraph(((field.title, markup.plain(reading.text)),))


def _boxes(reading: Reading) -> Boxes:
    """A track with no end in sight gets a few spare boxes, and one too long to draw its number."""
    endless = reading.high > MOST_BOXES
    boxes = min(MOST_BOXES, max(6, reading.value + 2)) if endless else reading.high
    note = reading.note.partition(" (")[0]
    note = f"{reading.value} {note}".strip() if reading.value > boxes else note
    return Boxes(reading.field.title, min(reading.value, boxes), boxes, note)


def _gear(sheet: Sheet) -> Iterator[Paragraph]:
    if names := [item.name for item in packs.carried(sheet.table, sheet.record)]:
        yield Paragraph((("Gear", ", ".join(names)),))
