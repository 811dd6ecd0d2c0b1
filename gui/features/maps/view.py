"""The game master's view of a map, with the fog dimmed, and the tools that are dragged on it."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QApplication

from tablekeeper.engine.model import fog
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story.maps import Chart, Mark, Region
from tablekeeper.gui.features.maps.canvas import MapCanvas
from tablekeeper.gui.kit.canvas import ARROWS
from tablekeeper.gui.kit.controls import set_tip
from tablekeeper.gui.kit.graphics import map_drawing
from tablekeeper.gui.kit.keys import ENTER, is_delete
from tablekeeper.gui.kit.theme import DARK, px


class Tool(Enum):
    MOVE = "Move", "Drag pins and tokens"
    PIN = "Pin", "Click to pin a scene, a person or anything else"
    ROOM = (
        "Room",
        "Drag a rectangle, or click each corner and then the first. Shift-drag moves a corner",
    )
    SECRET = "Secret", "Cover a door or a trap, as a room is drawn. It looks like what is beside it"
    REVEAL = "Reveal", "Click a room to reveal it, and again to cover it"
    MEASURE = "Measure", "Drag between two points"


_SNAP = 7
_DRAWING = (Tool.ROOM, Tool.SECRET)


class MapView(MapCanvas):
    """It changes nothing itself, and only asks."""

    moved = Signal(str, object)
    chosen = Signal(str)
    opened = Signal(str)
    room_wanted = Signal(QPointF)
    pin_wanted = Signal(QPointF)
    drawn = Signal(object)
    reshaped = Signal(str, object)
    toggled = Signal(object)
    """With a `Region`, or None for a place that is in none."""
    measured = Signal()
    delete_wanted = Signal(str)
    menu_wanted = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__("Map")
        self.tool = Tool.MOVE
        self.selected = ""
        self.unseen: frozenset[str] = frozenset()
        """The tokens that the players do not know of."""
        self.ruler: QLineF | None = None
        self._pressed: QPointF | None = None
        self._pointer = QPointF()
        self._dragging = False
        self._held: Mark | None = None
        self._clicked = ""
        self._corner: tuple[Region, int] | None = None
        self._corners: list[QPointF] = []
        self._dim = QPainterPath()
        self._close_to: Sequence[Point] = ()

    def close_in(self, places: Sequence[Point]) -> None:
        """Show the ground around some places or, with none, the whole map."""
        self._close_to = places
        self.refit()

    def fit(self) -> None:
        self.close_in(())

    def framed(self) -> QRectF:
        return self.around(self._close_to) if self._close_to else self.bounds()

    def use(self, tool: Tool) -> None:
        self.tool, self._corners, self.ruler = tool, [], None
        self._point_with_tool()
        self.redraw()

    def select(self, pin_id: str) -> None:
        self.selected = pin_id
        if mark := self.mark(pin_id):
            self.setAccessibleDescription(mark.title)
            if not self.fitted and self._pressed is None:
                at, reach = self.to_picture(mark.at), QPointF(40, 40) / self.zoom
                self.bring_into_view(QRectF(at - reach, at + reach))
        self.update()

    def mark(self, pin_id: str) -> Mark | None:
        marks = self.chart.pins + self.chart.tokens if self.chart else ()
        return next((each for each in marks if each.id == pin_id), None)

    def mark_at(self, point: QPointF) -> Mark | None:
        marks = (self.chart.pins + self.chart.tokens)[::-1] if self.chart else ()
        near = (
            it for it in marks if QLineF(point, self.to_picture(it.at)).length() <= self.radius(it)
        )
        return next(near, None)

    def region_at(self, point: QPointF) -> Region | None:
        return self.chart.region_at(self.to_map(point)) if self.chart else None

    def show_chart(self, chart: Chart | None, reader: CampaignReader) -> None:
        before = self.chart.fog if self.chart else None
        super().show_chart(chart, reader)
        if chart and chart.fog != before:
            self.loaded()

    def loaded(self) -> None:
        self._dim, mist = QPainterPath(), self.chart.fog if self.chart else fog.Fog()
        if mist.on:
            self._dim.addRect(self.bounds())
        for outline in mist.revealed:
            self._dim = self._dim.subtracted(self.path_of(outline))
        for outline in mist.covered + mist.disguised:
            self._dim = self._dim.united(self.path_of(outline))

    def paint_fog(self, painter: QPainter, area: QRectF) -> None:
        painter.fillPath(self._dim, QColor(10, 12, 16, 115))
        for region in self.chart.regions if self.chart and self.chart.fog.hides_anything else ():
            path = self.path_of(region.outline)
            reach = px(6) / self.zoom
            if not path.boundingRect().adjusted(-reach, -reach, reach, reach).intersects(area):
                continue
            if not region.revealed or self.tool in (*_DRAWING, Tool.REVEAL):
                painter.strokePath(path, self._pen(DARK.red if region.disguised else DARK.muted, 1))
            for corner in region.outline if self.tool in _DRAWING else ():
                map_drawing.pin(
                    painter, self.to_picture(corner), px(3.5) / self.zoom, "", DARK.amber
                )

    def paint_mark(self, painter: QPainter, mark: Mark, at: QPointF) -> None:
        painter.setOpacity(0.55 if mark.id in self.unseen else 1)
        super().paint_mark(painter, mark, at)
        painter.setOpacity(1)

    def paint_live(self, painter: QPainter) -> None:
        if self.pyramid is None:
            return
        if mark := self.mark(self.lifted):
            self.paint_mark(painter, mark, self._pointer)
        elif (mark := self.mark(self.selected)) and mark.number:
            map_drawing.pin(
                painter, self.to_picture(mark.at), self.radius(mark), str(mark.number), DARK.amber
            )
            self._paint_tokens_over(mark, painter)
        elif mark:
            painter.setPen(self._pen(DARK.amber))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.to_picture(mark.at), *[self.radius(mark) * 1.15] * 2)
        painter.setPen(self._pen(DARK.amber))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if outline := self._outline():
            painter.drawPath(self.path_of(outline))
        elif self._corners:
            painter.drawPolyline(QPolygonF([*self._corners, self._pointer]))
        elif (
            self.tool is Tool.REVEAL
            and self.underMouse()
            and (over := self.region_at(self._pointer))
        ):
            painter.drawPath(self.path_of(over.outline))
        if self.ruler and self.chart:
            painter.drawLine(self.ruler)
            self.paint_words(painter, self.ruler.p2() + QPointF(12, -14) / self.zoom, self.distance)

    def _paint_tokens_over(self, pin: Mark, painter: QPainter) -> None:
        for token in self.chart.tokens if self.chart else ():
            apart = QLineF(self.to_picture(pin.at), at := self.to_picture(token.at)).length()
            if apart < self.radius(pin) + self.radius(token):
                self.paint_mark(painter, token, at)

    @property
    def distance(self) -> str:
        if not (self.ruler and self.chart):
            return ""
        one, other = map(self.to_map, (self.ruler.p1(), self.ruler.p2()))
        return self.chart.grid.distance(one, other, self.extent.height() / self.extent.width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.pyramid is None:
            super().mousePressEvent(event)
            return
        self._pressed = self._pointer = self.to_world(event.position())
        self._held = self.mark_at(self._pressed) if self.tool in (Tool.MOVE, Tool.PIN) else None
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self._corner = self._corner_at(self._pressed) if self.tool in _DRAWING and shifted else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_panning:
            super().mouseMoveEvent(event)
            return
        self._pointer = self.to_world(event.position())
        if self._pressed is None:
            set_tip(self, over.title if (over := self.mark_at(self._pointer)) else "")
        elif self._dragging or self._is_far(self._pressed, self._pointer):
            self._drag(self._pressed, event)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, outline, panned = self._pressed, self._outline(), self.is_panning
        dragged, held, corner = self._dragging, self._held, self._corner
        self._pressed, self._dragging, self._held, self._corner = None, False, None, None
        if panned:
            super().mouseReleaseEvent(event)
            self._point_with_tool()
        elif start is not None and not dragged:
            self._click(start, held)
        elif held:
            self.lifted = ""
            self.redraw()
            self.moved.emit(held.id, self.to_map(self._pointer))
        elif corner:
            self.reshaped.emit(corner[0].id, outline)
        elif outline:
            self.drawn.emit(outline)
        elif self.ruler:
            self.measured.emit()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self.to_world(event.position())
        if self.tool in _DRAWING:
            self._close_outline()
        elif self.tool is Tool.MOVE and event.button() == Qt.MouseButton.LeftButton:
            if mark := self.mark(self._clicked) or self.mark_at(
                point
            ):  # the first click may have moved the map
                self.opened.emit(mark.id)
            elif self.pyramid and self.bounds().contains(point):
                self.room_wanted.emit(point)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        mark = self.mark(self.selected) if event.reason() != event.Reason.Mouse else None
        self.menu_wanted.emit(self.to_picture(mark.at) if mark else self.to_world(event.pos()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        mark, direction = self.mark(self.selected), ARROWS.get(event.key())
        if event.key() == Qt.Key.Key_Escape and (self._corners or self.ruler):
            self.use(self.tool)
            self.measured.emit()
        elif event.key() in ENTER and self._corners:
            self._close_outline()
        elif event.key() in ENTER and mark:
            self.opened.emit(mark.id)
        elif mark and is_delete(event):
            self.delete_wanted.emit(mark.id)
        elif mark and direction and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            step = QPointF(direction) * (self.cell or self.extent.width() / 50)
            self.moved.emit(mark.id, self.to_map(self.to_picture(mark.at) + step))
        else:
            super().keyPressEvent(event)

    def _drag(self, start: QPointF, event: QMouseEvent) -> None:
        self._dragging = True
        if self._held:
            if not self.lifted:
                self.lifted, reach = self._held.id, QPointF(1, 1) * self.reach_of(self._held)
                at = self.to_picture(self._held.at)
                self.redraw(QRectF(at - reach, at + reach))
        elif self.tool is Tool.MEASURE:
            self.ruler = QLineF(start, self._pointer)
        elif self.tool not in _DRAWING or self._corners:
            self.pan_by(event.position().toPoint() - self.to_screen(start))
            self.start_panning(event)

    def _click(self, point: QPointF, mark: Mark | None) -> None:
        self._clicked = mark.id if mark else ""
        if mark:
            self.select(mark.id)
            self.chosen.emit(mark.id)
        elif self.tool is Tool.PIN:
            self.pin_wanted.emit(point)
        elif self.tool is Tool.REVEAL:
            self.toggled.emit(self.region_at(point))
        elif (
            self.tool in _DRAWING and self._corners and not self._is_far(point, self._corners[0], 2)
        ):
            self._close_outline()
        elif self.tool in _DRAWING:
            self._corners.append(point)

    def _close_outline(self) -> None:
        corners, self._corners = self._corners, []
        if len(corners) > 2:
            self.drawn.emit(tuple(map(self._snapped, corners)))
        self.update()

    def _outline(self) -> fog.Outline:
        """Return the region that is being dragged out or reshaped."""
        if (
            not self._dragging
            or self._pressed is None
            or self.tool not in _DRAWING
            or self._corners
        ):
            return ()
        to = self._snapped(self._pointer)
        return (
            fog.reshaped(self._corner[0].outline, self._corner[1], to)
            if self._corner
            else fog.rectangle(self._snapped(self._pressed), to)
        )

    def _snapped(self, point: QPointF) -> Point:
        """Return a point in line with any room's corner that is nearly so, to leave no seam."""
        at, regions = self.to_map(point), self.chart.regions if self.chart else ()
        own = self._corner[0] if self._corner else None
        others = [
            it for each in regions if each != own and not each.disguised for it in each.outline
        ]
        reach = (
            self.to_map(QPointF(1, 1) * px(_SNAP) / self.zoom)
            if self.tool is Tool.ROOM
            else Point(0, 0)
        )
        return fog.snapped(at, others, reach)

    def _corner_at(self, point: QPointF) -> tuple[Region, int] | None:
        regions = self.chart.regions if self.chart and not self._corners else ()
        corners = (
            (it, number, corner) for it in regions for number, corner in enumerate(it.outline)
        )
        near = ((it, n) for it, n, at in corners if not self._is_far(point, self.to_picture(at)))
        return next(near, None)

    def _is_far(self, one: QPointF, other: QPointF, times: float = 1) -> bool:
        return (
            QLineF(one, other).length() * self.zoom > QApplication.startDragDistance() * times / 2
        )

    def _point_with_tool(self) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.ArrowCursor if self.tool is Tool.MOVE else shapes.CrossCursor)

    def _pen(self, colour: str, width: float = 2) -> QPen:
        pen = QPen(QColor(colour), width)
        pen.setCosmetic(True)
        return pen
