"""Vehicles, and the chase of three clocks: Escape, Capture and Identify."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import percent
from tablekeeper.engine.model.effects import Add, Effect, Remove, Set, SetUp, Tell, Tick
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.core import clocks, settings
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.rolls import Plan
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear.views import Gear
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.engine.systems.operative import access
from tablekeeper.engine.systems.operative.shared_effects import burned_cover, remark

LENGTH = 4
DEGRADED, COMPROMISED = 1, 2
"""The asset stress at which a vehicle reaches each state."""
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


class Lead(NamedTuple):
    """One of the party at the head of a chase."""

    who: Record
    plan: Plan
    chance: float


def disabled(reader: CampaignReader, vehicle: Record) -> bool:
    return bool(vehicle["asset_stress"] >= Sheet(reader, vehicle)["stress_limit"])


def drivable(reader: CampaignReader) -> list[Record]:
    return [each for each in reader.records(["vehicle"]) if not disabled(reader, each)]


def of_vehicle(sheet: Sheet) -> Iterator[Offer]:
    if not 3 <= (count := len(Gear(sheet.record).gear_tags)) <= 6:
        yield remark(f"A vehicle has 3 to 6 tags, and this one has {count}.")
    yield from map(remark, access.of_vehicle(sheet))


def chase_clocks(reader: CampaignReader, scene_id: str | None) -> dict[str, Record]:
    return {
        clock["chase"]: clock for clock in scenes.of(reader, scene_id, "clock") if clock["chase"]
    }


def ended(running: Mapping[str, Record]) -> list[str]:
    return [
        role
        for role in ("escape", "capture")
        if role in running and clocks.read(running[role]).full
    ]


def starting(sheet: Sheet) -> Iterator[Offer]:
    if not chase_clocks(sheet.reader, sheet.record.id):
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
    if not (running := chase_clocks(sheet.reader, sheet.record.id)):
        return
    if over := ended(running):
        both = "Both filled at once: you decide how it ends."
        yield remark(both if over[1:] else CLOCKS[over[0]][1])
    else:
        yield from _forecast(sheet)
        yield from _options(sheet)
    party = scenes.party(sheet.reader, sheet.reader.find(sheet.record.parent))
    yield from identified(sheet.reader, sheet.record.id, party)
    yield _clearing(running)


def in_prep(sheet: Sheet) -> Iterator[Offer]:
    if running := chase_clocks(sheet.reader, sheet.record.id):
        yield remark("A chase by clocks. To ease it, shorten Escape or lengthen Capture.")
        yield from _forecast(sheet) if not ended(running) else ()
        yield _clearing(running)


def _clearing(running: Mapping[str, Record]) -> Offer:
    told = (Tell(text=f"· {CLOCKS[role][1].rstrip('.')}") for role in ended(running))
    cleared = (Remove(record=clock.id) for clock in running.values())
    return Offer("chase.end", "Clear the chase", (*told, *cleared))


def ticking(reader: CampaignReader, played: MadeRoll) -> Iterator[Offer]:
    """Yield the offer to move the chase's clocks. A Compromised vehicle adds 1 to Identify."""
    running = chase_clocks(reader, played.about.get("scene"))
    if not running or ended(running):
        return
    rows = settings.value(reader, "chase_ticks")
    row: Values = next((row for row in rows if row["outcome"] == played.result.outcome), {})
    traced = played.inputs.get("asset_stress", 0) >= COMPROMISED
    ticks = {
        role: by
        for role, clock in running.items()
        if (by := row.get(role, 0) + (traced and role == "identify"))
        and not clocks.read(clock).full
    }
    if ticks:
        yield Offer(
            "chase",
            ", ".join(f"{role.capitalize()} +{by}" for role, by in ticks.items()),
            tuple(Tick(record=running[role].id, by=by) for role, by in ticks.items()),
            "The chase",
            "A Compromised vehicle can be traced" * (traced and "identify" in ticks),
        )


def identified(
    reader: CampaignReader, scene_id: str | None, people: Sequence[Record]
) -> Iterator[Offer]:
    """Yield the offer to enter one person's burned cover in the ledger, once Identify is full."""
    clock = chase_clocks(reader, scene_id).get("identify")
    if clock and people and clocks.read(clock).full and not clock["in_ledger"]:
        yield Offer(
            "chase.burned",
            "Cover burned",
            (Set(record=clock.id, field="in_ledger", to=True),),
            "Identify is full",
            "A Burned entry in the ledger",
            procedure=partial(_burn, people),
        )


def _burn(people: Sequence[Record], ask: Prompter) -> Iterator[Effect]:
    who = ask.record("who", "Whose cover", people)
    yield Tell(record=who.id, text="is identified, and their cover is burned")
    yield burned_cover(who.id)


def vehicle_in(reader: CampaignReader, scene: Record) -> Record | None:
    return next((each for each in drivable(reader) if each.id in Scene(scene).cast), None)


def answers(scene: Record, vehicle: Record | None, slot: str = "") -> Values:
    """Return the answers for a check to drive or run.

    It is as hard as the scene's option of that slot, or else as its first.
    """
    found = {"stat": "reflex"} | ({"vehicle": vehicle.id} if vehicle else {"proficiency": "ground"})
    if rows := [row for row in Scene(scene).options if row["slot"] == slot] or Scene(scene).options:
        found["difficulty"] = rows[0]["difficulty"]
    return found | ({"chase": slot} if slot else {})


def leads(reader: CampaignReader, scene: Record, given: Values) -> list[Lead]:
    """Return those of the party who can make a check, with the likeliest to succeed first."""
    check, found = System.of(reader.system).rolls["check"], []
    for each in scenes.party(reader, reader.find(scene.parent)):
        plan = check.plan(Sheet(reader, each), given)
        if not plan.why_not:
            found.append(Lead(each, plan, check.success(plan.inputs)))
    return sorted(found, key=lambda lead: -lead.chance)


def _forecast(sheet: Sheet) -> Iterator[Offer]:
    reader, scene = sheet.reader, sheet.record
    vehicle = vehicle_in(reader, scene)
    for contest in System.of(reader.system).hooks.contests(reader, scene):
        who = leads(reader, scene, answers(scene, vehicle))[0].who
        riding = f"in {vehicle.name}" if vehicle else "on foot"
        yield remark(f"{contest.headline()}, if {who.name} leads {riding}.")


def _options(sheet: Sheet) -> Iterator[Offer]:
    """Yield each chase option, with the roll and the chance of whoever is best at it."""
    reader, scene = sheet.reader, sheet.record
    vehicle = vehicle_in(reader, scene)
    for slot, (words, _) in OPTIONS.items():
        label = slot.upper()
        for _, plan, chance in leads(reader, scene, answers(scene, vehicle, slot))[:1]:
            label += f" · {plan.title} · {percent(chance)}"
            words += f". {plan.formula}"
        drive = partial(_drive, sheet, slot)
        yield Offer(f"chase.{slot}", label, hint=words, procedure=drive)


def _drive(sheet: Sheet, slot: str, ask: Prompter) -> Iterator[Effect]:
    reader, scene = sheet.reader, sheet.record
    if (vehicle := vehicle_in(reader, scene)) is None:
        ways = {"foot": "On foot"} | {each.id: each.name for each in drivable(reader)}
        vehicle = reader.find(ask.one_of("vehicle", "How", ways))
    given = answers(scene, vehicle, slot)
    if not (party := leads(reader, scene, given)):
        raise Refusal("There is no operative who can drive.")
    named = {each.who.id: f"{each.who.name} {percent(each.chance)}" for each in party}
    yield SetUp(
        record=ask.one_of("driver", "Who leads", named),
        roll="check",
        answers=dict(given),
        slot=f"chase.{slot}",
    )
