"""Fitting a card's content on as many faces as it needs, and drawing their fronts and backs."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTextLayout

from tablekeeper.engine.cards.content import Card, Paragraph
from tablekeeper.gui import drawing, pictures
from tablekeeper.gui.printing.strips import SMALLEST, Strip, strips
from tablekeeper.gui.printing.text import HAIRLINE, INK, POINT, face, wrapped

_SIZES = (8.5, 8, 7.5, 7, SMALLEST)
_PAD = 8.5 * POINT
_PORTRAIT = 32 * POINT
_BAND = QColor("#28303f")
_ACCENTS = {
    "amber": "#e8a33d",
    "blue": "#6aa7e8",
    "green": "#5bbf8a",
    "red": "#e5685f",
    "purple": "#b592e8",
}


@dataclass(frozen=True, slots=True)
class Face:
    """One piece of paper. A card whose text would have to go below 6.5 pt has several."""

    card: Card
    size: QSizeF
    title: QTextLayout
    subtitle: QTextLayout
    picture: QImage | None
    strips: tuple[Strip, ...] = ()
    part: str = ""
    """Such as "2/3"."""

    @property
    def band(self) -> float:
        words = self.title.boundingRect().height() + self.subtitle.boundingRect().height()
        return max(words, _PORTRAIT if self.picture else 0) + 1.45 * _PAD

    @property
    def room(self) -> float:
        return self.size.height() - self.band - 5.5 * POINT - _PAD

    def draw(self, painter: QPainter) -> None:
        width, left = self.size.width(), _PAD
        painter.fillRect(QRectF(0, 0, width, self.band), _BAND)
        painter.fillRect(QRectF(0, self.band - 1.6 * POINT, width, 1.6 * POINT), self._accent)
        if self.picture:
            place = QRectF(_PAD, 0.75 * _PAD, _PORTRAIT, _PORTRAIT)
            drawing.draw_picture(painter, self.picture, place, 3 * POINT)
            left = place.right() + 5 * POINT
        heading = self.title.boundingRect().height()
        top = (self.band - heading - self.subtitle.boundingRect().height()) / 2
        painter.setPen(QColor("white"))
        self.title.draw(painter, QPointF(left, top))
        self.subtitle.draw(painter, QPointF(left, top + heading))
        painter.save()
        painter.translate(_PAD, self.band + 5.5 * POINT)
        for strip in self.strips:
            strip.draw(painter)
            painter.translate(0, strip.height + strip.after)
        painter.restore()
        if self.part:
            painter.setPen(INK)
            painter.setFont(face(SMALLEST, bold=True))
            corner = QRectF(0, 0, width - _PAD, self.size.height() - 0.6 * _PAD)
            painter.drawText(
                corner, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, self.part
            )
        painter.setPen(QPen(HAIRLINE, POINT / 4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(QPointF(), self.size))

    def draw_back(self, painter: QPainter) -> None:
        """Nothing reaches the edge, so that a printer's drift does not show."""
        frame = QRectF(QPointF(), self.size).adjusted(
            1.5 * _PAD, 1.5 * _PAD, -1.5 * _PAD, -1.5 * _PAD
        )
        painter.setPen(QPen(self._accent, 1.6 * POINT))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(frame, 6 * POINT, 6 * POINT)
        name = _fitted(
            f"{self.card.title} {self.part}".strip(), frame.width() - 2 * _PAD, (18, 14, 10)
        )
        painter.setPen(INK)
        top = frame.center().y() - name.boundingRect().height() / 2
        for line in map(name.lineAt, range(name.lineCount())):
            left = frame.center().x() - line.naturalTextRect().center().x()
            line.draw(painter, QPointF(left, top))

    @property
    def _accent(self) -> QColor:
        return QColor(_ACCENTS.get(self.card.tone, "#9aa3b2"))


def faces(card: Card, size: QSizeF) -> list[Face]:
    picture, width = pictures.image(card.picture), size.width() - 2 * _PAD
    if picture and picture.width() > 400:
        picture = picture.scaledToWidth(400, Qt.TransformationMode.SmoothTransformation)
    beside = width - (_PORTRAIT + 5 * POINT if picture else 0)
    blocks, subtitle = card.blocks, wrapped([(card.subtitle, False)], 7, beside)
    if subtitle.lineCount() > 3:
        blocks, subtitle = (Paragraph((("", card.subtitle),)), *blocks), wrapped([], 7, beside)
    blank = Face(card, size, _fitted(card.title, beside, (13, 11, 9, 7)), subtitle, picture)
    for points in _SIZES:
        dealt = _dealt(list(strips(blocks, points, width)), blank.room)
        if len(dealt) == 1:
            return [replace(blank, strips=dealt[0])]
    dealt = _dealt([strip for hand in dealt for strip in hand], blank.room - 6 * POINT)
    return [
        replace(blank, strips=hand, part=f"{n}/{len(dealt)}") for n, hand in enumerate(dealt, 1)
    ]


def _fitted(text: str, width: float, sizes: tuple[float, ...]) -> QTextLayout:
    """The largest size that takes one line, or failing that two, or else the smallest."""
    for lines, choices in ((1, sizes[:2]), (2, sizes)):
        for points in choices:
            if (layout := wrapped([(text, True)], points, width)).lineCount() <= lines:
                return layout
    return layout


def _dealt(pieces: list[Strip], room: float) -> list[tuple[Strip, ...]]:
    hands: list[list[Strip]] = [[]]
    used = 0.0
    for strip in pieces:
        if hands[-1] and used + strip.height > room:
            hands.append([])
            used = 0
        hands[-1].append(strip)
        used += strip.height + strip.after
    return [tuple(hand) for hand in hands]
