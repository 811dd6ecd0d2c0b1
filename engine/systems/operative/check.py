"""The check: 2d6 + stat + proficiency against a difficulty."""

from collections import defaultdict
from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.base.text import signed, slug
from tablekeeper.engine.dice.sources import DiceSource, Die, Thrown
from tablekeeper.engine.model.fields import Choice, Flag, Option, Track
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import targets, turns
from tablekeeper.engine.rules.core.forecasts import Pressure, Setback
from tablekeeper.engine.rules.core.modifiers import Modifier
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Plan, Roll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.operative import access, chase, costs, crises, fights, modifiers
from tablekeeper.engine.systems.operative.modifiers import Offered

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


def _attacking(sheet: Sheet, foe: Sheet, answers: Values) -> Values:
    """Return the answers that a check against a foe starts with, which are the forecast's."""
    stat = answers.get("stat") or fights.best_stat(sheet)
    weapon = fights.weapon(sheet) if stat in fights.STATS else ""
    usual = {"difficulty": fights.difficulty_against(foe), "gear": (weapon,) if weapon else ()}
    return {**usual, **answers, "stat": stat}


def _taken(ask: Prompter, name: str, label: str, offered: Iterable[Offered]) -> list[Offered]:
    offered = list(offered)
    options = tuple(each.option for each in offered)
    chosen = ask(Choice(id=name, label=label, options=options, many=True)) if options else ()
    return [each for each in offered if each.id in chosen]


class Check(Roll):
    def read_inputs(self, given: Values) -> Values:
        named = {slug(name): value for name, value in given.items()}
        physical = slug(str(named.get("stat", ""))) in PHYSICAL_STATS
        return super().read_inputs({"physical": physical} | named)

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        reader = sheet.reader
        in_a_fight = turns.running(reader) and sheet.kind.id == "character"
        if in_a_fight and not answers.keys() & {"foe", "stat"}:
            answers = {**answers, "foe": targets.likely(sheet)}
        aimed = targets.maybe(Prompter(answers), sheet, kinds=["npc"]) if in_a_fight else None
        ask = Prompter(_attacking(sheet, aimed, answers) if aimed else answers)
        ask(self.field("difficulty"))
        vehicle = self._vehicle(sheet, ask)
        stat = "reflex" if vehicle else ask(replace(self._choice("stat"), optional=False))
        proficiency = vehicle["domain"] if vehicle else ask(self.field("proficiency"))
        foe = targets.maybe(ask, sheet, kinds=["npc"]) if in_a_fight else None
        setbacks = list(modifiers.setbacks(sheet))
        taken = _taken(ask, "offered", "Offered", (*modifiers.personal(sheet, stat), *setbacks))
        gear = _taken(ask, "gear", "Gear that fits the job", modifiers.gear(sheet, vehicle))
        situation = ask(self.field("situation"))
        physical = ask(replace(cast(Flag, self.field("physical")), default=stat in PHYSICAL_STATS))
        notes = {name: ask(self.field(name)) for name in ("trigger", "chase") if answers.get(name)}
        unskilled = bool(vehicle and not sheet[proficiency])
        traits = [sheet.kind.field(name) for name in (stat, proficiency) if name]
        bonuses = [Modifier(trait.title, sheet[trait.id]) for trait in traits]
        bonuses += [Modifier(each.label, each.bonus) for each in taken if each.bonus]
        steps = [
            Modifier(each.title, each.value)
            for each in self._choice("situation").options
            if each.id in situation
        ]
        # Setbacks are the disadvantage, which is one step however many things cause it.
        counted = [each for each in taken if each not in setbacks]
        if "disadvantage" not in situation:
            counted += [each for each in taken if each in setbacks][:1]
        steps += [Modifier(each.label, each.steps) for each in counted if each.steps]
        steps += [Modifier(gear[0].label if foe and gear else "Gear", -1)] * bool(gear) + [
            Modifier("No proficiency", 1)
        ] * unskilled
        inputs = self.read_inputs(
            {
                "bonus": sum(bonus.amount for bonus in bonuses),
                "steps": sum(step.amount for step in steps),
                "difficulty": ask.answers["difficulty"],
                "stat": stat,
                "physical": physical,
                **{name: sheet[name] for name in ("stress", "wounds")},
            }
        )
        bonuses += self.penalties(inputs)
        total, difficulty = sum(each.amount for each in bonuses), self.difficulty(inputs)
        chosen = self.difficulty({**inputs, "steps": 0})
        state = (
            Sheet(reader, vehicle).read("asset_stress").note
            if vehicle and vehicle["asset_stress"]
            else ""
        )
        for_offers = {
            "vehicle": vehicle.id if vehicle else "",
            "gear": [each.id for each in gear],
            "unskilled": unskilled,
            "asset_stress": vehicle["asset_stress"] if vehicle else 0,
        }
        assets = filter(None, (vehicle, *(reader.find(each.id) for each in gear)))
        in_sight = ("difficulty", "stat", "foe", "offered")
        return Plan(
            title=" + ".join(trait.title for trait in traits),
            dice="2d6",
            inputs={
                **inputs,
                **notes,
                **{key: value for key, value in for_offers.items() if value},
            },
            prompts=tuple(each for each in ask.fields if each.id in in_sight),
            more_prompts=tuple(each for each in ask.fields if each.id not in in_sight),
            answers=ask.answers,
            reasons=(
                *map(str, bonuses),
                *(f"{step.cause}: {'easier' if step.amount < 0 else 'harder'}" for step in steps),
                *[f"Vehicle {state.lower()}"] * bool(state),
                *access.cautions(sheet, assets),
                *crises.reminders(sheet),
            ),
            formula=f"2d6 {signed(total)[0]} {abs(total)} against {difficulty.value}"
            + f" ({chosen.title} → {difficulty.title})" * (chosen != difficulty),
            effects=tuple(effect for each in gear for effect in each.effects),
            about={"foe": foe.record.id} if foe else {},
            why_not=crises.why_no_check(sheet),
        )

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        """Throw the check. A natural 2 is a catastrophe whatever the total."""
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

    def offers(self, sheet: Sheet, played: MadeRoll) -> tuple[Offer, ...]:
        difficulty = self.difficulty(played.inputs).id
        return tuple(costs.offers(sheet, played, difficulty))

    def pressure(self, reader: CampaignReader, inputs: Values) -> Pressure:
        chances = defaultdict[Setback, float](float)
        for outcome, chance in self.odds(inputs).items():
            chances[Setback(costs.size(reader, inputs, outcome, self.difficulty(inputs).id))] += (
                chance
            )
        return Pressure(
            chances,
            "cost point",
            "Each check costs what its outcome suggests, from 0 to 3, with no Fate spent.",
        )

    def equipped(self, sheet: Sheet) -> Values:
        return next(({"gear": [each.id]} for each in modifiers.gear(sheet, None)), {})

    def difficulty(self, inputs: Values) -> Option:
        """Return the difficulty after its steps.

        Steps are summed, and then held between Routine and Critical.
        """
        ladder = self._choice("difficulty").options
        rung = [option.id for option in ladder].index(inputs["difficulty"]) + int(inputs["steps"])
        return ladder[max(0, min(len(ladder) - 1, rung))]

    def penalties(self, inputs: Values) -> list[Modifier]:
        """Return the penalties of Stress and Wounds.

        Each gives only its current level's, and the two add.
        """
        sorts = ("physical",) if inputs["physical"] else ()
        found = []
        for name in ("stress", "wounds"):
            levels = cast(Track, self.system.kind("character").field(name)).levels
            level = [level for level in levels if level.start <= inputs[name]][-1]
            if amount := level.penalty_for(inputs["stat"], sorts):
                found.append(Modifier(level.name, amount))
        return found

    def _vehicle(self, sheet: Sheet, ask: Prompter) -> Record | None:
        options = tuple(
            Option(id=each.id, label=each.name) for each in chase.drivable(sheet.reader)
        )
        chosen = options and ask(
            Choice(id="vehicle", label="At the controls of", options=options, optional=True)
        )
        return sheet.reader.find(chosen or None)

    def _choice(self, name: str) -> Choice:
        return cast(Choice, self.field(name))
