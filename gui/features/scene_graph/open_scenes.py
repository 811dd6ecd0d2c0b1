"""The scenes that the party may go to now, at the table."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.story import graph
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.kit.controls import label, literal, set_tip, shortened, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import column
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.campaign_model import ReadModel
from tablekeeper.gui.session import Session


class Door(NamedTuple):
    scene: str
    name: str
    by: str


class _Doors(ReadModel[Door]):
    def key(self, row: Door) -> str:
        return row.scene

    def text(self, row: Door) -> str:
        return row.name


class _DoorButton(QPushButton):
    def __init__(self, owner: "OpenScenes", door: Door) -> None:
        super().__init__()
        styled(self, "chip").setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)
        self.clicked.connect(lambda: owner.chosen.emit(door.scene))

    def show_row(self, door: Door) -> None:
        self.setText(literal(shortened(door.name) + f" · {shortened(door.by, 24)}" * bool(door.by)))
        self.setAccessibleName(f"Go on to {door.name.removeprefix('✓ ')}")
        set_tip(self, "End this scene, and go there")


class OpenScenes(QFrame):
    """It is out of sight while the mission is a plain list."""

    chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._none = label("No way on is open yet. They need a clue.", "muted", wrap=True)
        self._wanted = False
        self.doors = Repeater(_Doors(session, self._read, self), partial(_DoorButton, self), Flow())
        parts = label("Open to them now", "heading"), self._none, self.doors
        styled(self, "panel").setLayout(column(*parts, gap=4, margin=8))

    def refresh(self) -> None:
        set_shown(self, self._wanted)
        set_shown(self._none, not self.doors.widgets)

    def _read(self, campaign: Campaign) -> list[Door]:
        scene = self._session.scene
        web = graph.read(campaign, self._session.mission if scene else None, chances=False)
        doors = [] if web.is_list or scene is None else web.exits(scene.id)
        onward = scene is not None and any(it.leads_to for it in web.leaving.get(scene.id, ()))
        self._wanted = bool(doors) or (onward and not web.is_list)
        return [
            Door(it.id, "✓ " * Scene(it).played + it.name, way.name if way else "")
            for it, way in doors
        ]
