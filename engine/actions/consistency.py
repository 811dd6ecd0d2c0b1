"""Keeps records within the rules after a change: items find room or spill, and limits hold."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tablekeeper.engine.actions import journal
from tablekeeper.engine.base.text import fold, listed
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.fields import Resource, Track
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import conditions, lasting, turns
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.gear import action_cards, equipment, items, packs, repacking, shapes
from tablekeeper.engine.rules.gear.moving import drops
from tablekeeper.engine.rules.gear.shapes import Cells
from tablekeeper.engine.rules.gear.views import Item


def settle(campaign: Campaign, record_id: str) -> None:
    """Bring a changed record, and whatever holds it, back within the rules."""
    record = campaign.get(record_id)
    pack = record if record.kind == "pack" else campaign.find(record.parent)
    if record.kind in packs.GEAR and pack and pack.kind == "pack":
        _refit(campaign, pack)
    if record.kind == "pack" and (outer := campaign.find(record.parent)) and outer.kind == "pack":
        _refit(campaign, outer)
    if equipment.slot_of(campaign.system, record):
        _check_slot(campaign, campaign.get(record_id))
    _hold_limits(campaign, record_id)
    if record.kind == "pack" and record.parent:
        _hold_limits(campaign, record.parent)


def tell_apart(campaign: Campaign, ids: Sequence[str], newcomers: Collection[str]) -> None:
    """Give a new number to each newcomer among some people who has the name of another."""
    people = [each for each in campaign.several(ids) if each.kind == "npc"]
    seen = {fold(each.name) for each in people if each.id not in newcomers}
    for each in (it for it in people if it.id in newcomers):
        if fold(name := each.name) in seen and name != copies.stem_of(name):
            casts = (key for it in campaign.backlinks(each.id, "cast") for key in it["cast"])
            others = campaign.several(dict.fromkeys((*ids, *casts)))
            name = copies.next_name(name, [it.name for it in others])
            with campaign.step("Renumber") as step:
                campaign.store.records.update(replace(each, name=name))
                step.notices.append(f"There is a {each.name} here, so the new one is {name}.")
        seen.add(fold(name))


def bring_back(campaign: Campaign, newcomers: Collection[str]) -> None:
    """End the flight of those who have fled an earlier fight, and now join a scene."""
    for each in campaign.several(newcomers):
        rows = each.values.get(lasting.FIELD, ())
        left = tuple(row for row in rows if row["name"] != conditions.FLED.name)
        if len(left) < len(rows) and each not in turns.order(campaign):
            campaign.store.records.set_values(each, {lasting.FIELD: left})


def fixed_stash(campaign: Campaign, stash_id: str) -> str:
    """Return the id of the ground or the party's purse, making its record if it has none yet."""
    if campaign.find(stash_id) is None:
        campaign.store.records.add([packs.fixed_stash(campaign, stash_id)])
    return stash_id


@contextmanager
def parting(campaign: Campaign, gear: Record) -> Iterator[None]:
    """Let a character keep the trained cards of any gear that they lose during the block."""
    owner = packs.carrier_of(campaign, gear) if gear.kind in packs.GEAR else None
    owner = owner if owner and action_cards.FIELD in owner.values else None
    before = items.owned(campaign, owner) if owner else []
    yield
    if owner and campaign.find(owner.id):
        kept = {each.id for each in items.owned(campaign, owner)}
        sheet = campaign.sheet(owner.id)
        if cards := action_cards.training(sheet, [each for each in before if each.id not in kept]):
            campaign.store.records.set_values(
                sheet.record, {action_cards.FIELD: (*sheet[action_cards.FIELD], *cards)}
            )
            journal.event(
                campaign,
                owner.id,
                f"keeps the training for {listed(card['name'] for card in cards)}",
            )


def _refit(campaign: Campaign, record: Record) -> None:
    """Find new cells for items whose own are wrong. One that has no room leaves the pack: for the
    ground if damage took its slot, and otherwise to be stored."""
    pack = packs.read(campaign, record)
    astray = [item for item in pack.items if not pack.lies_well(item)]
    if not astray:
        return
    room = pack.free([item.id for item in astray])
    places: dict[str, tuple[str | None, Cells]] = {}
    for item in astray:
        cells = pack.place_for(item, room) or frozenset()
        places[item.id] = (record.id if cells else packs.outside(campaign, record), cells)
        room -= cells
    bulky = [item for item in pack.items if shapes.size(Item(item).shape)]
    spilled = [item for item in astray if item in bulky and not places[item.id][1]]
    if spilled and (tidy := repacking.arrangement([pack], bulky)):
        places, spilled = places | tidy, []
    with campaign.step("Refit") as step:
        for item in spilled:
            if item.cells & (pack.grid - pack.slots):
                places[item.id] = (fixed_stash(campaign, packs.GROUND), frozenset())
                journal.event(campaign, item.id, "spills to the ground")
            else:
                step.notices.append(f"No room in {record.name} for {item.name}: now stored.")
        campaign.store.records.place(places)


def _check_slot(campaign: Campaign, item: Record) -> None:
    """Take an item out of use if it has left its user, or something else has its slot."""
    system, user = campaign.system, campaign.find(item.parent)
    slot = equipment.slot_of(system, item)
    if user and equipment.has_slots(system, user):
        if not equipment.in_the_way(campaign, user, item, slot):
            return
        with campaign.step("Refit") as step:
            drop = drops.plan(campaign, item, drops.Target(user.id))
            campaign.store.records.place({it.record: (it.parent, it.cells) for it in drop.placings})
            step.notices.append(f"{user.name} cannot use {item.name} as well: it is put away.")
    campaign.store.records.set_values(campaign.get(item.id), {"slot": ""})


def _hold_limits(campaign: Campaign, record_id: str) -> None:
    sheet = campaign.sheet(record_id)
    for field_id, value in sheet.corrections().items():
        field, before = sheet.kind.field(field_id), sheet[field_id]
        campaign.store.records.set_values(campaign.get(record_id), {field_id: value})
        if isinstance(field, Track | Resource):
            reason = sheet.cause(field.floor if value > before else field.ceiling)
            journal.changed(campaign, record_id, field_id, before, reason=reason)
