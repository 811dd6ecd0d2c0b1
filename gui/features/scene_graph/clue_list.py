"""Every clue and route of a mission, under its scene or under what it reveals."""

from functools import partial

from PySide6.QtCore import QModelIndex, QObject, QPoint, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tablekeeper.engine.actions import records
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story.clues import UNNAMED_ROUTE
from tablekeeper.engine.rules.story.graph import Sort, Way
from tablekeeper.gui.features.scene_graph import clue_editor, ways
from tablekeeper.gui.forms.editors.choices import chip
from tablekeeper.gui.forms.record_list import RecordList
from tablekeeper.gui.kit.controls import button, label, show_text
from tablekeeper.gui.kit.keys import delete_shortcuts
from tablekeeper.gui.kit.layouts import STRETCH, column, panel, row
from tablekeeper.gui.kit.menus import add_action, add_submenu, popup_menu, with_menu
from tablekeeper.gui.models.board import MissionGraph
from tablekeeper.gui.models.records import Line, LinesModel


class WaysModel(LinesModel):
    def __init__(self, board: MissionGraph, parent: QObject) -> None:
        super().__init__(board.session, parent)
        self._board, self.by_revelation = board, False
        board.changed.connect(self.reload)
        board.forecast_changed.connect(self.reload)
        self.reload()

    def read(self) -> list[Line]:
        web, lines = self._board.graph, list[Line]()
        stored = [way for way in web.ways if way.sort is not Sort.NEXT]
        if self.by_revelation:
            groups = {each.id: web.clues_for(each.id) for each in web.revelations}
            groups[""] = [way for way in stored if not way.reveals and way.sort is Sort.CLUE]
        else:
            groups = {
                key: [it for it in some if it.sort is not Sort.NEXT]
                for key, some in web.leaving.items()
            }
        for key, group in groups.items():
            if (key or group) and stored:
                verb, chance = (
                    "learned" if self.by_revelation else "reached",
                    self._board.chance_words(key),
                )
                title = web.names.get(key, "Revealing nothing") + f" · {verb} {chance}" * bool(
                    chance
                )
                lines += [Line(f"/{key}", title, heading=True), *map(_line, group)]
        return lines

    def caption(self, record: Record) -> str:
        campaign = self.session.campaign
        scene = campaign.find(record.parent)
        return f"In {scene.name} · {ways.caption(campaign, record)}" if scene else ""


def _line(way: Way) -> Line:
    return Line(way.id, f"{'✓ ' * way.found}{way.name or UNNAMED_ROUTE}")


class ClueList(QWidget):
    def __init__(self, board: MissionGraph) -> None:
        super().__init__()
        self._board, self._session = board, board.session
        self.model = WaysModel(board, self)
        self.list = RecordList(self.model, "Clues and routes")
        self.list.clicked.connect(self._edit)
        self.list.activated.connect(self._edit)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        delete = QShortcut(self.list)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.setKeys(delete_shortcuts())
        delete.activated.connect(self._delete)
        self._orders = {False: chip("By scene"), True: chip("By what they reveal")}
        for by_revelation, made in self._orders.items():
            made.clicked.connect(lambda _=False, by=by_revelation: self._order(by))
        self._add = with_menu(button("+ Clue"), self._fill_clues)
        route = with_menu(button("+ Route"), self._fill_routes)
        self._method = label(role="footnote", wrap=True)
        tools = row(*self._orders.values(), STRETCH, self._add, route, gap=6)
        self.setLayout(column(panel(tools, self._method, (self.list, 1), gap=4, margin=10)))
        board.changed.connect(self._explain)
        board.forecast_changed.connect(self._explain)
        self._order(False)
        self._explain()

    def _explain(self) -> None:
        purpose = "A clue lies in a scene, and leads to another or reveals something."
        show_text(self._method, self._board.forecast.method if self.model.rows else purpose)

    def _order(self, by_revelation: bool) -> None:
        for key, made in self._orders.items():
            made.setChecked(key == by_revelation)
        self.model.by_revelation = by_revelation
        self.model.reload()

    def _edit(self, _: QModelIndex) -> None:
        if self.list.current_id and not QApplication.activePopupWidget():
            clue_editor.edit(self._session, self.list.current_id, self.list.anchor())

    def _delete(self) -> None:
        if self.list.current_id:
            self._session.run(records.delete, [self.list.current_id])

    def _open_menu(self, point: QPoint) -> None:
        if way := self._session.campaign.find(self.list.current_id):
            ways.fill_menu(menu := popup_menu(self), self._session, way, self.list.anchor())
            menu.popup(self.list.viewport().mapToGlobal(point))

    def _fill_clues(self, menu: QMenu) -> None:
        menu.addAction(
            "In which scene?" if self._board.graph.scenes else "Add a scene first"
        ).setEnabled(False)
        for scene in self._board.graph.scenes:
            add_action(
                menu, scene.name, partial(clue_editor.add_clue, self._session, scene.id, self._add)
            )

    def _fill_routes(self, menu: QMenu) -> None:
        menu.addAction(
            "From which scene?" if self._board.graph.scenes else "Add a scene first"
        ).setEnabled(False)
        for scene in self._board.graph.scenes:
            add_submenu(
                menu, scene.name, partial(ways.fill_routes, session=self._session, scene=scene)
            )
