"""The game as it would be played: a real sheet, card and roll panel, on a throwaway campaign."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QTemporaryDir, Signal
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.cards import styles
from tablekeeper.engine.game_editing import trial
from tablekeeper.engine.game_editing.outline import SHEETS
from tablekeeper.engine.rules.core.system import System
from tablekeeper.gui.features.creation.card_pane import CardPane
from tablekeeper.gui.features.rolls.roll_panel import RollPanel
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.inputs import ComboBox
from tablekeeper.gui.kit.layouts import STRETCH, clear, column, row, scrolling
from tablekeeper.gui.kit.preferences import Preferences
from tablekeeper.gui.session import Session

MakeSheet = Callable[[Session, str], QWidget]
_TABS = ("Sheet", "Card", "Roll")


class Preview(QWidget):
    said = Signal(str)

    def __init__(self, preferences: Preferences, make_sheet: MakeSheet) -> None:
        super().__init__()
        self._preferences, self._make_sheet = preferences, make_sheet
        self._folder, self._numbers = (
            QTemporaryDir(),
            count(),
        )
        self.session: Session | None = None
        self.tab, self.roll_id = _TABS[0], ""
        self._shown: object = None
        self.tabs = {name: button(name, partial(self.open, name), "tab") for name in _TABS}
        for each in self.tabs.values():
            each.setCheckable(True)
        self.who = ComboBox("Whose sheet", {key: trial.NAMES[key] for key in SHEETS})
        self.who.setMinimumContentsLength(14)
        self.who.activated.connect(lambda: self.open(self.tab))
        self._body = column()
        self.setLayout(column(row(*self.tabs.values(), STRETCH, self.who, gap=4), (self._body, 1)))

    def show_game(self, system: System | None) -> None:
        if system is None or (
            self.session and self.session.campaign.system.carried == system.carried
        ):
            return
        before = self.session
        self.who.set_options(trial.names(system))
        if before:
            before.flushing.emit()
        path = Path(self._folder.path(), f"{next(self._numbers)}.tablekeeper")
        campaign = trial.create(path, system, before.campaign if before else None)
        self._close_session()
        self.session = session = Session(campaign, self._preferences, scratch=True)
        session.setParent(self)
        session.refused.connect(self.said)
        session.roll.wanted.connect(self._go_to_the_roll)
        self.open(self.tab)

    def open(self, tab: str, kind: str = "", roll_id: str = "") -> None:
        self.tab, self.roll_id = tab, roll_id or self.roll_id
        if kind:
            self.who.choose(kind)
        for name, each in self.tabs.items():
            each.setChecked(name == tab)
        wanted = self.session, tab, self.who.currentData(), self.roll_id * (tab == "Roll")
        if self.session and wanted != self._shown:
            self._shown = wanted
            clear(self._body)
            self._body.addWidget(self._made(self.session, tab))

    def shut(self) -> None:
        self._close_session()
        self._folder.remove()

    def _made(self, session: Session, tab: str) -> QWidget:
        campaign = session.campaign
        if (record_id := trial.sample_id(campaign, self.who.currentData())) is None:
            return label(
                "The sample has been deleted. It comes back at the next change.", "muted", wrap=True
            )
        sheet = campaign.sheet(record_id)
        if tab == "Sheet":
            return scrolling(column(self._make_sheet(session, record_id)))
        if tab == "Card":
            (card := CardPane()).show_sheet(sheet, styles.find(campaign), [])
            return card
        if not sheet.rolls:
            return label(f"{sheet.record.name} has no roll yet.", "muted", wrap=True)
        panel, roll_id = (
            RollPanel(session),
            self.roll_id if self.roll_id in sheet.rolls else sheet.rolls[0],
        )
        now = session.roll
        if not (now.record and now.rules and (now.record.id, now.rules.id) == (record_id, roll_id)):
            session.roll.start(record_id, roll_id, {})
        session.roll.refresh()
        return scrolling(column(panel, STRETCH))

    def _go_to_the_roll(self) -> None:
        if self.session and self.session.roll.rules:
            self.roll_id = self.session.roll.rules.id

    def _close_session(self) -> None:
        clear(self._body)
        if session := self.session:
            self.session = None
            session.close()
            session.campaign.path.unlink(missing_ok=True)
            session.deleteLater()
