"""What every page is."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.quick_add import QuickAdd


class Page(QWidget):
    id: ClassVar[str]
    title: ClassVar[str]
    has_dock: ClassVar[bool] = True
    """Whether the roll panel and the journal stand beside it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def show_record(self, record_id: str) -> None:
        """Bring one of this page's records into view."""

    def show_field(self, field_id: str) -> None:
        """Go to one field of the record that is in view."""

    def show_panel(self, panel_id: str) -> None:
        """Show one of the game's panels."""

    def show_entry(self, entry_id: str) -> None:
        """Bring a line of the journal into view."""

    def run_command(self, name: str) -> None:
        """Do one of the Play menu's commands that belongs to this page."""

    def quick_add(self, kind: str, anchor: QWidget) -> None:
        QuickAdd(self.session, anchor, kind)
