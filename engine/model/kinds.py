"""A kind of record with its sections looked up and checked."""

from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec.structs import replace

from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.base.text import counted, quoted, slug
from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.fields import (
    AnyField,
    Choice,
    Derived,
    DieStep,
    Flag,
    Link,
    Number,
    Resource,
    Rows,
    Text,
    Track,
)
from tablekeeper.engine.model.records import Value, Values
from tablekeeper.engine.model.schema import KindSpec, Section


class Kind:
    def __init__(self, kind_id: str, spec: KindSpec, sections: Mapping[str, Section]) -> None:
        self.id = kind_id
        self.spec = spec
        self.label = spec.label or kind_id.replace("_", " ").capitalize()
        self.plural = spec.plural or f"{self.label}s"
        self.noun = self.label if self.label.isupper() else self.label.lower()
        vowels = "AEFHILMNORSX" if self.label.isupper() else "aeiou"  # initials are spelled out
        self.a_noun = f"{'an' if self.noun.startswith(tuple(vowels)) else 'a'} {self.noun}"
        self.fields: dict[str, AnyField] = {}
        self._named: dict[str, AnyField] = {}
        for name in spec.sections:
            if name not in sections:
                raise Refusal(f"there is no section {quoted(name)}.")
            for field in sections[name].fields:
                if self.fields.setdefault(field.id, field) is not field:
                    raise Refusal(f"two fields have the id {quoted(field.id)}.")
        self.sections = tuple(replace(sections[name], id=name) for name in spec.sections)
        self.carries = any(section.style == "gear" for section in self.sections)
        self.defaults: Values = {
            field.id: field.initial()
            for field in self.fields.values()
            if not isinstance(field, Derived) or field.formula
        }
        self.secret_texts = tuple(
            field.id
            for field in self.fields.values()
            if isinstance(field, Text) and field.secret and not field.unseen
        )
        every = self.fields.values()
        self.derived = tuple(field for field in every if isinstance(field, Derived))
        self.links = tuple(field for field in every if isinstance(field, Link))
        self.bounded = tuple(
            it for it in every if isinstance(it, Number) and (it.floor or it.ceiling)
        )
        """The numbers that another field sets a floor or a ceiling for."""
        self.scores = tuple(it for it in every if isinstance(it, Number) and it.lost)
        """The plain numbers that damage lowers and a rest restores."""
        self.self_contained = frozenset(field.id for field in every if _is_self_contained(field))
        """The fields that read the same on every record that has the same value."""
        self.blank_alike = frozenset(
            it.id for it in every if isinstance(it, Text | Rows) and not (it.when or it.beside)
        )
        """The further fields that read the same on every record while they are empty."""
        self.readings: dict[object, Any] = {}
        """The readings of both, as a sheet keeps them."""
        self._lists = frozenset(field.id for field in every if isinstance(field, Rows))
        named = (field.roll.partition(".")[0] for field in self.fields.values() if field.roll)
        self.rolls = tuple(dict.fromkeys((*spec.rolls, *named)))
        """The rolls that its fields set up."""

    def counted(self, count: int) -> str:
        """Return a number of records in words, such as "2 NPCs" or "3 lore entries"."""
        if self.plural == self.label:
            return counted(count, f"{self.noun} entry", f"{self.noun} entries")
        return counted(count, self.noun, self.noun[0] + self.plural[1:])

    def field(self, name: str) -> AnyField:
        if (field := self.fields.get(name) or self.find_field(name)) is None:
            raise Refusal(f"A{self.a_noun[1:]} has no field {quoted(name)}.")
        return field

    def find_field(self, name: str) -> AnyField | None:
        """Return a field by its id, label or alias, however it is spaced and capitalised."""
        if name in self.fields:
            return self.fields[name]
        if not self._named:
            for field in reversed(self.fields.values()):
                names = () if field.by_id_only else (slug(field.title), *field.aliases)
                self._named |= dict.fromkeys(names, field)
            self._named |= self.fields
        return self._named.get(slug(name))

    def complete(self, stored: Values) -> dict[str, Value]:
        """Return stored values, with defaults for the fields and columns that were not stored."""
        values = dict(self.defaults)
        for field_id, value in stored.items():
            if field_id in self._lists and isinstance(field := self.fields[field_id], Rows):
                value = [field.blank() | row for row in value]
            values[field_id] = tuple(value) if isinstance(value, list) else value
        return values

    @property
    def groups(self) -> list[tuple[str, str, Values]]:
        """Return the noun, heading and values of each group that lists divide this kind into."""
        field = self.fields.get(self.spec.grouped_by)
        if not isinstance(field, Choice):
            return [(self.noun, self.plural, {})]
        return [
            (each.title.lower(), f"{each.title}s", {field.id: each.id}) for each in field.options
        ]

    @property
    def tracks(self) -> list[AnyField]:
        """Return the numbers that change in play, which the party's summaries show."""
        sections = (section for section in self.sections if section.style == "tracks")
        found = [field for section in sections for field in self.standing_alone(section.fields)]
        found = found or [self.field(name) for name in self.spec.at_table]
        scores = self.scores if self.id == "character" else ()  # an NPC's are told to the GM alone
        return found + [each for each in scores if each not in found]

    @property
    def tallies(self) -> list[AnyField]:
        """Return all that a player may have pencilled in since the last game night."""
        more = (self.fields.get(name) for name in ("fatigue", "experience", "purse"))
        return self.tracks + [
            each for each in more if each and not each.unseen and each not in self.tracks
        ]

    @staticmethod
    def standing_alone(fields: Sequence[AnyField]) -> list[AnyField]:
        """Return the fields with an editor of their own. A resource's maximum stands beside it."""
        maxima = {field.ceiling for field in fields if isinstance(field, Resource)}
        return [field for field in fields if not field.unseen and field.id not in maxima]

    @property
    def tracks_at_table(self) -> list[AnyField]:
        return [self.field(name) for name in self.spec.at_table] or self.tracks

    def may_be_in(self, parent: "Kind") -> bool:
        return parent.id in self.spec.parents or (parent.carries and "carrier" in self.spec.parents)

    def check(self, settings: Collection[str]) -> None:
        """Refuse a formula or a field that names what is neither a field nor a setting."""
        needs: dict[str, tuple[str, ...]] = {}
        for field in self.fields.values():
            with concerning(field.id):
                conditions = [field.when, field.obvious_when]
                named = [field.beside]
                if field.secret_when and field.secret_when not in settings:
                    raise Refusal(f"there is no setting {quoted(field.secret_when)}.")
                if isinstance(field, Number):
                    named += [field.floor, field.ceiling]
                    if field.lost and not isinstance(self.field(field.lost), Number):
                        raise Refusal(f"{quoted(field.lost)} is not a number.")
                if isinstance(field, Track):
                    conditions += [level.when for level in field.levels]
                if isinstance(field, Derived) and field.formula not in ("", formulas.CODED):
                    named += formulas.names_in(field.formula)
                    used = map(self.find_field, formulas.names_in(field.formula))
                    needs[field.id] = tuple(each.id for each in used if each)
                named += [name for when in conditions if when for name in formulas.names_in(when)]
                for name in named:
                    if name and name not in settings:
                        self.field(name)
        for name in filter(None, (*self.spec.caption, *self.spec.ends, self.spec.known_when)):
            self.field(name)
        depth: dict[str, int] = {}
        try:
            for name in TopologicalSorter(needs).static_order():
                depth[name] = 1 + max((depth[each] for each in needs.get(name, ())), default=0)
                if depth[name] > limits.NESTING:
                    raise Refusal(
                        f"{name} rests on a chain of more than {limits.NESTING} formulas."
                    )
        except CycleError as error:
            raise Refusal(f"formulas go in a circle: {' → '.join(error.args[1])}.") from None


def _is_self_contained(field: AnyField) -> bool:
    if field.when or field.beside or (isinstance(field, Number) and field.lost):
        return False
    if isinstance(field, Number):
        levels = field.levels if isinstance(field, Track) else ()
        return not (field.floor or field.ceiling or any(level.when for level in levels))
    return isinstance(field, Flag | DieStep) or (isinstance(field, Choice) and not field.renamed_by)
