"""Words a transfer: for the pointer in mid-drag, for Undo, and for the journal."""

from typing import NamedTuple

from tablekeeper.engine.base.text import listed
from tablekeeper.engine.model.effects import Tell
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.journal import SOLD
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import appearance, equipment, load, money, packs, weapons
from tablekeeper.engine.rules.gear.moving.transfers import Transfer
from tablekeeper.engine.rules.gear.views import Goods


class Shift(NamedTuple):
    """A value of a sheet that would change."""

    title: str
    before: str
    after: str
    better: bool | None
    """None where it is neither good nor bad."""


class Preview(NamedTuple):
    headline: str
    detail: str = ""
    shifts: tuple[Shift, ...] = ()
    remarks: tuple[str, ...] = ()

    def __str__(self) -> str:
        head = " · ".join(filter(None, (self.headline, self.detail)))
        shifts = (f"{each.title} {each.before} → {each.after}" for each in self.shifts)
        return ". ".join((head, *shifts, *self.remarks))


def of(transfer: Transfer) -> Preview | None:
    """Return what a transfer would do, unless it is refused or only moves something."""
    drop, system, changes = transfer.drop, transfer.after.system, shifts(transfer)
    if transfer.why_not:
        return None
    if transfer.uses:
        return Preview(f"Use {drop.where}", drop.note, remarks=("With Shift, it is only given",))
    verb, detail = _verb(transfer), drop.note
    if transfer.deals:
        deal = transfer.deals[0]
        purse = transfer.after.find(deal.purse.id) or deal.purse
        left = money.worded(system, money.held(system, purse))
        whose = " in the party purse" * (purse.id == packs.PARTY_PURSE)
        price = money.worded(system, transfer.paid)
        detail = f"{price}, {'leaves' if deal.buying else 'makes'} {left}{whose}"
        sold = (transfer.after.find(key) for key in transfer.moved)
        if not deal.buying and any(it and Goods.of(system, it).valuable for it in sold):
            detail += " · valuables fetch their full price"
        verb = ("Buy" if deal.buying else "Sell") + f" and {verb.lower()}" * bool(verb)
    if not (verb or changes or transfer.remarks):
        return None
    plain = f"{'Give' if drop.to_carrier else 'Put'} {drop.where}"
    return Preview(verb or plain, detail, changes, tuple(transfer.remarks))


def shifts(transfer: Transfer) -> tuple[Shift, ...]:
    """Return the changes on the sheet of whoever takes the gear, or else of whoever gives it up."""
    after, found = transfer.after, []
    if (carrier := _concerned(transfer)) is None:
        return ()
    old, new = Sheet(after.base, carrier), Sheet(after, after.find(carrier.id) or carrier)
    for field in filter(None, map(old.kind.fields.get, after.system.gear.figures)):
        was, now = old.read(field.id), new.read(field.id)
        if now.shown and was.value != now.value:
            numbers = isinstance(was.value, int) and isinstance(now.value, int)
            found.append(
                Shift(field.title, was.text, now.text, now.value > was.value if numbers else None)
            )
    held = [_weapon(sheet) for sheet in (old, new)]
    if held[0] != held[1]:
        found.append(Shift("Attack", held[0], held[1], None))
    if "load" in after.system.features and old["load"] != new["load"]:
        was_slow, is_slow = load.of(old).hampered, load.of(new).hampered
        better = None if was_slow == is_slow else was_slow
        found.append(
            Shift("Load", f"{old['load']:,}", load.worded(after.system, new["load"]), better)
        )
    return tuple(found)


def label(transfer: Transfer) -> str:
    """Return the name of the undo step."""
    if transfer.deals:
        deal, price = transfer.deals[0], money.worded(transfer.after.system, transfer.paid)
        if deal.buying:
            return f"Buy {transfer.name} from {deal.shop.name} for {price}"
        return f"Sell {transfer.name} to {deal.shop.name} for {price}"
    return f"{'Give' if transfer.drop.to_carrier else 'Put'} {transfer.name} {transfer.drop.where}"


def journal_line(transfer: Transfer) -> Tell:
    """Return the one line for a purchase or a sale."""
    deal, system = transfer.deals[0], transfer.after.system
    price = money.worded(system, transfer.paid)
    price += f" ({money.worded(system, transfer.short)} short)" * bool(transfer.short)
    customers = dict.fromkeys(each.customer.name for each in transfer.deals)
    if len(customers) > 1:
        text = f"buys {transfer.name} from {listed(customers)} for {price}"
        return Tell(record=deal.shop.id, text=text)
    way = "buys {} from" if deal.buying else "sells {} to"
    text = f"{way.format(transfer.name)} {{other}} for {price}"
    key = "" if deal.buying else SOLD.key
    return Tell(record=deal.customer.id, text=text, other=deal.shop.id, key=key)


def _weapon(sheet: Sheet) -> str:
    """Return the weapon in hand by its damage or, where the game has no such words, its name."""
    held = weapons.in_hand(sheet)
    if held is None or held.item is None:
        return "none"
    return appearance.summary(sheet.reader.system, held.item) or held.name


def _verb(transfer: Transfer) -> str:
    item = transfer.after.find(transfer.moved[0]) if transfer.target.slot else None
    if item is None:
        return ""
    system = transfer.after.system
    if equipment.slot_of(system, item) not in equipment.HANDS:
        return "Wear"
    return "Wield" if equipment.is_weapon(system, item) else "Hold"


def _concerned(transfer: Transfer) -> Record | None:
    after = transfer.after
    moved = [each for each in map(after.find, transfer.moved) if each]
    touched = [each for each in map(after.base.find, (*after.changed, *after.removed)) if each]
    found = [packs.carrier_of(after, each) for each in moved]
    found += [packs.carrier_of(after.base, it) for it in touched if it.kind in packs.GEAR]
    return _stored(after.base, next(filter(None, found), None))


def _stored(reader: CampaignReader, record: Record | None) -> Record | None:
    return reader.find(record.id) if record else None
