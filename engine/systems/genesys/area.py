"""What strikes several at once: a weapon's Blast, and a hazard that each makes a check against."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.dice.sources import throw_with
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Number, Option, Text
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import conditions, lasting
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.rules.gear import weapons as arms
from tablekeeper.engine.systems.genesys import harm, spending, weapons

_BLAST_ON_A_MISS = 3


def offers(roller: Sheet | None, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    if not (people := [each for each in chosen if "soak" in each.kind.fields]):
        return
    if roller and any(each.record.id != roller.record.id for each in people):
        for weapon in arms.of(roller):
            if weapons.quality(weapon.row, "Blast"):
                hint = f"Attack one. {spending.ACTIVATION} Advantage catch the rest in the Blast"
                blast = partial(_blast, roller, weapon, people)
                yield Offer(weapon.id, f"Blast with {weapon.name}", hint=hint, procedure=blast)
    hint = "Each makes a check, or takes damage or a condition"
    yield Offer("resist", "Resist", hint=hint, procedure=partial(_hazard, people))


def _blast(
    roller: Sheet, weapon: Trait, chosen: Sequence[Sheet], ask: Prompter
) -> Iterator[Effect]:
    others = [each.record for each in chosen if each.record.id != roller.record.id]
    target = ask.record("foe", "Aimed at", others)
    answers = {"foe": target.id, "weapon": weapon.id}
    if not weapons.is_melee(weapon.row):
        answers["range"] = ask(System.of(roller.reader.system).rolls["attack"].field("range"))
    played, effects = _rolled(ask, roller, "attack", answers)
    if played.about["foe"] != target.id:
        raise Refusal(f"{target.name} is not in the scene.")
    yield from effects
    hits, purse = played.result.outcome == "success", spending.left(played)
    cost = spending.ACTIVATION if hits else _BLAST_ON_A_MISS
    bursts = purse["advantage"] >= cost or purse["triumphs"]
    ask.say("The Blast goes off." if bursts else f"The Blast needs {cost} Advantage.")
    more, quality = max(0, played.result.figures["successes"]), partial(weapons.quality, weapon.row)
    strike = partial(harm.hit, ask, stuns=bool(quality("Stun Damage")), one_of_several=True)
    for each in chosen:
        if hits and each.record.id == target.id:
            damage = weapons.base_damage(roller, weapon.row) + more
            yield from strike(each, damage, pierce=weapons.pierce(weapon.row))
        elif bursts:
            yield from strike(each, quality("Blast") + more)


def _hazard(chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    system = System.of(chosen[0].reader.system)
    names = tuple(Option(id=row["name"], label=row["name"]) for row in system.presets["skills"])
    skill = ask(Choice(id="skill", options=names, default="Resilience", menu=True))
    level = ask(cast(Choice, system.rolls["check"].field("level")))
    damage = ask(Number(id="amount", label="Damage, before soak", max=999))
    stuns = bool(damage and ask(Flag(id="stun", label="As strain")))
    listed = {each.name: each for each in conditions.of(system)}
    options = tuple(Option(id=name, label=name) for name in listed)
    name = ask(Choice(id="or", label="Or become", options=options, optional=True, menu=True))
    for each in chosen:
        played, effects = _rolled(ask, each, "check", {"skill": skill, "level": level})
        yield from effects
        if played.result.outcome != "success":
            if damage:
                yield from harm.hit(ask, each, damage, stuns=stuns, one_of_several=True)
            yield from lasting.condition(each.record, listed[name]) if name else ()


def _rolled(
    ask: Prompter, sheet: Sheet, roll_id: str, answers: Values
) -> tuple[MadeRoll, list[Effect]]:
    """Make one of the game's rolls, and return it with its effects. Real dice are symbols."""
    rules, me = System.of(sheet.reader.system).rolls[roll_id], sheet.record
    if (plan := rules.plan(sheet, answers)).why_not:
        raise Refusal(plan.why_not)
    key, label, resolve = f"dice.{me.id}", f"{me.name} rolls", partial(rules.resolve, plan.inputs)
    result = resolve(ask.throw(key, label, lambda source: source))
    if real := ask(Text(id=key, label=label, hint=result.detail, short=True)).strip():
        with concerning(label):
            result = throw_with(resolve, rules.read_faces(real, plan.inputs))
    words = f"{result.detail}: {rules.outcome(result.outcome).label.lower()}"
    ask.say(f"{me.name}, {words}.")
    return MadeRoll(roll_id, plan.title, plan.inputs, result, about=plan.about), [
        Tell(record=me.id, text=f"{plan.title}, {words}", dice=True),
        *(replace(it, record=it.record or me.id) for it in plan.effects),
    ]
