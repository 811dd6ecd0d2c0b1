"""The foes in a fight, as compact rows that keep their places."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import glance
from tablekeeper.engine.rules.combat.glance import Glance
from tablekeeper.gui.features.combat import member_menu
from tablekeeper.gui.features.combat.aiming import Aiming
from tablekeeper.gui.features.combat.lasting_chips import LastingChips
from tablekeeper.gui.features.gear.dropping import take_gear
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.kit.controls import label, set_tip
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.kit.painting import draw_line
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session

_HOW = (
    "Click to target. Drag across several to select them. Type -5 for damage. "
    "Double-click for their tracks."
)


class _Marks(NamedTuple):
    rolling: bool = False
    selected: bool = False
    aimed_at: bool = False


class FoeRow(QWidget):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        self._session, self.record = session, record
        self.glance, self.marks = Glance(), _Marks()
        self.aiming = Aiming(session, self, record.id, self._fill)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        take_gear(session, self, lambda _: self.record.id)
        session.roll.changed.connect(self._mark)
        session.targets.changed.connect(self._mark)
        self._mark()

    def sizeHint(self) -> QSize:
        return QSize(px(150), px(42))

    def show_row(self, record: Record) -> None:
        self.record = record
        self.glance = seen = glance.of(self._session.campaign.sheet(record.id))
        words = " · ".join(filter(None, (seen.out, seen.health, seen.effects, seen.figures)))
        self.setAccessibleName(record.name)
        self.setAccessibleDescription(words)
        set_tip(self, f"{record.name}\n{words}\n{_HOW}")
        self.update()

    def _mark(self) -> None:
        setup, key = self._session.roll, self.record.id
        rolling = setup.record is not None and setup.record.id == key
        marks = _Marks(rolling, key in self._session.targets.ids, setup.target == key)
        if marks != self.marks:
            self.marks = marks
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, seen, marks = colours(), self.glance, self.marks
        painter, box = QPainter(self), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if seen.out:
            box.setHeight(px(21))
        edge = palette.red if marks.selected or marks.aimed_at else palette.line
        edge = palette.amber if marks.rolling else edge
        painter.setPen(QColor(palette.text if self.hasFocus() and edge == palette.line else edge))
        plain = QColor(palette.ground if seen.out else palette.panel)
        painter.setBrush(palette.tint("red") if marks.selected else plain)
        painter.drawRoundedRect(box, px(6), px(6))
        line = QRectF(px(7), px(1), box.width() - px(14), px(19))
        if seen.out:
            draw_line(painter, line, f"{self.record.name} · {seen.out}", font(11), palette.muted)
            return
        painter.setFont(font(12, bold=True))
        taken = painter.fontMetrics().horizontalAdvance(seen.health) + px(2)
        name, below = QRectF(line), QRectF(line.left(), px(19), line.width(), px(16))
        beside = name if taken < line.width() * 0.42 else below  # a long one would cut the name
        right = QRectF(line.right() - taken, beside.top(), taken, beside.height())
        draw_line(painter, right, seen.health, font(12, bold=True), palette.text)
        beside.setRight(right.left() - px(4))
        draw_line(painter, name, self.record.name, font(bold=True), palette.text)
        words = " · ".join(filter(None, (seen.effects, seen.figures)))
        draw_line(painter, below, words, font(11), palette.amber if seen.effects else palette.muted)
        if seen.share is not None:
            bar = QRectF(line.left(), px(36), line.width(), px(3))
            painter.fillRect(bar, QColor(palette.line))
            bar.setWidth(bar.width() * seen.share)
            painter.fillRect(bar, palette.fill("green" if seen.share > 0.5 else "red"))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.open_tracks()

    def open_tracks(self) -> None:
        """Open the boxes that their card would have."""
        made = Popover(self, 230)
        model = SheetModel(self._session, self.record.id, made)
        form, kind = (
            Form(self._session, model, made),
            self._session.campaign.system.kind(self.record.kind),
        )
        boxes = (form.widget(each, "brief") for each in kind.tracks_at_table)
        made.open(label(self.record.name, "heading"), *boxes, chips := LastingChips(model, 30))
        chips.sync()
        made.fit()

    def _fill(self, menu: QMenu) -> None:
        if len(self._session.targets.with_one(self.record.id)) == 1:
            add_action(menu, "Tracks and effects…", self.open_tracks)
        member_menu.fill(menu, self._session, self.record, self, self.aiming.roll_for)


def foe_rows(model: RecordsModel) -> Repeater[Record]:
    return Repeater(model, partial(FoeRow, model.session), Flow(gap=4, column=150, most=6))
