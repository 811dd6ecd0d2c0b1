"""The table of Critical Injuries."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.genesys.skills import Skill, key

BY_SIGHT = ("perception", "vigilance")
BY_D10 = (*["brawn"] * 3, *["agility"] * 3, "intellect", "cunning", "presence", "willpower")
"""The characteristic that a Horrific or Gruesome Injury lowers."""


class Special(Enum):
    """An injury's own rule, where a change to a pool or a condition does not cover it."""

    PASSES_STORY_POINT = auto()
    KNOCKS_PRONE = auto()
    NO_BOOST = auto()
    NO_CHOSEN_STRAIN = auto()
    ACTIONS_COST_STRAIN = auto()
    LOWERS_UNTIL_HEALED = auto()
    LOWERS_FOR_GOOD = auto()
    WORSE_BY_SIGHT = auto()
    BLEEDS = auto()
    DIES_NEXT_ROUND = auto()
    NO_ACTIONS = auto()


class Injury(NamedTuple):
    up_to: int
    name: str
    text: str
    to: str = ""
    """One of the changes to a pool, "strain", or the name of a condition."""
    amount: int = 1
    lasts: Literal["used", "turn_end", "removed", "healed"] = "healed"
    only: tuple[str, ...] = ()
    """The characteristics that it is confined to."""
    special: Special | None = None

    @property
    def severity(self) -> int:
        return 1 + sum(self.up_to > last for last in (40, 90, 125))

    def covers(self, skill: Skill) -> bool:
        return not self.only or skill.characteristic in self.only


def _harder(up_to: int, name: str, first: str, second: str) -> Injury:
    text = f"{first.capitalize()} and {second.capitalize()} checks are a step harder"
    return Injury(up_to, name, text, "difficulty", only=(first, second))


TABLE = (
    Injury(5, "Minor Nick", "1 strain", "strain"),
    Injury(10, "Slowed Down", "Acts last of their side next turn", "Slowed", lasts="turn_end"),
    Injury(15, "Sudden Jolt", "Drops what they hold"),
    Injury(20, "Distracted", "No free maneuver next turn", "Distracted", lasts="turn_end"),
    Injury(25, "Off-Balance", "A Setback on the next check", "setback", lasts="used"),
    Injury(
        30,
        "Discouraging Wound",
        "A Story Point passes to the other side",
        special=Special.PASSES_STORY_POINT,
    ),
    Injury(35, "Stunned", "No action next turn", "Staggered", lasts="turn_end"),
    Injury(40, "Stinger", "The next check is a step harder", "difficulty", lasts="used"),
    Injury(45, "Bowled Over", "Prone, and 1 strain", "strain", special=Special.KNOCKS_PRONE),
    _harder(50, "Head Ringer", "intellect", "cunning"),
    _harder(55, "Fearsome Wound", "presence", "willpower"),
    _harder(60, "Agonizing Wound", "brawn", "agility"),
    Injury(65, "Slightly Dazed", "A Setback on every check", "setback"),
    Injury(70, "Scattered Senses", "Rolls no Boost dice", special=Special.NO_BOOST),
    Injury(75, "Hamstrung", "No free maneuver"),
    Injury(80, "Overpowered", "The attacker may strike again at once, with the same pool"),
    Injury(85, "Winded", "Cannot choose to take strain", special=Special.NO_CHOSEN_STRAIN),
    Injury(90, "Compromised", "Every check is a step harder", "difficulty"),
    Injury(95, "At the Brink", "Each action costs 2 strain", special=Special.ACTIONS_COST_STRAIN),
    Injury(100, "Crippled", "Checks that need one limb are a step harder"),
    Injury(105, "Maimed", "A limb is lost, and checks take a Setback", "setback"),
    Injury(
        110, "Horrific Injury", "{characteristic} is 1 lower", special=Special.LOWERS_UNTIL_HEALED
    ),
    Injury(115, "Temporarily Disabled", "No maneuvers"),
    Injury(
        120,
        "Blinded",
        "Difficulty is upgraded twice, or thrice to notice things",
        "peril",
        2,
        special=Special.WORSE_BY_SIGHT,
    ),
    Injury(125, "Knocked Senseless", "No actions", special=Special.NO_ACTIONS),
    Injury(
        130,
        "Gruesome Injury",
        "{characteristic} is 1 lower for good",
        special=Special.LOWERS_FOR_GOOD,
    ),
    Injury(140, "Bleeding Out", "1 wound and 1 strain as each turn begins", special=Special.BLEEDS),
    Injury(
        150,
        "The End Is Nigh",
        "Dies as the next round ends, unless healed",
        special=Special.DIES_NEXT_ROUND,
    ),
    Injury(151, "Dead", "Beyond all help", special=Special.NO_ACTIONS),
)
_NAMED = {key(each.name): each for each in TABLE}


def at(total: int) -> Injury:
    return next((each for each in TABLE if total <= each.up_to), TABLE[-1])


def suffered(sheet: Sheet) -> list[Injury]:
    """Return the table's injuries that the sheet lists. Users may type them, so they go by name."""
    names = (key(row["name"]) for row in sheet["critical_injuries"])
    return [_NAMED[name] for name in names if name in _NAMED]


def has(sheet: Sheet, special: Special) -> bool:
    return any(each.special is special for each in suffered(sheet))
