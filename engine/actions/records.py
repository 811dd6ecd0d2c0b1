"""Making, changing, copying and deleting records of any kind."""

from collections.abc import Sequence
from dataclasses import replace

from tablekeeper.engine.actions import journal, upkeep
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import copies, packs, pictures
from tablekeeper.engine.rules.fields import (
    AnyField,
    Choice,
    Number,
    Resource,
    Text,
    Track,
    parse_name,
)
from tablekeeper.engine.rules.records import Record, Value, Values, Visibility
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import descendants
from tablekeeper.engine.text import counted


def create(
    campaign: Campaign,
    kind: str,
    name: str = "",
    values: Values | None = None,
    *,
    parent: str | None = None,
    visibility: Visibility = Visibility.PUBLIC,
) -> str:
    """Add a record and return its id. With no name it gets a free one, such as "New NPC 2"."""
    spec = campaign.system.kind(kind)
    name = parse_name(name) if name else free_name(campaign, spec.id, f"New {spec.noun}")
    record = Record(spec.id, name, parent=parent, visibility=visibility, values=spec.defaults)
    with campaign.step(f"Add {name}"):
        check_parent(campaign, record)
        campaign.store.records.add([record, *copies.starting_gear(campaign.system, record)])
        _write(campaign, record.id, values or {})
    return record.id


def rename(campaign: Campaign, record_id: str, name: str) -> None:
    record, name = campaign.get(record_id), parse_name(name)
    with campaign.step(
        f"Name the {campaign.system.kind(record.kind).noun} {name}", f"{record_id}/"
    ):
        campaign.store.records.update(replace(campaign.get(record_id), name=name))


def set_field(
    campaign: Campaign, record_id: str, field_id: str, raw: object, cause: str | None = None
) -> None:
    """Set a value by hand. A run of typing is one step, and a track's change is journalled."""
    sheet = campaign.sheet(record_id)
    field = sheet.kind.field(field_id)
    merge = f"{record_id}.{field.id}" if isinstance(field, Text) else None
    with campaign.step(_label(sheet, field, field.parse(raw)), merge):
        before = campaign.sheet(record_id)[field.id]
        _write(campaign, record_id, {field.id: raw})
        if isinstance(field, Track | Resource):
            journal.changed(campaign, record_id, field.id, before, cause=cause)


def change(
    campaign: Campaign, record_id: str, field_id: str, by: int, cause: str | None = None
) -> None:
    """Move a number up or down, stopping at its floor or ceiling."""
    sheet = campaign.sheet(record_id)
    field = sheet.kind.field(field_id)
    if not isinstance(field, Number):
        raise Refusal(f"{field.title} is not a number.")
    low, high = sheet.bounds(field)
    set_field(campaign, record_id, field.id, max(low, min(high, sheet[field.id] + by)), cause)


def set_picture(campaign: Campaign, record_id: str, data: bytes | None) -> None:
    """Store a picture that has already been scaled down. None removes it."""
    record = campaign.get(record_id)
    with campaign.step(f"{'Set' if data else 'Remove'} the picture of {record.name}"):
        picture = campaign.store.records.add_picture(pictures.check(data)) if data else None
        campaign.store.records.update(replace(campaign.get(record_id), picture=picture))


def duplicate(campaign: Campaign, record_id: str) -> str:
    """Copy a record with all that it holds, and return the copy's id."""
    original = campaign.get(record_id)
    with campaign.step(f"Duplicate {original.name}"):
        copy, *contents = copies.copied([original, *descendants(campaign, record_id)])
        if original.kind in packs.GEAR:
            loosened = {"fixed": False} if original.kind == "pack" else {}
            copy = replace(copy, cells=frozenset(), values={**copy.values, **loosened})
        else:
            copy = replace(copy, name=free_name(campaign, copy.kind, copy.name))
        campaign.store.records.add([copy, *contents])
        upkeep.settle(campaign, copy.id)
    return copy.id


def delete(campaign: Campaign, record_ids: Sequence[str]) -> None:
    """Move records, with all that they hold, to the trash."""
    doomed = [campaign.get(record_id) for record_id in record_ids]
    what = doomed[0].name if len(doomed) == 1 else counted(len(doomed), "record")
    with campaign.step(f"Delete {what}"):
        for record in doomed:
            if record.kind == "pack" and record["fixed"] and campaign.find(record.parent):
                raise Refusal(f"{record.name} is part of whoever has it, and cannot be deleted.")
            if campaign.find(record.id):
                contents = [held.id for held in descendants(campaign, record.id)]
                campaign.store.records.trash(record.id, contents)


def free_name(campaign: Campaign, kind: str, name: str) -> str:
    alike = campaign.listing(kind, copies.stem_of(name))
    return copies.next_name(name, [listed.name for listed in alike])


def check_parent(campaign: Campaign, record: Record) -> None:
    if record.parent:
        kind, holder = campaign.system.kind(record.kind), campaign.get(record.parent)
        if not kind.may_be_in(campaign.system.kind(holder.kind)):
            raise Refusal(f"The {kind.noun} {record.name} cannot be inside {holder.name}.")


def _write(campaign: Campaign, record_id: str, values: Values) -> None:
    """Store values in the sheet's order, which puts a limit before the number that it limits."""
    kind = campaign.sheet(record_id).kind
    given = {kind.field(name).id: raw for name, raw in values.items()}
    for field in kind.fields.values():
        if field.id in given:
            sheet = campaign.sheet(record_id)
            checked = sheet.checked(field, given[field.id])
            campaign.store.records.set_values(sheet.record, {field.id: checked})
    upkeep.settle(campaign, record_id)


def _label(sheet: Sheet, field: AnyField, value: Value) -> str:
    subject = f"{field.title} of {sheet.record.name}"
    if isinstance(field, Number | Choice) and field.show(value):
        return f"Set {subject} to {field.show(value)}"
    return f"Edit {subject}"
