"""The command that lists what a game ships."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from tablekeeper.engine import systems
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.game_data import GameData


def list_library(options: Namespace) -> None:
    entries = list(_entries(systems.load(options.game)))
    if options.json:
        written = json.dumps(entries, ensure_ascii=False)
    else:
        written = "\n".join(f"{it.get('kind') or it['list']:<14}{it['name']}" for it in entries)
    sys.stdout.buffer.write(written.encode() + b"\n")


def _entries(game: GameData) -> Iterator[Values]:
    """Yield each entry. A record has only the fields that it sets, and a row has them all."""
    for each in (it for it in game.library.values() if it.id not in game.unlisted):
        usual = game.kind(each.kind).defaults
        fields = {key: value for key, value in each.values.items() if value != usual.get(key)}
        yield {"id": each.id, "name": each.name, "kind": each.kind, "fields": fields}
    for list_id, rows in game.presets.items():
        for row, key in zip(rows, game.preset_ids[list_id], strict=True):
            (_, name), *columns = row.items()
            fields = dict(columns)
            yield {"id": key, "name": name, "list": list_id, "fields": fields}
