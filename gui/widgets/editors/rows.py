"""The editor for lists of traits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from tablekeeper.engine.rules.fields import AnyField, Rows, Text
from tablekeeper.engine.rules.records import Value
from tablekeeper.engine.rules.sheet import Reading
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import STRETCH, button, column, discard, icon_button, label, row
from tablekeeper.gui.widgets.editors.base import Editor, Save


class RowsEditor(Editor):
    def __init__(
        self,
        session: Session,
        field: AnyField,
        save: Save,
        make_cell: Callable[[Session, AnyField, Save], Editor],
    ) -> None:
        super().__init__(session, field, save)
        assert isinstance(field, Rows)
        self._field, self._make_cell = field, make_cell
        self.lines: list[list[Editor]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(px(4))
        self._headings = [label(part.title, "muted") for part in field.columns]
        for number, part in enumerate(field.columns):
            self._grid.addWidget(self._headings[number], 0, number)
            self._grid.setColumnStretch(number, isinstance(part, Text))
        self._hint = label(field.hint, "muted", wrap=True)
        self.add = button(f"+ Add {field.noun}", self._add, "quiet")
        self.setLayout(column(self._hint, self._grid, row(self.add, STRETCH), gap=2))

    def refresh(self) -> None:
        rows = self.reading.value
        while len(self.lines) > len(rows):
            self._drop_line()
        while len(self.lines) < len(rows):
            self._add_line()
        for cells, values in zip(self.lines, rows, strict=True):
            for cell, part in zip(cells, self._field.columns, strict=True):
                cell.show_reading(Reading.plain(part, values[part.id]))
        for heading in self._headings:
            heading.setVisible(bool(rows) and len(self._headings) > 1)
        self._hint.setVisible(bool(self._field.hint) and not rows)

    def let_go(self) -> None:
        for cells in self.lines:
            for cell in cells:
                cell.let_go()

    def _add_line(self) -> None:
        number = len(self.lines)
        cells = [
            self._make_cell(self.session, part, partial(self._save_cell, number, part.id))
            for part in self._field.columns
        ]
        name = f"Remove {self._field.noun} {number + 1}"
        for place, widget in enumerate(
            [*cells, icon_button("close", name, partial(self._remove, number))]
        ):
            self._grid.addWidget(widget, number + 1, place, Qt.AlignmentFlag.AlignVCenter)
        self.lines.append(cells)

    def _drop_line(self) -> None:
        for cell in self.lines[-1]:
            cell.let_go()
        for place in range(len(self._field.columns) + 1):
            item = self._grid.itemAtPosition(len(self.lines), place)
            if item and (widget := item.widget()):
                self._grid.removeWidget(widget)
                discard(widget)
        self.lines.pop()

    def _save_cell(self, number: int, column_id: str, value: Value) -> bool:
        self.session.flushing.emit()
        rows = list(self.reading.value)
        rows[number] = {**rows[number], column_id: value}
        return self.save(rows)

    def _add(self) -> None:
        self.session.flushing.emit()
        if self.save([*self.reading.value, self._field.blank()]):
            self.lines[-1][0].show()
            self.lines[-1][0].setFocus()

    def _remove(self, number: int) -> None:
        self.session.flushing.emit()
        self.save([each for place, each in enumerate(self.reading.value) if place != number])
