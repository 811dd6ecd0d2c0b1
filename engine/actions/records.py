"""Makes, changes, copies and deletes records of any kind."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.engine.actions import consistency, journal, revealing, secrets
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted, fold
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import pictures
from tablekeeper.engine.model.fields import (
    Amount,
    AnyField,
    Choice,
    Flag,
    Number,
    Resource,
    Text,
    Track,
)
from tablekeeper.engine.model.record_header import VISIBILITY, parse_name, parse_tags
from tablekeeper.engine.model.records import Record, Value, Values, Visibility
from tablekeeper.engine.rules.core import copies, settings
from tablekeeper.engine.rules.core.reader import ancestors, descendants
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import burden, packs
from tablekeeper.engine.rules.gear.views import Gear
from tablekeeper.engine.rules.story import places, until_play


def create(
    campaign: Campaign,
    kind: str,
    name: str = "",
    values: Values | None = None,
    *,
    parent: str | None = None,
    visibility: Visibility | None = None,
    until_met: bool = False,
) -> str:
    """Add a record and return its id. With no name it gets a free one, such as "New NPC 2".

    Unless it is given a visibility, a mission, a scene or an NPC is hidden until it comes into
    play. With `until_met`, so is a piece of lore or a stash.
    """
    spec = campaign.system.kind(kind)
    group = (values or {}).get(spec.spec.grouped_by)
    noun = next((it for it, _, of in spec.groups if group in of.values()), spec.noun)
    name = parse_name(name) if name else free_name(campaign, spec.id, f"New {noun}")
    record = Record(spec.id, name, parent=parent, values=spec.defaults)
    if visibility:
        record = replace(record, visibility=visibility)
    elif until_met or spec.id in until_play.KINDS:
        record = until_play.hidden(campaign.system, record)
    with campaign.step(f"Add {name}"):
        check_parent(campaign, record)
        campaign.store.records.add([record, *_starting_gear(campaign, record)])
        numbers = (
            each for each in spec.fields.values() if isinstance(each, Number) and each.default_from
        )
        start = {each.id: settings.value(campaign, each.default_from) for each in numbers}
        given = {**start, **(values or {})}
        if record.values.get(until_play.FIELD):  # a library entry's values must not undo that
            given.pop(until_play.FIELD, None)
        write(campaign, record.id, given)
        campaign.store.mentions.adopt()
    return record.id


def rename(campaign: Campaign, record_id: str, name: str, *, typing: bool = False) -> None:
    """Rename a record, and the links to it.

    A name that is still being typed takes up no broken links.
    """
    record, name = campaign.get(record_id), parse_name(name)
    groups = campaign.system.kind(record.kind).groups
    noun = next(
        (it for it, _, values in groups if values.items() <= record.values.items()), "record"
    )
    with campaign.step(f"Name the {noun} {name}", f"{record_id}/"):
        if name != record.name and not campaign.store.history.is_continuing(f"{record_id}/"):
            secrets.keep_withheld(campaign, [record], names=True)
        campaign.store.records.update(replace(campaign.get(record_id), name=name))
        if not typing:
            campaign.store.mentions.adopt()


def set_visibility(campaign: Campaign, record_ids: Sequence[str], visibility: str) -> None:
    chosen = Visibility(VISIBILITY.parse(visibility))
    with campaign.step(f"Make {_named(campaign, record_ids)} {VISIBILITY.show(chosen).lower()}"):
        for record in map(campaign.get, record_ids):
            revealing.set_visibility(campaign, record, chosen)


def hide_until_play(campaign: Campaign, record_ids: Sequence[str]) -> None:
    """Hide records, until running or meeting them reveals them."""
    with campaign.step(f"Hide {_named(campaign, record_ids)} until play"):
        for record in map(campaign.get, record_ids):
            revealing.set_visibility(campaign, record, Visibility.HIDDEN, waiting=True)


def reveal(campaign: Campaign, record_id: str) -> None:
    """Make a record public. What holds it comes too, if that was hidden only until play."""
    for holder in ancestors(campaign, campaign.get(record_id)):
        waits = until_play.waits(campaign.system, holder)
        if holder.visibility is not Visibility.PUBLIC and not waits:
            raise Refusal(f"It is in {holder.name}, which is not public. Reveal that first.")
    record = campaign.get(record_id)
    with campaign.step(f"Reveal {record.name}"):
        if record.visibility is not Visibility.PUBLIC:
            set_visibility(campaign, [record_id], Visibility.PUBLIC)
            journal.in_play(campaign, record_id, "is revealed")
        revealing.bring_into_play(campaign, [record_id])


def tag(campaign: Campaign, record_ids: Sequence[str], add: object = (), remove: str = "") -> None:
    """Add tags, given as a list or with commas between them, or remove one."""
    with campaign.step(f"{'Untag' if remove else 'Tag'} {_named(campaign, record_ids)}"):
        for record in map(campaign.get, record_ids):
            kept = [name for name in record.tags if fold(name) != fold(remove)]
            campaign.store.records.update(
                replace(record, tags=parse_tags([*kept, *parse_tags(add)]))
            )


def move(campaign: Campaign, record_id: str, parent: str | None) -> None:
    """Give a scene, clue, place or the like to another holder, where it comes last."""
    record = campaign.get(record_id)
    with campaign.step(
        f"Move {record.name} to {campaign.get(parent).name if parent else 'the campaign'}"
    ):
        if record.kind in packs.GEAR:
            raise Refusal(f"{record.name} is gear, and moves by the rules for packs.")
        check_parent(campaign, replace(record, parent=parent))
        campaign.store.records.place({record_id: (parent, frozenset())})


def reorder(campaign: Campaign, record_id: str, before: str | None) -> None:
    """Put a record ahead of another that its parent holds or, with None, last."""
    record = campaign.get(record_id)
    with campaign.step(f"Reorder {record.name}"):
        order = [each.id for each in campaign.children(record.parent or "") if each.id != record_id]
        if before != record_id:
            order.insert(order.index(before) if before in order else len(order), record_id)
            campaign.store.records.arrange(order)


def set_field(
    campaign: Campaign, record_id: str, field_id: str, raw: object, cause: str | None = None
) -> None:
    """Set a value by hand. A run of typing is one step, and a track's change is journalled."""
    sheet = campaign.sheet(record_id)
    field = sheet.kind.field(field_id)
    merge = f"{record_id}.{field.id}" if isinstance(field, Text) else None
    with campaign.step(_label(sheet, field, field.parse(raw)), merge):
        before = campaign.sheet(record_id)[field.id]
        following = campaign.system.hooks.following(sheet, field.id, field.parse(raw))
        write(campaign, record_id, {field.id: raw, **following})
        in_play = isinstance(field, Amount) and field.id == "purse" and campaign.setting("night")
        tracked = isinstance(field, Number) and field in sheet.kind.tracks
        if in_play or tracked or isinstance(field, Track | Resource):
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
        if record.values.get("picture_crop") and can_crop(campaign):
            write(campaign, record_id, {"picture_crop": ""})


def can_crop(campaign: Campaign) -> bool:
    return "picture_crops" in campaign.system.features


def crop_picture(campaign: Campaign, record_id: str, crop: pictures.Crop) -> None:
    """Choose the part of a record's picture that cards and portraits show."""
    with campaign.step(f"Crop the picture of {campaign.get(record_id).name}"):
        write(campaign, record_id, {"picture_crop": str(crop)})


def duplicate(campaign: Campaign, record_id: str) -> str:
    """Copy a record with all that it holds, and return the copy's id."""
    original = campaign.get(record_id)
    with campaign.step(f"Duplicate {original.name}"):
        copy, *contents = unplayed_copies(campaign, original)
        if original.kind in packs.GEAR:
            loosened = {"fixed": False} if original.kind == "pack" else {}
            copy = replace(copy, cells=frozenset(), values={**copy.values, **loosened})
        else:
            copy = replace(copy, name=free_name(campaign, copy.kind, copy.name))
        campaign.store.records.add([copy, *contents])
        consistency.settle(campaign, copy.id)
        if original.kind == "scene" and original.parent:
            order = [each.id for each in campaign.children(original.parent)]
            reorder(campaign, copy.id, order[order.index(record_id) + 1])
    return copy.id


def unplayed_copies(campaign: Campaign, original: Record) -> list[Record]:
    """Return new copies of a record and all that it holds, ready to be added."""
    return [until_play.unplayed(campaign.system, it) for it in copies.fresh(campaign, original)]


def duplicate_all(campaign: Campaign, record_ids: Sequence[str]) -> list[str]:
    with campaign.step(f"Duplicate {_named(campaign, record_ids)}"):
        return [duplicate(campaign, record_id) for record_id in record_ids]


def delete(campaign: Campaign, record_ids: Sequence[str]) -> None:
    """Move records, with all that they hold, to the trash."""
    doomed = [campaign.get(record_id) for record_id in record_ids]
    with campaign.step(f"Delete {_named(campaign, record_ids)}"):
        for record in doomed:
            if record.kind == "pack" and Gear(record).fixed and campaign.find(record.parent):
                raise Refusal(f"{record.name} is part of whoever has it, and cannot be deleted.")
            if record.id in packs.FIXED_STASHES:
                raise Refusal(f"{packs.FIXED_STASHES[record.id]} cannot be deleted.")
            if campaign.find(record.id):
                contents = descendants(campaign, record.id)
                secrets.keep_withheld(campaign, [record, *contents], names=True, texts=True)
                with consistency.parting(campaign, record):
                    campaign.store.records.trash(record.id, [held.id for held in contents])


def free_name(campaign: Campaign, kind: str, name: str) -> str:
    alike = campaign.listing(kind, copies.stem_of(name))
    return copies.next_name(name, [listed.name for listed in alike])


def check_parent(campaign: Campaign, record: Record) -> None:
    if record.parent:
        kind, holder = campaign.system.kind(record.kind), campaign.get(record.parent)
        if not kind.may_be_in(campaign.system.kind(holder.kind)):
            raise Refusal(f"The {kind.noun} {record.name} cannot be inside {holder.name}.")
        if kind.id == "lore" and (why_not := places.why_not_inside(campaign, record, holder)):
            raise Refusal(why_not)


def write(campaign: Campaign, record_id: str, values: Values) -> None:
    """Store values inside a step, in the sheet's order, which puts a limit before its number."""
    before = campaign.get(record_id)
    kind = campaign.system.kind(before.kind)
    given = {kind.field(name).id: raw for name, raw in values.items()}
    if rewritten := {
        key: before[key]
        for key in kind.secret_texts
        if key in given and not campaign.store.history.is_continuing(f"{record_id}.{key}")
    }:
        secrets.keep_withheld(campaign, [replace(before, values=rewritten)], texts=True)
    for field in kind.fields.values():
        if field.id in given:
            sheet = campaign.sheet(record_id)
            checked = sheet.checked(field, given[field.id])
            changed = {field.id: checked}
            for pool in kind.fields.values():  # a pool that had no maximum before starts full
                if isinstance(pool, Resource) and pool.ceiling == field.id and not sheet[field.id]:
                    changed[pool.id] = checked
            campaign.store.records.set_values(sheet.record, changed)
    consistency.settle(campaign, record_id)
    if before.kind == "scene" and "cast" in given:
        cast = campaign.get(record_id)["cast"]
        consistency.tell_apart(campaign, cast, newcomers := set(cast) - set(before["cast"]))
        consistency.bring_back(campaign, newcomers)
    revealing.follow_edit(campaign, before)


def _starting_gear(campaign: Campaign, owner: Record) -> list[Record]:
    gear = copies.starting_gear(campaign.system, owner)
    return gear if burden.is_on(campaign) else [burden.enlarged(campaign.system, it) for it in gear]


def _named(campaign: Campaign, record_ids: Sequence[str]) -> str:
    return (
        campaign.get(record_ids[0]).name
        if len(record_ids) == 1
        else counted(len(record_ids), "record")
    )


def _label(sheet: Sheet, field: AnyField, value: Value) -> str:
    subject = f"{field.title} of {sheet.record.name}"
    if isinstance(field, Number | Choice) and field.show(value):
        return f"Set {subject} to {field.show(value)}"
    if isinstance(field, Flag):
        return f"{'Mark' if value else 'Clear'} {field.title} for {sheet.record.name}"
    return f"Edit {subject}"
