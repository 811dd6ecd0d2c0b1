"""Says who turns the undead and casts in one forecast, and which spells it leaves out."""

from collections.abc import Iterator, Sequence

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted, listed
from tablekeeper.engine.dice import notation
from tablekeeper.engine.rules.combat import loot
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import tables
from tablekeeper.engine.systems.basic_fantasy.derived import class_of, is_monster
from tablekeeper.engine.systems.basic_fantasy.magic import (
    magic_tactics,
    repertoire,
    spells,
    turning,
)
from tablekeeper.engine.systems.basic_fantasy.magic.repertoire import Spell, Use

_TURNING = "A cleric first turns the undead, the weakest sort first, each round until a roll fails."
_CASTING = (
    "In place of attacking, a caster uses each spell on their list once, while a casting of its "
    "level is left: a cure for a friend at half hit points or less, else the highest spell that "
    "harms or stops a foe, else one that hinders, else one blessing or ward. No spell is spoiled. "
    "An area catches {share} in 100 of the foes, and no friend."
)


def assumed(party: Sequence[Sheet], foes: Sequence[Sheet]) -> str:
    """Return the policy for whatever magic there is, and then a line for each who has any."""
    lines: dict[str, list[Sheet]] = {}
    for side, others in ((party, foes), (foes, party)):
        for each in side:
            if words := " ".join((*_turning(each, others), *_casting(each, others))):
                lines.setdefault(words, []).append(each)
    everyone, policy = (*party, *foes), []
    if any(magic_tactics.turns_undead(it) for it in party) and any(map(turning.turned_as, foes)):
        policy.append(_TURNING)
    if any(map(repertoire.of, everyone)):
        policy.append(_CASTING.format(share=settings.value(party[0].reader, "spell_catches")))
    told = (f"{loot.named([it.record for it in who])}: {words}" for words, who in lines.items())
    return "\n".join(filter(None, (" ".join(policy), *told)))


def _turning(sheet: Sheet, foes: Sequence[Sheet]) -> Iterator[str]:
    if not magic_tactics.turns_undead(sheet):
        return
    undead = [each for each in foes if turning.turned_as(each)]
    for lead, can in (("Tries to turn", True), ("Cannot turn", False)):
        if some := [it.record for it in undead if bool(turning.turnable(sheet, it)) == can]:
            yield f"{lead} {loot.named(some)}."


def _casting(sheet: Sheet, foes: Sequence[Sheet]) -> Iterator[str]:
    known, played = spells.known(sheet), repertoire.of(sheet)
    left = sum(max(0, spells.left(sheet, level)) for level in tables.SPELL_LEVELS)
    if not known:
        if left or (is_monster(sheet) and "spell" in sheet["number_of_attacks"].lower()):
            yield "Casts nothing, as no spells are listed on the sheet."
        return
    by_reason: dict[str, list[str]] = {}
    for spell in played:
        by_reason.setdefault(_why_left_out(sheet, spell, foes), []).append(spell.trait.name)
    if unplayed := [it.name for it in known if all(it.id != each.trait.id for each in played)]:
        by_reason["not played in a forecast"] = unplayed
    if cast := by_reason.pop("", None):
        yield f"May cast {listed(cast)}, with {counted(left, 'casting')} left."
    if by_reason:
        parts = (f"{listed(dict.fromkeys(names))} ({why})" for why, names in by_reason.items())
        yield f"Left out: {'; '.join(parts)}."


def _why_left_out(sheet: Sheet, spell: Spell, foes: Sequence[Sheet]) -> str:
    if spells.left(sheet, spell.level) <= 0:
        return "no casting left" if class_of(sheet) else "Casts as is empty, under Magic"
    if not _has_sound_dice(sheet, spell):
        return "the dice cannot be read"
    if spells.why_not(sheet, spell.level):
        return "unable to cast as the fight begins"
    hostile = spell.use in (Use.ATTACK, Use.HINDRANCE)
    if hostile and not any(repertoire.is_worth_casting(spell, it, alone=True) for it in foes):
        return "of no use against these foes"
    kept = magic_tactics.is_kept_back(sheet, spell, repertoire.of(sheet))
    return "the casting is kept for a cure" * kept


def _has_sound_dice(sheet: Sheet, spell: Spell) -> bool:
    try:
        notation.parse(spells.dice(sheet, spell.trait) or "1d6")
    except Refusal:
        return False
    return True
