"""Adding and moving packs and items."""

from dataclasses import replace

from tablekeeper.engine.actions import records, upkeep
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import copies, drops, packs, shapes
from tablekeeper.engine.rules.drops import Drop, Target
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.table import descendants
from tablekeeper.engine.text import fold


def source(campaign: Campaign, gear_id: str) -> Record | None:
    """Gear in play, or an entry in the game's or the campaign's library."""
    return campaign.system.library.get(gear_id) or campaign.find(gear_id)


def library(campaign: Campaign, kind: str) -> list[Record]:
    """The entries that can be added, by name."""
    entries = [entry for entry in campaign.system.library.values() if entry.kind == kind]
    entries += [entry for entry in campaign.library([kind]) if entry.parent is None]
    usable = (entry for entry in entries if not entry.values.get("fixed"))
    return sorted(usable, key=lambda entry: fold(entry.name))


def party(campaign: Campaign) -> tuple[Record, ...]:
    """Whose packs the party shares out: the characters' and the vehicles'."""
    kinds = campaign.system.kinds.values()
    return campaign.records(kind.id for kind in kinds if kind.carries and kind.id != "npc")


def preview(campaign: Campaign, gear_id: str, target: Target) -> Drop:
    """What `put` would do."""
    if (gear := source(campaign, gear_id)) is None:
        return Drop("there", why_not="it is no longer in this campaign")
    return drops.plan(campaign, gear, target)


def put(campaign: Campaign, gear_id: str, target: Target) -> str:
    """Move gear, or put a new copy of a library entry, and return its id."""
    with campaign.step("Move gear") as step:
        gear, drop = source(campaign, gear_id), preview(campaign, gear_id, target)
        if gear is None or drop.why_not:
            raise Refusal(drop.describe(gear.name if gear else "That"))
        places = {placing.record: (placing.parent, placing.cells) for placing in drop.placings}
        if gear.in_library:
            copy, *contents = copies.copied([gear, *descendants(campaign, gear.id)])
            parent, cells = places[gear.id]
            gear = replace(copy, parent=parent, cells=cells)
            campaign.store.records.add([gear, *contents])
        else:
            campaign.store.records.place(places)
        upkeep.settle(campaign, gear.id)
        step.label = f"{'Give' if drop.where.startswith('to ') else 'Put'} {gear.name} {drop.where}"
    return gear.id


def give(campaign: Campaign, entry_id: str, holder: str | None) -> str:
    """Add a copy of a library entry: in a pack if one has room, and otherwise stored."""
    with campaign.step("Add gear") as step:
        full = bool(preview(campaign, entry_id, Target(holder)).why_not)
        made = campaign.get(put(campaign, entry_id, Target(holder, stored=full)))
        step.label = f"Add {made.name}"
        if full:
            step.notices.append("No pack has room for it, so it is stored.")
    return made.id


def create(campaign: Campaign, kind: str, holder: str | None) -> str:
    """Add a blank item or pack, which goes in a pack if one has room."""
    with campaign.step(f"Add {'an' if kind == 'item' else 'a'} {kind}"):
        made = records.create(campaign, kind, parent=holder)
        if not preview(campaign, made, Target(holder)).why_not:
            put(campaign, made, Target(holder))
    return made


def turn(campaign: Campaign, item_id: str) -> None:
    """Turn an item to its next orientation that fits, moving it as little as possible."""
    with campaign.step(f"Turn {campaign.get(item_id).name}"):
        item = campaign.get(item_id)
        if not item.cells or not item.parent:
            raise Refusal(f"{item.name} is not in a pack.")
        pack = packs.read(campaign, campaign.get(item.parent))
        for figure in shapes.turns_from(item["shape"], item.cells)[1:]:
            if places := list(shapes.positions(figure, pack.free([item.id]))):
                cells = max(places, key=lambda place: len(place & item.cells))
                campaign.store.records.place({item.id: (item.parent, cells)})
                return
        raise Refusal(f"There is no room to turn {item.name} in {pack.record.name}.")
