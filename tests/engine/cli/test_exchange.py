import csv
import io
import json

from support import one
from tablekeeper.engine.actions import records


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
