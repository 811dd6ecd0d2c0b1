"""A record read through its game: derived values, level names and limits, each with its cause."""

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model import formulas, markup
from tablekeeper.engine.model.fields import (
    AnyField,
    Choice,
    Derived,
    Level,
    Link,
    Number,
    Resource,
    Track,
)
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.reuse import Watched

_MOST_READINGS = 5_000
_SCALARS, _BLANKS = (int, str), ("", ())


class FieldView(Struct, frozen=True):
    """One field as an editor or a card shows it."""

    field: AnyField
    value: Value
    text: str = ""
    note: str = ""
    """The level's name and penalty, or the cause of a derived value."""
    hint: str = ""
    low: int = 0
    high: int = 0
    shown: bool = True
    overridden: bool = False
    linked: tuple[Record, ...] = ()
    mentions: tuple[tuple[str, str | None], ...] = ()
    """Each [[link]] in it by key, with the id that it leads to, or None if it is broken."""
    beside: str = ""
    suggested: tuple[Record, ...] = ()
    """For a list of links: those that it could take, and that the record's text links to."""

    @classmethod
    def plain(cls, field: AnyField, value: Value) -> "FieldView":
        """Return the view of a field that is on no sheet, such as a roll's prompt."""
        low, high = (field.min, field.max) if isinstance(field, Number) else (0, 0)
        return cls(field, value, field.show(value), hint=field.hint, low=low, high=high)


def _has_no_link(value: Value) -> bool:
    return not value or isinstance(value, int) or (isinstance(value, str) and "[[" not in value)


class Sheet:
    def __init__(self, reader: CampaignReader, record: Record) -> None:
        self.reader = reader
        self.record = record
        self.kind = reader.system.kind(record.kind)
        self._derived: dict[str, tuple[int, str]] = {}

    def __getitem__(self, field_id: str) -> Value:
        values = self.record.values
        if (stored := values.get(field_id)) is not None:
            return stored
        field = self.kind.field(field_id)
        stored = values[field.id] if field.id in values else field.initial()
        return self._derive(field)[0] if stored is None and isinstance(field, Derived) else stored

    def holds(self, condition: str) -> bool:
        return not condition or formulas.holds(condition, self.named)

    def named(self, name: str) -> Value:
        """Return what a name in a formula stands for: a field, or else one of the campaign's
        settings."""
        return self[name] if self.kind.find_field(name) else settings.value(self.reader, name)

    @property
    def rolls(self) -> list[str]:
        """Return the ids of the rolls that are open to the record now."""
        rolls = self.reader.system.roll_specs
        return [each for each in self.kind.rolls if self.holds(rolls[each].when)]

    def bounds(self, field: Number) -> tuple[int, int]:
        low = max(field.min, self[field.floor]) if field.floor else field.min
        high = min(field.max, self[field.ceiling]) if field.ceiling else field.max
        return low, max(low, high)

    def lost(self, field: AnyField) -> int:
        """Return what damage has taken from a score, and a rest would give back."""
        return int(self[field.lost]) if isinstance(field, Number) and field.lost else 0

    def level(self, track: Track) -> Level | None:
        value = self[track.id]
        reached = [level for level in track.levels if level.start <= value]
        return next((level for level in reversed(reached) if self.holds(level.when)), None)

    def cause(self, field_id: str) -> str:
        """Return a value with what makes it up: "Burden 3 (Backpack 2 + Coat 1)"."""
        reading = self.read(field_id)
        parts = f" ({reading.note})" if isinstance(reading.field, Derived) and reading.note else ""
        return f"{reading.field.title} {reading.text}{parts}"

    def read(self, field_id: str) -> FieldView:
        kind, value = self.kind, self.record.values.get(field_id)
        alike = kind.blank_alike if value in _BLANKS else ()
        if not (
            field_id in alike or (isinstance(value, _SCALARS) and field_id in kind.self_contained)
        ):
            return self._read(field_id)
        view: FieldView | None = kind.readings.get(key := (field_id, type(value), value))
        if view is None:
            if len(kind.readings) > _MOST_READINGS:
                kind.readings.clear()
            view = kind.readings[key] = self._read(field_id)
        return view

    def _read(self, field_id: str) -> FieldView:
        field, value = self.kind.field(field_id), self[field_id]
        if isinstance(field, Choice) and field.renamed_by:
            labels = (
                (each, self.reader.setting(field.renamed_by + each.id)) for each in field.options
            )
            field = replace(
                field,
                options=tuple(replace(each, label=name or each.label) for each, name in labels),
            )
        text, note, hint = field.show(value), "", field.hint
        low, high = self.bounds(field) if isinstance(field, Number) else (0, 0)
        linked: tuple[Record, ...] = ()
        suggested = self._suggested(field, value) if isinstance(field, Link) and field.many else ()
        overridden = isinstance(field, Derived) and self.record.values.get(field.id) is not None
        if isinstance(field, Track) and (level := self.level(field)):
            note, hint = str(level), level.hint or hint
        elif isinstance(field, Number) and field.floor and low > field.min:
            note = f"{'held by' if value == low else 'no lower than'} {self.cause(field.floor)}"
        elif isinstance(field, Resource):
            text = f"{value} / {high}"
        elif isinstance(field, Derived):
            computed, note = self._derive(field)
            note = f"set by hand; the rules give {computed}" if overridden else note
        elif isinstance(field, Choice) and (option := field.option(value)):
            hint = option.hint or hint
        elif isinstance(field, Link):
            linked = tuple(filter(None, map(self.reader.find, value)))
            text = ", ".join(record.name for record in linked)
        computed_here = bool(self.record.values) and field.id not in self.kind.defaults
        shown = field.id in self.record.values or computed_here  # players are not given every value
        shown = shown and not field.unseen and self.holds(field.when)
        mentions = () if _has_no_link(value) else self._mentions(value)
        beside = self.kind.field(field.beside).show(self[field.beside]) if field.beside else ""
        if beside and field in self.kind.tracks:  # such as wounds, which count up to a threshold
            text, note = f"{text} of {beside}", f"of {beside}"
        elif beside and (other := self.kind.field(field.beside)).when:
            beside = beside if self.holds(other.when) else ""
            note = note or (self.cause(other.id) if beside else "")
        if lost := self.lost(field):
            beside = note = f"of {field.show(value + lost)}"
        return FieldView(
            field,
            value,
            text,
            note,
            hint,
            low,
            high,
            shown,
            overridden,
            linked,
            mentions,
            beside,
            suggested,
        )

    def caption(self) -> str:
        """Return the line under a record's name in a list: "Shaky · Watched locally"."""
        parts = []
        for field in map(self.kind.field, self.kind.spec.caption):
            if isinstance(field, Track):
                level = self.level(field)
                parts.append(level.name if level and level.alert else "")
            elif (reading := self.read(field.id)).shown:
                parts.append(
                    " ".join(markup.plain(reading.text[:200]).replace("*", "").split()).lstrip(
                        "#> "
                    )
                )
        return " · ".join(filter(None, parts)) or self.kind.spec.calm

    def checked(self, field: AnyField, raw: object) -> Value:
        """Return a value that the field may take on this record as it stands."""
        value: Value = field.parse(raw)
        if isinstance(field, Number):
            low, high = self.bounds(field)
            if value < low:
                raise Refusal(f"{field.title} cannot go below {self.cause(field.floor)}.")
            if value > high:
                raise Refusal(f"{field.title} cannot go above {self.cause(field.ceiling)}.")
        if isinstance(field, Link):
            for target in map(self.reader.find, value):
                if target is None:
                    raise Refusal(f"{field.title} names a record that is not in this campaign.")
                if target.kind not in self.reader.system.kinds_named(field.kinds):
                    raise Refusal(f"{field.title} cannot be the {target.kind} {target.name}.")
        return value

    def corrections(self) -> dict[str, int]:
        """Return new values for the numbers that a changed floor or ceiling has left outside it."""
        found = {}
        for field in self.kind.bounded:
            low, high = self.bounds(field)
            if not low <= self[field.id] <= high:
                found[field.id] = max(low, min(high, self[field.id]))
        return found

    def _mentions(self, value: Value) -> tuple[tuple[str, str | None], ...]:
        keys = [markup.key(link) for link in markup.links(value)]
        targets = [self.reader.find(self.record.mentions.get(key)) for key in keys]
        return tuple([(key, it.id if it else None) for key, it in zip(keys, targets, strict=True)])

    def _suggested(self, field: Link, linked: tuple[str, ...]) -> tuple[Record, ...]:
        others = dict.fromkeys(key for key in self.record.mentions.values() if key not in linked)
        found = filter(None, map(self.reader.find, others))
        alike = (each for each in found if each.kind == field.kinds[0])
        wanted = self.reader.system.offered_for(field).items()
        return tuple(it for it in alike if all(it.values.get(key) == want for key, want in wanted))

    def _derive(self, field: Derived) -> tuple[int, str]:
        if isinstance(values := self.record.values, Watched):
            return values.memory.answer((values.owner, field.id), self._work_out, field)
        if not field.formula:
            return self.reader.system.derived[field.id](self)
        if field.id not in self._derived:
            self._derived[field.id] = self._work_out(field)
        return self._derived[field.id]

    def _work_out(self, field: Derived) -> tuple[int, str]:
        if field.formula in ("", formulas.CODED):
            return self.reader.system.derived[field.id](self)
        try:
            value = formulas.whole(formulas.evaluate(field.formula, self.named))
        except Refusal as refusal:
            return 0, str(refusal)
        used = filter(None, map(self.kind.find_field, formulas.names_in(field.formula)))
        return value, ", ".join(f"{part.title} {part.show(self[part.id])}" for part in used)
