"""When a cleric turns the undead in a forecast, and which spell a caster casts on whom."""

from collections.abc import Callable, Sequence
from math import ceil

from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.fights import Bout
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import tables
from tablekeeper.engine.systems.basic_fantasy.derived import (
    caster_level,
    is_a,
    is_monster,
    is_of_sort,
)
from tablekeeper.engine.systems.basic_fantasy.magic import area, repertoire, spells, turning
from tablekeeper.engine.systems.basic_fantasy.magic.repertoire import Reach, Spell, Use

Touch = Callable[[str], bool | None]
"""Makes an attack roll on a foe, and says whether it hits. None if it cannot be made."""
_IN_A_LINE = 2


def turn_undead(bout: Bout, cleric: str) -> bool:
    """Try to turn the weakest sort of undead, unless a try has failed. Return whether they did."""
    sheet, failed = bout.sheet(cleric), f"{cleric} failed to turn"
    if not turns_undead(sheet) or failed in bout.noted:
        return False
    ranks = [rank for each in _standing(bout, "npc") if (rank := turning.turnable(sheet, each))]
    if not ranks or not bout.roll(cleric, "turn", {"undead": tables.UNDEAD[min(ranks) - 1]}):
        return False
    if not bout.take("count"):
        bout.noted.add(failed)
    return True


@reused
def turns_undead(sheet: Sheet) -> bool:
    return not is_monster(sheet) and is_a(sheet, "cleric")


def cast(bout: Bout, caster: str, touch: Touch) -> bool:
    """Cast the first spell that is left and has someone to work on. Return whether they did."""
    sheet = bout.sheet(caster)
    unused = [each for each in repertoire.of(sheet) if _note(caster, each) not in bout.noted]
    for spell in unused:
        if spells.why_not(sheet, spell.level) or is_kept_back(sheet, spell, unused):
            continue
        if (chosen := _chosen(bout, sheet, spell)) and _work(bout, sheet, spell, chosen, touch):
            bout.noted.add(_note(caster, spell))
            return True
    return False


def _note(caster: str, spell: Spell) -> str:
    """Return what marks a spell as used. All of a caster's boons share one."""
    return f"{caster} cast {'a boon' if spell.use == Use.BOON else spell.trait.id}"


def is_kept_back(caster: Sheet, spell: Spell, unused: Sequence[Spell]) -> bool:
    """Return whether a hindrance or a boon would take the last casting that a cure could use."""
    if spell.use in (Use.CURE, Use.ATTACK):
        return False
    cures = sum(each.use == Use.CURE and each.level == spell.level for each in unused)
    return spells.left(caster, spell.level) <= cures


def _standing(bout: Bout, kind: str) -> list[Sheet]:
    return [bout.sheet(each) for each in bout.side(kind) if not bout.is_out(each)]


def _chosen(bout: Bout, caster: Sheet, spell: Spell) -> list[Sheet]:
    if spell.use == Use.CURE:
        low = filter(_is_low, _standing(bout, caster.kind.id))
        return sorted(low, key=lambda it: it["hit_points"] / it["hit_points_max"])[:1]
    if spell.use == Use.BOON:
        friends = [caster] if spell.reach == Reach.SELF else _standing(bout, caster.kind.id)
        chosen = [each for each in friends if not repertoire.is_under(spell, each)]
    else:
        chosen = _victims(bout, caster, spell)
    counted = spell.book and spell.book.is_("Haste", "Slow")
    return chosen[: caster_level(caster)] if counted else chosen


def _is_low(friend: Sheet) -> bool:
    is_hurt = 0 < friend["hit_points"] <= friend["hit_points_max"] / 2
    return is_hurt and not is_of_sort(friend, "undead")


def _victims(bout: Bout, caster: Sheet, spell: Spell) -> list[Sheet]:
    foes = _standing(bout, "character" if is_monster(caster) else "npc")
    if spell.reach < Reach.ONE:
        open_to_it = [it for it in foes if repertoire.is_worth_casting(spell, it, alone=False)]
        if open_to_it:
            count = min(len(open_to_it), _caught(bout, spell.reach, len(foes)))
            return bout.chance.sample(open_to_it, count)
    open_to_it = [each for each in foes if repertoire.is_worth_casting(spell, each, alone=True)]
    if spell.book is None or spell.book.working.dice:
        aim = bout.foe(caster.record.id)
        if aimed := [each for each in open_to_it if each.record.id == aim]:
            return aimed
    return sorted(open_to_it, key=lambda each: -each["hit_points"])[:1]


def _caught(bout: Bout, reach: Reach, foes: int) -> int:
    if reach == Reach.AREA:
        return ceil(foes * int(settings.value(bout.reader, "spell_catches")) / 100)
    if reach == Reach.FEW:
        return bout.chance.randint(1, 4)
    return _IN_A_LINE if reach == Reach.LINE else foes


def _work(bout: Bout, caster: Sheet, spell: Spell, chosen: list[Sheet], touch: Touch) -> bool:
    """Cast a spell by the table's own offer. A touch that misses spends the casting."""
    me, first = caster.record.id, chosen[0].record.id
    if spell.reach == Reach.TOUCH and not (hit := touch(first)):
        return hit is not None and bout.do(me, Offer("miss", "Miss", (spells.spend(spell.level),)))
    if spell.book or spell.use == Use.ATTACK:
        return bout.do(me, area.cast_upon(caster, spell.trait, spell.book, chosen))
    return bout.do(me, spells.move(caster, spell.trait), {"upon": first})
