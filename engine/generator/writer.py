"""Drawing entries from the tables and filling in their blanks."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from random import Random

from tablekeeper.engine.generator import tables
from tablekeeper.engine.generator.tables import BLANK
from tablekeeper.engine.model import markup
from tablekeeper.engine.rules.core.system import System

_SENTENCE_START = re.compile(r"(^|[.?!]\**\s+|\n)$")


def capital(text: str) -> str:
    at = 2 if text.startswith("[[") else 0
    return text[:at] + text[at : at + 1].upper() + text[at + 1 :]


@cache
def trace(template: str) -> str:
    """Return the longest stretch of an entry that shows in whatever is written from it."""
    return max(BLANK.split(template.split(" | ")[-1])[::2], key=len)


def written_from(template: str, text: str) -> bool:
    return len(trace(template)) > 8 and trace(template) in text


class Writer:
    def __init__(self, system: System, seed: int, taken: Callable[[str], object]) -> None:
        """Start a writer. `taken` tells whether a name is in use."""
        self.system = system
        self.tables = tables.load(system.folder, system.genre)
        self.random = Random(seed)
        self.facts: dict[str, str] = {}
        """What the mission is built on. People and places are [[links]]."""
        self.recent = ""
        """Entries that show in this text are drawn last."""
        self.used: Counter[tuple[str, str]] = Counter()
        """How many of the latest missions had each value of each fact."""
        self._taken = taken
        self._sightings: dict[str, int] = {}
        self._drawn: Counter[str] = Counter()

    def draw(self, entries: Iterable[str]) -> str:
        """Draw one of the least used entries, so that a table is dealt out before it repeats."""
        wear = {entry: (self._drawn[entry], self._seen(entry)) for entry in entries}
        least = min(wear.values())
        entry = self.random.choice([entry for entry in wear if wear[entry] == least])
        self._drawn[entry] += 1
        return entry

    def has_drawn(self, entry: str) -> bool:
        return entry in self._drawn

    def pick(self, fact: str, keys: Iterable[str]) -> str:
        """Choose the value of a fact that the latest missions have had least."""
        wear = {key: self.used[fact, key] for key in keys}
        least = min(wear.values())
        return self.random.choice([key for key in wear if wear[key] == least])

    def fill(self, template: str) -> str:
        def blank(match: re.Match[str]) -> str:
            key = match[1]
            if "/" in key:
                text = self.random.choice(key.split("/"))
            else:
                text = self.facts.get(key) or self.word(key)
            before = template[: match.start()]
            return capital(text) if before and _SENTENCE_START.search(before) else text

        return BLANK.sub(blank, template)

    def word(self, table: str) -> str:
        return self.fill(self.draw(self.tables.words[table]))

    def say(self, template: str) -> str:
        return capital(self.fill(template))

    def line(self, entries: Iterable[str]) -> str:
        return self.say(self.draw(entries))

    def title(self, entries: Iterable[str]) -> str:
        """Return a line for a record's name, which cannot hold links."""
        return markup.plain(self.line(entries))[:200]

    def unused(self, make: Callable[[], str]) -> str:
        """Return a name that no record has, numbered if the tables have run out."""
        for _ in range(30):
            if not self._taken(name := make()):
                return name
        number = 2
        while self._taken(f"{name} {number}"):
            number += 1
        return f"{name} {number}"

    def _seen(self, entry: str) -> int:
        if entry not in self._sightings:
            mark = trace(entry)[1:]  # its first letter may have become a capital
            self._sightings[entry] = self.recent.count(mark) if len(mark) > 2 else 0
        return self._sightings[entry]
