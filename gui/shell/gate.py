"""Sparing a page that is out of sight the news of every change."""

from typing import Any, cast

from PySide6.QtCore import QObject, Signal

from tablekeeper.engine.rules.records import Changes
from tablekeeper.gui.session import Session


class Gate(QObject):
    """Stands in for the session on one page. While it is shut it gathers the changes, and on
    opening it tells them as one. All else is the session's own."""

    changed = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._is_open = True
        self._missed: Changes | None = None
        session.changed.connect(self._hear)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._session, name)

    @property
    def session(self) -> Session:
        return cast(Session, self)

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        if is_open and (missed := self._missed):
            self._missed = None
            self.changed.emit(missed)

    def _hear(self, changes: Changes) -> None:
        if self._is_open:
            self.changed.emit(changes)
        else:
            self._missed = (self._missed or Changes()) | changes
