"""A game as its files describe it, laid over the kinds, moves and library that all games share."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.base.text import fold, listed, quoted, slug
from tablekeeper.engine.model.amounts import Unit
from tablekeeper.engine.model.fields import Amount, AnyField, Choice, Column, Link, Rows, Text
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.model.schema import (
    GearSpec,
    KindSpec,
    LibraryEntry,
    Outcome,
    Scenes,
    Section,
    SystemFile,
)
from tablekeeper.engine.model.toml_files import read_toml
from tablekeeper.engine.rules.core import implied_fields, shared_toml
from tablekeeper.engine.rules.core.roll_results import MadeRoll

Derive: TypeAlias = Callable[[Any], tuple[int, str]]
"""Given a `Sheet`, returns a derived value and its cause."""


class GameData:
    """All that sheets and readers need of a game. `System` adds the code for rolls and moves."""

    def __init__(
        self,
        folder: Path,
        derived: Mapping[str, Derive],
        carried: Mapping[str, str] | None = None,
        *,
        sound: bool = False,
    ) -> None:
        """Read a game. The formulas of one that is known to be `sound` go unchecked."""
        self.carried = dict(carried or {})
        """The text of each file of a user's own game, which its campaigns keep a copy of."""
        own = read_toml(folder / "system.toml", SystemFile, self.carried.get("system.toml"))
        own = implied_fields.added(own, self.carried) if carried else own
        shared, self.features, self.withheld = shared_toml.shared_parts(own)
        self.later_kinds = shared.kinds.keys() - shared_toml.base().kinds.keys()
        """The kinds that features add. An import never guesses at one."""
        self.id = slug(folder.name)
        self.name = own.name
        self.summary = own.summary
        self.data_version = own.data_version
        self.moves = shared.moves + own.moves
        self.folder = shared_toml.FOLDER if carried else folder
        """Where more of its files may be. A user's game has none but those that it carries."""
        self.derived = derived
        """The code behind each derived field that has no formula to evaluate, by its id."""
        self.panels = {panel.id: panel for panel in own.panels}
        self.commands = own.commands
        self.settings = shared.settings[:1] + own.settings + shared.settings[1:]
        self.scenes = replace(own.scenes, types=own.scenes.types or shared.scenes.types)
        self.pools = own.pools
        self.turns = own.turns
        self.gear = own.gear
        self.fight = own.fight
        self.genre = own.genre
        sections = shared.sections | _scene_sections(self.scenes, own, shared) | own.sections
        sections = {name: _completed(section, own.gear) for name, section in sections.items()}
        settings = {field.id for field in self.settings + self.pools}
        self.kinds: dict[str, Kind] = {}
        for kind_id in own.kinds | shared.kinds:
            with concerning(f"{folder / 'system.toml'}: kinds.{kind_id}"):
                spec = _merged(shared.kinds.get(kind_id), own.kinds.get(kind_id))
                spec = _with_features(kind_id, spec, self.features)
                self.kinds[kind_id] = Kind(kind_id, spec, sections)
                if not sound:
                    self.kinds[kind_id].check(settings)
        self.roll_specs = own.rolls
        self.library: dict[str, Record] = {}
        self.presets: dict[str, list[dict[str, Value]]] = {}
        """The library's ready-made rows, by the id of the list that they are for."""
        self.preset_ids: dict[str, list[str]] = {}
        self.without_burden: dict[str, Record] = {}
        """The library entries that are otherwise while Burden is off."""
        self.comes_with: dict[str, tuple[str, ...]] = {}
        """The ids of the entries that a library entry of the cast holds."""
        self.unlisted: set[str] = set()
        self._named: dict[tuple[str, str], Record] = {}
        self._add_library(shared_toml.FOLDER / "library.toml")
        if carried:
            self._add_library(folder / "library.toml", carried.get("library.toml", ""))
        else:
            for path in sorted(folder.glob("library*.toml")):
                self._add_library(path)

    def kind(self, name: str) -> Kind:
        """Return a kind by its id or its label, singular or plural."""
        if name in self.kinds:
            return self.kinds[name]
        for kind in self.kinds.values():
            if slug(name) in (kind.id, f"{kind.id}s", slug(kind.label), slug(kind.plural)):
                return kind
        raise Refusal(f"{self.name} has no kind {quoted(name)}. It has {listed(self.kinds)}.")

    def outcome(self, played: MadeRoll) -> Outcome:
        """Return the outcome of a roll that was made. That of dice notation is its total."""
        if spec := self.roll_specs.get(played.roll):
            return spec.outcome(played.result.outcome)
        return Outcome(id=played.result.outcome, label=played.result.outcome)

    def kinds_named(self, names: Iterable[str]) -> tuple[str, ...]:
        """Return the ids of the kinds that a link may lead to, with "carrier", "cast" and "all"
        spelled out."""
        groups = {
            "carrier": [kind.id for kind in self.kinds.values() if kind.carries],
            "cast": [kind.id for kind in self.kinds_on("cast")],
            "all": list(self.kinds) if "all" not in self.kinds else ["all"],
        }
        spelled = (each for name in names for each in groups.get(name, [name]))
        return tuple(dict.fromkeys(spelled))

    def offered_for(self, link: Link) -> dict[str, Value]:
        """Return the values of the records that a link offers. A user's kind may lack a field."""
        kinds = [self.kind(name) for name in self.kinds_named(link.kinds)]
        wanted = link.having.items()
        return {key: it for key, it in wanted if all(kind.find_field(key) for kind in kinds)}

    def is_later(self, kind: Kind, field: AnyField) -> bool:
        """Return whether a field is one that the first release lacked, and so would not refuse."""
        return any(section.later and field in section.fields for section in kind.sections)

    def kinds_on(self, page: str) -> tuple[Kind, ...]:
        return tuple(kind for kind in self.kinds.values() if kind.spec.page == page)

    def library_entry(self, kind: str, name: str) -> Record | None:
        if not self._named:
            self._named = {(it.kind, fold(it.name)): it for it in reversed(self.library.values())}
        return self._named.get((kind, fold(name)))

    def _add_library(self, path: Path, text: str | None = None) -> None:
        for entry_id, entry in read_toml(path, dict[str, LibraryEntry], text).items():
            with concerning(f"{path}: {entry_id}"):
                if entry.list:
                    self._add_preset(entry)
                    self.preset_ids.setdefault(entry.list, []).append(entry_id)
                    continue
                kind = self.kind(entry.kind)
                self.library[entry_id] = _entry(kind, entry_id, entry.name, entry.fields)
                self.without_burden.pop(entry_id, None)
                if entry.without_burden:
                    given = entry.fields | entry.without_burden
                    self.without_burden[entry_id] = _entry(kind, entry_id, entry.name, given)
                self.comes_with[entry_id] = entry.holds
                (self.unlisted.discard if entry.listed else self.unlisted.add)(entry_id)

    def _add_preset(self, entry: LibraryEntry) -> None:
        fields = (kind.fields.get(entry.list) for kind in self.kinds.values())
        if (field := next((each for each in fields if isinstance(each, Rows)), None)) is None:
            raise Refusal(f"there is no list {quoted(entry.list)}.")
        row = {field.columns[0].id: entry.name, **entry.fields}
        self.presets.setdefault(field.id, []).extend(field.parse([row]))


def _entry(kind: Kind, entry_id: str, name: str, given: Mapping[str, Value]) -> Record:
    values = {key: kind.field(key).parse(raw) for key, raw in given.items()}
    return Record(kind.id, name, entry_id, values=kind.complete(values), in_library=True)


def _completed(section: Section, gear: GearSpec) -> Section:
    """Return a section whose fields have its condition, and whose amounts have their units."""
    fields = (shared_toml.with_condition(each, section.when) for each in section.fields)
    return replace(section, fields=tuple(_with_units(each, gear) for each in fields))


def _with_units(field: AnyField, gear: GearSpec) -> AnyField:
    """Return a field with the game's units. In a game with none for weight, no weight is asked."""
    if not isinstance(field, Amount) or not field.of:
        return field
    if field.of == "money":
        return replace(field, units=gear.coins)
    if not gear.weight:
        return shared_toml.with_condition(field, field.id)
    return replace(field, units=(Unit(id=gear.weight),))


def _merged(shared: KindSpec | None, own: KindSpec | None) -> KindSpec:
    """Return a shared kind with a game's sections added.

    Every kind gains notes, and everyone in the cast can take turns and be under lasting effects.
    """
    base = shared or own or KindSpec()
    added = own.sections if shared and own else ()
    notes = ("gm_notes",) if "text" in base.sections else ("notes", "gm_notes")
    conditions = own.conditions if own else ""
    turns = ("lasting", "turn_taking") if base.page == "cast" else ()
    return replace(
        base,
        sections=(*base.sections, *added, *turns, *notes),
        conditions=conditions,
        at_table=own.at_table if own else base.at_table,
    )


def _with_features(kind_id: str, spec: KindSpec, features: Collection[str]) -> KindSpec:
    """Return a kind with the sections that the game's features add to it."""
    order = list(spec.sections)
    for feature in (it for key, it in shared_toml.features().items() if key in features):
        for name in shared_toml.added_sections(kind_id, spec.sections, spec.page, feature):
            after = feature.sections[name].after
            order.insert(order.index(after) + 1 if after in order else len(order), name)
    return replace(spec, sections=tuple(order))


def _scene_sections(scenes: Scenes, own: SystemFile, shared: SystemFile) -> dict[str, Section]:
    """Return the sections for a scene's type and options and for a clue, as the game has them."""
    roll = own.rolls.get(scenes.roll)
    prompts = {field.id: field for field in roll.inputs + roll.prompts} if roll else {}
    columns: list[Column] = [Text(id="action", hint="What they do")]
    if scenes.slots:
        columns.append(Choice(id="slot", options=scenes.slots))
    for name, prompt_id in scenes.answers.items():
        prompt = prompts.get(prompt_id)
        if name != "skill" and isinstance(prompt, Choice):
            columns.append(Choice(id=name, options=prompt.options, default=prompt.default))
        else:
            columns.append(Text(id=name, short=True))
    columns.append(Text(id="rationale", hint="Why it might work, and what it risks"))
    options = Rows(id="options", noun="option", columns=tuple(columns), secret=True)
    found = {
        "scene_type": Section(
            style="header", fields=(Choice(id="type", options=scenes.types, optional=True),)
        ),
        "options": Section(title="Options", style="options", fields=(options,)),
    }
    if clue := shared.sections.get("clue"):
        asked = tuple(each for each in columns if each.id in scenes.answers)
        fields = (
            replace(each, columns=each.columns + asked) if isinstance(each, Rows) else each
            for each in clue.fields
        )
        found["clue"] = replace(clue, fields=tuple(fields))
    return found
