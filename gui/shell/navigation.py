"""Back and Forward: follows where the user goes, and takes them there again."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from tablekeeper.gui.kit.focus import enter
from tablekeeper.gui.kit.keys import ENTER
from tablekeeper.gui.pages import PAGES
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.shell.visits import BACK, FORWARD, Place, Visits

_BUTTONS = {Qt.MouseButton.BackButton: BACK, Qt.MouseButton.ForwardButton: FORWARD}
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Navigation(QObject):
    changed = Signal()
    """Whether there is anywhere to go may have changed."""

    def __init__(self, session: Session, space: QWidget, open_page: Callable[[str], Page]) -> None:
        super().__init__(space)
        self._session, self._space, self._open_page = session, space, open_page
        self._visits = Visits(lambda record_id: session.campaign.find(record_id) is not None)
        self._stepping = False
        """Whether the last input was a plain key, such as an arrow or a letter in a filter."""
        self._page = ""
        # One move may pass several places, such as a page's last record, a mission and its scene.
        self._arriving = QTimer(self, singleShot=True, interval=0)
        self._arriving.timeout.connect(self._arrive)
        session.remembered.connect(self._moved)
        session.changed.connect(self._moved)
        session.record_wanted.connect(self._chosen)
        space.installEventFilter(self)

    def can_go(self, way: int) -> bool:
        return not self._session.closed and self._visits.can_go(way)

    def go(self, way: int) -> None:
        """Go `BACK` or `FORWARD`, if there is anywhere to go."""
        if not self._session.closed:
            self._arrive()
            self._visits.go(way, self._show)
            self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Watch the native window, which gets each key and click before any widget does."""
        kind = event.type()
        if watched.isWidgetType():
            if kind == QEvent.Type.Show and (handle := self._space.window().windowHandle()):
                handle.installEventFilter(self)
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            self._stepping = event.key() not in ENTER and not event.modifiers() & _COMMAND
        elif isinstance(event, QMouseEvent) and event.button() != Qt.MouseButton.NoButton:
            self._stepping = False
            if (way := _BUTTONS.get(event.button())) and not QApplication.activePopupWidget():
                if kind in _PRESSES:
                    self.go(way)
                return True
        return False

    def _moved(self) -> None:
        self._arriving.start()

    def _chosen(self) -> None:
        self._stepping = False

    def _arrive(self) -> None:
        self._arriving.stop()
        if not self._session.closed:
            place = self._place()
            stepped = self._stepping and place.page == self._page
            self._visits.add(place, time.monotonic() if stepped else None)
            self._page = place.page
            self.changed.emit()

    def _place(self) -> Place:
        """Return where the user is. The Table has no record: showing it one would run that."""
        campaign = self._session.campaign
        page_id = campaign.remembered("page")
        listed = page_id in PAGES and page_id != "table"
        record = campaign.find(campaign.remembered(page_id)) if listed else None
        return Place(
            page_id, record.id if record else None, str(campaign.remembered(f"{page_id}.view", ""))
        )

    def _show(self, place: Place) -> Place:
        self._session.flushing.emit()
        page = self._open_page(place.page)
        if place.record:
            page.show_record(place.record)
        if place.view:
            page.open_view(place.view)
        focused = self._space.window().focusWidget()
        if focused is None or not focused.isVisible():
            enter(page)
        return self._place()
