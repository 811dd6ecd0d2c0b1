"""The settings that a campaign can have: its house rules, and the numbers that are our rulings."""

from collections.abc import Iterable
from functools import lru_cache, partial

from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.fields import AnyField, Number, Text
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader

_KEPT_BY_THE_APP: tuple[AnyField, ...] = (
    Text(id="open_roll"),
    Number(id="night", min=1, max=999_999),
)


@lru_cache(512)
def find(system: GameData, key: str) -> AnyField | None:
    fields = (*_KEPT_BY_THE_APP, *system.settings, *system.pools)
    return next((field for field in fields if field.id == key), None)


def value(reader: CampaignReader, key: str) -> Value:
    field = find(reader.system, key)
    assert field is not None, key
    stored = reader.setting(key)
    return field.initial() if stored is None else field.parse(stored)


def holds(reader: CampaignReader, condition: str) -> bool:
    return formulas.holds(condition, partial(value, reader))


def shown(reader: CampaignReader, fields: Iterable[AnyField]) -> list[AnyField]:
    return [field for field in fields if not field.unseen and holds(reader, field.when)]
