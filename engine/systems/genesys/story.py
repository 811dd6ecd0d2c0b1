"""Story Points: each one that a side spends passes to the other."""

from collections.abc import Iterator

from tablekeeper.engine.rules import scenes, settings
from tablekeeper.engine.rules.effects import Effect, Pool, Tell
from tablekeeper.engine.rules.offers import Offer
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table

PLAYERS, GM = "player_points", "gm_points"
_MOST = 99


def side(sheet: Sheet) -> str:
    return PLAYERS if sheet.kind.id == "character" else GM


def other(pool: str) -> str:
    return GM if pool == PLAYERS else PLAYERS


def none_left(pool: str) -> str:
    return f"The {'players have' if pool == PLAYERS else 'game master has'} no Story Points."


def spend(table: Table, pool: str) -> list[Effect]:
    """Nothing, if that side has none."""
    if not (left := settings.value(table, pool)):
        return []
    gained = min(_MOST, settings.value(table, other(pool)) + 1)
    return [Pool(pool=pool, to=left - 1), Pool(pool=other(pool), to=gained)]


def moves(scene: Sheet) -> Iterator[Offer]:
    for pool, who in ((PLAYERS, "Players spend"), (GM, "GM spends")):
        spent = spend(scene.table, pool)
        yield Offer(
            f"story.{pool}",
            f"{who} a Story Point",
            (*spent, Tell(text=f"turns on a Story Point: {who.split()[0]}")),
            why_not="" if spent else none_left(pool),
        )


def night_begins(table: Table) -> Iterator[Effect]:
    yield Pool(pool=PLAYERS, to=min(_MOST, len(scenes.party(table))))
    yield Pool(pool=GM, to=1)
