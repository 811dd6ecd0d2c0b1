"""Armour, load and movement, and what this game makes of items."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tablekeeper.engine.base.text import signed
from tablekeeper.engine.model.effects import Add, Effect, Set
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.hooks import Carrying
from tablekeeper.engine.rules.core.modifiers import Modifier, figure
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import equipment
from tablekeeper.engine.rules.gear.equipment import HANDS
from tablekeeper.engine.rules.gear.views import Slot

_TYPED = {"none": 11, "leather": 13, "chain": 15, "plate": 17}
_ENTRIES = {"leather": "leather_armour", "chain": "chain_mail", "plate": "plate_mail"}
_LEATHER = 13
_FROM_STRENGTH = (4, 6, 9, 13, 16, 18)
_LOADS = ((25, 60), (35, 90), (50, 120), (60, 150), (65, 165), (70, 180), (80, 195))
_HALFLING_LOADS = ((20, 40), (30, 60), (40, 80), (50, 100), (55, 110), (60, 120), (65, 130))
_UNARMOURED_FEET = 40


class Armour(NamedTuple):
    name: str
    armor_class: int
    magic: int


def armour(sheet: Sheet) -> Armour:
    """Return the suit that is worn or, with none, the one that is typed."""
    for item in equipment.working(sheet, Slot.BODY):
        if item.values.get("armor_class"):
            return Armour(item.name, item["armor_class"], item["bonus"])
    if "armor" not in sheet.kind.fields:
        return Armour("", 0, 0)
    typed = sheet["armor"]
    return Armour(sheet.kind.field("armor").show(typed), _TYPED[typed], sheet["armor_magic"])


def armor_class(sheet: Sheet) -> tuple[int, str]:
    suit = armour(sheet)
    parts = [*_shield(sheet), Modifier("Dexterity", sheet["dexterity_bonus"])]
    parts += [Modifier("Magic", suit.magic), *_guards(sheet, Slot.BODY, Slot.OTHER)]
    return figure(suit.armor_class, f"{suit.name} {suit.armor_class}", parts)


def worn_armor_class(sheet: Sheet) -> tuple[int, str]:
    """Return the AC that an NPC's gear gives, or 0 if they wear no suit."""
    if not (suit := armour(sheet)).armor_class:
        return 0, ""
    parts = [*_shield(sheet), Modifier("Magic", suit.magic), *_guards(sheet, Slot.BODY, Slot.OTHER)]
    return figure(suit.armor_class, f"{suit.name} {suit.armor_class}", parts)


def to_be_hit(sheet: Sheet) -> int:
    worn = sheet["worn_armor_class"] if sheet.kind.id == "npc" else 0
    return int(worn or sheet["armor_class"])


def _guards(sheet: Sheet, *slots: Slot) -> list[Modifier]:
    """Return what shields and rings add, each with its magic unless that is a weapon's."""
    return [
        Modifier(
            item.name,
            item["ac_bonus"] + (0 if item["damage"] or item["armor_class"] else item["bonus"]),
        )
        for item in equipment.working(sheet, *slots)
        if item.values.get("ac_bonus")
    ]


def _shield(sheet: Sheet) -> list[Modifier]:
    """Return the best shield in hand or, with none and a hand to spare, the one that is typed.

    A halfling needs both hands for a medium weapon, which is a long one.
    """
    system, hands = sheet.reader.system, equipment.in_use(sheet.reader, sheet.record, *HANDS)
    medium = any(each.values.get("damage") and each["shape"] == "long" for each in hands)
    if medium and sheet.record.values.get("race") == "halfling":
        return []
    if held := _guards(sheet, *HANDS):
        return [max(held, key=lambda each: each.amount)]
    full = any(equipment.is_two_handed(system, each) for each in hands)
    return [Modifier("Shield", int(bool(sheet.record.values.get("shield")) and not full))]


def limit(heavy: bool, sheet: Sheet) -> tuple[int, str]:
    """Return the most that is a light load, or a heavy one."""
    halfling = sheet["race"] == "halfling"
    loads = (_HALFLING_LOADS if halfling else _LOADS)[
        bisect_right(_FROM_STRENGTH, sheet["strength"])
    ]
    return loads[heavy], f"Strength {sheet['strength']}" + ", halfling" * halfling


def move_rate(sheet: Sheet) -> tuple[int, str]:
    """Return the feet moved in a round. Magic armour counts as one sort lighter."""
    if typed := re.search(r"\d{1,4}", sheet["movement"]):
        return int(typed[0]), "As typed"
    if sheet["load"] > sheet["heavy_limit"]:
        return 0, f"Over the most that can be carried, {sheet['heavy_limit']} lb"
    suit = armour(sheet)
    sort = (suit.armor_class > _TYPED["none"]) + (suit.armor_class > _LEATHER)
    parts = [
        Modifier(suit.name, -10 * max(0, sort - (suit.magic > 0))),
        Modifier("Heavy load", -10 * (sheet["load"] > sheet["load_limit"])),
    ]
    return figure(_UNARMOURED_FEET, f"Base {_UNARMOURED_FEET}", parts)


def carrying(sheet: Sheet) -> Carrying:
    heavy = 0 < sheet["load_limit"] < sheet["load"]
    if sheet.kind.id != "character":
        return Carrying("heavy" * heavy, heavy)
    state = "overloaded, " if sheet["load"] > sheet["heavy_limit"] else "heavy, " * heavy
    return Carrying(f"{state}move {sheet['move_rate']}′", heavy)


def summary(item: Record) -> str:
    magic = item["bonus"]
    if item["damage"]:
        return f"{item['damage']}{signed(magic) * bool(magic)}"
    if item["armor_class"]:
        return f"AC {item['armor_class'] + magic}"
    return f"AC {signed(item['ac_bonus'] + magic)}" * bool(item["ac_bonus"])


def typed_gear(sheet: Sheet) -> Iterator[Effect]:
    """Yield the effects that make items of a character's typed armour and shield."""
    if "armor" not in sheet.kind.fields:
        return
    library, me = sheet.reader.system.library, sheet.record
    if entry := _ENTRIES.get(sheet["armor"]):
        magic = sheet["armor_magic"]
        name = library[entry].name + f" {signed(magic)}" * bool(magic)
        slot = "" if equipment.in_use(sheet.reader, me, Slot.BODY) else Slot.BODY
        yield Add(kind="item", name=name, entry=entry, fields={"bonus": min(9, magic)}, slot=slot)
        yield from (Set(field="armor", to="none"), Set(field="armor_magic", to=0))
    if sheet["shield"]:
        slot = "" if _guards(sheet, *HANDS) else Slot.OFF_HAND
        yield Add(kind="item", name="Shield", entry="wooden_shield", slot=slot)
        yield Set(field="shield", to=False)
