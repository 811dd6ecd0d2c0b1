"""A weapon's qualities, its damage, and how hard it is to hit with."""

import re
from functools import lru_cache

from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.genesys import skills

RANGES = ("engaged", "short", "medium", "long", "extreme")
UNARMED: Values = {
    "name": "Unarmed",
    "skill": "Brawl",
    "damage": 0,
    "adds_brawn": True,
    "critical": 5,
    "range": "engaged",
    "qualities": "Knockdown",
}


def quality(weapon: Values, name: str) -> int:
    """Return a quality's rating: 1 for one that has none, and 0 if the weapon lacks it."""
    return _rating(weapon.get("qualities", ""), name)


@lru_cache(maxsize=1024)
def _rating(qualities: str, name: str) -> int:
    pattern = rf"(?:^|[,;])\s*{name}\s*(\d{{1,2}})?\s*(?:[,;.(]|$)"
    match = re.search(pattern, qualities, re.IGNORECASE)
    return int(match[1] or 1) if match else 0


def shortfalls(sheet: Sheet, weapon: Values) -> dict[str, int]:
    """Return the Difficulty dice that too little Brawn or Agility adds, by quality."""
    return {
        name: max(0, quality(weapon, name) - skills.rating(sheet, characteristic))
        for name, characteristic in (("Cumbersome", "brawn"), ("Unwieldy", "agility"))
    }


def edge(weapon: Values) -> int:
    """Return the Advantage that a Superior weapon adds, or −1 for an Inferior one's Threat."""
    return bool(quality(weapon, "Superior")) - bool(quality(weapon, "Inferior"))


def base_damage(sheet: Sheet, weapon: Values) -> int:
    return int(weapon["damage"] + skills.rating(sheet, "brawn") * weapon["adds_brawn"])


def pierce(weapon: Values) -> int:
    """Return the soak that a weapon ignores."""
    return quality(weapon, "Pierce") + 10 * quality(weapon, "Breach")


def is_melee(weapon: Values) -> bool:
    return bool(weapon["range"] == "engaged")


def skill(sheet: Sheet, weapon: Values) -> skills.Skill:
    """Return the skill that a weapon is used with. With none named, it is Melee or Ranged."""
    named = skills.key(weapon["skill"]) or ("melee" if is_melee(weapon) else "ranged")
    return skills.every(sheet)[named]


def difficulty(weapon: Values, distance: str) -> int:
    """Return an attack's Difficulty dice.

    Melee is Average. A shot gains a die for each band, and is awkward when engaged.
    """
    if is_melee(weapon):
        return 2
    if distance == "engaged":
        return 2 if skills.key(weapon["skill"]) in ("ranged", "ranged_light") else 3
    return RANGES.index(distance)
