"""A record's name as a button that goes there."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from tablekeeper.engine.model.records import Record
from tablekeeper.gui.forms import link_preview
from tablekeeper.gui.kit.controls import ShortButton, literal, shortened, styled
from tablekeeper.gui.session import Session


class LinkButton(ShortButton):
    def __init__(self, session: Session, record: Record, role: str = "link") -> None:
        super().__init__()
        self.target = record.id
        styled(self, role).setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        link_preview.attach(session, self, lambda _: self.target)
        self.clicked.connect(lambda: session.record_wanted.emit(self.target))

    def show_row(self, record: Record) -> None:
        self.target = record.id
        self.setText(literal(shortened(record.name, 48)))
        self.setAccessibleName(f"Go to {record.name}")
