"""The arcane skill, and the powers with rules of their own: those resisted, and Healing."""

from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.effects import Change, Effect, Set, Tell
from tablekeeper.engine.rules.combat import lasting, targets
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.savage_worlds import aces, conditions, derived, harm, inner_rolls
from tablekeeper.engine.systems.savage_worlds.checks import successes

CONFUSION, DRAIN, ENTANGLE, HEALING = "Confusion", "Drain Power Points", "Entangle", "Healing"
RESISTED = (CONFUSION, DRAIN, ENTANGLE)
_ARCANE_SKILLS = ("Spellcasting", "Faith", "Psionics", "Weird Science", "Innate Powers")


def arcane_skill(sheet: Sheet) -> str:
    return str(sheet["arcane_skill"]).strip() or next(
        (each for each in _ARCANE_SKILLS if derived.skill(sheet, each)), _ARCANE_SKILLS[0]
    )


def offer(sheet: Sheet, played: MadeRoll, besides: tuple[Effect, ...]) -> Offer | None:
    """Return what follows the casting of a power with rules of its own, if it succeeded."""
    name = played.about.get("works_as", "")
    if not successes(played):
        return None
    if name == HEALING:
        patient = targets.other(sheet, played.about["foe"]) or sheet
        if not (wounds := min(2, successes(played), patient["wounds"])):
            return None
        label = f"Heal {patient.record.name} of {counted(wounds, 'wound')}"
        return Offer("heal", label, besides, procedure=lambda ask: harm.heal(ask, patient, wounds))
    if name not in RESISTED:
        return None
    label, hint, works = {
        CONFUSION: ("Confuse", "They roll Smarts at −2, or are Shaken", _confuse),
        DRAIN: ("Drain", "They oppose it with their arcane skill", _drain),
        ENTANGLE: ("Entangle", "They oppose it with Agility", _entangle),
    }[name]
    return Offer("resisted", label, besides, hint=hint, procedure=partial(works, sheet, played))


def _victim(ask: Prompter, sheet: Sheet, played: MadeRoll) -> Sheet:
    return targets.other(sheet, played.about["foe"]) or targets.someone(ask, sheet, label="Upon")


def _opposed(
    ask: Prompter, played: MadeRoll, victim: Sheet, trait: str
) -> tuple[int, list[Effect]]:
    """Roll against a casting. Return 0 if it is resisted, 1 if it wins and 2 with a raise."""
    total = played.result.figures["total"]
    theirs, effects = inner_rolls.make(
        ask, victim, "trait", {"trait": trait, "goal": min(99, total)}
    )
    if successes(theirs):
        return 0, effects
    return 1 + (total - theirs.result.figures["total"] >= aces.RAISE), effects


def _confuse(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    victim = _victim(ask, sheet, played)
    theirs, effects = inner_rolls.make(ask, victim, "trait", {"trait": "smarts", "modifier": -2})
    yield from effects
    if not successes(theirs):
        ask.say(f"{victim.record.name} is Shaken.")
        yield Set(record=victim.record.id, field="shaken", to=True)
        yield Tell(record=victim.record.id, text=f"is Shaken by {played.title}")


def _entangle(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    victim = _victim(ask, sheet, played)
    won, effects = _opposed(ask, played, victim, "agility")
    yield from effects
    if won:
        held = conditions.BOUND if won > 1 or conditions.is_bound(victim) else conditions.ENTANGLED
        ask.say(f"{victim.record.name} is {held.name.lower()}.")
        yield from conditions.freed(victim)
        yield from lasting.condition(victim.record, held)


def _drain(sheet: Sheet, played: MadeRoll, ask: Prompter) -> Iterator[Effect]:
    victim = _victim(ask, sheet, played)
    who = victim.record
    if not victim["power_points"]:
        raise Refusal(f"{who.name} has no power points.")
    won, effects = _opposed(ask, played, victim, arcane_skill(victim))
    yield from effects
    if won:
        rolled = ask.roll("dice", "Drain", "1d8+2" if won > 1 else "1d6+1")
        lost = min(rolled, victim["power_points"])
        text = f"loses {counted(lost, 'power point')}"
        ask.say(f"{who.name} {text}.")
        yield Change(record=who.id, field="power_points", by=-lost)
        yield Tell(record=who.id, text=text)
