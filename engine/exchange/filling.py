"""Filling in a record from a foreign file, where a value that does not fit must not be lost."""

import json
from collections.abc import Mapping

from tablekeeper.engine import limits
from tablekeeper.engine.errors import Refusal, concerning
from tablekeeper.engine.exchange.bundle import Bundle
from tablekeeper.engine.rules.fields import (
    AnyField,
    Derived,
    Link,
    Resource,
    Text,
    parse_name,
    parse_tags,
)
from tablekeeper.engine.rules.kinds import Kind
from tablekeeper.engine.rules.records import Record, Value
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.text import counted, quoted


class Filling:
    """A record in the making. What no field takes is kept in its notes, with a warning."""

    def __init__(self, system: System, kind: str, name: str, place: str) -> None:
        self.kind = system.kind(kind)
        self.place = place
        self.given: dict[str, Value] = {}
        self.tags: list[str] = []
        self.kept: list[str] = []
        """Lines for the notes that need no warning of their own."""
        self.unread: list[str] = []
        self.remarks: list[str] = []
        self.name = " ".join(Text(id="name").parse(name[: limits.TEXT_LENGTH]).split())
        if len(self.name) > limits.NAME_LENGTH:
            self.kept.append(self.name)
            self.name = self.name[: limits.NAME_LENGTH - 1].rstrip() + "…"
        entry = system.library_entry(self.kind.id, self.name)
        self._defaults = entry.values if entry else self.kind.defaults

    def put(self, key: str, raw: object) -> None:
        """Give a value to the field that `key` names, or else to the notes."""
        if (field := self.kind.find_field(key)) is not None:
            self.set(field, raw, key)
        elif raw not in (None, "", [], {}):
            self.unread.append(f"{key}: {written(raw)}")

    def set(self, field: AnyField, raw: object, key: str) -> None:
        if raw is None or (raw == "" and not isinstance(field, Text)):
            return
        try:
            if isinstance(field, Link):
                raise Refusal(f"{field.title} names other records.")
            if isinstance(field, Derived) and not field.formula:
                return
            self.given[field.id] = field.parse(raw)
        except Refusal as refusal:
            self.kept.append(f"{key}: {written(raw)}")
            self.remarks.append(f"{refusal} It is kept in its notes.")

    def tag(self, raw: object) -> None:
        try:
            self.tags += parse_tags(raw)
        except Refusal:
            self.unread.append(f"tags: {written(raw)}")

    def finish(self, bundle: Bundle, **parts: Value) -> Record:
        """Add the record to a bundle. `parts` are its other attributes, such as its parent."""
        values = {**self._defaults, **self.given}
        fill_pools(self.kind, values, set(self.given))
        with concerning(self.place):
            listing = "\n".join(
                "- " + line.replace("\n", "\n  ") for line in self.kept + self.unread
            )
            if listing:
                joined = "\n\n".join(filter(None, [values["notes"], listing]))
                values["notes"] = self.kind.field("notes").parse(joined)
            name, tags = parse_name(self.name or "Unnamed"), parse_tags(self.tags)
        record = Record(self.kind.id, name, values=values, tags=tags, **parts)
        if self.unread:
            more = len(self.unread) - 3
            shown = ", ".join(map(quoted, self.unread[:3]))
            shown += f" and {counted(more, 'more line')}" if more > 0 else ""
            self.remarks.append(f"{shown} not understood; kept in its notes.")
        bundle.warnings += [f"{self.place}: {remark}" for remark in self.remarks]
        bundle.records.append(record)
        if record.kind == "item" and record.parent:
            bundle.unplaced.add(record.id)
        return record


def fill_pools(kind: Kind, values: dict[str, Value], named: set[str]) -> None:
    """A pool of which only the maximum is given starts full, and the other way round."""
    for pool in kind.fields.values():
        if not isinstance(pool, Resource) or not pool.ceiling:
            continue
        if pool.id not in named and pool.ceiling in named:
            values[pool.id] = values[pool.ceiling]
        elif pool.id in named and pool.ceiling not in named:
            values[pool.ceiling] = max(values[pool.id], values.get(pool.ceiling) or 0)


def written(raw: object) -> str:
    """A value of any shape as text for the notes."""
    if isinstance(raw, list | tuple) and not any(isinstance(p, list | Mapping) for p in raw):
        return ", ".join(map(written, raw))
    return raw if isinstance(raw, str) else json.dumps(raw, ensure_ascii=False, default=str)
