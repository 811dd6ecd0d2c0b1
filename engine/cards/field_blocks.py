"""Turns each kind of field into blocks for paper."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards import prose, trait_lists
from tablekeeper.engine.cards.blocks import Block, Boxes, Paragraph, Span, Tile, Tiles
from tablekeeper.engine.model import fields
from tablekeeper.engine.model.fields import Derived, DieStep, Flag, Number, Resource, Rows, Text
from tablekeeper.engine.model.schema import Section
from tablekeeper.engine.rules.core.sheet import FieldView, Sheet

MOST_BOXES = 24
TILE_LENGTH = 7
"""The most characters that a big value may have."""
_MOST_OF_A_POOL = 45
_MOST_IN_A_RUN = 20
_POOL = re.compile(r"(?:(-?\d+)|_+) / (\d+)")
"""The note that `boxes` gives a pool."""


class PrintMode(NamedTuple):
    blank: bool = False
    """Whether tracks and clocks are left empty, to be pencilled in."""
    full: bool = False
    """Whether it is a whole page, with headings and room for what has not been filled in."""
    stats: bool = True
    """Whether an NPC is more than a face, a name, a role and notes."""


def section_blocks(
    sheet: Sheet, section: Section, views: Sequence[FieldView], mode: PrintMode
) -> Iterator[Block]:
    big = section.style == "tiles" or (mode.full and section.style == "minor_tiles")
    tiles, short, rest = [], [], []
    for view in views:
        field = view.field
        figure = isinstance(field, Number | Derived | DieStep)
        if isinstance(field, fields.Track | Resource) or not figure:
            rest.append(view)
        elif section.style == "tracks" and view.beside:  # it counts up, in pencil
            short.append(
                (
                    field.title,
                    f"____ of {view.beside}" if mode.blank or not view.value else view.text,
                )
            )
        elif (big or isinstance(field, DieStep)) and len(view.text) <= TILE_LENGTH:
            if view.text or mode.full:
                tiles.append(tile(view, field.title))
        elif goes_unsaid(view):
            continue
        elif view.text and (view.value or mode.full or isinstance(field, Derived)):
            short.append((field.title, view.text))
    if tiles:
        yield Tiles(tuple(tiles))
    if short:
        yield in_a_line(short)
    for view in rest:
        alone = len(section.fields) == 1
        label = "" if alone and (mode.full or not section.title) else view.field.title
        if mode.full and isinstance(view.field, Rows):
            label = (
                ""
                if section.title and (alone or section.title == view.field.title)
                else view.field.title
            )
        yield from of_field(sheet, view, label, mode)


def goes_unsaid(view: FieldView) -> bool:
    """Return whether a value is too usual to print, such as a quantity of 1."""
    return bool(view.field.resets and view.value == view.field.initial())


def in_a_line(pairs: Sequence[tuple[str, str]]) -> Paragraph:
    spans = []
    for number, (label, text) in enumerate(pairs):
        kept = f"{label} ".replace(" ", "\u00a0") if label else ""
        spans += [
            Span("   " * bool(number) + kept, bold=True),
            Span(text),
        ]
    return Paragraph(tuple(spans))


def boxes(view: FieldView, label: str, *, blank: bool) -> Boxes:
    """Return the boxes of a track or a pool.

    A track with no end in sight gets spare boxes, and a pool too big for boxes its number.
    """
    field, value, high = view.field, 0 if blank else max(0, view.value), view.high
    if isinstance(field, Resource):
        note = f"____ / {high}" if blank else f"{view.value} / {high}"
        count = high if high <= _MOST_OF_A_POOL else 0
        note += "   now ______" * (not count and not blank)
        value = 0 if blank else high - value  # what is left stays white, to be pencilled off
    else:
        count = high if high <= MOST_BOXES else fields.open_ended_boxes(view.value)
        note = "" if blank else view.note.partition(" (")[0]
        note = f"{view.value} {note}".strip() if value > count else note
    return Boxes(label, min(value, count), count, note)


def boxes_up_to(view: FieldView, threshold: int, label: str, *, blank: bool) -> Boxes:
    """Return the boxes of a number that counts up to a threshold, such as wounds."""
    value, count = 0 if blank else view.value, threshold * (0 < threshold <= _MOST_OF_A_POOL)
    note = f"{value or '____'} of {threshold}" if value > count or not count else ""
    return Boxes(f"{label} {threshold}" if count else label, min(value, count), count, note)


def box_run(label: str, tracks: Sequence[Boxes]) -> paper.BoxRun:
    """Return tracks side by side. Large pools are numbers, with room to pencil what is left."""
    large = any(not 0 < each.boxes <= _MOST_IN_A_RUN for each in tracks)

    def brief(track: Boxes) -> Boxes:
        if not (pool := _POOL.match(track.note)):
            return track if track.filled or not track.boxes else replace(track, note="")
        left, whole = pool.groups()
        note = whole if left in (whole, None) else f"{left}/{whole}"
        return Boxes(track.label, 0, 0, f"{note} _____") if large else replace(track, note=note)

    return paper.BoxRun(label, tuple(map(brief, tracks)))


def tile(view: FieldView, label: str) -> Tile:
    return Tile(label, prose.line(view.text), isinstance(view.field, DieStep), view.beside)


def of_field(sheet: Sheet, view: FieldView, label: str, mode: PrintMode) -> Iterator[Block]:
    field = view.field
    if isinstance(field, fields.Track | Resource):
        if view.high:
            yield boxes(view, field.title, blank=mode.blank)
    elif isinstance(field, fields.Dice):
        if view.value:
            yield paper.Dice(field.title, view.value)
    elif isinstance(field, Rows):
        title = "" if mode.full and not label else field.title
        yield from trait_lists.blocks(sheet, field, title, whole=mode.full)
    elif isinstance(field, Flag):
        if view.value or mode.full:
            yield paper.labelled("", field.title, paper.DONE if view.value else paper.TO_DO)
    elif isinstance(field, Text) and view.text.strip():
        yield from prose.blocks(view.text, label if field.long else field.title)
    elif view.text.strip() or (mode.full and label):
        yield paper.labelled(field.title, view.text.strip())
