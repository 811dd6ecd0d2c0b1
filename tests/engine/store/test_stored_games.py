"""A campaign of each game, and one of a user's own game, as format 1 stored them. They are never
made again: a field that a game drops or renames needs a migration."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tablekeeper.engine.campaign import Campaign

STORED = sorted((Path(__file__).parents[2] / "formats" / "games").glob("*.xz"))


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name.split(".")[0])
def test_every_stored_value_is_still_there(stored, tmp_path, command):
    (path := tmp_path / stored.stem).write_bytes(lzma.decompress(stored.read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT record, field, json FROM field_value").fetchall()
    assert rows
    with Campaign(path) as campaign:
        for record, field, written in rows:
            value, now = json.loads(written), campaign.get(record)[field]
            if isinstance(value, list) and value and isinstance(value[0], dict):
                now = [{key: new[key] for key in old} for old, new in zip(value, now, strict=True)]
            assert json.loads(json.dumps(now)) == value
    assert command("check", path)[0] == 0
