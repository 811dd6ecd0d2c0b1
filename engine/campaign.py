"""An open campaign: what can be read of it, and the steps in which actions change it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from tablekeeper.engine import systems
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.files import replacing
from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.rules.records import Changes, Listing, Record, Value, Values
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.store import file
from tablekeeper.engine.store.store import Store

SUFFIX = file.SUFFIX


@dataclass(slots=True)
class Step:
    """The step being made. An action may reword its label, and add things to tell the user."""

    label: str
    notices: list[str] = field(default_factory=list)


Listener = Callable[[Changes, Step | None], None]


class Campaign:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.store = Store(path, systems.of_campaign)
        """For actions, and only inside a step."""
        self.system = self.store.system
        self.listeners: list[Listener] = []
        """Told after each commit: what changed, and the step (None for undo and redo)."""
        self._step: Step | None = None

    @classmethod
    def create(
        cls, path: Path, system_id: str, fill: Callable[[Self], object] | None = None
    ) -> Self:
        """Make a new file, which appears only once it is whole. `fill` cannot be undone."""
        system = systems.load(system_id)
        if path.exists() or path.is_symlink():
            raise Refusal(f"{path} already exists. A new campaign never replaces a file.")
        with replacing(path) as draft:
            file.initialise(draft, system)
            if fill:
                with cls(draft) as campaign:
                    fill(campaign)
                    with campaign.store.transaction():
                        campaign.store.history.clear()
        return cls(path)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return str(self.setting("name") or self.path.stem)

    def find(self, record_id: str | None) -> Record | None:
        return self.store.records.find(record_id) if record_id else None

    def get(self, record_id: str) -> Record:
        if (record := self.find(record_id)) is None:
            raise Refusal("That record is no longer in this campaign.")
        return record

    def sheet(self, record_id: str) -> Sheet:
        return Sheet(self, self.get(record_id))

    def several(self, ids: Iterable[str]) -> tuple[Record, ...]:
        return self.store.records.several(list(ids))

    def children(self, parent: str) -> tuple[Record, ...]:
        return self.store.records.children(parent)

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        return self.store.records.of_kinds(kinds)

    def loose(self, kinds: Iterable[str]) -> tuple[Record, ...]:
        """The records of these kinds that nothing holds."""
        return self.store.records.of_kinds(kinds, loose=True)

    def library(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        """The campaign's own library entries, with what they hold."""
        return self.store.records.of_kinds(kinds, in_library=True)

    def listing(
        self, kind: str, words: str = "", tag: str = "", having: Values | None = None
    ) -> list[Listing]:
        return self.store.records.listing(kind, words, tag, having)

    def tags(self, kinds: Iterable[str]) -> list[str]:
        return self.store.records.tags(kinds)

    def backlinks(self, record_id: str) -> tuple[Record, ...]:
        return self.store.mentions.sources(record_id)

    def linked(self, source: Record | None, key: str) -> Record | None:
        """The record that a [[link]] in `source` leads to, or would once it is saved."""
        if source and key in source.mentions:
            return self.find(source.mentions[key])
        return self.store.mentions.lookup(key)

    def nights(self) -> list[int]:
        return self.store.journal.nights()

    def named(self, name: str) -> tuple[Record, ...]:
        return self.store.records.named(name)

    def picture(self, picture_id: str | None) -> bytes | None:
        return self.store.records.picture(picture_id) if picture_id else None

    def journal(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list[Entry]:
        return self.store.journal.latest(limit, night=night, record=record)

    def entry(self, entry_id: str | None) -> Entry | None:
        return self.store.journal.find(entry_id) if entry_id else None

    def setting(self, key: str, default: Value = None) -> Value:
        return self.settings().get(key, default)

    def settings(self) -> dict[str, Value]:
        return self.store.settings.all()

    def remembered(self, key: str, default: Value = None) -> Value:
        return self.store.state.all().get(f"view.{key}", default)

    def remember(self, key: str, value: Value) -> None:
        """Keep something such as the current page. It is no step, and leaves redo alone."""
        if value != self.remembered(key):
            with self.store.transaction():
                self.store.state.put(f"view.{key}", value)

    @contextmanager
    def step(self, label: str, merge: str | None = None) -> Iterator[Step]:
        """One transaction, one undo step and one change notice. A step inside a step joins it."""
        if self._step is not None:
            yield Step(label, self._step.notices)
            return
        self.refresh()
        self._step = step = Step(label)
        try:
            with self.store.transaction():
                number = self.store.history.begin()
                yield step
                if touched := self.store.history.changes(number):
                    self.store.mentions.follow(touched.records)
                    self.store.search.follow(number)
                changes = self.store.history.finish(number, step.label, merge)
        finally:
            self._step = None
        if changes:
            self._tell(changes, step)

    @property
    def undo_label(self) -> str | None:
        return step[1] if (step := self.store.history.next_step(undone=False)) else None

    @property
    def redo_label(self) -> str | None:
        return step[1] if (step := self.store.history.next_step(undone=True)) else None

    def undo(self) -> str:
        """Take back the last step, and return its label."""
        return self._play(undone=False)

    def redo(self) -> str:
        return self._play(undone=True)

    def refresh(self) -> None:
        """Take in what another window or a command has written to the file."""
        if self.store.changed_elsewhere():
            everything = frozenset(self.store.records.used_ids())
            self._tell(Changes(everything, listing=True, journal=True, settings=True), None)

    def _play(self, *, undone: bool) -> str:
        self.refresh()
        with self.store.transaction():
            step = self.store.history.next_step(undone=undone)
            if step is None:
                raise Refusal(f"There is nothing to {'redo' if undone else 'undo'}.")
            changes = self.store.history.play(step[0])
            self.store.forget()
            self.store.search.follow(step[0])
        self._tell(changes, None)
        return step[1]

    def _tell(self, changes: Changes, step: Step | None) -> None:
        for listener in self.listeners:
            listener(changes, step)
