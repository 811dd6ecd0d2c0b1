"""A graph laid out: where each box and arrow is, and what lies at a point."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPainterPathStroker

from tablekeeper.gui.kit.graph import painting, shapes
from tablekeeper.gui.kit.graph.shapes import Boxes, Curve, Edge, Node


class Drawn:
    def __init__(
        self,
        nodes: Sequence[Node],
        edges: Sequence[Edge],
        size: QSizeF,
        *,
        straight: bool,
        earlier: "Drawn | None" = None,
    ) -> None:
        """Lay a graph out. The curves of an `earlier` one serve if nothing has moved."""
        self.nodes = {each.id: each for each in nodes}
        self.edges = {
            each.id: each
            for each in edges
            if each.source != each.target and {each.source, each.target} <= self.nodes.keys()
        }
        self.straight = straight
        half = QPointF(size.width(), size.height()) / 2
        self.rects = {each.id: QRectF(QPointF(each.x, each.y) - half, size) for each in nodes}
        self.lanes = shapes.lanes(self.edges.values())
        self.touching = defaultdict[str, list[str]](list)
        for edge in self.edges.values():
            self.touching[edge.source].append(edge.id)
            self.touching[edge.target].append(edge.id)
        same = earlier and (earlier.rects, earlier.edges) == (self.rects, self.edges)
        self.curves: dict[str, Curve] = earlier.curves if earlier and same else self._routed()

    def bounds(self) -> QRectF:
        whole = QRectF()
        for rect in (
            *self.rects.values(),
            *(it.path.boundingRect() for it in self.curves.values()),
        ):
            whole |= rect
        return whole

    def node_at(self, point: QPointF, slack: float = 0) -> str:
        spot = QRectF(point, point).adjusted(-slack - 0.1, -slack - 0.1, slack + 0.1, slack + 0.1)
        return next((key for key in reversed(self.rects) if self.rects[key].intersects(spot)), "")

    def edge_at(self, point: QPointF, slack: float) -> str:
        near = {
            key: curve
            for key, curve in self.curves.items()
            if curve.bounds.contains(point) and not self.edges[key].faint
        }
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * slack)
        labelled = (key for key, curve in near.items() if curve.label_box.contains(point))
        touched = (key for key, it in near.items() if stroker.createStroke(it.path).contains(point))
        return next(labelled, "") or next(touched, "")

    def nearest(self, start: str, direction: QPointF) -> str:
        """Return the box that an arrow key leads to from another."""
        ranked = []
        for key, rect in self.rects.items():
            apart = rect.center() - self.rects[start].center()
            if (ahead := QPointF.dotProduct(apart, direction)) > 1:
                ranked.append((ahead + 2 * (apart - direction * ahead).manhattanLength(), key))
        return min(ranked, default=(0, start))[1]

    def edges_of(self, ids: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(edge for key in ids for edge in self.touching.get(key, ())))

    def paint(self, painter: QPainter, area: QRectF, zoom: float, without: Collection[str]) -> None:
        """Paint what lies in an area, but for some boxes and their arrows."""
        gone, wider = set(self.edges_of(without)), area.adjusted(-3, -3, 3, 3)
        curves = {
            key: curve
            for key, curve in self.curves.items()
            if curve.bounds.intersects(area) and key not in gone
        }
        rects = {
            key: rect
            for key, rect in self.rects.items()
            if rect.intersects(wider) and key not in without
        }
        self._paint(painter, curves, rects, zoom)

    def paint_moved(
        self, painter: QPainter, ids: Collection[str], by: QPointF, zoom: float
    ) -> None:
        """Paint some boxes away from their places, with their arrows."""
        moved = {key: self.rects[key].translated(by) for key in ids}
        curves = {}
        for edge in map(self.edges.__getitem__, self.edges_of(ids)):
            ends = {key: moved.get(key, self.rects[key]) for key in (edge.source, edge.target)}
            curves[edge.id] = shapes.curve(edge, ends, self.lanes[edge.id], straight=self.straight)
        self._paint(painter, curves, moved, zoom)

    def _paint(
        self,
        painter: QPainter,
        curves: Mapping[str, Curve],
        rects: Mapping[str, QRectF],
        zoom: float,
    ) -> None:
        for key, curve in curves.items():
            painting.edge(painter, self.edges[key], curve)
        for key, rect in rects.items():
            painting.node(painter, self.nodes[key], rect, zoom)
        for key, curve in curves.items() if zoom >= painting.READABLE else ():
            painting.label(painter, self.edges[key], curve)

    def _routed(self) -> dict[str, Curve]:
        def length(key: str) -> float:
            one, other = (self.rects[it] for it in (self.edges[key].source, self.edges[key].target))
            return (one.center() - other.center()).manhattanLength()

        nodes, labels = Boxes(self.rects.values()), Boxes()
        order = sorted(self.edges, key=length)  # a short arrow has fewer places for its label
        return {
            key: shapes.curve(
                edge,
                self.rects,
                self.lanes[key],
                straight=self.straight,
                nodes=nodes,
                labels=labels,
            )
            for key, edge in zip(order, map(self.edges.__getitem__, order), strict=True)
        }
