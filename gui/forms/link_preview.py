"""Shows a record's card while the pointer rests on a link to it."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QToolTip, QWidget

from tablekeeper.gui.kit.layouts import discard, viewport_of
from tablekeeper.gui.session import Session

Finder = Callable[[QPoint], str | None]
"""Gives the id of the record whose link is at a point, if there is one."""
REST_MILLISECONDS = 450
FOR_PLAYERS = "for_players"
"""The property of a window in which no card is shown, since a card may hold secrets."""
_MOVE = QEvent.Type.MouseMove
_LEAVING = frozenset((QEvent.Type.Leave, QEvent.Type.Hide))
_INTERRUPTIONS = frozenset(
    (
        QEvent.Type.MouseButtonPress,
        QEvent.Type.MouseButtonDblClick,
        QEvent.Type.KeyPress,
        QEvent.Type.ShortcutOverride,
        QEvent.Type.Wheel,
        QEvent.Type.WindowDeactivate,
    )
)


def attach(session: Session, widget: QWidget, record: str | Finder) -> None:
    """Give a widget a preview of one record, or of whichever a function finds under the pointer.

    The function gets a point of the widget or, if that scrolls, of its viewport.
    """
    surface = viewport_of(widget) if isinstance(widget, QAbstractScrollArea) else widget
    surface.setMouseTracking(True)
    surface.installEventFilter(_Hover(session, surface, record))


class _Interruptions(QObject):
    """Hears a key or a click anywhere. It filters the application only while a link is hovered."""

    def __init__(self, parent: QObject, heard: Callable[[], None]) -> None:
        super().__init__(parent)
        self._heard = heard

    def listen(self, listening: bool) -> None:
        if app := QCoreApplication.instance():
            (app.installEventFilter if listening else app.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INTERRUPTIONS:
            self._heard()
        return False


class _Hover(QObject):
    def __init__(self, session: Session, surface: QWidget, record: str | Finder) -> None:
        super().__init__(surface)
        self._session, self._surface, self._record = session, surface, record
        self._under: str | None = None
        self._point = QPoint()
        self._card: QWidget | None = None
        self._interruptions = _Interruptions(self, self._dismiss)
        self._rest = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest.timeout.connect(self._show)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _MOVE and isinstance(event, QMouseEvent):
            self._point = event.position().toPoint()
            self._hover(self._find() if event.buttons() == Qt.MouseButton.NoButton else None)
        elif kind in _LEAVING:
            self._hover(None)
        return kind == QEvent.Type.ToolTip and self._under is not None  # it would cover the card

    def _find(self) -> str | None:
        if self._session.closed:
            return None
        return self._record if isinstance(self._record, str) else self._record(self._point)

    def _hover(self, record_id: str | None) -> None:
        """Wait for the pointer to rest. A card that was dismissed needs it to leave first."""
        if record_id != self._under:
            self._dismiss()
            self._under = record_id
            if record_id:
                self._interruptions.listen(True)
                self._rest.start()
        elif self._rest.isActive():
            self._rest.start()

    def _show(self) -> None:
        from tablekeeper.gui.forms.preview_card import PreviewCard

        window, record_id = self._surface.window(), self._find()
        covered = QApplication.activePopupWidget() not in (None, window)
        record = self._session.campaign.find(record_id) if record_id else None
        if record is None or covered or window.property(FOR_PLAYERS):
            self._dismiss()
            return
        QToolTip.hideText()
        self._card = card = PreviewCard(self._session.campaign, record, self._surface)
        card.show_near(self._surface.mapToGlobal(self._point))

    def _dismiss(self) -> None:
        self._rest.stop()
        self._interruptions.listen(False)
        card, self._card = self._card, None
        if card:
            discard(card)
