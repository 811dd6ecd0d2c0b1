"""Puts what a deck repeats, such as an emblem or a track's boxes, in its PDF only once.

Qt's writer shares pictures between pages, but not drawings. So a drawing that keeps coming back is
painted as a picture of one pixel, which holds its place, and is itself painted on a spare page at
the end. `pdf_forms` then puts each spare page where its picture is.
"""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage, QPagedPaintDevice, QPainter

from tablekeeper.gui.paper.ink import Inks

OFTEN = 8
"""How many times a drawing is painted before sharing it pays."""


class _Drawing:
    __slots__ = ("ink", "paint", "placeholder", "times")

    def __init__(self, paint: Callable[..., object], ink: Inks) -> None:
        self.paint, self.ink, self.times = paint, ink, 0
        self.placeholder: QImage | None = None


class SharingPainter(QPainter):
    """A painter for a PDF, which notes what `draw` is asked for again and again."""

    def __init__(self) -> None:
        super().__init__()
        self.drawings: dict[Hashable, _Drawing] | None = {}
        self.shared: list[tuple[_Drawing, tuple[Hashable, ...]]] = []

    def add_spare_pages(self, device: QPagedPaintDevice) -> None:
        """Add a page for each shared drawing, and a last one with their placeholders in order."""
        self.drawings = None
        self.resetTransform()
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        for drawing, details in self.shared:
            device.newPage()
            drawing.paint(*details, self, 0, 0, drawing.ink)
        if self.shared:
            device.newPage()
        for drawing, _ in self.shared:
            assert drawing.placeholder is not None
            self.drawImage(0, 0, drawing.placeholder)


def draw(
    painter: QPainter,
    x: float,
    y: float,
    ink: Inks,
    paint: Callable[..., object],
    *details: Hashable,
) -> None:
    """Call `paint(*details, painter, x, y, ink)`, or use again what that has drawn before.

    What `paint` draws must depend on nothing else, not even on the painter's pen, and the caller
    must not count on the pen that it leaves.
    """
    x, y = round(x), round(y)
    if type(painter) is not SharingPainter or (drawings := painter.drawings) is None:
        paint(*details, painter, x, y, ink)
        return
    if (drawing := drawings.get(key := (paint, details, id(ink)))) is None:
        drawing = drawings[key] = _Drawing(paint, ink)
    drawing.times += 1
    if drawing.times < OFTEN:
        paint(*details, painter, x, y, ink)
        return
    if drawing.placeholder is None:
        drawing.placeholder = QImage(1, 1, QImage.Format.Format_Mono)
        drawing.placeholder.fill(0)
        painter.shared.append((drawing, details))
    painter.drawImage(x, y, drawing.placeholder)
