"""The mission that is on the table: its scenes and objectives, and the night's buttons."""

from typing import cast

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame

from tablekeeper.engine.rules.story import scenes, timeline
from tablekeeper.engine.rules.story.views import Mission
from tablekeeper.gui.features.journal.game_night import NightButton, finish_mission
from tablekeeper.gui.features.story.mission_outlook import MissionOutlook
from tablekeeper.gui.features.story.objectives import objectives
from tablekeeper.gui.features.story.scene_list import SceneList
from tablekeeper.gui.features.timeline.time_bar import TimeBar
from tablekeeper.gui.kit.controls import button, label, styled
from tablekeeper.gui.kit.inputs import ComboBox
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, scrolling
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.session import Session


class MissionSide(QFrame):
    chosen = Signal(str)
    """The id of a mission or a scene to put on the table."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.mission_id: str | None = None
        self.mission = ComboBox("Mission")
        self.mission.activated.connect(lambda: self.chosen.emit(self.mission.currentData()))
        self.scene_list = SceneList(session, self)
        self.scene_list.chosen.connect(self.chosen)
        self.objectives = objectives(
            session,
            lambda campaign: scenes.of(
                campaign, session.mission.id if session.mission else None, "objective"
            ),
            editable=False,
        )
        self.finish = button(
            "Finish mission", lambda: finish_mission(session, self.mission_id or "", self.finish)
        )
        listed = holding(column(label("Objectives", "heading"), self.objectives))
        aims = scrolling(column(listed, MissionOutlook(session), STRETCH, margin=6))
        self.objectives.counted.connect(lambda count: set_shown(listed, bool(count)))
        set_shown(listed, bool(self.objectives.widgets))
        self._of_mission = holding(column((self.scene_list, 5), (aims, 4), self.finish, gap=6))
        self.objectives.counted.connect(self._share_height)
        self._share_height(len(self.objectives.widgets))
        time = (
            [TimeBar(session, stacked=True)] if timeline.available(session.campaign.system) else []
        )
        parts = (self.mission, (self._of_mission, 100), STRETCH, *time, NightButton(session))
        styled(self, "panel").setLayout(column(*parts, margin=8, gap=6))
        self.setFixedWidth(min(px(200), 230))
        session.watch(self, self._show_place).run()

    def _share_height(self, objectives: int) -> None:
        cast(QBoxLayout, self._of_mission.layout()).setStretch(1, 4 if objectives else 1)

    def _show_place(self) -> None:
        mission, scene = self._session.mission, self._session.scene
        self.mission_id = mission.id if mission else None
        names = {each.id: each.name for each in self._session.campaign.listing("mission")}
        with QSignalBlocker(self):
            self.mission.set_options(names if mission else {"": "No mission", **names})
            self.mission.choose(self.mission_id or "")
            self.scene_list.scenes.show_mission(self.mission_id)
            self.scene_list.select(scene.id if scene else "")
        self.finish.setEnabled(mission is not None and not Mission(mission).paid)
        set_shown(self.mission, bool(names))
        set_shown(self._of_mission, mission is not None)
