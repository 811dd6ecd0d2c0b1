"""The party's numbers as a grid to type into."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.rules import scenes
from tablekeeper.engine.rules.records import Record
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import (
    column,
    holding,
    label,
    row,
)
from tablekeeper.gui.widgets.editors.base import Editor
from tablekeeper.gui.widgets.editors.tracks import TrackEditor
from tablekeeper.gui.widgets.form import Form
from tablekeeper.gui.widgets.repeater import Repeater

_NAME_WIDTH, _GAP = 96, 6


class _GridLine(QWidget):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        form = Form(session, SheetModel(session, record.id, self), self)
        tracks = session.campaign.system.kind(record.kind).tracks
        self._name = label(role="strong", wrap=True)
        self._name.setFixedWidth(px(_NAME_WIDTH))
        frames = [(holding(row(form.widget(field, "grid", labelled=False))), 1) for field in tracks]
        self.frames = [frame for frame, _ in frames]
        self.cells: list[Editor] = [form.editors[field.id] for field in tracks]
        self.setLayout(row(self._name, *frames, gap=_GAP))

    def show_row(self, record: Record) -> None:
        self._name.setText(record.name)
        for cell in self.cells:
            (cell.focusProxy() or cell).setAccessibleName(
                f"{cell.reading.field.title} of {record.name}"
            )


class PartyGrid(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        corner = QWidget()
        corner.setFixedWidth(px(_NAME_WIDTH))
        headings = [
            (label(field.title, "heading"), 1)
            for field in session.campaign.system.kind("character").tracks
        ]
        self.party = Repeater(RecordsModel(session, scenes.party, self), self._line, column(gap=12))
        self.setLayout(column(row(corner, *headings, gap=_GAP), self.party))
        self._headings = [heading for heading, _ in headings]
        session.changed.connect(self._show_columns)
        self._show_columns()

    def _show_columns(self) -> None:
        """A track that no one has, as when its house rule is off, takes no column."""
        lines = self.party.widgets.values()
        for place, heading in enumerate(self._headings):
            wanted = any(line.cells[place].reading.shown for line in lines)
            cells = [heading, *(line.frames[place] for line in lines)]
            width = max(each.minimumSizeHint().width() for each in cells)
            for each in cells:
                each.setVisible(wanted)
                each.setMinimumWidth(width)  # so that every line shares out its room alike

    def showEvent(self, event: QShowEvent) -> None:
        self._show_columns()

    def focus_cell(self, line: int, cell: int) -> None:
        lines = list(self.party.widgets.values())
        if 0 <= line < len(lines) and lines[line].cells:
            cells = lines[line].cells
            next((each for each in cells[cell:] if each.isVisible()), cells[cell]).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Return: 1}
        if event.key() in steps and (at := self._position()):
            self.focus_cell(at[0] + steps[event.key()], at[1])
        else:
            super().keyPressEvent(event)

    def _line(self, record: Record) -> _GridLine:
        line = _GridLine(self._session, record)
        for cell in line.cells:
            if isinstance(cell, TrackEditor):
                cell.boxes.typed.connect(partial(self._move_on, len(line.cells)))
        return line

    def _move_on(self, across: int) -> None:
        if at := self._position():
            self.focus_cell(*divmod(at[0] * across + at[1] + 1, across))

    def _position(self) -> tuple[int, int] | None:
        focused = self.window().focusWidget()
        for number, line in enumerate(self.party.widgets.values()):
            for place, cell in enumerate(line.cells):
                if focused and cell.isAncestorOf(focused):
                    return number, place
        return None
