import icepool
import pytest

from tablekeeper.engine import Refusal, systems
from tablekeeper.engine.systems.basic_fantasy import monsters, tables

ROLLS = systems.load("basic_fantasy").rolls


def test_ability_bonuses():
    bonuses = [tables.ability_bonus(score) for score in range(3, 19)]
    assert bonuses == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("calling", "level", "experience", "attack", "castings"),
    [
        ("cleric", 2, 1_500, 1, [1, 0, 0, 0, 0, 0]),
        ("cleric", 12, 450_000, 6, [4, 4, 3, 2, 2, 1]),
        ("fighter", 8, 120_000, 6, [0] * 6),
        ("fighter", 20, 1_560_000, 10, [0] * 6),
        ("magic_user", 5, 20_000, 2, [2, 2, 1, 0, 0, 0]),
        ("magic_user", 20, 1_950_000, 7, [6, 5, 5, 4, 4, 3]),
        ("thief", 10, 225_000, 5, [0] * 6),
        ("fighter_magic_user", 4, 18_000, 3, [2, 2, 0, 0, 0, 0]),
    ],
)
def test_a_class_by_level(calling, level, experience, attack, castings):
    assert tables.experience_for(calling, level) == experience
    assert tables.attack_bonus(calling, level) == attack
    assert [tables.castings(calling, level, each) for each in range(1, 7)] == castings


def test_no_save_worsens_with_a_level():
    for calling in tables.CALLINGS:
        for which in tables.SAVES:
            needed = [tables.save(calling, level, which) for level in range(1, 21)]
            assert needed == sorted(needed, reverse=True)


def test_thief_skills_and_turning():
    at = [[tables.thief_skill(name, level) for name in tables.THIEF_SKILLS] for level in (10, 20)]
    assert at == [[68, 63, 74, 68, 89, 53, 65], [88, 83, 99, 93, 99, 73, 95]]
    assert [tables.turning(1, column) for column in range(1, 5)] == [13, 17, 19, 21]
    assert [tables.turning(12, column) for column in range(1, 10)] == [
        0,
        1,
        1,
        3,
        7,
        11,
        15,
        18,
        20,
    ]


@pytest.mark.parametrize(
    ("written", "dice", "attack", "worth"),
    [
        ("1/2", "1d4", 0, 10),
        ("½", "1d4", 0, 10),
        ("1 hp", "1", 0, 10),
        ("1−1", "1d8-1", 0, 10),
        ("3-1", "3d8-1", 3, 145),
        ("4**", "4d8", 4, 320),
        ("12+3*", "12d8+3", 10, 1975),
        ("20**", "20d8", 13, 5650),
    ],
)
def test_hit_dice_give_hit_points_an_attack_bonus_and_experience(
    fight, written, dice, attack, worth
):
    fight.set("Mudge", hit_dice=written)
    assert monsters.hit_dice(written).dice == dice
    assert (fight["Mudge"]["attack_bonus"], fight["Mudge"]["xp"]) == (attack, worth)


def test_saves_follow_class_race_and_save_as_and_can_be_overridden(fight):
    def saves(name):
        return [fight[name][each] for each in tables.SAVES]

    assert saves("Brannoc") == [11 - 4, 12 - 4, 14 - 4, 15 - 3, 16 - 4]
    assert saves("Goblin 1") == [12, 13, 14, 15, 17]
    fight.set("Goblin 1", save_as="Cleric: 1 (with Elf bonuses)", save_death=2)
    assert saves("Goblin 1") == [2, 12 - 2, 14 - 1, 16, 15 - 2]
    assert fight["Brannoc"].cause("armor_class") == "AC 17 (Chain mail 15, Shield +1, Dexterity +1)"


@pytest.mark.parametrize(("bonus", "target"), [(1, 15), (0, 30), (12, 11), (-3, 17)])
def test_attack_odds_and_the_defense_roll_that_mirrors_them(bonus, target):
    hits = icepool.d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= target))
    chance = pytest.approx(float(hits.probability(True)))
    assert ROLLS["attack"].odds({"bonus": bonus, "target": target})["success"] == chance
    assert ROLLS["defense"].odds({"bonus": target - 10, "target": 11 + bonus})["fail"] == chance


def test_morale_and_skill_odds():
    stands = float((2 @ icepool.d6 <= 7).probability(True))
    assert ROLLS["morale"].odds({"morale": 7})["success"] == pytest.approx(stands)
    assert ROLLS["skill"].odds({"chance": 35})["success"] == pytest.approx(0.35)


def test_a_hit_deals_its_damage_once_and_at_least_1(fight):
    assert fight.roll("Brannoc", "attack", [11], foe="Mudge").detail == "15 against 15"
    fight.take("deal", dice="5")
    assert (fight["Mudge"]["hit_points"], fight.offers) == (19 - 5 - 2, {})
    fight.roll("Sael", "attack", [20], foe="Mudge")
    fight.take("deal", dice="1")
    assert fight["Mudge"]["hit_points"] == 11


def test_missiles_use_dexterity_and_a_sneak_attack_doubles(fight):
    assert (
        fight.plan("Pip", "attack", weapon="Shortbow", range="long").inputs["bonus"]
        == 2 + 2 + 1 - 2
    )
    assert fight.roll("Pip", "attack", [9], foe="Mudge", sneak=True).figures["total"] == 9 + 2 + 4
    fight.take("deal", dice="4")
    assert fight["Mudge"]["hit_points"] == 19 - 8


def test_castings_run_out_and_come_back(fight):
    fight.set("Pip", hit_points=2)
    for _ in range(2):
        fight.do("Odile", "Cure Light Wounds", upon="Pip", dice="2")
    assert fight["Pip"]["hit_points"] == 8
    with pytest.raises(Refusal, match="No level 1 casting is left"):
        fight.do("Odile", "Light")
    fight.do("Odile", "Rest a night")
    assert fight["Odile"]["cast_1"] == 0


def test_a_fireball_has_a_die_for_each_level(fight):
    (fireball,) = (it for it in fight.campaign.system.presets["spells"] if it["name"] == "Fireball")
    fight.set("Sael", level=5, spells=[fireball])
    fight.do("Sael", "Fireball", upon="Mudge", dice="6 5 4 3 3", half=True)
    assert fight["Mudge"]["hit_points"] == 19 - 10


def test_a_second_blessing_adds_nothing(fight):
    fight.set("Odile", level=5, spells=[{"name": "Bless", "level": 2, "does": "bless"}])
    for _ in range(2):
        fight.do("Odile", "Bless")
    assert fight.plan("Brannoc", "attack").inputs["bonus"] == 2 + 2 + 1


def test_experience_is_shared_and_brings_a_level(fight):
    fight.set("Mudge", xp=400)
    fight.do("Mudge", "Award its XP")
    assert (fight["Odile"]["experience"], fight["Pip"]["experience"]) == (5900 + 110, 4300 + 100)
    fight.do("Odile", "Gain level 4", dice="5")
    odile = fight["Odile"]
    assert (odile["level"], odile["hit_points"], odile["hit_points_max"]) == (4, 18, 18)
    assert (odile["spells_2"], odile["next_level"]) == (1, 12_000)
