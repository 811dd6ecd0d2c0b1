"""Draws a mission's board: a box for each scene, and an arrow for each way between them."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from tablekeeper.engine.cards.blocks import dotted
from tablekeeper.engine.cards.booklet_blocks import Board, BoardScene
from tablekeeper.gui.kit import fonts
from tablekeeper.gui.kit.graph import shapes
from tablekeeper.gui.paper import typefaces
from tablekeeper.gui.paper.booklet.chunks import Chunk
from tablekeeper.gui.paper.ink import POINT, Inks, mixed
from tablekeeper.gui.paper.strips import Room

_WIDTH, _HEIGHT = 150, 62
_DOWNWARD = ((300, 140), (230, 135), (180, 125))
"""How far apart scenes may stand when the board runs down the page."""
_LARGEST, _READABLE, _LEAST = (size * POINT / shapes.LABEL_SIZE for size in (8, 6.5, 4.5))
"""Scales, by the size in points that each gives to an arrow's label."""


class _Drawing:
    """A board laid out in the units of the screen's."""

    def __init__(self, board: Board, room: Room, downward: tuple[int, int] | None = None) -> None:
        self.rects: dict[str, QRectF] = {}
        for scene in board.scenes:
            x, y = scene.at
            if downward:
                x, y = y / board.pitch.y * downward[0], x / board.pitch.x * downward[1]
            self.rects[scene.anchor] = QRectF(x - _WIDTH / 2, y - _HEIGHT / 2, _WIDTH, _HEIGHT)
        edges = [
            shapes.Edge(str(number), way.source, way.target, way.label, dashed=way.uncertain)
            for number, way in enumerate(board.ways)
        ]
        lanes, nodes, labels = (
            shapes.lanes(edges),
            shapes.Boxes(self.rects.values()),
            shapes.Boxes(),
        )
        self.curves = [
            (
                it,
                shapes.curve(
                    it,
                    self.rects,
                    lanes[it.id],
                    straight=bool(downward),
                    nodes=nodes,
                    labels=labels,
                ),
            )
            for it in edges
        ]
        self.bounds = QRectF()
        for _, curve in self.curves:
            self.bounds |= curve.path.boundingRect() | curve.label_box
        for rect in self.rects.values():
            self.bounds |= rect.adjusted(-2, -2, 2, 2)
        self.scale = min(
            _LARGEST, room.width / self.bounds.width(), room.height / self.bounds.height()
        )

    def labelled(self) -> Iterator[shapes.Curve]:
        """Yield the curves whose labels would cover nothing. Each scene names all of its ways."""
        taken = shapes.Boxes(self.rects.values())
        for _, curve in self.curves:
            if curve.label and not taken.overlap(box := curve.label_box.adjusted(3, 2, -3, -2)):
                taken.add(box)
                yield curve


def chunk(board: Board, room: Room, pages: Mapping[str, int]) -> Chunk:
    """Return a board that runs across the page or, if that would be too small, down it."""
    made = _Drawing(board, room)
    for pitch in _DOWNWARD:
        if made.scale < _READABLE:
            made = max(made, _Drawing(board, room, pitch), key=lambda each: each.scale)
    scale, bounds = made.scale, made.bounds
    shift = QPointF((room.width - bounds.width() * scale) / 2, 0) - bounds.topLeft() * scale

    def draw(painter: QPainter, x: float, y: float, ink: Inks) -> None:
        painter.save()
        painter.translate(shift + QPointF(x, y))
        painter.scale(scale, scale)
        for edge, curve in made.curves:
            style = Qt.PenStyle.DashLine if edge.dashed else Qt.PenStyle.SolidLine
            painter.strokePath(curve.path, QPen(ink.faint, 1.2, style))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink.faint)
            painter.drawPolygon(curve.head)
        painter.setFont(fonts.sans(shapes.LABEL_SIZE))
        painter.setPen(ink.text)
        for curve in made.labelled() if scale >= _LEAST else ():
            painter.fillRect(curve.label_box.adjusted(2, 2, -2, -2), ink.paper)
            painter.drawText(curve.label_box, Qt.AlignmentFlag.AlignCenter, curve.label)
        for scene in board.scenes:
            _draw_scene(painter, scene, made.rects[scene.anchor], pages[scene.anchor], room, ink)
        painter.restore()

    links = tuple(
        (QRectF(rect.topLeft() * scale + shift, rect.size() * scale), anchor)
        for anchor, rect in made.rects.items()
    )
    return Chunk(bounds.height() * scale, draw, after=1.2 * room.em, links=links)


def _draw_scene(
    painter: QPainter, scene: BoardScene, rect: QRectF, page: int, room: Room, ink: Inks
) -> None:
    painter.setPen(QPen(ink.accent, 1.2))
    painter.setBrush(ink.paper if ink.saving else mixed(ink.paper, ink.accent, 0.07))
    painter.drawRoundedRect(rect, 4, 4)
    face, name = typefaces.covering(room.type.body, scene.title), rect.adjusted(5, 2, -5, -19)
    painter.setFont(typefaces.font(face, 15, bold=True))
    painter.setPen(ink.text)
    title = QFontMetricsF(painter.font()).elidedText(
        scene.title, Qt.TextElideMode.ElideRight, 1.6 * name.width()
    )
    painter.drawText(name, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, title)
    painter.setFont(typefaces.font(face, 13))
    painter.setPen(ink.accent)
    note = dotted(scene.note, f"p. {page}")
    painter.drawText(rect.adjusted(0, _HEIGHT - 22, 0, -3), Qt.AlignmentFlag.AlignCenter, note)
