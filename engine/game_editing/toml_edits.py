"""Changes to a game's TOML files that leave their comments and layout alone."""

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from functools import lru_cache
from typing import Any, TypeAlias

import tomli
import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from tablekeeper.engine.model.records import Value

Place: TypeAlias = tuple[str | int, ...]
"""A file's name, and then the keys and indexes that lead to a value in it."""
SYSTEM, LIBRARY, CREATION, CARDS = "system.toml", "library.toml", "creation.toml", "cards.toml"
FILES = (SYSTEM, LIBRARY, CREATION, CARDS)


def at(data: Any, keys: Place, default: Value = None) -> Value:
    for key in keys:
        try:
            data = data[key]
        except (LookupError, TypeError):
            return default
    return data


def tables(data: Any) -> Iterator[Any]:
    """Yield every table in a document, outermost first."""
    if isinstance(data, MutableMapping):
        yield data
    parts = (
        list(data.values()) if isinstance(data, Mapping) else data if isinstance(data, list) else ()
    )
    for part in parts:
        yield from tables(part)


def title(part: Mapping[str, Any], *keys: str) -> str:
    given = next(filter(None, map(part.get, keys or ("label",))), "")
    return str(given or str(part.get("id", "")).replace("_", " ").capitalize())


def rewrite(table: Any, key: str, change: Callable[[str], str]) -> None:
    value = table[key]
    if isinstance(value, str) and change(value) != value:
        table[key] = change(value)
    for place, each in enumerate(value) if isinstance(value, list) else ():
        if isinstance(each, str) and change(each) != each:
            value[place] = change(each)


def drop(table: Any, key: str, unwanted: Callable[[Any], bool]) -> None:
    """Take some entries out of a table's list, if it has one under that key."""
    if isinstance(held := table.get(key), list):
        for place in [n for n, it in enumerate(held) if unwanted(it)][::-1]:
            del held[place]


@lru_cache(maxsize=8)
def _plain(text: str) -> dict[str, Any]:
    return tomli.loads(text)


class Edits:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts, self._open = dict(texts), dict[str, Any]()
        self.notes: list[str] = []
        """What to tell of the edit, besides which parts it changed."""
        self.removed: dict[str, bool] = {}
        """The names of what it took out, and whether each is a name only with its capital."""
        self.asked_for: set[tuple[object, str]] = set()
        """The sort and id of each part that it was asked to take out, which needs no telling."""

    def file(self, name: str) -> Any:
        if name not in self._open:
            self._open[name] = tomlkit.parse(self._texts.get(name, ""))
        return self._open[name]

    def mentioning(self, word: str) -> list[str]:
        """Return the names of the files that have some text. The others need not be parsed."""
        return [name for name, text in self.texts().items() if word.lower() in text.lower()]

    def texts(self) -> dict[str, str]:
        found = self._texts | {name: tomlkit.dumps(it) for name, it in self._open.items()}
        return {name: text for name, text in found.items() if text.strip() or name == SYSTEM}

    def plain(self) -> dict[str, Any]:
        """Return the files as they now stand, as data that is only to be read."""
        return {name: _plain(text) for name, text in self.texts().items()}

    def append(self, held: Any, value: Value) -> None:
        held.append(_item(value, headed=isinstance(held, AoT)))

    def get(self, place: Place, default: Value = None) -> Value:
        return at(self.file(str(place[0])), place[1:], default)

    def put(self, place: Place, value: Value) -> None:
        """Set a value, making the tables that lead to it. None takes the key out."""
        holder: Any = self.get(place[:-1])
        if value is None:
            if holder is not None and (isinstance(place[-1], int) or place[-1] in holder):
                del holder[place[-1]]
        elif holder is None:
            self.put(place[:-1], {place[-1]: value})
        else:
            headed = len(place) <= 3 and place[0] != LIBRARY and not isinstance(holder, InlineTable)
            holder[place[-1]] = _item(
                value, headed=headed and place[1] != "budgets", top=len(place) == 2
            )

    def insert(self, place: Place, value: Value, index: int | None = None) -> int:
        """Add to a list, by default at its end, and return where."""
        if not self.get(place):
            self.put(place, None)
            self.put(place, [value])
            return 0
        held = self.get(place)
        index = len(held) if index is None else index
        held.insert(index, _item(value, headed=isinstance(held, AoT)))
        if isinstance(held, Array) and isinstance(value, Mapping) and "\n" not in held.as_string():
            held.multiline(True)
        return index

    def move(self, source: Place, to: Place, index: int) -> None:
        """Move an entry of a list to a place in it or in another, with any comments inside it."""
        item, held = self.get(source), self.get(to)
        alike = bool(held) and isinstance(held, AoT) == isinstance(self.get(source[:-1]), AoT)
        self.put(source, None)
        if alike and self.get(to):
            self.get(to).insert(index, item)
        else:
            self.insert(to, item.unwrap() if hasattr(item, "unwrap") else item, index)


def _item(value: Value, *, headed: bool = False, top: bool = False) -> Any:
    """Return a value as tomlkit's. A `headed` table has a line for each key, and so do the tables
    of a list at the `top` of a file."""
    if isinstance(value, Mapping):
        made: Any = tomlkit.table() if headed else tomlkit.inline_table()
        for key, part in value.items():
            made[key] = _item(part, headed=headed and top and isinstance(part, Mapping))
        return made
    if isinstance(value, list | tuple):
        of_tables = bool(value) and all(isinstance(each, Mapping) for each in value)
        made = (
            tomlkit.aot() if of_tables and top else tomlkit.array().multiline(of_tables and headed)
        )
        for part in value:
            made.append(_item(part, headed=of_tables and top))
        return made
    return value
