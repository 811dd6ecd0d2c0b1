"""What rules, cards and exports may read of a campaign."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Protocol, TypeGuard, TypeVar, cast

from msgspec import Struct

from tablekeeper.engine.model.records import Listing, Record, Value
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.journal import Entry

F = TypeVar("F", bound=Callable[..., object])


class CampaignReader(Protocol):
    @property
    def system(self) -> GameData: ...

    def find(self, record_id: str | None) -> Record | None:
        """Return the record, unless there is none or it is in the trash."""

    def children(self, parent: str) -> tuple[Record, ...]: ...

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        """Return the records in play, in their own order."""

    def backlinks(self, record_id: str, field: str | None = None) -> tuple[Record, ...]:
        """Return the records in play that link to one: in that link field or, with None, in any
        field or in their text."""

    def setting(self, key: str, default: Value = None) -> Value: ...

    def picture(self, picture_id: str | None) -> bytes | None: ...

    def journal(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list[Entry]:
        """Return entries, newest first."""

    def entry(self, entry_id: str | None) -> Entry | None: ...


class EmptyReader(Struct, frozen=True):
    """A campaign with nothing in it, to try a game out on."""

    system: GameData

    def find(self, record_id: str | None) -> Record | None:
        return None

    def children(self, parent: str) -> tuple[Record, ...]:
        return ()

    def records(self, kinds: Iterable[str] | None = None) -> tuple[Record, ...]:
        return ()

    def backlinks(self, record_id: str, field: str | None = None) -> tuple[Record, ...]:
        return ()

    def setting(self, key: str, default: Value = None) -> Value:
        return default

    def picture(self, picture_id: str | None) -> bytes | None:
        return None

    def journal(
        self, limit: int | None = None, *, night: int | None = None, record: str | None = None
    ) -> list[Entry]:
        return []

    def entry(self, entry_id: str | None) -> Entry | None:
        return None


class LiveReader(Protocol):
    """What only the game master's own open campaign can tell."""

    def remembered(self, key: str, default: Value = None) -> Value: ...

    def listing(self, kind: str) -> list[Listing]: ...


def is_live(reader: object) -> TypeGuard[LiveReader]:
    return hasattr(reader, "remembered") and hasattr(reader, "listing")


def kept(work_out: F) -> F:
    """Have an open campaign keep what `work_out(reader, record, …)` returns, until something that
    it read changes. The result is shared, so it must not be changed."""

    @wraps(work_out)
    def read(reader: CampaignReader, record: Record, *more: object) -> object:
        keep = getattr(type(reader), "kept", None)
        return keep(reader, work_out, record, *more) if keep else work_out(reader, record, *more)

    return cast(F, read)


def links_to(source: Record, record_id: str, field: str | None = None) -> bool:
    """Return whether a record has a link of the sort that `backlinks` looks for."""
    values = source.values.values() if field is None else [source.values.get(field)]
    in_text = field is None and record_id in source.mentions.values()
    return in_text or any(isinstance(value, tuple) and record_id in value for value in values)


def descendants(reader: CampaignReader, record_id: str) -> list[Record]:
    """Return all that a record holds, each parent before its children."""
    found = list(reader.children(record_id))
    for record in found:
        found += reader.children(record.id)
    return found


def ancestors(reader: CampaignReader, record: Record) -> list[Record]:
    """Return all that holds a record, nearest first."""
    found = []
    while parent := reader.find(record.parent):
        found.append(record := parent)
    return found
