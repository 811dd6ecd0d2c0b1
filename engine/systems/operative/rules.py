"""Which code serves each roll in system.toml, and each place where moves are shown."""

from tablekeeper.engine.rules.core.fights import FightHooks
from tablekeeper.engine.rules.core.hooks import GameHooks, GearHooks
from tablekeeper.engine.systems.operative import (
    chase,
    crises,
    debrief,
    downtime,
    events,
    fights,
    forecasts,
    gear_tags,
    ledger,
    quirks,
    tactics,
)
from tablekeeper.engine.systems.operative.attack import Attack
from tablekeeper.engine.systems.operative.check import Check

_PEOPLE = {
    "tracks": crises.alerts,
    "events": events.moves,
    "quirks": quirks.moves,
    "gear": gear_tags.of_carrier,
    "downtime": downtime.moves,
}

HOOKS = GameHooks(
    rolls={"check": Check, "attack": Attack, "chase": forecasts.Chase},
    moves={
        "character": _PEOPLE
        | {"bench": gear_tags.warnings, "debrief": debrief.moves, "reset": ledger.reset},
        "npc": _PEOPLE,
        "vehicle": {"vehicle_state": chase.of_vehicle},
        "scene": {"table": chase.of_scene, "races": chase.starting, "racing": chase.in_prep},
        "item": {"menu": gear_tags.of_item},
        "thread": {"menu": ledger.of_entry},
    },
    gear=GearHooks(summary=gear_tags.summary),
    fight=FightHooks(
        turn=tactics.turn,
        tactics=tactics.WORDS,
        blow=tactics.blow,
        owed=tactics.owed,
        settle=tactics.settle,
        plight=crises.plight,
        morale=tactics.drop_the_dying,
        conditions=(fights.TAKEN_OUT,),
        harm=fights.harm,
    ),
    turn_begins=fights.turn_begins,
    night_begins=events.night_begins,
    threads=ledger.open_threads,
    contests=forecasts.contests,
)
