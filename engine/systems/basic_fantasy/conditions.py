"""The conditions that a game master can give by hand, and those that leave no defence."""

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.combat.conditions import ASLEEP, HELD
from tablekeeper.engine.rules.core.fights import Condition
from tablekeeper.engine.systems.basic_fantasy.marks import ARMOR, ATTACK, ATTACKED, SAVES, SLOW

TURN = 10 * lasting.ROUNDS_A_MINUTE
BLINDED = Condition("Blinded", "−4 to hit, and −4 armor class", {ATTACK: -4, ARMOR: -4})
INVISIBLE = Condition("Invisible", "−4 to hit them", {ATTACKED: -4})
STUCK = Condition("Stuck", "Loses each turn, until they break free", {lasting.NO_TURN: 0})
PARALYSED = Condition("Paralysed", "Out of the fight, and cannot be missed", {lasting.OUT: 0})
PETRIFIED = Condition("Petrified", "", {lasting.OUT: 0}, "removed")
HELPLESS = Condition("Helpless", "", {lasting.NO_TURN: 0})
CHARMED = Condition("Charmed", "", {}, "removed")
SLOWED = Condition("Slowed", "", {SLOW: 0})
DANCING = Condition("Dancing", "", {ATTACK: -4, SAVES: -4})
POISONED = Condition("Poisoned", "", {})
"""Marks someone whom poison has killed, for as long as they can be brought back."""
CONDITIONS = (
    BLINDED,
    INVISIBLE,
    Condition("Blessed", "+1 to hit", {ATTACK: 1}),
    Condition("Baned", "−1 to hit", {ATTACK: -1}),
    STUCK,
    PARALYSED,
)
_DEFENCELESS = (ASLEEP.name, HELD.name, PARALYSED.name, HELPLESS.name)


def sure_hit(victim: Record) -> str:
    """Return why an attack cannot miss them, such as "asleep", or else ""."""
    still = lasting.on(victim, lasting.NO_TURN, lasting.OUT)
    return next((row["name"].lower() for row in still if row["name"] in _DEFENCELESS), "")
