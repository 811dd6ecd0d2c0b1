"""Damage through armor, healing and rest."""

from collections.abc import Generator, Iterator
from functools import partial

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import lasting, turns
from tablekeeper.engine.rules.effects import Change, Effect, Set, Tell
from tablekeeper.engine.rules.fields import Flag, Text
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.systems.age import abilities, throws

BREATHER, SLEEP = 5, 10


def armor(victim: Sheet, *, penetrating: bool = False, pierced: bool = False) -> int:
    rating = max(0, int(victim["armor_rating"]) + lasting.total(victim.record, "armor"))
    if victim["warded"]:
        return rating
    return 0 if penetrating else rating // 2 if pierced else rating


def hurt(ask: Asking, victim: Sheet, damage: int, stopped: int = 0) -> Generator[Effect, None, int]:
    """Returns how much gets through. A hero may spend a point to halve it."""
    who, name, taken = victim.record.id, victim.record.name, max(0, damage - stopped)
    how = f"{damage} less armor {stopped}" if stopped else ""
    halving = Flag(id=f"halve.{who}", label=f"{name} spends a hero point to halve it")
    if taken and throws.is_hero(victim) and victim["hero_points"] and ask(halving):
        taken, how = taken // 2, f"{how or damage}, halved"
        yield Change(record=who, field="hero_points", by=-1)
    text = f"takes {taken} damage" + f" ({how})" * bool(how)
    if taken >= victim["health"] > 0:
        text += ", and is dying" if victim.kind.id == "character" else ", and is down"
    ask.say(f"{name} {text}.")
    yield Tell(record=who, text=text)
    if taken:
        yield Change(record=who, field="health", by=-taken)
    return taken


def heal(ask: Asking, patient: Sheet, amount: int) -> Iterator[Effect]:
    amount = max(0, min(amount, patient["health_max"] - patient["health"]))
    ask.say(f"{patient.record.name} regains {amount} Health.")
    yield Change(record=patient.record.id, field="health", by=amount)


def moves(sheet: Sheet) -> Iterator[Offer]:
    yield Offer("health.damage", "Damage", procedure=partial(_damage, sheet))
    yield Offer("health.heal", "Heal", procedure=partial(_heal, sheet))


def rests(sheet: Sheet) -> Iterator[Offer]:
    for name, base, told in (
        ("Breather", BREATHER, "takes a breather"),
        ("Sleep", SLEEP, "sleeps"),
    ):
        amount = max(0, base + sheet["constitution"] + sheet["level"])
        effects: list[Effect] = [Tell(text=told), Change(field="health", by=amount)]
        hint = f"Regain {amount} Health: {base} + Constitution + level"
        if base == SLEEP:
            effects.append(Set(field="magic_points", to=sheet["magic_points_max"]))
            hint += ". All magic points come back"
        yield Offer(name.lower(), name, tuple(effects), hint=hint)


def turn_begins(sheet: Sheet) -> Iterator[Effect]:
    """A Lasting Spell's die was thrown when the stunt was bought."""
    for row in lasting.on(sheet.record, "wound"):
        yield Tell(text=f"suffers {row['name']}")
        yield from hurt(Asking({}), sheet, row["amount"], armor(sheet, penetrating=True))
        yield lasting.end(sheet.record, row)
    yield from turns.opens_on("attack", "cast", "freeform")


def _amount(ask: Asking, sheet: Sheet, label: str) -> int:
    written = ask(Text(id="amount", label=label, hint="7, or 2d6+3", short=True)).strip()
    if not written:
        raise Refusal("Give a number or some dice.")
    return max(0, ask.roll("dice", label, abilities.dice(sheet, written)))


def _damage(sheet: Sheet, ask: Asking) -> Iterator[Effect]:
    amount = _amount(ask, sheet, "Damage")
    penetrating = ask(Flag(id="penetrating"))
    yield from hurt(ask, sheet, amount, armor(sheet, penetrating=penetrating))


def _heal(sheet: Sheet, ask: Asking) -> Iterator[Effect]:
    yield from heal(ask, sheet, _amount(ask, sheet, "Healing"))
