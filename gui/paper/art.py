"""What fills a card's window: its picture, or its emblem on a sunburst."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from tablekeeper.engine.cards.blocks import Card
from tablekeeper.engine.model.pictures import Crop
from tablekeeper.gui.kit.graphics import drawing, pictures
from tablekeeper.gui.paper import repeats
from tablekeeper.gui.paper.ink import BLACK, POINT, WHITE, Inks, mixed

DPI = 300
PERSON = "mdi:account"
_RAYS = 24


@lru_cache(maxsize=32)
def picture(data: bytes, pixels: int, *, saving: bool) -> QImage | None:
    """Return a picture scaled for paper. Cached, so that a PDF holds each image once."""
    if (image := pictures.image(data)) is None:
        return None
    if min(image.width(), image.height()) > pixels:
        keep = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        image = image.scaled(pixels, pixels, keep, Qt.TransformationMode.SmoothTransformation)
    if not saving:
        return image
    grey = QImage(image.size(), QImage.Format.Format_RGB32)
    grey.fill(WHITE)
    with QPainter(grey) as painter:
        painter.drawImage(0, 0, image)
    return grey.convertToFormat(QImage.Format.Format_Grayscale8)


def pixels_for(length: float) -> int:
    return math.ceil(length / POINT / 72 * DPI)


def box(rect: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRect(rect)
    return path


def draw_picture(painter: QPainter, data: bytes, crop: Crop, rect: QRectF, *, saving: bool) -> bool:
    """Fill a rectangle with a picture's crop, and return whether it could be read."""
    part = _cropped(data, crop, pixels_for(rect.width()), pixels_for(rect.height()), saving)
    if part is not None:
        painter.drawImage(rect, part)
    return part is not None


def draw(painter: QPainter, card: Card, window: QPainterPath, ink: Inks) -> None:
    """Fill a window with a card's picture or, if it has none, with its emblem."""
    rect = window.boundingRect()
    painter.save()
    painter.setClipPath(window, Qt.ClipOperation.IntersectClip)
    if not (
        card.picture and draw_picture(painter, card.picture, card.crop, rect, saving=ink.saving)
    ):
        size = math.ceil(rect.width()) + 2, math.ceil(rect.height()) + 2  # for the rounding
        repeats.draw(painter, rect.x() - 1, rect.y() - 1, ink, _draw_emblem, card.icon, size)
    painter.restore()


def draw_rays(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    """Draw rays from the middle of a rectangle to past its corners. The caller clips them."""
    reach = math.hypot(rect.width(), rect.height()) / 2 / 98
    painter.save()
    painter.translate(rect.center())
    painter.scale(reach, reach)
    drawing.set_fill(painter, colour)
    painter.drawPath(_rays())
    painter.restore()


def draw_large_icon(painter: QPainter, name: str, rect: QRectF, colour: QColor, ink: Inks) -> None:
    drawing.draw_icon(painter, name, rect, colour, hollow=ink.saving and rect.width() > 30 * POINT)


def _draw_emblem(
    icon: str, size: tuple[int, int], painter: QPainter, x: float, y: float, ink: Inks
) -> None:
    rect = QRectF(x, y, *size)
    side = min(rect.width() * 0.54, rect.height() * 0.66)
    light = ink.text if ink.saving else max(ink.paper, ink.text, key=QColor.lightness)
    if not ink.saving:
        painter.fillRect(rect, mixed(ink.tone, WHITE, 0.1))
        draw_rays(painter, rect, mixed(ink.tone, WHITE, 0.18))
        drawing.set_fill(painter, mixed(ink.tone, WHITE, 0.26 if icon == PERSON else 0.03))
        painter.drawEllipse(rect.center().toPoint(), round(side * 0.66), round(side * 0.66))
    if icon != PERSON:
        place = QRectF(0, 0, side, side)
        place.moveCenter(rect.center())
        draw_large_icon(painter, icon, place, light, ink)
        return
    unit = min(rect.height() * 0.84, rect.width() * 1.15) / 100
    painter.save()
    painter.translate(rect.center().x(), rect.bottom() + 2)
    painter.scale(unit, unit)
    if ink.saving:
        painter.strokePath(_bust(), QPen(ink.text, 0.6 * POINT / unit))
    else:
        drawing.set_fill(painter, mixed(ink.tone, BLACK, 0.68))
        painter.drawPath(_bust())
    painter.restore()


@lru_cache(maxsize=64)
def _cropped(data: bytes, crop: Crop, width: int, height: int, saving: bool) -> QImage | None:
    """Return only the pixels that are shown, so that what was cropped away is not in a PDF."""
    if (whole := picture(data, 10**6, saving=saving)) is None:
        return None
    part = whole.copy(QRectF(*crop.part(whole.width(), whole.height(), width / height)).toRect())
    if part.width() <= width:
        return part
    smooth = Qt.TransformationMode.SmoothTransformation
    return part.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)


@cache
def _rays() -> QPainterPath:
    def at(turn: float) -> QPointF:
        angle = 2 * math.pi * turn / _RAYS
        return QPointF(round(100 * math.sin(angle)), round(100 * math.cos(angle)))

    path = QPainterPath()
    corners = (each for n in range(_RAYS) for each in (QPointF(), at(n - 0.25), at(n + 0.25)))
    path.addPolygon(QPolygonF(list(corners)))
    return path


@cache
def _bust() -> QPainterPath:
    """Return a head and shoulders, 100 tall, that stand on the origin."""
    path = QPainterPath(QPointF(-48, 0))
    path.cubicTo(-46, -20, -30, -23, -16, -28)
    path.quadTo(-10, -31, -11, -43)
    path.cubicTo(-19, -50, -23, -62, -23, -74)
    path.cubicTo(-23, -108, 23, -108, 23, -74)
    path.cubicTo(23, -62, 19, -50, 11, -43)
    path.quadTo(10, -31, 16, -28)
    path.cubicTo(30, -23, 46, -20, 48, 0)
    return path
