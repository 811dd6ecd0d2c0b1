"""Reads a group of NPCs as a game master writes it: "four skeletons", "2d4 rats"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.fields import Resource
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader, EmptyReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import persons
from tablekeeper.engine.rules.story.views import Scene

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT = r"\d{1,2}d\d{1,3}(?:[+-]\d{1,2})?|\d{1,3}|[a-z]+"
_SIZES = {"giant", "great"}
"""A Giant Rat is no giant, though a Goblin Raider is a goblin."""
_EVERYDAY = {
    *("air", "cloud", "earth", "fire", "flame", "frost", "lightning", "storm", "water"),
    *("cave", "hill", "mountain", "pit", "rock", "sea", "tree", "vine", "wood"),
    *("amber", "blood", "bone", "bronze", "clay", "crystal", "flesh", "iron", "oil", "stone"),
    *("black", "blue", "gray", "green", "ochre", "purple", "red", "white", "yellow"),
    *("blink", "greater", "horned", "huge", "invisible", "large", "rust", "spitting"),
    *("bull", "cat", "cube", "hangman", "jelly", "monster", "pudding", "rose", "statue"),
    *("tentacle", "tiger", "widow"),
}
"""Parts of monsters' names that do not mean the monster: "bones" are no Bone Golem."""
_PLURALS = (
    (r"(?<=ol|el|ar|al)ves|(?<=thie)ves", "f"),
    (r"(?<=wi|ni)ves", "fe"),
    ("men", "man"),
    ("(?<=zomb)ies|(?<=pix)ies", "ie"),
    ("ies", "y"),
    (r"(?<=ch|sh|ss)es|(?<=x)es|(?<!s)s", ""),
)


class Group(NamedTuple):
    number: str
    """A number, or the dice for one."""
    name: str


def read(text: str) -> Group | None:
    """Return the number and the name in "Three guards", "3 x Guard" or "2d4 rats"."""
    match = re.fullmatch(rf"({_COUNT})\s*(?:[x×]\s)?\s*(?<=\s)(\S.*)", text.strip(), re.IGNORECASE)
    word = match[1].lower() if match else ""
    count = str(_NUMBERS.index(word) + 1) if word in _NUMBERS[1:] else word
    return Group(count, match[2]) if match and count[:1].isdecimal() and count.strip("0") else None


def within(text: str) -> list[Group]:
    """Return the groups in a line such as "1d4 goblins and an ogre, arguing"."""
    found = []
    for number, part in enumerate(parts(re.split(r"[.;:(\n]| - | – ", text, maxsplit=1)[0])):
        words = re.sub(r"(?i)^(?:and )?(an?|one) ", "1 ", part.strip())
        if group := read(words) or (Group("1", words) if words and not number else None):
            found.append(group)
    return found


def parts(text: str) -> list[str]:
    """Return what a line lists."""
    return [each.strip() for each in re.split(r",(?: and )?| and | with | led by ", text)]


def singular(name: str) -> str:
    for ending, instead in _PLURALS:
        if (changed := re.sub(f"(?:{ending})$", instead, name)) != name:
            return changed
    return name


def in_library(game: GameData, name: str) -> Record | None:
    """Return the monster that a name means: "wolves" the Wolf, and "rats" the Giant Rat."""
    entries = [
        each for each in game.library.values() if each.kind == "npc" and re.search(r"\w", each.name)
    ]
    wanted = {fold(name), fold(singular(name))}
    exact = (each for each in entries if fold(each.name) in wanted)
    words = {each.id: re.findall(r"\w+", fold(each.name)) for each in entries}
    parts = wanted - _EVERYDAY
    partly = (it for it in entries if parts & ({words[it.id][0]} - _SIZES | {words[it.id][-1]}))
    return next(exact, None) or min(partly, key=lambda each: len(each.name), default=None)


def unhurt(game: GameData, copy: Record) -> Record:
    """Return a copy of an NPC as it was before any fight: at full health, and under no effect."""
    kind, sheet = game.kind(copy.kind), Sheet(EmptyReader(game), copy)
    fresh = {each.id: each.initial() for each in kind.fields.values() if each.resets or each.harm}
    full = {
        it.id: sheet.bounds(it)[1]
        for it in kind.fields.values()
        if isinstance(it, Resource) and it.ceiling
    }
    full |= {it.id: min(it.max, sheet[it.id] + sheet.lost(it)) for it in kind.scores}
    return replace(copy, values={**copy.values, **fresh, **full})


def banded(people: Iterable[Record]) -> dict[str, list[Record]]:
    """Return people by the name that they share, such as Goblin for Goblin 1 and Goblin 2."""
    found: dict[str, list[Record]] = {}
    for each in people:
        found.setdefault(copies.stem_of(each.name), []).append(each)
    return found


def is_elsewhere(reader: CampaignReader, record: Record, scene_id: str) -> bool:
    """Return whether someone is only in other scenes, and does not travel with the party."""
    homes = [each.id for each in reader.backlinks(record.id, "cast") if each.kind == "scene"]
    return bool(homes) and scene_id not in homes and not record.values.get("with_party")


def extras(reader: CampaignReader) -> dict[str, Record]:
    """Return, by id, the scene of each library monster or numbered copy that is in only one."""
    found: dict[str, list[Record]] = {}
    for scene in reader.records(["scene"]):
        for key in Scene(scene).cast:
            found.setdefault(key, []).append(scene)
    alone = (reader.find(key) for key, scenes in found.items() if len(scenes) == 1)
    return {
        each.id: found[each.id][0]
        for each in alone
        if each and each.kind == "npc" and persons.is_extra(reader.system, each)
    }
