import json

import icepool
import pytest

from tablekeeper.engine import Refusal, systems
from tablekeeper.engine.actions import records


@pytest.mark.parametrize(
    ("bonus", "target"), [(0, 3), (0, 11), (3, 13), (-2, 15), (8, 21), (0, 19)]
)
def test_the_odds_agree_with_icepool(bonus, target):
    def points(a, b, stunt):
        return -1 if a + b + stunt + bonus < target else stunt * (len({a, b, stunt}) < 3)

    die = icepool.map(points, icepool.d6, icepool.d6, icepool.d6)
    roll, inputs = systems.load("age").rolls["test"], {"bonus": bonus, "target": target}
    fail, plain = float(die.probability(-1)), float(die.probability(0))
    assert roll.odds(inputs) == pytest.approx(
        {"stunt": 1 - fail - plain, "success": plain, "fail": fail}
    )
    earned = die.map({-1: 0})
    assert roll.spreads(inputs)[1].chances == pytest.approx(
        {n: float(earned.probability(n)) for n in earned.outcomes()}
    )


@pytest.mark.parametrize(
    ("dice", "outcome", "points"),
    [("5,5,1", "stunt", 1), ("6,3,3", "stunt", 3), ("2,4,5", "success", 0), ("2,2,6", "fail", 0)],
)
def test_doubles_on_a_success_give_the_last_die(command, dice, outcome, points):
    shown = json.loads(
        command("roll", "age.test", "bonus=0", "target=11", "--dice", dice, "--json")[1]
    )
    assert (shown["outcome"], shown["stunt_points"]) == (outcome, points)


def test_a_focus_adds_two_for_those_who_have_it(age):
    thief = age.hero(dexterity=2, focuses=["Dexterity (Lock Picking)", "Riding", "Darts"])
    other = age.hero("Other", dexterity=2, accuracy=1)
    wanted = {"ability": "dex (lock picking)"}
    assert age.plan(thief, "test", **wanted).reasons == ("Dexterity +2", "Lock Picking +2")
    assert age.plan(other, "test", **wanted).inputs["bonus"] == 2
    assert age.plan(thief, "test", ability="focuses.1").inputs["bonus"] == 4
    assert (
        age.plan(thief, "test", ability="focuses.2", **{"with": "dexterity"}).inputs["bonus"] == 4
    )


def test_a_rated_focus_adds_its_own_number(age):
    guardian = age.bring("forest_guardian")
    assert age.plan(guardian, "test", ability="Intelligence (Nature Lore)").inputs["bonus"] == 12


def test_an_advanced_test_adds_up_the_stunt_dice_of_successes(age):
    hero, tasks = age.hero(), [{"name": "Gate", "threshold": 10, "target": 12}]
    scene = records.create(age.campaign, "scene", "Yard", {"advanced_tests": tasks})
    age.campaign.remember("scene", scene)
    for faces in ([2, 4, 6], [1, 2, 6], [3, 5, 4]):
        if age.roll(hero, "test", faces, advanced="Gate").outcome != "fail":
            age.take("advance")
        assert "advance" not in age.offers
    (task,) = age[scene]["advanced_tests"]
    assert (task["progress"], task["tries"], task["done"]) == (10, 3, True)


@pytest.mark.parametrize(
    ("theirs", "outcome"), [("5 4 3", "success"), ("2 5 5", "fail"), ("6 6 1", "fail")]
)
def test_an_opposed_tie_goes_to_the_higher_stunt_die(age, theirs, outcome):
    hero, _ = age.hero(), age.foe()
    age.roll(hero, "test", [3, 5, 4])
    age.take("opposed", dice=theirs)
    assert age.result.outcome == outcome


def test_a_hero_point_buys_one_reroll_which_stands(age):
    hero = age.hero()
    age.roll(hero, "test", [6, 5, 4])
    assert "hero.reroll" not in age.offers
    age.rules(hero_points_rule=True)
    age.take("hero.reroll", [1, 2, 3])
    assert (age.result.outcome, age[hero]["hero_points"]) == ("fail", 2)
    assert "hero.reroll" not in age.offers


@pytest.mark.parametrize(("die", "points"), [(1, 3), (4, 6), (5, 6)])
def test_a_hero_point_adds_two_stunt_points_up_to_six(age, die, points):
    age.rules(hero_points_rule=True)
    age.roll(age.hero(), "test", [6, 6, die])
    age.take("hero.points")
    assert age.result.figures["stunt_points"] == points
    assert "hero.points" not in age.offers


def test_a_hero_point_halves_damage_and_fate_smiles_earns_one(age):
    age.rules(hero_points_rule=True)
    hero = age.hero(armor_rating=3, hero_points=1)
    age.move(hero, "health.damage", amount="14", **{f"halve.{hero}": True})
    assert (age[hero]["health"], age[hero]["hero_points"]) == (25, 0)
    age.roll(hero, "test", [4, 4, 4])
    with pytest.raises(Refusal, match="no hero points"):
        age.take("hero.reroll")
    assert age.costs == {"fate_smiles": 4}
    age.take("stunt.fate_smiles")
    assert (age[hero]["hero_points"], age.costs) == (1, {})
