"""A map's key: its pins in order, and what is still to be pinned."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from tablekeeper.engine.actions import maps, records
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import maps as charts
from tablekeeper.gui.features.maps import menus
from tablekeeper.gui.features.maps.editor import MapEditor
from tablekeeper.gui.features.maps.room_details import RoomDetails
from tablekeeper.gui.forms.ordered_list import OrderedList
from tablekeeper.gui.forms.record_list import RecordList
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.keys import delete_shortcuts
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, panel, row
from tablekeeper.gui.kit.menus import popup_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.records import Line, LinesModel, ListingModel
from tablekeeper.gui.session import Session


class _KeyModel(LinesModel):
    orderable = True

    def __init__(self, session: Session, editor: MapEditor, parent: QObject) -> None:
        super().__init__(session, parent)
        self._editor = editor
        editor.changed.connect(self.reload)
        self.reload()

    def read(self) -> list[Line]:
        return (
            [Line(each.id, each.title) for each in self._editor.chart.pins]
            if self._editor.chart
            else []
        )

    def caption(self, record: Record) -> str:
        return ""


class _Unpinned(ListingModel):
    """What the map's mission or place has that is not on it yet or, with words, any record."""

    def __init__(self, session: Session, editor: MapEditor, parent: QObject) -> None:
        self._editor, game = editor, session.campaign.system
        super().__init__(
            session, game.kinds_named(["scene", "cast", "lore", "stash", "map"]), parent
        )
        editor.changed.connect(self.reload)

    def read(self) -> list[Line]:
        if self.words or (chart := self._editor.chart) is None:
            return super().read()
        self.lines = [
            Line(each.id, each.name) for each in charts.unpinned(self.session.campaign, chart)
        ]
        return self.lines


class MapKey(QWidget):
    def __init__(self, session: Session, editor: MapEditor) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self.list = OrderedList(_KeyModel(session, editor, self), "Key", maps.reorder)
        self.list.without_captions()
        self.list.chosen.connect(self._choose)
        self.list.activated.connect(lambda: editor.view.opened.emit(self.list.current_id))
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        delete = QShortcut(self.list)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.setKeys(delete_shortcuts())
        delete.activated.connect(self._unpin)
        self.details = RoomDetails(session)
        more, self.filter = (
            _Unpinned(session, editor, self),
            LineEdit("Find something to pin", "Find anything"),
        )
        self.filter.textChanged.connect(more.filter)
        self.unpinned = RecordList(more, "To pin")
        self.unpinned.setDragEnabled(True)
        self.unpinned.steered_from(self.filter)
        self.unpinned.activated.connect(self._pin_in_view)
        self.filter.returnPressed.connect(self._pin_in_view)
        how = label("Drag one on to the map.", "footnote", wrap=True)
        self._how = label("Double-click the map to add a numbered room.", "muted", wrap=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(holding(column(self._how, (self.list, 2), (self.details, 3), gap=4)))
        editor.changed.connect(self._fit_list)
        self._stack.addWidget(holding(column(self.filter, (self.unpinned, 1), how, gap=4)))
        self.tabs = [
            button(title, partial(self.open, number), "tab")
            for number, title in enumerate(("Key", "To pin"))
        ]
        self.setLayout(column(panel(row(*self.tabs, STRETCH), (self._stack, 1), gap=4, margin=8)))
        self.setFixedWidth(min(px(320), 340))
        editor.view.chosen.connect(self._point_to)
        editor.changed.connect(lambda: self._choose(self.list.current_id, moving=False))
        self.open(0)

    def open(self, number: int) -> None:
        self._stack.setCurrentIndex(number)
        for place, tab in enumerate(self.tabs):
            tab.setCheckable(True)
            tab.setChecked(place == number)

    def _point_to(self, pin_id: str) -> None:
        self.list.select(pin_id)

    def _fit_list(self) -> None:
        """Leave to the room's notes what a short key does not need."""
        count = self.list.model().rowCount()
        self.list.setMaximumHeight(max(1, count) * max(px(28), self.list.sizeHintForRow(0)) + px(6))

    def _choose(self, pin_id: str, *, moving: bool = True) -> None:
        mark = self._editor.view.mark(pin_id)
        set_shown(self._how, not self.list.lines.rows)
        if moving:
            self._editor.view.select(pin_id)
        self.details.show_record(mark.target if mark else None)

    def _unpin(self) -> None:
        if self.list.current_id:
            self._session.run(records.delete, [self.list.current_id])

    def _pin_in_view(self) -> None:
        if self.unpinned.current_id or self.unpinned.select(None):
            self._editor.pin(self._editor.view.in_view.center(), self.unpinned.current_id)

    def _open_menu(self, point: QPoint) -> None:
        chart, mark = self._editor.chart, self._editor.view.mark(self.list.current_id)
        if chart and mark:
            menus.fill_for_mark(
                menu := popup_menu(self), self._session, chart, mark, self.list.anchor()
            )
            menu.addSeparator()
            menus.fill_for_ground(menu, self._session, chart, mark.at)
            menu.popup(self.list.viewport().mapToGlobal(point))
