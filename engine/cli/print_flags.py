"""The print command's flags. This module imports little, as every command builds the parser."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.cards.placement import layout

T = TypeVar("T")


def add_to(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, metavar="PDF", required=True)
    add("--png", action="store_true", help="save a picture of each card; -o is then a folder")
    add("--kind", help="default: every character and NPC; “rules” gives the rules reminders")
    add("--name", action="append", help="only this record; may be repeated")
    add("--form", choices=layout.FORMS, type=str.lower, help="default: cards")
    add("--list", metavar="FIELD", help="a card for each row of this list, such as spells")
    add("--own", action="store_true", help="as --players, but each character keeps their secrets")
    add("--changed", action="store_true", help="only what has changed or was never printed")
    add("--blank", action="store_true", help="leave tracks and clocks empty")
    add(
        "--style",
        default="",
        help="plain, dossier, grimoire, console or your own; default: the game's",
    )
    add("--stats", action="store_true", help="give players an NPC's figures too")
    add("--unmet", action="store_true", help="give players the NPCs hidden until met too")
    add("--shared", action="store_true", help="copies of an NPC share a card")
    add("--copies", type=_usage(layout.copies), default=1, metavar="N")
    sizes = f"{', '.join(layout.CARDS)}, or sides such as 60x90 (mm) or 2.5x3.5in"
    add("--size", type=_usage(_size), default="poker", help=sizes)
    add("--landscape", action="store_true", help="lay each card on its side")
    papers = (*layout.PAPERS, layout.ONE_A_PAGE)
    add("--paper", choices=papers, type=str.lower, default="a4", help="card: one card a page")
    add("--turn", choices=layout.TURNS, type=str.lower, default="best", help="the paper's way up")
    add("--backs", choices=layout.BACKS, type=str.lower, default="none")
    add("--reverse", choices=layout.REVERSES, type=str.lower, default="content", help="of backs")
    for name in ("bleed", "gap"):
        add(f"--{name}", type=_usage(partial(layout.length, name="It")), default=0, metavar="MM")
    shift = _usage(partial(layout.length, name="It", signed=True))
    add("--offset", type=shift, nargs=2, default=(0, 0), metavar=("RIGHT", "DOWN"), help="of backs")
    add("--start", type=int, default=1, metavar="CELL", help="the first free cell of a used sheet")
    # These were short for --start before --style and --stats came.
    add("--st", "--sta", dest="start", type=int, default=SUPPRESS, help=SUPPRESS)
    add("--no-marks", action="store_true", help="leave out the cut marks")
    add("--save-ink", action="store_true", help="black on white, for any printer")
    add("--fold", action="store_true", help="a booklet's pages two to a side, to fold and staple")
    add("--tiled", action="store_true", help="a map at 25 mm to the square, over several sheets")
    add("--no-pins", action="store_true", help="the game master's map without its pins and key")
    # These were short for --form, --turn and --no-marks before the three above came.
    add("--f", "--fo", dest="form", choices=layout.FORMS, type=str.lower, help=SUPPRESS)
    add("--t", dest="turn", choices=layout.TURNS, type=str.lower, default=SUPPRESS, help=SUPPRESS)
    add("--no", "--no-", dest="no_marks", action="store_true", help=SUPPRESS)
    add("--calibrate", action="store_true", help="save the calibration page instead")


def layout_from(options: Namespace) -> layout.Layout:
    return layout.Layout(
        options.size,
        options.paper,
        options.backs,
        not options.no_marks,
        options.landscape,
        options.turn,
        options.bleed,
        options.gap,
        (options.offset[0], options.offset[1]),
        options.start,
        options.reverse,
        options.fold,
        options.tiled,
    )


def _size(written: str) -> str:
    layout.card_size(written)
    return written


def _usage(read: Callable[[str], T]) -> Callable[[str], T]:
    """Wrap a flag's reader so that a value it refuses is reported as wrong usage."""

    def checked(written: str) -> T:
        try:
            return read(written)
        except Refusal as refusal:
            raise ArgumentTypeError(str(refusal)) from None

    return checked
