"""The web of people, factions and places, to be rearranged, filtered and tied by dragging."""

from functools import partial

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import world
from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import factions, persons, relations
from tablekeeper.engine.rules.story.relations import Group, Web
from tablekeeper.gui.features.relations import tie_popovers
from tablekeeper.gui.forms.editors.choices import chip
from tablekeeper.gui.forms.record_picker import RecordPicker
from tablekeeper.gui.kit.controls import ShortLabel, button, label, set_tip
from tablekeeper.gui.kit.graph.shapes import Edge, Node
from tablekeeper.gui.kit.graph.view import KEYS, GraphView
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import add_action, popup_menu
from tablekeeper.gui.models.records import dragged_ids
from tablekeeper.gui.session import Session

_LOOKS = {
    Group.PEOPLE: ("mdi:account", "amber"),
    Group.FACTIONS: ("mdi:flag", "red"),
    Group.PLACES: ("mdi:map-marker", "green"),
    None: ("mdi:book-open-page-variant", None),
}


class _Canvas(GraphView):
    """The graph, which also takes records that are dragged from a list."""

    def __init__(self, owner: "WebView") -> None:
        super().__init__("Web", QSizeF(150, 46), straight=True)
        self._owner = owner
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dragged_ids(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._owner.put(self.to_world(event.position()), dragged_ids(event.mimeData())[0])


class WebView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._whole = session, Web()
        self._places: dict[str, Point] = {}
        self.filter = LineEdit("Filter the web", "A name, a tag or a tie")
        self.groups = {group: chip(group.value) for group in Group}
        self.canvas = view = _Canvas(self)
        self._hint = ShortLabel(role="footnote")
        add = button("+ Someone", lambda: self._ask_who(view.free_place()))
        set_tip(fit := button("Fit", view.fit), f"Show the whole web. {KEYS}")
        tools = row(add, button("Arrange", self._arrange), fit, (self._hint, 1), gap=6)
        view.setLayout(column(STRETCH, tools, margin=10))
        heading = row(label("The web", "title"), STRETCH, *self.groups.values(), self.filter, gap=6)
        self.setLayout(column(heading, (view, 1)))
        view.moved.connect(lambda places: session.run(world.place, places, self._places))
        view.linked.connect(self._tie)
        view.opened.connect(session.record_wanted)
        view.edge_chosen.connect(self.edit_tie)
        view.add_wanted.connect(self._ask_who)
        view.menu_wanted.connect(self._open_menu)
        self._watch = session.watch(self, self._read)
        for made in self.groups.values():
            made.setChecked(True)
            made.toggled.connect(self._narrow)
        self.filter.textChanged.connect(self._narrow)
        self._watch.run()

    def put(self, at: QPointF, record_id: str) -> None:
        record, game = self._session.campaign.find(record_id), self._session.campaign.system
        if record and "web_place" in record.values and relations.group_of(game, record):
            self._session.run(world.place, {record_id: Point(at.x(), at.y())}, self._places)
            self.canvas.go_to(record_id)
        else:
            self._session.refused.emit("The web is for people, factions and places.")

    def edit_tie(self, tie_id: str) -> None:
        if tie_id in self.canvas.drawn.edges:
            tie_popovers.TieEditor(self._session, tie_id, self._anchor(tie_id))

    def _anchor(self, key: str) -> QWidget:
        return self.canvas.anchor_at(self.canvas.place_of(key))

    def _read(self) -> None:
        self._whole = relations.web(self._session.campaign)
        self._places = relations.places_on(self._whole)
        self._show()

    def _narrow(self) -> None:
        self._show()
        self.canvas.fit()

    def _show(self) -> None:
        game, words = self._session.campaign.system, fold(self.filter.text())
        groups = [group for group, made in self.groups.items() if made.isChecked()]
        web = relations.narrowed(game, self._whole, groups, words)
        edges = [
            Edge(it.id, it.source.id, it.target.id, it.label, dashed=it.hidden, faint=not it.stored)
            for it in web.ties
        ]
        self.canvas.show_graph([self._node(each) for each in web.members], edges)
        if web.members:
            self._hint.setText("Drag from someone's edge to tie them. Dashed ties are secret")
        else:
            self._hint.setText(
                "Nothing matches" if self._whole.members else "Double-click to add someone"
            )

    def _node(self, record: Record) -> Node:
        campaign = self._session.campaign
        kind, group = campaign.system.kind(record.kind), relations.group_of(campaign.system, record)
        role = persons.role_field(kind) if group is Group.PEOPLE else None
        said = record[role.id] if role else factions.summary(campaign, record)
        (icon, tone), lines = _LOOKS[group], ((said, "grey"),) if said else ()
        tone = "blue" if record.kind == "character" else tone
        return Node(record.id, *self._places[record.id], record.name, icon, lines, icon_tone=tone)

    def _arrange(self) -> None:
        self._session.run(world.arrange)
        self.canvas.fit()

    def _ask_who(self, at: QPointF) -> None:
        picker = RecordPicker(self._session, self.canvas.anchor_at(at), ["npc", "cast", "lore"])
        picker.picked.connect(partial(self.put, at))

    def _tie(self, source: str, target: str) -> None:
        tie_popovers.NewTie(self._session, source, target, self._anchor(target), self._places)

    def _open_menu(self, key: str, point: QPointF) -> None:
        menu, session = popup_menu(self), self._session
        if key in self.canvas.drawn.nodes:
            self._fill_member(menu, session.campaign.get(key))
        elif key:
            tie_popovers.fill_menu(menu, session, key, self._anchor(key))
        else:
            add_action(menu, "Add someone here…", partial(self._ask_who, point))
            add_action(menu, "Arrange", self._arrange)
        menu.popup(self.canvas.mapToGlobal(self.canvas.to_screen(point)))

    def _fill_member(self, menu: QMenu, record: Record) -> None:
        session, key = self._session, record.id
        add_action(menu, "Open", partial(session.record_wanted.emit, key))
        add_action(menu, "Tie to…", partial(tie_popovers.ask_whom, session, key, self._anchor(key)))
        add_action(menu, "Show only their ties", partial(self.filter.setText, record.name))
        stays = "tied, a faction or of the party" * relations.belongs(self._whole, record)
        add_action(
            menu, "Take off the web", partial(session.run, world.take_off_web, key), why_not=stays
        )
