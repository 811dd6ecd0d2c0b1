"""Named values: the campaign's settings, and the state that undo leaves alone."""

import json

from peewee import SqliteDatabase

from tablekeeper.engine.rules.records import Value
from tablekeeper.engine.store.tables import Setting, State


class Pairs:
    def __init__(self, database: SqliteDatabase, table: type[Setting] | type[State]) -> None:
        self._database = database
        self._table = table
        self._values: dict[str, Value] | None = None

    def forget(self) -> None:
        self._values = None

    def all(self) -> dict[str, Value]:
        if self._values is None:
            query = self._table.select(self._table.key, self._table.json).order_by(self._table.key)
            self._values = {key: json.loads(text) for key, text in self._database.execute(query)}
        return self._values

    def put(self, key: str, value: Value) -> None:
        """Store a value. None removes the key."""
        table = self._table
        if value is None:
            table.delete().where(table.key == key).execute(self._database)
        else:
            table.insert(key=key, json=json.dumps(value, ensure_ascii=False)).on_conflict(
                conflict_target=[table.key], preserve=[table.json]
            ).execute(self._database)
        self.forget()
