"""Every clock in the campaign."""

from PySide6.QtWidgets import QStackedWidget

from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    button,
    column,
    empty_page,
    label,
    panel,
    row,
    scrolling,
)
from tablekeeper.gui.widgets.clocks import ClockBoard
from tablekeeper.gui.widgets.quick_add import QuickAdd


class ClocksPage(Page):
    id = "clocks"
    title = "Clocks"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.board = ClockBoard(
            session, lambda campaign: campaign.records(["clock"]), 112, placed=True
        )
        self.new = button("New clock", lambda: QuickAdd(session, self.new, "clock"))
        self.first = button("New clock", lambda: QuickAdd(session, self.first, "clock"), "primary")
        heading = column(label("Clocks", "title"), label("Click one to tick it.", "muted"), gap=0)
        self._area = scrolling(
            column(row(heading, STRETCH, self.new), (panel(self.board, STRETCH, margin=16), 1))
        )
        self._stack = QStackedWidget()
        purpose = (
            "A clock counts down to trouble: wedges that fill, or a die that steps up past d12."
        )
        self._stack.addWidget(empty_page("Nothing is ticking", purpose, self.first))
        self._stack.addWidget(self._area)
        self.setLayout(column(self._stack))
        self.board.counted.connect(self._counted)
        self._counted(len(self.board.widgets))

    def show_record(self, record_id: str) -> None:
        if tile := self.board.widgets.get(record_id):
            tile.face.setFocus()
            self._area.ensureWidgetVisible(tile)

    def _counted(self, count: int) -> None:
        self._stack.setCurrentIndex(bool(count))
