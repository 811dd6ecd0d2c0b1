"""Takes drops of gear: asks the rules what one would do, shows the answer, and acts on it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QWidget

from tablekeeper.engine.actions import gear, supplies
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.gear.moving import previews, remedies
from tablekeeper.engine.rules.gear.moving.drops import Target
from tablekeeper.gui.features.gear import drag_tip, menus
from tablekeeper.gui.kit.controls import restyle
from tablekeeper.gui.models.gear import Cargo, cargo_of
from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from tablekeeper.engine.rules.gear.moving.previews import Preview
    from tablekeeper.engine.rules.gear.moving.remedies import Remedy
    from tablekeeper.engine.rules.gear.moving.transfers import Transfer

Aim = Callable[[QPointF], Target | None]
"""Gives the target at a point in a widget, if there is one."""


class Dropper(QObject):
    """Handles the drag events of a widget. `watch` makes any widget take gear."""

    def __init__(
        self,
        session: Session,
        widget: QWidget,
        aim: Aim,
        show: Callable[["Transfer | None"], object] | None = None,
    ) -> None:
        super().__init__(widget)
        self._session, self._widget, self._aim = session, widget, aim
        self._show = show or partial(outline, widget)
        self._known: tuple[Target, Transfer, Preview | None, list[Remedy]] | None = None
        widget.setAcceptDrops(True)

    def watch(self) -> None:
        self._widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDragLeaveEvent):
            self.leave()
        if not isinstance(event, QDropEvent) or not cargo_of(event.mimeData(), self._session):
            return False
        if isinstance(event, QDragEnterEvent):
            self.enter(event)
        elif isinstance(event, QDragMoveEvent):
            self.move(event)
        else:
            self.drop(event)
        return True

    def enter(self, event: QDragEnterEvent) -> None:
        self._known = None
        event.setAccepted(cargo_of(event.mimeData(), self._session) is not None)

    def move(self, event: QDragMoveEvent) -> None:
        cargo = cargo_of(event.mimeData(), self._session)
        if cargo is None or (target := self._target(cargo, event)) is None:
            self.leave()
            event.ignore()
            return
        transfer, preview, ways_out = self._work_out(cargo, target)
        self._show(transfer)
        words = transfer.drop.describe(transfer.name)
        turns = len(transfer.drop.cells) > 1 and not transfer.why_not
        self._session.hinted.emit(words + " · Shift turns it" * turns)
        advice = " Let go for other ways." * bool(ways_out)
        self._session.warned.emit((words + advice) * bool(transfer.why_not), self._widget)
        window = self._widget.window()
        if preview:
            drag_tip.DragTip.of(window).tell(
                preview, self._widget.mapTo(window, event.position().toPoint())
            )
        else:
            drag_tip.DragTip.of(window).hide()
        event.setAccepted(not transfer.why_not or bool(ways_out))

    def leave(self) -> None:
        self._show(None)
        self._session.hinted.emit("")
        drag_tip.DragTip.of(self._widget.window()).hide()

    def drop(self, event: QDropEvent) -> None:
        self.leave()
        cargo, window = cargo_of(event.mimeData(), self._session), self._widget.window()
        if cargo is None or (target := self._target(cargo, event)) is None:
            return
        transfer, _, ways_out = self._work_out(cargo, target)
        self._known = None
        event.accept()
        if ways_out:
            self._session.warned.emit("", self._widget)
            menu = menus.remedies_menu(
                self._session, cargo.all, transfer.refusal(), ways_out, self._widget
            )
            pointer = self._widget.mapToGlobal(event.position().toPoint())
            QTimer.singleShot(0, menu, partial(menu.popup, pointer))  # once the drag has let go
        elif transfer.uses and target.holder:
            self._session.run(supplies.use, cargo.gear.id, target.holder)
        else:
            menus.put_all(self._session, cargo.all, target, window)

    def _target(self, cargo: Cargo, event: QDropEvent) -> Target | None:
        if (target := self._aim(event.position())) is None:
            return None
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return replace(target, grip=cargo.grip, turned=shift, uses=target.uses and not shift)

    def _work_out(
        self, cargo: Cargo, target: Target
    ) -> "tuple[Transfer, Preview | None, list[Remedy]]":
        """Return the transfer, what is worth telling of it, and the ways out if it is refused."""
        if self._known is None or self._known[0] != target:
            transfer = gear.plan(self._session.campaign, [each.id for each in cargo.all], target)
            ways_out = remedies.of(transfer, cargo.all) if transfer.why_not else []
            self._known = target, transfer, previews.of(transfer), ways_out
        return self._known[1:]


def outline(widget: QWidget, transfer: "Transfer | None") -> None:
    restyle(widget, "drop", ("refused" if transfer.why_not else "fits") if transfer else None)


def on_name(session: Session, record: Record | None) -> Target | None:
    """Return the target of a drop on a record's name: gear is given, and a potion is used."""
    system = session.campaign.system
    if record is None or not system.kind("item").may_be_in(system.kind(record.kind)):
        return None
    return Target(record.id, uses=True)


def take_gear(
    session: Session,
    widget: QWidget,
    record_id: Callable[[QPointF], str | None],
    mark: Callable[[str | None], object] | None = None,
) -> None:
    """Let gear be dropped on the names that a widget shows.

    `record_id` gives the one at a point, and `mark` shows which would take the drop.
    """

    def aim(point: QPointF) -> Target | None:
        return on_name(session, session.campaign.find(record_id(point)))

    def show(transfer: "Transfer | None") -> None:
        if mark:
            mark(transfer.target.holder if transfer and not transfer.why_not else None)
        else:
            outline(widget, transfer)

    Dropper(session, widget, aim, show).watch()


class DropArea(QFrame):
    """A frame that takes gear for one holder."""

    def __init__(self, session: Session, holder: str | None, *, stored: bool = False) -> None:
        super().__init__()
        self.session = session
        self.holder = holder
        self._stored = stored
        self._dropper = Dropper(session, self, self.target_at, self.show_drop)

    def target_at(self, position: QPointF) -> Target | None:
        return Target(self.holder, stored=self._stored)

    def show_drop(self, transfer: "Transfer | None") -> None:
        outline(self, transfer)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._dropper.enter(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._dropper.move(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._dropper.leave()

    def dropEvent(self, event: QDropEvent) -> None:
        self._dropper.drop(event)
