"""The conditions that a game master can give by hand."""

from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.fights import Condition
from tablekeeper.engine.systems.basic_fantasy.marks import ARMOR, ATTACK, ATTACKED

BLINDED = Condition("Blinded", "−4 to hit, and −4 armor class", {ATTACK: -4, ARMOR: -4})
INVISIBLE = Condition("Invisible", "−4 to hit them", {ATTACKED: -4})
STUCK = Condition("Stuck", "Loses each turn, until they break free", {lasting.NO_TURN: 0})
CONDITIONS = (
    BLINDED,
    INVISIBLE,
    Condition("Blessed", "+1 to hit", {ATTACK: 1}),
    Condition("Baned", "−1 to hit", {ATTACK: -1}),
    STUCK,
)
