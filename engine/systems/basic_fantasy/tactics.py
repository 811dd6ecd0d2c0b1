"""How a fight is played when no one steers it: the attacks of a turn, and morale."""

import re
from functools import partial
from math import ceil
from typing import NamedTuple

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.dice import odds
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import conditions, groups, lasting, turns
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.fights import Bout
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.rules.gear import weapons
from tablekeeper.engine.systems.basic_fantasy import marks, prerolled, riders
from tablekeeper.engine.systems.basic_fantasy.conditions import STUCK
from tablekeeper.engine.systems.basic_fantasy.derived import is_monster, is_of_sort
from tablekeeper.engine.systems.basic_fantasy.magic import magic_tactics, specials
from tablekeeper.engine.systems.basic_fantasy.morale import is_halved

WORDS = (
    "A character attacks once a round with their most damaging weapon that can harm the foe, and "
    "a monster with all its attacks, with their poison, paralysis, drain and holds. A dragon "
    "breathes when it can, and others one round in three. No one puts a torch to a troll. Each "
    "sort of monster checks morale once, when half the foes are out or a lone one is at half its "
    "hit points, and flees if it fails. Whoever is asleep, held or stuck is left alone, and a side "
    "with no one else has lost."
)
SIDELINED = (conditions.ASLEEP.name, conditions.HELD.name, STUCK.name)


class _Routine(NamedTuple):
    attacks: list[list[str]]
    unaimed: list[Trait]
    """What it uses every round with no roll to hit, such as a gaze."""
    breath: Trait | None
    hug: Trait | None
    slow: bool


def magic(bout: Bout, fighter: str) -> bool:
    """Turn the undead or cast a spell, and return whether that took the turn."""
    sheet = bout.sheet(fighter)
    if not _has_magic(sheet) or _lags(bout, _routine(sheet)):
        return False
    touch = partial(_touch, bout, sheet)
    return magic_tactics.turn_undead(bout, fighter) or magic_tactics.cast(bout, fighter, touch)


@reused
def _has_magic(sheet: Sheet) -> bool:
    return bool(sheet["spells"]) or magic_tactics.turns_undead(sheet)


def _lags(bout: Bout, routine: _Routine) -> bool:
    """Return whether this is a round that one who is slowed loses."""
    return bool(routine.slow and (order := turns.running(bout.reader)) and order["round"] % 2 == 0)


def _touch(bout: Bout, sheet: Sheet, foe: str) -> bool | None:
    """Make their usual attack roll for a spell's touch, with none of the weapon's damage."""
    if not _attack(bout, sheet, foe, next(iter(_routine(sheet).attacks), [""])):
        return None
    return any(each.id in ("deal", "health.damage") for each in bout.offers())


def attacks(sheet: Sheet) -> list[Values]:
    """Return a monster's attacks by their weapons. A hasted character picks their own."""
    return [{"weapon": it[0]} if it and is_monster(sheet) else {} for it in _routine(sheet).attacks]


def turn(bout: Bout, fighter: str) -> None:
    sheet, routine = bout.sheet(fighter), _routine(bout.sheet(fighter))
    if _lags(bout, routine):
        return
    attacks = routine.attacks
    for attack, victim in specials.held(sheet):
        bout.do(fighter, specials.squeeze(sheet, attack, victim))
        attacks = _without(attacks, attack.id)
    if routine.breath and _breathes(bout, fighter, routine.breath):
        attacks = attacks if "+ breath" in sheet["number_of_attacks"] else attacks[:-1]
    for attack in routine.unaimed:
        _use(bout, fighter, attack)
    hit = [_strike(bout, sheet, choices) for choices in attacks]
    if routine.hug and hit[1:] and hit[0] == hit[1] != "" and not bout.is_out(hit[0]):
        bout.do(fighter, specials.offer(sheet, routine.hug, [bout.sheet(hit[0])]))


def _strike(bout: Bout, sheet: Sheet, choices: list[str]) -> str:
    """Attack their target, and return the id of whoever is hit, or ""."""
    foe = bout.foe(sheet.record.id)
    return foe if foe and _attack(bout, sheet, foe, choices) and bout.take("deal") else ""


def _attack(bout: Bout, sheet: Sheet, foe: str, choices: list[str]) -> bool:
    """Roll to hit with the first weapon that will do, and return whether there is one."""
    fighter = sheet.record.id
    for weapon in choices:
        if prerolled.applies(sheet):
            made = bout.roll(foe, "defense", {"foe": fighter, "weapon": weapon})
        else:
            made = bout.roll(fighter, "attack", {"foe": foe, "weapon": weapon})
        if made:
            return True
    return False


def _without(attacks: list[list[str]], weapon: str) -> list[list[str]]:
    place = next((n for n, choices in enumerate(attacks) if weapon in choices), len(attacks))
    return attacks[:place] + attacks[place + 1 :]


def _breathes(bout: Bout, fighter: str, breath: Trait) -> bool:
    eager = is_of_sort(bout.sheet(fighter), "dragon") or bout.chance.random() < 1 / 3
    return eager and _use(bout, fighter, breath)


def _use(bout: Bout, fighter: str, attack: Trait) -> bool:
    """Use an attack on its target and, if it spreads, on the campaign's share of the others."""
    if not (foe := bout.foe(fighter)):
        return False
    caught = [foe]
    if riders.of(attack).spreads:
        others = [it for it in bout.side("character") if it != foe and not bout.is_out(it)]
        count = ceil((len(others) + 1) * settings.value(bout.reader, "breath_catches") / 100)
        caught += bout.chance.sample(others, count - 1)
    chosen = [bout.sheet(each) for each in caught]
    return bout.do(fighter, specials.offer(bout.sheet(fighter), attack, chosen))


@reused
def _routine(sheet: Sheet) -> _Routine:
    special = specials.unaimed(sheet) if is_monster(sheet) else []
    usual = re.split(r"\bor\b", sheet["number_of_attacks"].lower())[0] if special else ""
    breath = next((it for it in special if riders.of(it).breath), None)
    hug = next((it for it in special if riders.of(it).hug), None)
    always = [
        each
        for each in special
        if each not in (breath, hug)
        and (each.name[:3].lower() in usual or "each round" in each.row["text"])
    ]
    attacks = _attacks(sheet) * (2 if lasting.on(sheet.record, marks.HASTE) else 1)
    return _Routine(attacks, always, breath, hug, bool(lasting.on(sheet.record, marks.SLOW)))


def _attacks(sheet: Sheet) -> list[list[str]]:
    """Return, for each attack of a round, the weapons to try it with, the best first."""
    armed = sorted(weapons.of(sheet), key=_worth, reverse=True)
    line = sheet["number_of_attacks"].lower() if is_monster(sheet) else ""
    routine = re.findall(r"(\d{1,2}) +([a-z]{3})", re.split(r"\bor\b", line)[0])
    found = []
    for count, stem in routine or [("1", "")]:
        named = [each for each in armed if stem in each.name.lower()]
        if stem and named and not any(map(_is_rolled, named)):  # a gaze, or the like
            continue
        found += [[each.id for each in named or armed] or [""]] * int(count)
    return found


def _is_rolled(weapon: Trait) -> bool:
    rider = riders.of(weapon)
    return not rider.unaimed and bool(_worth(weapon) or rider.words)


def _worth(weapon: Trait) -> float:
    try:
        return odds.mean(weapon.row["damage"]) + weapon.row["bonus"] if weapon.row["damage"] else 0
    except Refusal:
        return 0


def morale(bout: Bout) -> None:
    foes = bout.side("npc")
    standing = [each for each in foes if not bout.is_out(each)]
    if "morale" in bout.noted or not standing:
        return
    if not is_halved([bout.sheet(each).record for each in foes], len(standing)):
        return
    bout.noted.add("morale")
    for band in groups.banded(bout.sheet(each).record for each in standing).values():
        made = bout.roll(band[0].id, "morale", {})
        for each in band if made and made.result.outcome == "fail" else ():
            bout.do(each.id, Offer("flee", "Flee", tuple(lasting.condition(each, conditions.FLED))))
