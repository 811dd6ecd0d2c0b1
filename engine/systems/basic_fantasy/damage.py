"""Damage dice on their ladder, and hit points lost and regained."""

import re
from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.dice import notation, odds
from tablekeeper.engine.rules import settings
from tablekeeper.engine.rules.effects import Change, Effect, Tell
from tablekeeper.engine.rules.fields import Flag, Text
from tablekeeper.engine.rules.offers import Asking, Offer
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.systems.basic_fantasy.figures import is_monster

LADDER = (2, 4, 6, 8, 10, 12)
_DICE = re.compile(r"(\d{0,3}) *d *(\d{1,3})", re.IGNORECASE)


def stepped(written: str, by: int, *, past_d12: bool = False) -> str:
    """Move the first dice along the ladder. Past its top is a spare d12, the lowest dropped."""

    def step(match: re.Match[str]) -> str:
        count, sides = int(match[1] or 1), int(match[2])
        beyond = [each for each in LADDER if (each - sides) * by > 0][:: 1 if by > 0 else -1]
        if past_d12 and by > len(beyond) and sides <= LADDER[-1]:
            return f"{count + 1}d12kh{count}"
        return f"{count}d{[sides, *beyond][min(abs(by), len(beyond))]}"

    return _DICE.sub(step, written, count=1) if by else written


def with_bonus(written: str, bonus: int) -> str:
    return f"{written}{bonus:+d}" if bonus and written else written


def average(written: str, *, up: bool = False) -> int:
    chances = odds.distribution(notation.parse(written))
    mean = round(sum(total * chance for total, chance in chances.items()), 6)
    return max(1, int(-(-mean // 1) if up else mean // 1))


def unseen(table: Table) -> bool:
    """Whether the dice that change hit points are kept from the players."""
    return settings.holds(table, "hidden_hit_points or gm_rolls")


def rolled(ask: Asking, sheet: Sheet, label: str, written: str) -> int:
    """Dice for hit points, whose journal line is secret when those are."""
    total = ask.roll("dice", label, written)
    if unseen(sheet.table):
        ask.told[:] = [
            Tell(text=each.text, secret=True) for each in ask.told if isinstance(each, Tell)
        ]
    return total


def described(ask: Asking, sheet: Sheet, plain: str, other: Sheet | None) -> Iterator[Effect]:
    """When the game master rolls everything, players get the story ahead of any number."""
    if settings.value(sheet.table, "gm_rolls"):
        words = ask(Text(id="story", label="What the players see", hint="Describe it")).strip()
        text = f"{plain}: {words}" if words else plain
        yield Tell(text=text, other=other.record.id if other else None)


def hurt(ask: Asking, victim: Sheet, amount: int) -> Iterator[Effect]:
    had, most, name = victim["hit_points"], victim["hit_points_max"], victim.record.name
    left = max(0, had - amount)
    ask.say(f"{name} takes {amount}, and has {left} of {most} hit points left.")
    yield Change(record=victim.record.id, field="hit_points", by=-amount)
    if had and not left:
        yield Tell(record=victim.record.id, text="falls")
    elif is_monster(victim) and left <= most / 2 < had and victim["morale"] < 12:
        ask.say("That is half or less: if it fights alone, check its morale.")


def heal(ask: Asking, patient: Sheet, amount: int) -> Iterator[Effect]:
    most = patient["hit_points_max"]
    now = min(most, patient["hit_points"] + amount)
    ask.say(f"{patient.record.name} has {now} of {most} hit points.")
    yield Change(record=patient.record.id, field="hit_points", by=amount)


def by_hand(sheet: Sheet) -> Iterator[Offer]:
    def procedure(ask: Asking, *, healing: bool) -> Iterator[Effect]:
        question = Text(id="amount", label="Points, or dice for them", hint="1d6", short=True)
        written = ask(question).strip() or "1d6"
        amount = max(0, rolled(ask, sheet, "Healing" if healing else "Damage", written))
        if healing:
            yield from heal(ask, sheet, amount)
        else:
            yield from hurt(ask, sheet, halved(ask, amount))

    yield Offer("hurt", "Damage", procedure=partial(procedure, healing=False))
    yield Offer("heal", "Heal", procedure=partial(procedure, healing=True))


def halved(ask: Asking, amount: int) -> int:
    half = ask(Flag(id="half", label="Half, for a save"))
    return min(amount, max(1, amount // 2)) if half else amount
