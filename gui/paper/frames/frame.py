"""What all frames share: margins, names, the window that takes the spare room, and headings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from tablekeeper.engine.cards.blocks import Block, Card, Heading, Tile, Tiles, labelled
from tablekeeper.gui.paper import art, repeats, strips, tiles
from tablekeeper.gui.paper.ink import HAIRLINE, MILLIMETRE, POINT, Inks
from tablekeeper.gui.paper.stock import Stock
from tablekeeper.gui.paper.strips import Room, Strip, Type
from tablekeeper.gui.paper.text import SMALLEST, Words, cut_short, fitted, words
from tablekeeper.gui.paper.tiles import Plates

LEAST_WINDOW = 13 * MILLIMETRE


class Head(NamedTuple):
    """All that stands above a side's text."""

    height: float
    draw: Callable[[QPainter, Inks, QMarginsF], None]
    spilled: tuple[Block, ...] = ()
    """What it has no room for, which starts the text."""


class Names(NamedTuple):
    title: Words
    subtitle: Words | None
    spilled: tuple[Block, ...] = ()

    @property
    def height(self) -> float:
        return self.title.height + (self.subtitle.height if self.subtitle else 0)

    def draw(self, painter: QPainter, x: float, y: float, first: QColor, second: QColor) -> None:
        painter.setPen(first)
        self.title.draw(painter, x, y)
        if self.subtitle:
            painter.setPen(second)
            self.subtitle.draw(painter, x, y + self.title.height)


class Frame:
    capitals: ClassVar = True
    plates: ClassVar[Plates]
    title_size: ClassVar = 13.0
    italic_subtitle: ClassVar = False
    margin: ClassVar = 8.5
    """From the edge to the text, in points on a poker card."""
    foot: ClassVar = 6.0
    """The same, below the footer."""
    imprinted: ClassVar = True

    def __init__(self, stock: Stock) -> None:
        self.stock, style = stock, stock.style
        self.unit = POINT * stock.scale
        self.inset = self.margin * self.unit
        self.width = stock.width - 2 * self.inset
        self.whole = QRectF(0, 0, stock.width, stock.height)
        self.points = max(SMALLEST, round(style.size * stock.scale * 2) / 2)
        """The size of the body, on every card."""
        self.small = max(SMALLEST, round(SMALLEST * stock.scale))
        self._title_sizes = [
            max(SMALLEST, round(self.title_size * stock.scale * share * 2) / 2)
            for share in (1, 0.88, 0.76, 0.66)
        ]
        self.type = Type(
            style.body_typeface,
            style.label_typeface,
            style.figure_typeface,
            style.title_typeface,
            self.capitals,
        )

    def head(self, card: Card) -> Head:
        """Return the least heading for a front."""
        raise NotImplementedError

    def head_with_art(self, card: Card, most: float) -> Head | None:
        """Return a heading with the badges and as large a window as `most` allows, if any fits."""
        raise NotImplementedError

    def back_head(self, card: Card) -> Head:
        raise NotImplementedError

    def draw_ground(self, painter: QPainter, ink: Inks, bleed: QMarginsF) -> None:
        self.fill(painter, ink.paper, bleed)

    def draw_badge(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        painter.setPen(ink.pen)
        painter.setBrush(ink.paper)
        painter.drawRect(place)

    @classmethod
    def heading(cls, block: Heading, room: Room) -> Iterator[Strip]:
        """Yield a heading in spaced capitals, with the frame's ornament."""
        text = words(block.text.upper(), room.small, bold=True, face=room.type.label, spaced=True)
        if block.major or text.width > room.width - 2 * room.em:
            yield from strips.heading(block, room)
            return
        draw = partial(cls.draw_heading, text, room.width)
        yield Strip(text.height + 1.5 * POINT, draw, POINT, 0.4 * room.em, True, (), True)

    @staticmethod
    def draw_heading(
        text: Words, width: float, painter: QPainter, x: float, y: float, ink: Inks
    ) -> None:
        raise NotImplementedError

    @classmethod
    def tiles(cls, block: Tiles, room: Room) -> Iterator[Strip]:
        return tiles.strips(block, room, cls.plates)

    def fill(self, painter: QPainter, colour: QColor, bleed: QMarginsF) -> None:
        """Colour the whole card and its bleed, and outline it if it is to be cut by its line."""
        if colour != Qt.GlobalColor.white or self.stock.outlined:
            painter.setPen(HAIRLINE if self.stock.outlined else Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRect(self.whole.marginsAdded(bleed))

    def names(self, card: Card, width: float, most: float = 0, *, lines: int = 1) -> Names:
        """Return the title and the subtitle, with the title in as few lines as will do."""
        most, face = most or self.stock.height * 0.27, self.type.title
        sizes = self._title_sizes
        first = min(most, sizes[0] * POINT * (1.3 * lines + 0.1))
        title = fitted(card.title, sizes[:3], width, first, face=face)
        title = title or fitted(
            card.title, [*sizes[2:], SMALLEST], width, min(most, 30 * self.unit), face=face
        )
        shown = title or cut_short(card.title, width, min(most, 24 * POINT), face=face)
        spilled: tuple[Block, ...] = () if title else (labelled(card.title, ""),)
        if not card.subtitle:
            return Names(shown, None, spilled)
        italic, size = self.italic_subtitle, self.points - 0.5
        subtitle = words(card.subtitle, size, width, italic=italic, face=self.type.body)
        if len(subtitle.lines) > 2 + lines or shown.height + subtitle.height > most:
            return Names(shown, None, (*spilled, labelled("", card.subtitle)))
        return Names(shown, subtitle, spilled)

    def thumbnail(self, card: Card) -> float:
        """Return the side of the small picture or emblem in the least heading."""
        if card.art == "none" or (self.stock.page and not card.picture):
            return 0
        side = (52 if self.stock.page else 30 if card.picture else 21) * self.unit
        return min(side, self.stock.height * 0.16)

    def window(self, top: float, most: float) -> QRectF | None:
        """Return a window across the card, from `top` to no lower than `most`."""
        height = min(most - top - 3 * self.unit, self.width * 1.4)
        least = LEAST_WINDOW * self.stock.scale
        return QRectF(self.inset, top, self.width, height) if height >= least else None

    def draw_window(
        self, painter: QPainter, card: Card, shape: QPainterPath, ink: Inks, line: QColor
    ) -> None:
        art.draw(painter, card, shape, ink)
        painter.strokePath(shape, QPen(line, 0.6 * POINT))

    def badges(self, card: Card) -> list[tuple[Words, Words]] | None:
        """Return each badge's label and figure, or None if they are too many or too long."""
        made = [self._badge(each) for each in card.badges]
        fit = all(max(label.width, value.width) < self.width * 0.3 for label, value in made)
        return made if fit and len(made) <= 2 else None

    def draw_badges(self, painter: QPainter, card: Card, window: QRectF, ink: Inks) -> None:
        """Draw the badges in a window's lower corners."""
        gap = 2.5 * self.unit
        for number, (label, value) in enumerate(self.badges(card) or ()):
            width = max(22 * self.unit, max(label.width, value.width) + 2 * gap)
            height = label.height + value.height + 1.6 * gap
            left = window.right() - gap - width if number else window.left() + gap
            place = QRectF(left, window.bottom() - gap - height, width, height)
            self.draw_badge(painter, place, ink)
            painter.setPen(ink.text)
            middle, top = place.center().x(), place.top() + 0.6 * gap
            label.draw(painter, middle - label.width / 2, top)
            value.draw(painter, middle - value.width / 2, top + label.height)

    def stamp(self, card: Card, width: float) -> Words | None:
        made = words(card.stamp.upper(), self.small + 0.5, bold=True, face=self.type.title)
        return made if card.stamp and made.width < width - 8 * self.unit else None

    def draw_stamp(self, painter: QPainter, text: Words, x: float, y: float, ink: Inks) -> None:
        """Draw a word askew in a box whose top left corner is near x and y."""
        repeats.draw(painter, x, y, ink, _draw_stamp, text, 2.2 * self.unit)

    def _badge(self, tile: Tile) -> tuple[Words, Words]:
        label = words(tile.label.upper(), self.small, face=self.type.label)
        return label, words(tile.value, self.points * 1.55, bold=True, face=self.type.figure)


def _draw_stamp(text: Words, pad: float, painter: QPainter, x: float, y: float, ink: Inks) -> None:
    painter.save()
    painter.translate(x, y + pad)
    painter.rotate(-4)
    painter.setPen(QPen(ink.accent, 0.9 * POINT))
    painter.setBrush(ink.paper)
    painter.drawRect(QRectF(0, 0, text.width + 2 * pad, text.height + 1.4 * pad))
    text.draw(painter, pad, 0.7 * pad)
    painter.restore()
