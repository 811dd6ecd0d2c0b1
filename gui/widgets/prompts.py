"""Editors for questions that come and go: a roll's prompts, an offer's questions, the settings."""

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.rules.sheet import Reading
from tablekeeper.gui.models.answers import AnswersModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import column, label, row
from tablekeeper.gui.widgets.editors import editor_for
from tablekeeper.gui.widgets.editors.numbers import Stepper
from tablekeeper.gui.widgets.repeater import Repeater


class Prompt(QWidget):
    def __init__(self, session: Session, model: AnswersModel, reading: Reading) -> None:
        super().__init__()
        key = model.key(reading)
        self.editor = editor_for(
            session, reading.field, lambda value: model.setData(model.index_of(key), value), "asked"
        )
        self.name = label(reading.field.title, "muted", wrap=True)
        if self.editor.has_label:
            self.setLayout(column(self.editor))
        elif isinstance(self.editor, Stepper):
            self.setLayout(row((self.name, 1), self.editor))
        else:
            self.setLayout(column(self.name, self.editor, gap=2))
        self.setFocusProxy(self.editor)

    def show_row(self, reading: Reading) -> None:
        self.editor.show_reading(reading)


class Prompts(Repeater[Reading]):
    """An editor stays as long as its question does, so typing is never interrupted."""

    def __init__(self, session: Session, model: AnswersModel) -> None:
        super().__init__(model, lambda reading: Prompt(session, model, reading), column(gap=6))
