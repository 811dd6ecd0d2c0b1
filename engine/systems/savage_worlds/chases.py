"""The pool that a driver's trait gives them in a chase, whose rules are not this game's own."""

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.fields import die_parts
from tablekeeper.engine.rules.core.modifiers import figure
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.savage_worlds import derived
from tablekeeper.engine.systems.savage_worlds.trait import Attempt

_SKILLS = ("Driving", "Piloting", "Boating", "Riding")


def pool(sheet: Sheet) -> tuple[int, str]:
    """Return the pool of the trait that the sheet names, or else of its best vehicle skill."""
    names = [sheet["chase_trait"].capitalize()] if sheet["chase_trait"] else _SKILLS
    return max((_pool_of(sheet, name) for name in names), key=lambda found: found[0])


def _pool_of(sheet: Sheet, name: str) -> tuple[int, str]:
    made = Attempt(name, sheet["agility"]) if name == "Agility" else Attempt.of_skill(sheet, name)
    parts = [made.untrained, *derived.bonuses(sheet, fold(name))]
    parts += derived.penalties(sheet)
    dice, cause = figure(sum(die_parts(made.thrown)), f"{name} {made.thrown}", parts)
    return max(1, dice), cause
