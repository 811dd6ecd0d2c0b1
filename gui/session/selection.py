"""Some records that are selected, wherever they are on screen."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ids: tuple[str, ...] = ()

    def select(self, ids: Iterable[str]) -> None:
        if (chosen := tuple(dict.fromkeys(ids))) != self.ids:
            self.ids = chosen
            self.changed.emit()

    def toggle(self, record_id: str) -> None:
        rest = [each for each in self.ids if each != record_id]
        self.select(rest if record_id in self.ids else [*rest, record_id])

    def with_one(self, record_id: str) -> list[str]:
        """Return what an action on one record applies to: it first, and then the rest of the
        selection if it is part of that."""
        return list(dict.fromkeys((record_id, *(self.ids if record_id in self.ids else ()))))
