"""Makes records of Foundry's documents. One that cannot be read is left out and named."""

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted, quoted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange.common import foreign_records
from tablekeeper.engine.exchange.common.bundle import Bundle, Options, UnknownFormat
from tablekeeper.engine.exchange.common.foreign_text import Wording
from tablekeeper.engine.exchange.formats.foundry import (
    actors,
    document_kinds,
    envelope,
    files,
    journals,
    tables,
)
from tablekeeper.engine.exchange.formats.foundry.files import Found, Raw
from tablekeeper.engine.model.records import Visibility
from tablekeeper.engine.rules.characters.foreign import Data

FORMAT = "Foundry VTT"
_PLACEHOLDER = "#[CF_tempEntity]"
_READ = ("actor", "item", "table", "journal", "adventure")
_OF_THE_GUESS = {"lore": "category", "npc": "just_a_person"}
"""By kind, a field that comes from our choice of that kind and not from the file."""


def read(campaign: Campaign, found: Found, file_name: str, options: Options) -> Bundle:
    bundle = Bundle(format=FORMAT, warnings=list(found.warnings))
    file_name *= len(found.documents) == 1
    for done, raw in enumerate(found.documents):
        options.progress(done, len(found.documents))
        sort, name = files.sort_of(raw), quoted(raw.get("name") or "Unnamed")
        if sort == "folder" or raw.get("name") == _PLACEHOLDER:
            continue
        if sort not in _READ:
            what = f"is a Foundry {sort}" if sort else "is no Foundry document"
            bundle.warnings.append(f"{name} {what}, which is not imported.")
            continue
        before = len(bundle.records)
        try:
            _add(campaign, raw, found, envelope.outside_id(raw, file_name), bundle, options)
        except Refusal as refusal:
            del bundle.records[before:]
            why = str(refusal).removeprefix(f"{name}: ")
            bundle.warnings.append(f"{name} is left out. {why}")
    if not bundle.records:
        only = "Only actors, items, roll tables and journal entries are imported."
        if not bundle.warnings:
            raise UnknownFormat("This file of Foundry's holds only folders.")
        raise Refusal(" ".join([*bundle.warnings[:3], only]))
    hidden = sum(each.visibility is Visibility.HIDDEN for each in bundle.outermost())
    if hidden and not (found.is_pack and len(found.documents) == 1):  # those come by the hundred
        bundle.warnings.append(
            f"Hidden from the players, as in Foundry: {counted(hidden, 'record')}."
        )
    return bundle


def _add(
    campaign: Campaign, raw: Raw, found: Found, outside_id: str, bundle: Bundle, options: Options
) -> None:
    sort, data = files.sort_of(raw), Data(raw, wording := Wording())
    unread: list[str] = []
    if sort in ("actor", "item"):
        entry, unread = actors.read(raw, sort, campaign.system, wording)
        data.skip(f"{envelope.BOOKKEEPING} system data items effects")
        unread += foreign_records.leftovers(data, wording)
    else:
        name = " ".join(data.text("name").split())
        entry = (tables if sort == "table" else journals).read(name, data, wording)
        data.skip(envelope.BOOKKEEPING)
    if sort == "adventure":
        entry.notes += filter(None, (data.prose("caption"), data.prose("description")))
        entry.source = None
    if envelope.keep_flags(raw, wording):
        entry.warnings.append("What Foundry's modules have added is kept in its GM notes.")
    kind = options.kind or entry.kind
    if sort in ("actor", "item"):
        kind = document_kinds.chosen(
            campaign.system, f"{sort} {raw.get('type') or ''}", entry, options
        )
        if kind != entry.kind and (usual := _OF_THE_GUESS.get(entry.kind)):
            entry.fields.pop(usual, None)
    if kind != "character" and not (sort == "item" and found.is_pack):
        entry.fields.setdefault("visibility", envelope.visibility(raw))
    entry.outside_id = outside_id
    records = foreign_records.Records(campaign, bundle)
    records.add(
        entry, wording, raw, kind=kind if kind != entry.kind else None, unread=tuple(unread)
    )
