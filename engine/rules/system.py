"""A game: its own files laid over the kinds, moves and library that every game shares."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from tablekeeper.engine.errors import Refusal, concerning
from tablekeeper.engine.rules.code import Code
from tablekeeper.engine.rules.fields import Choice, Column, Rows, Text
from tablekeeper.engine.rules.kinds import Kind
from tablekeeper.engine.rules.records import Record, Value
from tablekeeper.engine.rules.rolls import Played
from tablekeeper.engine.rules.schema import (
    KindSpec,
    LibraryEntry,
    Outcome,
    Scenes,
    Section,
    SystemFile,
)
from tablekeeper.engine.rules.toml_files import read_toml
from tablekeeper.engine.text import fold, listed, quoted, slug

_SHARED = Path(__file__).parent / "shared"
_PARTS = ("notes", "gear", "clocks", "missions", "lore", "journal", "turns", "races")


@cache
def shared_parts() -> SystemFile:
    """What every game has. A game's own system.toml adds kinds, and can add sections to these."""
    parts = [read_toml(_SHARED / f"{name}.toml", SystemFile) for name in _PARTS]
    return SystemFile(
        name="Shared",
        sections={key: value for part in parts for key, value in part.sections.items()},
        kinds={key: value for part in parts for key, value in part.kinds.items()},
        moves=tuple(move for part in parts for move in part.moves),
        settings=tuple(setting for part in parts for setting in part.settings),
        scenes=next(part.scenes for part in parts if part.scenes.types),
    )


class System:
    def __init__(self, folder: Path, code: Code, carried: Mapping[str, str] | None = None) -> None:
        self.carried = dict(carried or {})
        """The text of each file of a user's own game, which its campaigns keep a copy of."""
        shared = shared_parts()
        own = read_toml(folder / "system.toml", SystemFile, self.carried.get("system.toml"))
        self.id = slug(folder.name)
        self.name = own.name
        self.summary = own.summary
        self.data_version = own.data_version
        self.moves = shared.moves + own.moves
        self.folder = _SHARED if carried else folder
        """Where more of its files may be. A user's game has none but those that it carries."""
        self.code = code
        self.panels = {panel.id: panel for panel in own.panels}
        self.commands = own.commands
        self.settings = shared.settings[:1] + own.settings + shared.settings[1:]
        self.scenes = replace(own.scenes, types=own.scenes.types or shared.scenes.types)
        self.pools = own.pools
        self.turns = own.turns
        sections = shared.sections | _scene_sections(self.scenes, own) | own.sections
        sections = {name: _conditioned(section) for name, section in sections.items()}
        settings = {field.id for field in self.settings + self.pools}
        self.kinds: dict[str, Kind] = {}
        for kind_id in own.kinds | shared.kinds:
            with concerning(f"{folder / 'system.toml'}: kinds.{kind_id}"):
                spec = _merged(shared.kinds.get(kind_id), own.kinds.get(kind_id))
                self.kinds[kind_id] = Kind(kind_id, spec, sections, settings)
        self.rolls = {
            roll_id: code.rolls[roll_id](roll_id, spec, self) for roll_id, spec in own.rolls.items()
        }
        self.library: dict[str, Record] = {}
        self.presets: dict[str, list[dict[str, Value]]] = {}
        """The library's ready-made rows, by the id of the list that they are for."""
        self._add_library(_SHARED / "library.toml")
        if carried:
            self._add_library(folder / "library.toml", carried.get("library.toml", ""))
        elif (folder / "library.toml").exists():
            self._add_library(folder / "library.toml")

    def kind(self, name: str) -> Kind:
        """A kind by its id or its label, singular or plural."""
        if name in self.kinds:
            return self.kinds[name]
        for kind in self.kinds.values():
            if slug(name) in (kind.id, f"{kind.id}s", slug(kind.label), slug(kind.plural)):
                return kind
        raise Refusal(f"{self.name} has no kind {quoted(name)}. It has {listed(self.kinds)}.")

    def outcome(self, played: Played) -> Outcome:
        """That of dice notation is its total."""
        if rules := self.rolls.get(played.roll):
            return rules.outcome(played.result.outcome)
        return Outcome(id=played.result.outcome, label=played.result.outcome)

    def kinds_named(self, names: Iterable[str]) -> tuple[str, ...]:
        """The ids of the kinds that a link may lead to, with "carrier" and "cast" spelled out."""
        groups = {
            "carrier": [kind.id for kind in self.kinds.values() if kind.carries],
            "cast": [kind.id for kind in self.kinds_on("cast")],
        }
        spelled = (each for name in names for each in groups.get(name, [name]))
        return tuple(dict.fromkeys(spelled))

    def kinds_on(self, page: str) -> tuple[Kind, ...]:
        return tuple(kind for kind in self.kinds.values() if kind.spec.page == page)

    def library_entry(self, kind: str, name: str) -> Record | None:
        entries = (entry for entry in self.library.values() if entry.kind == kind)
        return next((entry for entry in entries if fold(entry.name) == fold(name)), None)

    def _add_library(self, path: Path, text: str | None = None) -> None:
        for entry_id, entry in read_toml(path, dict[str, LibraryEntry], text).items():
            with concerning(f"{path}: {entry_id}"):
                if entry.list:
                    self._add_preset(entry)
                    continue
                kind = self.kind(entry.kind)
                values = {name: kind.field(name).parse(raw) for name, raw in entry.fields.items()}
            self.library[entry_id] = Record(
                kind.id, entry.name, entry_id, values=kind.complete(values), in_library=True
            )

    def _add_preset(self, entry: LibraryEntry) -> None:
        fields = (kind.fields.get(entry.list) for kind in self.kinds.values())
        if (field := next((each for each in fields if isinstance(each, Rows)), None)) is None:
            raise Refusal(f"there is no list {quoted(entry.list)}.")
        row = {field.columns[0].id: entry.name, **entry.fields}
        self.presets.setdefault(field.id, []).extend(field.parse([row]))


def _conditioned(section: Section) -> Section:
    """A section's condition holds for each of its fields."""
    if not section.when:
        return section
    fields = (
        replace(each, when=f"({section.when}) and ({each.when})" if each.when else section.when)
        for each in section.fields
    )
    return replace(section, fields=tuple(fields))


def _merged(shared: KindSpec | None, own: KindSpec | None) -> KindSpec:
    """A game adds its sections to a shared kind. Every kind has notes: its text, or a tab.
    Everyone in the cast can take turns, and be under lasting effects."""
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


def _scene_sections(scenes: Scenes, own: SystemFile) -> dict[str, Section]:
    """A scene's type, and the columns of its options, come from the game."""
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
    return {
        "scene_type": Section(
            style="header", fields=(Choice(id="type", options=scenes.types, optional=True),)
        ),
        "options": Section(title="Options", style="options", fields=(options,)),
    }
