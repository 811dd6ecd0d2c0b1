"""The shape of cards.toml: what each kind's card shows, and on which side."""

import re
from typing import Literal

from tablekeeper.engine.model.fields import Spec, Tone

FILE = "cards.toml"
PLACE = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
"""A field in a piece of text, such as `{level}` or `{heat.level}`."""


class Part(Spec, frozen=True, kw_only=True):
    show: Literal["tiles", "line", "tracks", "run", "list", "names", "text", "described", "targets"]
    fields: tuple[str, ...]
    """Each as `ID` or `ID:Label`. For "targets", one choice of a roll's, as `ROLL.PROMPT`."""
    title: str = ""
    """Its heading."""
    label: str = ""
    """Its name in the designer, if it has no heading."""
    when: str = ""
    zeros: bool = True
    """Whether a number that is 0 is printed."""
    apart: bool = False
    """Whether, when it is listed for the back, it goes on a second card instead."""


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
    joins: bool | None = None
    """Whether a short back moves to the front. Unless it is said, one that is not listed does,
    but for a character's."""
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
