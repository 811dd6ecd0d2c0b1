"""A list of records beside the sheet of the chosen one."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QStackedWidget

from tablekeeper.engine.actions import records
from tablekeeper.engine.rules.kinds import Kind
from tablekeeper.engine.rules.records import Changes
from tablekeeper.gui.models.records import ListingModel
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import (
    LineEdit,
    add_action,
    button,
    column,
    empty_page,
    icon_button,
    label,
    panel,
    popup_menu,
    row,
    scrolling,
    with_menu,
)
from tablekeeper.gui.widgets.record_list import RecordList
from tablekeeper.gui.widgets.sheet import SheetView


class RecordsPage(Page):
    invitation: ClassVar[tuple[str, str]]
    """The title and the sentence of the empty page."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kinds = session.campaign.system.kinds_on(self.id)
        self.model = ListingModel(session, [kind.id for kind in self.kinds], self)
        self.filter = LineEdit(f"Filter {self.title.lower()}", f"Filter {self.title.lower()}")
        self.filter.textChanged.connect(self._filter)
        self.list = RecordList(self.model, self.title)
        self.list.setSelectionMode(self.list.SelectionMode.ExtendedSelection)
        self.list.steered_from(self.filter)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._context_menu)
        self.new = with_menu(icon_button("plus", "New", role=""), self.fill_new_menu)
        self._no_match = label("Nothing matches.", "muted", wrap=True)
        self.side = panel(
            row((self.filter, 1), self.new, gap=4), self._no_match, self.list, margin=8, gap=4
        )
        self.side.setFixedWidth(min(px(200), 230))
        self.starters: list[QPushButton] = [
            button(f"New {kind.noun}", partial(self.create_record, kind), "" if n else "primary")
            for n, kind in enumerate(self.kinds[:3])
        ]
        self._stack = QStackedWidget()
        self._stack.addWidget(empty_page(*self.invitation, *self.starters))
        self._sheets: dict[str, tuple[SheetView, QScrollArea]] = {}
        self.sheet: SheetView | None = None
        self.setLayout(row(self.side, (self._stack, 1), gap=12))
        within = Qt.ShortcutContext
        QShortcut(
            QKeySequence.StandardKey.Delete, self.list, self._delete, context=within.WidgetShortcut
        )
        QShortcut(QKeySequence("Ctrl+D"), self, self._duplicate)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filter.setFocus)
        self._no_match.hide()
        self.list.chosen.connect(self._chosen)
        session.changed.connect(self._changed)
        if not self.list.select(session.campaign.remembered(self.id, "")):
            self.list.select(None)

    def show_record(self, record_id: str) -> None:
        if not self.list.select(record_id):
            self.filter.setText("")
            self.list.select(record_id)

    def fill_new_menu(self, menu: QMenu) -> None:
        for kind in self.kinds:
            add_action(menu, f"New {kind.noun}", partial(self.create_record, kind))

    def create_record(self, kind: Kind) -> None:
        if made := self.session.run(records.create, kind.id):
            self.show_record(made)
            if self.sheet:
                self.sheet.name.start()

    def make_sheet(self, record_id: str) -> SheetView:
        return SheetView(self.session, record_id)

    def _chosen(self, record_id: str) -> None:
        """The sheet stays while a filter hides its line, and goes only when its record does."""
        if (record := self.session.campaign.find(record_id)) is None:
            return
        if record.kind not in self._sheets:
            sheet = self.make_sheet(record.id)
            self._sheets[record.kind] = sheet, scrolling(column(sheet))
            self._stack.addWidget(self._sheets[record.kind][1])
        self.sheet, area = self._sheets[record.kind]
        self.sheet.model.show_record(record.id)
        self._stack.setCurrentWidget(area)
        self.session.roll.follow(record)
        self.session.remember(self.id, record.id)

    def _filter(self, words: str) -> None:
        shown = self.sheet.record_id if self.sheet else ""
        self.model.filter(words)
        self._no_match.setVisible(bool(words) and not self.model.rows)
        if not self.list.select(shown):
            self.list.select(None)

    def _changed(self, changes: Changes) -> None:
        if changes.listing and (
            self.sheet is None or not self.session.campaign.find(self.sheet.record_id)
        ):
            self.sheet = None
            self._stack.setCurrentIndex(0)
            self.list.select(self.list.current_id or None)
            self._chosen(self.list.current_id)
        elif changes.listing and self.sheet and not self.list.selectedIndexes():
            self.list.select(self.sheet.record_id)

    def _context_menu(self, point: QPoint) -> None:
        menu = popup_menu(self)
        if self.list.selected_ids():
            add_action(menu, "Duplicate\tCtrl+D", self._duplicate)
            add_action(menu, "Delete\tDel", self._delete)
            menu.addSeparator()
        self.fill_new_menu(menu)
        menu.popup(self.list.viewport().mapToGlobal(point))

    def _duplicate(self) -> None:
        if self.sheet and (copy := self.session.run(records.duplicate, self.sheet.record_id)):
            self.show_record(copy)

    def _delete(self) -> None:
        if chosen := self.list.selected_ids():
            self.session.run(records.delete, chosen)


class CastPage(RecordsPage):
    id = "cast"
    title = "Cast"
    invitation = (
        "Who is in this story?",
        "The cast is the players' characters and everyone they meet. Each has a sheet and a card.",
    )
