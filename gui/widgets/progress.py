"""Progress with Cancel, for work that turns out to take more than half a second."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from tablekeeper.engine.errors import Refusal


@contextmanager
def progress(parent: QWidget, doing: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with how much is done, of how much. Cancel makes it refuse."""
    dialog = QProgressDialog(doing, "Cancel", 0, 1, parent, minimumDuration=500)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)

    def report(done: int, total: int) -> None:
        dialog.setMaximum(total)
        dialog.setValue(done)
        if dialog.wasCanceled():
            raise Refusal("Cancelled. Nothing was saved.")

    try:
        yield report
    finally:
        dialog.reset()
        dialog.deleteLater()
