"""A lineup held in memory, which rules read as a campaign and effects change."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablekeeper.engine.model import effects as do
from tablekeeper.engine.model.fields import Number, Track
from tablekeeper.engine.model.records import Listing, Record, Value
from tablekeeper.engine.rules.combat import lasting, turns
from tablekeeper.engine.rules.combat.lineup import Lineup
from tablekeeper.engine.rules.core.journal import Entry
from tablekeeper.engine.rules.core.reuse import Memory, Watched
from tablekeeper.engine.rules.core.sheet import Sheet

_HOLDS, _SETTINGS = "what it holds", "the settings"
_OF_THE_TABLE = frozenset((do.Tell, do.SetUp, do.Amend))
_SHOWN_ONLY = ("turn_note",)
_OF_TURNS = ("turn_score", "turn_action")


class Sandbox(turns.OutKeeper):
    """It keeps no journal, and passes over effects that no blow depends on, such as coins."""

    def __init__(self, lineup: Lineup) -> None:
        self.system = lineup.system
        self.people = [each.id for each in (*lineup.party, *lineup.foes)]
        scene = replace(lineup.scene, values={**lineup.scene.values, "cast": tuple(self.people)})
        everything = (*lineup.party, *lineup.foes, *lineup.gear, scene, lineup.turn_order)
        self.memory = Memory()
        self._first = {each.id: each for each in everything}
        self._all = {
            key: replace(each, values=self.memory.watched(key, each.values))
            for key, each in self._first.items()
        }
        self.sheets = {key: Sheet(self, each) for key, each in self._all.items()}
        self._scene, self._lineup = scene.id, lineup
        self._written: set[tuple[str, str]] = set()
        self._records: dict[str, Record] = {}
        self.reset()

    def reset(self) -> None:
        """Put everything back as it was before the fight."""
        for key, field_id in self._written:
            _values(self._all[key])[field_id] = self._first[key].values.get(field_id)
        self._written.clear()
        self.memory.changes.clear()
        if len(self._records) < len(self._all):
            self._keep(self._all)
        self._settings = dict(self._lineup.settings)
        self.out = {}
        self.affected = {key for key in self.people if self._first[key].values.get(lasting.FIELD)}
        """Those who have a lasting effect."""
        self.sidelined = set(filter(self._is_sidelined, self.affected))
        """Those whom a condition such as sleep keeps out of the fight, if the game says so."""

    def _is_sidelined(self, record_id: str) -> bool:
        names = self.system.hooks.fight.sidelined
        return any(row["name"] in names for row in self._records[record_id][lasting.FIELD])

    def _keep(self, records: dict[str, Record]) -> None:
        self._records = records
        self._held: dict[str | None, tuple[Record, ...]] = {}
        self._of_kind: dict[str, tuple[Record, ...]] = {}
        for each in records.values():
            self._held[each.parent] = (*self._held.get(each.parent, ()), each)
            self._of_kind[each.kind] = (*self._of_kind.get(each.kind, ()), each)

    def find(self, record_id: str | None) -> Record | None:
        return self._records.get(record_id or "")

    def children(self, parent: str) -> tuple[Record, ...]:
        self.memory.note(parent, _HOLDS)
        return self._held.get(parent, ())

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        found: tuple[Record, ...] = ()
        for kind in kinds or self._of_kind:
            found += self._of_kind.get(kind, ())
        return found

    def backlinks(self, record_id: str, field: str | None = None) -> tuple[Record, ...]:
        return ()

    def setting(self, key: str, default: Value = None) -> Value:
        self.memory.note(_SETTINGS, key)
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
            if type(effect) in _OF_THE_TABLE:
                continue
            if type(effect) is do.Set:
                if (key := effect.record or actor) in self._records:
                    self.write(key, effect.field, effect.to)
            elif isinstance(effect, do.Pool):
                self._settings[effect.pool] = effect.to
                self.memory.change((_SETTINGS, effect.pool), (effect.to,))
            elif record := self._records.get(effect.record or actor):
                self._apply(record, effect)

    def _apply(self, record: Record, effect: do.Effect) -> None:
        match effect:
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
                self._keep({key: it for key, it in self._records.items() if it is not record})
                left = tuple(each.id for each in self._held.get(record.parent, ()))
                self.memory.change((record.parent or "", _HOLDS), left)

    def _change(self, record: Record, field_id: str, by: int) -> None:
        sheet = self.sheets[record.id]
        if isinstance(field := sheet.kind.field(field_id), Number):
            (low, high), wanted = sheet.bounds(field), sheet[field.id] + by
            self.write(record.id, field.id, max(low, min(high, wanted)))
            if isinstance(field, Track) and field.overflow and wanted > high:
                self._change(self._records[record.id], field.overflow, 1)

    def write(self, record_id: str, field_id: str, raw: object) -> None:
        """Set a value, in place."""
        if field_id in _SHOWN_ONLY:
            return
        values = _values(record := self._records[record_id])
        self._written.add(place := (record_id, field_id))
        if field_id in _OF_TURNS or (record.kind == turns.KIND and field_id != lasting.FIELD):
            values[field_id] = raw  # whose turn it is bears on no answer
            return
        raw = self.system.kinds[record.kind].field(field_id).parse(raw)
        if values.get(field_id) == raw:
            return
        values[field_id] = raw
        same = raw == self._first[record_id].values.get(field_id)
        self.memory.change(place, None if same else raw if type(raw) is int else repr(raw))
        if record_id in self.people:
            if field_id == lasting.FIELD:
                (self.affected.add if raw else self.affected.discard)(record_id)
                aside = self._is_sidelined(record_id)
                (self.sidelined.add if aside else self.sidelined.discard)(record_id)
            self.out.pop(record_id, None)
            if word := self.memory.answer(record_id, turns.work_out_state, self, record):
                self.out[record_id] = word


def _values(record: Record) -> Watched:
    assert isinstance(record.values, Watched)
    return record.values
