"""The campaign's settings and house rules."""

from typing import TYPE_CHECKING

from tablekeeper.engine.actions import games
from tablekeeper.engine.rules.system import shared_parts
from tablekeeper.gui.models.answers import SettingsModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.shell.own_games import DuplicateGame
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import button, label
from tablekeeper.gui.widgets.layouts import STRETCH, column, row
from tablekeeper.gui.widgets.popover import Popover
from tablekeeper.gui.widgets.prompts import Prompts

if TYPE_CHECKING:
    from tablekeeper.gui.shell.window import Window


class Settings(Popover):
    def __init__(self, session: Session, window: "Window") -> None:
        super().__init__(window, 460)
        self.closing.connect(session.flushing)
        every, gear = session.campaign.system.settings, shared_parts().settings[1:]
        game, packs = (
            Prompts(session, SettingsModel(session, fields, self), explained=True)
            for fields in ([each for each in every if each not in gear], gear)
        )
        heading = label("Packs, and the dice that damage gear", "heading")
        heading.setContentsMargins(0, px(10), 0, 0)
        body = self.scrolled(column(game, heading, packs, STRETCH))
        done = button("Done", self.close, "primary")
        system, own = session.campaign.system, []
        if system.carried:
            own.append(button("Take up my changes to this game", self._update, "link"))
        else:
            own.append(button("Duplicate this game…", self._duplicate, "link"))
        self._session, self._window = session, window
        self.open(
            label("Campaign settings", "heading"), (body, 1), row(*own, STRETCH, done), focus=done
        )

    def _duplicate(self) -> None:
        self.close()
        DuplicateGame(self._window, self._session.campaign.system)

    def _update(self) -> None:
        self.close()
        if self._session.succeeds(games.update):
            self._window.restyle()  # it opens the campaign again
