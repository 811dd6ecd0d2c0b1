"""Keeping the keyboard in sight as a race comes, changes height and goes."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

_LAID_OUT_MILLISECONDS = 50


def go_to(within: QWidget, find: Callable[[], QWidget | None]) -> None:
    """Put the keyboard on what `find` gives, once any popover has closed, and then scroll to
    wherever the keyboard is."""

    def focus() -> None:
        if wanted := find():
            wanted.setFocus()
        QTimer.singleShot(_LAID_OUT_MILLISECONDS, within, scroll)

    def scroll() -> None:
        focused = within.window().focusWidget()
        for area in within.window().findChildren(QScrollArea):
            if focused and area.isAncestorOf(focused):
                area.ensureWidgetVisible(focused)

    QTimer.singleShot(0, within, focus)
