"""What the shared kinds show besides their fields: wedges, slots, options and results."""

import re
from collections.abc import Iterable, Iterator

from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards import prose
from tablekeeper.engine.cards.blocks import Block, Paragraph, Piece, Span, dotted
from tablekeeper.engine.cards.field_blocks import PrintMode
from tablekeeper.engine.model.records import Cell, Record
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import appearance, packs, shapes, stock_lists
from tablekeeper.engine.rules.gear.views import Item
from tablekeeper.engine.rules.story import random_tables, scene_options

FULL = "!"
"""The last step of a clock die, past d12."""


def of(sheet: Sheet, mode: PrintMode) -> Iterator[Block]:
    """Yield the figure that heads a record's card, if its kind has one."""
    record = sheet.record
    if not record.values:
        return
    if record.kind == "clock":
        yield from clock(record, mode)
    elif record.kind == "pack":
        yield from pack(sheet.reader, record)
    elif record.kind == "stash":
        yield from stash(sheet.reader, record)
    elif record.kind == "item" and (turns := shapes.TURNS[Item(record).shape]):
        yield paper.Slots(cells := _ordered(turns[0]), (("", cells),))


def clock(record: Record, mode: PrintMode, label: str = "") -> Iterator[Block]:
    """Yield a clock's wedges, or each die's steps. With a label they fit in a list."""
    state = clocks.read(record)
    ticks = 0 if mode.blank else state.ticks
    if not state.dice:
        yield paper.Dial(ticks, state.length, label)
    elif label:
        yield Paragraph((Span(label),), leads=True)
    elif not mode.blank and len(state.dice) == 1:
        size = state.running[1] or state.dice[0]
        yield paper.Dice("", (FULL if state.full else f"d{size}",), large=True)
    for start in state.dice:
        steps = (*(f"d{size}" for size in clocks.LADDER if size >= start), FULL)
        yield paper.Dice("", steps, max(0, min(ticks, len(steps))), large=not label)
        ticks -= len(steps)
    if not label and not mode.blank:
        yield paper.labelled("Now", str(state))


def pack(reader: CampaignReader, record: Record) -> Iterator[Block]:
    """Yield a pack's slots, with a number on each item, and the key to the numbers."""
    if not record.values:
        return
    read = packs.read(reader, record)
    numbered = [(str(number), item) for number, item in enumerate(read.items, 1)]
    lying = tuple((number, _ordered(item.cells)) for number, item in numbered if item.cells)
    if read.slots:
        yield paper.Slots(_ordered(read.slots), lying)
    for number, item in numbered:
        remark = appearance.look(reader, item).remark if item.values else ""
        words = f"{item.name} {remark}" if remark.startswith("×") else dotted(item.name, remark)
        yield paper.labelled("", words, f"{number}.")


def stash(reader: CampaignReader, record: Record) -> Iterator[Block]:
    """Yield a shop's price list, or what a pile or a store holds."""
    head, *rows = stock_lists.table(reader, record)
    if rows:
        yield paper.Columns(head, tuple(rows))
    if footing := stock_lists.footing(reader, record):
        yield paper.labelled("", footing)


def piece(reader: CampaignReader, gear: Record) -> Piece:
    """Return an item's tile or a pack's mat."""
    mat, one = gear.kind == "pack", (Cell(0, 0),)
    if not gear.values:
        return Piece(gear.id, gear.name, "", "grey", "gear", () if mat else one, mat)
    look = appearance.look(reader, gear)
    if mat:
        wearer = reader.find(gear.parent)
        remark = dotted(wearer.name if wearer else "", look.remark)
        cells = _ordered(packs.read(reader, gear).slots)
    else:
        turns = shapes.turns_from(Item(gear).shape, gear.cells)
        remark = dotted(look.remark, "" if turns else "No slot")
        cells = _ordered(turns[0]) if turns else one
    return Piece(gear.id, gear.name, remark, look.tone, look.icon, cells, mat)


def options(sheet: Sheet, *, odds: bool) -> Iterator[Block]:
    for option in scene_options.options(sheet.reader, sheet.record):
        if not (option.action.strip() or option.rationale.strip()):
            continue
        test = dotted(option.stat, option.skill, option.difficulty)
        aside = dotted(prose.line(option.rationale), option.odds if odds else "")
        spans = (
            Span(f"{test} ", bold=True),
            Span(prose.line(option.action)),
            Span(f" ({aside})" if aside else "", italic=True),
        )
        yield Paragraph(spans, f"{option.number}.", depth=1)


def results(sheet: Sheet) -> Iterator[Block]:
    """Yield a random table. One whose ranges make no sense yet is printed as it was typed."""
    try:
        rows = [
            (_range(low, high), _result(result))
            for low, high, result in random_tables.ranges(sheet.record)
        ]
    except Refusal:
        rows = [(row["roll"], _result(row["result"])) for row in sheet["entries"]]
    if rows:
        yield paper.Columns((), tuple(rows))


def _result(text: str) -> str:
    """Return a table's result without the braces that ask the app to roll dice."""
    return re.sub(r"\{([^{}]*(?:d|t66)[^{}]*)\}", r"\1", prose.line(text))


def _range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}+" if high == limits.NUMBER else f"{low}–{high}"


def _ordered(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted(cells))
