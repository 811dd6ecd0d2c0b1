"""The campaign's own library of gear, and the corrections that copies take from it."""

from msgspec.structs import replace

from tablekeeper.engine.actions import consistency, gear, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted, fold
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.gear import burden, equipment, items
from tablekeeper.engine.rules.gear.views import Gear, Identity, Item, Slot, TagState


def entries(campaign: Campaign, kind: str) -> list[Record]:
    """Return the game's and the campaign's entries that can be added, by name."""
    shipped = (entry for entry in campaign.system.library.values() if entry.kind == kind)
    found = [
        burden.shipped(campaign, entry)
        for entry in shipped
        if entry.id not in campaign.system.unlisted
    ]
    found += [entry for entry in campaign.library([kind]) if entry.parent is None]
    return sorted(
        (entry for entry in found if not Gear(entry).fixed),
        key=lambda entry: fold(entry.name),
    )


def bring(campaign: Campaign, entry_id: str, name: str = "") -> str:
    """Add a copy of one of the game's ready-made characters, NPCs or vehicles."""
    entry = campaign.system.library[entry_id]
    name = name or records.free_name(campaign, entry.kind, entry.name)
    with campaign.step(f"Add {name}"):
        made = records.create(campaign, entry.kind, name, entry.values)
        outfit(campaign, entry_id, made)
    return made


def outfit(campaign: Campaign, entry_id: str, record_id: str) -> None:
    """Give someone, inside a step, the gear that one of the game's ready-made people comes with."""
    game = campaign.system
    for held in filter(None, map(game.library.get, game.comes_with[entry_id])):
        worn = equipment.has_slots(game, game.library[entry_id]) and held.kind == "item"
        slot = equipment.usual_slot(game, held) if worn else Slot.NONE
        gear.give(campaign, held.id, record_id, slot)


def bearers(campaign: Campaign) -> list[Record]:
    """Return the game's ready-made hirelings, mounts and vehicles: those that come with a pack."""
    system = campaign.system
    packed = {
        key
        for key, held in system.comes_with.items()
        if any(it in system.library and system.library[it].kind == "pack" for it in held)
    }
    return [
        entry
        for entry in system.library.values()
        if entry.id in packed and entry.kind != "character"
    ]


def hire(campaign: Campaign, entry_id: str) -> str:
    """Add a ready-made hireling, mount or vehicle, which carries for the party."""
    with campaign.step(f"Take {campaign.system.library[entry_id].name} along"):
        gear.take_along(campaign, made := bring(campaign, entry_id))
        records.set_visibility(campaign, [made], Visibility.PUBLIC)
    return made


def save(campaign: Campaign, gear_id: str) -> str:
    """Add gear to the library as new, and a pack as empty. The gear becomes a copy of the entry."""
    original = campaign.get(gear_id)
    with campaign.step(f"Save {original.name} to the library"):
        kind = campaign.system.kind(original.kind)
        new = {field.id: field.initial() for field in kind.fields.values() if field.resets}
        new["gear_tags"] = tuple(
            {"name": name, "was": "", "state": TagState.SOUND}
            for row in Gear(original).gear_tags
            if (name := row["was"] if row["state"] == TagState.DISTORTED else row["name"])
        )
        new |= (
            {"charges": Item(original).charges_max} if original.kind == "item" else {"fixed": False}
        )
        (entry,) = copies.copied([original], in_library=True)
        entry = replace(
            entry, parent=None, cells=frozenset(), origin=None, values={**entry.values, **new}
        )
        campaign.store.records.add([entry])
        campaign.store.records.update(replace(original, origin=entry.id))
    return entry.id


def outdated(campaign: Campaign, copy: Record) -> bool:
    entry = gear.source(campaign, copy.origin)
    if entry is None or entry.kind != copy.kind:
        return False
    corrected = _corrected_name(campaign, copy, entry), items.corrected(campaign, copy, entry)
    return corrected != (copy.name, copy.values)


def copies_to_correct(campaign: Campaign, entry: Record) -> list[str]:
    return [
        each.id
        for each in campaign.records([entry.kind])
        if each.origin == entry.id and outdated(campaign, each)
    ]


def correct(campaign: Campaign, copy_ids: list[str]) -> None:
    with campaign.step(f"Correct {counted(len(copy_ids), 'copy', 'copies')} from the library"):
        for copy in map(campaign.get, copy_ids):
            if (entry := gear.source(campaign, copy.origin)) is None or entry.kind != copy.kind:
                raise Refusal(f"{copy.name} is not a copy of anything in the library.")
            campaign.store.records.set_values(copy, items.corrected(campaign, copy, entry))
            name = _corrected_name(campaign, copy, entry)
            campaign.store.records.update(replace(campaign.get(copy.id), name=name))
            consistency.settle(campaign, copy.id)


def _corrected_name(campaign: Campaign, copy: Record, entry: Record) -> str:
    return copy.name if Identity.of(campaign.system, copy).unidentified else entry.name
