"""A popover that edits one row of a list of traits, beside its line."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.model.fields import Rows
from tablekeeper.engine.model.records import Value
from tablekeeper.gui.forms.editors.traits import TraitsEditor
from tablekeeper.gui.forms.notes import pass_enter_on
from tablekeeper.gui.forms.prompt_editors import Prompts
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.focus import type_in
from tablekeeper.gui.kit.keys import ENTER
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.models.answers import AnswersModel


class TraitPopover(Popover):
    """The editor of one row or, at the place after the last, of one new row after another.

    A new row is stored only once something is entered in it, so none is left blank.
    """

    def __init__(self, editor: TraitsEditor, field: Rows, place: int, anchor: QWidget) -> None:
        super().__init__(anchor, 400)
        self._editor, self._field, self._place = editor, field, place
        self._adding = place == len(editor.reading.value)
        session = editor.session
        self.closing.connect(session.flushing)
        self.model = AnswersModel(session, self, self._answer)
        self._show()
        prompts = Prompts(session, self.model)
        pass_enter_on(prompts)
        self._first = next(iter(prompts.widgets.values()))
        self.open(
            label(field.noun, "heading"),
            (self.scrolled(column(prompts, STRETCH)), 1),
            row(
                button("Remove", self._remove),
                button("Earlier", partial(self._move, -1), "quiet"),
                button("Later", partial(self._move, 1), "quiet"),
                STRETCH,
                button("Done", self.close, "primary"),
            ),
        )
        type_in(self._first)
        session.on_any_change(self, self._show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Start another row on Enter in a new one that has been filled in, and otherwise close."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)
            return
        session = self._editor.session
        refusals = session.refusals
        session.flushing.emit()
        if session.refusals != refusals:
            return
        if self._adding and not self._field.is_blank(self._field.blank() | self.model.answers):
            self._place = len(self._editor.reading.value)
            self._show()
            type_in(self._first)
        else:
            self.close()

    def _show(self) -> None:
        rows = [*self._editor.reading.value, *[self._field.blank()] * self._adding]
        if self._place >= len(rows):
            self.close()
            return
        columns = (each for each in self._field.columns if not each.unseen)
        self.model.show_fields(columns, rows[self._place])

    def _answer(self, column_id: str, value: Value) -> None:
        self._editor.put(self._place, {column_id: value})

    def _remove(self) -> None:
        self.close()
        rows = list(self._editor.reading.value)
        if self._place < len(rows):
            del rows[self._place]
            self._editor.save(rows)

    def _move(self, by: int) -> None:
        self._editor.session.flushing.emit()
        rows = list(self._editor.reading.value)
        if self._place < len(rows) and 0 <= self._place + by < len(rows):
            rows.insert(self._place + by, rows.pop(self._place))
            self._place += by
            self._editor.save(rows)
