"""Reads and writes journal entries."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core import journal
from tablekeeper.engine.rules.core.journal import Entry
from tablekeeper.engine.store import values
from tablekeeper.engine.store.database import Database
from tablekeeper.engine.store.tables import JournalEntry as _Row

_COLUMNS = "kind, json, record, other, cause, night, at, id"
_MOST_KEPT = 100


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._decoded = lru_cache(_MOST_KEPT)(self._decode)

    def latest(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list[Entry]:
        """Return entries, newest first: all, or those of one night, or those about one record."""
        tests = ["night = :night"] * (night is not None)
        if record is not None:  # the first spelling leaves the search to the night's index
            about = ":record IN (record, other)" if night else "record = :record OR other = :record"
            tests.append(f"({about})")
        where = f"{' AND '.join(tests) or 1} ORDER BY row DESC LIMIT :limit"
        given = {"night": night, "record": record, "limit": -1 if limit is None else limit}
        few = limit is not None and limit <= _MOST_KEPT  # those are asked for after every change
        return list(map(self._decoded if few else self._decode, self._rows(where, given)))

    def unread(self, kind: str, record: str | None) -> Iterator[Entry]:
        where = "kind = ?" + " AND record = ?" * bool(record)
        return self._read(f"{where} ORDER BY row", (kind, *filter(None, [record])))

    def count(self) -> int:
        """Return the number of entries.

        It reads them all, a few at a time, so one that is damaged is refused.
        """
        count, last = 0, -(2**63)
        upto = (
            "SELECT max(row) FROM (SELECT row FROM journal_entry WHERE row > ? ORDER BY row "
            "LIMIT 500)"
        )
        while (end := self._database.execute_sql(upto, (last,)).fetchone()[0]) is not None:
            count += sum(1 for _ in self._read("row > ? AND row <= ?", (last, end)))
            last = end
        return count

    def find(self, entry_id: str | None) -> Entry | None:
        return next(self._read("id = ?", (entry_id,)), None)

    def containing(self, words: Collection[str]) -> list[Entry]:
        """Return the entries in which one of some folded words may have been typed."""
        typed = "json_extract(json, '$.text', '$.narration', '$.row', '$.title', '$.upshot')"
        rows = self._database.execute_sql(f"SELECT id, {typed} FROM journal_entry")
        pieces = {max(re.findall(r"[^\W_]+", word), key=len, default="") for word in words}
        wanted = re.compile("|".join(map(re.escape, pieces)))
        ids = [key for key, text in rows if wanted.search(fold(text))]
        return list(self._read("id IN (SELECT value FROM json_each(?))", (json.dumps(ids),)))

    def nights(self) -> list[int]:
        query = _Row.select(_Row.night).where(_Row.night.is_null(False)).distinct()
        nights = self._database.execute(query.order_by(_Row.night))
        return [night for (night,) in nights if isinstance(night, int)]

    def used_ids(self) -> set[str]:
        return {key for (key,) in self._database.execute(_Row.select(_Row.id))}

    def add(self, entries: Collection[Entry]) -> None:
        for entry in entries:
            journal.check(entry, stored=True)  # what could not be read back is never written
        self._database.insert("journal_entry", _COLUMNS, map(_columns, entries))

    def update(self, entry: Entry) -> None:
        journal.check(entry, stored=True)
        query = _Row.update(json=values.encode(entry.data))
        query.where(_Row.id == entry.id).execute(self._database)

    def _read(self, where: str, given: object) -> Iterator[Entry]:
        return map(self._decode, self._rows(where, given))

    def _rows(self, where: str, given: object) -> Iterable[tuple[Any, ...]]:
        query = f"SELECT {_COLUMNS} FROM journal_entry WHERE {where}"
        return self._database.execute_sql(query, given)

    def _decode(self, row: tuple[Any, ...]) -> Entry:
        kind, text, record, other, cause, night, at, key = row
        data = data_of(text, self._database)
        try:
            entry = Entry(kind, data, record, other, cause, night, _moment(at), key)
            journal.check(entry, stored=True)
        except (Refusal, TypeError, ValueError, OverflowError, OSError) as error:
            reason = f"a journal line cannot be read ({str(error).rstrip('.'):.120})"
            raise self._database.damaged(reason) from None
        return entry


def data_of(text: object, database: Database) -> Values:
    try:
        if not isinstance(data := values.decode(text), dict):
            raise values.Unreadable("holds the wrong type of value")
    except values.Unreadable as error:
        raise database.damaged(f"a journal line {error}") from None
    return data


def _moment(text: str) -> datetime:
    at = datetime.fromisoformat(text)
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def _columns(entry: Entry) -> tuple[object, ...]:
    data = values.encode(entry.data)
    at = entry.at.isoformat()
    return entry.kind, data, entry.record, entry.other, entry.cause, entry.night, at, entry.id
