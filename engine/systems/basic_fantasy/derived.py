"""The values that a sheet looks up in the tables, each with its cause."""

from collections.abc import Callable
from functools import partial

from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.rules.characters import advancement
from tablekeeper.engine.rules.core.modifiers import Modifier, figure
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import equipment
from tablekeeper.engine.systems.basic_fantasy import gear, monsters, tables

Figure = tuple[int, str]


def is_monster(sheet: Sheet) -> bool:
    return sheet.kind.id == "npc"


def is_a(sheet: Sheet, calling: str) -> bool:
    return calling in class_of(sheet)


def class_of(sheet: Sheet) -> str:
    """Return a character's class, or the one that a monster casts as, which may be ""."""
    return str(sheet["casts_as" if is_monster(sheet) else "class"] or "")


def caster_level(sheet: Sheet) -> int:
    return int(sheet["caster_level" if is_monster(sheet) else "level"])


def is_of_sort(sheet: Sheet, *sorts: str) -> bool:
    """Return whether a monster's role has one of these words, such as "undead"."""
    return is_monster(sheet) and any(each in sheet["role"].lower() for each in sorts)


def hit_dice(sheet: Sheet) -> int:
    """Return a monster's whole hit dice, or a character's level."""
    if not is_monster(sheet):
        return int(sheet["level"])
    found = monsters.hit_dice(sheet["hit_dice"])
    return found.whole if found else 0


def _regenerates(sheet: Sheet) -> Figure:
    return (1, "By its role") if is_of_sort(sheet, "regenerat") else (0, "")


def _standing(sheet: Sheet) -> str:
    field = sheet.kind.field("casts_as" if is_monster(sheet) else "class")
    return f"{field.show(sheet[field.id])} {caster_level(sheet)}"


def _added(first: int, cause: str, parts: dict[str, int]) -> Figure:
    return figure(first, cause, [Modifier(*each) for each in parts.items()])


def _by_hit_dice(sheet: Sheet, table: Callable[[monsters.HitDice], int]) -> Figure:
    if found := monsters.hit_dice(sheet["hit_dice"]):
        return table(found), f"Hit dice {sheet['hit_dice']}"
    return 0, f"Cannot read the hit dice {quoted(sheet['hit_dice'])}"


def _bonus(ability: str, sheet: Sheet) -> Figure:
    return tables.ability_bonus(sheet[ability]), f"{ability.capitalize()} {sheet[ability]}"


def _attack_bonus(sheet: Sheet) -> Figure:
    if is_monster(sheet):
        return _by_hit_dice(sheet, lambda found: tables.monster_attack_bonus(found.whole))
    return tables.attack_bonus(sheet["class"], sheet["level"]), _standing(sheet)


def _initiative(sheet: Sheet) -> Figure:
    parts = {"Dexterity": sheet["dexterity_bonus"], "Halfling": int(sheet["race"] == "halfling")}
    return _added(0, "", parts)


def _save(which: str, sheet: Sheet) -> Figure:
    """Return the number that a save needs, and its cause.

    The bonuses of a race and of gear in use are taken off the number needed.
    """
    if not is_monster(sheet):
        calling, level, race = sheet["class"], sheet["level"], sheet["race"]
        cause = _standing(sheet)
    elif found := monsters.save_as(sheet["save_as"]):
        calling, level, race = found
        cause = f"As {calling.replace('_', '-')} {level}" if level else "As a normal man"
    else:
        calling, race = "fighter", ""
        level = max(1, _by_hit_dice(sheet, lambda each: each.whole)[0])
        cause = f"As fighter {level}, by hit dice"
    bonus = tables.RACIAL_SAVES.get(race, (0,) * 5)[tables.SAVES.index(which)]
    worn = {each.name: -each.values.get("save_bonus", 0) for each in equipment.working(sheet)}
    return _added(tables.save(calling, level, which), cause, {race.capitalize(): -bonus, **worn})


def _next_level(sheet: Sheet) -> Figure:
    return advancement.next_level(sheet, tables.experience_for(sheet["class"], sheet["level"] + 1))


def _level_experience(sheet: Sheet) -> Figure:
    level = sheet["level"]
    return tables.experience_for(sheet["class"], level) if level > 1 else 0, _standing(sheet)


def _belongs(calling: str, sheet: Sheet) -> Figure:
    return int(is_a(sheet, calling)), ""


def _castings(level: int, sheet: Sheet) -> Figure:
    if not (calling := class_of(sheet)):
        return 0, ""
    return tables.castings(calling, caster_level(sheet), level), _standing(sheet)


def _skill(name: str, sheet: Sheet) -> Figure:
    return tables.thief_skill(name, sheet["level"]), _standing(sheet)


def _turning(column: int, sheet: Sheet) -> Figure:
    return max(1, tables.turning(sheet["level"], column)), _standing(sheet)


DERIVED: dict[str, Callable[[Sheet], Figure]] = {
    **{f"{name}_bonus": partial(_bonus, name) for name in tables.ABILITIES},
    **{name: partial(_save, name) for name in tables.SAVES},
    **{f"spells_{level}": partial(_castings, level) for level in tables.SPELL_LEVELS},
    **{name: partial(_skill, name) for name in tables.THIEF_SKILLS},
    **{name: partial(_turning, column) for column, name in enumerate(tables.UNDEAD, 1)},
    **{f"is_{name}": partial(_belongs, name) for name in ("cleric", "magic_user", "thief")},
    "armor_class": gear.armor_class,
    "worn_armor_class": gear.worn_armor_class,
    "load_limit": partial(gear.limit, False),
    "heavy_limit": partial(gear.limit, True),
    "move_rate": gear.move_rate,
    "attack_bonus": _attack_bonus,
    "initiative": _initiative,
    "next_level": _next_level,
    "level_experience": _level_experience,
    "regenerates": _regenerates,
    "xp": lambda sheet: _by_hit_dice(sheet, lambda it: tables.monster_worth(it.whole, it.stars)),
}
