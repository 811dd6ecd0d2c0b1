"""Burden, the house rule of small, tiring packs, which brings tag damage and action cards too."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader, kept
from tablekeeper.engine.rules.gear.packs import Pack
from tablekeeper.engine.rules.gear.views import Gear, TagState

SETTING = "burden_rules"


def is_on(reader: CampaignReader) -> bool:
    return SETTING not in reader.system.features or bool(reader.setting(SETTING, True))


@kept
def floor(reader: CampaignReader, carrier: Record) -> tuple[int, str]:
    """Return the floor under Fatigue, and the packs that make it up."""
    if not is_on(reader):
        return 0, ""
    packs = [child for child in reader.children(carrier.id) if child.kind == "pack"]
    heavy = [pack for pack in packs if Pack(pack).burden]
    relief = carrier.values.get("burden_relief", ())
    total = sum(Pack(pack).burden for pack in heavy) - sum(row["amount"] for row in relief)
    cause = " + ".join(f"{pack.name} {Pack(pack).burden}" for pack in heavy)
    return max(0, total), cause + "".join(f" − {row['cause']} {row['amount']}" for row in relief)


def shipped(reader: CampaignReader, entry: Record) -> Record:
    """Return a game's library entry as this campaign has it: packs are larger without Burden."""
    return entry if is_on(reader) else reader.system.without_burden.get(entry.id, entry)


def enlarged(system: GameData, pack: Record) -> Record:
    """Return a pack at its size without Burden, if it has the library's name and size."""
    entry = system.library_entry("pack", pack.name) if pack.kind == "pack" else None
    if (
        entry is None
        or entry.id not in system.without_burden
        or Pack(entry).grid != Pack(pack).grid
    ):
        return pack
    larger = system.without_burden[entry.id]
    return replace(pack, values={**pack.values, **{it: larger[it] for it in ("columns", "rows")}})


def is_used_by(system: GameData, records: Iterable[Record]) -> bool:
    """Return whether any of these records has Fatigue, a tag, a card or a craft in hand."""
    return any(_uses(system, record) for record in records)


def _uses(system: GameData, record: Record) -> bool:
    if "burden_relief" in (kind := system.kind(record.kind)).fields:
        tired = "burden" in kind.fields and record.values.get("fatigue")
        return bool(tired or record.values.get("burden_relief"))
    if record.kind not in ("item", "pack"):
        return record.kind == "project"
    marked = Gear(record).tags_in(*TagState) or record.values.get("action_cards")
    return bool(marked or (record.kind == "pack" and Pack(record).lost_slots))
