"""Puts a game together from its files, its own code, and the derived values that all share."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace

from tablekeeper.engine.model.records import Value
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.core.hooks import GameHooks
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear import burden, load

_SHARED_DERIVED: dict[str, Callable[[Sheet], tuple[Value, str]]] = {
    "burden": lambda sheet: burden.floor(sheet.reader, sheet.record),
    "load": load.derived,
    "length": lambda sheet: (clocks.read(sheet.record).length, ""),
    "ticks_left": lambda sheet: (clocks.read(sheet.record).left, ""),
}


def load_system(
    folder: Path, hooks: GameHooks, carried: Mapping[str, str] | None = None, *, sound: bool = False
) -> System:
    """Return the game in a folder or, with `carried`, the one in those texts."""
    hooks = replace(hooks, derived={**_SHARED_DERIVED, **hooks.derived})
    return System(folder, hooks, carried, sound=sound)
