"""The keys that edit a note's Markdown: Ctrl+B, Ctrl+I, and Enter in a list."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QTextEdit

from tablekeeper.engine.model import note_edits


def emphasis_mark(event: QEvent) -> str:
    """Return the mark that a key asks for, or "" for any other event."""
    if isinstance(event, QKeyEvent):
        if event.matches(QKeySequence.StandardKey.Bold):
            return note_edits.BOLD
        if event.matches(QKeySequence.StandardKey.Italic):
            return note_edits.ITALIC
    return ""


def emphasise(box: QTextEdit, source: str, mark: str) -> None:
    _apply(box, source, note_edits.toggle_emphasis(source, *_selection(box, source), mark))


def continue_list(box: QTextEdit, source: str) -> bool:
    """Start the next item of the list that the caret is in, and say whether there is one."""
    start, end = _selection(box, source)
    if edit := note_edits.continue_list(source, start) if start == end else None:
        _apply(box, source, edit)
    return edit is not None


def index_at(text: str, position: int) -> int:
    """Return a position of Qt's, which counts UTF-16 units, as an index into the text."""
    return len(text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))


def _selection(box: QTextEdit, source: str) -> tuple[int, int]:
    cursor = box.textCursor()
    return index_at(source, cursor.selectionStart()), index_at(source, cursor.selectionEnd())


def _select(cursor: QTextCursor, text: str, start: int, end: int) -> None:
    for index, mode in ((start, cursor.MoveMode.MoveAnchor), (end, cursor.MoveMode.KeepAnchor)):
        cursor.setPosition(len(text[:index].encode("utf-16-le")) // 2, mode)


def _apply(box: QTextEdit, source: str, edit: note_edits.Edit) -> None:
    """Make an edit as one step of the box's own undo."""
    cursor = box.textCursor()
    cursor.beginEditBlock()
    _select(cursor, source, edit.start, edit.end)
    cursor.insertText(edit.text)
    cursor.endEditBlock()
    _select(cursor, source[: edit.start] + edit.text + source[edit.end :], *edit.selection)
    box.setTextCursor(cursor)
