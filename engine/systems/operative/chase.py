"""Vehicles, and the chase of three clocks: Escape, Capture and Identify."""

from collections.abc import Iterator, Mapping
from functools import partial

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import clocks, scenes, settings
from tablekeeper.engine.rules.effects import Add, Effect, Remove, SetUp, Tell, Tick
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.systems.operative.common import remark

LENGTH = 4
CLOCKS = {
    "escape": ("green", "They get away."),
    "capture": ("red", "They are cornered."),
    "identify": ("purple", "Their cover is burned."),
}
# Each option: what it is, and the costs that it leans to.
OPTIONS = {
    "flow": ("Go flat out, and accept the risk", ("heat", "vehicle")),
    "friction": ("Make the other side react", ("position",)),
    "pivot": ("Take another route, if they know one", ("intel", "time")),
    "edge": ("Give something up", ("vehicle", "relationship")),
}


def disabled(table: Table, vehicle: Record) -> bool:
    return bool(vehicle["asset_stress"] >= Sheet(table, vehicle)["stress_limit"])


def drivable(table: Table) -> list[Record]:
    return [each for each in table.records(["vehicle"]) if not disabled(table, each)]


def of_vehicle(sheet: Sheet) -> Iterator[Offer]:
    if not 3 <= (count := len(sheet["gear_tags"])) <= 6:
        yield remark(f"A vehicle has 3 to 6 tags, and this one has {count}.")


def chase_clocks(table: Table, scene_id: str | None) -> dict[str, Record]:
    return {
        clock["chase"]: clock for clock in scenes.of(table, scene_id, "clock") if clock["chase"]
    }


def ended(running: Mapping[str, Record]) -> list[str]:
    return [
        role
        for role in ("escape", "capture")
        if role in running and clocks.read(running[role]).full
    ]


def starting(sheet: Sheet) -> Iterator[Offer]:
    if not chase_clocks(sheet.table, sheet.record.id):
        start = (
            Add(
                kind="clock",
                name=role.capitalize(),
                fields={"chase": role, "segments": LENGTH, "colour": colour, "when_full": end},
            )
            for role, (colour, end) in CLOCKS.items()
        )
        yield Offer(
            "chase.start",
            "Chase by clocks",
            (Tell(text="becomes a chase"), *start),
            hint="Escape, Capture and Identify",
        )


def of_scene(sheet: Sheet) -> Iterator[Offer]:
    if not (running := chase_clocks(sheet.table, sheet.record.id)):
        return
    if over := ended(running):
        yield remark(
            "Both filled at once: you decide how it ends." if over[1:] else CLOCKS[over[0]][1],
            "Chase",
        )
    for slot, (words, _) in () if over else OPTIONS.items():
        yield Offer(
            f"chase.{slot}",
            slot.upper(),
            (),
            "Chase",
            words,
            procedure=partial(_drive, sheet, slot),
        )
    yield Offer(
        "chase.end",
        "Clear the chase",
        tuple(Remove(record=clock.id) for clock in running.values()),
        "Chase",
    )


def ticking(table: Table, scene_id: str | None, outcome: str) -> Iterator[Offer]:
    running = chase_clocks(table, scene_id)
    row = next(
        (row for row in settings.value(table, "chase_ticks") if row["outcome"] == outcome), None
    )
    if row and running and not ended(running):
        moved = [role for role in running if row[role] and not clocks.read(running[role]).full]
        label = ", ".join(f"{role.capitalize()} +{row[role]}" for role in moved)
        if moved:
            yield Offer(
                "chase",
                label,
                tuple(Tick(record=running[role].id, by=row[role]) for role in moved),
                "The chase",
            )


def _drive(scene: Sheet, slot: str, ask: Asking) -> Iterator[Effect]:
    table = scene.table
    if not (party := scenes.party(table, table.find(scene.record.parent))):
        raise Refusal("There is no operative to drive.")
    vehicles = sorted(drivable(table), key=lambda each: each.id not in scene["cast"])
    here = [each for each in vehicles if each.id in scene["cast"]][:1]
    vehicle = (
        here[0].id
        if here
        else ask.one_of(
            "vehicle", "In", {each.id: each.name for each in vehicles} | {"foot": "On foot"}
        )
    )
    answers = {"stat": "reflex", "chase": slot} | (
        {"proficiency": "ground"} if vehicle == "foot" else {"vehicle": vehicle}
    )
    yield SetUp(record=ask.record("driver", "Who leads", party).id, roll="check", answers=answers)
