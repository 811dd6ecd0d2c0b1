"""A game's library as a table, in which a name typed on the last line adds an entry."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from tablekeeper.engine.game_editing import library_table
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.library_table import Shelf
from tablekeeper.gui.features.game_editor.entry_form import Run
from tablekeeper.gui.features.game_editor.pinned_table import PinnedTable
from tablekeeper.gui.kit.controls import button, label, show_text
from tablekeeper.gui.kit.inputs import ComboBox
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.theme import colours, px

_NEW = "Type a name to add one"


class LibraryView(QWidget):
    def __init__(self, document: GameDocument, run: Run) -> None:
        super().__init__()
        self._document, self._run = document, run
        self._shelves: dict[str, Shelf] = {}
        self._ids: list[str] = []
        self._refused: dict[tuple[str, str], str] = {}
        """The text that a cell could not take, by its entry and its column."""
        self.shelf, self.table = ComboBox("Shelf"), PinnedTable("The entries' names")
        self.shelf.setMinimumContentsLength(14)
        self.shelf.activated.connect(self.refresh)
        self.table.setAccessibleName("The library's entries")
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.itemChanged.connect(self._typed)
        self.table.currentCellChanged.connect(self._explain)
        self._how = label(role="muted", wrap=True)
        self.faults = label(wrap=True)
        self.faults.setProperty("tone", "red")
        remove = button("Remove the chosen", self._remove)
        self.setLayout(
            column(row(self.shelf, STRETCH, remove), (self.table, 1), self.faults, self._how)
        )

    def unread(self) -> list[str]:
        """Return a line for each cell whose text was refused, with its entry and the cause."""
        document = self._document
        return [
            f"{library_table.text(document, key, library_table.NAME)}: {cause}"
            for shelf in (library_table.shelves(document) if self._refused else ())
            for key in library_table.ids(document, shelf)
            for field in shelf.columns
            if (key, field.id) in self._refused
            and (cause := library_table.fault(document, field, self._refused[key, field.id]))
        ]

    def refresh(self) -> None:
        self._shelves = {f"{it.key} {it.id}": it for it in library_table.shelves(self._document)}
        self.shelf.set_options({key: it.label for key, it in self._shelves.items()})
        if (shelf := self._shelves.get(self.shelf.currentData())) is None:
            return
        self._ids, table = library_table.ids(self._document, shelf), self.table
        table.blockSignals(True)
        table.setColumnCount(len(shelf.columns))
        table.setRowCount(len(self._ids) + 1)
        table.setHorizontalHeaderLabels([library_table.heading(shelf, it) for it in shelf.columns])
        for line, key in enumerate((*self._ids, "")):
            for place, field in enumerate(shelf.columns):
                if (cell := table.item(line, place)) is None:
                    table.setItem(line, place, cell := QTableWidgetItem())
                cell.setText(
                    library_table.text(self._document, key, field) if key else _NEW * (not place)
                )
                typed = self._refused.get((key, field.id))
                cause = "" if typed is None else library_table.fault(self._document, field, typed)
                if cause:
                    cell.setText(typed or "")
                cell.setData(
                    Qt.ItemDataRole.ForegroundRole, QColor(colours().red) if cause else None
                )
                cell.setData(Qt.ItemDataRole.AccessibleDescriptionRole, cause)
                editable = (
                    Qt.ItemFlag.ItemIsEditable if key or not place else Qt.ItemFlag.NoItemFlags
                )
                cell.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | editable)
        table.blockSignals(False)
        show_text(self.faults, "\n".join(it[:300] for it in self.unread()[:4]))
        table.resizeColumnsToContents()
        for place in range(len(shelf.columns)):
            table.setColumnWidth(
                place, max(px(70), min(px(220), table.columnWidth(place) + px(12)))
            )

    def _explain(self, _: int, place: int) -> None:
        shelf = self._shelves.get(self.shelf.currentData())
        self._how.setText(
            library_table.example(shelf, shelf.columns[place])
            if shelf and 0 <= place < len(shelf.columns)
            else ""
        )

    def _typed(self, cell: QTableWidgetItem) -> None:
        shelf, line, text = self._shelves[self.shelf.currentData()], cell.row(), cell.text()
        field = shelf.columns[cell.column()]
        if line < len(self._ids):
            key = self._ids[line]
            if library_table.fault(self._document, field, text):
                self._refused[key, field.id] = text
            else:
                self._refused.pop((key, field.id), None)
                self._run(lambda document: library_table.put(document, key, field, text))
        elif text.strip():
            self._run(lambda document: library_table.add(document, shelf, text))
        self.refresh()

    def _remove(self) -> None:
        lines = {each.row() for each in self.table.selectedIndexes()}
        if chosen := [key for line, key in enumerate(self._ids) if line in lines]:
            self._run(lambda document: library_table.remove(document, chosen))
