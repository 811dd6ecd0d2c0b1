"""How the library is filed: monsters by hit dice, and spells by class and level."""

import re
from collections.abc import Mapping, Sequence

from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import monsters
from tablekeeper.engine.systems.basic_fantasy.derived import is_a

_NOT_THEIRS = 99
_MOST_HIT_DICE = 12


def facets(shelf: str, values: Values) -> Mapping[str, Sequence[str]] | None:
    if shelf == "spells":
        levels = _levels(values)
        return {
            "Class": [name.replace("_", "-").capitalize() for name in levels],
            "Level": [f"Level {level}" for level in levels.values()],
        }
    if shelf == "npc" and (found := monsters.hit_dice(values["hit_dice"])):
        dice = min(found.whole, _MOST_HIT_DICE)
        return {
            "Hit dice": [f"{dice}{'+' * (dice == _MOST_HIT_DICE)} HD" if dice else "Less than one"]
        }
    return None


def fitted(sheet: Sheet, shelf: str, row: Values) -> tuple[Values, int]:
    """Return a spell at the level that it has for this caster, and that level as its rank."""
    if shelf != "spells":
        return row, 0
    theirs = [level for name, level in _levels(row).items() if is_a(sheet, name)]
    return (
        ({**row, "level": min(theirs)}, min(theirs))
        if theirs
        else (row, _NOT_THEIRS + row["level"])
    )


def _levels(spell: Values) -> dict[str, int]:
    found = re.findall(r"(cleric|magic-user) (\d)", spell["casters"].lower())
    return {name.replace("-", "_"): int(level) for name, level in found}
