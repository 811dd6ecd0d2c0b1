"""Castings: how many are left, and spending them."""

import re
from collections.abc import Iterator
from functools import partial

from tablekeeper.engine.model.effects import Change, Effect, Tell
from tablekeeper.engine.model.fields import Choice, Option
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import lasting, targets
from tablekeeper.engine.rules.core import traits
from tablekeeper.engine.rules.core.hooks import RollLine
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.systems.basic_fantasy import damage, tables


def left(sheet: Sheet, level: int) -> int:
    return int(sheet[f"spells_{level}"] - sheet[f"cast_{level}"])


def spend(level: int) -> Change:
    return Change(field=f"cast_{level}", by=1)


def exhausted(sheet: Sheet) -> str:
    some = any(left(sheet, level) > 0 for level in tables.SPELL_LEVELS)
    return "" if some else f"{sheet.record.name} has no castings left."


def sacrificed(ask: Prompter, sheet: Sheet) -> int:
    """Ask which level of casting to give up."""
    levels = {str(n): f"Level {n}" for n in tables.SPELL_LEVELS if left(sheet, n) > 0}
    return int(ask.one_of("level", "Casting to give up", levels))


def whom(ask: Prompter, label: str, people: list[Record], *, usually: bool) -> list[Record]:
    """Ask for some of the people. If it is `usually` all of them, ask for the exceptions."""
    if not people:
        return []
    options = tuple(Option(id=each.id, label=each.name) for each in people)
    chosen = ask(Choice(id="whom", label=label, options=options, many=True))
    return [each for each in people if (each.id in chosen) != usually]


def moves(sheet: Sheet) -> Iterator[Offer]:
    for spell in traits.of(sheet, "spells"):
        level = spell.row["level"]
        why_not = "" if left(sheet, level) > 0 else f"No level {level} casting is left."
        paid = (spend(level), Tell(text=f"casts {spell.name}"))
        cast = partial(_cast, sheet, spell)
        yield Offer(spell.id, spell.name, paid, "Cast", spell.row["text"], why_not, cast)


def _cast(sheet: Sheet, spell: Trait, ask: Prompter) -> Iterator[Effect]:
    row = spell.row
    if row["does"] == "bless":
        for each in (sheet.record, *targets.allies(sheet)):
            if all(had["name"] != spell.name for had in lasting.on(each, "attack")):
                yield lasting.add(each, spell.name, "attack", 1, until="scene")
    elif row["does"] and row["dice"]:
        healing = row["does"] == "heal"
        others = targets.near(sheet, ["character"] if healing else targets.PEOPLE)
        chosen = ask.record("upon", "Upon", [*others, sheet.record])
        amount = max(1, damage.rolled(ask, sheet, spell.name, dice(sheet, spell)))
        if healing:
            yield from damage.HIT_POINTS.heal(ask, Sheet(sheet.reader, chosen), amount)
        else:
            yield from damage.HIT_POINTS.hurt(
                ask, Sheet(sheet.reader, chosen), damage.halved(ask, amount)
            )


def roll_line(sheet: Sheet, spell: Trait) -> RollLine:
    """Return a spell's level, range and duration, and its dice at its caster's level."""
    words = (f"Level {spell.row['level']}", spell.row["range"], spell.row["duration"])
    return RollLine(dice(sheet, spell), detail=" · ".join(filter(None, words)))


def dice(sheet: Sheet, spell: Trait) -> str:
    return _times(spell.row["dice"], sheet["level"] if spell.row["per_level"] else 1)


def _times(written: str, level: int) -> str:
    """Multiply dice by a level: 1d6+1 for each of three levels is 3d6+3."""
    plain = re.sub(r"(?<!\d)d", "1d", "".join(written.lower().split()))
    return re.sub(r"(?<![^+-])\d{1,6}", lambda count: str(int(count[0]) * level), plain)
