"""What follows from a change by itself: items find room or spill, and limits take hold."""

from tablekeeper.engine.actions import journal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import packs, shapes
from tablekeeper.engine.rules.fields import Resource, Track
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.text import listed


def settle(campaign: Campaign, record_id: str) -> None:
    """Bring a changed record, and whatever holds it, back within the rules."""
    record = campaign.get(record_id)
    pack = record if record.kind == "pack" else campaign.find(record.parent)
    if record.kind in packs.GEAR and pack and pack.kind == "pack":
        _refit(campaign, pack)
    _hold_limits(campaign, record_id)
    if record.kind == "pack" and record.parent:
        _hold_limits(campaign, record.parent)


def _refit(campaign: Campaign, record: Record) -> None:
    """Find new cells for items whose own are wrong. One that has no room leaves the pack."""
    pack = packs.read(campaign, record)
    astray = [
        item
        for item in pack.items
        if not item.cells
        or not item.cells <= pack.slots
        or shapes.turn_of(item.cells) not in shapes.TURNS[item["shape"]]
    ]
    room, places, spilled = pack.free([item.id for item in astray]), {}, []
    for item in astray:
        cells = pack.place_for(item, room) or frozenset()
        places[item.id] = (record.id if cells else record.parent, cells)
        room -= cells
        if not cells and item["shape"] != "none":
            spilled.append(item.name)
    with campaign.step("Refit") as step:
        if places:
            campaign.store.records.place(places)
        if spilled:
            step.notices.append(f"No room in {record.name} for {listed(spilled)}: now stored.")


def _hold_limits(campaign: Campaign, record_id: str) -> None:
    sheet = campaign.sheet(record_id)
    for field_id, value in sheet.corrections().items():
        field, before = sheet.kind.field(field_id), sheet[field_id]
        campaign.store.records.set_values(campaign.get(record_id), {field_id: value})
        if isinstance(field, Track | Resource):
            reason = sheet.cause(field.floor if value > before else field.ceiling)
            journal.changed(campaign, record_id, field_id, before, reason=reason)
