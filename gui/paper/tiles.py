"""Rows of large figures. A frame says what they stand on."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tablekeeper.engine.cards.blocks import Tile, Tiles, labelled
from tablekeeper.engine.model.fields import die_parts
from tablekeeper.gui.paper import repeats
from tablekeeper.gui.paper.figures import draw_die
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.strips import Room, Strip, paragraph
from tablekeeper.gui.paper.text import Words, measure, words

_LONG_LABEL = 11
_Labels = tuple[tuple[str, str], ...]
"""Each tile's label and note."""


class Plates(NamedTuple):
    """How a frame sets figures off."""

    draw: Callable[[QPainter, Sequence[QRectF], float, Inks], None]
    """Takes each tile's place and the height of its figure."""
    size: float = 1.55
    """Of a figure, in ems."""
    height: float = 1.85
    gap: float = 0
    short: bool = False
    """Whether they hold no more than three characters."""
    dark: bool = False
    """Whether they and their dice are in the band's colour."""


class _Grid(Struct, frozen=True, eq=False):
    """The measures that the tiles of a block have in common."""

    plates: Plates
    room: Room
    across: int
    width: float
    top: float
    """The height of a figure, under which its label stands."""
    named: float
    """How far down the notes stand."""
    height: float
    bare: bool
    """Whether there are no plates, since dice stand among the figures."""


def strips(block: Tiles, room: Room, plates: Plates) -> Iterator[Strip]:
    tiles, face = block.tiles, room.type.figure
    labels = tuple([(tile.label, tile.note) for tile in tiles])
    widest = max([measure(tile.value, room.points, bold=True, face=face) for tile in tiles])
    need, gap = max(widest, _least_of(labels, room)), plates.gap
    most = max(1, int((room.width + gap) // (need + POINT + gap)))
    across = math.ceil(len(tiles) / math.ceil(len(tiles) / most))
    grid = _grid(labels, across, any(map(_is_die, tiles)), room, plates)
    if grid.height > room.height:
        for tile in tiles:
            yield from paragraph(labelled(tile.label, f"{tile.value} {tile.note}".strip()), room)
        return
    for start in range(0, len(tiles), grid.across):
        draw = partial(_draw_row, grid, tiles[start : start + grid.across])
        yield Strip(grid.height, draw, 0.35 * room.em, POINT)


@lru_cache(maxsize=256)
def _grid(labels: _Labels, across: int, dice: bool, room: Room, plates: Plates) -> _Grid:
    width = (room.width + plates.gap) / across - plates.gap
    top = max(26 * POINT, 2.9 * room.em) if dice else room.em * plates.height
    named = top + max(room.label(label, width, centred=True).height for label, _ in labels)
    notes = max(_note(note, room, width).height if note else 0 for _, note in labels)
    bare = dice and plates.short
    return _Grid(plates, room, across, width, top, named, named + notes + POINT, bare)


def _draw_row(
    grid: _Grid, row: Sequence[Tile], painter: QPainter, x: float, y: float, ink: Inks
) -> None:
    pitch = grid.width + grid.plates.gap
    x += (grid.across - len(row)) * pitch / 2
    if not grid.bare:
        repeats.draw(painter, x, y, ink, _draw_plates, grid, len(row))
    for number, tile in enumerate(row):
        repeats.draw(painter, round(x) + round(number * pitch), y, ink, _draw_tile, grid, tile)


def _draw_plates(grid: _Grid, count: int, painter: QPainter, x: float, y: float, ink: Inks) -> None:
    pitch, size = grid.width + grid.plates.gap, (round(grid.width), round(grid.height))
    places = [QRectF(x + round(number * pitch), y, *size) for number in range(count)]
    grid.plates.draw(painter, places, grid.top, ink)


def _draw_tile(grid: _Grid, tile: Tile, painter: QPainter, x: float, y: float, ink: Inks) -> None:
    plates, room, width, top = grid.plates, grid.room, grid.width, grid.top
    if _is_die(tile):
        side = min(top - 3 * POINT, width)
        box = QRectF(x + (width - side) / 2, y + 2 * POINT, side, side)
        fill = ink.band if plates.dark and tile.value else ink.paper
        draw_die(painter, tile.value, box, fill, ink, room.type.figure)
    else:
        painter.setPen(ink.title if plates.dark and not grid.bare else ink.text)
        value = _value(tile, room, plates.size, width)
        value.draw(painter, x, y + (top + POINT / 2 - value.height) / 2)
    painter.setPen(ink.text)
    room.label(tile.label, width, centred=True).draw(painter, x, y + top)
    if tile.note:
        _note(tile.note, room, width).draw(painter, x, y + grid.named)


def _is_die(tile: Tile) -> bool:
    return tile.die and not die_parts(tile.value)[1]


def _note(text: str, room: Room, width: float) -> Words:
    return words(text, room.points - 1, width, centred=True, face=room.type.body)


@lru_cache(maxsize=256)
def _least_of(labels: _Labels, room: Room) -> float:
    """Return the least width of a tile. A long label may take two lines."""
    parts = (it.split() or [""] if len(it) > _LONG_LABEL else [it] for it, _ in labels)
    return max(2.6 * room.em, *(room.label(each).width for some in parts for each in some))


@lru_cache(maxsize=512)
def _value(tile: Tile, room: Room, ems: float, width: float) -> Words:
    face, size = room.type.figure, room.points
    for larger in (room.points * ems, room.points * 1.2):
        if measure(tile.value, larger, bold=True, face=face) < width - 2 * POINT:
            size = larger
            break
    return words(tile.value, size, width, bold=True, centred=True, face=face)
