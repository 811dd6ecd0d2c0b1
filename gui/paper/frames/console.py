"""The console frame: a notched dark band, cut corners, and figures in hexagons."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from tablekeeper.engine.cards.blocks import Card, Tiles
from tablekeeper.gui.kit.graphics.drawing import set_fill
from tablekeeper.gui.paper import repeats, tiles
from tablekeeper.gui.paper.frames.frame import LEAST_WINDOW, Frame, Head, Names
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.strips import Room, Strip
from tablekeeper.gui.paper.text import Words
from tablekeeper.gui.paper.tiles import Plates

_HEXAGON = ((-1, 0), (-0.52, -0.88), (0.52, -0.88), (1, 0), (0.52, 0.88), (-0.52, 0.88))


def _cut(rect: QRectF, corner: float) -> QPainterPath:
    """Return a rectangle without its lower right corner."""
    end = rect.bottomRight()
    corners = [rect.topLeft(), rect.topRight(), end - QPointF(0, corner), end - QPointF(corner, 0)]
    path = QPainterPath()
    path.addPolygon(QPolygonF([*corners, rect.bottomLeft()]))
    path.closeSubpath()
    return path


def _set_plate(painter: QPainter, ink: Inks) -> None:
    set_fill(painter, ink.band)
    if ink.saving:
        painter.setPen(ink.pen)


@lru_cache(maxsize=64)
def _hexagon(radius: float) -> QPolygonF:
    return QPolygonF([QPointF(round(a * radius), round(b * radius)) for a, b in _HEXAGON])


def _hexagons(painter: QPainter, places: Sequence[QRectF], top: float, ink: Inks) -> None:
    _set_plate(painter, ink)
    for place in places:
        x, y, width = place.x(), place.y(), place.width()
        shape = _hexagon(min(width * 0.48, top * 0.54))
        painter.drawPolygon(shape.translated(round(x + width / 2), round(y + top / 2)))


def _readouts(painter: QPainter, places: Sequence[QRectF], top: float, ink: Inks) -> None:
    _set_plate(painter, ink)
    for place in places:
        painter.drawPath(_cut(QRectF(place.x(), place.y(), place.width(), top - POINT), top / 4))


_WIDE = Plates(_readouts, size=1.35, height=2, gap=2 * POINT, short=True, dark=True)


class Console(Frame):
    plates = Plates(_hexagons, size=1.5, height=2.7, short=True, dark=True)

    def head(self, card: Card) -> Head:
        side = self.thumbnail(card)
        names = self.names(card, self.width - (side + 4 * self.unit) * bool(side))
        band = max(names.height, side) + 11 * self.unit

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_band(painter, names, band, ink, bleed)
            if side:
                place = QRectF(self.inset + self.width - side, 7.5 * self.unit, side, side)
                self.draw_window(painter, card, _cut(place, side / 5), ink, ink.trim)

        return Head(band + 9 * self.unit, draw, names.spilled)

    def head_with_art(self, card: Card, most: float) -> Head | None:
        names, stamp = self.names(card, self.width), self.stamp(card, self.width * 0.5)
        band, badges = names.height + 11 * self.unit, self.badges(card)
        window = self.window(band + 9 * self.unit, most)
        if not window or names.spilled or badges is None or (card.stamp and not stamp):
            return None
        beside = len(badges) == 2 and window.height() < 2.4 * LEAST_WINDOW * self.stock.scale
        if beside:
            window.setWidth(max(window.height(), self.width * 0.45))

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_band(painter, names, band, ink, bleed)
            self.draw_window(
                painter,
                card,
                _cut(window, 9 * self.unit),
                ink,
                ink.text if ink.saving else ink.band,
            )
            if beside:
                self._draw_readings(painter, badges, window, ink)
            else:
                self.draw_badges(painter, card, window.adjusted(0, 0, -2 * self.unit, 0), ink)
            if stamp:
                self.draw_stamp(painter, stamp, window.x() + 30, window.y() + 20, ink)

        return Head(window.bottom() + 3 * self.unit, draw)

    def back_head(self, card: Card) -> Head:
        names = self.names(Card(card.key, card.title), self.width, 12 * self.unit)
        band = names.height + 10 * self.unit

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_band(painter, names, band, ink, bleed)

        return Head(band + 9 * self.unit, draw)

    def draw_badge(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        painter.setPen(QPen(ink.trim, 0.6 * POINT))
        painter.setBrush(ink.paper)
        painter.drawPath(_cut(place, 5 * self.unit))

    @staticmethod
    def draw_heading(
        text: Words, width: float, painter: QPainter, x: float, y: float, ink: Inks
    ) -> None:
        painter.fillRect(QRectF(x, y, 1.6 * POINT, text.height), ink.accent)
        painter.setPen(ink.accent)
        text.draw(painter, x + 4 * POINT, y)

    @classmethod
    def tiles(cls, block: Tiles, room: Room) -> Iterator[Strip]:
        short = all(len(tile.value) <= 2 for tile in block.tiles)
        return tiles.strips(block, room, cls.plates if short else _WIDE)

    def _draw_band(
        self, painter: QPainter, names: Names, height: float, ink: Inks, bleed: QMarginsF
    ) -> None:
        sides = bleed.left(), bleed.top(), bleed.right()
        repeats.draw(painter, 0, 0, ink, self._draw_stepped, height, sides)
        names.draw(
            painter, self.inset, (height + 5 * self.unit - names.height) / 2, ink.title, ink.title
        )

    def _draw_stepped(
        self,
        height: float,
        bleed: tuple[float, float, float],
        painter: QPainter,
        x: float,
        y: float,
        ink: Inks,
    ) -> None:
        whole, step = self.whole.translated(x, y) + QMarginsF(*bleed, 0), 5.5 * self.unit
        knee, height = x + self.stock.width * 0.56, y + height
        edge = [
            QPointF(whole.right(), height),
            QPointF(knee + 1.4 * step, height),
            QPointF(knee, height + step),
            QPointF(whole.left(), height + step),
        ]
        if not ink.saving:
            set_fill(painter, ink.band)
            painter.drawPolygon([whole.topLeft(), whole.topRight(), *edge])
        painter.setPen(QPen(ink.trim, 0.7 * POINT, c=Qt.PenCapStyle.FlatCap))
        painter.drawPolyline(edge)

    def _draw_readings(
        self, painter: QPainter, badges: Sequence[tuple[Words, Words]], window: QRectF, ink: Inks
    ) -> None:
        """Draw the badges as lines beside the window."""
        left, right = window.right() + 6 * self.unit, self.inset + self.width
        pitch = min(window.height() / len(badges), 22 * self.unit)
        for number, (label, value) in enumerate(badges, 1):
            bottom = window.top() + number * pitch
            painter.setPen(ink.hair)
            painter.drawLine(QLineF(left, bottom, right, bottom))
            painter.setPen(ink.accent)
            label.draw(painter, left, bottom - label.height - 2 * self.unit)
            painter.setPen(ink.text)
            value.draw(painter, right - value.width, bottom - value.height - self.unit)
