"""Rolls the treasure types of treasure.toml, as coins and items."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from tablekeeper.engine.base.text import counted, listed, signed
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import DiceSource, Die
from tablekeeper.engine.model import amounts
from tablekeeper.engine.model.effects import Add, Coins, Effect, Tell
from tablekeeper.engine.model.fields import Choice, Number, Option, Spec
from tablekeeper.engine.model.records import Record, Value, Values
from tablekeeper.engine.model.toml_files import read_toml
from tablekeeper.engine.rules import icons
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import identifying, money, trade
from tablekeeper.engine.rules.gear.views import Category, Item, Role

Parts: TypeAlias = Mapping[str, str]
"""A treasure type: the chance and dice of each coin, and of its gems, jewelry and magic."""

_IN_LAIRS = 100
_FOUND_TOGETHER = {10: 10, 50: 8, 100: 6, 500: 4, 1000: 2}
"""The die for how many gems of each value are alike, in a hoard of `_MANY_GEMS` or more."""
_MANY_GEMS = 10
_GEM_VALUES = (10, 50, 100, 500, 1000, 5000)
_GEM_QUALITY = {3: 0.5, 4: 0.75, 10: 1.5, 11: 2}
_STAFF_BONUS = {"Snake Staff": 1, "Staff of Power": 2, "Staff of Wizardry": 2}
_WORN = ("belt", "boots", "cloak", "gauntlets", "girdle", "helm", "lens", "pendant", "ring")
SLIGHT: Values = {"category": Category.SUPPLY, "weight": 0.1, "our_figures": "weight"}
_INDIVIDUAL = re.compile(r"(?<![\w'’])(?:[P-V]+|[p-v])(?![\w'’])")


class _File(Spec, frozen=True, kw_only=True):
    lair: dict[str, dict[str, str]]
    individual: dict[str, dict[str, str]]
    unguarded: dict[str, dict[str, str]]
    tables: dict[str, dict[str, int]]


class Hoard(NamedTuple):
    hundredths: int
    gems: list[Add]
    jewelry: list[Add]
    magic: list[Add]

    def effects(self, pile: Record) -> Iterator[Effect]:
        if self.hundredths:
            yield Coins(record=pile.id, hundredths=self.hundredths)
        for found in (*self.gems, *self.jewelry, *self.magic):
            yield Add(record=pile.id, kind=found.kind, name=found.name, fields=found.fields)

    def worded(self, system: GameData) -> str:
        """Return how much there is of each sort, with no item named."""
        gems = sum((each.fields or {})["quantity"] for each in self.gems)
        parts = (
            money.worded(system, self.hundredths) * bool(self.hundredths),
            counted(gems, "gem") * bool(gems),
            f"{counted(len(self.jewelry), 'piece')} of jewelry" * bool(self.jewelry),
            counted(len(self.magic), "magic item") * bool(self.magic),
        )
        return listed(filter(None, parts)) or "nothing"


def moves(sheet: Sheet) -> Iterator[Offer]:
    if trade.role(sheet.reader.system, sheet.record) is not Role.SHOP:
        hint = "Add the coins and items of a treasure type"
        yield Offer("treasure", "Roll treasure", hint=hint, procedure=partial(_roll, sheet))


def on_a_body(ask: Prompter, body: Sheet, pile: Record) -> Iterator[Effect]:
    """Yield a monster's individual types: of "Q, R each; D in lair", only Q and R."""
    clauses = body["treasure_type"][:200].split(";")
    own = (it for it in clauses if "each" in it.lower() or "lair" not in it.lower())
    for number, letter in enumerate("".join(_INDIVIDUAL.findall(" ".join(own))).upper()):
        roll = partial(rolled, body.reader.system, _file().individual[letter], 1)
        hoard = ask.throw(f"treasure_{number}", f"Type {letter}", roll, shown=False)
        yield from hoard.effects(pile)


def _roll(sheet: Sheet, ask: Prompter) -> Iterator[Effect]:
    system, (title, parts, coins) = sheet.reader.system, _asked(ask)
    hoard = ask.throw("dice", "Real dice", partial(rolled, system, parts, coins), shown=False)
    ask.say(f"It comes to {hoard.worded(system)}.")
    yield from hoard.effects(sheet.record)
    yield Tell(text=f"gains {title}: {hoard.worded(system)}", secret=True)


def _asked(ask: Prompter) -> tuple[str, Parts, int]:
    """Ask which treasure, and return its name, its parts, and the coins to a point on the dice."""
    known = _file()
    options = (
        *(Option(id=key, label=f"Lair {key}") for key in known.lair),
        *(Option(id=key, label=f"Individual {key}") for key in known.individual),
        Option(id="unguarded"),
    )
    letter = ask(Choice(id="type", label="Treasure type", options=options, menu=True))
    if letter == "unguarded":
        level = ask(Number(id="level", label="Dungeon level", min=1, max=99, default=1))
        row = max((key for key in known.unguarded if int(key) <= level), key=int)
        return f"an unguarded treasure of level {level}", known.unguarded[row], _IN_LAIRS
    title = f"a treasure of type {letter}"
    if letter in known.individual:
        return title, known.individual[letter], 1
    parts = known.lair[letter]
    return title, _of_a_dragon(ask, parts) if letter == "H" else parts, _IN_LAIRS


def _of_a_dragon(ask: Prompter, parts: Parts) -> Parts:
    """Return type H with its chances: by age for coins, and by hit dice for the rest."""
    age = ask(Number(id="age", label="The dragon's age category", min=1, max=7, default=4))
    hit_dice = ask(Number(id="hit_dice", label="Its hit dice", min=1, max=99, default=8))
    chances = dict.fromkeys(("gems", "jewelry", "magic"), 5 * hit_dice)
    return {key: f"{chances.get(key, 15 + 10 * age)}% {parts[key]}" for key in parts if age > 1}


def rolled(system: GameData, parts: Parts, coins: int, dice: DiceSource) -> Hoard:
    """Roll a treasure, in which each point on a coin's dice is so many `coins`."""
    there = {}
    for key, written in parts.items():
        chance, _, amount = written.rpartition("% ")
        if not chance or dice.throw(Die(100)) <= int(chance):
            there[key] = amount

    def count(key: str) -> int:
        return _total(dice, there[key]) if key in there else 0

    rolls = (each.split() for each in there.get("magic", "").split(",") if each)
    return Hoard(
        sum(count(it.id) * coins * amounts.hundredths(it.worth) for it in system.gear.coins),
        list(_gems(dice, count("gems"))),
        [_jewelry(dice) for _ in range(count("jewelry"))],
        [magic_item(system, dice, table) for n, table in rolls for _ in range(_total(dice, n))],
    )


def _gems(dice: DiceSource, count: int) -> Iterator[Add]:
    left = count
    while left:
        value = int(pick(dice, "gem_value"))
        alike = min(left, dice.throw(Die(_FOUND_TOGETHER[value]))) if count >= _MANY_GEMS else 1
        quality = _total(dice, "2d6")
        row = max(0, _GEM_VALUES.index(value) + (quality == 12) - (quality == 2))
        yield _valuable(pick(dice, "gem"), _GEM_VALUES[row] * _GEM_QUALITY.get(quality, 1), alike)
        left -= alike


def _jewelry(dice: DiceSource) -> Add:
    return _valuable(f"Jewelled {pick(dice, 'jewelry')}", _total(dice, "2d8*100"), 1)


def _valuable(name: str, price: float, quantity: int) -> Add:
    values = {"category": Category.RELIC, "valuable": True, "price": price, "quantity": quantity}
    icon = "" if icons.guess(name) else icons.guess("gem")
    return Add(kind="item", name=name, fields={**values, "chosen_icon": icon})


def magic_item(system: GameData, dice: DiceSource, table: str) -> Add:
    """Roll an unidentified item of one sort, such as "potion", or from a table of sorts."""
    return _MAKERS[table if table in _MAKERS else pick(dice, table)](system, dice)


def _weapon(system: GameData, dice: DiceSource) -> Add:
    entry = system.library[pick(dice, "weapon")]
    ammunition = Item(entry).category is Category.SUPPLY
    table = "missile_bonus" if ammunition or entry["reach"] else "melee_bonus"
    result, power = pick(dice, table), ""
    if result == "power":
        result, power = pick(dice, table, but=["power"]), pick(dice, "power")
    bonus, _, better = result.partition("/")
    more = ["cursed"] if int(bonus) < 0 else [power] * bool(power)
    more += [f"+{better} against {pick(dice, 'enemy')}"] if better else []
    values: dict[str, Value] = {"bonus": int(bonus)}
    if ammunition:  # a bow spends the cheapest first, so these must have a price
        ours = {"sold_in": 1, "price": 10, "our_figures": "quantity, price"}
        values |= {"quantity": _total(dice, "2d6"), **ours}
    return _enchanted(entry, ", ".join((f"{entry.name} {signed(int(bonus))}", *more)), values)


def _armour(system: GameData, dice: DiceSource) -> Add:
    entry, result = system.library[pick(dice, "armour")], pick(dice, "armour_bonus")
    if result == "useless":
        bonus = 11 - entry["armor_class"] if entry["armor_class"] else -entry["ac_bonus"]
        return _enchanted(entry, f"{entry.name}, cursed to give no protection", {"bonus": bonus})
    if cursed := result == "reversed":
        result = "-" + pick(dice, "armour_bonus", but=["reversed", "useless"])
    name = f"{entry.name} {signed(int(result))}" + ", cursed" * cursed
    return _enchanted(entry, name, {"bonus": int(result)})


def _potion(system: GameData, dice: DiceSource) -> Add:
    name = f"Potion of {pick(dice, 'potion')}"
    entry = system.library_entry("item", name)
    return _unidentified(name, entry.values if entry else {**SLIGHT, "consumable": True})


def _scroll(_: GameData, dice: DiceSource) -> Add:
    name, _sign, count = pick(dice, "scroll").partition("/")
    if count:
        levels = sorted(pick(dice, "spell_level") for _spell in range(int(count)))
        name = f"Scroll of {counted(len(levels), f'{name} spell')} (level {listed(levels)})"
    return _unidentified(name, SLIGHT, "Strange scroll")


def _wand(system: GameData, dice: DiceSource) -> Add:
    name = pick(dice, "wand")
    values: dict[str, Value] = {"category": Category.RELIC}
    if name.startswith("Wand"):
        values |= {"charges_max": 20, "charges": _total(dice, "2d10")}
    elif name.startswith("Staff"):
        values |= {"charges_max": 30, "charges": _total(dice, "3d10")}
    if "Staff" in name:
        staff = system.library["walking_staff_item"].values
        values = {**staff, **values, "price": 0, "bonus": _STAFF_BONUS.get(name, 0)}
    return _unidentified(name, values)


def _miscellaneous(_: GameData, dice: DiceSource) -> Add:
    effect, _sign, forms = pick(dice, pick(dice, "miscellaneous")).partition("/")
    bonus = int(effect.partition("+")[2] or 0)
    return _relic(f"{pick(dice, f'form_{forms}')} of {effect}", ac_bonus=bonus, save_bonus=bonus)


def _rare(_: GameData, dice: DiceSource) -> Add:
    name = pick(dice, "rare")
    return _relic(pick(dice, name) if name == "summoning" else name)


def _relic(name: str, **values: Value) -> Add:
    worn = identifying.plain_name(name).endswith(_WORN)
    return _unidentified(name, {"category": Category.RELIC, "used_in": "other" * worn, **values})


def _enchanted(entry: Record, name: str, values: Values) -> Add:
    """Return a library entry made magic. It has no price, so that Sell the rest leaves it."""
    return _unidentified(
        name, {**entry.values, "price": 0, **values}, f"Strange {entry.name.lower()}"
    )


def _unidentified(name: str, values: Values, looks: str = "") -> Add:
    hidden = {**values, "unidentified": True, "true_name": name}
    return Add(kind="item", name=looks or identifying.plain_name(name), fields=hidden)


def pick(dice: DiceSource, table: str, but: Collection[str] = ()) -> str:
    """Roll on a table, and again while the result is one of `but`."""
    results = _file().tables[table]
    face = dice.throw(Die(max(results.values())))
    result = next(key for key, highest in results.items() if face <= highest)
    return pick(dice, table, but) if result in but else result


def _total(dice: DiceSource, written: str) -> int:
    return notation.parse(written).roll(dice)[0]


@cache
def _file() -> _File:
    return read_toml(Path(__file__).with_suffix(".toml"), _File)


_MAKERS: dict[str, Callable[[GameData, DiceSource], Add]] = {
    "weapon": _weapon,
    "armour": _armour,
    "potion": _potion,
    "scroll": _scroll,
    "wand": _wand,
    "miscellaneous": _miscellaneous,
    "rare": _rare,
}
