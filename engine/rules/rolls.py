"""The contract that every game's rolls keep.

    sheet + answers --plan--> inputs --resolve(dice)--> result --offers--> effects

`resolve` sees only its inputs and its dice, so the command line can call it with no campaign, and
the odds can come from it.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tablekeeper.engine.dice.odds import exhaust
from tablekeeper.engine.dice.sources import DiceSource, Thrown, read_faces
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.effects import Effect
from tablekeeper.engine.rules.fields import AnyField
from tablekeeper.engine.rules.forecasts import Pressure, Setback
from tablekeeper.engine.rules.offers import Offer, answered
from tablekeeper.engine.rules.records import Value, Values
from tablekeeper.engine.rules.schema import Outcome, RollSpec
from tablekeeper.engine.text import listed, quoted, signed, slug

if TYPE_CHECKING:
    from tablekeeper.engine.rules.sheet import Sheet
    from tablekeeper.engine.rules.system import System
    from tablekeeper.engine.rules.table import Table


_REMEMBERED = 500


@dataclass(frozen=True, slots=True)
class Modifier:
    cause: str
    amount: int

    def __str__(self) -> str:
        return f"{self.cause} {signed(self.amount)}"


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str
    dice: tuple[Thrown, ...]
    figures: Values = field(default_factory=dict)
    """What the game counts, such as `total`, `target` or `stunt_points`."""
    detail: str = ""
    """How the outcome came about: "8 against 9: missed by 1"."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A roll set up for a character, ready to throw."""

    title: str
    """What is being tested: "Cover + Ground"."""
    dice: str
    """What to pick up: "2d6"."""
    inputs: Values
    prompts: tuple[AnyField, ...]
    """The roll panel's controls."""
    answers: Values
    reasons: tuple[str, ...] = ()
    """The cause of each modifier."""
    formula: str = ""
    """The roll in short: "2d6 + 1 against 9"."""
    more_prompts: tuple[AnyField, ...] = ()
    """Controls that are seldom needed, and start folded away."""
    effects: tuple[Effect, ...] = ()
    """What making the roll costs whatever comes of it, such as a spent tag."""
    about: Values = field(default_factory=dict)
    """What the offers will need to know besides the inputs, such as the target's id."""
    why_not: str = ""
    """Why it cannot be rolled as it is set up."""
    faces: tuple[int, ...] | None = None
    """Dice that were rolled ahead of time. They serve unless others are typed."""
    typing: str = ""
    """How to type real dice, where that is not plain: "wild die last"."""
    secret: bool = False
    """Whether it is made behind the screen, so that players never see it."""


class Spread(NamedTuple):
    """The chance of each value of the figure that a roll is read by, lowest first."""

    figure: str
    chances: dict[int, float]
    goal: int | None = None
    """The least that succeeds, where one value does."""


@dataclass(frozen=True, slots=True)
class Played:
    """A roll that has been made, with the offers taken so far. The journal stores it."""

    roll: str
    title: str
    inputs: Values
    result: Result
    reasons: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    about: Values = field(default_factory=dict)
    """The plan's `about`, the `scene` that it was made in, and the `slot` of the option that set
    it up. Players are never shown it."""
    set_aside: tuple[Result, ...] = ()
    """Throws that a reroll replaced, or that lost to the first."""


class Roll:
    """One of a game's rolls. A game subclasses this in its rules.py."""

    def __init__(self, roll_id: str, spec: RollSpec, system: System) -> None:
        self.id = roll_id
        self.spec = spec
        self.system = system
        self._successes: dict[str, float] = {}

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        """Turn a sheet and the roll panel's answers into inputs."""
        raise NotImplementedError

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        raise NotImplementedError

    def offers(self, sheet: Sheet, played: Played) -> Iterable[Offer]:
        """The choices that are open after the roll."""
        return ()

    def odds(self, inputs: Values) -> dict[str, float]:
        """The chance of each outcome, best first. Rolls with large pools override this."""
        chances = exhaust(lambda dice: self.resolve(inputs, dice).outcome)
        return {outcome.id: chances.get(outcome.id, 0.0) for outcome in self.spec.outcomes}

    def spreads(self, inputs: Values) -> list[Spread]:
        """The distribution of each figure worth a chart, the main one first. Rolls with large
        pools or exploding dice override this."""
        totals: dict[Value, float] = exhaust(
            lambda dice: self.resolve(inputs, dice).figures.get("total")
        )
        return [] if None in totals else [Spread("Total", dict(sorted(totals.items())))]

    def success(self, inputs: Values) -> float:
        """Remembered, since the Table asks again for every option and person after each change."""
        if (chance := self._successes.get(known := repr(inputs))) is None:
            chance = sum(p for key, p in self.odds(inputs).items() if self.outcome(key).success)
            if len(self._successes) >= _REMEMBERED:
                self._successes.clear()
            self._successes[known] = chance
        return chance

    def equipped(self, sheet: Sheet) -> Values:
        """The answers that bring their best gear to bear, where `plan` does not count it
        unasked."""
        return {}

    def pressure(self, table: Table, inputs: Values) -> Pressure:
        """What one such roll is likely to cost, for a scene's forecast."""
        success = self.success(inputs)
        return Pressure({Setback(0): success, Setback(1): 1 - success})

    def read_faces(self, typed: str, inputs: Values) -> list[int]:
        """Real dice as they were typed. Dice with symbols override this."""
        return read_faces(typed)

    def field(self, name: str) -> AnyField:
        """One of its inputs or prompts."""
        return next(field for field in self.spec.inputs + self.spec.prompts if field.id == name)

    def outcome(self, outcome_id: str) -> Outcome:
        known = (outcome for outcome in self.spec.outcomes if outcome.id == outcome_id)
        return next(known, Outcome(id=outcome_id, label=outcome_id))

    def better(self, first: Result, second: Result) -> Result:
        """The result with the better outcome, and the first when they tie."""
        ranks = [outcome.id for outcome in self.spec.outcomes]
        return min(first, second, key=lambda result: ranks.index(result.outcome))

    def read_inputs(self, given: Values) -> Values:
        """Checked inputs from named values, as on the command line."""
        known = [field.id for field in self.spec.inputs]
        named = {slug(name): value for name, value in given.items()}
        for name in named.keys() - known:
            raise Refusal(f"There is no input {quoted(name)}. This roll takes {listed(known)}.")
        if missing := [name for name in self.spec.required if name not in named]:
            raise Refusal(f"This roll needs {listed(f'{name}=…' for name in missing)}.")
        return answered(self.spec.inputs, named)
