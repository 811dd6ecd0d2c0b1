"""Tells the user when the campaign's file is in trouble, and the ways out."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.file_errors import Damaged, Displaced, FileFault, Overwritten, ReadOnly
from tablekeeper.engine.base.text import counted, listed, quoted
from tablekeeper.engine.maintenance import backups, conflicts
from tablekeeper.gui.features.backups import entry_list
from tablekeeper.gui.kit.preferences import Preferences
from tablekeeper.gui.session import Session
from tablekeeper.gui.shell import dialogs
from tablekeeper.gui.shell.banner import Banner, Choices

_CONFLICT_MILLISECONDS = 30_000
_SEEN = "conflicts_seen"


class FileTrouble(QObject):
    open_wanted = Signal(object, object)
    """The path of a campaign to open, and any unsaved text that should go into it."""
    said = Signal(str)

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = preferences
        self._session: Session | None = None
        self.banner = Banner()
        self._rescued: bool | None = None
        """Whether what is open was backed up when its file went. None until that is tried."""
        self._timer = QTimer(self, interval=_CONFLICT_MILLISECONDS)
        self._timer.timeout.connect(self._show_conflicts)
        self._timer.start()

    @property
    def state(self) -> str:
        """Return a word for the status bar."""
        session = self._session
        if session and session.campaign.barred:
            return "open for reading"
        return "not saving" if session and (session.fault or session.unsaved) else "saved"

    def watch(self, session: Session) -> None:
        self._session, self._rescued = session, None
        session.troubled.connect(self._show_trouble)
        session.backup_worker.finished.connect(self._looked)
        self._show_trouble()

    def stop_watching(self) -> None:
        self._session = None
        self.banner.clear()

    def offer(self, path: Path | None) -> str:
        """Return what there is to restore of a campaign that would not open."""
        if path is None or not (found := backups.BackupFolder.of(path).backups()):
            return ""
        latest = entry_list.when(found[0].label.at)
        return f"It has {counted(len(found), 'backup')}. The latest: {latest}."

    def cannot_open(self, path: Path, words: str) -> None:
        offer = self.offer(path)
        restore: Choices = {"Restore a backup…": partial(self.show_backups, path)} if offer else {}
        choices = {**restore, **self.banner.dismissal("other")}
        self.banner.say("other", f"{words} {offer}".strip(), "red", choices)

    def show_backups(self, path: Path | None = None) -> None:
        from tablekeeper.gui.features.backups.backups_dialog import BackupsDialog

        session = self._session
        dialog = BackupsDialog(self._window, session, path, self._preferences.folder)
        dialog.restored.connect(self._restored)
        dialog.open()

    def may_leave(self) -> bool:
        """Ask, if leaving the campaign would lose what has been typed."""
        if (session := self._session) is None or session.closed:
            return True
        session.flushing.emit()
        if not session.unsaved:
            return True
        box = QtWidgets.QMessageBox(
            QtWidgets.QMessageBox.Icon.Warning, "Unsaved text", "", parent=self._window
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"What you typed last is not saved: {quoted(session.unsaved.text)}")
        box.setInformativeText(str(session.fault or session.campaign.barred or ""))
        roles = QtWidgets.QMessageBox.ButtonRole
        elsewhere = box.addButton("Save elsewhere…", roles.AcceptRole)
        discard = box.addButton("Discard it", roles.DestructiveRole)
        box.setEscapeButton(box.addButton("Stay", roles.RejectRole))
        box.setDefaultButton(elsewhere)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is discard:
            session.unsaved.clear()
        elif box.clickedButton() is elsewhere:
            self.save_elsewhere()
        return not (self._session and self._session.unsaved)

    def save_elsewhere(self) -> None:
        """Carry on in a copy, which also gets what has been typed."""
        from tablekeeper.engine.maintenance.copies import Keep
        from tablekeeper.gui.features.backups import save_copy

        if (session := self._session) is None:
            return
        session.flushing.emit()
        if isinstance(session.fault, Overwritten):
            self.show_backups()
        elif path := save_copy.save(self._window, session, Keep.EVERYTHING, elsewhere=True):
            self.open_wanted.emit(path, session.unsaved)

    def _restored(self, path: Path, same_campaign: bool) -> None:
        session = self._session
        self.open_wanted.emit(path, session.unsaved if session and same_campaign else None)
        if (opened := self._session) and opened is not session:
            opened.run(backups.name_restored)
        self.said.emit(f"Restored to {path}. The original is as it was.")

    def _reopen(self) -> None:
        if session := self._session:
            session.flushing.emit()
            self.open_wanted.emit(session.campaign.path, session.unsaved)

    def _looked(self) -> None:
        if (session := self._session) is None or (last := session.backup_worker.last) is None:
            return
        self._show_trouble()
        self._show_conflicts()
        if last.problem and not isinstance(session.fault, Displaced):
            words = f"No backup could be made. {last.problem}"
            self.banner.say("backup", words, "amber", self.banner.dismissal("backup"))
        else:
            self.banner.drop("backup")

    def _show_trouble(self) -> None:
        if (session := self._session) is None:
            return
        barred = session.campaign.barred
        fault = barred if isinstance(barred, Damaged) else session.fault or barred
        if fault is None:
            self._rescued = None
            self.banner.drop("file")
            return
        words, choices = self._ways_out(session, fault)
        if session.unsaved:
            words += " What you typed is being kept."
            choices = {**choices, "Copy the text": self._copy_text}
        self.banner.say("file", words, "amber" if isinstance(fault, ReadOnly) else "red", choices)

    def _ways_out(self, session: Session, fault: FileFault) -> tuple[str, Choices]:
        restore, reopen = {"Restore a backup…": self.show_backups}, {"Open it again": self._reopen}
        elsewhere = {"Save elsewhere…": self.save_elsewhere}
        if isinstance(fault, Damaged):
            copy = {"Save a copy…": partial(dialogs.save_a_copy, session, self._window)}
            left = " It is left as it is, and nothing more is saved to it."
            return f"{fault}{left * (fault is session.campaign.barred)}", restore | copy
        if isinstance(fault, Overwritten):
            return f"{fault} Nothing more is saved until you open it again.", reopen | restore
        if isinstance(fault, Displaced):
            if self._rescued is None:
                self._rescued = False
                with suppress(Refusal):
                    self._rescued = bool(backups.keep_displaced(session.campaign))
            kept = " The version that you see has been backed up." * self._rescued
            return f"{fault}{kept}", elsewhere | reopen | ({} if self._rescued else restore)
        if isinstance(fault, ReadOnly):
            return f"{fault} To make changes, save it elsewhere.", elsewhere
        return f"{fault} All that was saved before is safe.", elsewhere

    def _copy_text(self) -> None:
        if session := self._session:
            QApplication.clipboard().setText(session.unsaved.text)
            self.said.emit("What you typed is on the clipboard.")

    def _show_conflicts(self) -> None:
        if (session := self._session) is None:
            return
        seen = self._preferences.text(_SEEN).splitlines()
        found = [each for each in conflicts.beside(session.campaign.path) if _key(each) not in seen]
        if not found:
            self.banner.drop("conflict")
            return

        def dismiss() -> None:
            self._preferences.put(_SEEN, "\n".join([*seen, *map(_key, found)][-50:]))
            self.banner.drop("conflict")

        words = (
            f"A sync service seems to have left another version beside this campaign: "
            f"{listed(each.name for each in found[:3])}. It may hold changes that this one lacks, "
            "and the two cannot be merged."
        )
        choices: Choices = {
            "Open that version": partial(self.open_wanted.emit, found[0], None),
            "Dismiss": dismiss,
        }
        self.banner.say("conflict", words, "amber", choices)


def _key(path: Path) -> str:
    return str(path.absolute())
