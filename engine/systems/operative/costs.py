"""What a check costs, what else may come of it, and how Fate can change it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tablekeeper.engine.rules import clocks, items, scenes, settings
from tablekeeper.engine.rules.effects import Amend, Change, Effect, Reroll, Tick
from tablekeeper.engine.rules.fields import Flag, Text
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.records import Record, Values
from tablekeeper.engine.rules.rolls import Played
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.systems.operative import chase, events, kit
from tablekeeper.engine.systems.operative.common import (
    clocks_for_time,
    event,
    no_fate,
    setback,
    thread,
)

FAILURES = ("fail", "catastrophe")
_SETBACKS = {
    "position": "Pinned down, cut off or in the open",
    "intel": "Something they know is lost or wrong",
}


def size(table: Table, inputs: Values, outcome: str, difficulty: str) -> int:
    """A success costs by its outcome, and a failure by how hard the task was."""
    if outcome == "clean":
        return 0
    if outcome in FAILURES:
        amount = {"routine": 1, "standard": 1, "risky": 2, "critical": 3}[difficulty]
    else:
        amount = settings.value(table, f"size_{outcome}")
    return min(3, amount + bool(inputs.get("unskilled")))


def offers(sheet: Sheet, played: Played, difficulty: str) -> Iterator[Offer]:
    paid = [taken.split(".")[1] for taken in played.taken if taken.startswith("cost.")]
    yield from events.alerts(sheet)
    if "chase" not in played.taken:
        yield from chase.ticking(sheet.table, played.about.get("scene"), played.result.outcome)
    if (amount := size(sheet.table, played.inputs, played.result.outcome, difficulty)) and len(
        paid
    ) < 2:
        group = "A second, minor cost (optional)" if paid else f"Choose the cost ({amount})"
        order = _bias(sheet, played)
        costs = [
            each
            for each in _costs(sheet, played, 1 if paid else amount)
            if each.id.split(".")[1] not in paid
        ]
        costs.sort(
            key=lambda each: (
                order.index(sort) if (sort := each.id.split(".")[1]) in order else len(order)
            )
        )
        yield from (replace(each, group=group) for each in costs)
    yield from _fate(sheet, played)
    yield from (
        each
        for each in _cross_effects(sheet, played)
        if each.id not in played.taken and not each.why_not
    )


def _bias(sheet: Sheet, played: Played) -> list[str]:
    """The option's leanings, and then the scene's."""
    system, scene = sheet.table.system, sheet.table.find(played.about.get("scene"))
    slots = [slot.bias for slot in system.scenes.slots if slot.id == played.about.get("slot")]
    driving = [chase.OPTIONS[slot][1]] if (slot := played.inputs.get("chase")) else []
    kind = scenes.type_of(system, scene) if scene else None
    return [sort for bias in (*driving, *slots, kind.bias if kind else ()) for sort in bias]


def _fate(sheet: Sheet, played: Played) -> Iterator[Offer]:
    """Fate is spent before anything else follows from the roll, so nothing is charged twice."""
    result, spend = played.result, Change(field="fate", by=-1)
    settled = any(not taken.startswith("fate.") for taken in played.taken)
    why_not = no_fate(sheet) or "Fate comes before the cost: undo that first." * settled
    missed = (
        all(die.face == 1 for die in result.dice)
        or result.figures["total"] < result.figures["target"]
    )
    if missed and "fate.reroll" not in played.taken:
        hint = "Roll again and keep the better outcome"
        yield Offer(
            "fate.reroll",
            "Reroll",
            (spend, Reroll(keep_better=True)),
            "Spend 1 Fate",
            hint,
            why_not,
        )
    if result.outcome == "catastrophe":
        softened, hint = (
            (spend, Amend(inputs={"downgraded": True})),
            "The catastrophe becomes an ordinary fail",
        )
        yield Offer("fate.downgrade", "Downgrade", softened, "Spend 1 Fate", hint, why_not)


def _costs(sheet: Sheet, played: Played, amount: int) -> Iterator[Offer]:
    table, scene = sheet.table, sheet.table.find(played.about.get("scene"))
    for track in map(sheet.kind.field, ("wounds", "stress", "heat")):
        yield Offer(
            f"cost.{track.id}", f"{track.title} +{amount}", (Change(field=track.id, by=amount),)
        )
    if running := clocks_for_time(table, scene):
        yield Offer(
            "cost.time",
            f"Time +{amount}",
            hint="Tick a clock",
            procedure=partial(_time, running, amount),
        )
    for name, hint in _SETBACKS.items():
        yield Offer(
            f"cost.{name}", name.capitalize(), hint=hint, procedure=partial(_setback, name, scene)
        )
    yield Offer(
        "cost.relationship", "Relationship", procedure=partial(_relationship, sheet, amount)
    )
    vehicle = table.find(played.inputs.get("vehicle") or None)
    if vehicle and not chase.disabled(table, vehicle):
        yield Offer(
            "cost.vehicle",
            f"{vehicle.name} +{amount}",
            (Change(record=vehicle.id, field="asset_stress", by=amount),),
            hint="Asset stress",
        )
    gear = kit.working(table, sheet.record)
    for armour in [item for item in gear if item["effect"] == "armour" and item["charges"]][:1]:
        effects = [
            Change(record=armour.id, field="charges", by=-1),
            setback("Position: knocked flat, but the armour held"),
        ]
        effects += kit.degrading(armour) if armour["charges"] == 1 else ()
        yield Offer(
            "cost.wounds.armour",
            "Armour: Position",
            tuple(effects),
            hint=f"{armour.name} turns Wounds into Position",
        )
    if any(item["effect"] == "fast" for item in gear) or (
        vehicle and "fast" in map(str.lower, items.tags(vehicle))
    ):
        yield Offer(
            "cost.time.fast",
            f"Fast: Heat +{amount}",
            (Change(field="heat", by=amount),),
            hint="Fast turns Time into Heat",
        )


def _time(running: list[Record], amount: int, ask: Asking) -> Iterator[Effect]:
    clock = ask.record("clock", "Clock", running)
    complete = amount >= 3 and ask(Flag(id="complete", label="Complete the clock"))
    yield Tick(record=clock.id, by=clocks.read(clock).left if complete else amount)


def _setback(name: str, scene: Record | None, ask: Asking) -> Iterator[Effect]:
    what = (
        ask(Text(id="what", label="What happened", hint=_SETBACKS[name])).strip() or _SETBACKS[name]
    )
    on_scene = scene and ask(Flag(id="on_scene", label="It is on the scene, for everyone"))
    yield setback(f"{name.capitalize()}: {what}", scene.id if scene and on_scene else "")


def _relationship(sheet: Sheet, amount: int, ask: Asking) -> Iterator[Effect]:
    ways = {
        "trust": f"Trust −{min(2, amount)}",
        "burned": "A contact burns",
        "ally": "An ally wavers",
    }
    ways |= {"partner": "A partner is strained"} if settings.value(sheet.table, "intimacy") else {}
    way = ask.one_of("way", "Relationship", ways)
    if way == "trust":
        yield Change(field="trust", by=-min(2, amount))
    else:
        yield (
            thread("burned", "A contact")
            if way == "burned"
            else setback(f"Relationship: {ways[way].lower()}")
        )


def _cross_effects(sheet: Sheet, played: Played) -> Iterator[Offer]:
    group, slot, failed = (
        "It may also be",
        played.about.get("slot"),
        played.result.outcome in FAILURES,
    )
    if "edge" in (slot, played.inputs.get("chase")):
        yield event(sheet, group, "A line crossed: Moral", "moral", 1)
    if not failed:
        return
    if played.inputs.get("trigger"):
        froze = (Change(field="stress", by=1), setback("Position: frozen or panicking"))
        yield Offer("trigger.failed", "They freeze: Stress +1", froze, group)
    else:
        yield event(sheet, group, "Pressure: Stress", "stress", 1)
    if slot == "friction" or played.inputs.get("chase"):
        yield event(sheet, group, "A beating: Wounds", "wounds", 1)
    for item in kit.working(sheet.table, sheet.record):
        if item.id in played.inputs.get("gear", ()):
            yield Offer(
                f"degrade.{item.id}", f"{item.name} degrades", tuple(kit.degrading(item)), group
            )
    if played.result.outcome == "catastrophe":
        yield event(sheet, group, "A great story: Fate", "fate", 1)
