"""What an item or a pack is like, and what state it is in."""

from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.engine.rules import packs
from tablekeeper.engine.rules.effects import Effect, Put, Remove, Set, Tell
from tablekeeper.engine.rules.fields import Tone
from tablekeeper.engine.rules.records import Record, Value, Values
from tablekeeper.engine.rules.table import Table, descendants
from tablekeeper.engine.text import fold

_TONES: dict[str, Tone] = {
    "tool": "blue",
    "weapon": "red",
    "armour": "purple",
    "supply": "green",
    "relic": "amber",
    "material": "grey",
}
_OWN_STORY = ("quantity", "came_from", "came_from_note")


class Look(NamedTuple):
    """What a tile shows besides the name."""

    icon: str
    tone: Tone
    remark: str


def tags(gear: Record) -> list[str]:
    return [row["name"] for row in gear["gear_tags"] if row["name"] and row["state"] != "removed"]


def state(table: Table, gear: Record) -> str:
    """Carried, Stored or Spent."""
    if gear.values.get("spent"):
        return "Spent"
    on_someone = gear.kind == "pack" or gear.cells or gear["shape"] == "none"
    return "Carried" if on_someone and packs.carrier_of(table, gear) else "Stored"


def why_unusable(table: Table, gear: Record) -> str:
    """Only gear that is carried and unbroken gives its tags."""
    found = state(table, gear)
    return found if found != "Carried" else "Broken" if gear["broken"] else ""


def usable(table: Table, carrier: Record) -> list[Record]:
    return [item for item in packs.carried(table, carrier) if not why_unusable(table, item)]


def owned(table: Table, carrier: Record) -> list[Record]:
    return [each for each in descendants(table, carrier.id) if each.kind in packs.GEAR]


def spending(table: Table, item: Record) -> Iterator[Effect]:
    """One of a stack is used up. The last is kept, Spent and out of its slot, for a refit."""
    owner = packs.carrier_of(table, item)
    yield (
        Tell(record=owner.id, text="spends {other}", other=item.id)
        if owner
        else Tell(record=item.id, text="is Spent")
    )
    if item["quantity"] > 1:
        yield Remove(record=item.id)
        return
    if owner:
        yield Put(record=item.id, holder=owner.id, stored=True)
    yield Set(record=item.id, field="spent", to=True)


def restoring(table: Table, item: Record) -> Iterator[Effect]:
    yield Set(record=item.id, field="spent", to=False)
    yield Tell(record=item.id, text="is restored")
    if owner := packs.carrier_of(table, item):
        yield Put(record=item.id, holder=owner.id)


def alike(first: Record, second: Record) -> bool:
    """Whether two items can be one stack."""

    def essence(item: Record) -> tuple[object, ...]:
        values = {key: value for key, value in item.values.items() if key not in _OWN_STORY}
        return item.kind, fold(item.name), item.visibility, item.picture, values

    return first.id != second.id and first.kind == "item" and essence(first) == essence(second)


def corrected(table: Table, copy: Record, entry: Record) -> Values:
    """A copy's values with its library entry's corrections, keeping its own wear and history."""
    fields = table.system.kind(copy.kind).fields
    values: dict[str, Value] = {
        key: copy[key] if fields[key].resets else value
        for key, value in entry.values.items()
        if key in fields
    }
    worn = {row["was"] or row["name"]: row for row in copy["gear_tags"] if row["state"] != "sound"}
    kept = [worn.pop(row["name"], row) for row in entry["gear_tags"]]
    values["gear_tags"] = (
        *kept,
        *(row for row in worn.values() if row["state"] == "distorted" and not row["was"]),
    )
    if copy.kind == "item":
        states = {row["name"]: row["state"] for row in copy["action_cards"]}
        values["action_cards"] = tuple(
            row | {"state": states.get(row["name"], "ready")} for row in entry["action_cards"]
        )
        values["charges"] = max(0, entry["charges_max"] - (copy["charges_max"] - copy["charges"]))
    return values


def look(gear: Record) -> Look:
    if gear.kind == "pack":
        return Look("gear", "grey", f"Burden {gear['burden']}")
    icon, full, most = gear["icon"] or gear["category"], gear["charges"], gear["charges_max"]
    for fault in ("broken", "spent", "degraded"):
        if gear.values.get(fault):
            return Look(icon, "grey", fault.capitalize())
    charges = "●" * full + "○" * (most - full) if most <= 4 else f"{full}/{most}"
    worn = [f"~{row['name']}" for row in gear["gear_tags"] if row["state"] == "distorted"]
    words = ", ".join(worn or tags(gear))
    count = f"×{gear['quantity']}" * (gear["quantity"] > 1)
    return Look(icon, _TONES[gear["category"]], " ".join(filter(None, (count, charges, words))))


def description(table: Table, gear: Record) -> str:
    """For a tooltip or a screen reader."""
    if gear.kind == "pack":
        lost = f", {gear['lost_slots']} lost" * bool(gear["lost_slots"])
        facts = [
            f"{gear['columns']} × {gear['rows']} slots{lost}",
            look(gear).remark,
            "conspicuous" * gear["conspicuous"],
        ]
    else:
        facts = [
            f"{gear['category'].capitalize()}, "
            f"{'no slot' if gear['shape'] == 'none' else gear['shape']}",
            f"{gear['quantity']} of them" * (gear["quantity"] > 1),
            f"{gear['charges']} of {gear['charges_max']} charges" * bool(gear["charges_max"]),
        ]
    facts += ["" if gear.in_library else state(table, gear), "Broken" * gear["broken"]]
    named = [
        row["name"] + f" ({row['state']})" * (row["state"] != "sound") for row in gear["gear_tags"]
    ]
    return "\n".join(
        filter(None, [" · ".join(filter(None, facts)), ", ".join(named), gear["notes"][:300]])
    )
