"""A surface that pans and zooms.

What stands still is painted once into a pixmap. Dragging paints only what moves over it, and
panning only the strip that comes into view, so neither slows as the contents grow.
"""

from collections.abc import Iterable
from typing import cast

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.theme import colours, px

_STEP, _KEY_PAN = 1.2, 60
ARROWS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class Canvas(QWidget):
    """A subclass gives `bounds` and paints in its own units."""

    view_changed = Signal()
    least_zoom, most_zoom, most_fitted = 0.04, 2.5, 1.0
    margins = (24, 24, 24, 24)
    """The room that fitting leaves at the left, top, right and bottom."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.zoom, self.origin = 1.0, QPointF()
        self.fitted = True
        """Whether it goes on fitting its contents as it is resized."""
        self._still, self._stale = QPixmap(), QRegion()
        self._panning: QPoint | None = None
        self._anchor = QWidget(self)
        self._anchor.hide()
        theme.follow(self, self.redraw)

    def bounds(self) -> QRectF:
        raise NotImplementedError

    def paint_still(self, painter: QPainter, area: QRectF) -> None:
        """Paint what does not move, as far as it lies in an area."""

    def paint_live(self, painter: QPainter) -> None:
        """Paint what moves or is marked, over the rest."""

    def ground(self) -> QColor:
        return QColor(colours().ground)

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(260))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), px(100))

    @property
    def transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self.origin.x(), self.origin.y())

    def to_world(self, point: QPointF | QPoint) -> QPointF:
        return (QPointF(point) - self.origin) / self.zoom

    def to_screen(self, point: QPointF) -> QPoint:
        return (point * self.zoom + self.origin).toPoint()

    @property
    def in_view(self) -> QRectF:
        return self.transform.inverted()[0].mapRect(QRectF(self.rect()))

    def anchor_at(self, point: QPointF) -> QWidget:
        """Return a widget at a point of the contents, for a popover to open beside."""
        self._anchor.setGeometry(QRect(self.to_screen(point), QSize(1, px(10))))
        return self._anchor

    def redraw(self, area: QRectF | None = None) -> None:
        """Have what stands still painted again: in an area, or all of it."""
        part = self.rect() if area is None else self.transform.mapRect(area).toAlignedRect()
        self._stale += part.adjusted(-2, -2, 2, 2)
        self.update()

    def fit(self) -> None:
        self.refit()

    def refit(self) -> None:
        """Show what is `framed` as large as it fits, and go on doing so."""
        self.look_at(self.framed(), self.margins, self.most_fitted)
        self.fitted = True

    def framed(self) -> QRectF:
        return self.bounds()

    def look_at(self, area: QRectF, margins: tuple[int, ...] = (0,) * 4, most: float = 0) -> None:
        """Show an area as large as it fits, up to a zoom of `most`."""
        left, top, right, bottom = map(px, margins)
        room = QRectF(self.rect()).adjusted(left, top, -right, -bottom)
        zoom = min(room.width() / max(1, area.width()), room.height() / max(1, area.height()))
        self.zoom = max(self.least_zoom, min(most or self.most_zoom, zoom))
        self.origin = QPointF((room.center() - area.center() * self.zoom).toPoint())
        self._view_moved()
        self.redraw()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QPointF(self.rect().center()) if about is None else about
        fixed = self.to_world(about)
        self.zoom = max(self.least_zoom, min(self.most_zoom, self.zoom * factor))
        self.origin = about - fixed * self.zoom
        self._view_moved()
        self.redraw()

    def pan_by(self, by: QPoint) -> None:
        self.origin += QPointF(by)
        ratio = self.devicePixelRatioF()
        if ratio == round(ratio) and not self._still.isNull():
            self._still.scroll(by.x() * round(ratio), by.y() * round(ratio), self._still.rect())
            bared = QRegion(self.rect()).subtracted(QRegion(self.rect().translated(by)))
            self._stale = self._stale.translated(by).united(bared)
            self.update()
        else:  # the pixmap's pixels would not line up
            self.redraw()
        self._view_moved()

    def bring_into_view(self, area: QRectF) -> None:
        left, top, right, bottom = map(px, self.margins)
        room = self.rect().adjusted(left, top, -right, -bottom)
        part = self.transform.mapRect(area).toRect()
        across = max(room.left() - part.left(), min(0, room.right() - part.right()))
        down = max(room.top() - part.top(), min(0, room.bottom() - part.bottom()))
        if across or down:
            self.pan_by(QPoint(across, down))

    def start_panning(self, event: QMouseEvent) -> None:
        self._panning = event.position().toPoint()
        self.setCursor(Qt.CursorShape.ClosedHandCursor)

    @property
    def is_panning(self) -> bool:
        return self._panning is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self.start_panning(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._panning is not None:
            last, self._panning = self._panning, event.position().toPoint()
            self.pan_by(self._panning - last)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panning = None
        self.unsetCursor()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zoom with a wheel or with Ctrl, and pan with two fingers on a touchpad."""
        zooms = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not zooms:
            self.pan_by(event.pixelDelta())
        else:
            self.zoom_by(_STEP ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "=", "-"):
            self.zoom_by(1 / _STEP if event.text() == "-" else _STEP)
        elif event.text() == "0":
            self.fit()
        elif direction := ARROWS.get(event.key()):
            self.pan_by(-direction * px(_KEY_PAN))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.refit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._refresh_still()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.transform)
            self.paint_live(painter)
            painter.resetTransform()
            self.paint_frame(painter)

    def paint_frame(self, painter: QPainter) -> None:
        rim, outside = QPainterPath(), QPainterPath()
        rim.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(8), px(8))
        outside.addRect(QRectF(self.rect()))
        outside.addPath(rim)
        for left in (0, self.width() - px(8)):  # only the corners need covering
            for top in (0, self.height() - px(8)):
                painter.setClipRect(left, top, px(8), px(8))
                painter.fillPath(outside, QColor(colours().ground))
        painter.setClipping(False)
        painter.strokePath(rim, QColor(colours().edge if self.hasFocus() else colours().line))

    def _view_moved(self) -> None:
        self.fitted = False
        self.view_changed.emit()

    def _refresh_still(self) -> None:
        ratio = self.devicePixelRatioF()
        if self._still.size() != self.size() * ratio:
            self._still, self._stale = QPixmap(self.size() * ratio), QRegion(self.rect())
            self._still.setDevicePixelRatio(ratio)
        stale, self._stale = self._stale.intersected(self.rect()), QRegion()
        if stale.isEmpty():
            return
        with QPainter(self._still) as painter:
            strips = cast(Iterable[QRect], stale)  # panning bares at most two
            for part in strips if stale.rectCount() <= 2 else [stale.boundingRect()]:
                painter.save()
                painter.setClipRect(part)
                painter.fillRect(part, self.ground())
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(self.transform)
                self.paint_still(painter, self.transform.inverted()[0].mapRect(QRectF(part)))
                painter.restore()
