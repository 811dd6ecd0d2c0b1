"""Editors for text. Typing is saved as it goes."""

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from tablekeeper.engine.rules import markup
from tablekeeper.engine.rules.fields import AnyField, Text
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import colours, px
from tablekeeper.gui.widgets.basics import LineEdit, column, passes_undo, styled
from tablekeeper.gui.widgets.editors.base import Editor, Save

SAVE_MILLISECONDS = 500


class _Typed(Editor):
    """Saves within half a second of a key, and is left alone while it has unsaved text."""

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        self._unsaved = self._due = False
        self._timer = QTimer(self, singleShot=True, interval=SAVE_MILLISECONDS)
        self._timer.timeout.connect(self.flush)
        session.flushing.connect(self.flush)

    def text(self) -> str:
        raise NotImplementedError

    def set_text(self, text: str) -> None:
        raise NotImplementedError

    def typed(self) -> None:
        self._unsaved = self._due = True
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Text that is refused stays in the box, and is tried again after the next key."""
        if self._due:
            self._due = False
            self._timer.stop()
            self._unsaved = not self.save(self.text())

    def refresh(self) -> None:
        if not self._unsaved:
            self.set_text(self.reading.value)

    def let_go(self) -> None:
        self._unsaved = self._due = False
        self.set_text("")
        self.refresh()


class LineEditor(_Typed):
    """One line of plain text."""

    def __init__(self, session: Session, field: AnyField, save: Save, role: str = "") -> None:
        super().__init__(session, field, save)
        self.box = LineEdit(field.title, field.hint or field.title, role)
        self.box.textEdited.connect(self.typed)
        self.box.editingFinished.connect(self.flush)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def text(self) -> str:
        return self.box.text()

    def set_text(self, text: str) -> None:
        if text != self.box.text():
            self.box.setText(text)
            self.box.setCursorPosition(len(text) if self.box.hasFocus() else 0)


class NoteEditor(_Typed):
    """Markdown, which is shown formatted until it is clicked or tabbed into."""

    def __init__(self, session: Session, field: AnyField, save: Save, role: str = "flat") -> None:
        super().__init__(session, field, save)
        assert isinstance(field, Text)
        self.box = styled(NoteBox(long=field.long), role)
        self.box.setAccessibleName(field.title)
        self.box.setPlaceholderText(f"{field.hint or field.title}…")
        self.box.edited.connect(self.typed)
        self.box.left.connect(self.flush)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def text(self) -> str:
        return self.box.source

    def set_text(self, text: str) -> None:
        self.box.show_source(text)


class NoteBox(QTextEdit):
    """A text box as tall as its text."""

    edited = Signal()
    left = Signal()

    def __init__(self, *, long: bool) -> None:
        super().__init__()
        self.source = ""
        self.editing = False
        self._long, self._filling, self._html = long, False, ""
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.document().setDocumentMargin(px(3))
        self.document().setDefaultStyleSheet(note_style())
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._changed)

    def show_source(self, source: str) -> None:
        if source != self.source or not self.editing:
            self.source = source
            self._fill()

    def sizeHint(self) -> QSize:
        least = self.fontMetrics().lineSpacing() * (3 if self._long else 1) + px(6)
        return QSize(px(120), max(least, round(self.document().size().height())) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and passes_undo(
            event,
            can_undo=self.document().isUndoAvailable(),
            can_redo=self.document().isRedoAvailable(),
        ):
            return False
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.editing:
            self.editing = True
            self._fill()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self.editing = False
            self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and not self._long and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _changed(self) -> None:
        if self.editing and not self._filling and self.toPlainText() != self.source:
            self.source = self.toPlainText()
            self.edited.emit()

    def _fill(self) -> None:
        html = "" if self.editing or not self.source.strip() else markup.html(self.source)
        if html and html == self._html:
            return
        self._filling, self._html = True, html
        self.clear()
        self.setCurrentCharFormat(QTextCharFormat())
        if html:
            self.setHtml(html)
        elif self.editing:
            self.setPlainText(self.source)
            self.moveCursor(self.textCursor().MoveOperation.End)
        self._filling = False


def note_style() -> str:
    palette = colours()
    return (
        f"a {{ color: {palette.blue}; text-decoration: none; }}"
        f"p, ul, ol {{ margin-top: 0; margin-bottom: {px(6)}px; }}"
        f"h1, h2, h3, h4 {{ font-size: large; margin: {px(4)}px 0; }}"
        f"blockquote {{ color: {palette.muted}; margin: 0 {px(14)}px; }}"
        f"th, td {{ padding: 1px {px(8)}px; }}"
    )
