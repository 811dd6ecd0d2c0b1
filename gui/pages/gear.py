"""The whole party's packs side by side, with the stash and the library."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import gear
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import packs
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.text import fold
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    LineEdit,
    ShortLabel,
    column,
    label,
    panel,
    row,
    scrolling,
    styled,
)
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.form import Form
from tablekeeper.gui.widgets.gear.drag import DropArea, Handle
from tablekeeper.gui.widgets.gear.holders import GearChip, Holdings
from tablekeeper.gui.widgets.gear.section import GearSection
from tablekeeper.gui.widgets.repeater import Repeater


class Carrier(QWidget):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        model = SheetModel(session, record.id, self)
        sections = session.campaign.system.kind(record.kind).sections
        self._name = ShortLabel(role="headline")
        section = next(section for section in sections if section.style == "gear")
        self.section = GearSection(Form(session, model, self), model, section, self._name)
        self.section.box.addStretch(1)
        self.setLayout(column(self.section))

    def show_row(self, record: Record) -> None:
        self._name.setText(record.name)
        self.section.setAccessibleName(f"Gear of {record.name}")


class GearPage(Page):
    id = "gear"
    title = "Gear"
    has_dock = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.filter = LineEdit("Filter the library", "Filter the library")
        self.library = Repeater(
            RecordsModel(session, self._entries, self), partial(GearChip, session), column(gap=4)
        )
        self.filter.textChanged.connect(self.library.model.reload)
        hint = label("Drag from here to add a copy.", "muted", wrap=True)
        side = panel(self.filter, hint, (scrolling(column(self.library, STRETCH)), 1), margin=8)
        side.setFixedWidth(min(px(200), 250))
        flow = Flow(gap=12, column=500, most=3)
        self.party = Repeater(
            RecordsModel(session, gear.party, self), partial(Carrier, session), flow
        )
        self._nobody = label(
            "Each character's packs appear here. Add one on the Cast page.", "muted", wrap=True
        )
        self.stash = Holdings(session, None, "")
        stash = styled(DropArea(session, None), "panel")
        adders = (self.stash.add_button(kind) for kind in ("item", "pack"))
        heading = row(label(packs.PARTY_STASH, "headline"), STRETCH, *adders, gap=2)
        stash.setLayout(column(heading, self.stash, gap=6, margin=12))
        self._area = scrolling(column(stash, self._nobody, self.party, STRETCH, gap=12))
        self.setLayout(row(side, (self._area, 1), gap=12))
        self.party.counted.connect(self._counted)
        self._counted(len(self.party.widgets))

    def show_record(self, record_id: str) -> None:
        for handle in self._area.findChildren(Handle):
            if handle.record.id == record_id and handle.isVisible():
                handle.setFocus()
                self._area.ensureWidgetVisible(handle)

    def _entries(self, campaign: Campaign) -> list[Record]:
        words = fold(self.filter.text()).split()
        entries = (entry for kind in packs.GEAR for entry in gear.library(campaign, kind))
        return [entry for entry in entries if all(word in fold(entry.name) for word in words)]

    def _counted(self, count: int) -> None:
        self._nobody.setVisible(not count)
