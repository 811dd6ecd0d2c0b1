"""Writing the JSON form."""

import base64
import json

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange.selection import Choice, Selection
from tablekeeper.engine.progress import Progress, quietly
from tablekeeper.engine.rules.fields import Derived, Link
from tablekeeper.engine.rules.journal import Entry
from tablekeeper.engine.rules.records import Record, Value
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.table import Table

FORMAT = "tablekeeper"
VERSION = 1
OUTSIDE_FIELDS = ("notes", "gm_notes")
"""Fields that the form keeps beside `fields` instead of inside it."""


def document(
    campaign: Campaign, kind: str | None = None, *, players: bool = False
) -> dict[str, Value]:
    """The whole campaign or, given a kind, those records with all that they hold."""
    return of(campaign, Selection(campaign, Choice(kind, players=players)))


def of(campaign: Campaign, chosen: Selection, progress: Progress = quietly) -> dict[str, Value]:
    table, records, library = chosen.table, chosen.records, chosen.library
    settings = campaign.settings() if chosen.everything else {}
    if chosen.players:
        settings = {key: table.setting(key) for key in settings if key == "name"}
    ids = {record.id for record in records + library}
    pictures = sorted({record.picture for record in records + library if record.picture})
    journal = table.journal()[::-1] if chosen.everything else []
    written = []
    for done, record in enumerate(records):
        progress(done, len(records))
        written.append(_record(table, record, ids))
    return {
        "format": FORMAT,
        "version": VERSION,
        "system": campaign.system.id,
        "settings": settings,
        "records": written,
        "library": [_record(table, record, ids) for record in library],
        "journal": [_entry(entry, ids) for entry in journal],
        "pictures": {key: base64.b64encode(table.picture(key) or b"").decode() for key in pictures},
    }


def _record(table: Table, record: Record, ids: set[str]) -> dict[str, Value]:
    sheet = Sheet(table, record)
    fields = {key: value for key, value in record.values.items() if key not in OUTSIDE_FIELDS}
    derived = {}
    for field in sheet.kind.fields.values():
        if isinstance(field, Derived) and record.values and not field.secret:
            derived[field.id] = sheet[field.id]
        elif isinstance(field, Link) and field.id in fields:
            targets = [target for target in record[field.id] if target in ids]
            fields[field.id] = targets if field.many else next(iter(targets), None)
    parent = record.parent if record.parent in ids else None
    cells = sorted(record.cells) if parent else []
    return {
        "id": record.id,
        "kind": record.kind,
        "name": record.name,
        "parent": parent,
        "visibility": str(record.visibility),
        "tags": list(record.tags),
        "fields": json.loads(json.dumps(fields)),
        **{key: record[key] for key in OUTSIDE_FIELDS if key in record.values},
        **({"cells": [list(cell) for cell in cells]} if record.kind == "item" else {}),
        "picture": record.picture,
        "origin": record.origin,
        "mentions": {
            key: target for key, target in sorted(record.mentions.items()) if target in ids
        },
        "derived": derived,
    }


def _entry(entry: Entry, ids: set[str]) -> dict[str, Value]:
    return {
        "id": entry.id,
        "at": entry.at.isoformat(),
        "night": entry.night,
        "kind": entry.kind,
        "record": entry.record if entry.record in ids else None,
        "other": entry.other if entry.other in ids else None,
        "cause": entry.cause,
        "data": entry.data,
    }
