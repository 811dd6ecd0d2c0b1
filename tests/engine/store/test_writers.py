"""Other programs at the same file, and a disk that will not take a write."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support import dump, one
from support.faults import capped, fill_the_disk, posix, swap_in
from tablekeeper.engine import Refusal, export_campaign
from tablekeeper.engine.actions import records
from tablekeeper.engine.base.file_errors import Displaced, FileFault, ReadOnly
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.maintenance import backups, checks, conflicts, copies
from tablekeeper.engine.store import database, outside_changes


def names(path):
    return {each["name"] for each in export_campaign(path)["records"] if each["kind"] == "npc"}


def test_two_windows_see_each_other_and_lose_nothing(campaign, monkeypatch):
    monkeypatch.setattr(outside_changes, "_TRAIL", 3)  # the second window outruns it
    records.create(campaign, "clock")
    told = []
    campaign.listeners.append(lambda changes, _: told.append(changes))
    with Campaign(campaign.path) as second:
        for number in range(4):
            made = records.create(second, "npc", f"B{number}")
        records.set_field(campaign, records.create(campaign, "npc", "A"), "notes", "first")
        assert not told[0].spares({made})
        records.set_field(campaign, made, "notes", "from the first")
        records.set_field(second, made, "gm_notes", "from the second")
        assert (second.get(made)["notes"], second.get(made)["gm_notes"]) == (
            "from the first",
            "from the second",
        )
    assert len(names(campaign.path)) == 5


def test_a_held_lock_is_refused_clearly(campaign, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    with Campaign(campaign.path) as hasty, closing(sqlite3.connect(campaign.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (lambda: records.create(hasty, "npc"), lambda: Campaign(campaign.path)):
            with pytest.raises(FileFault, match="another program is using it"):
                attempt()
        other.rollback()
        records.create(hasty, "npc", "Later")
    assert names(campaign.path) == {"Later"}


def test_a_crash_in_mid_write_leaves_no_lock_and_check_changes_nothing(sample):
    sample.close()
    before, journal = dump(sample.path), sample.path.with_name(f"{sample.path.name}-journal")
    crash = (
        "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]);"
        "d.execute('PRAGMA cache_size = 1');"
        "d.execute('UPDATE field_value SET json = hex(randomblob(900))'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, sample.path], check=True)
    torn = sample.path.read_bytes(), journal.read_bytes()
    assert checks.check(sample.path).damage == ()
    assert (sample.path.read_bytes(), journal.read_bytes()) == torn
    with Campaign(sample.path) as again:
        assert not journal.exists()
        assert dump(sample.path) == before
        records.create(again, "npc")


@pytest.fixture
def other_machine(campaign, tmp_path):
    """A version of the campaign that has gone its own way by exactly as many commits."""
    records.create(campaign, "npc", "Both")
    with Campaign(shutil.copy(campaign.path, tmp_path / "other.tablekeeper")) as other:
        records.create(other, "npc", "Ther")
    records.create(campaign, "npc", "Here")
    return other.path


@posix
@pytest.mark.parametrize(
    ("meddle", "words"),
    [
        (swap_in, "replaced by another program"),
        (shutil.copyfile, "overwritten by another program"),
        (lambda _, path: path.write_bytes(b"junk" * 9000), "overwritten"),
        (lambda _, path: path.write_bytes(b""), "overwritten"),
    ],
)
def test_a_replaced_file_is_noticed_before_the_next_write(campaign, other_machine, meddle, words):
    meddle(other_machine, campaign.path)
    theirs = campaign.path.read_bytes()
    for attempt in (lambda: records.create(campaign, "npc", "X"), campaign.undo):
        with pytest.raises(Displaced, match=words):
            attempt()
    with pytest.raises(FileFault):
        campaign.remember("page", "lore")
    assert campaign.path.read_bytes() == theirs


def test_a_file_that_was_only_touched_or_carried_forward_is_still_ours(campaign, tmp_path):
    records.create(campaign, "npc", "A")
    os.utime(campaign.path, (1, 1))
    records.create(campaign, "npc", "B")
    with Campaign(shutil.copy(campaign.path, tmp_path / "other.tablekeeper")) as other:
        records.create(other, "npc", "C")
    shutil.copyfile(other.path, campaign.path)
    records.create(campaign, "npc", "D")
    assert names(campaign.path) == set("ABCD")


@posix
def test_a_file_replaced_during_a_step_does_not_get_it(campaign, other_machine):
    def long_step():
        with campaign.step("Import"):
            records.create(campaign, "npc", "Late")
            swap_in(other_machine, campaign.path)

    with pytest.raises(Displaced):
        long_step()
    assert names(campaign.path) == {"Both", "Ther"}
    assert names(backups.keep_displaced(campaign).path) == {"Both", "Here"}


@posix
def test_a_vanished_folder_is_noticed_and_the_campaign_can_be_saved_elsewhere(tmp_path):
    (drive := tmp_path / "drive").mkdir()
    with Campaign.create(drive / "c.tablekeeper", "operative") as campaign:
        records.create(campaign, "npc", "Kept")
        shutil.rmtree(drive)
        with pytest.raises(Displaced, match="moved or deleted, or its drive is gone"):
            records.create(campaign, "npc", "Lost")
        copies.save(campaign, rescued := tmp_path / "r.tablekeeper", copies.Keep.EVERYTHING)
    assert names(rescued) == {"Kept"}


def test_a_full_disk_fails_one_action_and_the_next_works_once_there_is_room(sample):
    piet, before = one(sample, "Piet Osei"), sample.path.read_bytes()
    make_room = fill_the_disk(sample)
    with pytest.raises(FileFault, match=r"Cannot save to sample\.tablekeeper: the disk is full"):
        records.set_field(sample, piet.id, "notes", "long " * 100_000)
    assert (sample.get(piet.id), sample.undo_label) == (piet, None)
    assert sample.path.read_bytes() == before
    make_room()
    records.set_field(sample, piet.id, "notes", "long " * 100_000)
    assert len(sample.get(piet.id)["notes"]) == 500_000


@posix
def test_a_write_that_the_system_cuts_off_in_mid_commit_is_taken_back(sample):
    before = dump(sample.path)
    script = """
import pathlib
from tablekeeper.engine import Refusal, import_records
size = pathlib.Path(sys.argv[1]).stat().st_size + 8192
resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
try:
    import_records(sys.argv[1], [{"kind": "npc", "name": "Big", "notes": "long " * 100_000}])
except Refusal as refusal:
    print(refusal)
"""
    assert "Cannot save to sample.tablekeeper: the drive is full" in capped(script, sample.path)
    assert (dump(sample.path), checks.check(sample.path).damage) == (before, ())


def test_a_file_marked_read_only_opens_for_reading(sample):
    sample.path.chmod(0o444)
    before = sample.path.read_bytes()
    with Campaign(sample.path) as reading:
        assert one(reading, "Piet Osei").kind == "npc"
        with pytest.raises(ReadOnly, match="read-only"):
            records.create(reading, "npc")
    assert sample.path.read_bytes() == before


@posix
def test_a_folder_that_the_user_may_not_write_in_opens_for_reading(sample):
    """Root may write anywhere, so there the child gives that up."""
    script = """
import os, pathlib, shutil, tempfile
from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
Campaign(pathlib.Path(sys.argv[1])).close()
data = pathlib.Path(sys.argv[1]).read_bytes()
if os.getuid() == 0:
    os.setuid(65534)
with tempfile.TemporaryDirectory() as folder:
    (path := pathlib.Path(folder, "c.tablekeeper")).write_bytes(data)
    os.chmod(folder, 0o555)
    with Campaign(path) as campaign:
        try:
            records.create(campaign, "npc")
        except Refusal as refusal:
            print(len(campaign.named("Piet Osei")), refusal)
    os.chmod(folder, 0o755)
"""
    assert capped(script, sample.path).startswith("1 c.tablekeeper is read-only")


def test_conflicted_copies_are_told_from_other_files(tmp_path):
    marks = (
        " (conflicted copy 2026-03-01 101500)",
        " (Ana's conflicted copy 2026-03-01)",
        ".sync-conflict-20260301-101500-ABCDEFG",
        "_conflict-20260301-101500",
        "-DESKTOP-4F2K9QX",
        " (1)",
    )
    for mark in (*marks, "", " 2", " copy", " of Conflict", " for players"):
        (tmp_path / f"Salt [1]{mark}.tablekeeper").touch()
    found = conflicts.beside(tmp_path / "Salt [1].tablekeeper")
    assert {each.stem for each in found} == {f"Salt [1]{mark}" for mark in marks}


def test_a_refusal_of_the_rules_is_no_fault_of_the_file(campaign):
    with pytest.raises(Refusal) as refusal:
        records.create(campaign, "npc", "x" * 300)
    assert not isinstance(refusal.value, FileFault)
