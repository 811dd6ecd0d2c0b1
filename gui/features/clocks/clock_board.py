"""Clocks with their names, states and forecasts, side by side."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.story import timeline
from tablekeeper.gui.features.clocks.clock_face import ClockFace
from tablekeeper.gui.forms.records import record_menu
from tablekeeper.gui.forms.records.record_popover import RecordPopover
from tablekeeper.gui.kit.controls import ShortLabel, icon_button, label, set_tip, shortened
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import add_action, popup_menu
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.session import Session

_MOST_FORECASTS = 40


class ClockTile(QWidget):
    def __init__(
        self, session: Session, size: int, record: Record, *, placed: bool = False
    ) -> None:
        """Build the tile. With `placed`, it names the clock's mission or scene."""
        super().__init__()
        self._session = session
        self.face = ClockFace(session, record, size)
        self._name, self.state = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self._place = ShortLabel(role="muted") if placed else None
        self._then = label(wrap=True)
        self._then.setProperty("tone", "red")
        self.outlook = label(role="footnote", wrap=True)
        self.outlook.hide()
        lines = [self._name, self.state, *filter(None, [self._place]), self.outlook, self._then]
        for words in lines:
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._back = icon_button("minus", "Turn back", partial(self.face.tick, -1))
        self._more = icon_button("more", "Edit", self.edit)
        for each in (self._back, self._more):  # the keyboard has − and F2
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        left, right = (column(STRETCH, each) for each in (self._back, self._more))
        face = row(STRETCH, left, self.face, right, STRETCH, gap=0)
        self.setLayout(column(face, *lines, STRETCH, gap=1))

    def show_row(self, record: Record) -> None:
        clock = clocks.read(record)
        self.face.show_row(record)
        self._name.setText(shortened(record.name, 48))
        hidden = "Hidden" * (record.visibility is Visibility.HIDDEN)
        timed = timeline.period_words(self._session.campaign.system, record) * (not clock.full)
        self.state.setText(" · ".join(filter(None, (hidden, str(clock), timed))))
        if self._place:
            holder = self._session.campaign.find(record.parent)
            self._place.setText(f"in {holder.name}" if holder else "")
        self._then.setText(clocks.read(record).when_full)
        set_shown(self._then, clock.full and bool(clocks.read(record).when_full))
        self._back.setAccessibleName(f"Turn back {record.name}")
        self._more.setAccessibleName(f"Edit {record.name}")

    def edit(self) -> None:
        RecordPopover(self._session, self.face.record.id, self._more)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2:
            self.edit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, record, run = popup_menu(self), self.face.record, self._session.run
        add_action(menu, "Edit…", self.edit)
        add_action(menu, "Two steps, for a botch", partial(self.face.tick, 2))
        add_action(menu, "Turn back", partial(self.face.tick, -1))
        add_action(menu, "Empty", partial(self.face.tick, -max(1, clocks.read(record).ticks)))
        menu.addSeparator()
        record_menu.add_showing(menu, self._session, record)
        record_menu.add_visibility(menu, self._session, [record.id])
        record_menu.add_moves(menu, self._session, record)
        menu.addSeparator()
        add_action(menu, "Duplicate", partial(run, records.duplicate, record.id))
        add_action(menu, "Delete", partial(run, records.delete, [record.id]))
        menu.popup(event.globalPos())


class ClockBoard(Repeater[Record]):
    def __init__(
        self,
        session: Session,
        read: Callable[[Campaign], Iterable[Record]],
        size: int = 96,
        *,
        placed: bool = False,
        forecast: bool = True,
    ) -> None:
        """Build the board. With `forecast`, each tile says how likely its clock is to fill."""
        model = RecordsModel(session, read, None)
        super().__init__(
            model,
            partial(ClockTile, session, size, placed=placed),
            Flow(gap=10, column=max(128, size + 52)),
        )
        model.setParent(self)
        self._session = session
        self._soon = QTimer(self, singleShot=True, interval=30)  # after the tick has been painted
        if forecast:
            self._soon.timeout.connect(self._forecast)
            session.on_any_change(self, self._later)
            self.counted.connect(self._later)

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def _later(self) -> None:
        self._soon.start()

    def _forecast(self) -> None:
        if not self.isVisible() or self._session.closed:
            return
        from tablekeeper.engine.charts import scene_forecasts

        found = {
            key: rest
            for key, *rest in scene_forecasts.headlines(
                self._session.campaign, self.model.rows[:_MOST_FORECASTS], self._session.scene
            )
        }
        for key, tile in self.widgets.items():
            words, assumptions = found.get(str(key), ("", ""))
            if (in_time := timeline.outlook(self._session.campaign, tile.face.record)) is not None:
                words, assumptions = in_time, ""
            tile.outlook.setText(words)
            set_shown(tile.outlook, bool(words))
            set_tip(tile.outlook, assumptions)
