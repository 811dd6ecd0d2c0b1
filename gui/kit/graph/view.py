"""A graph that is rearranged and joined by dragging. It changes nothing itself, and only asks."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from tablekeeper.engine.model.points import Point
from tablekeeper.gui.kit.canvas import ARROWS, Canvas
from tablekeeper.gui.kit.controls import set_tip
from tablekeeper.gui.kit.graph import painting
from tablekeeper.gui.kit.graph.drawn import Drawn
from tablekeeper.gui.kit.graph.shapes import Edge, Node
from tablekeeper.gui.kit.keys import ENTER, is_delete
from tablekeeper.gui.kit.theme import colours, px

_RIM, _NUDGE = 6, 26
_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
KEYS = "Arrows choose, Shift and arrows move, L links, Enter opens, and + − 0 zoom."


class GraphView(Canvas):
    moved = Signal(object)
    """The new `Point` of each box, by its id."""
    linked = Signal(str, str)
    opened = Signal(str)
    edge_chosen = Signal(str)
    add_wanted = Signal(QPointF)
    delete_wanted = Signal(list)
    menu_wanted = Signal(str, QPointF)
    """For a box or an arrow or, with no id, the ground."""
    selection_changed = Signal()
    margins = (20, 20, 20, 56)

    def __init__(self, name: str, size: QSizeF, *, straight: bool = False) -> None:
        super().__init__(name)
        self.most_fitted = px(100) / 100
        self.selected: list[str] = []
        self.box_size, self._straight = size, straight
        self.drawn = Drawn((), (), size, straight=straight)
        self._hovered = self._linking = self._pressed_edge = ""
        self._pressed: QPointF | None = None
        self._pointer = QPointF()
        self._moving: list[str] = []
        self._banding = False
        self.setAccessibleDescription(KEYS)

    def show_graph(self, nodes: Sequence[Node], edges: Sequence[Edge]) -> None:
        old = self.drawn
        self.drawn = Drawn(nodes, edges, self.box_size, straight=self._straight, earlier=old)
        self._let_go()
        if (old.nodes, old.edges) != (self.drawn.nodes, self.drawn.edges):
            self.select([key for key in self.selected if key in self.drawn.nodes])
            self.redraw()

    def select(self, ids: Sequence[str]) -> None:
        changed, self.selected = self.selected != list(ids), list(ids)
        self.setAccessibleDescription(self.drawn.nodes[ids[-1]].words if ids else KEYS)
        self.update()
        if changed:
            self.selection_changed.emit()

    def go_to(self, node_id: str) -> None:
        if node_id in self.drawn.rects:
            self.select([node_id])
            self.bring_into_view(self.drawn.rects[node_id])

    def place_of(self, key: str) -> QPointF:
        """Return a point of a box or an arrow, for a menu or a popover to open at."""
        if key in self.drawn.curves:
            return self.drawn.curves[key].path.pointAtPercent(0.5)
        return (
            self.drawn.rects[key].bottomLeft() if key in self.drawn.rects else self.in_view.center()
        )

    def free_place(self) -> QPointF:
        """Return the free place that is nearest to the middle of what is in view."""
        across, down = self.box_size.width() + 60, self.box_size.height() + 50
        near = sorted(range(-12, 13), key=abs)
        steps = sorted((QPointF(x * across, y * down) for x in near for y in near), key=_length)
        places = (self.in_view.center() + step for step in steps)
        taken = self.drawn.rects.values()
        room = QRectF(-across / 2, -down / 2, across, down)
        free = (it for it in places if not any(map(room.translated(it).intersects, taken)))
        return next(free, self.in_view.center())

    def bounds(self) -> QRectF:
        return self.drawn.bounds()

    def paint_still(self, painter: QPainter, area: QRectF) -> None:
        painting.ground(painter, area, self.zoom)
        self.drawn.paint(painter, area, self.zoom, self._moving)

    def paint_live(self, painter: QPainter) -> None:
        drawn, by = self.drawn, self._dragged if self._moving else QPointF()
        if self._moving:
            drawn.paint_moved(painter, self._moving, by, self.zoom)
        for key in self.selected:
            painting.ring(painter, drawn.rects[key].translated(by))
        if self._linking:
            painter.setPen(QPen(colours().tone("amber"), 2 / min(1, self.zoom)))
            painter.drawLine(self._knob(self._linking), self._pointer)
            if (target := drawn.node_at(self._pointer, _RIM)) not in ("", self._linking):
                painting.ring(painter, drawn.rects[target], "amber")
        elif self._banding and self._pressed:
            painting.ring(painter, QRectF(self._pressed, self._pointer).normalized())
        elif self._hovered in drawn.rects and not self._moving:
            painting.handle(painter, self._knob(self._hovered), self.zoom)
        elif self._hovered in drawn.edges and not self._moving:
            for paint in (painting.edge, painting.label):
                paint(painter, drawn.edges[self._hovered], drawn.curves[self._hovered], marked=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        self._pressed = self._pointer = point = self.to_world(event.position())
        key, adding = self.drawn.node_at(point, self._slack), bool(event.modifiers() & _ADDING)
        if key and self._is_on_rim(key, point):
            self._linking = key
        elif key and adding:
            others = [each for each in self.selected if each != key]
            self.select(others + [key] * (key not in self.selected))
        elif key:
            self.select(self.selected if key in self.selected else [key])
        elif adding:
            self._banding = True
        else:
            self._pressed_edge, self._pressed = self.drawn.edge_at(point, self._slack), None
            self.select([])
            self.start_panning(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_panning:
            before = self.origin.toPoint()
            super().mouseMoveEvent(event)
            self._pointer += QPointF(self.origin.toPoint() - before)
            return
        self._pointer = self.to_world(event.position())
        if self._pressed is None and not self._linking:
            self._hover(self._pointer)
            return
        far = self._dragged.manhattanLength() * self.zoom >= QApplication.startDragDistance() / 2
        if far and not (self._moving or self._linking or self._banding):
            self._moving = list(self.selected)
            self._redraw_around(self._moving)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point, start, edge = self.to_world(event.position()), self._pressed, self._pressed_edge
        source, moving, banding, by = self._linking, self._moving, self._banding, self._dragged
        still = (self._pointer - point).manhattanLength() * self.zoom < px(4)
        self._let_go()
        if source and (target := self.drawn.node_at(point, self._slack)):
            self.select([target])
            if target != source:
                self.linked.emit(source, target)
        elif moving:
            self._move(moving, by)
        elif banding and start is not None:
            band = QRectF(start, point).normalized()
            self.select([key for key, rect in self.drawn.rects.items() if rect.intersects(band)])
        elif edge and still:
            self.edge_chosen.emit(edge)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self.to_world(event.position())
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if key := self.drawn.node_at(point):
            self.opened.emit(key)
        elif not self.drawn.edge_at(point, self._slack):
            self.add_wanted.emit(point)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = self.to_world(event.pos())
        key = self.drawn.node_at(point) or self.drawn.edge_at(point, self._slack)
        if event.reason() != event.Reason.Mouse:
            point = self.place_of(key := self.selected[-1] if self.selected else "")
        if key in self.drawn.nodes and key not in self.selected:
            self.select([key])
        self.menu_wanted.emit(key, point)

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = ""
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.selected[-1] if self.selected else ""
        direction = ARROWS.get(event.key())
        if direction and self.drawn.nodes:
            self._arrow(current, direction, event.modifiers())
        elif event.key() in ENTER and current:
            source, self._linking = self._linking, ""
            self.update()
            if not source:
                self.opened.emit(current)
            elif source != current:
                self.linked.emit(source, current)
        elif event.text().lower() == "l" and current:
            self._linking, self._pointer = current, self._knob(current)
            self.update()
        elif event.key() == Qt.Key.Key_Escape and (self._linking or self._moving):
            self._let_go()
        elif is_delete(event) and current:
            self.delete_wanted.emit(list(self.selected))
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.select(list(self.drawn.nodes))
        else:
            super().keyPressEvent(event)

    @property
    def _dragged(self) -> QPointF:
        return QPointF() if self._pressed is None else self._pointer - self._pressed

    @property
    def _slack(self) -> float:
        return _RIM / self.zoom

    def _arrow(self, current: str, direction: QPoint, held: Qt.KeyboardModifier) -> None:
        if current and held & Qt.KeyboardModifier.ShiftModifier:
            self._move(self.selected, QPointF(direction * _NUDGE))
            self.bring_into_view(self.drawn.rects[current])
            return
        first = next(iter(self.drawn.nodes))
        self.go_to(key := self.drawn.nearest(current, QPointF(direction)) if current else first)
        self._pointer = self.drawn.rects[key].center()

    def _move(self, ids: Sequence[str], by: QPointF) -> None:
        middles = {key: self.drawn.rects[key].center() + by for key in ids}
        self.fitted = False
        self.moved.emit({key: Point(it.x(), it.y()) for key, it in middles.items()})

    def _let_go(self) -> None:
        self._redraw_around([key for key in self._moving if key in self.drawn.rects])
        self._linking = self._pressed_edge = ""
        self._pressed, self._moving, self._banding = None, [], False
        self.update()

    def _redraw_around(self, ids: Sequence[str]) -> None:
        for key in ids:
            self.redraw(self.drawn.rects[key].adjusted(-3, -3, 3, 3))
        for key in self.drawn.edges_of(ids):
            self.redraw(self.drawn.curves[key].bounds)

    def _knob(self, key: str) -> QPointF:
        rect = self.drawn.rects[key]
        return QPointF(rect.right(), rect.center().y())

    def _is_on_rim(self, key: str, point: QPointF) -> bool:
        inset = min(self._slack, self.box_size.height() / 8)
        inner = self.drawn.rects[key].adjusted(inset, inset, -inset, -inset)
        on_knob = _length(point - self._knob(key)) <= min(
            self.box_size.width() / 4, 2 * self._slack
        )
        return on_knob or not inner.contains(point)

    def _hover(self, point: QPointF) -> None:
        key = self.drawn.node_at(point, self._slack)
        shapes = Qt.CursorShape
        if key:
            self.setCursor(
                shapes.CrossCursor if self._is_on_rim(key, point) else shapes.OpenHandCursor
            )
        else:
            key = self.drawn.edge_at(point, self._slack)
            self.setCursor(shapes.PointingHandCursor if key else shapes.ArrowCursor)
        if key != self._hovered:
            self._hovered, edge = key, self.drawn.edges.get(key)
            node = self.drawn.nodes.get(key)
            set_tip(
                self, node.words if node else f"{edge.label} {edge.figure}".strip() if edge else ""
            )
            self.update()


def _length(vector: QPointF) -> float:
    return float(QPointF.dotProduct(vector, vector) ** 0.5)
