"""The ways in and out: the File menu, dropping on the window, and pasting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QDir, QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu

from tablekeeper.engine.campaign import SUFFIX
from tablekeeper.engine.exchange.sources import READABLE, Source
from tablekeeper.gui.models.gear import GearMime
from tablekeeper.gui.shell.workspace import Workspace

if TYPE_CHECKING:
    from tablekeeper.gui.shell.window import Window

_LAST_FOLDER = "import_folder"
_FILES = f"What can be imported (*{' *'.join((*READABLE, SUFFIX))});;All files (*)"


def add_to(window: Window, menu: QMenu, add: Callable[..., QAction]) -> None:
    """Put the items in the File menu."""
    add(menu, "&Import…", import_files, "Ctrl+I")
    add(menu, "Import a &folder…", import_folder)
    paste = add(menu, "Import from the clip&board…", import_pasted)
    paste.setShortcuts([QKeySequence("Ctrl+Shift+V"), QKeySequence(QKeySequence.StandardKey.Paste)])
    add(menu, "&Export…", export, "Ctrl+Shift+E")
    add(menu, "Export for p&layers…", partial(export, version="players"))
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(window))


def import_files(space: Workspace) -> None:
    if chosen := QFileDialog.getOpenFileNames(space, "Import", _start(space), _FILES)[0]:
        _preview_chosen(space, list(map(Path, chosen)))


def import_folder(space: Workspace) -> None:
    if chosen := QFileDialog.getExistingDirectory(space, "Import a folder", _start(space)):
        _preview_chosen(space, [Path(chosen)])


def import_pasted(space: Workspace) -> None:
    preview(space, _sources(QGuiApplication.clipboard().mimeData()) or [Source.of_text("")])


def preview(space: Workspace, sources: list[Source]) -> None:
    from tablekeeper.gui.transfer.importing import ImportDialog

    ImportDialog(space.session, space, sources).begin()


def export(space: Workspace, version: str = "gm") -> None:
    from tablekeeper.gui.transfer.exporting import ExportDialog

    ExportDialog(space.session, space, version).open()


def _start(space: Workspace) -> str:
    """Where the last import came from, since the next is likely to lie beside it."""
    last = space.session.preferences.text(_LAST_FOLDER)
    return last if last and QDir(last).exists() else str(space.session.preferences.folder)


def _preview_chosen(space: Workspace, paths: list[Path]) -> None:
    space.session.preferences.put(_LAST_FOLDER, str(paths[0].parent))
    preview(space, list(map(Source.of, paths)))


def _sources(mime: QMimeData | None) -> list[Source]:
    if mime is None or isinstance(mime, GearMime):
        return []
    files = [Source.of(Path(url.toLocalFile())) for url in mime.urls() if url.isLocalFile()]
    return files or ([Source.of_text(mime.text())] if mime.hasText() else [])


class _Drops(QObject):
    """Takes what is dragged from another program to a part of the window that has no use for it."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.DragEnter, QEvent.Type.Drop, QEvent.Type.DragLeave):
            return False
        window = cast("Window", watched)
        if not isinstance(event, QDropEvent):
            window.status.say("")
            return False
        mime = event.mimeData()
        if event.source() or isinstance(mime, GearMime) or not (mime.hasUrls() or mime.hasText()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if kind == QEvent.Type.DragEnter:
            window.status.say("Drop it to see what would be imported" if window.workspace else "")
        else:  # the other program waits until the drop has been dealt with
            window.status.say("")
            QTimer.singleShot(0, window, partial(_take, window, _sources(mime)))
        return True


def _take(window: Window, sources: list[Source]) -> None:
    if window.workspace and sources:
        window.activateWindow()
        preview(window.workspace, sources)
    elif sources and sources[0].suffix == SUFFIX:
        window.open(sources[0].path)
    elif sources:
        window.refuse("Open or start a campaign first, and then drop this on it.")
