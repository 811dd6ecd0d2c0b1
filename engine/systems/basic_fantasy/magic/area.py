"""Spells and hazards that call for a save from each of several."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from tablekeeper.engine.model.effects import Effect
from tablekeeper.engine.model.fields import Choice, Flag, Option, Text
from tablekeeper.engine.rules.combat import conditions, lasting
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.systems.basic_fantasy import damage, defences, marks, saving
from tablekeeper.engine.systems.basic_fantasy.derived import is_monster
from tablekeeper.engine.systems.basic_fantasy.magic import casting, specials, spells

_SPREADS = re.compile(r"\b(all (in|within)|every\w*|each creature|half)\b", re.IGNORECASE)
"""What the words of a spell have if it harms more than one."""


def offers(roller: Sheet | None, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    if roller and is_monster(roller):
        yield from (specials.offer(roller, each, chosen) for each in specials.unaimed(roller))
    if roller and "spells" in roller.kind.fields:
        yield from _spells(roller, chosen)
    yield Offer(
        "save", "Save", hint="For a trap, a breath or a poison", procedure=partial(_hazard, chosen)
    )


def _spells(caster: Sheet, chosen: Sequence[Sheet]) -> Iterator[Offer]:
    for spell in spells.known(caster):
        if book := spells.from_the_book(caster, spell):
            if book.working.aim == "self":
                continue
            several = book.working.aim not in ("one", "eyes")
        elif spell.row["does"] == "harm" and spell.row["dice"]:
            several = spreads(spell) or not spell.row["text"]
        else:
            continue
        made = cast_upon(caster, spell, book, chosen)
        yield made if several or len(chosen) == 1 else replace(made, why_not="It strikes only one.")


def spreads(spell: Trait) -> bool:
    """Return whether the words of a spell that harms by its row's dice speak of several."""
    return bool(_SPREADS.search(spell.row["text"]))


def cast_upon(
    caster: Sheet, spell: Trait, book: casting.Casting | None, chosen: Sequence[Sheet]
) -> Offer:
    """Return the offer that casts a spell by the book or, without that, for its row's damage."""
    cast_it = partial(_work, book, chosen) if book else partial(_harm, caster, spell, chosen)
    return spells.offer(caster, spell, f"Cast {spell.name}", "", cast_it)


def _work(spell: casting.Casting, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    return casting.work(ask, casting.either_way(ask, spell), chosen)


def _harm(caster: Sheet, spell: Trait, chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    amount = max(1, damage.rolled(ask, caster, spell.name, spells.dice(caster, spell)))
    halves = Flag(
        id="halves", label="A save halves it", default="half" in spell.row["text"].lower()
    )
    against, element = marks.SPELL_SAVES if ask(halves) else "", spells.element(spell)
    for each in chosen:
        saved, effects = (
            saving.save(ask, each, against, threats=[element]) if against else (False, [])
        )
        yield from effects
        yield from damage.elemental(ask, each, max(1, amount // 2) if saved else amount, element)


def _hazard(chosen: Sequence[Sheet], ask: Prompter) -> Iterator[Effect]:
    system = System.of(chosen[0].reader.system)
    against = ask(cast(Choice, system.rolls["save"].field("against")))
    written = ask(Text(id="amount", label="Damage, if any", hint="3d6", short=True)).strip()
    amount = max(0, damage.rolled(ask, chosen[0], "Damage", written)) if written else 0
    halves = amount and ask(Flag(id="halves", label="A save only halves it", default=True))
    listed = {each.name: each for each in conditions.of(system)}
    options = tuple(Option(id=name, label=name) for name in listed)
    name = ask(Choice(id="or", label="Or become", options=options, optional=True, menu=True))
    threats = defences.threats(ask, chosen)
    element = next((each for each in threats if each in (marks.FIRE, marks.COLD)), "")
    for each in chosen:
        saved, effects = saving.save(ask, each, against, threats=threats)
        yield from effects
        if taken := (max(1, amount // 2) if halves else 0) if saved else amount:
            yield from damage.elemental(ask, each, taken, element)
        yield from lasting.condition(each.record, listed[name]) if name and not saved else ()
