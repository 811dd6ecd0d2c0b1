"""File > Import and File > Export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange import importing, json_out
from tablekeeper.engine.files import replacing
from tablekeeper.gui.shell.workspace import Workspace

_JSON = "The JSON form (*.json);;All files (*)"


def add_to(window: QWidget, menu: QMenu, add: Callable[..., QAction]) -> list[QAction]:
    """Put the items in the File menu. Returns those that need a campaign and that `add` did not
    make."""
    add(menu, "&Import…", import_files, "Ctrl+I")
    add(menu, "&Export as JSON…", export_json)
    add(menu, "Export for p&layers…", partial(export_json, players=True))
    return []


def import_files(space: Workspace) -> None:
    session = space.session
    chosen = QFileDialog.getOpenFileNames(space, "Import", str(session.preferences.folder), _JSON)[
        0
    ]
    if chosen and (report := session.run(importing.import_files, [Path(path) for path in chosen])):
        words = f"Imported {report.summary(session.campaign)}"
        session.acted.emit(words, "")
        if report.warnings:
            text = "\n\n".join([f"{words}.", *report.warnings[:8]])
            box = QMessageBox(QMessageBox.Icon.Information, "Import", text, parent=space)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setDetailedText("\n".join(report.warnings[8:]))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.open()


def export_json(space: Workspace, *, players: bool = False) -> None:
    session, path = space.session, space.session.campaign.path
    start = str(path.with_name(f"{path.stem}{' for players' * players}.json"))
    chosen = QFileDialog.getSaveFileName(space, "Export", start, _JSON)[0]

    def write(campaign: Campaign) -> None:
        with replacing(Path(chosen)) as draft:
            draft.write_bytes(json_out.text(campaign, players=players).encode())
        session.hinted.emit(f"Saved {chosen}")

    if chosen:
        session.run(write)
