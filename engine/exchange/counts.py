"""How many records of a kind, in words."""

from tablekeeper.engine.rules.kinds import Kind
from tablekeeper.engine.text import counted


def of_kind(count: int, kind: Kind) -> str:
    """Such as "1 operative", "2 NPCs" or "3 lore entries"."""
    if kind.plural == kind.label:
        return counted(count, f"{kind.noun} entry", f"{kind.noun} entries")
    return counted(count, kind.noun, kind.noun[0] + kind.plural[1:])
