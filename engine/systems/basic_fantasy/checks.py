"""Saves, ability rolls, a thief's skills, small chances, and morale."""

from collections.abc import Iterable, Iterator
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.dice.sources import DiceSource, Die, Thrown
from tablekeeper.engine.model.effects import Effect
from tablekeeper.engine.model.fields import Choice, Flag, Option
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.modifiers import Modifier, summed
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Plan, Roll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import (
    d20,
    damage,
    defences,
    morale,
    prerolled,
)
from tablekeeper.engine.systems.basic_fantasy.derived import is_monster
from tablekeeper.engine.systems.basic_fantasy.manoeuvres import COUNTERED
from tablekeeper.engine.systems.basic_fantasy.marks import MORALE, SPELL_SAVES

_UNKNOWING = ("remove_traps", "move_silently", "hide", "listen")
"""The skills whose success the thief cannot be sure of."""
_HIDING = {"woods": 90, "indoors": 70}
_KEEN = {("elf", "secret_door"), ("elf", "surprise"), ("dwarf", "trap")}


def _picked(ask: Prompter, roll: Roll, name: str) -> Option:
    question = cast(Choice, roll.field(name))
    return cast(Option, question.option(ask(question)))


class Save(d20.D20):
    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask, me = Prompter(answers), sheet.record
        against = _picked(ask, self, "against")
        target, note, why_not = sheet[against.id], "", ""
        modifiers = lasting.modifiers(me, against.id, "saves")
        spent: list[Effect] = [*lasting.used(me, against.id, "saves")]
        for row in lasting.on(me, COUNTERED)[:1] if against.id == SPELL_SAVES else ():
            spent.append(lasting.end(me, row))
            caster = sheet.reader.find(row["whose"])
            theirs = Sheet(sheet.reader, caster)[SPELL_SAVES] if caster else target
            if caster and theirs - row["amount"] < target:
                target, note = theirs, f"on the save of {caster.name}"
                modifiers.append(Modifier(row["name"], row["amount"]))
        ability = {"save_death": "constitution", SPELL_SAVES: "wisdom"}.get(against.id)
        if ability and not is_monster(sheet):
            label = "Poison: add Constitution" if ability == "constitution" else "Will: add Wisdom"
            if ask(Flag(id=ability, label=label)):
                modifiers.append(Modifier(ability.capitalize(), sheet[f"{ability}_bonus"]))
        modifiers += [*defences.saves(ask, sheet), d20.other(ask)]
        try:
            listed = prerolled.next_save(sheet)
        except Refusal as refusal:
            listed, why_not = None, str(refusal)
        if prerolled.applies(sheet):
            note = listed.words if listed else "it has no saves rolled ahead"
        bonus = summed(modifiers)
        return Plan(
            title=f"Save against {against.title}",
            dice="d20" if listed is None else f"the listed {listed.number}",
            inputs={"bonus": bonus, "target": target},
            prompts=tuple(ask.fields[:-1]),
            more_prompts=tuple(ask.fields[-1:]),
            answers=ask.answers,
            reasons=d20.causes(sheet, modifiers, note),
            formula=d20.formula(bonus, target),
            effects=(*spent, *(listed.effects if listed else ())),
            why_not=why_not,
            faces=(listed.number,) if listed else None,
            secret=d20.behind_the_screen(sheet),
        )

    def own_offers(self, sheet: Sheet, played: MadeRoll) -> Iterator[Offer]:
        if "hurt" not in played.taken:
            yield next(damage.HIT_POINTS.moves(sheet))


class Check(d20.D20):
    naturals = False

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask = Prompter(answers)
        ability, ease = _picked(ask, self, "ability"), _picked(ask, self, "difficulty")
        modifiers = [
            Modifier(ability.title, sheet[f"{ability.id}_bonus"]),
            Modifier(ease.id.replace("_", " ").capitalize(), ease.value),
            d20.other(ask),
        ]
        bonus, target = summed(modifiers), 17 - sheet["level"] // 2
        return Plan(
            title=ability.title,
            dice="d20",
            inputs={"bonus": bonus, "target": target},
            prompts=tuple(ask.fields[:-1]),
            more_prompts=tuple(ask.fields[-1:]),
            answers=ask.answers,
            reasons=d20.causes(sheet, modifiers, f"level {sheet['level']} needs {target}"),
            formula=d20.formula(bonus, target),
            secret=d20.behind_the_screen(sheet),
        )


class Skill(d20.Screened):
    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask = Prompter(answers)
        skill = _picked(ask, self, "skill")
        modifiers = [Modifier("Modifier", ask(self.field("modifier")))]
        chance = sheet[skill.id] + summed(modifiers)
        unsure = skill.id in _UNKNOWING and not d20.behind_the_screen(sheet)
        return Plan(
            title=skill.title,
            dice="d100",
            inputs={"chance": chance},
            prompts=tuple(ask.fields[:1]),
            more_prompts=tuple(ask.fields[1:]),
            answers=ask.answers,
            reasons=d20.causes(sheet, modifiers, "players do not see this roll" * unsure),
            formula=f"d100, {chance} or less",
            secret=unsure or d20.behind_the_screen(sheet),
        )

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        return _at_most(inputs["chance"], [Thrown(100, dice.throw(Die(100)))])


class Chance(d20.Screened):
    """The small chances that anyone has, and that a race or Strength betters."""

    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask, race = Prompter(answers), sheet["race"]
        question = cast(Choice, self.field("feat"))
        options = tuple(it for it in question.options if race == "halfling" or it.id not in _HIDING)
        feat = cast(Option, question.option(ask(replace(question, options=options))))
        sides, base = (100, _HIDING[feat.id]) if feat.id in _HIDING else (6, 1)
        base = 4 if feat.id == "surprise" else base
        modifiers = [
            Modifier(race.capitalize(), int((race, feat.id) in _KEEN)),
            Modifier("Strength", sheet["strength_bonus"] * (feat.id == "door")),
            Modifier("Intelligence", int(feat.id == "secret_door" and sheet["intelligence"] >= 15)),
            d20.other(ask),
        ]
        chance = min(sides, max(1, base + summed(modifiers)))
        return Plan(
            title=feat.title,
            dice=f"d{sides}",
            inputs={"chance": chance, "sides": sides},
            prompts=tuple(ask.fields[:1]),
            more_prompts=tuple(ask.fields[1:]),
            answers=ask.answers,
            reasons=d20.causes(sheet, modifiers),
            formula=f"d{sides}, {chance} or less",
            secret=d20.behind_the_screen(sheet),
        )

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        sides = inputs["sides"]
        return _at_most(inputs["chance"], [Thrown(sides, dice.throw(Die(sides)))])


class Morale(d20.Screened):
    def plan(self, sheet: Sheet, answers: Values) -> Plan:
        ask, score = Prompter(answers), sheet["morale"]
        modifiers = [*lasting.modifiers(sheet.record, MORALE), d20.other(ask)] if score < 12 else []
        score += summed(modifiers)
        return Plan(
            title="Morale",
            dice="2d6",
            inputs={"morale": score},
            prompts=tuple(ask.fields),
            answers=ask.answers,
            reasons=d20.causes(sheet, modifiers, f"Morale {sheet['morale']}", sheet["morale_note"]),
            formula=f"2d6, {score} or less",
            secret=d20.behind_the_screen(sheet),
        )

    def resolve(self, inputs: Values, dice: DiceSource) -> Result:
        return _at_most(inputs["morale"], [Thrown(6, dice.throw(Die(6))) for _ in range(2)])

    def own_offers(self, sheet: Sheet, played: MadeRoll) -> Iterable[Offer]:
        return morale.after_a_roll(sheet, held=played.result.outcome == "success")


def _at_most(target: int, thrown: list[Thrown]) -> Result:
    total = sum(die.face for die in thrown)
    outcome, figures = "success" if total <= target else "fail", {"total": total, "target": target}
    return Result(outcome, tuple(thrown), figures, f"{total} against {target} or less")
