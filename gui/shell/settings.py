"""The campaign's settings and house rules."""

from PySide6.QtWidgets import QWidget

from tablekeeper.gui.models.answers import SettingsModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import STRETCH, button, column, label, row
from tablekeeper.gui.widgets.popover import Popover
from tablekeeper.gui.widgets.prompts import Prompts


class Settings(Popover):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window, 460)
        self.closing.connect(session.flushing)
        model = SettingsModel(session, session.campaign.system.settings, self)
        body = self.scrolled(column(Prompts(session, model, explained=True), STRETCH))
        done = button("Done", self.close, "primary")
        self.open(label("Campaign settings", "heading"), (body, 1), row(STRETCH, done), focus=done)
