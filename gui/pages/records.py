"""The base of the pages that have a list of records beside the sheet of the chosen one."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QStackedWidget, QWidget

from tablekeeper.engine.actions import records
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.gui.features.gear.dropping import take_gear
from tablekeeper.gui.forms.record_list import RecordList
from tablekeeper.gui.forms.records import record_menu
from tablekeeper.gui.kit.controls import button, icon_button, label
from tablekeeper.gui.kit.empty_page import empty_page
from tablekeeper.gui.kit.focus import scroll_to
from tablekeeper.gui.kit.inputs import ComboBox, LineEdit
from tablekeeper.gui.kit.keys import delete_shortcuts
from tablekeeper.gui.kit.layouts import column, holding, row, scrolling
from tablekeeper.gui.kit.menus import add_action, popup_menu, with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import large_text, px
from tablekeeper.gui.models.records import ListingModel
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.sheet.sheet_view import SheetView


class RecordsPage(Page):
    invitation: ClassVar[tuple[str, str]]
    """The title and the sentence of the empty page."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kinds = session.campaign.system.kinds_on(self.id)
        self.model = ListingModel(session, [kind.id for kind in self.kinds], self, outermost=True)
        self.filter = LineEdit(f"Filter {self.title.lower()}", f"Filter {self.title.lower()}")
        self.filter.textChanged.connect(self._filter)
        self.tags: ComboBox | None = None
        self.list = self.managed(RecordList(self.model, self.title))
        take_gear(session, self.list.viewport(), self.list.id_at, self.list.mark_drop)
        self.list.steered_from(self.filter)
        self.new = with_menu(icon_button("plus", "New", role=""), self.fill_new_menu)
        self._no_match = label("Nothing matches.", "muted", wrap=True)
        self.side = column(
            row((self.filter, 1), self.new, gap=4),
            self._no_match,
            (self.list, 1),
            margin=8,
            gap=4,
        )
        self._side = side = holding(self.side, "panel")
        side.setFixedWidth(min(px(200), 230))
        self.stack = QStackedWidget()
        self.stack.addWidget(empty_page(*self.invitation, *self.starters()))
        self._sheets: dict[str, tuple[SheetView, QScrollArea]] = {}
        self.sheet: SheetView | None = None
        self.body = row(side, (self.stack, 1), gap=12)
        self.setLayout(self.body)
        QShortcut(QKeySequence("Ctrl+D"), self, self._duplicate)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filter.setFocus)
        self._no_match.hide()
        self.furnish()
        session.watch(self, self._list_tags).run()
        self.list.chosen.connect(self._chosen)
        for signal in (self.list.clicked, self.list.activated):
            signal.connect(lambda: self.show_sheet(self.list.current_id))
        session.on_any_change(self, self._changed)
        self._follows = session.roll.record is None  # opening the page chooses nobody
        if remembered := session.campaign.find(session.campaign.remembered(self.id)):
            self.show_record(remembered.id)
        else:
            self.list.select(None)
        self._follows = True

    def furnish(self) -> None:
        """Add what this page has besides the list and the sheet."""

    def starters(self) -> list[QPushButton]:
        makers = list(self._makers().items())[: 1 if large_text() else 2]
        new = (
            button(f"New {noun}", make, "" if number else "primary")
            for number, (noun, make) in enumerate(makers)
        )
        return [*new, button("Import…", self.session.import_wanted.emit)]

    def fill_new_menu(self, menu: QMenu) -> None:
        for noun, make in self._makers().items():
            add_action(menu, f"New {noun}", make)
        menu.addSeparator()
        add_action(menu, "Import a file…", self.session.import_wanted.emit)

    def make_sheet(self, record: Record) -> SheetView:
        return SheetView(self.session, record.id)

    def shown(self, record: Record | None) -> None:
        """Respond when the sheet has changed to this record, or to none."""

    def follows_selection(self) -> bool:
        """Return whether a line's sheet opens as soon as it is current, and not only on a click."""
        return True

    def take_body(self) -> QWidget:
        """Take the list and the sheet out of the page, for it to put in a tab."""
        return holding(row(self._side, (self.stack, 1), gap=12))

    def managed(self, view: RecordList) -> RecordList:
        """Give a list its multiple selection, its context menu and the Delete key."""
        view.setSelectionMode(view.SelectionMode.ExtendedSelection)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(partial(self._context_menu, view))
        delete = QShortcut(view)
        delete.setKeys(delete_shortcuts())
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(partial(self._delete, view))
        return view

    def show_record(self, record_id: str) -> None:
        if not self.list.select(record_id):
            if self.tags:
                self.tags.setCurrentIndex(0)
            self.filter.setText("")
            self._filter()
            self.list.select(record_id)
        self.show_sheet(record_id)

    def show_held(self, record: Record) -> None:
        if self.sheet:
            self.sheet.open_tab_of(record.kind)
        super().show_held(record)

    def show_added(self, kind: str) -> None:
        if any(each.id == kind for each in self.kinds):
            self.show_record(self.session.campaign.records([kind])[-1].id)

    def show_field(self, field_id: str) -> None:
        if self.sheet and (editor := self.sheet.show_field(field_id)):
            scroll_to(editor)

    def create_record(
        self,
        kind: str,
        values: Values | None = None,
        parent: str | None = None,
        *,
        until_met: bool = False,
    ) -> None:
        if made := self.session.run(
            records.create, kind, "", values, parent=parent, until_met=until_met
        ):
            self.show_record(made)
            if self.sheet:
                self.sheet.name.start()

    def show_made(self, record_id: str | None) -> None:
        if record_id:
            self.show_record(record_id)

    def show_sheet(self, record_id: str) -> None:
        """Show a record's sheet.

        It stays while a filter hides the record's line, and goes only when the record does.
        """
        if (record := self.session.campaign.find(record_id)) is None:
            return
        if record.kind not in self._sheets:
            sheet = self.make_sheet(record)
            self._sheets[record.kind] = sheet, scrolling(sheet)
            self.stack.addWidget(self._sheets[record.kind][1])
        self.sheet, area = self._sheets[record.kind]
        if self.sheet.record_id != record.id and record.parent:
            # People are compared, but scenes are read from the top.
            area.verticalScrollBar().setValue(0)
        self.sheet.model.show_record(record.id)
        self.stack.setCurrentWidget(area)
        if self._follows:
            self.session.roll.follow(record)
        self.session.remember(self.id, record.id)
        self.shown(record)

    def _chosen(self, record_id: str) -> None:
        if self.follows_selection():
            self.show_sheet(record_id)

    def _makers(self) -> dict[str, Callable[[], None]]:
        return {
            noun: partial(self.create_record, kind.id, values)
            for kind in self.kinds
            for noun, _, values in kind.groups
        }

    def _filter(self) -> None:
        shown = self.list.current_id
        self.model.filter(self.filter.text(), (self.tags and self.tags.currentData()) or "")
        set_shown(self._no_match, bool(self.filter.text()) and not self.model.rows)
        if not self.list.select(shown):
            self.list.select(None)

    def _list_tags(self) -> None:
        tags = self.session.campaign.tags(kind.id for kind in self.kinds)
        if self.tags is None:
            if not tags:
                return
            self.tags = ComboBox("Filter by tag")
            self.tags.activated.connect(self._filter)
            self.side.insertWidget(self.side.indexOf(self._no_match), self.tags)
        self.tags.set_options({"": "Any tag", **{tag: f"#{tag}" for tag in tags}})
        set_shown(self.tags, bool(tags))
        if self.model.tag != self.tags.currentData():
            self._filter()

    def _changed(
        self,
    ) -> None:
        if self.sheet and self.session.campaign.find(self.sheet.record_id):
            if not self.list.selectedIndexes():
                self.list.select(self.sheet.record_id)
        elif not self.follows_selection():
            self.sheet = None
        elif self.sheet or self.model.rows:
            self.sheet = None
            self.stack.setCurrentIndex(0)
            self.shown(None)
            self.list.select(self.list.current_id or None)
            self.show_sheet(self.list.current_id)

    def _context_menu(self, view: RecordList, point: QPoint) -> None:
        menu = popup_menu(self)
        if chosen := view.selected_ids():
            record_menu.fill(menu, self.session, chosen, self.filter)
        else:
            self.fill_new_menu(menu)
        menu.popup(view.viewport().mapToGlobal(point))

    def _delete(self, view: RecordList) -> None:
        if chosen := view.selected_ids():
            self.session.run(records.delete, chosen)

    def _duplicate(self) -> None:
        chosen = self.list.selected_ids()
        if self.sheet:
            record_menu.duplicate(
                self.session, chosen if self.sheet.record_id in chosen else [self.sheet.record_id]
            )
