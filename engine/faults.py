"""What goes wrong with a campaign's file, and exceptions that nobody expected."""

import traceback
from datetime import datetime
from importlib import import_module

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.files import home

_LOG_BYTES = 2**20


class FileFault(Refusal):
    """The request was sound, but the file could not be read or written."""


class ReadOnly(FileFault):
    """The campaign is open only for reading."""


class Displaced(FileFault):
    """The file at the campaign's path is no longer the one that was opened."""


class Overwritten(Displaced):
    """It was changed in place, so what was open can no longer be read."""


class Damaged(FileFault):
    """The file holds what Tablekeeper would never have written."""

    def __init__(self, reason: str, name: object = "The campaign") -> None:
        super().__init__(f"{name} is damaged: {reason}.")
        self.reason = reason


def file_fault(error: BaseException | None) -> FileFault | None:
    """The fault behind a refusal, which `concerning` may have reworded."""
    while isinstance(error, Refusal) and not isinstance(error, FileFault):
        error = error.__context__
    return error if isinstance(error, FileFault) else None


def report(error: BaseException) -> str:
    """Add an unexpected exception's traceback to the log, and return what to tell the user."""
    words = f"Unexpected {type(error).__name__}: {' '.join(str(error).split())[:300]}"
    version = import_module("tablekeeper.engine").__version__  # the API is above every layer
    log = home() / "logs" / "tablekeeper.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _LOG_BYTES:
            log.replace(log.with_suffix(".old"))
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} Tablekeeper {version}\n")
            traceback.print_exception(error, file=file)
    except OSError:
        return f"{words}. It could not be logged to {log}."
    return f"{words}. The details are in {log}."
