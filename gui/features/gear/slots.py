"""The row of what a carrier holds and wears."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPaintEvent

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Cell, Record
from tablekeeper.engine.rules.gear import equipment
from tablekeeper.engine.rules.gear.moving.drops import Target
from tablekeeper.engine.rules.gear.views import Slot
from tablekeeper.gui.features.gear import drag, paint
from tablekeeper.gui.features.gear.dropping import DropArea
from tablekeeper.gui.features.gear.handle import Tile
from tablekeeper.gui.features.gear.pack import Landing
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.painting import paint_cached
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.campaign_model import ReadModel
from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from tablekeeper.engine.rules.gear.moving.transfers import Transfer


class Place(NamedTuple):
    carrier: str
    slot: Slot
    number: int
    item: Record | None
    words: str
    """What it says while it is empty."""


class _Places(ReadModel[Place]):
    def key(self, row: Place) -> tuple[Slot, int]:
        return row.slot, row.number

    def text(self, row: Place) -> str:
        return row.item.name if row.item else row.words


class SlotBox(DropArea):
    def __init__(self, session: Session, place: Place) -> None:
        super().__init__(session, place.carrier)
        self.place = place
        self.tile: Tile | None = None
        self.setProperty(drag.EXACT, True)
        self.setFixedSize(paint.extent(paint.ONE))

    @cached_property
    def landing(self) -> Landing:
        return Landing(self)

    def show_row(self, place: Place) -> None:
        if (place.item is None, place.words) != (self.place.item is None, self.place.words):
            self.update()
        self.place, self.holder = place, place.carrier
        name = equipment.label(self.session.campaign.system, place.slot)
        self.setAccessibleName(f"{name}: {place.item.name if place.item else 'empty'}")
        if place.item:
            if self.tile is None:
                self.tile = Tile(self.session, place.item)
                self.tile.setParent(self)
                self.tile.resize(self.size())
            self.tile.show_row(place.item)
        if self.tile:
            set_shown(self.tile, place.item is not None)

    def target_at(self, position: QPointF) -> Target:
        return Target(self.holder, slot=self.place.slot)

    def show_drop(self, transfer: "Transfer | None") -> None:
        self.landing.mark(
            paint.ONE if transfer else frozenset(), bool(transfer and transfer.why_not)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.place.item is None:
            rect, words = paint.cell_rect(Cell(0, 0)), self.place.words
            paint_cached(self, words, partial(paint.draw_empty, rect=rect, words=words))


class InUse(Repeater[Place]):
    def __init__(self, session: Session, carrier: str) -> None:
        self.carrier = carrier
        model = _Places(session, self._read, None)
        super().__init__(model, partial(SlotBox, session), Flow(gap=2), reuses=True)
        model.setParent(self)
        self.setAccessibleName("In use")

    def show_carrier(self, carrier: str) -> None:
        self.carrier = carrier
        self.model.reload()

    def _read(self, campaign: Campaign) -> list[Place]:
        carrier = campaign.find(self.carrier)
        if carrier is None or not equipment.has_slots(campaign.system, carrier):
            return []
        system, found = campaign.system, []
        hands = equipment.in_use(campaign, carrier, *equipment.HANDS)
        both = any(equipment.is_two_handed(system, each) for each in hands)
        for slot in equipment.SLOTS:
            held: list[Record | None] = [*equipment.in_use(campaign, carrier, slot)]
            held += [None] * (slot is Slot.OTHER or not held)
            words = (
                "Both hands" if both and slot in equipment.HANDS else equipment.label(system, slot)
            )
            found += [Place(carrier.id, slot, n, item, words) for n, item in enumerate(held)]
        return found
