"""The factions that have a hand in a mission, and the handouts that it links to."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.story import factions, handouts, scenes
from tablekeeper.engine.rules.story.views import Faction, WithFactions
from tablekeeper.gui.features.clocks.clock_face import ClockFace
from tablekeeper.gui.forms.record_picker import RecordPicker
from tablekeeper.gui.forms.records import record_menu
from tablekeeper.gui.forms.records.link_button import LinkButton
from tablekeeper.gui.kit.controls import button, label, show_text, styled
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.board import MissionGraph
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.session import Session


class _FactionLine(QWidget):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        self._session = session
        self.name, self._summary = (
            LinkButton(session, record, "name"),
            label(role="muted", wrap=True),
        )
        clocks = RecordsModel(
            session, lambda campaign: scenes.of(campaign, record.id, "clock")[:1], self
        )
        face = Repeater(clocks, lambda clock: ClockFace(session, clock, 42), row())
        self.setLayout(row(face, (column(row(self.name, STRETCH), self._summary, gap=0), 1), gap=4))

    def show_row(self, record: Record) -> None:
        self.name.show_row(record)
        show_text(self._summary, factions.summary(self._session.campaign, record))


class _HandoutLine(QWidget):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        self.name = LinkButton(session, record, "name")
        self._known = label("known", "footnote")
        self._show = button("Show", partial(record_menu.show_to_players, session, record), "chip")
        self.setLayout(row(self.name, STRETCH, self._known, self._show, gap=4))

    def show_row(self, record: Record) -> None:
        self.name.show_row(record)
        self._show.setAccessibleName(f"Show {record.name}")
        set_shown(self._known, record.visibility is Visibility.PUBLIC)


class MissionWorld(QFrame):
    def __init__(self, board: MissionGraph) -> None:
        super().__init__()
        self._board, session = board, board.session
        self.factions = Repeater(
            RecordsModel(session, self._read_factions, self),
            partial(_FactionLine, session),
            column(gap=4),
        )
        self.handouts = Repeater(
            RecordsModel(session, self._read_handouts, self),
            partial(_HandoutLine, session),
            column(gap=2),
        )
        self.add = button("+ Faction", self._pick, "quiet")
        heading = row(label("Factions", "heading"), STRETCH, self.add)
        self._handouts = holding(column(label("Handouts", "heading"), self.handouts, gap=2))
        styled(self, "panel").setLayout(
            column(heading, self.factions, self._handouts, gap=6, margin=10)
        )
        set_shown(self.add, Faction.feature in session.campaign.system.features)
        self._mission_id: str | None = None
        board.changed.connect(self._follow)
        self.handouts.counted.connect(lambda count: set_shown(self._handouts, bool(count)))
        set_shown(self._handouts, bool(self.handouts.widgets))

    @property
    def is_empty(self) -> bool:
        return not (self.factions.widgets or self.handouts.widgets)

    def _follow(self) -> None:
        if self._board.mission_id != self._mission_id:
            self._mission_id = self._board.mission_id
            self.factions.model.reload()
            self.handouts.model.reload()

    def _read_factions(self, campaign: Campaign) -> list[Record]:
        return factions.of_mission(campaign, mission) if (mission := self._board.mission) else []

    def _read_handouts(self, campaign: Campaign) -> list[Record]:
        return handouts.of_mission(campaign, mission) if (mission := self._board.mission) else []

    def _pick(self) -> None:
        picker = RecordPicker(self._board.session, self.add, ["lore"], {"category": "faction"})
        picker.picked.connect(self._join)

    def _join(self, faction_id: str) -> None:
        if mission := self._board.mission:
            known = self._board.session.campaign.several(WithFactions(mission).factions)
            ids = [*(each.id for each in known), faction_id]
            self._board.session.run(records.set_field, mission.id, "factions", ids)
