"""The tracks of a group of foes, side by side under one stat block."""

import pytest

from tablekeeper.engine import systems
from tablekeeper.engine.actions import npc_groups, records
from tablekeeper.engine.cards.blocks import Boxes, BoxRun
from tablekeeper.engine.cards.booklet import chapters
from tablekeeper.engine.cards.booklet_blocks import StatBlock, Title
from tablekeeper.engine.cards.field_blocks import PrintMode, box_run
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.engine.rules.story import persons


@pytest.mark.parametrize("game", systems.ids())
def test_seven_copies_have_one_stat_block_and_at_most_one_entry(tmp_path, game):
    with new_campaign(tmp_path / "a.tablekeeper", game, sample=True) as campaign:
        mission = records.create(campaign, "mission", "Raid")
        scene = records.create(campaign, "scene", "Brawl", parent=mission)
        npcs = campaign.records(["npc"])
        foe = [it for it in npcs if not persons.lacks_stats(campaign.system, it)][-1]
        plain = records.duplicate(campaign, foe.id)
        records.rename(campaign, plain, "Thug")
        npc_groups.add_copies(campaign, plain, 7, scene)
        made = chapters.booklet(campaign.sheet(mission), PrintMode(), "")
    items = [item for chapter in made.chapters for item in chapter.items]
    (block,) = (it for it in items if isinstance(it, StatBlock) and "Thug" in it.title)
    assert block.title == "Thug ×7"
    assert [it.text for it in items if isinstance(it, Title) and "Thug" in it.text] in (
        [],
        ["Thug ×7"],
    )
    assert not any(isinstance(each, Boxes) for each in block.blocks)
    for run in (each for each in block.blocks if isinstance(each, BoxRun)):
        assert [each.label for each in run.tracks] == [f"#{n}" for n in range(1, 8)]


@pytest.mark.parametrize(
    ("track", "brief"),
    [
        (Boxes("A", 0, 5, "5 / 5"), Boxes("A", 0, 5, "5")),
        (Boxes("A", 0, 5, "____ / 5"), Boxes("A", 0, 5, "5")),
        (Boxes("A", 2, 5, "3 / 5"), Boxes("A", 2, 5, "3/5")),
        (Boxes("A", 2, 30, "28 / 30"), Boxes("A", 0, 0, "28/30 _____")),
        (Boxes("A", 0, 0, "80 / 80   now ______"), Boxes("A", 0, 0, "80 _____")),
        (Boxes("A", 0, 6, "Steady"), Boxes("A", 0, 6)),
        (Boxes("A", 3, 6, "Shaky"), Boxes("A", 3, 6, "Shaky")),
    ],
)
def test_a_track_in_a_run_says_only_what_is_needed(track, brief):
    assert box_run("HP", [track]).tracks == (brief,)
