import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tablekeeper.engine import Refusal, export_campaign, new_campaign
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.store.file import FORMAT

STORED = Path(__file__).parents[2] / "formats"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "empty file"),
        (lambda path: path.write_text("Dear diary"), "not a Tablekeeper campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a Tablekeeper campaign"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Tablekeeper"),
        (lambda path: run_sql(path, "CREATE VIEW v AS SELECT 1"), "triggers or views"),
        (lambda path: run_sql(path, "DROP TABLE tag"), "tag table is missing"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(tmp_path, spoil, cause):
    new_campaign(path := tmp_path / "bad.tablekeeper")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        Campaign(path)
    assert path.read_bytes() == before


def test_a_path_with_awkward_characters_opens(tmp_path):
    new_campaign(path := tmp_path / "50% #1 & Żółć.tablekeeper")
    assert export_campaign(path)["records"] == []


def assert_holds(found, stored):
    """Later releases may add keys, but must keep every one that was stored."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(found[key], value)
    elif isinstance(stored, list):
        for pair in zip(found, stored, strict=True):
            assert_holds(*pair)
    else:
        assert found == stored


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_campaign_of_each_format_opens_whole(tmp_path, version):
    path = shutil.copy(STORED / f"{version}.tablekeeper", tmp_path)
    assert_holds(export_campaign(path), json.loads((STORED / f"{version}.json").read_text("utf-8")))
