"""Menus of the moves that the one whose turn it is can make, such as their spells."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.combat import turns
from tablekeeper.gui.forms.offers import add_moves
from tablekeeper.gui.kit.controls import button
from tablekeeper.gui.kit.layouts import row
from tablekeeper.gui.kit.menus import with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.session import Session


class TurnMoves(QWidget):
    """A button for each group of the moves on their card's menu."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons: dict[str, QPushButton] = {}
        self._row = row(gap=4)
        self.setLayout(self._row)
        session.watch(self, self._show).run()

    def _show(self) -> None:
        campaign = self._session.campaign
        now = turns.acting(campaign)
        groups = [it.group for it in moves.at_the_table(campaign.sheet(now.id))] if now else []
        for group in filter(None, groups):
            if group not in self.buttons:
                made = self.buttons[group] = button(f"{group} ▾", role="chip")
                made.setAccessibleName(f"{group}, on their turn")
                self._row.addWidget(with_menu(made, partial(self._fill, group)))
        for group, made in self.buttons.items():
            set_shown(made, group in groups)

    def _fill(self, group: str, menu: QMenu) -> None:
        session = self._session
        if now := turns.acting(session.campaign):
            found = moves.at_the_table(session.campaign.sheet(now.id))
            own = (replace(each, group="") for each in found if each.group == group)
            add_moves(menu, session, now.id, own, self.buttons[group])
