"""Sets small tracks side by side, in as many columns as fit."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from tablekeeper.engine.cards.blocks import Boxes, BoxRun
from tablekeeper.engine.cards.field_blocks import in_a_line
from tablekeeper.gui.paper import figures
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.strips import Room, Strip, paragraph, stacked
from tablekeeper.gui.paper.text import words

_SIDE = round(6.2 * POINT)
_PARTING = round(1.6 * POINT)
"""The space after every fifth box."""
_PITCH = _SIDE + _PARTING
_SHORT_NOTE = 6
_ROWS = (10, 15, 20, 5)
"""How many boxes a track may have in a row, the best first."""


def strips(block: BoxRun, room: Room) -> list[Strip]:
    """Return a run's strips. Long notes go under it, where they widen no column."""
    wordy = [it for it in block.tracks if it.boxes and len(it.note) > _SHORT_NOTE]
    tracks = tuple(replace(it, note="") if it in wordy else it for it in block.tracks)
    made = _shortest(BoxRun(block.label, tracks), room)
    if wordy:
        notes = in_a_line([(each.label, each.note) for each in wordy])
        made += paragraph(notes, room._replace(points=room.small))
    return made


def _shortest(block: BoxRun, room: Room) -> list[Strip]:
    """Return the shortest setting or, where none is narrow enough, a track on each line."""
    longest = max(each.boxes for each in block.tracks)
    settings = {row: made for row in _ROWS if (made := list(_set(block, room, row)))}
    if longest <= _ROWS[0] and _ROWS[0] in settings:  # a short track is read as one line
        return settings[_ROWS[0]]
    return min(settings.values(), key=stacked, default=None) or [
        strip
        for each in block.tracks
        for strip in figures.boxes(replace(each, label=f"{block.label} {each.label}"), room, 0)
    ]


def _set(block: BoxRun, room: Room, row: int) -> Iterator[Strip]:
    """Yield a strip for each row of tracks. The label goes beside them unless that is taller."""
    face, gap = room.type.body, 0.3 * room.em
    marks = {it: words(it.label, room.small, bold=True, face=face) for it in block.tracks}
    notes = {it: words(it.note, room.small, face=face) for it in block.tracks}
    indent = max(each.width for each in marks.values()) + gap
    need = indent + max(
        _length(min(it.boxes, row)) + (gap + notes[it].width) * bool(it.note) for it in block.tracks
    )
    if need > room.width:
        return
    title = room.words(block.label, room.width, bold=True)
    between = 0.7 * room.em
    across = int((room.width + between) // (need + between))
    margin = (room.measure(block.label, bold=True) + between) * bool(block.label)
    beside = int((room.width - margin + between) // (need + between))
    count = len(block.tracks)
    tall = any(each.boxes > row for each in block.tracks)
    spare = bool(block.label) and not tall  # the line that a label above would take
    if beside > 0 and math.ceil(count / beside) <= math.ceil(count / across) + spare:
        across = beside
    else:
        margin = 0
    pitch = min((room.width - margin + between) / across, need + 2 * between)
    line = max(room.line, _SIDE + 2 * _PARTING)

    def draw_title(painter: QPainter, x: float, y: float, ink: Inks) -> None:
        painter.setPen(ink.pen)
        title.draw(painter, x, y)

    def draw(
        tracks: Sequence[Boxes], titled: bool, painter: QPainter, x: float, y: float, ink: Inks
    ) -> None:
        if titled:
            draw_title(painter, x, y + (line - title.height) / 2, ink)
        painter.setPen(ink.pen)
        for number, track in enumerate(tracks):
            left, mark, note = x + margin + number * pitch, marks[track], notes[track]
            mark.draw(painter, left, y + (line - mark.height) / 2)
            _draw_boxes(
                painter, track, row, round(left + indent), round(y + (line - _SIDE) / 2), ink
            )
            left += indent + _length(min(track.boxes, row)) + gap * bool(track.boxes)
            note.draw(painter, left, y + (line - note.height) / 2)

    if block.label and not margin:
        yield Strip(title.height, draw_title, keep=True)
    for start in range(0, count, across):
        tracks = block.tracks[start : start + across]
        more = max(0, *((each.boxes - 1) // row for each in tracks))
        titled = bool(margin) and not start
        yield Strip(line + more * _PITCH, partial(draw, tracks, titled), 0.1 * room.em)


def _length(boxes: int) -> int:
    return boxes * _SIDE + max(0, boxes - 1) // 5 * _PARTING


def _draw_boxes(painter: QPainter, track: Boxes, row: int, x: int, y: int, ink: Inks) -> None:
    places = [
        QRectF(x + _length(n % row + 1) - _SIDE, y + n // row * _PITCH, _SIDE, _SIDE)
        for n in range(track.boxes)
    ]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if places:
        painter.drawRects(places)
    for place in places[: track.filled]:  # inset, so that marked boxes can still be counted
        painter.fillRect(place.adjusted(POINT, POINT, -POINT, -POINT), ink.text)
