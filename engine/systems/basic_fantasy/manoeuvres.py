"""The house rule of two manoeuvres for each class."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct, field

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.model.fields import Choice, Option
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.combat import lasting, targets
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy.derived import is_a, is_monster
from tablekeeper.engine.systems.basic_fantasy.magic import spells
from tablekeeper.engine.systems.basic_fantasy.marks import ARMOR, ATTACK, ATTACKED, SPELL_SAVES

# What lasting effects are `to`.
TRICKED, HELD, COUNTERED = "tricked", "held counter", "countered"

_DECLARED = {
    "fighter": (
        Option(id="defensive_stance", hint="A smaller die, for +1 AC to them and one ally"),
        Option(id="unbalancing_strike", hint="A smaller die, for +2 to the next attack on the foe"),
    ),
    "thief": (
        Option(id="trickery", hint="A smaller die, for a larger one in an ally's next attack"),
        Option(id="vital_strike", hint="A sneak attack with a larger die in place of its +4"),
    ),
}


class Declared(Struct):
    """A manoeuvre that is chosen before the attack is rolled, and works hit or miss."""

    id: str = ""
    title: str = ""
    steps: int = 0
    effects: list[Effect] = field(default_factory=list)
    why_not: str = ""


def open_to(sheet: Sheet, calling: str) -> bool:
    theirs = not is_monster(sheet) and is_a(sheet, calling)
    return theirs and bool(settings.value(sheet.reader, "manoeuvres"))


def declared(ask: Prompter, sheet: Sheet, foe: Sheet | None) -> Declared:
    options = tuple(each for name, own in _DECLARED.items() if open_to(sheet, name) for each in own)
    question = Choice(id="manoeuvre", options=options, optional=True, menu=True)
    if not options or not (option := question.option(ask(question))):
        return Declared()
    made, me = Declared(option.id, option.title, -1), sheet.record
    if option.id == "vital_strike":
        made.steps = 1
    elif option.id == "defensive_stance":
        ally = targets.maybe(ask, sheet, "guarded", "Also guards", [me.kind])
        for each in (me, *([ally.record] if ally else [])):
            made.effects += _until_next_turn(each, "Guarded", ARMOR, 1, me)
    elif foe is None:
        made.why_not = f"{option.title} needs a foe to be chosen."
    elif option.id == "unbalancing_strike":
        made.effects += [lasting.add(foe.record, "Unbalanced", ATTACKED, 2, until="used")]
    elif not any(row["whose"] == me.id for row in lasting.on(foe.record, TRICKED)):
        made.effects += [lasting.add(foe.record, "Tricked", TRICKED, until="used", whose=me)]
    return made


def openings(sheet: Sheet, foe: Sheet | None) -> list[Values]:
    """Return the trickery that this attacker gains by: any that an ally of theirs has worked."""
    rows = lasting.on(foe.record, TRICKED) if foe and sheet.kind.id == "character" else []
    return [row for row in rows if row["whose"] != sheet.record.id]


def inspire(sheet: Sheet) -> Iterator[Effect]:
    for ally in targets.allies(sheet):
        yield from _until_next_turn(ally, "Inspired", ATTACK, 1, sheet.record)


def _until_next_turn(record: Record, name: str, to: str, amount: int, by: Record) -> list[Effect]:
    """Return an effect that lasts until the next turn of `by`.

    Giving it twice in a turn does not double it.
    """
    same = amount, "turn_start", by.id
    if any((row["amount"], row["until"], row["whose"]) == same for row in lasting.on(record, to)):
        return []
    return [lasting.add(record, name, to, amount, until="turn_start", whose=by)]


def moves(sheet: Sheet) -> Iterator[Offer]:
    if not open_to(sheet, "magic_user"):
        return
    group, hint = "Manoeuvres", "+2 to saves against spells for those close by, until next turn"
    yield Offer("ward", "Ward of protection", (), group, hint, "", partial(_ward, sheet))
    if held := lasting.on(sheet.record, HELD):
        hint = "A spell is cast at allies close by: they may use this save against it"
        release = partial(_release, sheet, held[0])
        yield Offer("counter.use", "Counter a spell", (), group, hint, "", release)
    hint = "Give up a casting, and hold its energy against an enemy's spell"
    why_not = spells.exhausted(sheet)
    yield Offer("counter", "Hold a counter spell", (), group, hint, why_not, partial(_hold, sheet))


def _ward(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    near = spells.whom(ask, "Too far away", targets.allies(sheet), usually=True)
    yield Tell(text="raises a ward of protection")
    for each in (sheet.record, *near):
        yield from _until_next_turn(each, "Warded", SPELL_SAVES, 2, sheet.record)


def _hold(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    level = spells.sacrificed(ask, sheet)
    yield spells.spend(level)
    yield lasting.add(sheet.record, "Held counter", HELD, level, until="removed")


def _release(sheet: Sheet, held: Values, ask: Prompter) -> Iterator[Effect]:
    people, bonus = [*targets.allies(sheet), sheet.record], held["amount"]
    bonus += sheet["intelligence_bonus"]
    if not (shielded := spells.whom(ask, "The spell is cast at", people, usually=False)):
        raise Refusal("Choose whom the spell is cast at.")
    yield lasting.end(sheet.record, held)
    for each in shielded:
        yield lasting.add(each, "Counter", COUNTERED, bonus, until="used", whose=sheet.record)


def fight_ends(sheet: Sheet) -> list[Effect]:
    """End the openings that no one took, so that they do not wait for the next fight."""
    return [*lasting.used(sheet.record, ATTACKED, TRICKED, COUNTERED)]
