"""Working a spell of the book on those whom it is cast at."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import Change, Effect, Set, Tell
from tablekeeper.engine.model.fields import Flag, Option
from tablekeeper.engine.rules.combat import conditions, lasting, turns
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import damage, drain, marks, saving, tables
from tablekeeper.engine.systems.basic_fantasy.damage import HIT_POINTS
from tablekeeper.engine.systems.basic_fantasy.derived import (
    caster_level,
    hit_dice,
    is_a,
    is_monster,
    is_of_sort,
)
from tablekeeper.engine.systems.basic_fantasy.magic import spell_table
from tablekeeper.engine.systems.basic_fantasy.magic.spell_table import Working

_LONGEST = 999
"""The most rounds that a lasting effect can count."""
_OPPOSITES = {"Hasted": "Slowed", "Slowed": "Hasted"}
_THREATENED = Flag(id="threatened", label="They feel threatened: +5 to the save")


class Casting(NamedTuple):
    caster: Sheet
    name: str
    working: Working
    dice: str

    @property
    def level(self) -> int:
        """Return the caster's level."""
        return caster_level(self.caster)

    def is_(self, *names: str) -> bool:
        return spell_table.key(self.name) in map(spell_table.key, names)


def either_way(ask: Prompter, spell: Casting) -> Casting:
    """Ask whether a spell that has a reverse is cast that way, and return the form chosen."""
    name = spell.working.reverse
    reverse = spell_table.find(name)
    if reverse and ask(Flag(id="reversed", label=f"Reversed: {name}")):
        return spell._replace(name=name, working=reverse)
    return spell


def darts(level: int) -> int:
    return min(5, 1 + (level - 1) // 3)


def option(sheet: Sheet) -> Option:
    """Return someone as an answer, marked if they cannot act."""
    record = sheet.record
    state = turns.idle(sheet.reader, record).lower()
    return Option(id=record.id, label=record.name + f" ({state})" * bool(state))


def has_left(sheet: Sheet) -> bool:
    return bool(lasting.cured(sheet.record, conditions.FLED.name))


def can_be_harmed(sheet: Sheet) -> bool:
    """Return whether someone is there, and alive or able to get up again."""
    rises = is_monster(sheet) and sheet["regenerates"]
    return not has_left(sheet) and bool(rises or not sheet["out_of_action"])


def out_of_reach(spell: Casting, sheet: Sheet) -> bool:
    """Return whether someone has fled, or has fallen and the spell is none that could help them."""
    working = spell.working
    if working.does in ("cure", "heal") or spell.is_("Raise Dead", "Neutralize Poison"):
        return has_left(sheet)
    if working.does:
        return not can_be_harmed(sheet)
    return has_left(sheet) or bool(sheet["out_of_action"])


def work(
    ask: Prompter, spell: Casting, chosen: Sequence[Sheet], usual: str = ""
) -> Iterator[Effect]:
    """Yield what a spell does to the chosen. Of a volley of darts, they are those it may hit, and
    `usual` is the id of the one whom it starts on."""
    working = spell.working
    if working.figures:
        ask.say(f"{spell.name}: {(words := working.figures(ask, spell.level))}.")
        yield Tell(record=spell.caster.record.id, text=f"({spell.name}): {words}")
    if not chosen:
        return
    if working.aim in ("one", "eyes") and len(chosen) > 1:
        raise Refusal(f"{spell.name} is cast on only one.")
    if working.does == "darts":
        yield from _volley(ask, spell, chosen, usual)
    elif working.does == "blast":
        yield from _blast(ask, spell, chosen)
    elif working.does in ("cure", "wound", "heal", "harm"):
        yield from _lay_hands(ask, spell, chosen[0])
    elif spell.is_("Restoration"):
        yield from drain.restore(ask, chosen[0], 2 if spell.level >= 16 else 1)
    elif spell.is_("Raise Dead"):
        yield from _raise(ask, chosen[0])
    elif spell.is_("Remove Fear"):
        yield from _calm(ask, spell, chosen[0])
    else:
        yield from _enchant(ask, spell, chosen)


def _volley(ask: Prompter, spell: Casting, chosen: Sequence[Sheet], usual: str) -> Iterator[Effect]:
    people, count = {it.id: it.label for it in map(option, chosen)}, darts(spell.level)
    suffixes = ["", *(f".{number}" for number in range(2, count + 1))]
    aimed: list[str] = []
    for number, suffix in enumerate(suffixes, 1):
        label = f"Dart {number} upon" if count > 1 else "Upon"
        aimed.append(ask.one_of(f"upon{suffix}", label, people, aimed[-1] if aimed else usual))
    totals: Counter[str] = Counter()
    for suffix, who in zip(suffixes, aimed, strict=True):
        rolled = damage.rolled(ask, spell.caster, spell.name, spell.dice, f"dice{suffix}")
        totals[who] += max(1, rolled)
    for each in (it for it in chosen if it.record.id in totals):
        if lasting.on(each.record, marks.MISSILE_SHIELD):
            ask.say(f"The Shield of {each.record.name} stops it.")
        else:
            yield from HIT_POINTS.hurt(ask, each, totals[each.record.id])


def _blast(ask: Prompter, spell: Casting, chosen: Sequence[Sheet]) -> Iterator[Effect]:
    working = spell.working
    full = max(1, damage.rolled(ask, spell.caster, spell.name, spell.dice))
    lesser = _after_a_save(ask, spell) if working.saved_dice else max(1, full // 2)
    rounds = _rounds(ask, spell)
    for each in chosen:
        saved, effects = saving.save(ask, each, working.save, threats=[working.element])
        yield from effects
        if amount := lesser if saved else full:
            amount *= 2 if spell.is_("Wall of Fire") and is_of_sort(each, "undead") else 1
            yield from damage.elemental(ask, each, amount, working.element)
        yield from _give(spell, each, rounds)


def _after_a_save(ask: Prompter, spell: Casting) -> int:
    dice = spell.working.saved_dice
    return damage.rolled(ask, spell.caster, "After a save", dice, "lesser") if "d" in dice else 0


def is_mended(spell: Casting, sheet: Sheet) -> bool:
    """Return whether a spell of healing or wounds heals: the undead take each as the other."""
    return (spell.working.does in ("cure", "heal")) != is_of_sort(sheet, "undead")


def _lay_hands(ask: Prompter, spell: Casting, sheet: Sheet) -> Iterator[Effect]:
    does, has, mends = spell.working.does, sheet["hit_points"], is_mended(spell, sheet)
    if does in ("cure", "wound"):
        amount = max(1, damage.rolled(ask, spell.caster, spell.name, spell.dice))
    else:
        margin = damage.rolled(ask, spell.caster, spell.name, "1d4")
        amount = sheet["hit_points_max"] - margin - has if mends else max(1, has - margin)
    if mends:
        yield from HIT_POINTS.heal(ask, sheet, amount)
        yield from _ended(spell, sheet)
    else:
        yield from HIT_POINTS.hurt(ask, sheet, amount)


def _raise(ask: Prompter, sheet: Sheet) -> Iterator[Effect]:
    """Yield a return to life: a level lower, with a hit point a level and no casting left."""
    me = sheet.record
    if sheet["hit_points"]:
        ask.say(f"{me.name} is not dead.")
        return
    level = max(1, hit_dice(sheet) - (not is_monster(sheet)))
    if not is_monster(sheet):
        yield Set(record=me.id, field="level", to=level)
        yield from (Change(record=me.id, field=f"cast_{it}", by=12) for it in tables.SPELL_LEVELS)
    yield Change(record=me.id, field="hit_points", by=level)
    yield from lasting.cured(me, "Poisoned")


def _calm(ask: Prompter, spell: Casting, sheet: Sheet) -> Iterator[Effect]:
    if ended := _ended(spell, sheet):
        bonus = spell.level
        saved, effects = saving.save(ask, sheet, spell.working.save, bonus, threats=[marks.FEAR])
        yield from effects
        yield from ended if saved else ()


def _enchant(ask: Prompter, spell: Casting, chosen: Sequence[Sheet]) -> Iterator[Effect]:
    """Yield a death, a condition or a cure for each who is open to it and does not save."""
    working, alone = spell.working, len(chosen) == 1
    if spell.is_("Haste", "Slow") and len(chosen) > spell.level:
        raise Refusal(f"{spell.name} reaches one creature for each of the caster's levels.")
    bonus = 5 if spell.is_("Charm Person", "Charm Monster") and ask(_THREATENED) else 0
    bonus -= 2 if spell.is_("Hold Person", "Hold Monster") and alone else 0
    threat, rounds = marks.FEAR if spell.is_("Cause Fear") else "", _rounds(ask, spell)
    if spell.is_("Mirror Image") and working.gives:
        count = min(8, ask.roll("images", "Images", f"1d4+{spell.level // 3}"))
        gives = working.gives._replace(does={marks.IMAGES: count})
        spell = spell._replace(working=replace(working, gives=gives))
    for each in _reached(ask, spell, chosen):
        if working.save and not (spell.is_("Cloudkill") and hit_dice(each) <= 3):
            casts = is_a(each, "cleric") or is_a(each, "magic_user")
            modifier = bonus - 4 * (spell.is_("Feeblemind") and casts)
            saved, effects = saving.save(ask, each, working.save, modifier, threats=[threat])
            yield from effects
            if saved:
                if amount := _after_a_save(ask, spell):
                    yield from HIT_POINTS.hurt(ask, each, amount)
                continue
        if working.does == "slay":
            yield from HIT_POINTS.hurt(ask, each, each["hit_points"])
        ended = _ended(spell, each)
        if ended and spell.is_("Neutralize Poison") and not each["hit_points"]:
            yield from HIT_POINTS.heal(ask, each, 1)
        yield from ended
        yield from _give(spell, each, rounds)


def _reached(ask: Prompter, spell: Casting, chosen: Sequence[Sheet]) -> Iterator[Sheet]:
    """Yield those whom a spell can affect, in order, for as long as its hit dice last."""
    alone, left = len(chosen) == 1, None
    if spell.is_("Death Spell"):
        left = ask.roll("reach", "Hit dice", "3d12")
    elif spell.is_("Charm Monster") and not alone:
        left = ask.roll("reach", "Hit dice", "3d6")
    elif spell.is_("Charm Animal"):
        left = spell.level
    for each in chosen:
        cost = max(1, hit_dice(each))
        if out_of_reach(spell, each):
            ask.say(f"{each.record.name} is out of the fight.")
        elif why := unaffected(spell, each, alone=alone):
            ask.say(f"{each.record.name} is {why}.")
        elif left is not None and cost > left:
            ask.say(f"Too little of it is left for {each.record.name}.")
        else:
            left = None if left is None else left - cost
            yield each


def unaffected(spell: Casting, sheet: Sheet, *, alone: bool) -> str:
    """Return why a spell passes over someone, who may be `alone` in being chosen, or else ""."""
    if spell.working.living and is_of_sort(sheet, "undead", "construct"):
        return "immune"
    return "too strong for it" * _is_too_strong(spell, sheet, alone=alone)


def _is_too_strong(spell: Casting, sheet: Sheet, *, alone: bool) -> bool:
    most = {"Sleep": 3 + alone, "Cause Fear": 5, "Death Spell": 7}
    most |= {} if alone else {"Charm Monster": 3}
    most |= {"Charm Person": 4} if is_monster(sheet) else {}
    return any(spell.is_(name) and hit_dice(sheet) > dice for name, dice in most.items())


def _rounds(ask: Prompter, spell: Casting) -> int:
    span = spell.working.lasts
    rolled = ask.roll("span", "Duration", span.dice, tell=False) if span.dice else 0
    return int(span.fixed + span.per_level * spell.level + rolled * span.unit)


def _give(spell: Casting, sheet: Sheet, rounds: int) -> Iterator[Effect]:
    """Yield the spell's condition. One that is too long to count lasts for the scene."""
    working = spell.working
    given = (spell.level >= 7 and working.from_level_7) or working.gives
    if given is None:
        return
    if given.name in _OPPOSITES and (undone := lasting.cured(sheet.record, _OPPOSITES[given.name])):
        yield from undone
        return
    if given.name == "Blessed":  # older campaigns hold it under the spell's name
        yield from lasting.cured(sheet.record, spell.name)
    if rounds > _LONGEST:
        given, rounds = given._replace(until="scene"), 0
    yield from lasting.condition(sheet.record, given, rounds)


def _ended(spell: Casting, sheet: Sheet) -> list[Effect]:
    return [it for name in spell.working.ends for it in lasting.cured(sheet.record, name)]
