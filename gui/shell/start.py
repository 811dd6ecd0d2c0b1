"""The welcome page's panel for starting a campaign."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablekeeper.engine import systems
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    ComboBox,
    LineEdit,
    ShortLabel,
    button,
    column,
    label,
    panel,
    row,
)


class Start(QWidget):
    new_wanted = Signal(str, str)
    """A name and a game."""
    sample_wanted = Signal(str)
    folder_wanted = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        games = {system.id: system for system in map(systems.load, systems.ids())}
        self.game = ComboBox("Game", {key: system.name for key, system in games.items()})
        summary = label(games[self.game.currentData()].summary, "muted", wrap=True)
        self.game.activated.connect(lambda: summary.setText(games[self.game.currentData()].summary))
        self.name = LineEdit("Campaign name", "Campaign name")
        self.name.returnPressed.connect(self._create)
        self.new = button("New campaign", self._create, "primary")
        self.sample = button(
            "Try the sample", lambda: self.sample_wanted.emit(self.game.currentData())
        )
        self.folder = ShortLabel(f"Saved in {folder}", "muted")
        self.elsewhere = button("Change…", self.folder_wanted.emit, "link")
        body = panel(
            label("Start", "heading"),
            self.game,
            summary,
            self.name,
            row(self.new, self.sample, STRETCH),
            STRETCH,
            row((self.folder, 1), self.elsewhere),
            margin=16,
            gap=10,
        )
        self.setLayout(column(body))

    def _create(self) -> None:
        self.new_wanted.emit(self.name.text(), self.game.currentData())
