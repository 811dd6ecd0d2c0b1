"""The mistakes in a user's rolls, effects and fights."""

from collections.abc import Collection

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.model.fields import Number, Rows
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.schema import MoveEffect, RollSpec, SystemFile
from tablekeeper.engine.rules.combat import conditions
from tablekeeper.engine.rules.combat.written_moves import BLANK, is_formula
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games.field_checks import (
    Mistakes,
    unknown,
    wrong_fields,
    wrong_formula,
    wrong_ids,
)
from tablekeeper.engine.systems.own_games.throws import FACES


def check_effect(effect: MoveEffect, system: System, known: Collection[str]) -> None:
    if effect.do == "condition":
        if effect.name not in (each.name for each in conditions.of(system)):
            raise Refusal(f"there is no condition {quoted(effect.name)}")
        return
    if effect.do == "tell":
        if not effect.text:
            raise Refusal("it needs the text to tell")
        return
    if effect.do == "tick":
        if not effect.by:
            raise Refusal("a tick needs `by`, which is how far the clock moves")
        if effect.on == "target":
            raise Refusal("a tick goes to a clock, so it cannot be on the target")
        for _, cause in wrong_formula("", str(effect.by), known):
            raise Refusal(cause)
        return
    if effect.do == "damage":
        for _, cause in wrong_formula("", str(effect.less), known):
            raise Refusal(cause)
        effect = replace(effect, do="change")
    name = effect.pool if effect.do == "pool" else effect.field
    everywhere = [field for kind in system.kinds.values() for field in kind.fields.values()]
    if not (
        fields := [
            it for it in (system.pools if effect.do == "pool" else everywhere) if it.id == name
        ]
    ):
        raise Refusal(f"there is no field or pool {quoted(name)}")
    if effect.overflow and not any(
        it.id == effect.overflow and isinstance(it, Number) for it in everywhere
    ):
        raise Refusal(f"there is no number {quoted(effect.overflow)} to overflow into")
    for field in fields:
        value = effect.by if effect.do == "change" else effect.to
        if effect.do in ("change", "append") and not isinstance(
            field, Number if effect.do == "change" else Rows
        ):
            raise Refusal(
                f"{quoted(name)} is not a {'number' if effect.do == 'change' else 'list'}"
            )
        if effect.do == "append":
            field.parse([effect.row])
        elif isinstance(value, str) and (effect.do == "change" or is_formula(field, value)):
            for _, cause in wrong_formula("", value or "()", known):
                raise Refusal(cause)
        elif value is None:
            raise Refusal(f"it needs `to`, the value for {quoted(name)}")
        elif effect.do != "change":
            field.parse(value)


def of_throw(key: str, roll: RollSpec, known: Collection[str], whose: str = "") -> Mistakes:
    """Yield the mistakes in the formulas of a roll's dice and outcomes."""
    known = (*known, *(field.id for field in roll.inputs))
    for blank in BLANK.findall(roll.dice):
        yield from wrong_formula(
            f"{key}.dice{whose}",
            blank or "()",
            [it for it in known if it not in FACES or it in (each.id for each in roll.inputs)],
        )
    yield from wrong_formula(f"{key}.adds{whose}", roll.adds, known)
    for outcome in roll.outcomes[:-1]:
        yield from wrong_formula(
            f"{key}.outcomes.{outcome.id}.when{whose}", outcome.when, (*known, "total", *FACES)
        )


def of_costs(key: str, roll: RollSpec, kind: Kind, known: Collection[str]) -> Mistakes:
    numbers = [each.id for each in kind.fields.values() if isinstance(each, Number)]
    for cost in roll.costs:
        named = (cost.field, *filter(None, [cost.overflow]))
        yield from unknown(key, named, numbers, f"number on {kind.a_noun}'s sheet called")
        yield from wrong_formula(key, str(cost.by) or "()", known)


def of_fight(system: System, own: SystemFile) -> Mistakes:
    fight, people = own.fight, [system.kinds[each] for each in ("character", "npc")]
    for kind in people:
        numbers = [each.id for each in kind.fields.values() if isinstance(each, Number)]
        yield from unknown(
            "fight.health",
            filter(None, [fight.health]),
            numbers,
            f"number on {kind.a_noun}'s sheet called",
        )
    yield from unknown(
        "fight.attack",
        filter(None, [fight.attack]),
        people[0].rolls,
        f"roll of {people[0].a_noun}'s called",
    )
    numbers = [it.id for kind in people for it in kind.fields.values() if isinstance(it, Number)]
    yield from unknown("fight.overflow", filter(None, [fight.overflow]), numbers, "number")
    known = (*system.kinds["npc"].fields, *(it.id for it in own.settings + own.pools))
    yield from wrong_formula("fight.reward", fight.reward or "0", known)
    if fight.attack in own.rolls and not own.rolls[fight.attack].target:
        yield "fight.attack", "that roll must have a target"
    for each in fight.conditions:
        yield from unknown(f"fight.conditions.{each.name}", each.rolls, own.rolls, "roll")
        if not each.name.strip() or max(abs(each.adds), abs(each.against)) > 999:
            yield "fight.conditions", "each needs a name, and amounts of at most 999"


def of_roll(key: str, roll: RollSpec) -> Mistakes:
    yield from wrong_fields(f"{key}.inputs", roll.inputs + roll.prompts, plain=True)
    yield from wrong_ids(f"{key}.outcomes", [outcome.id for outcome in roll.outcomes])
    inputs = [field.id for field in roll.inputs]
    yield from unknown(f"{key}.takes", roll.takes, inputs, "input")
    yield from unknown(f"{key}.required", roll.required, inputs, "input")
    if roll.aids:
        yield f"{key}.aids", "only a shipped game can have these"
    if not roll.dice:
        yield f"{key}.dice", 'a roll needs dice, such as "2d6 + {bonus}"'
    if taken := {each.id for each in roll.inputs + roll.prompts} & {
        *["foe"] * roll.target,
        *["throw"] * roll.advantage,
    }:
        yield f"{key}.inputs", f"the app asks {quoted(min(taken))} itself in this roll"
    if not roll.outcomes:
        yield f"{key}.outcomes", "a roll needs at least one"
    for outcome in roll.outcomes[:-1]:
        if not outcome.when:
            yield (
                f"{key}.outcomes.{outcome.id}",
                'each but the last needs a condition, such as when = "total >= 10"',
            )
