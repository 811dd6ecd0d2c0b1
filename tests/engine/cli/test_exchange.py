import csv
import io
import json
import re

import pytest

from support import one
from tablekeeper.engine.actions import records
from tablekeeper.engine.base import limits


def test_a_dry_run_shows_the_match_and_a_flag_corrects_it(command, campaign, tmp_path):
    (path := tmp_path / "folk.csv").write_text("name,muscle\nPike,3\n")
    code, out, error = command("import", campaign.path, path, "--dry-run")
    assert (code, "column “muscle”: keep\nadd npc: Pike" in out, "“muscle”" in error) == (
        0,
        True,
        True,
    )
    for flag, cause in (("brawn=grit", "column “brawn”"), ("muscle=luck", "cannot hold “luck”")):
        code, _, error = command("import", campaign.path, path, "--column", flag)
        assert (code, cause in error) == (1, True)
    assert command("import", campaign.path, path, "--column", "Muscle=grit", "--hidden")[::2] == (
        0,
        "",
    )
    out = command("export", campaign.path, "--format", "csv", "--kind", "npc")[1]
    (row,) = csv.DictReader(io.StringIO(out))
    assert (row["name"], row["grit"], row["visibility"]) == ("Pike", "3", "hidden")
    assert command("export", campaign.path, "--format", "markdown")[0] == 1


def test_one_bad_file_stops_them_all(command, campaign, tmp_path):
    (good := tmp_path / "a.md").write_text("Fine")
    (bad := tmp_path / "b.json").write_text('{"entries": [7]}')
    code, _, error = command("import", campaign.path, good, bad)
    assert (code, "b.json: Entry 0 must be an object" in error) == (1, True)
    assert campaign.records() == ()


def test_records_from_another_campaign(command, campaign, sample, worlds):
    records.create(worlds, "lore", "Old road", {"keys": ["road"]})
    assert command("import", campaign.path, sample.path, "--name", "dov arendt")[0] == 0
    assert command("import", campaign.path, sample.path, "--name", "Nobody")[0] == 1
    code, _, error = command("import", campaign.path, worlds.path)
    assert (code, "campaign of Worlds That Remember" in error) == (0, True)
    campaign.refresh()
    assert [each.name for each in campaign.records(["character", "npc"])] == ["Dov Arendt"]
    assert one(campaign, "Old road")["keys"] == ({"key": "road"},)
    assert campaign.journal() == []
    own = json.loads(command("export", campaign.path, "--name", "Dov Arendt", "--own")[1])
    (dov,) = (each for each in own["records"] if each["kind"] == "character")
    assert dov["fields"]["secret"] == one(sample, "Dov Arendt")["secret"]


def test_standard_input_past_the_limit_is_refused_not_cut_short(command, campaign, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_BYTES", 2**20)
    whole = b'[{"kind": "npc", "name": "Pike"}]'.ljust(2**20)
    for data, code, count in ((whole + b"[]", 1, 0), (whole, 0, 1)):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        status, _, error = command("import", campaign.path, "-")
        campaign.refresh()
        assert (status, len(campaign.records(["npc"]))) == (code, count)
        assert ("over 1 MiB" in error) == bool(code)


def test_a_card_style_is_not_taken_for_a_record(command, campaign, tmp_path):
    (path := tmp_path / "mine.cardstyle").write_text('{"name": "Mine", "frame": "plain"}')
    for flags in ((), ("--kind", "card_style")):
        code, _, error = command("import", campaign.path, path, *flags)
        assert (code, "This is a card style" in error) == (1, True)


@pytest.mark.parametrize(
    ("sort", "foundry_type", "more"), [("Item", "talent", {}), ("Actor", "npc", {"items": []})]
)
def test_a_foundry_document_of_a_chosen_kind_keeps_nothing_of_the_guess(
    command, campaign, tmp_path, sort, foundry_type, more
):
    document = {"name": "Retort", "type": foundry_type, "img": "a.png", "system": {}, **more}
    (path := tmp_path / "retort.json").write_text(json.dumps({**document, "effects": []}))
    flag = f"{sort} {foundry_type}=card"
    code, _, error = command("import", campaign.path, path, "--column", flag)
    assert (code, "not understood" in error) == (0, False), error
    campaign.refresh()
    card = one(campaign, "Retort")
    assert card.kind == "card"
    assert not re.search("Category|Just a person", card["notes"], re.IGNORECASE)
