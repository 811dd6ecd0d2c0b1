"""The plain frame: a dark band with a small picture or an icon, over white."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from tablekeeper.engine.cards.blocks import Card, Heading
from tablekeeper.gui.kit.graphics.drawing import draw_icon
from tablekeeper.gui.paper import art, strips
from tablekeeper.gui.paper.frames.frame import Frame, Head
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.strips import Room, Strip
from tablekeeper.gui.paper.tiles import Plates


def _boxes(painter: QPainter, places: Sequence[QRectF], _: float, ink: Inks) -> None:
    painter.setPen(ink.pen)
    painter.setBrush(ink.wash)
    painter.drawRects(places)


class Plain(Frame):
    capitals = False
    imprinted = False
    plates = Plates(_boxes, gap=1.6 * POINT)

    def head(self, card: Card) -> Head:
        stock, pad = self.stock, self.inset
        pictured = bool(card.picture) and card.art != "none"
        side = min(stock.height * 0.3, (32 if pictured else 17) * self.unit)
        names = self.names(card, stock.width - 2.55 * pad - side, stock.height * 0.3)
        height = max(side, names.height) + 1.3 * pad

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            band = self.whole.marginsAdded(bleed)
            band.setBottom(height)
            if ink.saving:
                painter.fillRect(QRectF(pad, height - 8, self.width, 8), ink.text)
            else:
                painter.fillRect(band, ink.band)
                painter.fillRect(band.adjusted(0, band.height() - 1.6 * POINT, 0, 0), ink.bright)
            middle = height / 2 + 0.05 * pad
            place = QRectF(pad, middle - side / 2, side, side)
            if pictured:
                rounded = QPainterPath()
                rounded.addRoundedRect(place, 3 * POINT, 3 * POINT)
                art.draw(painter, card, rounded, ink)
            else:
                draw_icon(painter, card.icon, place, ink.bright)
            left = place.right() + 0.55 * pad
            names.draw(painter, left, middle - names.height / 2, ink.title, ink.title)

        return Head(height + 0.6 * pad, draw, names.spilled)

    def head_with_art(self, card: Card, most: float) -> Head | None:
        """Return a heading with an item's picture under it. People have theirs in the band."""
        if not card.picture or card.art != "emblem" or card.badges or card.stamp:
            return None
        band = self.head(Card(card.key, card.title, card.subtitle, icon=card.icon))
        if band.spilled or (window := self.window(band.height, most)) is None:
            return None

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            band.draw(painter, ink, bleed)
            art.draw(painter, card, art.box(window), ink)

        return Head(window.bottom() + 3 * self.unit, draw)

    def back_head(self, card: Card) -> Head:
        return self.head(card)

    @classmethod
    def heading(cls, block: Heading, room: Room) -> Iterator[Strip]:
        return strips.heading(block, room)
