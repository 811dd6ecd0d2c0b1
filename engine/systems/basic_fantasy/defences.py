"""Bonuses to armour class and saves that count against only some dangers."""

import re
from collections.abc import Sequence

from tablekeeper.engine.model.fields import Flag
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.modifiers import Modifier
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import marks
from tablekeeper.engine.systems.basic_fantasy.derived import is_monster

_LARGE = re.compile(
    r"\b(large|huge|ogre|troll|(hill|stone|frost|fire|cloud|storm|mountain) giant|cyclops|ettin"
    r"|giant,? (hill|stone|frost|fire|cloud|storm|mountain)|dragon|wyvern|hydra|minotaur|centaur"
    r"|bear|owlbear|horse|camel|elephant|mastodon|rhinoceros|dinosaur|lion|tiger|chimera|gorgon"
    r"|manticore|griffon|hippogriff|pegasus|unicorn|roc|treant|golem|purple worm|whale)\b"
    r"|^giant( \d+)?$",
    re.IGNORECASE,
)
"""What is in the name or the role of a monster that is taken to be larger than a human."""
_EVIL = Flag(id=marks.EVIL_SAVES, label="Against an evil or summoned foe", default=True)
_THREATS = (
    _EVIL,
    Flag(id=marks.FEAR, label="Against magical fear"),
    Flag(id=marks.FIRE, label="Against fire"),
    Flag(id=marks.COLD, label="Against cold"),
)


def armor(ask: Prompter, sheet: Sheet, attacker: Sheet | None, *, melee: bool) -> list[Modifier]:
    """Return what adds to armour class against this attack, asking what no sheet records."""
    found = lasting.modifiers(sheet.record, marks.ARMOR)
    monster = attacker if attacker and is_monster(attacker) else None
    if wards := lasting.modifiers(sheet.record, marks.EVIL_ARMOR):
        evil = Flag(id="evil", label="Attacker is evil or summoned", default=bool(monster))
        found += wards if ask(evil) else []
    if melee and not is_monster(sheet) and sheet["race"] == "halfling" and monster is attacker:
        seems = bool(monster and any(map(_LARGE.search, (monster.record.name, monster["role"]))))
        if ask(Flag(id="large", label="Attacker is larger than a human", default=seems)):
            found.append(Modifier("Halfling", 2))
    return found


def shield(sheet: Sheet, *, melee: bool) -> list[Modifier]:
    """Return what a Shield spell adds to armour class from the front."""
    return lasting.modifiers(sheet.record, marks.MELEE_SHIELD if melee else marks.MISSILE_SHIELD)


def threats(ask: Prompter, sheets: Sequence[Sheet]) -> list[str]:
    """Ask which dangers a save is against, of those that any of them has a bonus for."""
    warded = (it for it in _THREATS if any(lasting.on(each.record, it.id) for each in sheets))
    return [each.id for each in warded if ask(each)]


def saves(ask: Prompter, sheet: Sheet) -> list[Modifier]:
    """Return what adds to this save because of what it is against."""
    return lasting.modifiers(sheet.record, *threats(ask, [sheet]))
