"""Reading and writing journal entries."""

import json
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any

from peewee import chunked

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.faults import Damaged
from tablekeeper.engine.rules import journal
from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.rules.records import Values
from tablekeeper.engine.store import values
from tablekeeper.engine.store.database import Database
from tablekeeper.engine.store.tables import JournalEntry as _Row

_COLUMNS = (_Row.kind, _Row.json, _Row.record, _Row.other, _Row.cause, _Row.night, _Row.at, _Row.id)


class Journal:
    def __init__(self, database: Database) -> None:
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
        nights = self._database.execute(query.order_by(_Row.night))
        return [night for (night,) in nights if isinstance(night, int)]

    def used_ids(self) -> set[str]:
        return {key for (key,) in self._database.execute(_Row.select(_Row.id))}

    def add(self, entries: Collection[Entry]) -> None:
        for entry in entries:
            journal.check(entry)  # what could not be read back is never written
        for batch in chunked(map(_columns, entries), 500):
            _Row.insert_many(batch, list(_COLUMNS)).execute(self._database)

    def update(self, entry: Entry) -> None:
        journal.check(entry)
        query = _Row.update(json=json.dumps(entry.data, ensure_ascii=False))
        query.where(_Row.id == entry.id).execute(self._database)

    def _read(self, query: Any) -> list[Entry]:
        entries = []
        for kind, text, *about, at, key in self._database.execute(query):
            data = data_of(text, self._database)
            try:
                record, other, cause, night = about
                entry = Entry(kind, data, record, other, cause, night, _moment(at), key)
                journal.check(entry)
            except (Refusal, TypeError, ValueError, OverflowError, OSError) as error:
                reason = f"a journal line cannot be read ({str(error).rstrip('.'):.120})"
                raise Damaged(reason, self._database.title) from None
            entries.append(entry)
        return entries


def data_of(text: object, database: Database) -> Values:
    try:
        if not isinstance(data := values.decode(text), dict):
            raise values.Unreadable("holds the wrong type of value")
    except values.Unreadable as error:
        raise Damaged(f"a journal line {error}", database.title) from None
    return data


def _moment(text: str) -> datetime:
    at = datetime.fromisoformat(text)
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def _columns(entry: Entry) -> tuple[object, ...]:
    data = json.dumps(entry.data, ensure_ascii=False)
    at = entry.at.isoformat()
    return entry.kind, data, entry.record, entry.other, entry.cause, entry.night, at, entry.id
