"""NPCs who are added by a name or by a number."""

import pytest

from support import one
from tablekeeper.engine.actions import npc_groups, records
from tablekeeper.engine.campaign import Campaign


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("Three works guards", [f"Salt works guard {n}" for n in (1, 2, 3)]),
        ("Three guards", [f"Guard {n}" for n in (1, 2, 3)]),
        ("2 x dockers", ["Docker 1", "Docker 2"]),
        ("two spies", ["Spy 1", "Spy 2"]),
        ("Tenzing Dorje", ["Tenzing Dorje"]),
    ],
)
def test_a_number_makes_copies_with_their_own_tracks(sample, typed, made):
    scene = one(sample, "The choir loft").id
    before = sample.get(scene)["cast"]
    ids = npc_groups.add_npcs(sample, typed, scene)
    records.set_field(sample, ids[0], "wounds", 2)
    assert [(each.name, each["wounds"]) for each in sample.several(ids)] == [
        (name, 0 if number else 2) for number, name in enumerate(made)
    ]
    assert sample.get(scene)["cast"] == (*before, *ids)


@pytest.mark.parametrize(
    ("typed", "singular"),
    [
        ("two wolves", "Wolf"),
        ("two thieves", "Thief"),
        ("two midwives", "Midwife"),
        ("two slaves", "Slave"),
        ("two zombies", "Zombie"),
        ("two spies", "Spy"),
        ("two foxes", "Fox"),
        ("two watchmen", "Watchman"),
    ],
)
def test_a_group_is_named_in_the_singular(campaign, typed, singular):
    made = npc_groups.add_npcs(campaign, typed)
    assert [campaign.get(each).name for each in made] == [f"{singular} 1", f"{singular} 2"]


def test_a_known_npc_joins_a_scene_and_is_not_made_twice(campaign):
    scene = records.create(campaign, "scene", parent=records.create(campaign, "mission"))
    wolf = records.create(campaign, "npc", "Winter wolf")
    assert npc_groups.add_npcs(campaign, "winter wolf ", scene) == [wolf]
    assert campaign.get(scene)["cast"] == (wolf,)
    assert npc_groups.add_npcs(campaign, "Winter wolf", scene) != [wolf]


def test_a_group_is_copied_from_a_numbered_npc_who_is_still_standing(tmp_path):
    with Campaign.create(tmp_path / "c.tablekeeper", "savage_worlds") as campaign:
        for name, wounds in (("Pirate 1", 1), ("Pirate 2", 0)):
            records.create(campaign, "npc", name, {"vigor": "d10", "wounds": wounds})
        made = campaign.several(npc_groups.add_npcs(campaign, "two pirates"))
        assert [(each.name, each["vigor"], each["wounds"]) for each in made] == [
            ("Pirate 3", "d10", 0),
            ("Pirate 4", "d10", 0),
        ]
        records.change(campaign, made[0].id, "bennies", 1)
        assert campaign.journal(1)[0].data["field"] == "bennies"


def test_each_scene_numbers_its_own_foes_and_a_namesake_who_joins_is_renumbered(campaign):
    mission = records.create(campaign, "mission", "Customs")
    gate, hall = (records.create(campaign, "scene", it, parent=mission) for it in ("Gate", "Hall"))
    runner, _ = npc_groups.add_npcs(campaign, "two guards", gate)
    first, _ = npc_groups.add_npcs(campaign, "two guards", hall)
    npc_groups.add_like(campaign, first, hall)
    records.set_field(campaign, hall, "cast", [runner, *campaign.get(hall)["cast"]])
    names = [
        [it.name for it in campaign.several(campaign.get(key)["cast"])] for key in (gate, hall)
    ]
    assert names == [["Guard 4", "Guard 2"], ["Guard 4", "Guard 1", "Guard 2", "Guard 3"]]
