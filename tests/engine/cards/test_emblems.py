import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tablekeeper.engine.actions import characters, gear, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import content, emblems
from tablekeeper.engine.rules import icons

ROOT = Path(__file__).parents[3]
POWERS = ("spells", "talents", "powers", "edges", "abilities", "special_abilities", "sfx")


@pytest.mark.parametrize(
    ("group", "texts", "icon"),
    [
        ("creature", ["Cinder hound", "Lesser demon"], "mdi:paw"),
        ("creature", ["Skeleton 12"], "mdi:skull"),
        ("creature", ["Giant spiders #2"], "mdi:spider"),
        ("creature", ["Hellhounds"], "mdi:paw"),
        ("creature", ["Watchmen"], "mdi:shield"),
        ("creature", ["Dragon cultist"], "mdi:pentagram"),
        ("creature", ["Demon lord"], "own:demon"),
        ("creature", ["Sael", "", "magic_user"], "mdi:wizard-hat"),
        ("creature", ["The Old Man", "Hacker"], "mdi:laptop"),
        ("creature", ["The Old Man", "Grumpy"], "mdi:account"),
        ("creature", ["Ysolde", "Grumpy"], ""),
        ("creature", [], ""),
        ("vehicle", ["Sports coupé"], "mdi:car-sports"),
        ("vehicle", ["Marigold", "A yellow floatplane"], "mdi:airplane"),
        ("power", ["Light"], "mdi:white-balance-sunny"),
        ("power", ["Sleep 1"], "mdi:sleep"),
        ("power", ["Cure Light Wounds"], "mdi:heart-plus"),
        ("power", ["Wall of Fire"], "mdi:fire"),
        ("power", ["Protection from Fire"], "mdi:shield"),
        ("power", ["Anti-Magic Shell"], "mdi:star-off"),
        ("power", ["Pole Weapon Style"], "mdi:spear"),
        ("power", ["Through and through"], "mdi:crosshairs"),
        ("place", ["Saint Orrin's Priory"], "mdi:church"),
        ("place", ["Thieves' Guild"], "mdi:domino-mask"),
    ],
)
def test_the_first_text_with_a_known_word_chooses(group, texts, icon):
    assert emblems.guess(group, *texts) == icon


@pytest.mark.parametrize("group", ["creature", "vehicle", "power", "place"])
def test_each_word_is_listed_once_and_finds_its_icon(group):
    listed = icons.emblems(group).words
    pairs = [(word, icon) for icon, words in listed.items() for word in words]
    assert [word for word, count in Counter(word for word, _ in pairs).items() if count > 1] == []
    assert [word for word, _ in pairs if not re.fullmatch(r"[a-z0-9]+( [a-z]+)*", word)] == []
    assert [word for word, icon in pairs if emblems.guess(group, word) != icon] == []


def test_the_npcs_vehicles_and_powers_that_ship_have_an_emblem():
    library, samples = [], []
    for path in ROOT.glob("engine/systems/*/library*.toml"):
        library += tomllib.loads(path.read_text("utf-8")).values()
    for path in ROOT.glob("resources/samples/*.json"):
        samples += json.loads(path.read_text("utf-8"))["records"]
    wanted = [("power", each["name"]) for each in library if each.get("list") in POWERS]
    for each in library + samples:
        fields = each.get("fields", {})
        rows = (row for key in POWERS for row in fields.get(key, ()))
        wanted += [("power", row if isinstance(row, str) else row["name"]) for row in rows]
        if group := {"npc": "creature", "vehicle": "vehicle"}.get(each.get("kind")):
            texts = [fields.get(key, "") for key in ("role", "concept", "model")]
            wanted.append((group, each["name"], *texts, each.get("notes", "")))
    assert len(wanted) > 600
    unknown = [each[1] for each in wanted if not emblems.guess(*each)]
    assert unknown == []


@pytest.mark.parametrize(
    ("game", "values", "icon"),
    [
        ("savage_worlds", {}, "mdi:sword"),
        ("savage_worlds", {"ammunition": "Cartridge"}, "mdi:pistol"),
        ("savage_worlds", {"ammunition": "Cartridge", "used_in": "two_hands"}, "own:lever-rifle"),
        ("savage_worlds", {"ammunition": "Arrow"}, "mdi:bow-arrow"),
        ("savage_worlds", {"range": "12/24/48"}, "mdi:crosshairs"),
        ("genesys", {"range": "engaged"}, "mdi:sword"),
        ("genesys", {"range": "long"}, "mdi:crosshairs"),
        ("age", {"ranged": True}, "mdi:crosshairs"),
    ],
)
def test_a_weapon_that_shoots_is_no_sword_whatever_its_name(tmp_path, game, values, icon):
    with Campaign.create(tmp_path / "a.tablekeeper", game) as campaign:
        made = records.create(campaign, "item", "Old Betsy", {"category": "weapon", **values})
        assert content.emblem(campaign.sheet(made))[0] == icon


def test_a_tracker_is_known_by_what_she_shoots_with(tmp_path):
    with Campaign.create(tmp_path / "a.tablekeeper", "savage_worlds") as campaign:
        tracker = records.create(campaign, "npc", "Tracker")
        assert content.emblem(campaign.sheet(tracker))[0] == "mdi:bow-arrow"
        gear.add(campaign, "item", "Winchester", {"category": "weapon"}, tracker)
        assert content.emblem(campaign.sheet(tracker))[0] == "own:lever-rifle"


def test_a_soldier_with_a_gun_and_no_sword_is_known_by_the_gun(tmp_path):
    with Campaign.create(tmp_path / "a.tablekeeper", "savage_worlds") as campaign:
        soldier = records.create(campaign, "npc", "Soldier")
        seen = [content.emblem(campaign.sheet(soldier))[0]]
        for weapon in ("Musket", "Longsword"):
            gear.add(campaign, "item", weapon, {"category": "weapon"}, soldier)
            seen.append(content.emblem(campaign.sheet(soldier))[0])
        assert seen == ["mdi:sword-cross", "own:musket", "mdi:sword-cross"]


@pytest.mark.parametrize("game", ["operative", "trinity", "cortex"])
def test_each_calling_of_a_modern_game_has_an_emblem_of_its_time(tmp_path, game):
    unfit = {"mdi:sword-cross", "mdi:sword", "mdi:bow-arrow", "mdi:account"}
    with Campaign.create(tmp_path / "a.tablekeeper", game) as campaign:
        made = characters.make(campaign, count=16, seed=1)
        assert not unfit & {content.emblem(campaign.sheet(each))[0] for each in made}
