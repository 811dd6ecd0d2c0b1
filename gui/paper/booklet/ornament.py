"""How each frame dresses a booklet: its pages' edges, its headings, its numbers and its boxes."""

from typing import ClassVar

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from tablekeeper.gui.paper.ink import MILLIMETRE, POINT, WHITE, Inks, mixed
from tablekeeper.gui.paper.text import Words

_MM = MILLIMETRE


class Ornament:
    """The plain frame's, which the others vary."""

    capitals: ClassVar = False
    """Whether the chapters' titles are in capitals."""
    centred: ClassVar = False
    slanted: ClassVar = False
    """Whether what is read aloud is in italics."""

    def draw_edges(self, painter: QPainter, page: QRectF, text: QRectF, ink: Inks) -> QColor:
        """Draw what surrounds a page's text, and return the colour of its running head."""
        painter.setPen(ink.hair)
        y = text.top() - 4 * _MM
        painter.drawLine(QLineF(text.left(), y, text.right(), y))
        return ink.faint

    def draw_chapter(self, painter: QPainter, place: QRectF, title: Words, ink: Inks) -> None:
        painter.setPen(ink.text)
        title.draw(painter, place.x(), place.y())
        painter.fillRect(
            QRectF(place.x(), place.bottom() - 16, place.width(), 16),
            ink.band if not ink.saving else ink.text,
        )

    def draw_badge(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        """Draw what a scene's number stands on, with the painter's pen and brush."""
        painter.drawRoundedRect(place, place.height() / 2, place.height() / 2)

    def draw_box(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        """Draw the box of what is read aloud."""
        painter.setPen(QPen(ink.text, 0.6 * POINT))
        painter.setBrush(ink.paper)
        painter.drawRect(place)

    def draw_stat_block(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        if not ink.saving:
            painter.fillRect(place, mixed(ink.paper, ink.accent, 0.08))
        for y, weight in ((place.top(), 1.2), (place.bottom() - 0.5 * POINT, 0.5)):
            painter.fillRect(QRectF(place.x(), y, place.width(), weight * POINT), ink.accent)


class Dossier(Ornament):
    capitals = True

    def draw_edges(self, painter: QPainter, page: QRectF, text: QRectF, ink: Inks) -> QColor:
        if ink.saving:
            return super().draw_edges(painter, page, text, ink)
        painter.fillRect(QRectF(text.x(), text.y() - 10.5 * _MM, text.width(), 6 * _MM), ink.band)
        return ink.title

    def draw_chapter(self, painter: QPainter, place: QRectF, title: Words, ink: Inks) -> None:
        painter.setPen(ink.text)
        title.draw(painter, place.x(), place.y())
        for lift, weight in ((30, 16), (5, 5)):
            painter.fillRect(
                QRectF(place.x(), place.bottom() - lift, place.width(), weight), ink.text
            )

    def draw_badge(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        painter.drawRect(place)

    def draw_box(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        painter.setPen(QPen(ink.text, 0.6 * POINT))
        painter.setBrush(_lighter(ink))
        painter.drawRect(place)


class Grimoire(Ornament):
    centred = slanted = True

    def draw_edges(self, painter: QPainter, page: QRectF, text: QRectF, ink: Inks) -> QColor:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for inset, weight in ((5.5 * _MM, 1.1), (6.4 * _MM, 0.35)):
            painter.setPen(QPen(ink.trim, weight * POINT, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(page.adjusted(inset, inset, -inset, -inset))
        return ink.faint

    def draw_chapter(self, painter: QPainter, place: QRectF, title: Words, ink: Inks) -> None:
        painter.setPen(ink.accent)
        title.draw(painter, place.x(), place.y())
        middle, y = place.center().x(), place.bottom() - 25
        painter.setPen(QPen(ink.trim, 0.7 * POINT))
        painter.drawLines(
            [QLineF(place.left(), y, middle - 70, y), QLineF(middle + 70, y, place.right(), y)]
        )
        _draw_diamond(painter, QPointF(middle, y), 28, ink.trim)

    def draw_box(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        painter.setPen(QPen(ink.trim, 0.8 * POINT))
        painter.setBrush(_lighter(ink))
        painter.drawRect(place)
        for corner in (place.topLeft(), place.topRight(), place.bottomLeft(), place.bottomRight()):
            _draw_diamond(painter, corner, 20, ink.trim)


class Console(Ornament):
    capitals = True

    def draw_edges(self, painter: QPainter, page: QRectF, text: QRectF, ink: Inks) -> QColor:
        y, knee = text.top() - 4.5 * _MM, text.center().x()
        painter.setPen(QPen(ink.accent, 0.6 * POINT))
        corners = ((text.left(), y), (knee, y), (knee + 50, y + 40), (text.right(), y + 40))
        painter.drawPolyline([QPointF(*each) for each in corners])
        return ink.accent

    def draw_chapter(self, painter: QPainter, place: QRectF, title: Words, ink: Inks) -> None:
        painter.setPen(ink.pen if ink.saving else Qt.PenStyle.NoPen)
        painter.setBrush(ink.band)
        _draw_cut(painter, place, 4 * _MM)
        painter.fillRect(QRectF(place.x(), place.y(), 1.2 * _MM, place.height()), ink.trim)
        painter.setPen(ink.title)
        title.draw(painter, place.x() + 4 * _MM, place.center().y() - title.height / 2)

    def draw_badge(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        _draw_cut(painter, place, place.height() / 4)

    def draw_box(self, painter: QPainter, place: QRectF, ink: Inks) -> None:
        painter.setPen(QPen(ink.accent, 0.7 * POINT))
        painter.setBrush(_lighter(ink))
        _draw_cut(painter, place, 2.5 * _MM)


ORNAMENTS = {
    "plain": Ornament(),
    "dossier": Dossier(),
    "grimoire": Grimoire(),
    "console": Console(),
}


def _lighter(ink: Inks) -> QColor:
    """Return a ground that stands out from the paper, and on which the text can still be read."""
    return mixed(ink.paper, WHITE, 0.6 if ink.paper.lightness() > ink.text.lightness() else 0.08)


def _draw_diamond(painter: QPainter, at: QPointF, reach: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([at + QPointF(x, y) * reach for x, y in ((-1, 0), (0, -1), (1, 0), (0, 1))])


def _draw_cut(painter: QPainter, place: QRectF, corner: float) -> None:
    """Draw a rectangle without its lower right corner."""
    end = place.bottomRight()
    cut = [end - QPointF(0, corner), end - QPointF(corner, 0)]
    painter.drawPolygon([place.topLeft(), place.topRight(), *cut, place.bottomLeft()])
