import re

import pytest

from tablekeeper.engine.actions import library, play
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.dice import odds
from tablekeeper.engine.rules.characters import catalogue
from tablekeeper.engine.rules.combat import groups
from tablekeeper.engine.rules.core.reader import EmptyReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.gear import weapons
from tablekeeper.engine.systems.basic_fantasy import damage, monsters, riders, tables, tactics
from tablekeeper.engine.systems.basic_fantasy.magic import spell_table

PRINTED_XP = {
    "Bat": 10,
    "Giant Centipede": 13,
    "Hobgoblin": 25,
    "Stirge": 37,
    "Wight": 175,
    "Gelatinous Cube": 280,
    "Wraith": 320,
    "Owlbear": 360,
    "Greater Basilisk": 1085,
    "Red Dragon": 1480,
    "Cloud Giant": 1975,
    "Iron Golem": 3890,
    "Dragon Turtle": 13650,
    "Giant Roc": 14250,
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("monsters") / "m.tablekeeper"
    with Campaign.create(path, "basic_fantasy") as campaign:
        return campaign.system


@pytest.fixture(scope="module")
def bestiary(game):
    sheets = [Sheet(EmptyReader(game), it) for it in game.library.values() if it.kind == "npc"]
    assert len({each.record.name for each in sheets}) == len(sheets)
    return {it.record.name: it for it in sheets if not it["capacity"]}


def test_there_are_monsters_of_every_strength(bestiary):
    assert len(bestiary) >= 150
    assert {monsters.hit_dice(it["hit_dice"]).whole for it in bestiary.values()} >= set(range(19))


def test_hit_points_are_the_average_of_the_hit_dice(bestiary):
    for name, sheet in bestiary.items():
        average = damage.average(monsters.hit_dice(sheet["hit_dice"]).dice)
        assert sheet["hit_points"] == sheet["hit_points_max"] == average, name


def test_every_save_can_be_read(bestiary):
    for name, sheet in bestiary.items():
        assert not sheet["save_as"] or monsters.save_as(sheet["save_as"]), name
        assert all(1 <= sheet[each] <= 20 for each in tables.SAVES), name


def test_every_attack_has_a_row_with_dice_or_an_effect(bestiary):
    for name, sheet in bestiary.items():
        rows = sheet["attacks"]
        for row in rows:
            assert odds.mean(row["damage"]) > 0 if row["damage"] else row["text"], name
        for word in re.findall(r"\d+ (\w+)", sheet["number_of_attacks"]):
            named = [row for row in rows if word[:3] in row["name"].lower()]
            assert len(named) == 1 or word == "spell" or (len(rows) == 1 and not named), name


def test_every_monster_can_attack_and_save_in_a_campaign(tmp_path, bestiary):
    with Campaign.create(tmp_path / "m.tablekeeper", "basic_fantasy") as campaign:
        for name, entry in bestiary.items():
            monster = library.bring(campaign, entry.record.id)
            rolls = [("save", {"against": "save_spells"})]
            aimed = (it for it in weapons.of(campaign.sheet(monster)) if not riders.of(it).unaimed)
            rolls += [("attack", {"weapon": it.id}) for it in aimed]
            for roll, answers in rolls:
                assert play.roll(campaign, monster, roll, answers).played.result.summary, name


@pytest.mark.parametrize(
    ("name", "count"),
    [("Owlbear", 3), ("Red Dragon", 3), ("Hydra", 5), ("Basilisk", 1), ("Hill Giant", 1)],
)
def test_a_forecast_makes_the_attacks_of_an_ordinary_round(bestiary, name, count):
    assert len(tactics._attacks(bestiary[name])) == count


@pytest.mark.parametrize(("name", "printed"), PRINTED_XP.items())
def test_the_derived_xp_is_what_the_rules_print(bestiary, name, printed):
    assert bestiary[name]["xp"] == printed


def test_spells_can_tell_the_undead_and_constructs(bestiary):
    for name in ("Ghast", "Ghost", "Mummy", "Spectre", "Vampire", "Wight", "Wraith"):
        assert "Undead" in bestiary[name]["role"]
    for name, sheet in bestiary.items():
        assert ("Construct" in sheet["role"]) == name.endswith(("Golem", "Statue")), name


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("goblins", "Goblin Raider"),
        ("rats", "Giant Rat"),
        ("wolves", "Wolf"),
        ("skeletons", "Skeleton"),
        ("orcs", "Orc"),
        ("ogre", "Ogre"),
        ("hobgoblins", "Hobgoblin"),
        ("dire wolves", "Dire Wolf"),
        ("lizardmen", "Lizardman"),
    ],
)
def test_a_group_is_of_the_usual_monster(game, written, name):
    assert groups.in_library(game, written).name == name


@pytest.mark.parametrize("written", ["bones", "water", "stones", "trees", "widow", "monsters"])
def test_an_everyday_word_is_no_monster(game, written):
    assert groups.in_library(game, written) is None


@pytest.mark.parametrize(
    ("name", "dice", "to_hit", "castings"),
    [
        ("Acolyte", "2d6", 1, [1]),
        ("Priest", "6d6", 3, [2, 2, 1]),
        ("Apprentice", "2d4", 1, [2]),
        ("Wizard", "7d4", 3, [3, 2, 2, 1]),
    ],
)
def test_the_human_casters_follow_their_class(game, bestiary, name, dice, to_hit, castings):
    sheet = bestiary[name]
    assert (monsters.hit_dice(sheet["hit_dice"]).dice, sheet["attack_bonus"]) == (dice, to_hit)
    assert [it for level in range(1, 7) if (it := sheet[f"spells_{level}"])] == castings
    levels = [level for level, count in enumerate(castings, 1) for _ in range(count)]
    assert [row["level"] for row in sheet["spells"]] == levels
    casters = {it["name"]: it["casters"].lower() for it in game.presets["spells"]}
    for row in sheet["spells"]:
        assert f"{sheet['casts_as'].replace('_', '-')} {row['level']}" in casters[row["name"]]


def test_a_search_finds_clerics_and_reversed_spells(game):
    def found(entries, words):
        return [each.name for each in catalogue.matching(entries, words, {})]

    assert found(catalogue.of_kinds(game, ["npc"]), "cleric")[:2] == ["Acolyte", "Priest"]
    book = catalogue.of_list(game, game.kind("npc").field("spells"))
    assert found(book, "cause light")[0] == "Cause Light Wounds"
    assert "Continual Light" in found(book, "continual darkness")
    names = {each.name for each in book}
    assert {it.reverse for it in map(spell_table.find, names) if it and it.reverse} <= names
