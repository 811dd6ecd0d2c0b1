"""Buys the stunts of a spell that is cast on several, as questions inside that one offer."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.effects import Amend, Effect
from tablekeeper.engine.model.fields import Choice, Flag, Option
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.age import hero_points, magic, stunts, three_dice

_PREFIX = "stunt."


def buy(ask: Prompter, caster: Sheet, played: MadeRoll) -> Generator[Effect, None, MadeRoll]:
    """Ask for one stunt after another, yield what they do, and return the roll that has them."""
    played = yield from _heroic(ask, caster, played)
    for number in count(1):
        offers = {each.id.removeprefix(_PREFIX): each for each in _affordable(caster, played)}
        if not offers:
            break
        question = Choice(
            id=f"stunt.{number}",
            label=f"{counted(stunts.left(played), 'stunt point')} to spend",
            options=tuple(
                Option(id=key, label=it.label, hint=it.hint) for key, it in offers.items()
            ),
            optional=True,
            menu=True,
        )
        if not (offer := offers.get(ask(question))):
            break
        does = offer.procedure(ask) if offer.procedure else ()
        played = yield from _taking(caster, played, (*offer.effects, *does))
    return played


def strike(
    ask: Prompter,
    played: MadeRoll,
    chosen: Sequence[Sheet],
    work_on: Callable[[MadeRoll, Sheet, str], Iterable[Effect]],
) -> Iterator[Effect]:
    """Yield the spell's work on each, and ask who takes the stunts that harm only one."""
    first = chosen[0].record
    if stunts.damage_dice(played) or "lasting_spell" in stunts.bought(played):
        first = ask.record("worst", "The stunts' damage goes to", [it.record for it in chosen])
    for each in sorted(chosen, key=lambda it: it.record.id != first.id):
        yield from work_on(played, each, f".{each.record.id}")
        played = _amended(played, magic.struck(played, each))


def _heroic(ask: Prompter, caster: Sheet, played: MadeRoll) -> Generator[Effect, None, MadeRoll]:
    """Ask whether a hero point buys more stunt points."""
    offer = next((it for it in _offers(caster, played) if it.id == "hero.points"), None)
    if not (offer and hero_points.left(ask, caster)):
        return played
    label = f"A hero point for {offer.label}"
    if not ask(Flag(id=f"heroic.{caster.record.id}", label=label, hint=offer.hint)):
        return played
    played = yield from _taking(caster, played, offer.effects)
    figures = played.result.figures
    figures = {**figures, "stunt_points": three_dice.heroic(int(figures["stunt_points"]))}
    return replace(played, result=replace(played.result, figures=figures))


def _offers(caster: Sheet, played: MadeRoll) -> Iterable[Offer]:
    return System.of(caster.reader.system).rolls[played.roll].offers(caster, played)


def _affordable(caster: Sheet, played: MadeRoll) -> Iterator[Offer]:
    """Yield the stunts that the roll panel would offer. One that is typed can be had only once."""
    typed = {f"{_PREFIX}other"} if "other" in stunts.bought(played) else set()
    for offer in _offers(caster, played):
        if offer.id.startswith(_PREFIX) and not offer.why_not and offer.id not in typed:
            yield offer


def _taking(
    caster: Sheet, played: MadeRoll, effects: Iterable[Effect]
) -> Generator[Effect, None, MadeRoll]:
    """Yield an offer's effects, and return the roll as the offer amends it."""
    for effect in effects:
        if isinstance(effect, Amend):
            played = _amended(played, effect)
        else:
            yield replace(effect, record=effect.record or caster.record.id)
    return played


def _amended(played: MadeRoll, change: Amend) -> MadeRoll:
    return replace(played, inputs={**played.inputs, **change.inputs})
