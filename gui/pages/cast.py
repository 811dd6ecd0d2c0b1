"""The characters, NPCs and vehicles, and the grid of the whole party's tracks."""

from PySide6.QtWidgets import QMenu, QScrollArea

from tablekeeper.engine.actions import drafts
from tablekeeper.gui.pages.records import RecordsPage
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    column,
    label,
    panel,
    scrolling,
)
from tablekeeper.gui.widgets.party import PartyGrid


class CastPage(RecordsPage):
    id = "cast"
    title = "Cast"
    invitation = (
        "Who is in this story?",
        "The cast is the players' characters and everyone they meet. Each has a sheet and a card.",
    )

    def furnish(self) -> None:
        self.grid: PartyGrid | None = None
        self._grid_area: QScrollArea | None = None
        self.side.addWidget(button("Party grid", self.show_grid))

    def fill_new_menu(self, menu: QMenu) -> None:
        super().fill_new_menu(menu)
        menu.addSeparator()
        add_action(menu, "Invent an NPC", lambda: self.show_made(self.session.run(drafts.npc)))

    def show_grid(self) -> None:
        if self.grid is None or self._grid_area is None:
            self.grid = PartyGrid(self.session)
            how = label(
                "Type a number and the cursor moves on. The arrow keys go up and down.",
                "muted",
                wrap=True,
            )
            self._grid_area = scrolling(
                column(label("Party grid", "title"), how, (panel(self.grid, STRETCH), 1))
            )
            self.stack.addWidget(self._grid_area)
        self.stack.setCurrentWidget(self._grid_area)
        self.grid.focus_cell(0, 0)
