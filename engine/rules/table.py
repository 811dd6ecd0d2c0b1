"""What rules, cards and exports may read of a campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from tablekeeper.engine.rules.records import Listing, Record, Value
from tablekeeper.engine.rules.system import System

if TYPE_CHECKING:
    from tablekeeper.engine.rules.journal import Entry


class Table(Protocol):
    @property
    def system(self) -> System: ...

    def find(self, record_id: str | None) -> Record | None:
        """The record, unless there is none or it is in the trash."""

    def children(self, parent: str) -> tuple[Record, ...]: ...

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        """The records in play, in their own order."""

    def setting(self, key: str, default: Value = None) -> Value: ...

    def picture(self, picture_id: str | None) -> bytes | None: ...

    def journal(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list["Entry"]:
        """Entries, newest first."""

    def entry(self, entry_id: str | None) -> "Entry | None": ...


@dataclass(frozen=True, slots=True)
class Empty:
    """A campaign with nothing in it, to try a game out on."""

    system: System

    def find(self, record_id: str | None) -> Record | None:
        return None

    def children(self, parent: str) -> tuple[Record, ...]:
        return ()

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        return ()

    def setting(self, key: str, default: Value = None) -> Value:
        return default

    def picture(self, picture_id: str | None) -> bytes | None:
        return None

    def journal(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list["Entry"]:
        return []

    def entry(self, entry_id: str | None) -> "Entry | None":
        return None


@runtime_checkable
class Live(Protocol):
    """What only the game master's own open campaign can tell."""

    def remembered(self, key: str, default: Value = None) -> Value: ...

    def listing(self, kind: str) -> list[Listing]: ...


def descendants(table: Table, record_id: str) -> list[Record]:
    """All that a record holds, each parent before its children."""
    found = list(table.children(record_id))
    for record in found:
        found += table.children(record.id)
    return found


def ancestors(table: Table, record: Record) -> list[Record]:
    """All that holds a record, nearest first."""
    found = []
    while parent := table.find(record.parent):
        found.append(record := parent)
    return found
