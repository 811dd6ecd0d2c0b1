"""A card for each person at the table, with their tracks."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QMenu

from tablekeeper.engine.model import markup
from tablekeeper.engine.model.fields import Derived
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import turns as turn_order
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import persons
from tablekeeper.gui.features.combat import member_menu
from tablekeeper.gui.features.combat.aiming import Aiming
from tablekeeper.gui.features.combat.lasting_chips import LastingChips
from tablekeeper.gui.features.gear.dropping import take_gear
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.kit.controls import (
    ShortLabel,
    button,
    icon_button,
    label,
    literal,
    restyle,
    set_tip,
    shortened,
    show_text,
    styled,
)
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.menus import with_menu
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session


class MemberCard(QFrame):
    """The card of someone at the table. A click makes them the one who rolls, or the target."""

    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        self._session, self.record = session, record
        model = SheetModel(session, record.id, self)
        self.form, self.lasting = Form(session, model, self), LastingChips(model, 23)
        kind = session.campaign.system.kind(record.kind)
        self.aiming = Aiming(session, self, record.id, self._fill)
        self.name = button("", self.aiming.click, "name")
        self.name.installEventFilter(self.aiming)
        self.name.clicked.connect(lambda: self.name.setFocus())
        self.more = with_menu(icon_button("more", "More"), self._fill)
        shown = kind.tracks_at_table
        self._figures = [each.id for each in shown if isinstance(each, Derived)]
        self.figures = ShortLabel(role="muted")
        set_shown(self.figures, False)
        model.dataChanged.connect(self._show_figures)
        boxes = (self.form.widget(each, "brief") for each in shown if each.id not in self._figures)
        self._stats = holding(column(self.figures, *boxes, gap=0))
        self._manner = label(role="muted", wrap=True)
        styled(self, "panel").setLayout(
            column(
                row((self.name, 1), self.more, gap=0),
                self._stats,
                self._manner,
                self.lasting,
                STRETCH,
                gap=0,
                margin=7,
            )
        )
        self._model = model
        take_gear(session, self, lambda _: self.record.id)
        self._show_figures()
        self.lasting.sync()
        session.roll.changed.connect(self._mark)
        session.targets.changed.connect(self._mark)
        self._mark()

    def show_row(self, record: Record) -> None:
        self.record = record
        self.name.setText(literal(shortened(record.name, 19)))
        about = (
            record.name,
            Sheet(self._session.campaign, record).caption(),
            shortened(markup.plain(record["notes"][:400]), 240),
            "Click to roll for them or, in a fight, to target them. Type -5 for damage",
        )
        set_tip(self.name, "\n".join(filter(None, about)))
        campaign = self._session.campaign
        in_peril = turn_order.is_player(record) and turn_order.plight(campaign, record)
        restyle(self, "peril", "yes" if in_peril else None)
        plain = persons.lacks_stats(campaign.system, record) and record not in turn_order.order(
            campaign
        )
        set_shown(self._stats, not plain)
        show_text(
            self._manner,
            shortened(markup.plain(persons.how_to_play(campaign.system, record)), 140) * plain,
        )
        self.name.setAccessibleName(f"Roll for {record.name}")
        self.more.setAccessibleName(f"More for {record.name}")

    def _show_figures(self) -> None:
        """Show the values that the rules work out, together on one line."""
        found = (each for each in self._model.rows if each.field.id in self._figures and each.shown)
        text = " · ".join(f"{each.field.title} {each.text}" for each in found)
        self.figures.setText(text)
        set_shown(self.figures, bool(text))

    def showEvent(self, event: QShowEvent) -> None:
        self._mark()

    def _mark(self) -> None:
        if not self.isVisible():
            return
        rolling = self._session.roll.record
        rolls = rolling and rolling.id == self.record.id
        aimed = self.record.id in self._session.targets.ids
        restyle(self, "chosen", "target" if aimed else "yes" if rolls else None)

    def _fill(self, menu: QMenu) -> None:
        member_menu.fill(menu, self._session, self.record, self.more, self.aiming.roll_for)


def member_cards(model: RecordsModel, *, stretches: bool = False) -> Repeater[Record]:
    flow = Flow(gap=8, column=172, most=5)
    flow.stretches = stretches
    return Repeater(model, partial(MemberCard, model.session), flow)
