"""The main window: which campaign is open, and what the menus do to it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox, QWidget

from tablekeeper.engine import faults
from tablekeeper.engine.campaign import SUFFIX, Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.exchange import samples
from tablekeeper.engine.files import unused_path
from tablekeeper.gui import drawing, theme
from tablekeeper.gui.preferences import Preferences
from tablekeeper.gui.session import Session
from tablekeeper.gui.shell.menus import Menus
from tablekeeper.gui.shell.status import Bubble, StatusBar
from tablekeeper.gui.shell.welcome import Welcome
from tablekeeper.gui.shell.workspace import Workspace
from tablekeeper.gui.widgets.basics import discard, shortened


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.session: Session | None = None
        self.workspace: Workspace | None = None
        self.welcome: Welcome | None = None
        self._apply_theme()
        self.setWindowIcon(QIcon(drawing.pixmap("tablekeeper", size=256)))
        self.status = StatusBar()
        self.status.undo_wanted.connect(lambda: self.session and self.session.undo())
        self.setStatusBar(self.status)
        self.bubble = Bubble(self)
        self.menus = Menus(self)
        self._fault: QMessageBox | None = None
        if not self.restoreGeometry(preferences.data("geometry")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        QApplication.styleHints().colorSchemeChanged.connect(self.restyle)

    def start(self, path: Path | None) -> None:
        """Open a campaign, or else the one that was open last. The window opens come what may."""
        last = self.preferences.text("reopen")
        if (path := path or (Path(last) if last else None)) is None:
            self.show_welcome()
            return
        self.preferences.put("reopen", "")  # a file that brings the app down is not tried twice
        try:
            self._use(Campaign(path))
        except Refusal as refusal:
            self.show_welcome(str(refusal))
        except Exception as error:
            self.show_welcome(f"Cannot open {path}. {faults.report(error)}")

    def show_welcome(self, problem: str = "") -> None:
        self._leave()
        self.preferences.put("reopen", "")
        self.welcome = Welcome(self.preferences.recent, self.preferences.folder, problem)
        self.welcome.start.new_wanted.connect(self._create)
        self.welcome.start.sample_wanted.connect(self.open_sample)
        self.welcome.open_wanted.connect(self.open)
        self.welcome.start.folder_wanted.connect(self._choose_folder)
        self._show(self.welcome)
        self.welcome.setFocus()

    def open(self, path: Path | None = None) -> None:
        if path is None:
            kinds = f"Campaigns (*{SUFFIX});;All files (*)"
            chosen = QFileDialog.getOpenFileName(
                self, "Open a campaign", str(self.preferences.folder), kinds
            )[0]
            if not chosen:
                return
            path = Path(chosen)
        self._try(lambda: Campaign(path))

    def open_sample(self, system_id: str) -> None:
        """Each visit gets a copy of its own to play with."""

        def make() -> Campaign:
            path = unused_path(self.preferences.folder, samples.sample_name(system_id), SUFFIX)
            return samples.new_campaign(path, system_id, sample=True)

        self._try(make)

    def restyle(self) -> None:
        """Take up a new theme or text size. Widgets are sized when made, so they are remade."""
        campaign = self.session.campaign if self.session else None
        shown = self.session.screen.things if self.session else []
        self._leave()
        self._apply_theme()
        self.start(campaign.path if campaign else None)
        if self.session:
            for thing in shown:
                self.session.screen.put(thing)

    def refuse(self, words: str) -> None:
        self.status.say(words, "red")
        self.bubble.say(words)

    def show_fault(self, error: BaseException) -> None:
        """An unexpected exception. Its step was rolled back, so the campaign is whole."""
        words = faults.report(error)
        if self._fault is None:
            self._fault = QMessageBox(
                QMessageBox.Icon.Warning, "Something went wrong", "", parent=self
            )
            self._fault.setTextFormat(Qt.TextFormat.PlainText)
        self._fault.setText(f"Something went wrong. Your campaign is safe.\n\n{words}")
        self._fault.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.put("geometry", self.saveGeometry())
        self._leave()

    def _create(self, name: str, system_id: str) -> None:
        path = unused_path(self.preferences.folder, name.strip() or "New campaign", SUFFIX)
        self._try(lambda: samples.new_campaign(path, system_id))

    def _choose_folder(self) -> None:
        start = str(self.preferences.folder)
        if (
            chosen := QFileDialog.getExistingDirectory(self, "Where to keep campaigns", start)
        ) and self.welcome:
            self.preferences.put("folder", chosen)
            self.welcome.start.folder.setText(f"Saved in {chosen}")

    def _try(self, opener: Callable[[], Campaign]) -> None:
        """The campaign that is open stays open if the other cannot be."""
        try:
            self._use(opener())
        except Refusal as refusal:
            self.refuse(str(refusal))

    def _use(self, campaign: Campaign) -> None:
        self._leave()
        self.session = session = Session(campaign, self.preferences)
        session.acted.connect(self._acted)
        session.hinted.connect(self.status.say)
        session.refused.connect(self.refuse)
        session.warned.connect(self.bubble.say)
        self.workspace = Workspace(session)
        session.setParent(self.workspace)
        session.changed.connect(self._name)
        self._show(self.workspace)
        self.preferences.note_opened(campaign.path)
        self.workspace.page.setFocus()

    def _acted(self, label: str, notice: str) -> None:
        self.bubble.hide()
        self.status.acted(label, notice)

    def _name(self) -> None:
        name = shortened(self.session.campaign.name, 60) if self.session else ""
        self.setWindowTitle(
            f"{name.replace('[*]', '[*][*]')} – Tablekeeper" if name else "Tablekeeper"
        )
        self.status.place.setText(name and f"{name} · saved")

    def _show(self, widget: QWidget) -> None:
        self.setCentralWidget(widget)
        self._name()
        self.status.say("")
        self.bubble.hide()
        self.menus.refresh()

    def _leave(self) -> None:
        if popup := QApplication.activePopupWidget():
            popup.close()
        if self.workspace and self.workspace.player_screen:
            self.workspace.player_screen.close()
        if self.session:
            self.session.close()
        if old := self.takeCentralWidget():
            old.setParent(self)
            discard(old)
        self.session = self.workspace = self.welcome = None

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        theme.apply(app, self.preferences.theme, self.preferences.text_size)
