"""The shape of the generator's tables: the shared ones, under a genre's, under a game's own.

An entry is a template. `{foe}` is a fact of the mission or else a draw from the `words` of that
name, and `{dawn/dusk}` is one of its alternatives.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, field

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.fields import Spec
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.model.toml_files import read_toml

BLANK = re.compile(r"\{([^{}]*)\}")
Lines: TypeAlias = Annotated[tuple[str, ...], Meta(min_length=1)]
Part: TypeAlias = Literal["patron", "foe", "second", "contact", "subject"]
Setting: TypeAlias = Literal["haunt", "route", "lair", "site", "home"]
Stage: TypeAlias = Literal["lead", "trail", "visit", "road", "door", "crisis", "after"]
Intent: TypeAlias = Literal["proceed", "resist", "probe", "transgress"]
PARTS: tuple[Part, ...] = ("patron", "foe", "second", "contact", "subject")
MAIN_SETTINGS: tuple[Setting, ...] = ("haunt", "route", "lair")
"""The places that every mission has, and that any line may name."""
SETTINGS: tuple[Setting, ...] = (*MAIN_SETTINGS, "site", "home")
INTENTS: tuple[Intent, ...] = ("proceed", "resist", "probe", "transgress")

_OPTION = r"^(plan|craft|nerve|guile|speed) \| [^|]+ \| (fair|hard|dire) \| [^|]+ \| [^|]+$"
Options: TypeAlias = tuple[Annotated[str, Meta(pattern=_OPTION)], ...]
"""Each is `approach | skill | difficulty | action | rationale`."""
Clues: TypeAlias = tuple[
    Annotated[str, Meta(pattern=r"^[^|{]+ [^|{]+ \| .*\{(spot|witness)\}")], ...
]
"""Each is `name | what is found`, which lies in a scene's `{spot}` or comes from its `{witness}`.

A name has several words, since a journal line that has a hidden name in it is withheld.
"""
Tie: TypeAlias = tuple[Part, str, Part]


class Choices(Spec, frozen=True, kw_only=True):
    proceed: Options
    resist: Options
    probe: Options
    transgress: Options


class SceneType(Choices, frozen=True, kw_only=True):
    """What suits any scene of a type."""

    clocks: Lines
    """Clock names for a game whose types suggest none."""


class Beat(Choices, frozen=True, kw_only=True):
    """A scene with a job in the story, which starts where the stage before it leaves off."""

    type: str
    stage: Stage
    at: Setting
    cast: tuple[Part, ...]
    name: Lines
    pressure: Lines
    stakes: Lines
    exit: Lines
    read_aloud: Lines
    spots: Lines
    """What a clue can be found in."""
    witnesses: Lines
    routes: tuple[str, ...] = ()
    """Names for a route that leads here."""
    leads: Clues = ()
    """Clues that lead here."""


class Shape(Spec, frozen=True, kw_only=True):
    """A web of scenes. Each way is a scene's number, how it is taken, and where it leads."""

    stages: tuple[Stage, ...]
    ways: tuple[tuple[int, Literal["route", "free", "roll"], int], ...]


class Finding(Spec, frozen=True, kw_only=True):
    """A revelation, with the clues that point to it."""

    reveals: str
    clues: Annotated[Clues, Meta(min_length=3)]


class Plot(Finding, frozen=True, kw_only=True):
    prize: Literal["thing", "subject"]
    things: str = "things"
    """The `words` that its thing is drawn from."""
    crises: Lines
    trouble: Lines
    orders: Lines
    goals: Lines
    when_full: Lines
    truth: str
    """What the revelation means, and what the party can do with it."""
    events: tuple[str, str]
    """The foe's next step, and the last."""


class Twist(Finding, frozen=True, kw_only=True):
    text: str
    goals: Lines
    prizes: tuple[str, ...] = ()
    """The prizes that it suits: "subject", or a table of things. With none, it suits all."""
    secret: tuple[Part, str]
    tie: Tie


class Weakness(Finding, frozen=True, kw_only=True):
    """A flaw in the lair, for a party that asks about before it goes in."""

    truth: str


class Motive(Spec, frozen=True, kw_only=True):
    text: str
    want: str


class Cabal(Spec, frozen=True, kw_only=True):
    """A faction's goal, with the clock that counts towards it."""

    notes: str
    goal: str
    clock: str
    ticks: Lines
    when_full: str


class Thread(Spec, frozen=True, kw_only=True):
    """A premise for an open thread, and the part that whoever it concerns plays in it."""

    part: Part
    plots: tuple[str, ...] = ()
    """Those that suit it. With none, all do."""
    opening: Lines
    goal: str


class Place(Spec, frozen=True, kw_only=True):
    notes: str
    sights: Lines
    outside: str = ""
    """How a lair looks to those who are not yet in."""


class Names(Spec, frozen=True, kw_only=True):
    """Names that go together, with spaces between them."""

    given: str
    family: str


class Tables(Spec, frozen=True, kw_only=True):
    """All of a game's generator tables.

    A later file replaces an earlier one's tables key by key.
    """

    genre: Literal["fantasy", "modern", "future"] = "fantasy"
    experience: int = 1
    """A third of the most XP that a drafted mission gives."""
    words: dict[str, Lines] = field(default_factory=dict)
    names: dict[Literal["people"], tuple[Names, ...]] = field(default_factory=dict)
    roles: dict[Part, dict[str, str]] = field(default_factory=dict)
    """Each role with the approach that it is best at."""
    places: dict[Setting, dict[str, Place]] = field(default_factory=dict)
    plots: dict[str, Plot] = field(default_factory=dict)
    twists: dict[str, Twist] = field(default_factory=dict)
    motives: dict[str, Motive] = field(default_factory=dict)
    weaknesses: dict[str, Weakness] = field(default_factory=dict)
    cabals: dict[str, Cabal] = field(default_factory=dict)
    shapes: dict[str, Shape] = field(default_factory=dict)
    ties: dict[Part, tuple[tuple[str, Part], ...]] = field(default_factory=dict)
    threads: dict[str, tuple[Thread, ...]] = field(default_factory=dict)
    beats: dict[str, Beat] = field(default_factory=dict)
    types: dict[str, SceneType] = field(default_factory=dict)
    clocks: dict[str, Lines] = field(default_factory=dict)
    """What happens when a scene's clock of this name fills."""
    slots: dict[str, Intent] = field(default_factory=dict)
    skill_groups: dict[str, Lines] = field(default_factory=dict)
    """The tables' skills, in groups that a game can name all at once."""
    stats: dict[str, str] = field(default_factory=dict)
    """The game's stat for each approach, and for any group of skills that has another."""
    skills: dict[str, str] = field(default_factory=dict)
    """The game's skill for one of the tables' skills, or for a group of them."""
    difficulties: dict[str, str] = field(default_factory=dict)
    quirks: dict[str, str] = field(default_factory=dict)
    """The text fields of a person, each with the `words` that fill it."""
    spreads: dict[Part, tuple[tuple[Value, ...], ...]] = field(default_factory=dict)
    """Values for the stats, best first."""
    extras: dict[Part, tuple[dict[str, Value], ...]] = field(default_factory=dict)
    """Other fields of an NPC. One set is drawn."""


@cache
def load(folder: Path, genre: str = "") -> Tables:
    """Return the tables of the game in `folder`, over those of `genre` if one is given."""
    own, merged = folder / "generator.toml", Tables()
    game, here = read_toml(own, Tables) if own.exists() else Tables(), Path(__file__).parent
    game = msgspec.structs.replace(game, genre=genre or game.genre)
    paths = (*sorted(here.glob("shared/*.toml")), *sorted(here.glob(f"{game.genre}/*.toml")))
    for layer in (*(read_toml(path, Tables) for path in paths), game):
        for name in (
            each for each in Tables.__struct_fields__ if each not in ("genre", "experience")
        ):
            getattr(merged, name).update(getattr(layer, name))
    for wanted in _unknown(merged):
        raise Refusal(f"{own}: the generator has no table {quoted(wanted)}.")
    return msgspec.structs.replace(merged, genre=game.genre, experience=game.experience)


def _unknown(tables: Tables) -> Iterator[str]:
    for text in markup.strings(msgspec.to_builtins(tables)):
        yield from (
            key for key in BLANK.findall(text) if "/" not in key and key not in tables.words
        )
    yield from (key for key in tables.quirks.values() if key not in tables.words)
    for plot in tables.plots.values():
        if plot.things not in tables.words:
            yield plot.things
        yield from (key for key in plot.crises if key not in tables.beats)
    for threads in tables.threads.values():
        yield from (key for thread in threads for key in thread.plots if key not in tables.plots)
