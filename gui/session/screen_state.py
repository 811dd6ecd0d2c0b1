"""What the game master has put on the player screen."""

from collections.abc import Callable, Iterable
from enum import Enum

from PySide6.QtCore import QObject, QRectF, Signal

PARTY, ROLL, TURNS = "party", "roll", "turns"


class MapView(Enum):
    """What part of a map the players' screen shows."""

    REVEALED = "Fit what is revealed"
    FOLLOWING = "Follow my view"
    HELD = "Hold this view"


class ScreenState(QObject):
    changed = Signal()
    looked = Signal()
    """The part of a map to show has changed."""
    page_turned = Signal()
    """A handout that is too long for the screen should show its next sheets."""
    wanted = Signal(bool)
    """The player screen should be open and, with True, in front of the other windows."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.map_view = MapView.REVEALED
        self.areas: dict[str, QRectF] = {}
        """The part of each map that is followed or held, in its picture's pixels."""
        self.reads_aloud = False
        """Whether a scene's text left the screen only because the scene left the table."""
        self.awaits_a_room = False
        """Whether it was opened with nothing on it, and so is to show the next room entered."""
        self.things: list[str] = []
        """Record ids, PARTY, ROLL and TURNS, in the order that they were put there."""
        self.has_more_sheets: Callable[[], bool] = lambda: False
        """Whether a handout on the screen has a page to turn to. The screen's window answers."""

    def open(self) -> None:
        self.awaits_a_room = not self.things
        self.wanted.emit(True)

    def put(self, thing: str, shown: bool = True) -> None:
        self.reads_aloud = False
        self.awaits_a_room &= not shown
        self.things = [each for each in self.things if each != thing] + [thing] * shown
        self.changed.emit()
        if shown:
            self.wanted.emit(False)

    def put_all(self, things: Iterable[str]) -> None:
        for thing in things:
            self.put(thing)

    def take_off(self, thing: str) -> None:
        if thing in self.things:
            self.things = [each for each in self.things if each != thing]
            self.changed.emit()

    def leave_scene(self, scene_id: str) -> None:
        """Take a scene's text away. The next room that is entered has its own shown."""
        wanted = self.reads_aloud or scene_id in self.things
        self.put(scene_id, shown=False)
        self.reads_aloud = wanted

    def look(self, map_id: str, area: QRectF, how: MapView | None = None) -> None:
        """Tell where the game master is looking or, with `how`, change what the screen does."""
        if how or self.map_view is MapView.FOLLOWING:
            self.map_view, self.areas[map_id] = how or self.map_view, area
            self.looked.emit()

    def blank(self) -> None:
        self.things, self.reads_aloud, self.awaits_a_room = [], False, False
        self.changed.emit()
