"""A monster's hit dice and its "save as", read as bestiaries write them."""

import re
from typing import NamedTuple

from tablekeeper.engine.rules.characters.statblocks import normalised
from tablekeeper.engine.systems.basic_fantasy import tables

_HIT_DICE = re.compile(
    r"(?:(?P<points>\d{1,3}(?:d\d{1,2})?)(?:hp|hitpoints?)|(?:1/|1⁄)(?P<part>[248])"  # noqa: RUF001
    r"|(?P<count>\d{1,3})(?:d(?P<sides>[468]))?\**(?P<modifier>[+-]\d{1,3})?)\**(?:\(.*\))?\**"
)
_SAVE_AS = re.compile(r"\b(fighter|cleric|magic[ -]?user|thief|ftr|f|c|mu|m|t)[ :]*(\d{1,3})\b")
_FRACTIONS = {"½": "1/2", "¼": "1/4", "0.5": "1/2", "0.25": "1/4"}


class HitDice(NamedTuple):
    whole: int
    """The hit dice as the tables count them: 1-1 and less is 0."""
    dice: str
    """What its hit points are rolled on."""
    stars: int


class SaveAs(NamedTuple):
    calling: str
    level: int
    race: str


def hit_dice(written: str) -> HitDice | None:
    """Read hit dice such as "1-1", "1/2", "4**", "12+3*", "1d2 hp" or a class's "6d6"."""
    text = "".join(normalised(written).lower().split())
    for fraction, plain in _FRACTIONS.items():
        text = text.replace(fraction, plain)
    several = re.search(r"[\d*]\s+[\d½¼]", written.partition("(")[0])
    if several or not (match := _HIT_DICE.fullmatch(text)):
        return None
    stars = text.count("*")
    if match["part"] or match["points"]:
        dice = match["points"] or f"1d{8 // int(match['part'])}"
        return None if re.search(r"\b0+d|d0+\b", dice) else HitDice(0, dice, stars)
    count, modifier = int(match["count"]), match["modifier"] or ""
    if count < 2 and match["sides"] in ("4", "6"):  # a bestiary means hit points by "1d4"
        return None
    dice = f"{count}d{match['sides'] or 8}{modifier}" if count else "1d4"
    return HitDice(0 if count == 1 and "-" in modifier else count, dice, stars)


def save_as(written: str) -> SaveAs | None:
    """Read a "save as" such as "Fighter: 1 (with Dwarf bonuses)", "MU3" or "Normal Man"."""
    text = normalised(written).lower()
    race = next((each for each in tables.RACIAL_SAVES if re.search(rf"\b{each}\b", text)), "")
    if re.search(r"\b(nm|normal (hu)?man)\b", text):
        return SaveAs("fighter", 0, race)
    if not (match := _SAVE_AS.search(text)):
        return None
    return SaveAs(next(n for n in tables.CALLINGS if n[0] == match[1][0]), int(match[2]), race)
