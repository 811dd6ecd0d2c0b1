"""A lineup held in memory, which rules read as a campaign and effects change."""

from collections.abc import Iterable
from dataclasses import replace

from tablekeeper.engine.model import effects as do
from tablekeeper.engine.model.fields import Link, Number, Track
from tablekeeper.engine.model.records import Listing, Record, Value
from tablekeeper.engine.rules.combat import lasting, turns
from tablekeeper.engine.rules.combat.lineup import Lineup
from tablekeeper.engine.rules.core.journal import Entry
from tablekeeper.engine.rules.core.sheet import Sheet

_SHOWN_ONLY = ("turn_note",)
_OF_TURNS = ("turn_score", "turn_action")


class Sandbox(turns.OutKeeper):
    """It keeps no journal, and passes over effects that no blow depends on, such as coins."""

    def __init__(self, lineup: Lineup) -> None:
        self.system = lineup.system
        self.people = [each.id for each in (*lineup.party, *lineup.foes)]
        scene = replace(lineup.scene, values={**lineup.scene.values, "cast": tuple(self.people)})
        everything = (*lineup.party, *lineup.foes, *lineup.gear, scene, lineup.turn_order)
        self._first = {each.id: each for each in everything}
        self._scene, self._lineup = scene.id, lineup
        self._unread = {*_OF_TURNS, *self.system.hooks.fight.tallies}
        self._held: dict[str | None, list[str]] = {}
        self._of_kind: dict[str, list[str]] = {}
        for each in everything:
            self._held.setdefault(each.parent, []).append(each.id)
            self._of_kind.setdefault(each.kind, []).append(each.id)
        self.reset()

    def reset(self) -> None:
        self._records, self._settings = dict(self._first), dict(self._lineup.settings)
        self._changes: dict[str, dict[tuple[str, str], str]] = {}
        self.out = {}
        self.affected = {key for key in self.people if self._first[key].values.get(lasting.FIELD)}
        """Those who have, or have had, a lasting effect."""

    def state_of(self, record_id: str) -> frozenset[tuple[tuple[str, str], str]]:
        """Return how someone and their gear have changed, in all that may bear on a roll."""
        return frozenset(self._changes.get(record_id, {}).items())

    def find(self, record_id: str | None) -> Record | None:
        return self._records.get(record_id or "")

    def children(self, parent: str) -> tuple[Record, ...]:
        return tuple(filter(None, map(self._records.get, self._held.get(parent, ()))))

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        ids = (key for kind in kinds or self._of_kind for key in self._of_kind.get(kind, ()))
        return tuple(filter(None, map(self._records.get, ids)))

    def backlinks(self, record_id: str, field: str | None = None) -> tuple[Record, ...]:
        return ()

    def setting(self, key: str, default: Value = None) -> Value:
        return self._settings.get(key, default)

    def picture(self, picture_id: str | None) -> bytes | None:
        return None

    def journal(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list[Entry]:
        return []

    def entry(self, entry_id: str | None) -> Entry | None:
        return None

    def remembered(self, key: str, default: Value = None) -> Value:
        return self._scene if key == "scene" else default

    def listing(self, kind: str) -> list[Listing]:
        return []

    def apply(self, actor: str, effects: Iterable[do.Effect]) -> None:
        for effect in effects:
            if isinstance(effect, do.Pool):
                self._settings[effect.pool] = effect.to
            elif record := self._records.get(effect.record or actor):
                self._apply(record, effect)

    def _apply(self, record: Record, effect: do.Effect) -> None:
        match effect:
            case do.Set():
                self.write(record.id, effect.field, effect.to)
            case do.Change():
                self._change(record, effect.field, effect.by)
            case do.Append():
                self.write(record.id, effect.field, (*record[effect.field], effect.row))
            case do.EditRow():
                rows = list(record[effect.field])
                rows[effect.index] = {**rows[effect.index], **effect.to}
                self.write(record.id, effect.field, rows)
            case do.DropRow() if effect.row in (rows := list(record[effect.field])):
                rows.remove(effect.row)
                self.write(record.id, effect.field, rows)
            case do.Remove() if record.values.get("quantity", 1) > 1:
                self._change(record, "quantity", -1)
            case do.Remove():
                self._note(record, "", "gone")
                del self._records[record.id]

    def _change(self, record: Record, field_id: str, by: int) -> None:
        sheet = Sheet(self, record)
        if isinstance(field := sheet.kind.field(field_id), Number):
            (low, high), wanted = sheet.bounds(field), sheet[field.id] + by
            self.write(record.id, field.id, max(low, min(high, wanted)))
            if isinstance(field, Track) and field.overflow and wanted > high:
                self._change(self._records[record.id], field.overflow, 1)

    def write(self, record_id: str, field_id: str, raw: object) -> None:
        before = self._records[record_id]
        if field_id in _SHOWN_ONLY:
            return
        field = self.system.kind(before.kind).field(field_id)
        if not isinstance(field, Link) and field_id not in _OF_TURNS:
            raw = field.parse(raw)
        self._records[record_id] = record = replace(before, values={**before.values, field_id: raw})
        if field_id not in self._unread:
            self._note(record, field_id, raw)
        if record_id in self.people and field_id not in _OF_TURNS:
            self.affected.update([record_id] * (field_id == lasting.FIELD))
            self.out.pop(record_id, None)
            if word := turns.work_out_state(self, record):
                self.out[record_id] = word

    def _note(self, record: Record, field_id: str, value: Value) -> None:
        owner = record
        while owner.parent in self._first:
            owner = self._first[owner.parent]
        changes = self._changes.setdefault(owner.id, {})
        changes[record.id, field_id] = repr(value)
        if value == self._first[record.id].values.get(field_id):
            del changes[record.id, field_id]
