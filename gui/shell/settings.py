"""The campaign's settings and house rules."""

from typing import TYPE_CHECKING

from tablekeeper.engine.actions import games
from tablekeeper.gui.models.answers import SettingsModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.shell.own_games import DuplicateGame
from tablekeeper.gui.widgets.basics import STRETCH, button, column, label, row
from tablekeeper.gui.widgets.popover import Popover
from tablekeeper.gui.widgets.prompts import Prompts

if TYPE_CHECKING:
    from tablekeeper.gui.shell.window import Window


class Settings(Popover):
    def __init__(self, session: Session, window: "Window") -> None:
        super().__init__(window, 460)
        self.closing.connect(session.flushing)
        model = SettingsModel(session, session.campaign.system.settings, self)
        body = self.scrolled(column(Prompts(session, model, explained=True), STRETCH))
        done = button("Done", self.close, "primary")
        system, own = session.campaign.system, []
        if system.carried:
            own.append(button("Take up my changes to this game", self._update, "link"))
        else:
            own.append(
                button("Duplicate this game…", lambda: DuplicateGame(window, system), "link")
            )
        self._session, self._window = session, window
        self.open(
            label("Campaign settings", "heading"), (body, 1), row(*own, STRETCH, done), focus=done
        )

    def _update(self) -> None:
        self.close()
        if self._session.succeeds(games.update):
            self._window.restyle()  # it opens the campaign again
