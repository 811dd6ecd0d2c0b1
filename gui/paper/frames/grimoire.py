"""The grimoire frame: parchment in a coloured border, with an arched window and gilt lines."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen

from tablekeeper.engine.cards.blocks import Card
from tablekeeper.gui.paper import repeats
from tablekeeper.gui.paper.frames.frame import Frame, Head
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.text import Words
from tablekeeper.gui.paper.tiles import Plates


def _bare(painter: QPainter, places: Sequence[QRectF], _: float, ink: Inks) -> None:
    """Draw nothing: the figures stand on the paper."""


def _arch(rect: QRectF) -> QPainterPath:
    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    down, across = min(rect.height() * 0.3, rect.width() * 0.17), rect.width() * 0.3
    path = QPainterPath(QPointF(left, bottom))
    path.lineTo(left, top + down)
    path.cubicTo(left, top + down / 3, left + across / 3, top, left + across, top)
    path.lineTo(right - across, top)
    path.cubicTo(right - across / 3, top, right, top + down / 3, right, top + down)
    path.lineTo(right, bottom)
    path.closeSubpath()
    return path


class Grimoire(Frame):
    plates = Plates(_bare, size=1.45, height=1.55)
    title_size = 14.0
    italic_subtitle = True
    margin = 11.5
    foot = 8.5

    def draw_ground(self, painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
        self.fill(painter, ink.band, bleed)
        repeats.draw(painter, 0, 0, ink, self._draw_panel)

    def _draw_panel(self, painter: QPainter, x: float, y: float, ink: Inks) -> None:
        border = 6 * self.unit
        painter.setPen(QPen(ink.trim, 0.6 * POINT))
        painter.setBrush(ink.paper)
        panel = self.whole.adjusted(x + border, y + border, x - border, y - border)
        painter.drawRoundedRect(panel, 3 * POINT, 3 * POINT)

    def head(self, card: Card) -> Head:
        side, top = self.thumbnail(card), 9.5 * self.unit
        names = self.names(card, self.width - (side + 4 * self.unit) * bool(side))
        height = max(side, names.height)
        line = top + height + 2 * self.unit

        def draw(painter: QPainter, ink: Inks, _: QMarginsF) -> None:
            names.draw(painter, self.inset, top + (height - names.height) / 2, ink.accent, ink.text)
            if side:
                medallion = QPainterPath()
                medallion.addEllipse(QRectF(self.inset + self.width - side, top, side, side))
                self.draw_window(painter, card, medallion, ink, ink.trim)
            painter.setPen(QPen(ink.trim, 0.6 * POINT))
            painter.drawLine(QLineF(self.inset, line, self.inset + self.width, line))

        return Head(line + 3 * self.unit, draw, names.spilled)

    def head_with_art(self, card: Card, most: float) -> Head | None:
        top = 9.5 * self.unit
        names, stamp = self.names(card, self.width), self.stamp(card, self.width * 0.6)
        window = self.window(top + names.height + 2 * self.unit, most)
        if not window or names.spilled or self.badges(card) is None or (card.stamp and not stamp):
            return None

        def draw(painter: QPainter, ink: Inks, _: QMarginsF) -> None:
            names.draw(painter, self.inset, top, ink.accent, ink.text)
            self.draw_window(painter, card, _arch(window), ink, ink.trim)
            self.draw_badges(painter, card, window, ink)
            if stamp:
                left = window.center().x() - stamp.width / 2 - 2 * self.unit
                self.draw_stamp(painter, stamp, left, window.bottom() - 17 * self.unit, ink)

        return Head(window.bottom() + 3 * self.unit, draw)

    def back_head(self, card: Card) -> Head:
        title, top = (
            self.names(Card(card.key, card.title), self.width, 13 * self.unit).title,
            10 * self.unit,
        )

        def draw(painter: QPainter, ink: Inks, _: QMarginsF) -> None:
            painter.setPen(ink.accent)
            title.draw(painter, self.inset, top)

        return Head(top + title.height + 3 * self.unit, draw)

    def draw_badge(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        shield = QPainterPath(place.topLeft())
        waist, tip = place.top() + place.height() * 0.55, place.bottom() + self.unit
        shield.lineTo(place.topRight())
        shield.lineTo(place.right(), waist)
        shield.quadTo(place.right(), tip - self.unit, place.center().x(), tip)
        shield.quadTo(place.left(), tip - self.unit, place.left(), waist)
        shield.closeSubpath()
        painter.setPen(QPen(ink.trim, 0.7 * POINT))
        painter.setBrush(ink.paper)
        painter.drawPath(shield)

    @staticmethod
    def draw_heading(
        text: Words, width: float, painter: QPainter, x: float, y: float, ink: Inks
    ) -> None:
        reach, middle = (width - text.width) / 2 - 4 * POINT, y + text.height * 0.55
        painter.setPen(ink.accent)
        text.draw(painter, x + (width - text.width) / 2, y)
        painter.setPen(QPen(ink.trim, 0.5 * POINT))
        starts = (x, x + width - reach)
        painter.drawLines([QLineF(start, middle, start + reach, middle) for start in starts])
