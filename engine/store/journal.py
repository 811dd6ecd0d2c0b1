"""Reading and writing journal entries."""

import json
from collections.abc import Collection
from datetime import datetime
from typing import Any

from peewee import SqliteDatabase, chunked

from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.store.tables import JournalEntry as _Row

_COLUMNS = (_Row.kind, _Row.json, _Row.record, _Row.other, _Row.cause, _Row.night, _Row.at, _Row.id)


class Journal:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    def latest(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list[Entry]:
        """Entries, newest first: all, or those of one night, or those about one record."""
        query = _Row.select(*_COLUMNS).order_by(_Row.row.desc()).limit(limit)
        if night is not None:
            query = query.where(_Row.night == night)
        if record is not None:
            query = query.where((_Row.record == record) | (_Row.other == record))
        return self._read(query)

    def find(self, entry_id: str | None) -> Entry | None:
        return next(iter(self._read(_Row.select(*_COLUMNS).where(_Row.id == entry_id))), None)

    def nights(self) -> list[int]:
        query = _Row.select(_Row.night).where(_Row.night.is_null(False)).distinct()
        return [night for (night,) in self._database.execute(query.order_by(_Row.night))]

    def used_ids(self) -> set[str]:
        return {key for (key,) in self._database.execute(_Row.select(_Row.id))}

    def add(self, entries: Collection[Entry]) -> None:
        for batch in chunked(map(_columns, entries), 500):
            _Row.insert_many(batch, list(_COLUMNS)).execute(self._database)

    def update(self, entry: Entry) -> None:
        query = _Row.update(json=json.dumps(entry.data, ensure_ascii=False))
        query.where(_Row.id == entry.id).execute(self._database)

    def _read(self, query: Any) -> list[Entry]:
        return [
            Entry(
                kind, json.loads(data), record, other, cause, night, datetime.fromisoformat(at), key
            )
            for kind, data, record, other, cause, night, at, key in self._database.execute(query)
        ]


def _columns(entry: Entry) -> tuple[object, ...]:
    data = json.dumps(entry.data, ensure_ascii=False)
    at = entry.at.isoformat()
    return entry.kind, data, entry.record, entry.other, entry.cause, entry.night, at, entry.id
