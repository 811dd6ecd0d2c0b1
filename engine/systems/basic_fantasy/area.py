"""Spells and hazards that call for a save from each of several, and the game's conditions."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.dice.sources import throw_with
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Flag, Option, Text
from tablekeeper.engine.rules.combat import conditions, lasting
from tablekeeper.engine.rules.core import traits
from tablekeeper.engine.rules.core.fights import Condition
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.systems.basic_fantasy import d20, damage, monsters, spells
from tablekeeper.engine.systems.basic_fantasy.derived import is_monster
from tablekeeper.engine.systems.basic_fantasy.manoeuvres import ARMOR, ATTACK, ATTACKED, SPELL_SAVES

_STUCK = Condition("Stuck", "Loses each turn, until they break free", {lasting.NO_TURN: 0})
CONDITIONS = (
    Condition("Blinded", "−4 to hit, and −4 armor class", {ATTACK: -4, ARMOR: -4}),
    Condition("Invisible", "−4 to hit them", {ATTACKED: -4}),
    Condition("Blessed", "+1 to hit", {ATTACK: 1}),
    Condition("Baned", "−1 to hit", {ATTACK: -1}),
    _STUCK,
)
_DISABLING = {
    "sleep": (SPELL_SAVES, conditions.ASLEEP),
    "hold person": (SPELL_SAVES, conditions.HELD),
    "web": ("save_death", _STUCK),
}
_SPREADS = re.compile(r"\b(all (in|within)|every\w*|each creature|half)\b", re.IGNORECASE)
"""What the words of a spell have if it harms more than one."""
_MINDLESS = ("undead", "construct")


def offers(roller: Sheet | None, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    known = traits.of(roller, "spells") if roller and not is_monster(roller) else []
    for spell in known:
        harms = spell.row["does"] == "harm" and spell.row["dice"]
        if roller and (harms or fold(spell.name) in _DISABLING):
            level = spell.row["level"]
            why_not = "" if spells.left(roller, level) > 0 else f"No level {level} casting is left."
            if harms and len(chosen) > 1 and not _SPREADS.search(spell.row["text"] or "everyone"):
                why_not = "It strikes only one."
            paid = (spells.spend(level), Tell(text=f"casts {spell.name}"))
            cast_it = partial(_harm if harms else _disable, roller, spell, chosen)
            yield Offer(
                spell.id, f"Cast {spell.name}", paid, "", spell.row["text"], why_not, cast_it
            )
    yield Offer(
        "save", "Save", hint="For a trap, a breath or a poison", procedure=partial(_hazard, chosen)
    )


def _harm(caster: Sheet, spell: Trait, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    amount = max(1, damage.rolled(ask, caster, spell.name, spells.dice(caster, spell)))
    halves = Flag(
        id="halves", label="A save halves it", default="half" in spell.row["text"].lower()
    )
    against = SPELL_SAVES if ask(halves) else ""
    for each in chosen:
        saved, effects = _save(ask, each, against) if against else (False, [])
        yield from effects
        yield from damage.HIT_POINTS.hurt(ask, each, max(1, amount // 2) if saved else amount)


def _disable(
    caster: Sheet, spell: Trait, chosen: Sequence[Sheet], ask: Prompter
) -> Iterator[Effect]:
    against, condition = _DISABLING[name := fold(spell.name)]
    rounds = min(999, 5 * caster["level"]) if name == "sleep" else 0
    penalty = -2 if name == "hold person" and len(chosen) == 1 else 0
    for each in chosen:
        if why := _immunity(each, name, alone=len(chosen) == 1):
            ask.say(f"{each.record.name} is {why}.")
            continue
        saved, effects = _save(ask, each, against, penalty)
        yield from effects
        yield from () if saved else lasting.condition(each.record, condition, rounds)


def _immunity(sheet: Sheet, spell: str, *, alone: bool) -> str:
    if is_monster(sheet) and spell != "web" and any(it in fold(sheet["role"]) for it in _MINDLESS):
        return "immune"
    found = monsters.hit_dice(sheet["hit_dice"]) if is_monster(sheet) else None
    dice = found.whole if found else 0 if is_monster(sheet) else sheet["level"]
    return "too strong for it" if spell == "sleep" and dice > 3 + alone else ""


def _hazard(chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    system = System.of(chosen[0].reader.system)
    against = ask(cast(Choice, system.rolls["save"].field("against")))
    written = ask(Text(id="amount", label="Damage, if any", hint="3d6", short=True)).strip()
    amount = max(0, damage.rolled(ask, chosen[0], "Damage", written)) if written else 0
    halves = amount and ask(Flag(id="halves", label="A save only halves it", default=True))
    listed = {each.name: each for each in conditions.of(system)}
    options = tuple(Option(id=name, label=name) for name in listed)
    name = ask(Choice(id="or", label="Or become", options=options, optional=True, menu=True))
    for each in chosen:
        saved, effects = _save(ask, each, against)
        yield from effects
        if taken := (max(1, amount // 2) if halves else 0) if saved else amount:
            yield from damage.HIT_POINTS.hurt(ask, each, taken)
        yield from lasting.condition(each.record, listed[name]) if name and not saved else ()


def _save(
    ask: Prompter, sheet: Sheet, against: str, modifier: int = 0
) -> tuple[bool, list[Effect]]:
    """Roll one save by the game's own roll, and return whether it is made, with its effects."""
    rules, me = System.of(sheet.reader.system).rolls["save"], sheet.record
    plan = rules.plan(sheet, {"against": against, "modifier": modifier})
    resolve = partial(rules.resolve, plan.inputs)
    if plan.faces:
        result = throw_with(resolve, plan.faces)
    else:
        result = ask.throw(f"save.{me.id}", f"{me.name} saves", resolve)
    words = f"{result.summary}: {rules.outcome(result.outcome).label.lower()}"
    ask.say(f"{me.name} {words}.")
    secret = d20.behind_the_screen(sheet)
    told = Tell(record=me.id, text=f"{plan.title}, {words}", secret=secret, dice=True)
    return result.outcome == "success", [
        told,
        *(replace(it, record=it.record or me.id) for it in plan.effects),
    ]
