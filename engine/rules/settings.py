"""The settings that a campaign can have: its house rules, and the numbers that are our rulings."""

from collections.abc import Iterable
from functools import partial

from tablekeeper.engine.rules import formulas
from tablekeeper.engine.rules.fields import AnyField, Number, Text
from tablekeeper.engine.rules.records import Value
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.rules.table import Table

_KEPT_BY_THE_APP: tuple[AnyField, ...] = (
    Text(id="open_roll"),
    Number(id="night", min=1, max=999_999),
)


def find(system: System, key: str) -> AnyField | None:
    fields = (*_KEPT_BY_THE_APP, *system.settings, *system.pools)
    return next((field for field in fields if field.id == key), None)


def value(table: Table, key: str) -> Value:
    field = find(table.system, key)
    assert field is not None, key
    stored = table.setting(key)
    return field.initial() if stored is None else field.parse(stored)


def holds(table: Table, condition: str) -> bool:
    return formulas.holds(condition, partial(value, table))


def shown(table: Table, fields: Iterable[AnyField]) -> list[AnyField]:
    return [field for field in fields if not field.unseen and holds(table, field.when)]
