"""The gear that is selected, and the gear that a search has found, wherever it is on screen."""

from PySide6.QtCore import QObject

from tablekeeper.gui.session.selection import Selection


class GearSelection(Selection):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.found: frozenset[str] | None = None
        """The ids that a search has found, with the bags that they are in. None with no search."""

    def show_found(self, ids: frozenset[str] | None) -> None:
        if ids != self.found:
            self.found = ids
            self.changed.emit()
