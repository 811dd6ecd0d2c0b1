"""Draws gear as tiles, in their shapes."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QStaticText,
    QTextOption,
)

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.pictures import Crop
from tablekeeper.engine.model.records import Cell, Record
from tablekeeper.engine.rules.gear import appearance, shapes
from tablekeeper.engine.rules.gear.appearance import Look
from tablekeeper.engine.rules.gear.shapes import Cells
from tablekeeper.engine.rules.gear.views import Item
from tablekeeper.gui.kit.graphics import drawing, pictures
from tablekeeper.gui.kit.painting import draw_check, draw_line
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.models.gear import Cargo

GHOST_SCALE = 0.8  # smaller than the cells, so that it does not hide where it would land
ONE: Cells = frozenset({Cell(0, 0)})
_THUMBNAIL = 128


def pitch() -> int:
    """Return the distance from one cell's edge to the next one's."""
    return px(56)


def cell_rect(cell: Cell, size: float | None = None, gap: float | None = None) -> QRectF:
    size, gap = size or pitch(), px(4) if gap is None else gap
    return QRectF(cell.column * size + 1, cell.row * size + 1, size - gap, size - gap)


def extent(cells: Cells) -> QSize:
    columns, rows = (max(each) + 1 for each in zip(*cells, strict=True))
    return QSize(columns * pitch() - px(4) + 2, rows * pitch() - px(4) + 2)


def outline(cells: Cells) -> QPainterPath:
    """Return the outline of cells joined into one rounded figure."""
    return _outline(cells, pitch())


@lru_cache(maxsize=256)
def _outline(cells: Cells, size: int) -> QPainterPath:
    path = QPainterPath()
    for cell in cells:
        block = shapes.shifted({Cell(0, 0), Cell(1, 0), Cell(0, 1), Cell(1, 1)}, *cell)
        for other in block:
            if other in cells and (block <= cells or other != max(block)):
                part = QPainterPath()
                part.addRoundedRect(
                    cell_rect(cell, size).united(cell_rect(other, size)), px(5), px(5)
                )
                path = path.united(part)
    return path.simplified()


class Face(NamedTuple):
    """All that is drawn of a piece of gear."""

    name: str
    look: Look
    picture: QImage | None = None
    crop: Crop = Crop()

    @property
    def key(self) -> Hashable:
        return self.name, self.look, self.picture and self.picture.cacheKey(), self.crop


def face(campaign: Campaign, gear: Record) -> Face:
    picture = _thumbnail(campaign.picture(gear.picture)) if gear.picture else None
    return Face(gear.name, appearance.look(campaign, gear), picture, Crop.of(gear))


@lru_cache(maxsize=128)
def _thumbnail(data: bytes | None) -> QImage | None:
    if (image := pictures.image(data)) is None:
        return None
    smoothly = Qt.TransformationMode.SmoothTransformation
    return image.scaled(
        _THUMBNAIL, _THUMBNAIL, Qt.AspectRatioMode.KeepAspectRatioByExpanding, smoothly
    )


def figure_of(record: Record) -> Cells:
    """Return the cells that a piece of gear is drawn in, from the top left."""
    if record.kind == "pack":
        return ONE
    if record.cells:
        return shapes.turn_of(record.cells)
    return (shapes.turns_from(Item(record).shape, record.cells) or (ONE,))[0]


def draw_tile(
    painter: QPainter, shown: Face, cells: Cells, *, focused: bool = False, selected: bool = False
) -> None:
    """Draw an icon over a name, with a badge in the corner and, if there is room, the tags."""
    palette, look = colours(), shown.look
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    edge = QColor(palette.text) if focused else palette.tone("amber" if selected else look.tone)
    painter.setPen(QPen(edge, 2 if focused or selected else 1))
    painter.setBrush(palette.tint("amber", 0.34) if selected else palette.tint(look.tone, 0.16))
    painter.drawPath(outline(cells))
    boxes = [_row_box(cells, row) for row in sorted({cell.row for cell in cells})]
    box = max(boxes, key=QRectF.width)
    words = _fitted(shown.name, box.width() - px(1), px(26), font(11).key())
    tags = look.tags
    beneath = bool(tags) and len(boxes) == 1 and words[1].size().height() < px(16)
    height = words[1].size().height() + px(12) * beneath
    side = min(px(32 if shown.picture else 24), box.height() - height - px(6))
    top = box.top() + (box.height() - height - side) / 2 + px(1)
    draw_glyph(painter, shown, QRectF(box.center().x() - side / 2, top, side, side))
    painter.setPen(QColor(palette.text))
    painter.setFont(font(words[0]))
    painter.drawStaticText(QPointF(box.left() + px(1) / 2, top + side), words[1])
    if beneath or (tags and len(boxes) > 1):
        other = box if beneath else next(each for each in boxes if each is not box)
        line = QRectF(other.left() + px(4), other.bottom() - px(15), other.width() - px(8), px(13))
        spare = max(0, line.width() - QFontMetrics(font(10)).horizontalAdvance(tags))
        draw_line(painter, line.adjusted(spare / 2 - 1, 0, 0, 0), tags, font(10), palette.muted)
    _draw_badge(painter, look.badge, boxes[0])
    if selected:
        draw_check(
            painter,
            QRectF(boxes[0].left() + px(2), boxes[0].top() + px(2), px(12), px(12)),
            checked=True,
        )


def draw_glyph(painter: QPainter, shown: Face, rect: QRectF) -> None:
    if shown.picture:
        drawing.draw_picture(painter, shown.picture, rect, px(4), shown.crop)
    else:
        drawing.draw_icon(painter, shown.look.icon, rect, colours().tone(shown.look.tone))


def draw_empty(painter: QPainter, rect: QRectF, words: str = "") -> None:
    """Draw a free slot."""
    palette = colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(palette.line), 1, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(palette.ground))
    painter.drawRoundedRect(rect, px(5), px(5))
    if words:
        painter.setPen(QColor(palette.muted))
        painter.setFont(font(11))
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, words)


def draw_landing(painter: QPainter, cells: Cells, *, refused: bool) -> None:
    """Mark the cells that dragged gear would take."""
    tone = colours().tone("red" if refused else "green")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(tone, 2, Qt.PenStyle.DashLine if refused else Qt.PenStyle.SolidLine))
    tone.setAlphaF(0.3)
    painter.setBrush(tone)
    painter.drawPath(outline(cells))


def ghost(cargo: Cargo, ratio: float) -> tuple[QPixmap, QPoint]:
    """Return the picture that follows the pointer, and the point of it that is held."""
    shown = face(cargo.session.campaign, cargo.gear)
    cells = figure_of(cargo.gear) if cargo.grip and not cargo.others else ONE
    if cargo.others:
        shown = shown._replace(name=f"{len(cargo.all)} things", look=shown.look._replace(badge=""))
    image = QPixmap(extent(cells) * GHOST_SCALE * ratio + QSize(1, 1))
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(GHOST_SCALE, GHOST_SCALE)
        draw_tile(painter, shown, cells)
    first = min(cells, key=lambda cell: (cell.row, cell.column))
    held = cargo.grip if cargo.grip and cargo.grip in cells else first
    return image, (cell_rect(held).center() * GHOST_SCALE).toPoint()


def _draw_badge(painter: QPainter, badge: str, box: QRectF) -> None:
    if badge:
        face = font(10, bold=True)
        width = min(box.width() - px(4), QFontMetrics(face).horizontalAdvance(badge) + px(3))
        rect = QRectF(box.right() - width - px(2), box.top() + px(2), width, px(11))
        backing = QColor(colours().panel)
        backing.setAlphaF(0.7 if width > px(18) else 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(backing)
        painter.drawRoundedRect(rect, px(3), px(3))
        draw_line(painter, rect.adjusted(px(1), 0, px(2), 0), badge, face, colours().text)


def _row_box(cells: Cells, row: int) -> QRectF:
    """Return the box around a row's first unbroken run of cells."""
    first = last = min(cell for cell in cells if cell.row == row)
    while Cell(last.column + 1, row) in cells:
        last = Cell(last.column + 1, row)
    return cell_rect(first).united(cell_rect(last))


@lru_cache(maxsize=512)
def _fitted(name: str, width: float, height: float, _typeface: str) -> tuple[int, QStaticText]:
    """Return the largest size that lets every word fit, and as much of the name as fits."""
    wrapping = QTextOption(Qt.AlignmentFlag.AlignHCenter)
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def laid_out(words: str, size: int) -> QStaticText:
        text = QStaticText(words)
        text.setTextFormat(Qt.TextFormat.PlainText)
        text.setTextOption(wrapping)
        text.setTextWidth(width)
        text.prepare(font=font(size))
        return text

    for size in (11, 10, 9):
        widest = max(map(QFontMetrics(font(size)).horizontalAdvance, name.split()))
        if widest < width - 3 and laid_out(name[:80], size).size().height() <= height:
            break
    metrics = QFontMetrics(font(size))
    cut = (
        metrics.elidedText(each, Qt.TextElideMode.ElideRight, int(width))
        for each in name[:80].split()
    )
    words = " ".join(cut)
    while len(words) > 2 and laid_out(words, size).size().height() > height:
        words = words[: min(len(words) - 2, 60)].rstrip() + "…"
    return size, laid_out(words, size)
