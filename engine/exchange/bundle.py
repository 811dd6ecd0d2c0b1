"""What any reader of a file hands to the import."""

from dataclasses import dataclass, field

from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.rules.records import Record, Value


@dataclass(slots=True)
class Bundle:
    """Checked records, which refer to each other by id, and what came with them.

    A record's `picture` is a key of `pictures`.
    """

    records: list[Record] = field(default_factory=list)
    unplaced: set[str] = field(default_factory=set)
    """Items whose parent is a carrier, and that should go in a pack of theirs if there is room."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    journal: list[Entry] = field(default_factory=list)
    settings: dict[str, Value] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
