"""The gear section of a sheet, which the Gear page also shows for each of the party."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import gear
from tablekeeper.engine.model.fields import Amount, Track
from tablekeeper.engine.model.schema import Section
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import equipment, load, money, packs
from tablekeeper.gui.features.gear import carrier_actions
from tablekeeper.gui.features.gear.dropping import DropArea
from tablekeeper.gui.features.gear.holders import Holdings
from tablekeeper.gui.features.gear.load_bar import LoadBar
from tablekeeper.gui.features.gear.purse import Purse
from tablekeeper.gui.features.gear.rubber_band import RubberBand
from tablekeeper.gui.features.gear.slots import InUse
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.forms.moves import MovesView
from tablekeeper.gui.forms.offers import add_moves, make_move
from tablekeeper.gui.kit.controls import button, icon_button, set_tip, styled
from tablekeeper.gui.kit.layouts import column, holding, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.sheet import SheetModel


class GearSection(DropArea):
    """A holder's gear on a sheet.

    Gear that is dropped outside its grids and trays is found a place. A section that `folds` is
    only its heading while it has nothing to show, and one that does not is a card on the Gear page.
    """

    def __init__(
        self,
        form: Form,
        model: SheetModel,
        section: Section,
        heading: QWidget,
        *,
        folds: bool = True,
    ) -> None:
        assert model.record is not None
        super().__init__(form.session, model.record.id)
        self._model = model
        session, record = self.session, model.record
        self.holdings = Holdings(session, self.holder, "Stored")
        self.in_use = InUse(session, record.id)
        has_purse = isinstance(
            session.campaign.system.kind(record.kind).fields.get(money.FIELD), Amount
        )
        self.purse = Purse(session, record.id, record.kind) if has_purse else None
        self.load = LoadBar()
        fields = [field for field in section.fields if not field.unseen]
        tracks = [(form.widget(field, "small"), 1) for field in fields if isinstance(field, Track)]
        rests = []
        for move in session.campaign.system.moves:
            if tracks and move.place == "fatigue":
                rests.append(
                    button(move.label, partial(self._make, Offer(move.id, move.label)), "quiet")
                )
                set_tip(rests[-1], move.hint)
        self._fatigue = holding(row(*tracks, *rests))
        self._more = with_menu(icon_button("more", "More for the gear"), self._fill)
        self._open = button("Open", self._unfold, "quiet")
        self._open.setAccessibleName(f"Open {section.title}")
        purse = [self.purse] if self.purse else []
        buttons = (self.holdings.add_button(), self._more)
        if folds:
            top = row(heading, (self.load, 1), self._open, *purse, *buttons, gap=8)
            lines = [top]
        else:
            lines = [
                row((heading, 1), self._open, *buttons, gap=2),
                row((self.load, 1), *purse, gap=2),
            ]
        body = (self._fatigue, self.in_use, self.holdings, MovesView(model, "bench"))
        self._body = holding(column(*body, gap=2))
        self.box = column(*lines, self._body, gap=4 if folds else 1, margin=10 if folds else 8)
        styled(self, "panel").setLayout(self.box)
        if folds:
            RubberBand(session, self)
        self._tracks = [field.id for field in fields if isinstance(field, Track)]
        at_table = self.session.campaign.system.kind(model.record.kind).spec.at_table
        self._folds = folds and not set(self._tracks) & set(at_table)
        self._opened = False
        self._watch = self.session.watch(self, self._fold)
        self._watch.run()
        model.record_changed.connect(self._follow)

    def _fold(self) -> None:
        """Show the load, and fold the section while it is empty.

        Once open it stays open, so that it does not close under the hand that has just emptied it.
        """
        campaign = self.session.campaign
        if record := campaign.find(self.holder):
            sheet = Sheet(campaign, record)
            weighed = "load" in campaign.system.features
            self.load.show_load(load.of(sheet), sheet.read("load").note if weighed else "")
            set_shown(self.in_use, equipment.has_slots(campaign.system, record))
            if self.purse:
                set_shown(self.purse, money.has_purse(campaign.system, record))
            set_shown(self._fatigue, any(sheet.read(name).shown for name in self._tracks))
        if record and self._folds and not self._opened:
            self._opened = not packs.bare(self.session.campaign, record) or any(
                record[name] for name in self._tracks
            )
        folded = self._folds and not self._opened
        set_shown(self._body, not folded)
        set_shown(self._open, bool(folded))

    def _unfold(self) -> None:
        self._opened = True
        self._more.setFocus()
        self._watch.run()

    def _make(self, move: Offer) -> None:
        make_move(self.session, self.holder or "", move, {})

    def _fill(self, menu: QMenu) -> None:
        session, holder = self.session, self.holder or ""
        add_action(menu, "Tidy", partial(session.run, gear.tidy, holder))
        add_action(
            menu,
            "Tidy, and carry what is stored",
            partial(session.run, gear.tidy, holder, stored_too=True),
        )
        menu.addSeparator()
        add_moves(
            menu,
            session,
            holder,
            moves.open_to(session.campaign.sheet(holder), "gear"),
            self._more,
        )
        menu.addSeparator()
        carrier_actions.add_carrier_actions(menu, session, session.campaign.get(holder))

    def _follow(self) -> None:
        if (record := self._model.record) and record.id != self.holder:
            self.holder, self._opened = record.id, False
            self.holdings.show_holder(record.id)
            self.in_use.show_carrier(record.id)
            if self.purse:
                self.purse.show_record(record.id)
        self._watch.run()
