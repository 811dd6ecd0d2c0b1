"""The Gear page: all that the party carries, beside the loot, the shops and the library."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QMenu

from tablekeeper.engine.actions import gear, library, supplies, trade
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.rules.core.reader import ancestors
from tablekeeper.engine.rules.gear import appearance, packs
from tablekeeper.engine.rules.gear import supplies as stock
from tablekeeper.engine.rules.gear import trade as shops
from tablekeeper.engine.rules.gear.views import Follower, Role, Stash
from tablekeeper.engine.rules.story import dates, timeline
from tablekeeper.gui.features.gear.carrier_card import CarrierCard
from tablekeeper.gui.features.gear.holders import Holdings
from tablekeeper.gui.features.gear.rubber_band import RubberBand
from tablekeeper.gui.features.timeline import time_bar
from tablekeeper.gui.features.trade import stash_menu
from tablekeeper.gui.features.trade.loot_panel import LootPanel
from tablekeeper.gui.features.trade.shop_view import ShopView
from tablekeeper.gui.features.trade.side_panel import STASH, SidePanel
from tablekeeper.gui.features.trade.stashes_view import StashesView
from tablekeeper.gui.forms.record_picker import RecordPicker
from tablekeeper.gui.forms.records.name_and_portrait import NameEdit
from tablekeeper.gui.kit.controls import ShortLabel, button, icon_button, label, set_tip
from tablekeeper.gui.kit.empty_page import empty_page
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.focus import land_on, scroll_to
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, column, finish_layouts, holding, row, scrolling
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import large_text, px
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session


class GearPage(Page):
    id = "gear"
    title = "Gear"
    has_dock = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.search = LineEdit("Find gear", "Who has the rope?")
        self.search.setProperty("leads", True)
        self.search.setFixedWidth(px(170))
        self.news = ShortLabel(role="muted")
        self._found: list[str] = []
        self._turn = button(
            f"+ {session.campaign.system.gear.turn.capitalize()}",
            self._pass_turn,
            "chip",
        )
        set_tip(self._turn, "Let it pass, and burn the lights down")
        self._day = button("+ Day", self._pass_day, "chip")
        set_tip(self._day, "Let it pass: each character eats a ration")
        self._hire = with_menu(button("+ Carrier", role="quiet"), self._fill_carriers)
        tiles = button("Print tiles", session.tiles_wanted.emit)
        self.party = Repeater(
            RecordsModel(session, gear.party, self),
            partial(CarrierCard, session),
            Flow(gap=8, column=425, most=4),
        )
        noun = session.campaign.system.kind("character").noun
        first = button(f"New {noun}", lambda: self.quick_add("character", first), "primary")
        purpose = (
            "All that the party holds, wears and carries stands here, to be moved by dragging."
        )
        self._nobody = empty_page("No one to carry anything", purpose, first)
        self._area = scrolling(column((self._nobody, 100), self.party, STRETCH, gap=0))
        self._add = with_menu(
            icon_button("plus", "Add a shop, treasure or stash"), self._fill_stashes
        )
        self.side = SidePanel(session, self._add)
        self.loot = LootPanel(session, lambda: self.side.shop)
        side = holding(column(self.loot, (self.side, 1)))
        side.setFixedWidth(min(px(340), 420))
        time = (self._turn, self._day)
        top: QLayout
        if large_text():
            top = column(
                row(label("Gear", "title"), (self.search, 1), STRETCH, self._hire, tiles),
                row((self.news, 1), *time),
                gap=2,
            )
        else:
            top = row(label("Gear", "title"), self.search, (self.news, 1), *time, self._hire, tiles)
        self.setLayout(row((column(top, (self._area, 1), gap=6), 1), side, gap=8))
        RubberBand(session, self)
        self._watch = session.watch(self, self._show)
        self.search.textChanged.connect(self._watch.run)
        self.search.returnPressed.connect(self._go_to_found)
        self.loot.show_pile()
        self._watch.run()

    def show_record(self, record_id: str) -> None:
        """Bring gear into view, opening the tab, the pile and the bags that it is in."""
        campaign = self.session.campaign
        if (record := campaign.find(record_id)) is None:
            return
        keeper = record if record.kind == "stash" else packs.keeper_of(campaign, record)
        role = shops.role(campaign.system, keeper)
        if role is Role.LOOT and keeper:
            self.loot.show_pile(keeper.id)
        elif role is Role.SHOP and keeper:
            view = self.side.open(keeper.id)
            if isinstance(view, ShopView):
                view.filter.clear()
                view.list.point_out(record_id)
        elif role or (keeper is None and record.kind in packs.GEAR and not record.in_library):
            self.side.open(STASH)
        for holdings in self.findChildren(Holdings):
            holdings.open_bags(each.id for each in ancestors(campaign, record))
        finish_layouts()
        land_on(self, record_id)

    def point_out(self, record_id: str) -> bool:
        record = self.session.campaign.find(record_id)
        return record is not None and record.kind in packs.GEAR and land_on(self, record_id)

    def showEvent(self, event: QShowEvent) -> None:
        self._watch.run()
        self.loot.show_pile()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.session.closed:
            self.search.clear()
            self.session.selection.select(())

    def _show(self) -> None:
        campaign, party = self.session.campaign, gear.party(self.session.campaign)
        set_shown(self._nobody, not party)
        outlook = stock.outlook(campaign, party)
        set_shown(self._turn, outlook.burning)
        set_shown(self._day, bool(outlook.rations))
        if not self.search.text().strip():
            self.session.selection.show_found(None)
            self.news.setText(stock.worded(campaign, outlook))
            return
        found = gear.find(campaign, self.search.text())
        self._found = [each.id for each in found]
        bags = (up.id for each in found for up in ancestors(campaign, each))
        self.session.selection.show_found(frozenset((*self._found, *bags)))
        places = [f"{each.name}: {appearance.whereabouts(campaign, each)}" for each in found[:8]]
        more = f" · and {counted(len(found) - 8, 'other')}" * (len(found) > 8)
        self.news.setText(" · ".join(places) + more or "No one has that.")

    def _go_to_found(self) -> None:
        """Go to the first that was found, and on each further Enter to the next."""
        if self._found:
            self._found.append(next_one := self._found.pop(0))
            self.session.record_wanted.emit(next_one)

    def _pass_turn(self) -> None:
        game = self.session.campaign.system
        if timeline.available(game):
            time_bar.let_pass(self.session, timeline.light_minutes(game))
        else:
            self.session.run(supplies.pass_turns)

    def _pass_day(self) -> None:
        if timeline.available(self.session.campaign.system):
            time_bar.let_pass(self.session, dates.DAY, eating=True)
        else:
            self.session.run(supplies.pass_day)

    def _fill_carriers(self, menu: QMenu) -> None:
        session, system = self.session, self.session.campaign.system
        for kind in system.kinds.values():
            if kind.carries and packs.joins_unasked(system, kind.id):
                add_action(menu, f"New {kind.noun}…", partial(self.quick_add, kind.id, self._hire))
        if Follower.feature in system.features and system.kind("npc").carries:
            add_action(menu, "From the cast…", self._pick_follower)
            menu.addSeparator()
            for entry in library.bearers(session.campaign):
                add_action(menu, entry.name, partial(self._take_on, entry.id))

    def _pick_follower(self) -> None:
        picker = RecordPicker(self.session, self._hire, ["npc", "carrier"])
        picker.picked.connect(lambda npc: self.session.run(gear.take_along, npc))

    def _take_on(self, entry_id: str) -> None:
        if card := self.party.widgets.get(self.session.run(library.hire, entry_id)):
            scroll_to(card)

    def _fill_stashes(self, menu: QMenu) -> None:
        trades = Stash.feature in self.session.campaign.system.features
        for words, role in (("shop", Role.SHOP), ("treasure", Role.LOOT), ("stash", Role.STORE)):
            if trades or role is Role.STORE:
                add_action(menu, f"New {words}", partial(self._new_stash, role))

    def commands(self) -> dict[str, Callable[[], object]]:
        return {"new shop": partial(self._new_stash, Role.SHOP)}

    def _new_stash(self, role: Role) -> None:
        if (made := self.session.run(trade.create, role)) is None:
            return
        self.show_record(made)
        view = self.side.views.get(STASH)
        if role is not Role.STORE:
            stash_menu.start(self.session, made, self.loot if role is Role.LOOT else self._add)
        elif isinstance(view, StashesView) and isinstance(
            name := view.others.widgets[made].name, NameEdit
        ):
            scroll_to(name)
            name.start()
