"""What a game's rules.py can supply where its data is not enough."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tablekeeper.engine.rules.offers import Offer
from tablekeeper.engine.rules.rolls import Roll

if TYPE_CHECKING:
    from tablekeeper.engine.rules.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Code:
    rolls: Mapping[str, type[Roll]] = field(default_factory=dict)
    """The rules for each roll that system.toml declares."""
    moves: Callable[[Sheet], Iterable[Offer]] = lambda _: ()
    """The game's own moves for a record of any kind."""
