"""What a forecast can do with each of a caster's spells, and whom each would trouble."""

import re
from enum import IntEnum
from typing import NamedTuple

from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.traits import Trait
from tablekeeper.engine.systems.basic_fantasy import marks
from tablekeeper.engine.systems.basic_fantasy.derived import class_of, hit_dice, is_monster
from tablekeeper.engine.systems.basic_fantasy.magic import area, casting, spell_table, spells
from tablekeeper.engine.systems.basic_fantasy.magic.casting import Casting


class Use(IntEnum):
    """What a spell is for, in the order that a caster thinks of them."""

    CURE = 1
    ATTACK = 2
    HINDRANCE = 3
    BOON = 4


class Reach(IntEnum):
    """How many a spell is cast upon, the most first."""

    SIDE = 1
    AREA = 2
    FEW = 3
    LINE = 4
    ONE = 5
    TOUCH = 6
    SELF = 7


_PLAYED = {
    (Use.ATTACK, Reach.AREA): (
        *("Sleep", "Web", "Ice Storm", "Wall of Fire", "Blade Barrier", "Cloudkill"),
        "Death Spell",
    ),
    (Use.ATTACK, Reach.FEW): ("Hold Person", "Hold Monster"),
    (Use.ATTACK, Reach.ONE): ("Magic Missile", "Disintegrate", "Flesh to Stone"),
    (Use.ATTACK, Reach.TOUCH): (
        *("Cause Light Wounds", "Cause Serious Wounds", "Harm", "Slay Living", "Poison"),
    ),
    (Use.HINDRANCE, Reach.SIDE): ("Bane",),
    (Use.HINDRANCE, Reach.AREA): ("Slow",),
    (Use.HINDRANCE, Reach.ONE): ("Light", "Continual Light", "Silence 15′ Radius", "Feeblemind"),
    (Use.HINDRANCE, Reach.TOUCH): ("Cause Blindness", "Bestow Curse"),
    (Use.BOON, Reach.SIDE): ("Bless", "Haste"),
    (Use.BOON, Reach.SELF): ("Shield", "Mirror Image"),
}
_BY_KEY = {spell_table.key(name): how for how, names in _PLAYED.items() for name in names}
_LIGHTNING = spell_table.key("Lightning Bolt")
_HUMANOID = re.compile(
    r"\b(human|man|woman|dwarf|elf|halfling|gnome|(hob|ur)?goblin|bugbear|orc|kobold|gnoll|ogre"
    r"|lizardman|pixie|sprite|nixie|dryad|mermaid|humanoid|bandit|brigand|robber|pirate|thug"
    r"|soldier|guard|knight|cultist|acolyte|priest|wizard|hireling)\b",
    re.IGNORECASE,
)
"""What is in the name or the role of a monster that Hold Person is taken to work on."""


class Spell(NamedTuple):
    trait: Trait
    book: Casting | None
    use: Use
    reach: Reach

    @property
    def level(self) -> int:
        return int(self.trait.row["level"])


@reused
def of(sheet: Sheet) -> tuple[Spell, ...]:
    """Return the spells that a forecast plays: by use, the highest level first, then the widest."""
    found = filter(None, (_played(sheet, each) for each in spells.known(sheet)))
    return tuple(sorted(found, key=lambda each: (each.use, -each.level, each.reach)))


def _played(sheet: Sheet, spell: Trait) -> Spell | None:
    key, row = spell_table.key(spell.name), spell.row
    if book := spells.from_the_book(sheet, spell):
        if book.working.does in ("cure", "heal"):
            return Spell(spell, book, Use.CURE, Reach.ONE)
        return Spell(spell, book, *_BY_KEY[key]) if key in _BY_KEY else None
    if row["does"] == "bless":
        return Spell(spell, None, Use.BOON, Reach.SIDE)
    if not (row["does"] and row["dice"]):
        return None
    if row["does"] == "heal":
        return Spell(spell, None, Use.CURE, Reach.ONE)
    wide = Reach.AREA if area.spreads(spell) else Reach.ONE
    return Spell(spell, None, Use.ATTACK, Reach.LINE if key == _LIGHTNING else wide)


def is_worth_casting(spell: Spell, foe: Sheet, *, alone: bool) -> bool:
    """Return whether a spell could trouble a foe, who may be `alone` in being chosen."""
    if (book := spell.book) is None:
        return True
    working = book.working
    if casting.unaffected(book, foe, alone=alone) or is_under(spell, foe):
        return False
    if working.does == "darts":
        return not lasting.on(foe.record, marks.MISSILE_SHIELD)
    if working.does in ("wound", "harm"):
        return not casting.is_mended(book, foe)
    if working.gives and marks.NO_SPELLS in working.gives.does:
        return any(spells.why_not(foe, each.level) == "" for each in of(foe))
    if book.is_("Hold Person"):
        return _is_humanoid(foe)
    if book.is_("Web"):  # the strong try to break out each round, which no roll here plays
        return hit_dice(foe) < 4 and (is_monster(foe) or foe["strength"] < 13)
    return spell.use != Use.HINDRANCE or spell.reach < Reach.ONE or hit_dice(foe) >= 2


def is_under(spell: Spell, sheet: Sheet) -> bool:
    """Return whether someone already has all that a spell would give them."""
    if spell.book is None:
        return bool(lasting.cured(sheet.record, spell.trait.name))
    gives, does = spell.book.working.gives, spell.book.working.does
    return bool(gives and not does and lasting.cured(sheet.record, gives.name))


def _is_humanoid(sheet: Sheet) -> bool:
    return bool(class_of(sheet) or _HUMANOID.search(f"{sheet.record.name} {sheet['role']}"))
