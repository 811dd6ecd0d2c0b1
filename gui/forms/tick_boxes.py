"""Finds the tick boxes that Qt draws in a formatted note."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from tablekeeper.gui.kit.theme import px


def places(note: QTextEdit) -> Iterator[QRect]:
    """Yield where a click counts for each box, in order: the margin before its first line."""
    block = note.document().begin()
    while block.isValid():
        if (
            block.blockFormat().marker() != QTextBlockFormat.MarkerType.NoMarker
            and block.textList()
        ):
            start = note.cursorRect(QTextCursor(block))
            yield QRect(start.left() - px(22), start.top(), px(21), start.height())
        block = block.next()


def number_at(note: QTextEdit, point: QPoint) -> int | None:
    """Return which of the boxes is at a point of the viewport, counted from 0."""
    return next((number for number, box in enumerate(places(note)) if box.contains(point)), None)
