"""The whole journal."""

from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import column, label, panel
from tablekeeper.gui.widgets.journal import JournalEntryBox, JournalView


class JournalPage(Page):
    id = "journal"
    title = "Journal"
    has_dock = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = JournalView(session, 14)
        self.entry = JournalEntryBox(session)
        self.setLayout(column(label("Journal", "title"), (panel(self.entry, self.view), 1)))
