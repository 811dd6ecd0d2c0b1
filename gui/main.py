"""The `tablekeeper` command. Qt is loaded only by the commands that need it."""

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from tablekeeper.engine.base import error_log
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.cli import output
from tablekeeper.engine.cli.parser import parse

_COMMANDS = {
    "window": ("gui.commands", "window"),
    "print": ("gui.commands", "print_cards"),
    "self-test": ("gui.commands", "self_test"),
    "new": ("engine.cli.campaigns", "new"),
    "import": ("engine.cli.campaigns", "import_"),
    "export": ("engine.cli.campaigns", "export"),
    "search": ("engine.cli.campaigns", "search"),
    "forecast": ("engine.cli.forecast", "forecast"),
    "check": ("engine.cli.maintenance", "check"),
    "copy": ("engine.cli.maintenance", "copy"),
    "backups": ("engine.cli.maintenance", "backups"),
    "roll": ("engine.cli.dice", "roll"),
    "odds": ("engine.cli.dice", "odds"),
    "make": ("engine.cli.characters", "make"),
    "library": ("engine.cli.library", "list_library"),
    "systems": ("engine.cli.dice", "list_systems"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(errors="replace")
    try:
        with output.checked():
            _run(sys.argv[1:] if arguments is None else arguments)
    except Refusal as refusal:
        print(f"tablekeeper: {refusal}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(f"tablekeeper: {error_log.report(error)}", file=sys.stderr)
        return 1
    return 0


def _run(arguments: Sequence[str]) -> None:
    options = parse(arguments)
    # A large campaign is many objects, and few are rubbish. The window lives long, and makes more.
    gc.set_threshold(10_000 if options.command == "window" else 2_000_000, 20, 20)
    module, function = _COMMANDS[options.command]
    if options.command == "import":
        import_module("tablekeeper.engine.cli.maintenance").before_import(options)
    getattr(import_module(f"tablekeeper.{module}"), function)(options)
