"""A pack: its name, which is its handle, over a grid of slots."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.model.records import Cell, Record
from tablekeeper.engine.rules.gear import burden, items, shapes
from tablekeeper.engine.rules.gear.moving.drops import Target
from tablekeeper.engine.rules.gear.packs import Pack
from tablekeeper.engine.rules.gear.shapes import Cells
from tablekeeper.gui.features.gear import drag, menus, paint
from tablekeeper.gui.features.gear.dropping import DropArea
from tablekeeper.gui.features.gear.handle import Handle, Tile
from tablekeeper.gui.kit.controls import icon_button
from tablekeeper.gui.kit.graphics.drawing import draw_icon
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.painting import draw_line, paint_cached, text_width
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from tablekeeper.engine.rules.gear.moving.transfers import Transfer


def _cell_at(position: QPoint) -> Cell:
    return Cell(position.x() // paint.pitch(), position.y() // paint.pitch())


class ItemTile(Tile):
    opened = Signal(str)
    """A bag inside the pack has been clicked."""

    @property
    def cells(self) -> Cells:
        return paint.figure_of(self.record)

    def show_row(self, item: Record) -> None:
        placed = self.record.cells if self.isVisible() else None
        super().show_row(item)
        if item.cells == placed:
            return
        (left, top), size = shapes.corner(item.cells), paint.pitch()
        self.setGeometry(QRect(QPoint(left * size, top * size), paint.extent(self.cells)))
        mask = QRegion()
        for cell in self.cells:
            mask += QRect(cell.column * size, cell.row * size, size, size)
        if mask != self.mask():
            self.setMask(mask)  # the crook of an L belongs to whatever lies there

    def activate(self) -> None:
        if self.record.kind == "pack":
            self.opened.emit(self.record.id)
        else:
            super().activate()

    def grip(self, position: QPoint) -> Cell:
        return _cell_at(position)


class Landing(QWidget):
    """An overlay in mid-drag, which marks the cells that the item would take."""

    def __init__(self, grid: QWidget) -> None:
        super().__init__(grid)
        self.cells: Cells = frozenset()
        self.refused = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def mark(self, cells: Cells, refused: bool) -> None:
        if (cells, refused) != (self.cells, self.refused) and (grid := self.parentWidget()):
            self.cells, self.refused = cells, refused
            self.resize(grid.size())
            self.raise_()
            set_shown(self, bool(cells))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.draw_landing(painter, self.cells, refused=self.refused)


class PackGrid(DropArea):
    """A pack's slots. Without Burden packs are large, so empty rows at the foot are left out."""

    opened = Signal(str)
    emptied = Signal()
    """The last tile is about to go, and it has the keyboard."""

    def __init__(self, session: Session, pack: Pack) -> None:
        super().__init__(session, pack.record.id)
        self.pack = pack
        self.tiles: dict[str, ItemTile] = {}
        self._spare: list[ItemTile] = []
        self.setProperty(drag.EXACT, True)

    @cached_property
    def landing(self) -> Landing:
        return Landing(self)

    def show_row(self, pack: Pack) -> None:
        if pack != self.pack:
            self.update()
        self.pack, self.holder = pack, pack.record.id
        self.setAccessibleName(f"{pack.record.name}, {len(pack.free())} of {len(pack.slots)} free")
        rows = pack.rows if burden.is_on(self.session.campaign) else pack.rows_in_sight()
        self.setFixedSize(paint.extent(frozenset({Cell(pack.columns - 1, rows - 1)})))
        placed = {item.id: item for item in pack.items if item.cells}
        old, self.tiles = self.tiles, {}
        self._spare += [tile for key, tile in old.items() if key not in placed]
        for key, item in placed.items():
            tile = old.get(key) or (self._spare.pop() if self._spare else self._new_tile(item))
            self.tiles[key] = tile
            tile.show_row(item)
            if tile.isHidden():
                tile.show()
        for tile in self._spare:
            if tile.hasFocus():
                self._pass_focus()
            tile.hide()

    def _pass_focus(self) -> None:
        if self.tiles:
            next(iter(self.tiles.values())).setFocus()
        else:
            self.emptied.emit()

    def _new_tile(self, item: Record) -> ItemTile:
        tile = ItemTile(self.session, item)
        tile.setParent(self)
        tile.opened.connect(self.opened)
        return tile

    def target_at(self, position: QPointF) -> Target:
        return Target(self.holder, _cell_at(position.toPoint()))

    def show_drop(self, transfer: "Transfer | None") -> None:
        cells = transfer.drop.cells if transfer else frozenset()
        self.landing.mark(cells, bool(transfer and transfer.why_not))

    def paintEvent(self, event: QPaintEvent) -> None:
        lost = self.pack.grid - self.pack.slots
        if empty := self.pack.free() | lost:
            paint_cached(self, (empty, lost), partial(_draw_free, empty, lost))


def _draw_free(empty: Cells, lost: Cells, painter: QPainter) -> None:
    for cell in empty:
        paint.draw_empty(painter, paint.cell_rect(cell))
    for cell in lost:
        painter.setBrush(QBrush(colours().tint("red", 0.45), Qt.BrushStyle.BDiagPattern))
        painter.drawRoundedRect(paint.cell_rect(cell), px(5), px(5))


class PackTitle(Handle):
    selectable = False
    facts = ""
    _conspicuous = False

    def show_pack(self, pack: Pack) -> None:
        campaign, record = self.session.campaign, pack.record
        outer, tagged = campaign.find(record.parent), burden.is_on(campaign)
        facts = [
            f"Burden {pack.burden}" * bool(tagged and pack.burden),
            f"{len(pack.free())} free"
            * (not tagged and pack.rows_in_sight() < pack.rows and not pack.fixed),
            f"in {outer.name}" if outer and outer.kind == "pack" else "",
            "Broken" * pack.broken,
            *items.tags(record) * tagged,
        ]
        words, self._conspicuous = ", ".join(filter(None, facts)), pack.conspicuous and tagged
        if words != self.facts:
            self.facts = words
            self.updateGeometry()
            self.update()
        self.show_row(record)

    def sizeHint(self) -> QSize:
        words = text_width(f"{self.record.name} {self.facts}", font(11, bold=True))
        return QSize(min(px(170), words + px(4 + 16 * self._conspicuous)), px(17))

    def paintEvent(self, event: QPaintEvent) -> None:
        drawn = self.record.name, self.facts, self._conspicuous, self.hasFocus()
        paint_cached(self, drawn, self._draw)

    def _draw(self, painter: QPainter) -> None:
        palette, pack, rect = colours(), self.record, QRectF(self.rect()).adjusted(2, 0, 0, 0)
        if self.hasFocus():
            painter.setPen(QColor(palette.text))
            painter.drawRoundedRect(self.rect().adjusted(0, 0, -1, -1), 4, 4)
        if self._conspicuous:
            draw_icon(painter, "eye", QRectF(rect.left(), px(2), px(14), px(14)), palette.amber)
            rect.setLeft(rect.left() + px(17))
        name = font(11, bold=True)
        draw_line(painter, rect, pack.name, name, palette.text)
        rect.setLeft(rect.left() + QFontMetrics(name).horizontalAdvance(pack.name + " "))
        draw_line(painter, rect, self.facts, font(11), palette.muted)


class PackView(QWidget):
    def __init__(self, session: Session, pack: Pack) -> None:
        super().__init__()
        self.title = PackTitle(session, pack.record)
        self.grid = PackGrid(session, pack)
        self.grid.emptied.connect(self.title.setFocus)
        self.more = icon_button("more", "Move or edit")
        self.more.setFixedSize(px(18), px(17))
        self.more.setStyleSheet("padding: 0")
        self.more.clicked.connect(self._open_menu)
        top = row(self.title, self.more, STRETCH, gap=0)
        self.setLayout(column(top, row(self.grid, STRETCH), STRETCH, gap=0))

    def _open_menu(self) -> None:
        menu = menus.gear_menu(self.title.session, self.title.record, self.title)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def show_row(self, pack: Pack) -> None:
        self.title.show_pack(pack)
        self.more.setAccessibleName(f"More for {pack.record.name}")
        self.grid.show_row(pack)
