"""The ways in and out: the File menu, dropping on the window, and pasting."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6 import QtCore, QtWidgets
from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.campaign import SUFFIX
from tablekeeper.engine.exchange.common.sources import READABLE, Source
from tablekeeper.gui.kit.graphics import pictures
from tablekeeper.gui.models.gear import GearMime
from tablekeeper.gui.sheet.sheet_view import SheetView
from tablekeeper.gui.shell.workspace import Workspace

_LAST_FOLDER = "import_folder"
_FILES = f"What can be imported (*{' *'.join((*READABLE, '.pdf', SUFFIX))});;All files (*)"


def add_to(menu: QMenu, add: Callable[..., QAction]) -> None:
    """Put the items in the File menu."""
    add(menu, "&Import…", import_files, "Ctrl+I")
    add(menu, "Import a &folder…", import_folder)
    paste = add(menu, "Import from the clip&board…", import_pasted)
    paste.setShortcuts([QKeySequence("Ctrl+Shift+V"), QKeySequence(QKeySequence.StandardKey.Paste)])
    add(menu, "&Export…", export, "Ctrl+Shift+E")
    add(menu, "Export for p&layers…", partial(export, version="players"))


def import_files(space: Workspace) -> None:
    if chosen := QtWidgets.QFileDialog.getOpenFileNames(space, "Import", _start(space), _FILES)[0]:
        _preview_chosen(space, list(map(Path, chosen)))


def import_folder(space: Workspace) -> None:
    if chosen := QtWidgets.QFileDialog.getExistingDirectory(
        space, "Import a folder", _start(space)
    ):
        _preview_chosen(space, [Path(chosen)])


def import_pasted(space: Workspace) -> None:
    """Import the text that has been copied, or give a copied picture to the sheet in view."""
    copied = QGuiApplication.clipboard().mimeData()
    sheets = [each for each in space.page.findChildren(SheetView) if each.isVisible()]
    if copied is not None and pictures.is_offered(copied) and space.page.take_picture(copied):
        return
    if sheets and copied is not None and copied.hasImage():
        sheets[0].portrait.paste()
        return
    preview(space, _sources(QGuiApplication.clipboard().mimeData()) or [Source.of_text("")])


def preview(space: Workspace, sources: list[Source]) -> None:
    from tablekeeper.gui.features.transfer.import_dialog import ImportDialog

    ImportDialog(space.session, space, sources).begin()


def export(space: Workspace, version: str = "gm", ids: Sequence[str] = ()) -> None:
    from tablekeeper.gui.features.transfer.export_dialog import ExportDialog

    ExportDialog(space.session, space, version, ids).open()


def _start(space: Workspace) -> str:
    """Return where the last import came from, since the next is likely to lie beside it."""
    last = space.session.preferences.text(_LAST_FOLDER)
    return last if last and QtCore.QDir(last).exists() else str(space.session.preferences.folder)


def _preview_chosen(space: Workspace, paths: list[Path]) -> None:
    space.session.preferences.put(_LAST_FOLDER, str(paths[0].parent))
    preview(space, list(map(Source.of, paths)))


def _sources(mime: QMimeData | None) -> list[Source]:
    if mime is None or isinstance(mime, GearMime):
        return []
    files = [Source.of(Path(url.toLocalFile())) for url in mime.urls() if url.isLocalFile()]
    return files or ([Source.of_text(mime.text())] if mime.hasText() else [])


class FileDrops(QObject):
    """Takes what is dragged from another program to a part of the window that has no use for it."""

    hovering = Signal(bool)
    dropped = Signal(object)
    """The list of sources."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in (QEvent.Type.DragEnter, QEvent.Type.Drop, QEvent.Type.DragLeave):
            return False
        if not isinstance(event, QDropEvent):
            self.hovering.emit(False)
            return False
        mime = event.mimeData()
        if event.source() or isinstance(mime, GearMime) or not (mime.hasUrls() or mime.hasText()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.hovering.emit(kind == QEvent.Type.DragEnter)
        if kind == QEvent.Type.Drop:  # the other program waits until the drop has been dealt with
            QTimer.singleShot(0, self, partial(self.dropped.emit, _sources(mime)))
        return True
