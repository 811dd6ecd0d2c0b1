"""What a game's rules.py can supply where its data is not enough."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tablekeeper.engine.rules.effects import Effect
from tablekeeper.engine.rules.effects import Hook as Hook
from tablekeeper.engine.rules.offers import Offer
from tablekeeper.engine.rules.rolls import Roll

if TYPE_CHECKING:
    from tablekeeper.engine.rules.sheet import Sheet
    from tablekeeper.engine.rules.table import Table


@dataclass(frozen=True, slots=True)
class Code:
    rolls: Mapping[str, type[Roll]] = field(default_factory=dict)
    """The rules for each roll that system.toml declares."""
    moves: Mapping[str, Mapping[str, Callable[[Sheet], Iterable[Offer]]]] = field(
        default_factory=dict
    )
    """The game's own moves, by kind of record and then by place.

    A place is a section or a panel of the game's, or one of the window's: "gear" and "bench" in a
    carrier's gear section, "table" for the scene in play, and "menu" for a record's own menu.
    """
    night_begins: Callable[[Table], Iterable[Effect]] = lambda _: ()
    threads: Callable[[Table], Iterable[Hook]] = lambda _: ()
    """The loose ends that a drafted mission may pick up."""
