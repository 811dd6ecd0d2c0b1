"""The prep check: what a mission lacks, each with its cures and a way to dismiss it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from tablekeeper.engine.actions import board as board_actions
from tablekeeper.engine.actions import missions
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import lineup
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.reports import prep
from tablekeeper.engine.rules.reports.problems import Problem, Rule
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.forms.offers import begin
from tablekeeper.gui.kit.controls import (
    ShortLabel,
    button,
    icon_button,
    label,
    literal,
    restyle,
    show_text,
    styled,
)
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.board import MissionGraph
from tablekeeper.gui.models.campaign_model import CampaignModel
from tablekeeper.gui.models.forecasts import Forecasts

_MOST, _FEW = 24, 2
_TOGETHER = (Rule.NO_STAKES, Rule.NO_EXIT, Rule.OPTIONS)


class Finding(NamedTuple):
    problem: Problem
    alike: int = 1
    """How many scenes it stands for."""


class FindingsModel(CampaignModel[Finding]):
    shown = Signal()

    def __init__(self, board: MissionGraph, parent: QObject) -> None:
        super().__init__(board.session, parent)
        self.board = board
        self.loose: str | None = None
        """A scene in no mission, which is checked by itself."""
        self.dismissed = self.more = self.fights = 0
        self.deadly: list[Problem] = []
        """The warnings that come from forecasts, which take a while. They come last, so that
        nothing moves under the pointer as they arrive."""
        board.changed.connect(self.reload)

    def key(self, row: Finding) -> str:
        return f"{row.problem.rule}/{row.problem.words}" if row.alike > 1 else row.problem.key

    def text(self, row: Finding) -> str:
        return f"{row.problem.place}: {row.problem.words}"

    def read(self) -> list[Finding]:
        campaign = self.session.campaign
        if (record := self.board.mission or campaign.find(self.loose)) is None:
            return []
        silenced, found = (
            prep.dismissed(campaign, record),
            prep.everything(campaign, record, self.board.graph),
        )
        live = [each for each in found if not prep.is_among(each, silenced)]
        fights = [Finding(each) for each in self.deadly if not prep.is_among(each, silenced)]
        rows = list(_gathered(live))
        self.dismissed = len(found) + len(self.deadly) - len(live) - len(fights)
        self.more, self.fights = max(0, len(rows) - _MOST), len(fights)
        return rows[:_MOST] + fights

    def show_rows(self) -> None:
        super().show_rows()
        self.shown.emit()


def _gathered(problems: list[Problem]) -> Iterator[Finding]:
    """Yield the problems, with one line for what many scenes lack alike."""
    yield from (Finding(each) for each in problems if each.rule not in _TOGETHER)
    routine = sorted(
        (it for it in problems if it.rule in _TOGETHER),
        key=lambda it: (_TOGETHER.index(it.rule), it.words),
    )
    for _, alike in groupby(routine, key=lambda each: each.words):
        if len(group := list(alike)) <= _FEW:
            yield from map(Finding, group)
        else:
            yield Finding(replace(group[0], place=counted(len(group), "scene")), len(group))


class _Line(QWidget):
    def __init__(self, board: MissionGraph, finding: Finding) -> None:
        super().__init__()
        self._board, self.finding = board, finding
        self._mark = label(role="strong")
        self._mark.setFixedWidth(px(14))
        self.place = button("", self._go, "name", short=True)
        self.words = label(role="muted", wrap=True)
        self.dismiss = icon_button("close", "Dismiss", self._dismiss)
        self.cures = {
            each.id: button(each.label, partial(self._cure, each.id), "chip")
            for each in finding.problem.cures
        }
        text = column(row(self.place, STRETCH, self.dismiss, gap=0), self.words, gap=0)
        if self.cures:
            text.addSpacing(px(4))
            text.addWidget(holding(Flow(*self.cures.values(), gap=4)))
        self.setLayout(line := row(self._mark, (text, 1), gap=2))
        line.setAlignment(self._mark, Qt.AlignmentFlag.AlignTop)
        self._mark.setContentsMargins(0, px(3), 0, 0)
        board.forecast_changed.connect(self._word)

    def show_row(self, finding: Finding) -> None:
        self.finding, problem = finding, finding.problem
        self._mark.setText("!!" if problem.grave else "!")
        restyle(self._mark, "tone", "red" if problem.grave else "amber")
        self.place.setText(literal(problem.place))
        self.place.setAccessibleName(f"{problem.place}: {problem.words}")
        self.dismiss.setAccessibleName(f"Dismiss {problem.place}: {problem.words}")
        can_dismiss = prep.DISMISSED in self._board.session.campaign.system.features
        set_shown(self.dismiss, can_dismiss and self._board.mission_id is not None)
        self._word()

    def _word(self) -> None:
        problem = self.finding.problem
        verb = "get there" if problem.at_risk in self._board.graph.leaving else "learn it"
        chance = self._board.chance_words(problem.at_risk)
        self.words.setText(
            f"{problem.words}." + f" They {verb} {chance} of the time." * bool(chance)
        )

    def _go(self) -> None:
        self._board.session.field_wanted.emit(
            self.finding.problem.record, self.finding.problem.field
        )

    def _dismiss(self) -> None:
        problem, board = self.finding.problem, self._board
        if board.mission_id:
            record = problem.record if self.finding.alike == 1 else ""
            board.session.run(missions.dismiss, board.mission_id, problem.rule, record)

    def _cure(self, cure_id: str) -> None:
        session, mission, problem = (
            self._board.session,
            self._board.mission_id or "",
            self.finding.problem,
        )

        def take(offer: Offer, answers: Values) -> bool:
            return session.succeeds(board_actions.cure, mission, problem.key, offer.id, answers)

        # The row keeps its old offers while its words stay the same, and theirs is an older graph.
        fresh = prep.everything(session.campaign, session.campaign.get(mission), self._board.graph)
        offers = (it for each in fresh if each.key == problem.key for it in each.cures)
        if offer := next((each for each in offers if each.id == cure_id), None):
            begin(session, self.cures[cure_id], take, offer)


class PrepCheck(QFrame):
    def __init__(self, board: MissionGraph) -> None:
        super().__init__()
        self._board = board
        self.model = FindingsModel(board, self)
        self.lines = Repeater(self.model, partial(_Line, board), column(gap=6))
        self._verdict = label(role="muted", wrap=True)
        self.of_fights = ShortLabel(role="footnote")
        self.of_fights.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._waiting = False
        self.restore = button("", self._restore, "quiet")
        parts = (
            row(label("Prep check", "heading"), (self.of_fights, 1)),
            self.lines,
            self._verdict,
            row(self.restore, STRETCH),
        )
        styled(self, "panel").setLayout(column(*parts, gap=4, margin=10))
        self.model.shown.connect(self._judge)
        self._scenes: list[Record] = []
        self.fights = Forecasts(board.session, self, self._lineups)
        self.fights.changed.connect(self._warn_of_fights)
        board.changed.connect(self.fights.reload)
        board.changed.connect(self._warn_of_fights)  # a scene may have a new name
        self._judge()

    def _lineups(self) -> list[lineup.Lineup | None]:
        self._scenes = [each for each in self._board.graph.scenes if not Scene(each).played]
        return [lineup.of(self._board.session.campaign, each) for each in self._scenes]

    def _warn_of_fights(self) -> None:
        fights = zip(self._scenes, self.fights.forecasts, strict=True)
        found = (
            prep.deadly(scene, fight.estimate.party_wins)
            for scene, fight in fights
            if fight and fight.reached
        )
        if (deadly := list(filter(None, found))) != self.model.deadly:
            self.model.deadly = deadly
            self.model.reload()
        self._waiting = any(each and not each.reached for each in self.fights.forecasts)
        self._judge()

    def _judge(self) -> None:
        more = f"And {self.model.more:,} more." * bool(self.model.more)
        ready = "Nothing is missing." if self._waiting else "Ready to run: nothing is missing."
        show_text(self._verdict, more if self.model.rows else ready)
        deadly = self.model.fights and f"{counted(self.model.fights, 'deadly fight')}, below"
        self.of_fights.setText(deadly or "Playing the fights…" * self._waiting)
        restyle(self.of_fights, "tone", "red" if deadly else None)
        self.restore.setText(f"Bring back {self.model.dismissed:,} dismissed")
        self.restore.setAccessibleName(self.restore.text())
        set_shown(self.restore, bool(self.model.dismissed))

    def _restore(self) -> None:
        if self._board.mission_id:
            self._board.session.run(missions.restore_warnings, self._board.mission_id)
