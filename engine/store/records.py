"""Reads and writes records. Reads are cached until a write could have changed them."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from peewee import chunked, fn

from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model import pictures
from tablekeeper.engine.model.changes import Changes
from tablekeeper.engine.model.fields import Link as LinkField
from tablekeeper.engine.model.records import Cell, Listing, Record, Value, Values, Visibility
from tablekeeper.engine.rules.core.journal import now
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.store import integrity, tables
from tablekeeper.engine.store.database import Database
from tablekeeper.engine.store.loader import Loader
from tablekeeper.engine.store.tables import FieldValue, Link, Picture, Placement, Tag
from tablekeeper.engine.store.values import encode

_Row = tables.Record
_LIVE = _Row.trashed_with.is_null()
_IN_PLAY = _LIVE & ~_Row.in_library
_BATCH = 500
_ODD_NAMES = object()
_Values = tuple[object, ...]
_INSERTED = {
    "record": "id, position, kind, name, folded, parent, visibility, picture, origin, in_library",
    "field_value": "record, field, json",
    "link": "record, field, target",
    "mention": "record, key, target",
    "tag": "record, name, folded",
    "placement": "record, pack, x, y",
}


class Records:
    def __init__(self, database: Database, system: System) -> None:
        self._database = database
        self._system = system
        self._records: dict[str, Record | None] = {}
        self._lists: dict[object, tuple[str, ...]] = {}
        self._added: dict[str, Record] = {}
        self._unlinked: set[str] = set()
        self._unstored = ("", (), None) if system.carried else ("", (), None, 0)
        """What is left out where it is also the default. A user may change their game's numbers."""
        self.loader = Loader(database, system)
        holders = {key: system.kinds_named(kind.spec.parents) for key, kind in system.kinds.items()}
        self._holding = {each for kinds in holders.values() for each in kinds}
        self._may_circle = integrity.too_deep(holders)

    def forget(self) -> None:
        self._records.clear()
        self._added.clear()
        self._lists.clear()
        self._unlinked.clear()

    def forget_changed(self, changes: Changes) -> None:
        for record_id in changes.records:
            self.forget_one(record_id)
        if (kinds := changes.listed_kinds) is None:
            self._lists.clear()
        elif kinds:
            self._forget_lists(kinds, changes.holders)

    def _forget_lists(self, kinds: Collection[str], holders: Collection[str | None]) -> None:
        """Drop the cached lists of these kinds, and of what these records hold."""
        for key in list(self._lists):
            if not set(key[0]).isdisjoint(kinds) if isinstance(key, tuple) else key in holders:
                del self._lists[key]
        self._lists.pop(_ODD_NAMES, None)

    def forget_one(self, record_id: str) -> None:
        self._records.pop(record_id, None)
        self._added.pop(record_id, None)
        self._unlinked.clear()

    def forget_added(self) -> None:
        self._added.clear()

    def as_written(self, ids: Collection[str]) -> list[Record]:
        """Return records as `several` does, without reading back those that this step added."""
        older = {each.id: each for each in self.several([k for k in ids if k not in self._added])}
        return [record for key in ids if (record := self._added.get(key) or older.get(key))]

    def find(self, record_id: str) -> Record | None:
        if record_id not in self._records:
            self._records.update(self.loader.load([record_id]))
        return self._records[record_id]

    def several(self, ids: Collection[str]) -> tuple[Record, ...]:
        try:
            return tuple(filter(None, map(self._records.__getitem__, ids)))
        except KeyError:
            missing = [key for key in ids if key not in self._records]
        for start in range(0, len(missing), _BATCH):
            self._records.update(self.loader.load(missing[start : start + _BATCH]))
        return tuple(filter(None, map(self._records.__getitem__, ids)))

    def children(self, parent: str | None) -> tuple[Record, ...]:
        return self._listed(parent, "trashed_with IS NULL AND parent IS ?", parent)

    def load_children(self, parents: Iterable[str]) -> list[str]:
        """Fill the cache that `children` reads, with one query. Returns the ids that are new."""
        held: dict[str, list[str]] = {key: [] for key in parents if key not in self._lists}
        for parent, key in self._database.execute_sql(
            "SELECT parent, id FROM record WHERE trashed_with IS NULL "
            "AND parent IN (SELECT value FROM json_each(?)) ORDER BY +position, row",
            (json.dumps(list(held)),),
        ):
            held[parent].append(key)
        self._lists.update((parent, tuple(keys)) for parent, keys in held.items())
        return [key for keys in held.values() for key in keys]

    def note_unlinked(self, ids: Collection[str]) -> None:
        """Learn with one query which of these records no link leads to, until the next change."""
        query = "SELECT DISTINCT target FROM link WHERE target IN (SELECT value FROM json_each(?))"
        linked = self._database.execute_sql(query, (json.dumps(list(ids)),))
        self._unlinked = set(ids).difference(key for (key,) in linked)

    def has_no_links_to(self, record_id: str) -> bool:
        return record_id in self._unlinked

    def of_kinds(
        self, kinds: Iterable[str] | None, *, in_library: bool = False, loose: bool = False
    ) -> tuple[Record, ...]:
        """Return records in their own order. With `loose`, only those that have no parent."""
        wanted = tuple(self._system.kinds if kinds is None else kinds)

        where = (
            f"trashed_with IS NULL AND in_library = ? AND kind IN ({', '.join('?' * len(wanted))})"
        )
        where += " AND +parent IS NULL" * loose
        return self._listed((wanted, in_library, loose), where, in_library, *wanted)

    def tags(self, kinds: Iterable[str]) -> list[str]:
        owners = _Row.select(_Row.id).where(_IN_PLAY & _Row.kind.in_(list(kinds)))
        query = Tag.select(fn.MIN(Tag.name)).where(Tag.record.in_(owners))
        names = self._rows(query.group_by(Tag.folded).order_by(Tag.folded))
        return [name for (name,) in names if isinstance(name, str)]

    def listing(
        self, kind: str, words: str = "", tag: str = "", having: Values | None = None
    ) -> list[Listing]:
        """Return records in play by name, filtered by words in their name or tags, a tag, and
        values."""
        where = _IN_PLAY & (_Row.kind == kind)
        for field, value in (having or {}).items():
            stored = (FieldValue.field == field) & (FieldValue.json == json.dumps(value))
            where &= fn.EXISTS(FieldValue.select().where(stored & (FieldValue.record == _Row.id)))
        for word in fold(words).split():
            tagged = Tag.select(Tag.record).where(fn.instr(Tag.folded, word.lstrip("#")) > 0)
            where &= (fn.instr(_Row.folded, word) > 0) | _Row.id.in_(tagged)
        if tag:
            where &= _Row.id.in_(Tag.select(Tag.record).where(Tag.folded == fold(tag)))
        query = _Row.select(_Row.id, _Row.kind, _Row.name, _Row.parent).where(where)
        self.loader.check(rows := self._rows(query.order_by(_Row.folded, _Row.row)))
        return list(map(Listing._make, rows))

    def having(self, kind: str, field: str, value: Value) -> list[str]:
        rows = self._database.execute_sql(
            "SELECT id FROM record CROSS JOIN field_value ON field_value.record = record.id "
            "WHERE kind = ? AND trashed_with IS NULL AND NOT in_library AND field = ? AND json = ? "
            "ORDER BY position",
            (kind, field, encode(value)),
        )
        return [key for (key,) in rows]

    def named(self, name: str) -> tuple[Record, ...]:
        query = _Row.select(_Row.id).where(_IN_PLAY & (_Row.folded == fold(name)))
        return self.several([key for (key,) in self._rows(query.order_by(_Row.row))])

    def oddly_named(self) -> tuple[Record, ...]:
        """Return the records whose names cannot stand in a link as they are."""
        return self._listed(
            _ODD_NAMES, "trashed_with IS NULL AND NOT in_library AND name GLOB '*[]|#^[]*'"
        )

    def deleted(self) -> list[Record]:
        """Return what is in the trash or was emptied from it, without values."""
        rows = self._database.execute_sql(
            "SELECT id, kind, name, parent, visibility FROM record "
            "WHERE trashed_with IS NOT NULL AND NOT in_library"
        ).fetchall()
        self.loader.check(rows)
        known = {each.value: each for each in Visibility}
        return [
            Record(kind, name, key, parent, known.get(visibility, Visibility.HIDDEN))
            for key, kind, name, parent, visibility in rows
            if kind in self._system.kinds
        ]

    def used_ids(self) -> set[str]:
        """Return every id that is taken, in the trash too."""
        return {key for (key,) in self._rows(_Row.select(_Row.id))}

    def ids_by_holder(self) -> list[str]:
        """Return every id, with those of a record and all that it holds next to each other."""
        parents = dict(self._rows(_Row.select(_Row.id, _Row.parent).order_by(_Row.row)))
        trees: dict[str, list[str]] = {}
        for key in parents:
            root = key
            while parents.get(root) in parents:  # opening the file has refused any circle
                root = parents[root]
            trees.setdefault(root, []).append(key)
        return [key for tree in trees.values() for key in tree]

    def picture(self, picture_id: str) -> bytes | None:
        rows = self._rows(Picture.select(Picture.data).where(Picture.id == picture_id))
        with suppress(Refusal):  # Qt would draw an SVG too, and that can name other files
            if rows and isinstance(rows[0][0], bytes):
                return pictures.check(rows[0][0], pictures.FOR_MAPS)
        return None

    def add(self, records: Collection[Record]) -> None:
        position = self._next_position()
        rows: dict[str, list[_Values]] = defaultdict(list)
        for offset, record in enumerate(records):
            key, kind = record.id, self._system.kind(record.kind)
            rows["record"].append((key, position + offset, *_columns(record).values()))
            for field, value in record.values.items():
                if isinstance(kind.fields.get(field), LinkField):
                    rows["link"] += [(key, field, target) for target in value]
                elif value not in self._unstored or kind.defaults.get(field):
                    rows["field_value"].append((key, field, encode(value)))
            rows["tag"] += _tags(key, record.tags)
            rows["mention"] += [(key, *bound) for bound in record.mentions.items()]
            rows["placement"] += _placements(key, record.parent, record.cells)
        for table, new in rows.items():
            self._insert(table, new)
        self._check_nesting(each for each in records if each.parent)
        self._lists.clear()
        self._unlinked.clear()
        for record in records:
            self._records.pop(record.id, None)
            self._added[record.id] = record

    def update(self, record: Record) -> None:
        """Store a record's name, visibility, picture, origin and tags."""
        columns = _columns(record)
        del columns["parent"]
        _Row.update(columns).where(_Row.id == record.id).execute(self._database)
        stored = self.find(record.id)
        if stored and stored.tags != record.tags:
            Tag.delete().where(Tag.record == record.id).execute(self._database)
            self._insert("tag", _tags(record.id, record.tags))
        if stored and stored.picture and stored.picture != record.picture:
            users = _Row.select(_Row.row).where(_Row.picture == stored.picture)
            unused = (Picture.id == stored.picture) & ~fn.EXISTS(users)
            Picture.delete().where(unused).execute(self._database)
        self.forget()

    def set_values(self, record: Record, values: Values) -> None:
        for field, value in values.items():
            if value == record.values.get(field):
                continue
            if self._is_link(record, field):
                own = (Link.record == record.id) & (Link.field == field)
                if getattr(self._system.kind(record.kind).fields[field], "many", False):
                    # A link to something in the trash waits for it to come back.
                    live = _Row.select().where(_LIVE & (_Row.id == Link.target))
                    own &= fn.EXISTS(live) | Link.target.in_(list(value))
                Link.delete().where(own).execute(self._database)
                self._insert("link", [(record.id, field, target) for target in value])
            else:
                self._database.execute_sql(
                    "INSERT INTO field_value (record, field, json) VALUES (?, ?, ?) "
                    "ON CONFLICT (record, field) DO UPDATE SET json = excluded.json",
                    (record.id, field, encode(value)),
                )
        self.forget_one(record.id)

    def place(self, places: Mapping[str, tuple[str | None, frozenset[Cell]]]) -> None:
        """Give each record a parent and cells. All are lifted first, so that two can swap."""
        moved = [it for it in self.several(places) if (it.parent, it.cells) != places[it.id]]
        sql, holders = self._database.execute_sql, set[str | None]()
        for record in moved:
            sql("DELETE FROM placement WHERE record = ?", (record.id,))
        for record in moved:
            parent, cells = places[record.id]
            if parent != record.parent:
                holders |= {parent, record.parent}
                rehome = "UPDATE record SET parent = ?, position = ? WHERE id = ?"
                sql(rehome, (parent, self._next_position(), record.id))
            self._insert("placement", _placements(record.id, parent, cells))
            self.forget_one(record.id)
        self._check_nesting(moved)
        self._forget_lists({record.kind for record in moved}, holders)

    def arrange(self, ids: Sequence[str]) -> None:
        """Put records in this order, among the places that they have between them."""
        places = self._rows(
            _Row.select(_Row.position).where(_Row.id.in_(ids)).order_by(_Row.position)
        )
        for record_id, (position,) in zip(ids, places, strict=True):
            _Row.update(position=position).where(_Row.id == record_id).execute(self._database)
        self.forget()

    def trash(self, root: str, contents: Collection[str]) -> None:
        """Put a record in the trash. Its links stay, so that it can come back whole."""
        Placement.delete().where(Placement.record == root).execute(self._database)
        for batch in chunked([root, *contents], _BATCH):
            query = _Row.update(trashed_with=root, trashed_at=now().isoformat())
            query.where(_Row.id.in_(batch)).execute(self._database)
        self.forget()

    def add_picture(self, data: bytes, *, as_it_is: bool = False) -> str:
        """Store a picture's pixels alone, unless it is copied `as_it_is`, and return its id."""
        data = data if as_it_is else pictures.cleaned(data, most=pictures.FOR_MAPS)
        picture_id = hashlib.sha256(data).hexdigest()
        Picture.insert(id=picture_id, data=data).on_conflict_ignore().execute(self._database)
        return picture_id

    def _rows(self, query: Any) -> list[Any]:
        return list(self._database.execute(query))

    def _insert(self, table: str, rows: Iterable[_Values]) -> None:
        self._database.insert(table, _INSERTED[table], rows)

    def _check_nesting(self, records: Iterable[Record]) -> None:
        """Refuse a circle of holders. Only moving a record that can hold others can make one."""
        risky = self._may_circle and any(each.kind in self._holding for each in records)
        if risky and integrity.nested_too_deeply(self._database):
            raise Refusal(f"Nothing can be inside itself, or over {limits.HOLDERS} records deep.")

    def _next_position(self) -> int:
        return (
            int(self._database.execute_sql("SELECT max(position) FROM record").fetchone()[0] or 0)
            + 1
        )

    def _is_link(self, record: Record, field: str) -> bool:
        return isinstance(self._system.kind(record.kind).fields.get(field), LinkField)

    def _listed(self, key: object, where: str, *values: object) -> tuple[Record, ...]:
        if key not in self._lists:
            query = f"SELECT id FROM record WHERE {where} ORDER BY +position, row"
            self._lists[key] = tuple(each for (each,) in self._database.execute_sql(query, values))
        return self.several(self._lists[key])


def _columns(record: Record) -> dict[str, object]:
    return {
        "kind": record.kind,
        "name": record.name,
        "folded": fold(record.name),
        "parent": record.parent,
        "visibility": str(record.visibility),
        "picture": record.picture,
        "origin": record.origin,
        "in_library": record.in_library,
    }


def _tags(record_id: str, tags: Iterable[str]) -> list[_Values]:
    return [(record_id, tag, fold(tag)) for tag in tags]


def _placements(record_id: str, pack: str | None, cells: Iterable[Cell]) -> list[_Values]:
    return [(record_id, pack, x, y) for x, y in sorted(cells)]
