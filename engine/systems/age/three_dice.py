"""What every roll shares: 3d6 against a target, the stunt die, and hero points."""

from collections.abc import Iterator
from functools import cache

from msgspec import Struct, field

from tablekeeper.engine.base.text import counted, signed
from tablekeeper.engine.dice.odds import exhaust
from tablekeeper.engine.dice.sources import DiceSource, Die, Thrown
from tablekeeper.engine.model.effects import Amend, Change, Effect, Reroll, Tell
from tablekeeper.engine.model.fields import Flag, Number
from tablekeeper.engine.model.records import Value, Values
from tablekeeper.engine.rules.combat import lasting, targets
from tablekeeper.engine.rules.core.modifiers import Modifier, summed
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Plan, Roll, Spread
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.age import fate, hero_points, powers, talents

D6 = Die(6)
HERO_STUNT_POINTS, MOST_STUNT_POINTS = 2, 6
SPEND_HERO_POINT = Change(field="hero_points", by=-1)
_MODIFIER = Number(id="modifier", min=-20, max=20, signed=True)
_SECOND = Flag(id="second", label="Won by a stunt: no stunt points")


def three(dice: DiceSource) -> list[int]:
    """Throw three d6s. The last is the stunt die."""
    return [dice.throw(D6) for _ in range(3)]


def heroic(points: int) -> int:
    """Return the stunt points that a hero point makes of these."""
    return max(points, min(MOST_STUNT_POINTS, points + HERO_STUNT_POINTS))


class ThreeDice(Roll):
    """A roll of 3d6 against a target.

    Besides its own inputs, a roll may have `second` (it earns no stunt points), `more_points` (from
    a weapon, a spell or a power), `heroic` (a hero point has been spent on them), and the `stunts`
    bought so far with what they have `spent`.
    """

    def target(self, inputs: Values) -> int:
        return int(inputs["target"])

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        faces, target = three(dice), self.target(inputs)
        total, points = sum(faces) + inputs["bonus"], 0
        if total >= target and len(set(faces)) < len(faces) and not inputs.get("second"):
            points = max(0, faces[-1] + inputs.get("more_points", 0))
        if points and inputs.get("heroic"):
            points = heroic(points)
        thrown = (Thrown(6, faces[0]), Thrown(6, faces[1]))
        return Result(
            "stunt" if points else "success" if total >= target else "fail",
            (*thrown, Thrown(6, faces[2], name="Stunt die", tone="red")),
            {"total": total, "target": target, "stunt_points": points},
            f"{total} against {target}" + f": {counted(points, 'stunt point')}" * bool(points),
        )

    def odds(self, inputs: Values) -> dict[str, float]:
        if inputs.get("more_points", 0) < 0:  # doubles may then earn nothing
            return super().odds(inputs)
        chances = dict.fromkeys((outcome.id for outcome in self.spec.outcomes), 0.0)
        need = self.target(inputs) - inputs["bonus"]
        for (total, doubles), chance in _throws().items():
            stunt = doubles and not inputs.get("second")
            chances["fail" if total < need else "stunt" if stunt else "success"] += chance
        return chances

    def spreads(self, inputs: Values) -> list[Spread]:
        def of(figure: str) -> dict[int, float]:
            return dict(sorted(exhaust(lambda d: self.resolve(inputs, d).figures[figure]).items()))

        return [
            Spread("Total", of("total"), self.target(inputs)),
            Spread("Stunt points", of("stunt_points")),
        ]


@cache
def _throws() -> dict[tuple[int, bool], float]:
    return exhaust(lambda dice: (sum(faces := three(dice)), len(set(faces)) < len(faces)))


class Setting(Struct):
    """A roll as it is being set up."""

    sheet: Sheet
    ask: Prompter
    modifiers: list[Modifier] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    costs: list[Effect] = field(default_factory=list)
    about: dict[str, Value] = field(default_factory=dict)
    inputs: dict[str, Value] = field(default_factory=dict)
    why_not: str = ""
    tucked: tuple[str, ...] = ()
    """The ids of questions that wait under Modifiers."""

    def count_lasting(self, *to: str) -> None:
        self.modifiers += lasting.modifiers(self.sheet.record, *to)
        self.costs += lasting.used(self.sheet.record, *to)

    def count_luck(self, ability: str, sort: str) -> None:
        """Count the omens on an ability, and whatever adds to this sort of stunt's points."""
        omens = lasting.modifiers(self.sheet.record, f"omen of {ability}")
        points = omens + lasting.modifiers(self.sheet.record, "stunt points")
        if talents.has_quality(self.sheet, epic := powers.epic(sort)):
            points.append(Modifier(epic, 1))
        self.modifiers += omens
        self.notes += [f"stunt points: {each}" for each in points]
        if points:
            self.inputs["more_points"] = self.inputs.get("more_points", 0) + summed(points)

    def plan(self, title: str, target: int, *, repeats: bool = True) -> Plan:
        """Return the finished plan.

        A roll that `repeats` can be the second one that a stunt has won.
        """
        ask, shown = self.ask, [each for each in self.ask.fields if each.id not in self.tucked]
        self.count_lasting("test")
        if amount := ask(_MODIFIER):
            self.modifiers.append(Modifier("Modifier", amount))
        if second := repeats and ask(_SECOND):
            self.notes.append("no stunt points")
        bonus = summed(self.modifiers)
        return Plan(
            title=title,
            dice="3d6",
            inputs={**self.inputs, "bonus": bonus, "target": target, "second": second},
            prompts=tuple(shown),
            more_prompts=tuple(each for each in ask.fields if each not in shown),
            answers=ask.answers,
            reasons=(*map(str, self.modifiers), *self.notes),
            formula=f"3d6 {signed(bonus)} against {target}",
            effects=tuple(self.costs),
            about=self.about,
            why_not=self.why_not,
            typing="or type them, stunt die last",
        )


def luck_offers(sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
    """Yield the offers that cost a hero point, after those of the Fate arcana.

    The reroll is open until anything has been made of the roll.
    """
    yield from fate.offers(sheet, played)
    if not hero_points.is_hero(sheet):
        return
    group, points = "For a hero point", played.result.figures["stunt_points"]
    broke = "" if sheet["hero_points"] else f"{sheet.record.name} has no hero points."
    if set(played.taken) <= {"opposed"}:
        effects = SPEND_HERO_POINT, Tell(text="spends a hero point to reroll"), Reroll()
        yield Offer("hero.reroll", "Reroll", effects, group, "The second roll stands", broke)
    if 0 < points < MOST_STUNT_POINTS and not played.inputs.get("heroic"):
        told = Tell(text="spends a hero point on stunt points")
        more = SPEND_HERO_POINT, told, Amend(inputs={"heroic": True})
        label = f"+{counted(min(HERO_STUNT_POINTS, MOST_STUNT_POINTS - points), 'stunt point')}"
        yield Offer("hero.points", label, more, group, "2 more, to at most 6", broke)


def likely_foe(sheet: Sheet) -> str:
    """Return the id of the sheet's likeliest foe. Whoever has threatened them comes first."""
    threats = (row["to"].removeprefix("threat ") for row in sheet[lasting.FIELD])
    return targets.likely(sheet, *threats, off_stage=True)


def rolled(ask: Prompter, question_id: str, who: Sheet, what: str, bonus: int) -> tuple[int, int]:
    """Roll a test inside an offer, and return its total and its stunt die, which settles a tie.

    A hero may reroll it.
    """
    first = _thrown(ask, question_id, who, what, bonus)
    if hero_points.rerolls(ask, who, question_id):
        return _thrown(ask, f"{question_id}.again", who, f"{what} again", bonus)
    return first


def _thrown(ask: Prompter, question_id: str, who: Sheet, what: str, bonus: int) -> tuple[int, int]:
    name = who.record.name
    faces = ask.throw(question_id, f"{name}: {what} {signed(bonus)}", three)
    total = sum(faces) + bonus
    ask.say(f"{name} rolls {total}.")
    shown = " ".join(map(str, faces))
    ask.told.append(Tell(record=who.record.id, text=f"rolls {what} [{shown}]: {total}", dice=True))
    return total, faces[-1]
