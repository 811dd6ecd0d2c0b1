"""The campaign's settings and house rules."""

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.rules.core import shared_toml
from tablekeeper.engine.rules.gear import burden
from tablekeeper.gui.forms.prompt_editors import Prompts
from tablekeeper.gui.kit.controls import button, label, set_tip
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.answers import SettingsModel
from tablekeeper.gui.session import Session


class Settings(Popover):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window, 460)
        self.closing.connect(session.flushing)
        every = session.campaign.system.settings
        of_gear = {burden.SETTING, *(each.id for each in shared_toml.base().settings[1:])}
        gear = [each for each in every if each.id in of_gear]
        game, packs = (
            Prompts(session, SettingsModel(session, fields, self), explained=True)
            for fields in ([each for each in every if each not in gear], gear)
        )
        heading = label("Packs and gear", "heading")
        heading.setContentsMargins(0, px(10), 0, 0)
        reasons = session.campaign.system.withheld.values()
        withheld = [label(reason, "muted", wrap=True) for reason in reasons]
        body = self.scrolled(column(*withheld, game, heading, packs, STRETCH))
        done = button("Done", self.close, "primary")
        system, own = session.campaign.system, []
        if system.carried:
            own.append(button("Edit this game…", self._edit, "link"))
            own.append(button("Take up its changes", self._update, "link"))
            set_tip(own[-1], "Use the game as it now stands in your folder")
        else:
            own.append(button("Make your own game from this…", self._edit, "link"))
        self._session = session
        self.open(
            label("Campaign settings", "heading"), (body, 1), row(*own, STRETCH, done), focus=done
        )

    def _edit(self) -> None:
        self.close()
        self._session.game_wanted.emit()

    def _update(self) -> None:
        self.close()
        self._session.newer_game_wanted.emit()
