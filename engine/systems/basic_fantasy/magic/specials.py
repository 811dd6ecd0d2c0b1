"""A monster's attacks that need no roll to hit: a breath, a gaze, a hug, or a hold that it has."""

from collections.abc import Iterator, Sequence
from functools import partial

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Change, Effect, Set, Tell
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import lasting, targets, turns
from tablekeeper.engine.rules.core import traits
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.systems.basic_fantasy import blows, damage, prerolled, riders
from tablekeeper.engine.systems.basic_fantasy.derived import hit_dice, is_of_sort
from tablekeeper.engine.systems.basic_fantasy.magic import spells
from tablekeeper.engine.systems.basic_fantasy.magic.casting import can_be_harmed

_WINDED = "drawing breath"


def unaimed(sheet: Sheet) -> list[Trait]:
    return [each for each in traits.of(sheet, "attacks") if riders.of(each).unaimed]


def moves(sheet: Sheet) -> Iterator[Offer]:
    for attack in unaimed(sheet):
        yield offer(sheet, attack, None)
    for attack, victim in held(sheet):
        yield squeeze(sheet, attack, victim)
    if sheet["breaths"]:
        hint = "For a new day"
        yield Offer("breaths", "Regain its breath", (Set(field="breaths", to=0),), hint=hint)


def offer(sheet: Sheet, attack: Trait, chosen: Sequence[Sheet] | None) -> Offer:
    """Return the offer that uses an attack on some people or, with None, asks on whom."""
    why_not = _why_no_breath(sheet, attack) if riders.of(attack).breath else ""
    use = partial(_use, sheet, attack, chosen)
    return Offer(f"use.{attack.id}", attack.name, (), "", attack.row["text"], why_not, use)


def _why_no_breath(sheet: Sheet, attack: Trait) -> str:
    most = riders.of(attack).a_day or max(1, hit_dice(sheet))
    if sheet["breaths"] >= most:
        return f"It has used today's {most}."
    return "A dragon breathes only every other round." * bool(lasting.on(sheet.record, _WINDED))


def _use(
    sheet: Sheet, attack: Trait, chosen: Sequence[Sheet] | None, ask: Prompter
) -> Iterator[Effect]:
    me, rider = sheet.record, riders.of(attack)
    if chosen is None:
        near = [it for it in targets.near(sheet) if can_be_harmed(Sheet(sheet.reader, it))]
        people = spells.whom(ask, "Upon", near, usually=False)
        chosen = [Sheet(sheet.reader, each) for each in people]
    if not (chosen := [each for each in chosen if each.record.id != me.id]):
        raise Refusal("Choose whom it reaches.")
    yield Tell(record=me.id, text=f"uses its {attack.name.lower()}")
    if rider.breath:
        yield Change(record=me.id, field="breaths", by=1)
        if is_of_sort(sheet, "dragon") and turns.running(sheet.reader):
            yield lasting.add(me, "Drawing breath", _WINDED, until="turn_end")
    amount = _amount(ask, sheet, attack.name, attack.row["damage"])
    for each in chosen:
        yield from blows.land(ask, sheet, each, amount, rider, attack.name)


def _amount(ask: Prompter, sheet: Sheet, label: str, dice: str) -> int:
    if not dice:
        return 0
    if prerolled.applies(sheet):
        return damage.average(dice)
    return max(1, damage.rolled(ask, sheet, label, dice))


def held(sheet: Sheet) -> list[tuple[Trait, Record]]:
    """Return each attack that has hold of someone who is still standing, with that someone."""
    found = []
    for row in sheet.record.values.get(lasting.FIELD, ()):
        victim = sheet.reader.find(row["whose"]) if row["to"].startswith(blows.HOLDS) else None
        if victim and not turns.out(sheet.reader, victim):
            named = (it for it in traits.of(sheet, "attacks") if blows.HOLDS + it.name == row["to"])
            found += [(each, victim) for each in named if riders.of(each).clings][:1]
    return found


def squeeze(sheet: Sheet, attack: Trait, victim: Record) -> Offer:
    """Return the offer that deals a round's damage to someone who is held."""
    dice = riders.of(attack).clings

    def procedure(ask: Prompter) -> Iterator[Effect]:
        amount = _amount(ask, sheet, attack.name, dice)
        yield from damage.HIT_POINTS.hurt(ask, Sheet(sheet.reader, victim), amount)

    label, hint = f"{dice} to {victim.name}", "Its hold needs no roll to hit"
    return Offer(f"hold.{attack.id}.{victim.id}", label, hint=hint, procedure=procedure)
