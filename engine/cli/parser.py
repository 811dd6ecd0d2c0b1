"""The commands and their flags. Users script against these, so none may be renamed or removed."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from tablekeeper.engine import __version__

_IS_A_CAMPAIGN = re.compile(r"[^-].*\.tablekeeper")
_TAKE_TEXT = ("search", "roll", "odds")


def parse(arguments: Sequence[str]) -> Namespace:
    """Return the command and its options.

    With no command it is "window", with an optional campaign.
    """
    if not arguments or (len(arguments) == 1 and _IS_A_CAMPAIGN.fullmatch(arguments[0])):
        return _window(arguments)  # without the time that it takes to build the parser
    parser, commands = _parser()
    if arguments[0] in commands:
        rest = (
            [_as_value(word) for word in arguments[1:]]
            if arguments[0] in _TAKE_TEXT
            else arguments[1:]
        )
        options = commands[arguments[0]].parse_intermixed_args(rest)
        options.command = arguments[0]
        return options
    if len(arguments) == 1 and not arguments[0].startswith("-"):
        return _window(arguments)
    return parser.parse_args(arguments)


def _window(arguments: Sequence[str]) -> Namespace:
    return Namespace(command="window", campaign=campaign_path(arguments[0]) if arguments else None)


def _as_value(word: str) -> str:
    """Put a space before a query or roll that starts with a dash, so that it is not a flag."""
    return f" {word}" if re.match(r"-(?!h$|-[a-z]|-$)", word) else word


def campaign_path(written: str) -> Path:
    return Path(os.path.expanduser(written))  # noqa: PTH111 (pathlib fails on an unknown ~name)


def _parser() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    from tablekeeper.engine.cli import exchange_flags, print_flags

    parser = ArgumentParser(
        prog="tablekeeper",
        usage="%(prog)s [CAMPAIGN]\n       %(prog)s COMMAND ...",
        description="A character and mission manager. With no command, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        dest="command", title="commands", metavar="COMMAND", prog="tablekeeper", required=True
    )

    def command(name: str, summary: str, *, campaign: bool = True) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        if campaign:
            added.add_argument("campaign", type=campaign_path, metavar="CAMPAIGN")
        return added

    new = command("new", "make a campaign file; it never replaces one")
    new.add_argument("--system", metavar="ID", help="the game (default: operative)")
    new.add_argument("--sample", action="store_true", help="start from the game's sample campaign")

    exchange_flags.add_to_import(command("import", exchange_flags.IMPORT))
    export = command("export", exchange_flags.EXPORT)
    exchange_flags.add_to_export(export)

    cards = command("print", "save cards, tiles or sheets as a PDF")
    print_flags.add_to(cards)

    search = command("search", "find records and journal lines, best first")
    search.add_argument("words", nargs="+", metavar="WORDS")
    search.add_argument("--json", action="store_true")
    for each in (export, cards, search):
        each.add_argument("--players", action="store_true", help="leave out every secret")

    forecast = command("forecast", "give the odds of a mission's leads, or of a scene's fight")
    forecast.add_argument("name", metavar="NAME", help="the mission or the scene")
    forecast.add_argument("--seed", type=int, default=0, metavar="N", help="for a sampled one")
    forecast.add_argument("--json", action="store_true")

    check = command("check", "verify a campaign file or a game's folder", campaign=False)
    check.add_argument("path", type=campaign_path, metavar="PATH")

    check.add_argument("--starting", metavar="NAME", help="whether a character is a legal start")

    make = command("make", "add legal starting characters, with their gear")
    make.add_argument("kind", metavar="KIND", help="character or npc")
    make.add_argument("--count", type=int, default=1, metavar="N")
    make.add_argument("--level", type=int, default=1, metavar="N", help="in a game with levels")
    make.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same people")

    copy = command("copy", "save a copy of a campaign, even while it is open")
    copy.add_argument("target", type=campaign_path, metavar="COPY")
    copy.add_argument("--no-history", action="store_true", help="leave out undo and the trash")
    copy.add_argument("--players", action="store_true", help="leave out those and every secret")

    backups = command("backups", "list a campaign's backups, newest first, make or restore one")
    either = backups.add_mutually_exclusive_group()
    either.add_argument("--now", action="store_true", help="back it up, if it has changed")
    either.add_argument("--restore", type=int, metavar="N", help="copy the Nth of the list")
    backups.add_argument(
        "-o", "--output", type=campaign_path, metavar="PATH", help="default: beside the campaign"
    )

    roll = command("roll", "roll dice notation or a game's roll", campaign=False)
    odds = command("odds", "show the exact chance of each outcome", campaign=False)
    for each in (roll, odds):
        each.add_argument("spec", metavar="SPEC", help="such as 4d6kh3 or operative.check")
        each.add_argument("inputs", nargs="*", default=[], metavar="NAME=VALUE")
        each.add_argument("--json", action="store_true")
    roll.add_argument("--dice", metavar="FACES", help="use these faces, such as 3,5")
    roll.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same roll")

    library = command("library", "list the ready-made entries that a game has", campaign=False)
    library.add_argument("game", metavar="GAME", help="its id, as `systems` gives it")
    library.add_argument("--json", action="store_true")

    command("systems", "list the games, their rolls and their inputs", campaign=False)
    command("self-test", "exercise every part, in a temporary folder", campaign=False)
    return parser, commands.choices
