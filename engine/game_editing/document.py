"""A game's text while it is edited, with its undo and whatever is wrong with it."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

import tomli
from tomlkit.exceptions import TOMLKitError

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.game_editing import changed_parts, wording
from tablekeeper.engine.game_editing.toml_edits import Edits, Place, at
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games import cautions, loading

T = TypeVar("T")


class Mistake(NamedTuple):
    file: str
    key: str
    """Where it is, as `check` names that: `rolls.attack.dice`."""
    cause: str


class GameDocument:
    def __init__(self, folder: Path, texts: Mapping[str, str]) -> None:
        self.folder = folder
        self.saved = dict(texts) if folder.exists() else {}
        """The text that is in the folder."""
        self.system: System | None = None
        """The game as it last loaded, which may be before the present mistakes were made."""
        self.mistakes: list[Mistake] = []
        self.warnings: list[Mistake] = []
        """What is probably not meant, but does not stop it from being saved."""
        self.told: list[str] = []
        """What else the last edit changed, in sentences."""
        self._done: list[tuple[str, dict[str, str]]] = []
        self._undone: list[tuple[str, dict[str, str]]] = []
        self._removed: list[tuple[dict[str, str], dict[str, bool]]] = []
        """The text before each removal, and the names of what it took out."""
        self._first, self.is_in_use = dict(texts), False
        """The text that it started from, and whether a campaign plays that without a folder."""
        self._become(dict(texts))

    @property
    def is_changed(self) -> bool:
        return self.texts != self.saved

    @property
    def saved_ids(self) -> set[str]:
        """Return the ids that campaigns may have values under."""
        text = (self.saved or self._first).get(loading.FILES[0], "")
        return (
            set(re.findall(r"""\bid *= *["'](\w+)""", text))
            if self.saved or self.is_in_use
            else set()
        )

    @property
    def is_readable(self) -> bool:
        """Return whether every file is TOML of the right shape, and so can be edited in forms."""
        return self._readable

    def get(self, place: Place, default: Value = None) -> Value:
        return at(self._data, place, default)

    def edit(self, label: str, change: Callable[[Edits], T], *, telling: bool = False) -> T:
        """Make a change as one undo step. It stands even if it leaves the game with mistakes.

        With `telling`, `told` then names the parts that it reached.
        """
        edits = Edits(self.texts)
        try:
            made, texts = change(edits), edits.texts()
            for text in texts.values():
                tomli.loads(text)
        except (TOMLKitError, tomli.TOMLDecodeError) as error:
            raise Refusal(
                f"That cannot be written in the file as it is laid out: {error}."
            ) from None
        before = self._data
        if edits.removed:
            self._removed.append((self.texts, edits.removed))
        self._step(label, texts)
        if telling and self._readable:
            self.told = [
                *dict.fromkeys(edits.notes),
                *(
                    f"Reword {changed_parts.names([it for it, _ in left])}, where {name} is still "
                    "mentioned."
                    for name, left in self._leftovers(edits.removed)
                ),
                *changed_parts.told(before, self._data, edits.asked_for),
            ]
        return made

    def leftovers(self) -> list[tuple[changed_parts.Part, str]]:
        """Return a warning for each part whose words name something removed since it was opened."""
        removed = {
            name: proper
            for texts, names in self._removed
            if any(texts is it for _, it in self._done)
            for name, proper in names.items()
        }
        return [
            (part, f"{name} has been removed, but {part.name} still says “{words[:200]}”")
            for name, left in self._leftovers(removed)
            for part, words in left
        ]

    def _leftovers(
        self, removed: Mapping[str, bool]
    ) -> Iterator[tuple[str, list[tuple[changed_parts.Part, str]]]]:
        for name, proper in removed.items() if self._readable else ():
            if left := wording.leftovers(Edits(self.texts), name, proper=proper):
                yield name, left

    def mistakes_in(self, texts: Mapping[str, str]) -> list[Mistake]:
        """Return the mistakes that the game would have with other text."""
        return GameDocument(self.folder, texts).mistakes

    def retype(self, name: str, text: str) -> None:
        """Replace a file's text. A run of typing in one file is one step."""
        label, texts = f"Type in {name}", {**self.texts, name: text}
        texts = {key: it for key, it in texts.items() if it.strip() or key == loading.FILES[0]}
        if self.undo_label == label and not self._undone:
            self._become(texts)
        else:
            self._step(label, texts)

    @property
    def undo_label(self) -> str | None:
        return self._done[-1][0] if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1][0] if self._undone else None

    def undo(self) -> str:
        return self._play(self._done, self._undone)

    def redo(self) -> str:
        return self._play(self._undone, self._done)

    def _play(
        self, source: list[tuple[str, dict[str, str]]], other: list[tuple[str, dict[str, str]]]
    ) -> str:
        label, texts = source.pop()
        other.append((label, self.texts))
        self._become(texts)
        return label

    def _step(self, label: str, texts: dict[str, str]) -> None:
        if texts != self.texts:
            self._done.append((label, self.texts))
            self._undone.clear()
            self._become(texts)

    def _become(self, texts: dict[str, str]) -> None:
        self.texts, self.mistakes, self.warnings, self.told = texts, [], [], []
        self._data, self._readable = dict[str, Value](), True
        try:
            self._data = loading.shaped(self.folder, texts)
        except Refusal:
            self._readable = False
        try:
            self.system = loading.build(self.folder, texts)
            self.warnings = [Mistake(loading.FILES[0], *it) for it in cautions.of(self.system)]
            loading.rehearse(self.folder, self.system)
        except Refusal as refusal:
            self.mistakes = list(map(self._mistake, str(refusal).splitlines()))

    def _mistake(self, line: str) -> Mistake:
        found = re.match(
            r".*?(\w+\.toml): (?:([\w.\[\]]+(?:, for [^:]+)?(?:: \w+(?=: ))?): )?(.*)", line
        )
        return Mistake(found[1], found[2] or "", found[3]) if found else Mistake("", "", line)
