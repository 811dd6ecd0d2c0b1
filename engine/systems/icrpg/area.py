"""Effort that falls on several at once, and hazards that call for a check from each."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Option, Text
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import conditions, lasting
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.icrpg import effort, magic


def offers(roller: Sheet | None, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    if roller:
        rules = System.of(roller.reader.system).rolls["cast"]
        for spell in magic.harmful(roller):
            why_not = rules.plan(roller, {"spell": spell.id}).why_not
            hint = "One check, and one roll of magic effort that each takes"
            cast = partial(_cast, roller, spell.id, chosen)
            yield Offer(spell.id, f"Cast {spell.name}", (), "", hint, why_not, cast)
        hint = f"{roller.record.name} rolls effort once, with no check, as for a sweep or a blast"
        sweep = partial(_sweep, roller, chosen)
        yield Offer("effort", "Effort to each", hint=hint, procedure=sweep)
    hint = "Each makes a check, as against a trap, a blast or a poison"
    yield Offer("resist", "Resist", hint=hint, procedure=partial(_hazard, chosen))


def _cast(caster: Sheet, spell: str, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    plan = System.of(caster.reader.system).rolls["cast"].plan(caster, {"spell": spell})
    answers = {it.id: ask(it) for it in plan.prompts if it.id in ("push", "ease")}
    outcome = yield from _roll(ask, "cast", caster, "cast", {**answers, "spell": spell})
    if outcome != "fail":
        push = int(answers.get("push", 0))
        dice = effort.written(caster, "magic", critical=outcome == "critical", push=push)
        yield from _deal(ask, dice, chosen)


def _sweep(roller: Sheet, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    dice = {kind: effort.written(roller, kind) for kind in effort.sizes(roller)}
    ways = {kind: f"{kind.capitalize()} {written}" for kind, written in dice.items()}
    return _deal(ask, dice[ask.one_of("kind", "Effort", ways, "weapon")], chosen)


def _deal(ask: Prompter, dice: str, chosen: Sequence[Sheet]) -> Iterator[Effect]:
    amount = max(0, ask.roll("effort", "Effort", dice))
    for each in chosen:
        yield from effort.HIT_POINTS.hurt(ask, each, amount)


def _hazard(chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    system = System.of(chosen[0].reader.system)
    answers = {key: ask(system.rolls["check"].field(key)) for key in ("stat", "ease")}
    written = ask(Text(id="amount", label="Damage, if any", hint="1d8", short=True)).strip()
    amount = max(0, ask.roll("dice", "Damage", written)) if written else 0
    halves = written and ask(Flag(id="halves", label="A success only halves it"))
    listed = {each.name: each for each in conditions.of(system)}
    options = tuple(Option(id=name, label=name) for name in listed)
    name = ask(Choice(id="or", label="Or become", options=options, optional=True, menu=True))
    for each in chosen:
        outcome = yield from _roll(ask, f"check.{each.record.id}", each, "check", answers)
        failed = outcome == "fail"
        if taken := amount if failed else amount // 2 if halves else 0:
            yield from effort.HIT_POINTS.hurt(ask, each, taken)
        yield from lasting.condition(each.record, listed[name]) if name and failed else ()


def _roll(
    ask: Prompter, question_id: str, sheet: Sheet, roll_id: str, answers: Values
) -> Generator[Effect, None, str]:
    """Yield the costs of a check against the scene's target, and return its outcome."""
    rules, me = System.of(sheet.reader.system).rolls[roll_id], sheet.record
    if (plan := rules.plan(sheet, {**answers, "foe": ""})).why_not:
        raise Refusal(plan.why_not)
    label = f"{me.name}: {plan.formula}"
    result = ask.throw(question_id, label, partial(rules.resolve, plan.inputs))
    words = f"{result.summary}: {rules.outcome(result.outcome).label.lower()}"
    ask.say(f"{me.name} rolls {words}.")
    told = f"rolls {plan.title} [{result.dice[0].face}], {words}"
    ask.told.append(Tell(record=me.id, text=told, dice=True))
    yield from (replace(each, record=each.record or me.id) for each in plan.effects)
    return result.outcome
