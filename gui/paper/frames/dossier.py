"""The dossier frame: a file card, with a typed strip, a photograph and a rubber stamp."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from tablekeeper.engine.cards.blocks import Card
from tablekeeper.gui.paper import art
from tablekeeper.gui.paper.frames.frame import LEAST_WINDOW, Frame, Head
from tablekeeper.gui.paper.ink import POINT, WHITE, Inks, mixed
from tablekeeper.gui.paper.text import Words, cut_short, words
from tablekeeper.gui.paper.tiles import Plates


def _ledger(painter: QPainter, places: Sequence[QRectF], _: float, ink: Inks) -> None:
    painter.setPen(ink.hair)
    painter.drawLines([QLineF(each.topLeft(), each.bottomLeft()) for each in places[1:]])
    painter.setPen(ink.pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(places[0].united(places[-1]))


class Dossier(Frame):
    plates = Plates(_ledger, size=1.5, height=1.9)
    title_size = 13.5

    def head(self, card: Card) -> Head:
        side, top = self.thumbnail(card), self._strip + 5 * self.unit
        left = self.inset + (side + 5 * self.unit) * bool(side)
        names = self.names(card, self.stock.width - self.inset - left)
        height = max(side, names.height)

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_strip(painter, *self._corners(card), ink, bleed)
            if side:
                self._draw_photograph(painter, card, QRectF(self.inset, top, side, side), ink)
            names.draw(painter, left, top + (height - names.height) / 2, ink.text, ink.text)

        return Head(top + height + 4 * self.unit, draw, names.spilled)

    def head_with_art(self, card: Card, most: float) -> Head | None:
        top = self._strip + 5 * self.unit
        if self.badges(card) is None:
            return None
        if card.art == "portrait" and most - top < self.width * 0.86:
            return self._beside(card, top, most)
        names, stamp = self.names(card, self.width), self.stamp(card, self.width)
        window = self.window(top + names.height + 3 * self.unit, most - self.unit)
        if window is None or names.spilled or (card.stamp and not stamp):
            return None

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_strip(painter, *self._corners(card), ink, bleed)
            names.draw(painter, self.inset, top, ink.text, ink.text)
            self._draw_photograph(painter, card, window, ink)
            self.draw_badges(painter, card, window.adjusted(20, 20, -20, -20), ink)
            if stamp:
                self.draw_stamp(painter, stamp, window.x() + 50, window.y() + 50, ink)

        return Head(window.bottom() + 4 * self.unit, draw)

    def back_head(self, card: Card) -> Head:
        word = self._typed("EYES ONLY" if card.art == "face" else "BACK")
        width, face = self.width - word.width - 6 * self.unit, self.type.label
        name = words(card.title, self.small, bold=True, face=face)
        if name.width > width:
            name = cut_short(card.title, max(width, self.width / 2), 9 * POINT, face=face)

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_strip(painter, name, word if name.width <= width else None, ink, bleed)

        return Head(self._strip + 5 * self.unit, draw)

    @staticmethod
    def draw_heading(
        text: Words, width: float, painter: QPainter, x: float, y: float, ink: Inks
    ) -> None:
        painter.setPen(ink.accent)
        text.draw(painter, x, y)
        painter.setPen(ink.hair)
        painter.drawLine(QLineF(x, y + text.height + 5, x + width, y + text.height + 5))

    @property
    def _strip(self) -> float:
        return 18 * self.unit

    def _typed(self, text: str) -> Words:
        return words(text.upper(), self.small, face=self.type.label, spaced=True)

    def _corners(self, card: Card) -> tuple[Words | None, Words | None]:
        left, right = map(self._typed, card.corners)
        both = left.width + right.width + 6 * self.unit <= self.width
        return left if left.width <= self.width else None, right if both else None

    def _beside(self, card: Card, top: float, most: float) -> Head | None:
        """Return a heading with the photograph at the left, and the name beside it."""
        height = min(most - top - 4 * self.unit, self.width * 0.62)
        if height < LEAST_WINDOW * self.stock.scale:
            return None
        photograph = QRectF(self.inset, top, min(height, self.width * 0.47), height)
        left = photograph.right() + 6 * self.unit
        width = self.stock.width - self.inset - left
        stamp = self.stamp(card, width)
        figures = "  ".join(f"{it.label.upper()}\u00a0{it.value}" for it in card.badges)
        line = words(figures, self.points, width, bold=True, face=self.type.figure)
        under = line.height * bool(figures) + 19 * self.unit * bool(stamp)
        lined = replace(card, subtitle=card.subtitle.replace(" · ", "\u2028"))
        names = self.names(lined, width, max(1, height - under), lines=2)
        if names.spilled or (card.stamp and not stamp):
            return None

        def draw(painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
            self._draw_strip(painter, *self._corners(card), ink, bleed)
            self._draw_photograph(painter, card, photograph, ink)
            names.draw(painter, left, top, ink.text, ink.text)
            if figures:
                line.draw(painter, left, photograph.bottom() - line.height)
            if stamp:
                self.draw_stamp(painter, stamp, left, top + names.height + 5 * self.unit, ink)

        return Head(photograph.bottom() + 4 * self.unit, draw)

    def _draw_strip(
        self,
        painter: QPainter,
        left: Words | None,
        right: Words | None,
        ink: Inks,
        bleed: QMarginsF,
    ) -> None:
        strip = self.whole.marginsAdded(bleed)
        strip.setBottom(self._strip)
        if ink.saving:
            painter.fillRect(QRectF(self.inset, self._strip - 7, self.width, 7), ink.text)
        else:
            painter.fillRect(strip, ink.band)
        painter.setPen(ink.title)
        middle = self._strip * 0.58
        if left:
            left.draw(painter, self.inset, middle - left.height / 2)
        if right:
            right.draw(painter, self.inset + self.width - right.width, middle - right.height / 2)

    def _draw_photograph(self, painter: QPainter, card: Card, place: QRectF, ink: Inks) -> None:
        border = min(2 * self.unit, place.height() / 18)
        painter.setPen(QPen(ink.trim, 0.4 * POINT))
        painter.setBrush(mixed(ink.paper, WHITE, 0.7))
        painter.drawRect(place)
        art.draw(painter, card, art.box(place.adjusted(border, border, -border, -border)), ink)
