"""Binds editors to the rows of a model of `FieldView`s."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QObject
from PySide6.QtWidgets import QLayout, QWidget

from tablekeeper.engine.model.fields import AnyField, Choice, Link, Resource, Rows, Text
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.rules.core.sheet import FieldView
from tablekeeper.gui.forms import trait_popover
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.forms.editors.choices import DiceEditor
from tablekeeper.gui.forms.editors.factory import MOST_CHIPS, editor_for
from tablekeeper.gui.forms.editors.numbers import Stepper
from tablekeeper.gui.forms.editors.tracks import NAME_WIDTH
from tablekeeper.gui.forms.editors.traits import TraitsEditor
from tablekeeper.gui.kit.controls import ShortLabel, label
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.sheet import FieldsModel, SheetModel
from tablekeeper.gui.session import Session

E = TypeVar("E", bound=Editor)
_IN_LINE = ("tracks", "small", "brief")


class Form(QObject):
    def __init__(self, session: Session, model: FieldsModel, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.model = model
        self.marks_secrets = True
        self.editors: dict[str, Editor] = {}
        self._frames: dict[str, QWidget] = {}
        model.dataChanged.connect(self._update)
        if isinstance(model, SheetModel):
            model.switching.connect(self._let_go)

    def widget(self, field: AnyField, style: str, *, labelled: bool = True) -> QWidget:
        """Return the field's editor, under the field's name unless the editor shows that itself."""
        editor = editor_for(self.session, field, partial(self._save, field.id), style)
        if isinstance(editor, TraitsEditor) and isinstance(field, Rows):
            editor.edit_wanted.connect(partial(trait_popover.TraitPopover, editor, field))
        frame: QWidget = editor
        if style == "header" and isinstance(editor, Stepper):
            name = label(field.title, "muted")
            name.setIndent(px(4))
            frame = holding(row(name, editor, gap=2))
        elif labelled and style in _IN_LINE and isinstance(editor, Stepper | DiceEditor):
            frame = self._in_line(field, editor, style)
        elif labelled and not editor.has_label and style != "header":
            name = label(
                field.title + " · GM only" * (field.secret and self.marks_secrets), "muted"
            )
            name.setIndent(px(4) if style == "form" else 0)
            frame = holding(column(name, editor, STRETCH, gap=2))
        self.editors[field.id], self._frames[field.id] = editor, frame
        self._show(self.model.rows[self.model.index_of(field.id).row()])
        return frame

    def _in_line(self, field: AnyField, editor: Stepper | DiceEditor, style: str) -> QWidget:
        """Return the editor after its name on one line, like a track.

        On a sheet, a resource's maximum is edited beside it.
        """
        name = ShortLabel(field.title) if style == "brief" else label(field.title)
        name.setMinimumWidth(px(52 if style == "brief" else NAME_WIDTH))
        if isinstance(editor, DiceEditor):
            return holding(row(name, (editor, 1), gap=6))
        if style == "brief":
            return holding(row(name, editor, STRETCH, gap=2))
        index = self.model.index_of(field.ceiling if isinstance(field, Resource) else "")
        if style != "tracks" or not index.isValid():
            return holding(row(name, (editor, 1), gap=6))
        most = self.model.rows[index.row()].field
        if most.id in self.editors:
            return holding(row(name, (editor, 1), gap=6))
        editor.note.hide()
        maximum = self.bind(most, lambda save: Stepper(self.session, most, save, bare=True))
        maximum.note.hide()
        return holding(row(name, editor, label("of", "muted"), maximum, STRETCH, gap=4))

    def bind(self, field: AnyField, make: Callable[[Save], E]) -> E:
        """Bind an editor of the caller's own making to a field, and return it."""
        editor = make(partial(self._save, field.id))
        self.editors[field.id], self._frames[field.id] = editor, editor
        self._show(self.model.rows[self.model.index_of(field.id).row()])
        return editor

    def layout(
        self, fields: Iterable[AnyField], style: str = "form", width: int = 250, most: int = 3
    ) -> QLayout:
        """Return a layout with short fields in columns, and long ones across the whole width."""
        fields = tuple(field for field in fields if not field.unseen)
        box, flow = column(), None
        for field in fields:
            wide = is_wide(field, style)
            widget = self.widget(
                field, style, labelled=len(fields) > 1 or style != "form" or not wide
            )
            if wide:
                box.addWidget(widget)
                flow = None
                continue
            if flow is None:
                box.addLayout(flow := Flow(gap=8, column=width, most=most))
                flow.stretches = True
            flow.addWidget(widget)
        return box

    def _save(self, field_id: str, value: Value) -> bool:
        return self.model.setData(self.model.index_of(field_id), value)

    def _update(self, first: QModelIndex, last: QModelIndex) -> None:
        for reading in self.model.rows[first.row() : last.row() + 1]:
            if reading.field.id in self.editors:
                self._show(reading)

    def _show(self, reading: FieldView) -> None:
        self.editors[reading.field.id].show_reading(reading)
        frame = self._frames[reading.field.id]
        if not reading.shown or frame.parentWidget():
            set_shown(frame, reading.shown)

    def _let_go(self) -> None:
        for editor in self.editors.values():
            editor.let_go()


def is_wide(field: AnyField, style: str) -> bool:
    """Return whether a field's editor takes a whole line of a form."""
    if isinstance(field, Rows) or (isinstance(field, Text) and field.long):
        return True
    if style == "form" or (style == "boxed" and isinstance(field, Text) and field.short):
        return False
    chips = isinstance(field, Choice) and len(field.options) <= MOST_CHIPS and not field.menu
    return chips or isinstance(field, Text | Link)
