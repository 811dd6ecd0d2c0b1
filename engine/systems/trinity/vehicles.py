"""Vehicles outside a chase, and what being aboard one does to a roll."""

from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.engine.rules import lasting, scenes
from tablekeeper.engine.rules.effects import Change, Effect
from tablekeeper.engine.rules.offers import Offer
from tablekeeper.engine.rules.races import race
from tablekeeper.engine.rules.races.sides import Side
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.rolls import Modifier
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table


class Bearing(NamedTuple):
    enhancement: list[Modifier]
    difficulty: list[Modifier]
    costs: list[Effect]
    steadied: int = 0
    """What Keep Her Steady has left over, to take from a Complication."""


def side_of(table: Table, vehicle: Record) -> Side:
    crew = tuple(filter(None, map(table.find, vehicle["crew"])))
    driver = table.find(next(iter(vehicle["driver"]), None))
    side = Side(vehicle.id, vehicle.name, vehicle.name, driver, vehicle, crew)
    side.rate(Sheet(table, vehicle))
    return side


def running(table: Table) -> list[race.Race]:
    races = (race.Race(table, each) for each in race.in_play(table, scenes.in_play(table)))
    return [each for each in races if not each.ending]


def bearing_on(sheet: Sheet, foe: Record | None, *, at_station: bool) -> Bearing:
    """Of the vehicles that the roller and their foe are in, as a race or a sheet has them."""
    found, table = Bearing([], [], []), sheet.table
    if not (foe or at_station):
        return found
    races = [each for each in running(table) if each.phase]
    loose = [side_of(table, each) for each in table.records(["vehicle"])]
    sides = [*(side for each in races for side in each.sides), *loose]
    boarders = {record_id for each in races for record_id in each.boarders}

    def carrying(record: Record | None) -> Side | None:
        side = next(
            (each for each in sides if record and record in (each.driver, *each.crew)), None
        )
        if side and record and record.id in boarders:
            return next((each.other(side) for each in races if side in each.sides), side)
        return side

    own, theirs = carrying(sheet.record), carrying(foe)
    if own and at_station:
        added, steady = own.amount("stations"), own.amount("steady")
        found = found._replace(steadied=max(0, steady - added))
        found.difficulty.append(Modifier("Rough ride", max(0, added - steady)))
    if foe and own is not theirs:
        if own:
            found.difficulty.append(Modifier("Held up", own.amount("attacking")))
            own.use("attacking")
        if theirs:
            found.difficulty.append(
                Modifier("Driving defensively", bool(theirs.marked("defensive")))
            )
            found.enhancement.append(Modifier("Opening", theirs.amount("opening")))
            theirs.use("opening")
    found.costs.extend(effect for each in races for effect in each.effects())
    found.costs.extend(effect for side in loose for effect in side.on_vehicle())
    return found


def repairs(sheet: Sheet) -> Iterator[Offer]:
    smashed = [row for row in lasting.on(sheet.record, "speed") if row["until"] == "removed"]
    effects: tuple[Effect, ...] = (
        Change(field="injuries", by=-sheet["injuries"]),
        *(lasting.end(sheet.record, row) for row in smashed),
    )
    why_not = "" if sheet["injuries"] or smashed else "It is undamaged."
    hint = "Clears its Injuries, and restores its Speed"
    yield Offer("repair", "Repair it", effects, hint=hint, why_not=why_not)
