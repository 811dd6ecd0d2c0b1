"""A card's blocks as strips: pieces of known height that can be dealt out over several cards."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen, QTextLayout

from tablekeeper.engine.cards.content import Block, Boxes, Paragraph, Tile, Tiles
from tablekeeper.engine.rules.fields import die_parts
from tablekeeper.gui import drawing
from tablekeeper.gui.printing.text import FAINT, HAIRLINE, INK, POINT, face, wrapped

SMALLEST = 6.5
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class Strip(NamedTuple):
    height: float
    draw: Callable[[QPainter], None]
    """Draws with the strip's top left corner at the origin."""
    after: float = 0
    """Space before the next strip, which a card's last strip does not need."""


def strips(blocks: Sequence[Block], points: float, width: float) -> Iterator[Strip]:
    metrics = QFontMetricsF(face(points, bold=True))
    tracks = [block for block in blocks if isinstance(block, Boxes)]
    names = max((metrics.horizontalAdvance(track.label) for track in tracks), default=0)
    for block in blocks:
        if isinstance(block, Tiles):
            yield from _tiles(block, points, width)
        elif isinstance(block, Boxes):
            yield _boxes(block, points, width, names + 3 * POINT)
        elif isinstance(block, Paragraph):
            yield from _paragraph(block, points, width)
        else:
            yield Strip(4 * POINT, partial(_draw_rule, width))


def _draw_rule(width: float, painter: QPainter) -> None:
    painter.setPen(QPen(HAIRLINE, POINT / 2))
    painter.drawLine(QPointF(0, 1.5 * POINT), QPointF(width, 1.5 * POINT))


def _paragraph(block: Paragraph, points: float, width: float) -> Iterator[Strip]:
    runs = []
    for number, (label, text) in enumerate(block.runs):
        joint = "\u00a0" if len(block.runs) > 1 else " "
        runs += [("   " * bool(number) + label + joint * bool(label), True), (text, False)]
    layout = wrapped(runs, points, width)
    for number in range(layout.lineCount()):
        last = number == layout.lineCount() - 1
        yield Strip(
            layout.lineAt(number).height(), partial(_draw_line, layout, number), 1.2 * POINT * last
        )


def _draw_line(layout: QTextLayout, number: int, painter: QPainter) -> None:
    line = layout.lineAt(number)
    painter.setPen(INK)
    line.draw(painter, QPointF(0, -line.y()))


def _tiles(block: Tiles, points: float, width: float) -> Iterator[Strip]:
    gap, metrics = 1.6 * POINT, QFontMetricsF(face(SMALLEST))
    widest = max(metrics.horizontalAdvance(tile.label) for tile in block.tiles) + 2 * POINT
    most = max(1, int((width + gap) // (widest + gap)))
    across = math.ceil(len(block.tiles) / math.ceil(len(block.tiles) / most))
    size = QRectF(0, 0, (width + gap) / across - gap, (points * 1.9 + 10) * POINT)

    def draw(tiles: Sequence[Tile], painter: QPainter) -> None:
        for number, tile in enumerate(tiles):
            _draw_tile(painter, tile, size.translated(number * (size.width() + gap), 0), points)

    for start in range(0, len(block.tiles), across):
        yield Strip(size.height(), partial(draw, block.tiles[start : start + across]), 3 * POINT)


def _draw_tile(painter: QPainter, tile: Tile, rect: QRectF, points: float) -> None:
    painter.setPen(QPen(INK, 0.7 * POINT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, 2.5 * POINT, 2.5 * POINT)
    value = rect.adjusted(0, 1.5 * POINT, 0, -8.5 * POINT)
    sides, modifier = die_parts(tile.value) if tile.die else (0, 0)
    if sides and not modifier:
        die = QRectF(
            value.center().x() - value.height() / 2, value.top(), value.height(), value.height()
        )
        painter.drawPath(drawing.die_outline(sides, die))
        painter.setFont(face(max(SMALLEST, points), bold=True))
        drawing.draw_die_number(painter, sides, die, str(sides))
    else:
        painter.setFont(face(points * (1.55 if len(tile.value) < 4 else 1), bold=True))
        painter.drawText(value, _CENTRE, tile.value)
    painter.setFont(face(SMALLEST))
    name = QRectF(rect.left(), value.bottom() - POINT, rect.width(), 9 * POINT)
    painter.drawText(name, _CENTRE, tile.label)


def _boxes(block: Boxes, points: float, width: float, indent: float) -> Strip:
    box = points * 0.98 * POINT
    pitch = min(box + 1.5 * POINT, (width - indent) / max(1, block.boxes))
    left = indent + pitch * block.boxes + 2 * POINT
    beside = width - left > 30 * POINT
    note = wrapped([(block.note, False)], SMALLEST, width - (left if beside else indent))
    line = box + 2.4 * POINT
    top = (line - note.lineAt(0).height()) / 2 if beside else line

    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(INK, 0.6 * POINT))
        painter.setFont(face(points, bold=True))
        painter.drawText(QRectF(0, 0, indent, line), _LEFT, block.label)
        for number in range(block.boxes):
            painter.setBrush(INK if number < block.filled else Qt.BrushStyle.NoBrush)
            side = pitch - 1.5 * POINT
            painter.drawRoundedRect(
                QRectF(indent + number * pitch, (line - side) / 2, side, side), POINT, POINT
            )
        painter.setPen(FAINT)
        note.draw(painter, QPointF(left if beside else indent, top))

    return Strip(max(line, top + note.boundingRect().height() if block.note else 0), draw)
