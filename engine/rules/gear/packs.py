"""Packs: what is where, and what fits.

Gear is always in exactly one place, its parent: a pack, a carrier who uses or stores it, a stash,
or (with no parent) the party's stash.
"""

from collections.abc import Collection, Sequence

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.record_view import Stored
from tablekeeper.engine.model.records import Cell, Record
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader, kept
from tablekeeper.engine.rules.gear import shapes
from tablekeeper.engine.rules.gear.shapes import Cells
from tablekeeper.engine.rules.gear.views import Equipment, Follower, Gear, Item

GEAR = ("pack", "item")
PARTY_STASH = "Stash"
GROUND = "00000000-0000-4000-8000-000000000001"
"""The id of the stash that is the ground, the same in every campaign."""
PARTY_PURSE = "00000000-0000-4000-8000-000000000002"
FIXED_STASHES = {GROUND: "The ground", PARTY_PURSE: "The party purse"}
DEEPEST = 4
"""The most packs that can be one inside another."""


class Pack(Gear, frozen=True):
    """A pack and, if it comes from `read`, what is in it. A bag inside takes one slot."""

    items: tuple[Record, ...] = ()

    shaped: bool = True
    """Without shapes, an item takes any free slots."""
    columns = Stored(0)
    rows = Stored(0)
    lost_slots = Stored(0)
    burden = Stored(0)
    conspicuous = Stored(False)

    @property
    def grid(self) -> Cells:
        return shapes.winding(self.columns, self.rows, 0)[1]

    @property
    def path(self) -> Sequence[Cell]:
        """Return the slots, winding to and fro.

        Damage takes them from the end, so the rest stay joined.
        """
        return shapes.winding(self.columns, self.rows, self.lost_slots)[0]

    @property
    def slots(self) -> Cells:
        return shapes.winding(self.columns, self.rows, self.lost_slots)[1]

    def rows_in_sight(self) -> int:
        """Return how many rows show all that is in a large pack, and a free slot if it has one."""
        used = max((cell.row + 1 for item in self.items for cell in item.cells), default=0)
        rows = min(self.rows, max(used, 2))
        return min(self.rows, rows + all(cell.row >= rows for cell in self.free()))

    def lies_well(self, item: Record) -> bool:
        """Return whether the cells that an item has are ones that it may have."""
        if not item.cells or not item.cells <= self.slots:
            return False
        if self.shaped:
            return shapes.turn_of(item.cells) in shapes.TURNS[Item(item).shape]
        return len(item.cells) == shapes.size(Item(item).shape)

    def free(self, ignoring: Collection[str] = ()) -> Cells:
        taken = (item.cells for item in self.items if item.id not in ignoring)
        return self.slots.difference(*taken)

    def item_at(self, cell: Cell) -> Record | None:
        return next((item for item in self.items if cell in item.cells), None)

    def place_for(self, item: Record, room: Cells | None = None) -> Cells | None:
        """Return the first free place, turning the item only if it has to."""
        room = self.free([item.id]) if room is None else room
        for turn in shapes.turns_from(Item(item).shape, item.cells):
            for cells in shapes.positions(turn, room):
                return cells
        need, scattered = (
            shapes.size(Item(item).shape),
            [cell for cell in self.path if cell in room],
        )
        return (
            frozenset(scattered[:need]) if not self.shaped and 0 < need <= len(scattered) else None
        )

    def why_no_room(self, item: Record) -> str:
        name, need = self.record.name, shapes.size(Item(item).shape)
        free = len(self.free([item.id]))
        if len(self.slots) < need:
            return f"it needs {need} slots, and {name} has only {len(self.slots)}"
        if not free:
            return f"{name} is full"
        if free < need:
            return f"it needs {need} slots, and {name} has {free} free"
        return f"the {counted(free, 'free slot')} in {name} are not side by side"


def read(reader: CampaignReader, pack: Record) -> Pack:
    return Pack(pack, reader.children(pack.id), reader.setting("shapes", True))


def stashes(reader: CampaignReader) -> list[Record]:
    """Return every stash besides the party's own, the ground first."""
    others = (each for each in reader.records(["stash"]) if each.id not in FIXED_STASHES)
    return [fixed_stash(reader, GROUND), *others]


def fixed_stash(reader: CampaignReader, stash_id: str) -> Record:
    """Return the ground or the party's purse, whose record is made when it is first needed."""
    return reader.find(stash_id) or Record(
        "stash", FIXED_STASHES[stash_id], stash_id, values=reader.system.kind("stash").defaults
    )


def holder(reader: CampaignReader, holder_id: str | None) -> Record | None:
    """Return a record as `find` does, or a fixed stash that has no record yet."""
    return fixed_stash(reader, holder_id) if holder_id in FIXED_STASHES else reader.find(holder_id)


@kept
def worn(reader: CampaignReader, carrier: Record) -> tuple[Pack, ...]:
    found = (read(reader, child) for child in reader.children(carrier.id) if child.kind == "pack")
    return tuple(pack for pack in found if not is_idle(reader, pack))


def joins_unasked(system: GameData, kind: str) -> bool:
    """Return whether a carrier of a kind is with the party until they are left behind."""
    return kind == "character" or (kind != "npc" and system.gear.vehicles_join)


def travels_with_party(system: GameData, carrier: Record) -> bool:
    follower = Follower.of(system, carrier)
    return not follower.left_behind if joins_unasked(system, carrier.kind) else follower.with_party


def is_idle(reader: CampaignReader, pack: Pack) -> bool:
    """Return whether a pack is an animal's empty Pocket, which is neither shown nor filled."""
    wearer = reader.find(pack.record.parent) if pack.fixed and not pack.items else None
    animal = wearer and wearer.kind == "npc" and Follower.of(reader.system, wearer).pack_animal
    return bool(animal) and pack.record.name == reader.system.library["pocket"].name


@kept
def within(reader: CampaignReader, carrier: Record) -> Sequence[Pack]:
    """Return the packs that are worn, and then those inside them."""
    found = list(worn(reader, carrier))
    for pack in found:
        found += [read(reader, each) for each in pack.items if each.kind == "pack"]
    return found


def bare(reader: CampaignReader, carrier: Record) -> bool:
    """Return whether a carrier has only their own fixed packs, empty, and no craft begun."""
    held = (each for each in reader.children(carrier.id) if each.kind in (*GEAR, "project"))
    return all(Gear(each).fixed and not reader.children(each.id) for each in held)


def keeper_of(reader: CampaignReader, gear: Record) -> Record | None:
    """Return the carrier, stash or mission that has this gear, however deep in packs it is."""
    found = holder(reader, gear.parent)
    while found and found.kind == "pack":
        found = holder(reader, found.parent)
    return found


def carrier_of(reader: CampaignReader, gear: Record) -> Record | None:
    """Return the character or vehicle that has this gear, carried or stored."""
    keeper = keeper_of(reader, gear)
    return keeper if keeper and reader.system.kind(keeper.kind).carries else None


def outside(reader: CampaignReader, pack: Record) -> str | None:
    """Return the id of where things go that leave a pack."""
    keeper = keeper_of(reader, pack)
    return keeper.id if keeper else None


def is_at_hand(reader: CampaignReader, item: Record) -> bool:
    """Return whether an item that is in no pack is carried: it is in use, or takes no slot."""
    in_use = Equipment.of(reader.system, item).slot
    return bool(in_use or not Item(item).takes_slots) and not Gear(item).spent


@kept
def carried(reader: CampaignReader, carrier: Record) -> Sequence[Record]:
    """Return the items in a carrier's packs, those in use, and those that take no slot."""
    loose = [child for child in reader.children(carrier.id) if child.kind == "item"]
    packed = [it for pack in within(reader, carrier) for it in pack.items if it.kind == "item"]
    return packed + [item for item in loose if is_at_hand(reader, item)]


def stored(reader: CampaignReader, carrier: Record) -> list[Record]:
    """Return the items that a carrier owns and does not carry."""
    loose = [child for child in reader.children(carrier.id) if child.kind == "item"]
    return [item for item in loose if not is_at_hand(reader, item)]
