"""The window's handle on an open campaign. Widgets act through it and hear of changes from it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.campaign import Campaign, Step
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.records import Changes, Record, Value
from tablekeeper.gui.models.roll import RollSetup
from tablekeeper.gui.models.screen import Shown
from tablekeeper.gui.preferences import Preferences

P = ParamSpec("P")
T = TypeVar("T")
_WATCH_MILLISECONDS = 1500


class Session(QObject):
    changed = Signal(object)
    """The `Changes` of each commit, undo and redo."""
    acted = Signal(str, str)
    """A step's label, and anything more that the user should know."""
    hinted = Signal(str)
    """Something for the status bar that is no step."""
    refused = Signal(str)
    warned = Signal(str, QWidget)
    """Why something would be refused, to be shown beside a widget. Empty takes it away."""
    flushing = Signal()
    """Editors must save what has been typed: something else is about to happen."""
    record_wanted = Signal(str)
    """Someone has asked to be taken to a record."""
    field_wanted = Signal(str, str)
    """The same, and to one of its fields."""
    scene_wanted = Signal(str)
    """Someone has asked to run a scene at the table."""
    entry_wanted = Signal(str)
    page_wanted = Signal(str)
    panel_wanted = Signal(str)
    dice_wanted = Signal()
    """The keyboard should go to where real dice are typed."""
    print_wanted = Signal(str)

    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.campaign = campaign
        self.preferences = preferences
        self.roll = RollSetup(campaign, self)
        self.changed.connect(self.roll.refresh)
        self.screen = Shown(self)
        self._scene: str | None = campaign.remembered("scene")
        self.closed = False
        self.refusals = 0
        campaign.listeners.append(self._committed)
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._look_for_other_writers)
        self._watch.start()

    def run(
        self, action: Callable[Concatenate[Campaign, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T | None:
        """Carry out an action. A refusal is shown to the user, and the result is then None."""
        if self.closed:
            return None
        self.flushing.emit()
        try:
            return action(self.campaign, *args, **kwargs)
        except Refusal as refusal:
            self.refusals += 1
            self.refused.emit(str(refusal))
            return None

    def succeeds(
        self, action: Callable[Concatenate[Campaign, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Like `run`, for when all that matters is whether the action was refused."""
        self.flushing.emit()
        before = self.refusals
        self.run(action, *args, **kwargs)
        return self.refusals == before

    @property
    def scene(self) -> Record | None:
        """The scene that is on the table."""
        return None if self.closed else self.campaign.find(self._scene)

    def put_on_table(self, scene_id: str | None, mission_id: str | None) -> None:
        """If the last scene's text was on the player screen, it comes off."""
        if self._scene and self._scene != scene_id:
            self.screen.put(self._scene, shown=False)
        self._scene = scene_id
        self.remember("scene", scene_id)
        self.remember("mission", mission_id)

    def undo(self) -> None:
        if (label := self.run(Campaign.undo)) is not None:
            self.hinted.emit(f"Undone: {label}")

    def redo(self) -> None:
        if (label := self.run(Campaign.redo)) is not None:
            self.acted.emit(f"Redone: {label}", "")

    def remember(self, key: str, value: Value) -> None:
        """Keep the user's place. On a file that cannot be written, that is not worth a message."""
        if not self.closed:
            with suppress(Refusal):
                self.campaign.remember(key, value)

    def close(self) -> None:
        self.flushing.emit()
        self.closed = True
        self._watch.stop()
        self.campaign.close()

    def _committed(self, changes: Changes, step: Step | None) -> None:
        self.changed.emit(changes)
        if step:
            self.acted.emit(step.label, " ".join(step.notices))

    def _look_for_other_writers(self) -> None:
        with suppress(Refusal):  # a locked file is tried again on the next beat
            self.campaign.refresh()
