"""The campaign's settings and house rules."""

from typing import Any

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import settings as actions
from tablekeeper.engine.rules import settings
from tablekeeper.gui.models.answers import AnswersModel
from tablekeeper.gui.models.rows import EDIT, Index
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import STRETCH, button, column, label, row
from tablekeeper.gui.widgets.popover import Popover
from tablekeeper.gui.widgets.prompts import Prompts


class SettingsModel(AnswersModel):
    def reload(self) -> None:
        campaign = self.session.campaign
        fields = campaign.system.settings
        self.show_fields(fields, {field.id: settings.value(campaign, field.id) for field in fields})

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if not index.isValid() or role != EDIT:
            return False
        return self.session.succeeds(actions.put, self.rows[index.row()].field.id, value)


class Settings(Popover):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window, 460)
        self.closing.connect(session.flushing)
        model = SettingsModel(session, self)
        session.changed.connect(model.reload)
        model.reload()
        body = self.scrolled(column(Prompts(session, model), STRETCH))
        done = button("Done", self.close, "primary")
        self.open(label("Campaign settings", "heading"), (body, 1), row(STRETCH, done), focus=done)
