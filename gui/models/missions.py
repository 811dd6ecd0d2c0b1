"""A mission's scenes in their order."""

from PySide6.QtCore import QObject

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import scenes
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
        return [Line(scene.id, f"{'✓ ' * Scene(scene).played}{scene.name}") for scene in order]

    def caption(self, record: Record) -> str:
        now = self.session.scene and self.session.scene.id == record.id and not Scene(record).played
        state = "played" if Scene(record).played else "now" if now else ""
        return " · ".join(filter(None, (super().caption(record), state)))
