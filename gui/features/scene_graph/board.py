"""A mission's board: its scenes, joined by routes and clues."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QSizeF, Signal
from PySide6.QtWidgets import QMenu

from tablekeeper.engine.actions import board, records
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.rules.combat import lineup
from tablekeeper.engine.rules.combat.lineup import Lineup
from tablekeeper.engine.rules.story.graph import Sort
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.features.scene_graph import board_contents, clue_editor, ways
from tablekeeper.gui.forms.records import record_menu
from tablekeeper.gui.forms.records.rename_popover import RenamePopover
from tablekeeper.gui.kit.controls import ShortLabel, button, set_tip
from tablekeeper.gui.kit.graph.view import KEYS, GraphView
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import add_action, add_submenu, popup_menu
from tablekeeper.gui.models.board import MissionGraph
from tablekeeper.gui.models.forecasts import Forecasts


class Board(GraphView):
    scene_wanted = Signal(str)
    """Someone has asked for a scene's sheet."""

    def __init__(self, model: MissionGraph) -> None:
        super().__init__("Board", QSizeF(164, 64))
        self._model, self._session = model, model.session
        self._mission_id: str | None = None
        self.hint = ShortLabel(role="footnote")
        tools = row(
            button("+ Scene", lambda: self.add_scene(self.free_place())),
            button("Arrange", self._arrange),
            fit := button("Fit", self.fit),
            (self.hint, 1),
            gap=6,
        )
        set_tip(fit, f"Show the whole board. {KEYS}")
        self.setLayout(column(STRETCH, tools, margin=10))
        self.moved.connect(partial(self._act, board.place))
        self.linked.connect(self._ask_how)
        self.opened.connect(self.scene_wanted)
        self.edge_chosen.connect(self.edit_way)
        self.add_wanted.connect(self.add_scene)
        self.delete_wanted.connect(lambda ids: self._session.run(records.delete, ids))
        self.menu_wanted.connect(self._open_menu)
        self.fights = Forecasts(self._session, self, self._lineups)
        self._watch = self._session.watch(self, self._show)
        self.fights.changed.connect(self._watch.run)
        model.changed.connect(self.fights.reload)
        model.changed.connect(self._watch.run)
        model.forecast_changed.connect(self._watch.run)
        self._watch.run()

    def add_scene(self, at: QPointF) -> None:
        self.fitted = False
        if made := self._act(board.add_scene, Point(at.x(), at.y())):
            self.go_to(str(made))
            self._rename(str(made))

    def edit_way(self, way_id: str, *, naming: bool = False) -> None:
        clue_editor.edit(
            self._session, way_id, self.anchor_at(self.place_of(way_id)), naming=naming
        )

    def _act(self, action: Callable[..., object], *values: object) -> object:
        return self._session.run(action, self._mission_id, *values) if self._mission_id else None

    def _lineups(self) -> list[Lineup | None]:
        unplayed = (each for each in self._model.graph.scenes if not Scene(each).played)
        return [lineup.of(self._session.campaign, each) for each in unplayed]

    def _show(self) -> None:
        model = self._model
        fights = {it.lineup.scene.id: it for it in self.fights.forecasts if it and it.has_figures}
        self.show_graph(
            list(board_contents.nodes(model, fights)), list(board_contents.edges(model))
        )
        if model.mission_id != self._mission_id:
            self._mission_id = model.mission_id
            self.fit()
        if not model.graph.scenes:
            self.hint.setText("Double-click to add a scene")
        elif model.graph.is_list:
            self.hint.setText("Each scene leads to the next. Drag from a scene's edge to link it")
        elif model.forecast.exact:
            self.hint.setText("Drag from a scene's edge to link it")
        else:
            self.hint.setText(model.forecast.method)

    def _arrange(self) -> None:
        self._act(board.arrange)
        self.fit()

    def _rename(self, scene_id: str) -> None:
        RenamePopover(self._session, scene_id, self.anchor_at(self.place_of(scene_id)))

    def _ask_how(self, source: str, target: str) -> None:
        menu = popup_menu(self)
        first = add_action(
            menu, "A clue leads there", partial(self._link, Sort.CLUE, source, target)
        )
        add_action(menu, "A route is simply open", partial(self._link, Sort.ROUTE, source, target))
        menu.popup(self.mapToGlobal(self.to_screen(self.drawn.rects[target].center())))
        menu.setActiveAction(first)

    def _link(self, sort: Sort, source: str, target: str) -> None:
        if (made := self._session.run(board.link, sort, source, target)) and sort is Sort.CLUE:
            self.edit_way(made, naming=True)

    def _open_menu(self, key: str, point: QPointF) -> None:
        menu, anchor = popup_menu(self), self.anchor_at(point)
        if key in self.drawn.nodes:
            if len(self.selected) == 1:
                self._fill_scene(menu, key)
            record_menu.fill(menu, self._session, list(self.selected), anchor)
        elif way := self._session.campaign.find(key):
            ways.fill_menu(menu, self._session, way, anchor)
        else:
            add_action(menu, "Add a scene here", partial(self.add_scene, point))
            add_action(menu, "Join the scenes in order", partial(self._act, board.route_in_order))
            add_action(menu, "Arrange", self._arrange)
        menu.popup(self.mapToGlobal(self.to_screen(point)))

    def _fill_scene(self, menu: QMenu, scene_id: str) -> None:
        session, starts = self._session, self._model.graph.starts
        scene, anchor = session.campaign.get(scene_id), self.anchor_at(self.place_of(scene_id))
        add_action(menu, "Open", partial(self.scene_wanted.emit, scene_id))
        add_action(menu, "Run", partial(session.scene_wanted.emit, scene_id))
        add_action(menu, "Rename…", partial(self._rename, scene_id))
        menu.addSeparator()
        add_action(
            menu, "Add a clue here…", partial(clue_editor.add_clue, session, scene_id, anchor)
        )
        add_submenu(menu, "Add a route to", lambda below: ways.fill_routes(below, session, scene))
        start = partial(session.run, board.set_start, scene_id)
        add_action(menu, "Start here", start, checked=scene_id in starts)
        if scene_id not in starts:
            add_action(menu, "Start here too", partial(start, also=True))
        menu.addSeparator()
