"""Editors for numbers, resources, derived values and die ratings."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from tablekeeper.engine.model.fields import AnyField, Derived, Resource, stepped
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.kit.controls import ShortLabel, icon_button, set_tip, styled
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import row
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.session import Session

STEP_KEYS: dict[int, int] = {
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_Plus: 1,
    Qt.Key.Key_Equal: 1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Minus: -1,
}


class _NumberBox(LineEdit):
    """Selects its value when it is clicked into, so that typing replaces it."""

    _entered = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._entered = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._entered and not self.hasSelectedText():
            self.selectAll()
        self._entered = False


class Steppable(Editor):
    """A value that can be typed, or stepped up and down."""

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        self._box: LineEdit | None = None

    @property
    def box(self) -> LineEdit:
        """Return the box to type in, which is made when it is first needed."""
        if self._box is None:
            self._box = _NumberBox(self.reading.field.title)
            self._box.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._box.editingFinished.connect(self.flush)
            self.session.flushing.connect(self.flush)
        return self._box

    def step(self, by: int) -> None:
        self.flush()
        self.enter(stepped(self.reading.field, self.reading.value, by))

    def flush(self) -> None:
        if self._box and self._box.isModified():
            self.box.setModified(False)
            self.enter(self.box.text().strip())
            self.refresh()

    def refresh(self) -> None:
        if self._box and not self._box.isModified():
            self.box.setText(self.reading.field.show(self.reading.value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in STEP_KEYS:
            self.step(STEP_KEYS[event.key()])
        else:
            super().keyPressEvent(event)


class Stepper(Steppable):
    """A value between − and + buttons, with its maximum or its cause."""

    def __init__(
        self,
        session: Session,
        field: AnyField,
        save: Save,
        *,
        bare: bool = False,
        small: bool = False,
    ) -> None:
        """Build the stepper. A `bare` one is only the value, for a line of small print."""
        super().__init__(session, field, save)
        self.box.setFixedWidth(px(56))
        self._bare, self._small = bare or small, small
        self.note = ShortLabel(role="muted")
        self.setFocusProxy(self.box)
        if bare:
            styled(self.box, "flat")
            self.setLayout(row(self.box, self.note, gap=0))
            return
        less = icon_button("minus", f"Lower {field.title}", lambda: self.step(-1))
        more = icon_button("plus", f"Raise {field.title}", lambda: self.step(1))
        for each in (less, more):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            if small:
                each.setFixedSize(px(20), px(22))
        if small:
            styled(self.box, "flat")
            self.setLayout(row(less, self.box, self.note, more, gap=0))
        else:
            self.setLayout(row(less, self.box, more, (self.note, 1), gap=2))

    def refresh(self) -> None:
        super().refresh()
        reading = self.reading
        digits = self.box.fontMetrics().horizontalAdvance(self.box.text())
        self.box.setFixedWidth(
            max(px(26), digits + px(14)) if self._bare else max(px(56), digits + px(22))
        )
        self.note.setText(
            f"of {reading.high}" if isinstance(reading.field, Resource) else reading.note
        )
        if self._small and isinstance(reading.field, Derived):  # no room for its cause
            self.note.clear()
            set_tip(self, reading.note)
