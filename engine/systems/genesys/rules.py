"""Which code serves each roll in system.toml, and each place where moves are shown."""

from tablekeeper.engine.rules.code import Code
from tablekeeper.engine.systems.genesys import advancing, check, harm, moves, sleeves, story

_ANYONE = {"condition": moves.condition, "menu": moves.condition, "sleeve": sleeves.moves}

CODE = Code(
    rolls={"check": check.Check, "attack": check.Attack},
    moves={
        "character": _ANYONE | {"talents": advancing.talents, "skills": advancing.training},
        "npc": _ANYONE,
        "sleeve": {"upgrades": sleeves.moves},
        "scene": {"table": story.moves},
    },
    night_begins=story.night_begins,
    initiative=check.initiative,
    turn_begins=harm.turn_begins,
)
