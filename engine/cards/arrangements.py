"""What each kind's card shows, and on which side: `arrangements.toml`, and a game's `cards.toml`.

A side is a list of parts. A part is declared, or is a section of the sheet, which then prints the
fields that no declared part has taken. A section that is on neither side goes last, so a game that
declares nothing loses nothing.
"""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from tablekeeper.engine.model.card_layouts import FILE, PLACE, Arrangement, GameCards
from tablekeeper.engine.model.fields import Resource, Track
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.model.toml_files import read_toml
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.story import lore

_LISTINGS = ("gear", "holds", "stashes", "leads", "revelations", "events", "ties", "place")
_PERSONAL = ("person", "ties")
_IN_PLAY = ("tiles", "minor_tiles", "tracks")


class Plan(NamedTuple):
    """An arrangement, with what it leaves unsaid worked out from the kind."""

    arrangement: Arrangement
    front: tuple[str, ...]
    back: tuple[str, ...]
    play: tuple[str, ...]
    taken: frozenset[str]
    """The fields that no section prints."""
    titles: dict[str, str]
    """The name of every part."""
    apart: frozenset[str]
    """The parts that leave the back for a second card."""


@lru_cache(maxsize=16)
def of_game(system: GameData) -> GameCards:
    """Return the shared arrangements, with the game's laid over them key by key."""
    shape = dict[str, Value]
    shared = read_toml(Path(__file__).with_name("arrangements.toml"), shape)
    path, text = system.folder / FILE, system.carried.get(FILE)
    own = read_toml(path, shape, text) if text or path.exists() else {}
    kinds = dict(shared["kinds"])
    for key, given in own.get("kinds", {}).items():
        base = kinds.get(key, {})
        parts = base.get("parts", {}) | given.get("parts", {})
        omit = [*base.get("omit", ()), *given.get("omit", ())]
        kinds[key] = base | given | {"parts": parts, "omit": omit}
    return msgspec.convert(own | {"kinds": kinds}, GameCards)


@lru_cache(maxsize=256)
def plan(system: GameData, kind: Kind) -> Plan:
    given = of_game(system).kinds.get(kind.id, Arrangement())
    texts = (*(given.subtitle or ()), *given.left, *given.right)
    named = (*given.badges, *(each for part in given.parts.values() for each in part.fields))
    taken = {*given.omit, *(each.partition(":")[0] for each in named)}
    taken |= {name for text in texts for name, _ in PLACE.findall(text)}
    titles = {key: it.label or it.title or _worded(key) for key, it in given.parts.items()}
    in_play, wordy = [], []
    for section in kind.sections:
        left = [it for it in section.fields if it.on_card and not it.unseen and it.id not in taken]
        headed = section.style == "header" and given.subtitle is None
        listing = section.style in _LISTINGS
        if section.id in titles or section.id == lore.SECTION or headed or not (left or listing):
            continue
        titles[section.id] = section.title or _worded(section.id)
        marked = section.style != "gear" and any(isinstance(it, Track | Resource) for it in left)
        if marked or section.style in _IN_PLAY or any(it.id == system.gear.attacks for it in left):
            in_play.append(section.id)
        elif section.style in ("form", "header"):
            wordy.append(section.id)
    two_sided = given.back is not None or kind.id == "character"
    first = in_play if given.front is None else given.front
    front = tuple(each for each in first if each in titles and kind.spec.page == "cast")
    front = front or tuple(each for each in given.front or () if each in titles)
    back = tuple(each for each in given.back or () if each in titles)
    rest = tuple(each for each in titles if each not in (*front, *back, *(given.play or ())))
    rest += tuple(it for it in given.play or () if it not in (*front, *back, *given.parts))
    front, back = (front, back + rest) if two_sided else (front + rest, back)
    play = (*wordy, *in_play) if given.play is None else given.play
    if kind.id == "npc":  # who they are comes first on a face card, and whom they know next
        personal = [it.id for it in kind.sections if it.style in _PERSONAL and it.id in titles]
        play = tuple(dict.fromkeys((*personal, *play)))
    apart = frozenset(key for key, part in given.parts.items() if part.apart)
    return Plan(given, front, back, play, frozenset(taken), titles, apart)


def _worded(key: str) -> str:
    return key.replace("_", " ").capitalize()
