"""The conditions that change an attack or a check."""

from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.fights import Condition
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.genesys import injuries
from tablekeeper.engine.systems.genesys.injuries import Special

ATTACK_SETBACK, COVER, MELEE_DEFENSE = "attack setback", "cover", "melee defense"
_STAGGERED = Condition("Staggered", "Cannot attack, but may still maneuver", {})
"""It goes by its name, which Concussive and a Critical Injury also give."""
ALL = (
    Condition("Disoriented", "A Setback on every check", {"setback": 1}),
    _STAGGERED,
    Condition("Prone", "A Boost to strike them, and a Setback to shoot them", {"prone": 0}),
    Condition("In cover", "Ranged defense is at least 1", {COVER: 1}),
    Condition(
        "Guarded",
        "Melee defense +1 and a Setback on their attacks, through their next turn",
        {MELEE_DEFENSE: 1, ATTACK_SETBACK: 1},
        "turn_end",
    ),
)


def why_no_action(sheet: Sheet) -> str:
    """Return why they cannot take an action, or "" if they can."""
    causes = [row["name"] for row in sheet[lasting.FIELD] if row["name"] == _STAGGERED.name]
    causes += [it.name for it in injuries.suffered(sheet) if it.special is Special.NO_ACTIONS]
    return f"{sheet.record.name} is {causes[0].lower()}, and can take no action." if causes else ""
