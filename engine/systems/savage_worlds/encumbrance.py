"""What a load past the limit does to rolls and to Pace."""

from math import ceil

from tablekeeper.engine.base.text import signed
from tablekeeper.engine.rules.core.hooks import Carrying
from tablekeeper.engine.rules.core.modifiers import Modifier
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.savage_worlds import linked_skills

_WORST = 4
"""The penalty of the most that can be lifted, which is carried only a few steps."""


def penalty(sheet: Sheet, trait: str) -> Modifier:
    """Return the load's penalty, which falls on Agility, Strength and their skills."""
    hindered = linked_skills.is_physical(trait)
    return Modifier("Load", -min(_WORST, _limits_past(sheet)) if hindered else 0)


def slowing(sheet: Sheet, pace: int) -> Modifier:
    """Return what the load takes off a Pace: nothing, until it can barely be lifted."""
    past = _limits_past(sheet)
    return Modifier("Load", min(0, (past == _WORST) - pace) if past >= _WORST else 0)


def carrying(sheet: Sheet) -> Carrying:
    if not (past := _limits_past(sheet)):
        return Carrying()
    if "strength" not in sheet.kind.fields:
        return Carrying("overloaded", hampered=True)
    words = f"{signed(-min(_WORST, past))} to Agility and Strength"
    return Carrying(words + f", Pace {sheet['pace']}" * (past >= _WORST), hampered=True)


def _limits_past(sheet: Sheet) -> int:
    """Return how many times the load has gone past a multiple of the limit."""
    load = sheet["load"]
    return ceil(load / limit) - 1 if load and (limit := sheet["load_limit"]) > 0 else 0
