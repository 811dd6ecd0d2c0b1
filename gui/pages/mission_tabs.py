"""The views of one mission: its sheets, its board, its clues, its map and its timeline."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import clues, maps, timeline
from tablekeeper.gui.forms.editors.choices import drop_down
from tablekeeper.gui.kit.controls import button, literal
from tablekeeper.gui.kit.focus import enter
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.board import MissionGraph

if TYPE_CHECKING:
    from tablekeeper.gui.features.scene_graph.board import Board

OVERVIEW, MAP = "Overview", "Map"


class MissionTabs(QWidget):
    """Each view but the first is built when it is first opened."""

    opened = Signal(str)
    mission_chosen = Signal(str)
    scene_wanted = Signal(str)

    def __init__(self, graph: MissionGraph, overview: QWidget) -> None:
        super().__init__()
        self._graph, self._session = graph, graph.session
        game = self._session.campaign.system
        self._makers: dict[str, Callable[[], QWidget]] = {OVERVIEW: lambda: overview}
        if clues.available(game):
            self._makers |= {"Board": self._board, "Clues": self._clues}
        if maps.available(game):
            self._makers[MAP] = self._map
        if timeline.available(game):
            self._makers["Timeline"] = self._timeline
        self.views: dict[str, QWidget] = {}
        self.board: Board | None = None
        self.current = OVERVIEW
        self.buttons: dict[str, QPushButton] = {}
        for title in self._makers:
            self.buttons[title] = tab = button(title, partial(self.open, title), "tab")
            tab.setCheckable(True)
        self.mission = with_menu(drop_down("", "name", short=True), self._fill_missions)
        self.mission.setAccessibleName("Mission")
        run = button(
            "Run", lambda: self._session.scene_wanted.emit(graph.mission_id or ""), "primary"
        )
        self._tools = holding(row(self.mission, run))
        self._strip = holding(row(*self.buttons.values(), STRETCH, self._tools, gap=6))
        self._strip.setFixedHeight(px(30))
        self._stack = QStackedWidget()
        self.setLayout(column(self._strip, (self._stack, 1), gap=6))
        self._watch = self._session.watch(self, self._show_mission)
        graph.changed.connect(self._watch.run)
        self.open(OVERVIEW)
        self._watch.run()

    def open(self, title: str) -> None:
        self._session.flushing.emit()
        if title not in self.views:
            self.views[title] = self._makers[title]()
            self._stack.addWidget(self.views[title])
        self.current = title
        self._stack.setCurrentWidget(self.views[title])
        for name, tab in self.buttons.items():
            tab.setChecked(name == title)
        set_shown(self._tools, title != OVERVIEW)
        self._session.remember("missions.view", title)
        self.opened.emit(title)

    def point_to(self, record: Record) -> None:
        """Show a scene on the board if that is open, and otherwise on its sheet."""
        if record.kind == "scene" and self.board and self.current == "Board":
            self.board.go_to(record.id)
        elif record.kind == "scene":
            self.open(OVERVIEW)

    def _show_mission(self) -> None:
        mission = self._graph.mission
        self.mission.setText(literal(mission.name) if mission else "")
        set_shown(self._strip, mission is not None and len(self.buttons) > 1)
        if mission is None and self.current != OVERVIEW:
            self.open(OVERVIEW)

    def _fill_missions(self, menu: QMenu) -> None:
        for each in self._session.campaign.listing("mission"):
            choose = partial(self.mission_chosen.emit, each.id)
            add_action(menu, each.name, choose, checked=each.id == self._graph.mission_id)

    def _board(self) -> QWidget:
        from tablekeeper.gui.features.scene_graph.board import Board
        from tablekeeper.gui.features.timeline.fell_due import FellDue
        from tablekeeper.gui.features.timeline.strip import TimelineStrip

        self.board = Board(self._graph)
        self.board.scene_wanted.connect(self.scene_wanted)
        if not timeline.available(self._session.campaign.system):
            return self.board
        self.strip, due = (
            TimelineStrip(self._session, lambda: self._graph.mission),
            FellDue(self._session),
        )
        self.strip.add_wanted.connect(self._add_event)
        self._graph.changed.connect(self.strip.stops.model.reload)
        view = holding(column((self.board, 1), due, self.strip))
        due.start()
        return view

    def _clues(self) -> QWidget:
        from tablekeeper.gui.features.scene_graph.clue_list import ClueList

        return ClueList(self._graph)

    def _map(self) -> QWidget:
        from tablekeeper.gui.features.maps.map_page import MapPage

        def read(campaign: Campaign) -> list[Record]:
            return maps.of_mission(campaign, mission) if (mission := self._graph.mission) else []

        self.map_page = MapPage(self._session, read, lambda: self._graph.mission_id)
        self._graph.changed.connect(self.map_page.show_map)
        return self.map_page

    def _timeline(self) -> QWidget:
        from tablekeeper.gui.features.timeline.timeline_view import TimelineView

        view = TimelineView(self._session, lambda: self._graph.mission)
        self._graph.changed.connect(view.lines.model.reload)
        return view

    def _add_event(self) -> None:
        self.open("Timeline")
        enter(self.views["Timeline"])
