"""What rules propose. An action applies an offer's effects, with their journal lines, as one step.

An effect whose `record` is empty acts on whoever made the roll or the move.
"""

from dataclasses import dataclass
from typing import TypeAlias

from tablekeeper.engine.rules.fields import AnyField, Spec
from tablekeeper.engine.rules.records import Value, Values


class _Effect(Spec, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    record: str = ""


class Change(_Effect, frozen=True, kw_only=True):
    """Move a number, track or resource, stopping at its ends."""

    field: str
    by: int


class Set(_Effect, frozen=True, kw_only=True):
    field: str
    to: Value


class Append(_Effect, frozen=True, kw_only=True):
    """Add a row to a list of traits."""

    field: str
    row: dict[str, Value]


class Tick(_Effect, frozen=True, kw_only=True):
    """Advance the clock that `record` names."""

    by: int = 1


class Reroll(_Effect, frozen=True, kw_only=True):
    """Throw the open roll's dice again, and keep the new result or the better of the two."""

    keep_better: bool = False


class Amend(_Effect, frozen=True, kw_only=True):
    """Read the open roll's dice again with some inputs changed."""

    inputs: dict[str, Value]


Effect: TypeAlias = Change | Set | Append | Tick | Reroll | Amend


@dataclass(frozen=True, slots=True)
class Offer:
    """A choice that is open now: a cost after a roll, or a move such as resting."""

    id: str
    label: str
    effects: tuple[Effect, ...] = ()
    group: str = ""
    """The heading that it appears under."""
    hint: str = ""
    why_not: str = ""
    """Why it cannot be taken. Empty when it can."""
    asks: tuple[AnyField, ...] = ()
    """What the game master fills in first. The rules get the answers, and use them in effects."""

    @property
    def throws_dice(self) -> bool:
        return any(isinstance(effect, Reroll) for effect in self.effects)


def answered(fields: tuple[AnyField, ...], answers: Values) -> dict[str, Value]:
    """A value for each field: its answer where there is one, and otherwise its default."""
    return {
        field.id: field.parse(answers[field.id]) if field.id in answers else field.initial()
        for field in fields
    }
