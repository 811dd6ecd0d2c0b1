"""Which code serves each roll in system.toml, and each place where moves are shown."""

from tablekeeper.engine.rules.code import Code
from tablekeeper.engine.systems.operative import (
    chase,
    debrief,
    downtime,
    events,
    forecasts,
    kit,
    ledger,
    quirks,
)
from tablekeeper.engine.systems.operative.check import Check

_PEOPLE = {
    "tracks": events.alerts,
    "events": events.moves,
    "quirks": quirks.moves,
    "gear": kit.of_carrier,
    "downtime": downtime.moves,
}

CODE = Code(
    rolls={"check": Check, "chase": forecasts.Chase},
    moves={
        "character": _PEOPLE
        | {"bench": kit.warnings, "debrief": debrief.moves, "reset": ledger.reset},
        "npc": _PEOPLE,
        "vehicle": {"vehicle_state": chase.of_vehicle},
        "scene": {"table": chase.of_scene, "races": chase.starting, "racing": chase.in_prep},
        "item": {"menu": kit.of_item},
        "thread": {"menu": ledger.of_entry},
    },
    night_begins=events.night_begins,
    threads=ledger.open_threads,
    contests=forecasts.contests,
)
