"""Puts records together from their rows, and refuses rows that make no sense."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from tablekeeper.engine.base import limits
from tablekeeper.engine.base.file_errors import Damaged
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.model.records import Cell, Record, Value, Values, Visibility
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.store.database import Database
from tablekeeper.engine.store.values import SLACK, Unreadable, decode, fit_to

# Written out, since having peewee build these queries took ten times as long as running them.
_LISTED = "IN (SELECT value FROM json_each(?))"
_TO_THE_LIVING = " AND EXISTS (SELECT 1 FROM record WHERE id = target AND trashed_with IS NULL)"
_SHORT = 12
_TEXT_OR_NONE = {str, type(None)}
_WITHOUT_RECORD = itemgetter(slice(1, None))
_VISIBILITIES = {each.value: each for each in Visibility}
# An id goes into links in rich text, where markup could name a file.
_ID = re.compile(r"[\w.:-]{1,80}")


class Loader:
    def __init__(self, database: Database, system: System) -> None:
        self._database = database
        self._system = system
        self.out_of_range: set[tuple[str, str]] = set()
        """The records and fields that have been read as the nearest value allowed."""
        self._short: dict[str, dict[tuple[str, str | None], Value]] = defaultdict(dict)
        """By kind, the short values that have been read, which most of a sheet's are."""

    def load(self, ids: list[str]) -> dict[str, Record | None]:
        listed = (json.dumps(ids),)

        def parts(table: str, columns: str, also: str = "") -> list[Any]:
            query = f"SELECT record, {columns} FROM {table} WHERE record {_LISTED}{also}"
            query += " ORDER BY row" * (table != "field_value")  # the most rows, and in no order
            rows = self._database.execute_sql(query, listed).fetchall()
            wanted = {int} if table == "placement" else _TEXT_OR_NONE
            if not set(map(type, chain.from_iterable(map(_WITHOUT_RECORD, rows)))) <= wanted:
                raise self._misfit(table)
            return rows

        texts: dict[str, dict[str, str]] = defaultdict(dict)
        for key, field, text in parts("field_value", "field, json"):
            texts[key][field] = text
        links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for key, field, target in parts("link", "field, target", _TO_THE_LIVING):
            links[key].setdefault(field, []).append(target)
        tags, cells = defaultdict(list), defaultdict(list)
        for key, name in parts("tag", "name"):
            tags[key].append(name)
        for key, x, y in parts("placement", "x, y"):
            cells[key].append(Cell(x, y))
        mentions: dict[str, dict[str, str | None]] = defaultdict(dict)
        for key, written, target in parts("mention", "key, target"):
            mentions[key][written] = target
        loaded: dict[str, Record | None] = dict.fromkeys(ids)
        rows = self._database.execute_sql(
            "SELECT id, kind, name, parent, picture, origin, visibility, in_library FROM record "
            f"WHERE trashed_with IS NULL AND id {_LISTED}",
            listed,
        ).fetchall()
        self.check([row[:6] for row in rows])
        for key, kind, name, parent, picture, origin, visibility, in_library in rows:
            if visibility not in _VISIBILITIES:
                raise self._misfit("record")
            if kind not in self._system.kinds:
                continue  # its game has dropped the kind, and `check` says so
            loaded[key] = Record(
                kind,
                name,
                key,
                parent,
                _VISIBILITIES[visibility],
                self._values(key, kind, name, texts[key], links[key]),
                tuple(tags[key]),
                frozenset(cells[key]),
                picture,
                origin,
                bool(in_library),
                mentions[key],
            )
        return loaded

    def check(self, rows: Iterable[Sequence[Any]]) -> None:
        """Refuse rows that are not a record's id, kind and name, followed by any other text."""
        for key, kind, name, *rest in rows:
            if not (
                type(key) is type(kind) is type(name) is str
                and _ID.fullmatch(key)
                and 0 < len(name) <= SLACK * limits.NAME_LENGTH
                and _TEXT_OR_NONE.issuperset(map(type, rest))
            ):
                raise self._misfit("record")

    def _misfit(self, table: str) -> Damaged:
        reason = f"its {table} table holds the wrong type or size of value"
        return self._database.damaged(reason)

    def _values(
        self, key: str, kind_id: str, name: str, texts: Mapping[str, str], links: Values
    ) -> Values:
        kind, values = self._system.kinds[kind_id], {}
        known = self._short[kind_id]
        for field_id in (*texts, *links):
            if (pair := (field_id, texts.get(field_id))) in known and field_id not in links:
                values[field_id] = known[pair]
                continue
            field = kind.fields.get(field_id)
            try:
                stored = links[field_id] if field_id in links else decode(texts[field_id])
                values[field_id] = fit_to(self._system, field, stored)
            except Unreadable as error:
                reason = f"the field {quoted(field_id)} of {quoted(name)} {error}"
                raise self._database.damaged(reason) from None
            if values[field_id] != stored:
                self.out_of_range.add((key, field_id))
            elif isinstance(stored, int | str) and len(texts[field_id]) <= _SHORT:
                known[pair] = values[field_id]
        return kind.complete(values)
