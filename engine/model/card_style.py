"""A card style as data, and its JSON, which a campaign keeps and a style file holds."""

from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec

from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.base.files import decode, read_bytes
from tablekeeper.engine.model.fields import Spec, Tone

KIND = "card_style"
SUFFIX = ".cardstyle"
FRAMES = {"plain": "Plain", "dossier": "Dossier", "grimoire": "Grimoire", "console": "Console"}
PATTERNS = {
    "none": "Plain",
    "lattice": "Lattice",
    "stripes": "Stripes",
    "grid": "Grid",
    "rays": "Rays",
}
TYPEFACES = {
    "sans": "Fira Sans",
    "condensed": "Fira Sans Condensed",
    "serif": "Crimson Text",
    "roman": "Marcellus",
    "mono": "IBM Plex Mono",
    "stencil": "Black Ops One",
    "square": "Chakra Petch",
}
SMALLEST, LARGEST = 6.5, 12

Colour: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Typeface: TypeAlias = Literal["sans", "condensed", "serif", "roman", "mono", "stencil", "square"]


class Sides(Spec, frozen=True, kw_only=True):
    """The parts that a kind shows on each side, in order."""

    front: tuple[str, ...] = ()
    back: tuple[str, ...] = ()


class Style(Spec, frozen=True, kw_only=True):
    name: str
    frame: Literal["plain", "dossier", "grimoire", "console"]
    title_typeface: Typeface
    label_typeface: Typeface
    figure_typeface: Typeface
    body_typeface: Typeface
    size: Annotated[float, msgspec.Meta(ge=SMALLEST, le=LARGEST)]
    """Of the body, in points, on a poker card."""
    paper: Colour
    ink: Colour
    band: Colour
    """Of the frame, and of the deck's back."""
    accent: Colour
    trim: Colour
    tinted: bool = False
    """Whether each card's own colour takes the place of the band's and the accent's."""
    colours: dict[Tone, Colour]
    kinds: dict[str, Tone] = {}
    """The colour of each kind whose cards are not to have their usual one."""
    pattern: Literal["none", "lattice", "stripes", "grid", "rays"] = "none"
    emblem: str = ""
    """The icon on the deck's back."""
    prop: Literal["plain_letter", "letter", "notice", "telegram", "dossier"] = "letter"
    """The look of a handout that has not chosen one."""
    two_sided: bool = True
    """If not, what is meant for the back follows on from the front."""
    sides: dict[str, dict[str, Sides]] = {}
    """By game and then by kind, where they are not the usual ones. Each game has its own parts."""


def parse(text: str) -> Style:
    try:
        return msgspec.json.decode(text, type=Style)
    except (msgspec.MsgspecError, RecursionError) as error:
        cause = str(error).replace("`$.", "`").replace("`", "")
        raise Refusal(f"This is not a card style: {cause}.") from None


def written(style: Style) -> str:
    return msgspec.json.format(msgspec.json.encode(style), indent=2).decode() + "\n"


def read(path: Path) -> Style:
    data = read_bytes(path)
    with concerning(path.name):
        return parse(decode(data))
