"""Spells that cover an area, and hazards that call for a test from each of several."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Option, Text
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import conditions, lasting
from tablekeeper.engine.rules.core import traits
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll, Result
from tablekeeper.engine.rules.core.rolls import Plan, Roll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.age import (
    abilities,
    area_stunts,
    casting,
    freeform,
    harm,
    hero_points,
)


def offers(roller: Sheet | None, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    if roller:
        yield from _spells(roller, chosen)
    hint = "Each makes a test, as against a trap, a breath or a poison"
    yield Offer("resist", "Resist", hint=hint, procedure=partial(_hazard, chosen))


def _spells(caster: Sheet, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    rolls = System.of(caster.reader.system).rolls
    for spell in traits.of(caster, "spells"):
        if spell.row["does"] == "area":
            why_not = rolls["cast"].plan(caster, {"spell": spell.id}).why_not
            cast_it = partial(_cast, caster, spell.id, chosen)
            yield Offer(spell.id, f"Cast {spell.name}", why_not=why_not, procedure=cast_it)
    if "freeform" in caster.rolls:
        blast = partial(_blast, caster, chosen)
        yield Offer("freeform", "Freeform damage", procedure=blast)


def _cast(caster: Sheet, spell: str, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    played = yield from _roll(ask, "cast", caster, "cast", {"spell": spell, "foe": ""})
    if played.result.outcome != "fail":
        played = yield from area_stunts.buy(ask, caster, played)
        yield from area_stunts.strike(ask, played, chosen, partial(casting.work_on, ask, caster))


def _blast(caster: Sheet, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    rules, answers = System.of(caster.reader.system).rolls["freeform"], {"kind": "damage"}
    questions = {each.id: each for each in rules.plan(caster, answers).prompts}
    if len(chosen) > 1:
        area = cast(Choice, questions["area"])
        wide = tuple(each for each in area.options if each.id != "single")
        questions["area"] = replace(area, options=wide, default=wide[0].id)
    for key in ("effect", "penetrating", "element", "range", "area", "familiarity"):
        answers[key] = ask(questions[key])
    played = yield from _roll(ask, "cast", caster, "freeform", {**answers, "foe": ""})
    if played.result.outcome == "fail":
        yield from freeform.backlash(ask, caster, played)
        return
    played = yield from area_stunts.buy(ask, caster, played)
    yield from area_stunts.strike(ask, played, chosen, partial(freeform.work_on, ask, caster))


def _hazard(chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    system = System.of(chosen[0].reader.system)
    test = system.rolls["test"]
    answers = {"ability": _tested(ask), "difficulty": ask(test.field("difficulty"))}
    if answers["difficulty"] == "number":
        answers["number"] = ask(test.field("number"))
    written = ask(Text(id="amount", label="Damage, if any", hint="2d6", short=True)).strip()
    amount = max(0, ask.roll("dice", "Damage", written)) if written else 0
    penetrating = bool(written and ask(Flag(id="penetrating")))
    halves = written and ask(Flag(id="halves", label="A success only halves it", default=True))
    listed = {each.name: each for each in conditions.of(system)}
    options = tuple(Option(id=name, label=name) for name in listed)
    name = ask(Choice(id="or", label="Or become", options=options, optional=True, menu=True))
    for each in chosen:
        played = yield from _roll(ask, f"test.{each.record.id}", each, "test", answers)
        failed = played.result.outcome == "fail"
        if taken := amount if failed else amount // 2 if halves else 0:
            yield from harm.HEALTH.hurt(ask, each, taken, harm.armor(each, penetrating=penetrating))
        yield from lasting.condition(each.record, listed[name]) if name and failed else ()


def _tested(ask: Prompter) -> str:
    """Ask for an ability and perhaps a focus, and return them as "Dexterity (Acrobatics)"."""
    options = tuple(Option(id=each) for each in abilities.ABILITIES)
    ability = ask(Choice(id="ability", options=options, default="dexterity", menu=True))
    focuses = tuple(Option(id=each, label=each) for each in abilities.FOCUSES[ability])
    focus = ask(Choice(id="focus", options=focuses, optional=True, menu=True))
    return abilities.written(ability, focus or "")


def _roll(
    ask: Prompter, question_id: str, sheet: Sheet, roll_id: str, answers: Values
) -> Generator[Effect, None, MadeRoll]:
    """Yield the costs and the journal line of one of the game's own rolls, and return the roll."""
    rules, me = System.of(sheet.reader.system).rolls[roll_id], sheet.record
    if (plan := rules.plan(sheet, answers)).why_not:
        raise Refusal(plan.why_not)
    result = _thrown(ask, question_id, me, rules, plan)
    if hero_points.rerolls(ask, sheet, question_id):
        result = _thrown(ask, f"{question_id}.again", me, rules, plan)
    yield from (replace(each, record=each.record or me.id) for each in plan.effects)
    return MadeRoll(roll_id, plan.title, plan.inputs, result, about=plan.about)


def _thrown(ask: Prompter, question_id: str, me: Record, rules: Roll, plan: Plan) -> Result:
    label = f"{me.name}: {plan.formula}"
    result = ask.throw(question_id, label, partial(rules.resolve, plan.inputs))
    verdict = "fails" if result.outcome == "fail" else "succeeds"
    words = f"{result.figures['total']} against {result.figures['target']}, and {verdict}"
    faces = " ".join(str(die.face) for die in result.dice)
    ask.say(f"{me.name} rolls {words}.")
    ask.told.append(Tell(record=me.id, text=f"rolls {plan.title} [{faces}]: {words}", dice=True))
    return result
