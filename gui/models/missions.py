"""A mission's scenes in their order."""

from PySide6.QtCore import QObject

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import in_progress, maps, scenes
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.models.records import Line, LinesModel
from tablekeeper.gui.session import Session


class ScenesModel(LinesModel):
    orderable = True

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(session, parent)
        self.mission: str | None = None

    def show_mission(self, mission_id: str | None) -> None:
        if mission_id != self.mission:
            self.mission = mission_id
            self.reload()

    def read(self) -> list[Line]:
        order = scenes.of(self.session.campaign, self.mission)
        keyed = self._numbers()
        return [
            Line(it.id, f"{'✓ ' * Scene(it).played}{keyed.get(it.id, it.name)}") for it in order
        ]

    def _numbers(self) -> dict[str, str]:
        """Return the scenes that are rooms on the mission's maps, as their keys have them."""
        campaign = self.session.campaign
        mission = campaign.find(self.mission) if maps.available(campaign.system) else None
        charts = (
            (maps.read(campaign, it) for it in maps.of_mission(campaign, mission))
            if mission
            else ()
        )
        return {it.target.id: it.title for chart in charts for it in chart.pins if it.target}

    def caption(self, record: Record) -> str:
        now = in_progress.scene(self.session.campaign) == record
        state = "played" if Scene(record).played else "now" if now else ""
        return " · ".join(filter(None, (super().caption(record), state)))
