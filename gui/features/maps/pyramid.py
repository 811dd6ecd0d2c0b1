"""A large picture at several sizes, so that drawing it costs the same at any zoom."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALLEST = 512


class Pyramid:
    """It may be built on any thread."""

    def __init__(self, pixels: "Image") -> None:
        self.size = QSizeF(*pixels.size)
        self._levels: list[QImage] = []
        while True:
            data = pixels.convert("RGBX").tobytes()
            level = QImage(data, *pixels.size, QImage.Format.Format_RGBX8888)
            self._levels.append(level.convertToFormat(QImage.Format.Format_RGB32))
            if max(pixels.size) <= _SMALLEST or min(pixels.size) < 2:
                break
            pixels = pixels.reduce(2)

    def draw(self, painter: QPainter, area: QRectF, scale: float) -> None:
        """Draw the part that lies in an area, at `scale` device pixels to one of its own."""
        enough = (it for it in self._levels[::-1] if it.width() >= self.size.width() * scale)
        level = next(enough, self._levels[0])
        across, down = level.width() / self.size.width(), level.height() / self.size.height()
        wanted = QRectF(
            area.x() * across, area.y() * down, area.width() * across, area.height() * down
        )
        part = wanted.toAlignedRect().adjusted(-2, -2, 2, 2) & level.rect()
        place = QRectF(
            part.x() / across, part.y() / down, part.width() / across, part.height() / down
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if not part.isEmpty():
            painter.drawImage(place, level, QRectF(part))
        painter.restore()
