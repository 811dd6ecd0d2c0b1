"""Plays a fight to its end in a sandbox, by the game's own rolls, offers and turns."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tablekeeper.engine.dice.sources import RandomDice
from tablekeeper.engine.model.effects import Amend, Effect, Reroll
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import initiative, lasting, turns
from tablekeeper.engine.rules.combat.sandbox import Sandbox
from tablekeeper.engine.rules.core.fights import Bout
from tablekeeper.engine.rules.core.offers import SEED, Offer, work_out
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet

MOST_ROUNDS = 50
"""A fight that lasts longer is not won. Nor is one in which no one rolls for several rounds."""
_QUIET_ROUNDS = 5
_BEGINS = "what happens as their turn begins"


class Ending(NamedTuple):
    won: bool
    someone_fell: bool
    rounds: int


class Trial(Bout):
    def __init__(self, box: Sandbox, seed: str) -> None:
        box.reset()
        super().__init__(box, box.people, seed)
        self._box, self._roller = box, ""
        self._sides = {kind: Bout.side(self, kind) for kind in ("character", "npc")}
        self._round = self._last_rolled = 0
        self._dice = RandomDice(self.chance.getrandbits(62))

    def side(self, kind: str) -> list[str]:
        return self._sides[kind]

    def sheet(self, record_id: str) -> Sheet:
        return self._box.sheets[record_id]

    def is_out(self, record_id: str) -> bool:
        return record_id in self._box.out or record_id in self._box.sidelined

    def seeded(self, answers: Values | None) -> Values:
        return {**(answers or {}), SEED: self._dice}

    def roll(self, record_id: str, roll_id: str, answers: Values) -> MadeRoll | None:
        box, rules = self._box, self._box.system.rolls[roll_id]
        key = record_id, roll_id, *answers.items()
        plan = box.memory.answer(key, rules.plan, self.sheet(record_id), answers)
        if plan.why_not:
            return None
        result = rules.resolve(plan.inputs, self._dice)
        self.played = MadeRoll(roll_id, plan.title, plan.inputs, result, about=plan.about)
        self._roller, self._last_rolled = record_id, self._round
        box.apply(record_id, plan.effects)
        return self.played

    def offers(self) -> Sequence[Offer]:
        if self.played is None:
            return ()
        rules = self._box.system.rolls[self.played.roll]
        return tuple(rules.offers(self.sheet(self._roller), self.played))

    def take(self, offer_id: str, answers: Values | None = None) -> bool:
        if self.played is None:
            return False
        rules = self._box.system.rolls[self.played.roll]
        offered = rules.offers(self.sheet(self._roller), self.played)
        for offer in offered:
            if offer.id == offer_id and offer.label:
                break
        else:
            return False
        if (worked := work_out(offer, self.seeded(answers))).why_not:
            return False
        played = replace(self.played, taken=(*self.played.taken, offer_id))
        for effect in worked.effects:
            if isinstance(effect, (Amend, Reroll)):
                played = rules.amended(played, effect, None, self.chance.getrandbits(62))
        self.played = played
        self._box.apply(self._roller, worked.effects)
        return True

    def do(self, record_id: str, offer: Offer, answers: Values | None = None) -> bool:
        worked = work_out(offer, self.seeded(answers))
        self._box.apply(record_id, () if worked.why_not else worked.effects)
        return not worked.why_not

    def play(self) -> Generator[None, None, Ending]:
        """Play the fight, pausing after each turn."""
        box, hooks, fell = self._box, self._box.system.hooks, False
        party, foes = map(set, self._sides.values())
        assert hooks.fight.turn is not None
        while self._round < min(MOST_ROUNDS, self._last_rolled + _QUIET_ROUNDS):
            self._begin_round()
            for key in self._get(turns.KIND)["order"]:
                box.write(turns.KIND, "acting", (key,))
                for each in self._affected():
                    box.apply(each.id, list(lasting.at_turn_start(each, key)))
                box.apply(key, box.memory.answer((key, _BEGINS), self._at_start, key))
                if not (self.is_out(key) or lasting.on(self._get(key), lasting.NO_TURN)):
                    if not hooks.fight.instead(self, key):
                        hooks.fight.turn(self, key)
                    hooks.fight.morale(self)
                for each in self._affected():
                    box.apply(each.id, list(lasting.at_turn_end(each, key)))
                fell = fell or not box.out.keys().isdisjoint(party)
                out = box.out.keys() | box.sidelined if box.sidelined else box.out.keys()
                if (lost := out >= party) or out >= foes:
                    return Ending(not lost, fell or lost, self._round)
                yield
            for each in self._affected():
                box.apply(each.id, list(lasting.at_round_end(each, box.people)))
        return Ending(False, fell, self._round)

    def _begin_round(self) -> None:
        box = self._box
        if not self._round or initiative.rolls_each_round(box, self._get(turns.KIND).values):
            self.do(turns.KIND, initiative.setting_up(box, "Roll", choosing=False))
        self._round += 1
        box.write(turns.KIND, "round", self._round)
        box.apply(turns.KIND, list(box.system.hooks.round_begins(box)))

    def _at_start(self, record_id: str) -> list[Effect]:
        return list(self._box.system.hooks.turn_begins(self.sheet(record_id)))

    def _get(self, record_id: str) -> Record:
        record = self._box.find(record_id)
        assert record is not None
        return record

    def _affected(self) -> list[Record]:
        affected = self._box.affected
        return [self._get(key) for key in self.people if key in affected] if affected else []
