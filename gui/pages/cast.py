"""The Cast page: the characters, NPCs and vehicles, and the screens over the whole party."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QScrollArea

from tablekeeper.engine.actions import drafts, library, world
from tablekeeper.engine.rules.core import settings
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.focus import enter
from tablekeeper.gui.kit.layouts import STRETCH, column, panel, scrolling
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.pages.records import RecordsPage

_MOST_IN_A_MENU = 30


class CastPage(RecordsPage):
    id = "cast"
    title = "Cast"
    invitation = (
        "Who is in this story?",
        "The cast is the players' characters and everyone they meet. Each has a sheet and a card.",
    )

    def furnish(self) -> None:
        self._areas: dict[str, QScrollArea] = {}
        person, grid = button("+ Person", self.new_person), button("Party grid", self.show_grid)
        buttons = Flow(person, grid, gap=4, column=84, most=2)
        if any(len(each.title) > 10 for each in self.session.campaign.system.panels.values()):
            buttons.column = px(160)
        buttons.stretches = True
        self._panels = {}
        for spec in self.session.campaign.system.panels.values():
            self._panels[spec.id] = button(spec.title, partial(self.show_panel, spec.id))
            buttons.addWidget(self._panels[spec.id])
        self.side.addLayout(buttons)
        self.stack.currentChanged.connect(self._make_room)
        self._watch = self.session.watch(self, self._offer_panels)
        self._watch.run()

    def _offer_panels(self) -> None:
        campaign = self.session.campaign
        for spec in campaign.system.panels.values():
            if spec.when:
                set_shown(self._panels[spec.id], bool(settings.holds(campaign, spec.when)))

    def fill_new_menu(self, menu: QMenu) -> None:
        super().fill_new_menu(menu)
        add_action(menu, "New person, with no stat block", self.new_person)
        add_action(menu, "Paste a stat block…", self.session.paste_wanted.emit)
        add_action(menu, "Invent an NPC", lambda: self.show_made(self.session.run(drafts.npc)))
        kinds = [kind.id for kind in self.kinds]
        if entries := [
            each for each in self.session.campaign.system.library.values() if each.kind in kinds
        ]:
            add_action(menu, "Browse the library…", self._browse)
            if len(entries) <= _MOST_IN_A_MENU:
                ready = menu.addMenu("From the library")
                for entry in entries:
                    add_action(ready, entry.name, partial(self._bring, entry.id))

    def _browse(self) -> None:
        from tablekeeper.gui.forms.library_browser import browse_kinds

        browse_kinds(self.session, self.new, [kind.id for kind in self.kinds], self._bring)

    def new_person(self) -> None:
        """Add an NPC with no stat block, ready for their name to be typed."""
        self.show_made(made := self.session.run(world.add_person))
        if made and self.sheet:
            self.sheet.name.start()

    def _bring(self, entry_id: str) -> str | None:
        self.show_made(made := self.session.run(library.bring, entry_id))
        return made

    def show_grid(self) -> None:
        if "" not in self._areas:
            from tablekeeper.gui.features.party.party_grid import PartyGrid

            self.grid = PartyGrid(self.session)
            how = label(
                "Copy in the players' cards. A digit sets a row of boxes and moves on, and Enter "
                "moves on from anything. The arrow keys go up and down.",
                "muted",
                wrap=True,
            )
            self._areas[""] = scrolling(
                column(label("Party grid", "title"), how, (panel(self.grid, STRETCH), 1))
            )
        self._show_area("")
        self.grid.start()

    def commands(self) -> dict[str, Callable[[], object]]:
        return {"grid": self.show_grid}

    def show_panel(self, panel_id: str) -> None:
        if panel_id not in self._areas:
            from tablekeeper.gui.sheet.game_panel import PanelView

            view = PanelView(self.session, self.session.campaign.system.panels[panel_id])
            self._areas[panel_id] = scrolling(column(view))
        self._show_area(panel_id)
        enter(self._areas[panel_id])

    def _make_room(self) -> None:
        """Hide the dock while the party's grid is shown, since the grid needs the whole width."""
        self.has_dock = self.stack.currentWidget() is not self._areas.get("")
        self.dock_changed.emit()

    def _show_area(self, key: str) -> None:
        if self.stack.indexOf(self._areas[key]) < 0:
            self.stack.addWidget(self._areas[key])
        self.stack.setCurrentWidget(self._areas[key])
