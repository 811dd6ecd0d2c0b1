"""Packs: what is where, what fits, and the Burden of carrying it.

Gear is always in exactly one place, its parent: a pack, a character who keeps it stored, a stash,
or (with no parent) the party's stash.
"""

from collections.abc import Collection
from dataclasses import dataclass

from tablekeeper.engine.rules import shapes
from tablekeeper.engine.rules.records import Cell, Record
from tablekeeper.engine.rules.shapes import Cells
from tablekeeper.engine.rules.table import Table
from tablekeeper.engine.text import counted

GEAR = ("pack", "item")
PARTY_STASH = "Stash"


@dataclass(frozen=True, slots=True)
class Pack:
    record: Record
    items: tuple[Record, ...]

    @property
    def slots(self) -> Cells:
        columns, rows = self.record["columns"], self.record["rows"]
        return frozenset(Cell(column, row) for row in range(rows) for column in range(columns))

    def free(self, ignoring: Collection[str] = ()) -> Cells:
        taken = (item.cells for item in self.items if item.id not in ignoring)
        return self.slots.difference(*taken)

    def item_at(self, cell: Cell) -> Record | None:
        return next((item for item in self.items if cell in item.cells), None)

    def place_for(self, item: Record, room: Cells | None = None) -> Cells | None:
        """The first free place, turning the item only if it has to."""
        room = self.free([item.id]) if room is None else room
        for turn in shapes.turns_from(item["shape"], item.cells):
            for cells in shapes.positions(turn, room):
                return cells
        return None

    def why_no_room(self, item: Record) -> str:
        name, need = self.record.name, shapes.size(item["shape"])
        free = len(self.free([item.id]))
        if len(self.slots) < need:
            return f"it needs {need} slots, and {name} has only {len(self.slots)}"
        if not free:
            return f"{name} is full"
        if free < need:
            return f"it needs {need} slots, and {name} has {free} free"
        return f"the {counted(free, 'free slot')} in {name} are not side by side"


def read(table: Table, pack: Record) -> Pack:
    return Pack(pack, table.children(pack.id))


def worn(table: Table, carrier: Record) -> tuple[Pack, ...]:
    return tuple(read(table, child) for child in table.children(carrier.id) if child.kind == "pack")


def carrier_of(table: Table, gear: Record) -> Record | None:
    """The character or vehicle that has this gear, carried or stored."""
    holder = table.find(gear.parent)
    if holder and holder.kind == "pack":
        holder = table.find(holder.parent)
    return holder if holder and table.system.kind(holder.kind).carries else None


def carried(table: Table, carrier: Record) -> list[Record]:
    """The items in a carrier's packs, and those of theirs that take no slot."""
    loose = [child for child in table.children(carrier.id) if child.kind == "item"]
    packed = [item for pack in worn(table, carrier) for item in pack.items]
    return packed + [item for item in loose if item.values.get("shape") == "none"]


def burden(table: Table, carrier: Record) -> tuple[int, str]:
    """The floor under Fatigue, and the packs that make it up."""
    packs = [child for child in table.children(carrier.id) if child.kind == "pack"]
    heavy = [pack for pack in packs if pack.values.get("burden")]
    total = sum(pack["burden"] for pack in heavy)
    return total, " + ".join(f"{pack.name} {pack['burden']}" for pack in heavy)
