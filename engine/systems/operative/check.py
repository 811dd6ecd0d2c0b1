"""The check: 2d6 + stat + proficiency against a difficulty."""

from typing import cast

from tablekeeper.engine.dice.sources import DiceSource, Die, Thrown
from tablekeeper.engine.rules.fields import Choice, Option, Track
from tablekeeper.engine.rules.offers import Offer, answered
from tablekeeper.engine.rules.records import Values
from tablekeeper.engine.rules.rolls import Modifier, Plan, Played, Result, Roll
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.systems.operative import costs
from tablekeeper.engine.text import signed, slug

D6 = Die(6)
PHYSICAL_STATS = ("reflex", "grit")


def band(margin: int) -> str:
    if margin >= 3:
        return "clean"
    if margin >= 1:
        return "minor_cost"
    if margin == 0:
        return "at_cost"
    return "major_cost" if margin >= -2 else "fail"


class Check(Roll):
    def read_inputs(self, given: Values) -> Values:
        named = {slug(name): value for name, value in given.items()}
        physical = slug(str(named.get("stat", ""))) in PHYSICAL_STATS
        return super().read_inputs({"physical": physical} | named)

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        prompts = (self.field("difficulty"),)
        more = (self.field("stat"), *self.spec.prompts, self.field("physical"))
        stat = answers.get("stat") or self._choice("stat").options[0].id
        given = answered(
            prompts + more, {"physical": stat in PHYSICAL_STATS, **answers, "stat": stat}
        )
        traits = [sheet.kind.field(name) for name in (stat, given["proficiency"]) if name]
        bonuses = [Modifier(trait.title, sheet[trait.id]) for trait in traits]
        steps = [o for o in self._choice("situation").options if o.id in given["situation"]]
        inputs = self.read_inputs(
            {
                "bonus": sum(bonus.amount for bonus in bonuses),
                "steps": sum(step.value for step in steps),
                **{name: given[name] for name in ("difficulty", "stat", "physical")},
                **{name: sheet[name] for name in ("stress", "wounds")},
            }
        )
        modifiers = bonuses + self.penalties(inputs)
        total = sum(modifier.amount for modifier in modifiers)
        difficulty = self.difficulty(inputs)
        return Plan(
            title=" + ".join(trait.title for trait in traits),
            dice="2d6",
            inputs=inputs,
            prompts=prompts,
            more_prompts=more,
            answers=given,
            reasons=(
                *map(str, modifiers),
                *(f"{step.title}: {'easier' if step.value < 0 else 'harder'}" for step in steps),
            ),
            formula=f"2d6 {signed(total)[0]} {abs(total)} against {difficulty.value}"
            + (f" ({difficulty.title})" if steps else ""),
        )

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        """A natural 2 is a catastrophe whatever the total."""
        faces = dice.throw(D6), dice.throw(D6)
        total = sum(faces) + inputs["bonus"] + sum(p.amount for p in self.penalties(inputs))
        target = self.difficulty(inputs).value
        margin = total - target
        if faces == (1, 1):
            outcome = "fail" if inputs["downgraded"] else "catastrophe"
            how = "a natural 2, softened by Fate" if inputs["downgraded"] else "a natural 2"
        else:
            outcome = band(margin)
            how = f"{'over' if margin > 0 else 'missed'} by {abs(margin)}" if margin else "exactly"
        return Result(
            outcome,
            tuple(Thrown(6, face) for face in faces),
            {"total": total, "target": target},
            f"{total} against {target}: {how}",
        )

    def offers(self, sheet: Sheet, played: Played) -> tuple[Offer, ...]:
        difficulty = self.difficulty(played.inputs).id
        return (*costs.offers(sheet, played, difficulty), *costs.fate(sheet, played))

    def difficulty(self, inputs: Values) -> Option:
        """Steps are summed, and then held between Routine and Critical."""
        ladder = self._choice("difficulty").options
        rung = [option.id for option in ladder].index(inputs["difficulty"]) + int(inputs["steps"])
        return ladder[max(0, min(len(ladder) - 1, rung))]

    def penalties(self, inputs: Values) -> list[Modifier]:
        """Stress and Wounds each give their current level's penalty only, and the two add."""
        sorts = ("physical",) if inputs["physical"] else ()
        found = []
        for name in ("stress", "wounds"):
            levels = cast(Track, self.fields[name]).levels
            level = [level for level in levels if level.start <= inputs[name]][-1]
            if amount := level.penalty_for(inputs["stat"], sorts):
                found.append(Modifier(level.name, amount))
        return found

    def _choice(self, name: str) -> Choice:
        return cast(Choice, self.field(name))
