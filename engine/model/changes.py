"""What a step has changed, in the same terms as what a read depends on.

`Campaign.noting_reads` gathers the topics that some code has read. That code needs to run again
only after a change that touches one of them.
"""

from collections.abc import Callable, Hashable, Iterator, Set
from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct


class About(Enum):
    LIST = auto()
    """Of a kind: which records there are, and their names, tags, holders and visibility."""
    VALUES = auto()
    """Of a kind: anything about any of its records."""
    CHILDREN = auto()
    """Of a record: which others it holds."""
    FIELD = auto()
    """Of a field's id: its value on any record."""
    ENTRY = auto()
    SETTING = auto()
    PLACE = auto()
    """Of a key such as "scene": where the user is."""
    LINKS = auto()
    JOURNAL = auto()
    ANYTHING = auto()

    __hash__ = object.__hash__  # an enum's own is in Python, and every read hashes one


Topic: TypeAlias = str | About | tuple[About, Hashable]
"""A record's id, a subject as a whole, or a subject and whose or which it is."""


class Changes(Struct, frozen=True):
    """What one step, undo or redo touched."""

    records: frozenset[str] = frozenset()
    """The records that changed, and those that link to one that came, went or was renamed."""
    topics: frozenset[Topic] | None = frozenset()
    """What else changed. None stands for everything, as when another program has written."""

    @property
    def spares(self) -> Callable[[Set[Topic]], bool]:
        """Return a test of whether it left alone all that was read, to try on many readers."""
        return (lambda _: False) if self.topics is None else (self.topics | self.records).isdisjoint

    @property
    def listed_kinds(self) -> frozenset[str] | None:
        """Return the kinds whose lists have changed, or None if any may have."""
        return None if self.topics is None else frozenset(map(str, self._whose(About.LIST)))

    @property
    def holders(self) -> frozenset[str | None]:
        """Return the records that may hold other things than before. None is the top level."""
        return frozenset(None if key is None else str(key) for key in self._whose(About.CHILDREN))

    def _whose(self, subject: About) -> Iterator[Hashable]:
        pairs = (each for each in self.topics or () if isinstance(each, tuple))
        return (key for about, key in pairs if about is subject)
