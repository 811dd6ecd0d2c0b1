"""Which code serves each roll in system.toml, and each place where moves are shown."""

from tablekeeper.engine.rules.core.fights import FightHooks
from tablekeeper.engine.rules.core.hooks import GameHooks, GearHooks
from tablekeeper.engine.systems.savage_worlds import (
    advances,
    area,
    attack,
    bennies,
    cards,
    chases,
    checks,
    conditions,
    derived,
    encumbrance,
    gear,
    harm,
    moves,
    roll_lines,
    tactics,
)

_PLACES = {"condition": moves.condition, "menu": moves.condition}

HOOKS = GameHooks(
    rolls={
        "trait": checks.AnyTrait,
        "attack": attack.Attack,
        "power": attack.Power,
        "recover": checks.Recover,
        "soak": checks.Soak,
    },
    moves={
        "character": {**_PLACES, "growth": advances.moves},
        "npc": _PLACES,
    },
    derived=derived.DERIVED | {"pilot_pool": chases.pool},
    gear=GearHooks(
        summary=gear.summary,
        carrying=encumbrance.carrying,
        heal=harm.heal,
        typed_gear=gear.typed_gear,
    ),
    fight=FightHooks(
        turn=tactics.turn,
        tactics=tactics.WORDS,
        morale=tactics.soak,
        conditions=conditions.ALL,
        harm=harm.typed,
        upon=area.offers,
    ),
    roll_line=roll_lines.of,
    night_begins=bennies.night_begins,
    initiative=cards.initiative,
    acts_alone=cards.acts_alone,
    placed=cards.placed,
    turn_begins=cards.turn_begins,
    fight_ends=cards.fight_ends,
)
