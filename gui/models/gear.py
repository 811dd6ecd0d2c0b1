"""What a character or a stash holds, and gear as the cargo of a drag."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QObject

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import packs
from tablekeeper.engine.rules.packs import Pack
from tablekeeper.engine.rules.records import Cell, Record
from tablekeeper.gui.models.rows import RowsModel
from tablekeeper.gui.session import Session

MIME_TYPE = "application/x-tablekeeper-gear"


def held_by(campaign: Campaign, holder: str | None) -> tuple[Record, ...]:
    """The packs and loose items of a carrier or a stash. None is the party's stash."""
    return campaign.children(holder) if holder else campaign.loose(packs.GEAR)


class PacksModel(RowsModel[Pack]):
    def __init__(
        self, session: Session, read: Callable[[Campaign], Iterable[Record]], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.session = session
        self._read = read
        session.changed.connect(self.reload)
        self.reload()

    def key(self, row: Pack) -> str:
        return row.record.id

    def text(self, row: Pack) -> str:
        return f"{row.record.name}, {len(row.free())} of {len(row.slots)} slots free"

    def reload(self) -> None:
        campaign = self.session.campaign
        held = (record for record in self._read(campaign) if record.kind == "pack")
        self.replace_rows([packs.read(campaign, record) for record in held])


@dataclass(frozen=True, slots=True)
class Cargo:
    session: Session
    gear: Record
    grip: Cell | None = None


class GearMime(QMimeData):
    """Its cargo is a Python object, so a drag from another program or campaign has none."""

    def __init__(self, cargo: Cargo) -> None:
        super().__init__()
        self.cargo = cargo
        self.setData(MIME_TYPE, cargo.gear.id.encode())


def cargo_of(mime: QMimeData, session: Session) -> Cargo | None:
    return mime.cargo if isinstance(mime, GearMime) and mime.cargo.session is session else None
