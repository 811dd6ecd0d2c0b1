"""The records that could be printed, each with a tick."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from tablekeeper.gui.models.records import ListingModel
from tablekeeper.gui.models.rows import DISPLAY, Index
from tablekeeper.gui.session import Session

_CHECK = Qt.ItemDataRole.CheckStateRole


class TickedModel(ListingModel):
    ticks_changed = Signal()

    def __init__(self, session: Session, kinds: list[str], parent: QObject) -> None:
        self._ticked: set[str] = set()
        super().__init__(session, kinds, parent)

    @property
    def ticked(self) -> list[str]:
        return [line.id for line in self.lines if line.id in self._ticked]

    def tick_only(self, ids: Iterable[str]) -> None:
        self._ticked = set(ids)
        if self.rows:
            self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1))
        self.ticks_changed.emit()

    def toggle(self, index: Index) -> None:
        if index.isValid() and not self.rows[index.row()].heading:
            self.tick_only(self._ticked ^ {self.rows[index.row()].id})

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == _CHECK and index.isValid() and not self.rows[index.row()].heading:
            ticked = self.rows[index.row()].id in self._ticked
            return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
        return super().data(index, role)
