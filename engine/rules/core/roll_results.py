"""What a throw came to, in the shape that the journal stores."""

from msgspec import Struct, field

from tablekeeper.engine.dice.sources import Thrown
from tablekeeper.engine.model.records import Values


class Result(Struct, frozen=True):
    outcome: str
    dice: tuple[Thrown, ...]
    figures: Values = field(default_factory=dict)
    """What the game counts, such as `total`, `target` or `stunt_points`."""
    detail: str = ""
    """How the outcome came about: "8 against 9: missed by 1"."""

    @property
    def summary(self) -> str:
        """Return the detail without the remarks that follow its colon."""
        return self.detail.partition(":")[0]


class MadeRoll(Struct, frozen=True):
    """A roll that has been made, with the offers taken so far. The journal stores it."""

    roll: str
    title: str
    inputs: Values
    result: Result
    reasons: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    about: Values = field(default_factory=dict)
    """The plan's `about`, the `scene` that it was made in, and the `slot` of the option that set
    it up. Players are never shown it."""
    set_aside: tuple[Result, ...] = ()
    """Throws that a reroll replaced, or that lost to the first."""
