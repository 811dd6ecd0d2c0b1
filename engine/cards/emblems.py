"""Guesses the emblem for a card with no portrait, by the words in `rules/icons/emblems.toml`."""

from collections.abc import Iterator

from tablekeeper.engine.rules import icons
from tablekeeper.engine.rules.core.reader import descendants
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import appearance

_BOW = "mdi:bow-arrow"
_LONG_GUNS = ("own:lever-rifle", "own:musket", "own:rifle", "own:shotgun")
_HANDGUNS = ("own:revolver", "own:blaster", "mdi:pistol")
_SHOT = (_BOW, *_LONG_GUNS, "own:crossbow", *_HANDGUNS)
"""The weapons that a hunter may be known by, the likeliest first."""
_SWORD, _SWORDS = "mdi:sword", "mdi:sword-cross"


def guess(group: str, *texts: str) -> str:
    """Return the icon for the first text that has a known word, or "" if none has.

    The group is "creature", "vehicle", "power" or "place". Give a name first, and then a role,
    class or concept. A vague word, such as a title, gives way to a later text that says more.
    """
    known = icons.emblems(group)
    understood = [text for text in texts if known.guess(text)]
    return known.guess(min(understood, key=known.is_vague, default=""))


def as_armed(emblem: str, sheet: Sheet) -> str:
    """Return the emblem or, in place of a bow that someone lacks, what they shoot with. A
    soldier who has a gun and no sword is known by the gun."""
    if emblem not in (_BOW, _SWORDS) or sheet.kind.spec.page != "cast":
        return emblem
    arms = set(_arms(sheet))
    guns = () if _SWORD in arms else (*_LONG_GUNS, *_HANDGUNS)
    return next((each for each in (_SHOT if emblem == _BOW else guns) if each in arms), emblem)


def _arms(sheet: Sheet) -> Iterator[str]:
    system, record = sheet.reader.system, sheet.record
    for gear in descendants(sheet.reader, record.id):
        if gear.kind == "item" and gear.values:
            yield appearance.icon(system, gear)
    for attack in record.values.get(system.gear.attacks, ()):
        yield icons.guess(attack.get("name", ""))
