"""What gear weighs, and how near a carrier is to their limit. Coins weigh nothing."""

from collections.abc import Callable
from typing import NamedTuple

from tablekeeper.engine.model import amounts
from tablekeeper.engine.model.amounts import Unit
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.hooks import GearHooks
from tablekeeper.engine.rules.core.reader import CampaignReader, kept
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear import items, packs
from tablekeeper.engine.rules.gear.views import Weighed

LIMIT = "load_limit"
"""The field in which a game gives the most that can be carried without penalty."""


class Load(NamedTuple):
    words: str
    """Such as "68 of 60 lb · heavy, move 10′". Empty when there is nothing to tell."""
    share: float | None = None
    """Of the limit, if there is one."""
    hampered: bool = False


def weight(system: GameData, gear: Record) -> int:
    """Return a stack's weight in hundredths, without what it holds."""
    return items.total(gear, amounts.hundredths(Weighed.of(system, gear).weight))


def derived(sheet: Sheet, weigh: Callable[[GameData, Record], int] = weight) -> tuple[float, str]:
    """Return the weight of all that is in use or in worn packs, with the packs, and the heaviest.

    A game that counts some things otherwise, such as armour that is worn, gives its own `weigh`.
    """
    if not sheet.reader.children(sheet.record.id):
        return 0, ""
    return _weighed(sheet.reader, sheet.record, weigh)


@kept
def _weighed(
    reader: CampaignReader, carrier: Record, weigh: Callable[[GameData, Record], int]
) -> tuple[float, str]:
    bags = [pack.record for pack in packs.within(reader, carrier)]
    parts = [(weigh(reader.system, it), it.name) for it in (*bags, *packs.carried(reader, carrier))]
    heaviest = [f"{name} {amounts.stored(each)}" for each, name in sorted(parts)[:-5:-1] if each]
    return amounts.stored(sum(each for each, _ in parts)), ", ".join(heaviest)


def can_hamper(sheet: Sheet) -> bool:
    """Return whether the game has any rule by which a load slows its carrier."""
    own_rule = System.of(sheet.reader.system).hooks.gear.carrying is not GearHooks().carrying
    return own_rule or LIMIT in sheet.kind.fields


def of(sheet: Sheet) -> Load:
    system = System.of(sheet.reader.system)
    if "load" not in system.features or not sheet.record.values:
        return Load("")
    now, limit = sheet["load"], sheet[LIMIT] if LIMIT in sheet.kind.fields else 0
    limit = limit if isinstance(limit, int | float) else 0
    effect = system.hooks.gear.carrying(sheet)
    figures = (
        f"{now:,} of {worded(system, limit)}" if limit > 0 else worded(system, now) * bool(now)
    )
    words = " · ".join(filter(None, (figures, effect.words)))
    return Load(words, now / limit if limit > 0 else None, effect.hampered or 0 < limit < now)


def worded(system: GameData, amount: float) -> str:
    units = [Unit(id=system.gear.weight)] if system.gear.weight else []
    return amounts.worded(amounts.hundredths(max(0, amount)), units)
