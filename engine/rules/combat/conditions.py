"""The conditions that a game lists, and the offers that put one on several people."""

from collections.abc import Iterator, Sequence

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.combat.lasting import ENDS_ON_HARM, NO_TURN, OUT
from tablekeeper.engine.rules.core.fights import Condition
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.system import System

ASLEEP = Condition("Asleep", "Loses each turn, until wounded", {NO_TURN: 0, ENDS_ON_HARM: 0})
HELD = Condition("Held", "Loses each turn", {NO_TURN: 0})
FLED = Condition("Fled", "Out of the fight, with all that they carry", {OUT: 0})
SURRENDERED = Condition("Surrendered", "Out of the fight", {OUT: 0})
DEEDS = (FLED.name, SURRENDERED.name)
"""The conditions that someone has done, where they are any other: "has fled", but "is held"."""
STILL = (HELD.name, "Helpless", "Paralysed", "Petrified")
"""The conditions of someone who cannot move, and has not fallen."""


def of(game: GameData) -> list[Condition]:
    own = System.of(game).hooks.fight.conditions
    return list({each.name: each for each in (ASLEEP, HELD, *own, FLED, SURRENDERED)}.values())


def offers(game: GameData, people: Sequence[Record]) -> Iterator[Offer]:
    """Yield an offer for each condition: to give it or, if they all have it, to end it."""
    people = [each for each in people if lasting.FIELD in game.kind(each.kind).fields]
    for each in of(game) if people else ():
        key = f"condition.{each.name}"
        if all(lasting.cured(it, each.name) for it in people):
            ended = tuple(effect for it in people for effect in lasting.cured(it, each.name))
            yield Offer(key, f"No longer {each.name.lower()}", ended, "Condition")
        else:
            given = tuple(effect for it in people for effect in lasting.condition(it, each))
            yield Offer(key, each.name, given, "Condition", each.hint)
