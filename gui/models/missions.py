"""A mission's scenes in their order, and what its prep still lacks."""

from PySide6.QtCore import QObject, Qt

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.reports import prep
from tablekeeper.engine.rules.reports.problems import Problem
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.kit.rows_model import Index
from tablekeeper.gui.models.records import Line, LinesModel
from tablekeeper.gui.session import Session


class _OfMission(LinesModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(session, parent)
        self.mission: str | None = None

    def show_mission(self, mission_id: str | None) -> None:
        if mission_id != self.mission:
            self.mission = mission_id
            self.reload()


class ScenesModel(_OfMission):
    def read(self) -> list[Line]:
        order = scenes.of(self.session.campaign, self.mission)
        return [Line(scene.id, f"{'✓ ' * Scene(scene).played}{scene.name}") for scene in order]

    def caption(self, record: Record) -> str:
        now = self.session.scene and self.session.scene.id == record.id and not Scene(record).played
        state = "played" if Scene(record).played else "now" if now else ""
        return " · ".join(filter(None, (super().caption(record), state)))

    def flags(self, index: Index) -> Qt.ItemFlag:
        moves = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | moves

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction


class ProblemsModel(_OfMission):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(session, parent)
        self.problems: dict[str, Problem] = {}

    def read(self) -> list[Line]:
        mission = self.session.campaign.find(self.mission)
        found = prep.check(self.session.campaign, mission) if mission else []
        self.problems = {f"{each.record}/{each.field}/{each.words}": each for each in found}
        self.load_captions(0, 0)
        return [Line(key, problem.words) for key, problem in self.problems.items()]

    def load_captions(self, first: int, last: int) -> None:
        self.captions = {key: problem.place for key, problem in self.problems.items()}
