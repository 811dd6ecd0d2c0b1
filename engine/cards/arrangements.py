"""What each kind's card shows, and on which side: `arrangements.toml`, and a game's `cards.toml`.

A side is a list of parts. A part is declared, or is a section of the sheet, which then prints the
fields that no declared part has taken. A section that is on neither side goes last, so a game that
declares nothing loses nothing.
"""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from tablekeeper.engine.model.fields import Resource, Spec, Tone, Track
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.model.toml_files import read_toml
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.story import lore

PLACE = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
"""A field in a piece of text, such as `{level}` or `{heat.level}`."""
_LISTINGS = ("gear", "holds", "stashes", "leads", "revelations", "events", "ties", "place")
_PERSONAL = ("person", "ties")
_IN_PLAY = ("tiles", "minor_tiles", "tracks")


class Part(Spec, frozen=True, kw_only=True):
    show: Literal["tiles", "line", "tracks", "list", "names", "text", "targets"]
    fields: tuple[str, ...]
    """Each as `ID` or `ID:Label`. For "targets", one choice of a roll's, as `ROLL.PROMPT`."""
    title: str = ""
    """Its heading."""
    label: str = ""
    """Its name in the designer, if it has no heading."""
    when: str = ""
    zeros: bool = True
    """Whether a number that is 0 is printed."""


class Arrangement(Spec, frozen=True, kw_only=True):
    """A kind's card. A text is a list of pieces, and a piece with an empty field is left out."""

    subtitle: tuple[str, ...] | None = None
    role: tuple[str, ...] | None = None
    """What players are told under the name, if that is less than the subtitle."""
    stamp: tuple[str, ...] = ()
    corner: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    badges: tuple[str, ...] = ()
    icon: str = ""
    front: tuple[str, ...] | None = None
    back: tuple[str, ...] | None = None
    play: tuple[str, ...] | None = None
    """The parts for the back of a face card."""
    omit: tuple[str, ...] = ()
    parts: dict[str, Part] = {}


class ListCard(Spec, frozen=True, kw_only=True):
    """The card for one row of a list, such as a spell. Its fields are the list's columns."""

    subtitle: tuple[str, ...] = ()
    tiles: tuple[str, ...] = ()
    heading: str = ""
    """Above its words."""
    roll: str = "Roll"
    """The label of the line that the game's `roll_line` gives."""
    named_by: str = ""
    """A column that names the library's entry, for a row whose own name does not."""
    box: str = ""
    """The label of a box to tick."""
    right: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    icon: str = "mdi:star-four-points"
    tone: Tone = "purple"


class GameCards(Spec, frozen=True, kw_only=True):
    style: str = "plain"
    gear_tags: bool = False
    """Whether a carrier's card gives each item's tags."""
    kinds: dict[str, Arrangement] = {}
    lists: dict[str, ListCard] = {}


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


@lru_cache(maxsize=16)
def of_game(system: GameData) -> GameCards:
    """Return the shared arrangements, with the game's laid over them key by key."""
    shape = dict[str, Value]
    shared = read_toml(Path(__file__).with_name("arrangements.toml"), shape)
    own = read_toml(path, shape) if (path := system.folder / "cards.toml").exists() else {}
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
    return Plan(given, front, back, play, frozenset(taken), titles)


def _worded(key: str) -> str:
    return key.replace("_", " ").capitalize()
