"""A list of records in an order that dragging, or Alt+Up and Alt+Down, changes."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFocusEvent, QKeyEvent

from tablekeeper.engine.campaign import Campaign
from tablekeeper.gui.forms.record_list import RecordList
from tablekeeper.gui.models.records import LinesModel


class OrderedList(RecordList):
    def __init__(
        self, model: LinesModel, name: str, reorder: Callable[[Campaign, str, str | None], object]
    ) -> None:
        """Build the list. `reorder` is the action that puts one record before another."""
        super().__init__(model, name)
        self._reorder = reorder
        self.setDragDropMode(self.DragDropMode.DragDrop)
        self.setDropIndicatorShown(True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Take the focus without opening a record.

        Qt makes the first line current, but tabbing past the list must not open it.
        """
        with QSignalBlocker(self):
            super().focusInEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is self:
            super().dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if event.source() is self and self.current_id:
            point = event.position().toPoint()
            index = self.indexAt(point)
            below = point.y() > self.visualRect(index).center().y()
            self._put_at(index.row() + below if index.isValid() else len(self.lines.rows))
        self.setState(self.State.NoState)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 2}
        if (
            event.modifiers() & Qt.KeyboardModifier.AltModifier
            and event.key() in steps
            and self.current_id
        ):
            self._put_at(max(0, self.currentIndex().row() + steps[event.key()]))
        else:
            super().keyPressEvent(event)

    def _put_at(self, place: int) -> None:
        following = self.lines.rows[place : place + 1]
        self.lines.session.run(
            self._reorder, self.current_id, following[0].id if following else None
        )
