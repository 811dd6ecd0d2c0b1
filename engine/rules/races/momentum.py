"""What a failed roll brings: Momentum in a game that has that pool, and on a botch a clock."""

from collections.abc import Iterator

from tablekeeper.engine.rules import scenes, settings
from tablekeeper.engine.rules.effects import Effect, Pool, Tick
from tablekeeper.engine.rules.offers import Asking
from tablekeeper.engine.rules.races.contest import Contest, ruling
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.table import Table

POOL = "momentum"
MOST = 99


def open_to(table: Table, record: Record | None) -> bool:
    """Only the players' characters earn and spend it."""
    pooled = any(pool.id == POOL for pool in table.system.pools)
    return pooled and record is not None and record.kind == "character"


def held(table: Table) -> int:
    return int(settings.value(table, POOL))


def changed(table: Table, by: int) -> Pool:
    return Pool(pool=POOL, to=max(0, min(MOST, held(table) + by)))


def for_failing(table: Table, *, botched: bool) -> int:
    return ruling(table, "botch_momentum", 2) if botched else ruling(table, "failure_momentum", 1)


def earned(contest: Contest, record: Record | None, *, botched: bool) -> list[Effect]:
    """On top of whatever the same move has earned already."""
    table = contest.table
    if not open_to(table, record):
        return []
    so_far = [each.to - held(table) for each in contest.besides if isinstance(each, Pool)]
    return [changed(table, sum(so_far[-1:]) + for_failing(table, botched=botched))]


def tick_twice(table: Table, ask: Asking) -> Iterator[Effect]:
    yield Tick(record=ask.record("clock", "Which clock", scenes.clocks_to_tick(table)).id, by=2)
