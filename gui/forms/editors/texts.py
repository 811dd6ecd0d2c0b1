"""Editors for text. Typing is saved as it goes."""

from PySide6.QtCore import QTimer

from tablekeeper.engine.model.fields import AnyField, Text
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.forms.notes import NoteBox
from tablekeeper.gui.kit.controls import styled
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import column
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.session import Session

SAVE_MILLISECONDS = 500


class _Typed(Editor):
    """A text editor that saves within half a second of a key.

    It is left alone while it has unsaved text.
    """

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        self._unsaved = self._due = False
        self._spell = object()
        """Stands for this box as long as it shows the same record."""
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
        """Save the typed text. Text that is refused stays in the box.

        If the file is at fault, the session keeps it.
        """
        if self._due:
            self._due = False
            self._timer.stop()
            with self.session.unsaved.typing(self._spell, self.text()):
                self._unsaved = not self.save(self.text())

    def refresh(self) -> None:
        if not self._due and self.reading.value == self.text():
            self._unsaved = False
        if not self._unsaved:
            self.set_text(self.reading.value)

    def let_go(self) -> None:
        self._unsaved = self._due = False
        self._spell = object()
        self.forget_typing()
        self.refresh()

    def forget_typing(self) -> None:
        """Empty the box, so that undo in it cannot bring back the last record's text."""
        self.set_text("")


class LineEditor(_Typed):
    """An editor for one line of plain text."""

    def __init__(self, session: Session, field: AnyField, save: Save, role: str = "") -> None:
        super().__init__(session, field, save)
        self.box = LineEdit(field.title, field.hint or field.title, role)
        if isinstance(field, Text) and field.short:
            self.setFixedWidth(px(96))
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
    """An editor for Markdown, which is shown formatted until it is clicked or tabbed into."""

    def __init__(
        self,
        session: Session,
        field: AnyField,
        save: Save,
        role: str = "flat",
        least_lines: int = 0,
    ) -> None:
        super().__init__(session, field, save)
        assert isinstance(field, Text)
        self.box = styled(NoteBox(session, long=field.long), role)
        self.box.least_lines = least_lines or self.box.least_lines
        self.box.setAccessibleName(field.title)
        self.box.setPlaceholderText(f"{field.hint or field.title}…")
        self.box.edited.connect(self.typed)
        self.box.left.connect(self.flush)
        self.box.ticked.connect(self._tick)
        self.setLayout(column(self.box))
        self.setFocusProxy(self.box)

    def text(self) -> str:
        return self.box.source

    def set_text(self, text: str) -> None:
        self.box.show_source(text, dict(self.reading.mentions))

    def forget_typing(self) -> None:
        if self.box.editing:
            super().forget_typing()

    def _tick(self, source: str) -> None:
        """Save a tick as a step of its own, so that undoing it leaves typing and other ticks."""
        self.session.flushing.emit()
        with self.session.campaign.unmerged():
            self.save(source)
