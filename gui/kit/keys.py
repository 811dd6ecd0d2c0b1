"""The keys that differ between platforms. Qt's "Ctrl" is a Mac's Command, and "Alt" its Option."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

PLATFORM: str = sys.platform
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def option_shortcut(number: int, platform: str | None = None) -> QKeySequence:
    """Return the keys that choose a scene's option. On a Mac, Option and a digit is a character."""
    return QKeySequence(f"Ctrl+Alt+{number}" if _is_mac(platform) else f"Alt+{number}")


def back_and_forward(platform: str | None = None) -> tuple[str, str]:
    """Return the keys for Back and Forward. On a Mac, Option and an arrow moves by a word."""
    return ("Ctrl+[", "Ctrl+]") if _is_mac(platform) else ("Alt+Left", "Alt+Right")


def delete_shortcuts(platform: str | None = None) -> list[QKeySequence]:
    """Return the keys that delete what is chosen. A Mac's key marked "delete" is Backspace."""
    names = ("Backspace", "Ctrl+Backspace", "Del") if _is_mac(platform) else ("Del",)
    return [QKeySequence(name) for name in names]


def is_delete(event: QKeyEvent, platform: str | None = None) -> bool:
    """Return whether a key press is one that deletes what has the focus."""
    return QKeySequence(event.key()) in delete_shortcuts(platform)


def delete_label(platform: str | None = None) -> str:
    """Return the text of a menu's Delete item, with its key."""
    return "Delete\t⌫" if _is_mac(platform) else "Delete\tDel"


def _is_mac(platform: str | None) -> bool:
    return (platform or PLATFORM) == "darwin"
