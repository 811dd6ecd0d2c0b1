"""The base of every model: a list of immutable rows that is replaced and compared by key."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

R = TypeVar("R")
Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
DISPLAY = Qt.ItemDataRole.DisplayRole
EDIT = Qt.ItemDataRole.EditRole
TEXT_ROLES = (DISPLAY, Qt.ItemDataRole.AccessibleTextRole)


class RowsModel(QAbstractListModel, Generic[R]):
    """A list whose rows are moved and never reset, so views keep their selection and editors."""

    rearranged = Signal()
    """Rows have come, gone or moved, and the last of those changes is done."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[R] = []

    def key(self, row: R) -> Hashable:
        raise NotImplementedError

    def text(self, row: R) -> str:
        raise NotImplementedError

    def reload(self) -> None:
        """Read the rows from the campaign again."""

    def keeping_up(self, widget: QObject, show: Callable[[], object]) -> Callable[[], object]:
        """Return what to call in place of a function that shows a row in a widget."""
        return show

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return self.text(self.rows[index.row()]) if index.isValid() and role in TEXT_ROLES else None

    def index_of(self, key: Hashable) -> QModelIndex:
        for number, row in enumerate(self.rows):
            if self.key(row) == key:
                return self.createIndex(number, 0)
        return QModelIndex()

    def replace_rows(self, new: Sequence[R]) -> None:
        wanted = [self.key(row) for row in new]
        same_order = wanted == [self.key(row) for row in self.rows]
        keys = wanted if same_order else self._remove_all_but(set(wanted))
        present, at = set(keys), 0
        while at < len(new):
            if wanted[at] not in present:
                end = next((n for n in range(at, len(new)) if wanted[n] in present), len(new))
                self.beginInsertRows(ROOT, at, end - 1)
                self.rows[at:at], keys[at:at] = new[at:end], wanted[at:end]
                self.endInsertRows()
                at = end
                continue
            if keys[at] != wanted[at]:
                source = keys.index(wanted[at], at)
                self.beginMoveRows(ROOT, source, source, ROOT, at)
                self.rows.insert(at, self.rows.pop(source))
                keys.insert(at, keys.pop(source))
                self.endMoveRows()
            if self.rows[at] is not new[at] and self.rows[at] != new[at]:
                self.rows[at] = new[at]
                self.dataChanged.emit(index := self.createIndex(at, 0), index)
            at += 1
        if not same_order:
            self.rearranged.emit()

    def _remove_all_but(self, wanted: set[Hashable]) -> list[Hashable]:
        keys = [self.key(row) for row in self.rows]
        end = len(keys)
        while end:
            start = end
            while start and keys[start - 1] not in wanted:
                start -= 1
            if start < end:
                self.beginRemoveRows(ROOT, start, end - 1)
                del self.rows[start:end], keys[start:end]
                self.endRemoveRows()
            end = max(0, start - 1)
        return keys
