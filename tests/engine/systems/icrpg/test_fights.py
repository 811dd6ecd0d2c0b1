from collections import Counter
from itertools import product

import pytest

from support.duels import Fight, duel
from tablekeeper.engine.actions import fights, play, records, settings
from tablekeeper.engine.actions import turns as turn_actions
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.combat import lasting, turns

SPELLS = [
    {"name": "Mend", "stat": "wisdom", "does": "heal"},
    {"name": "Bolt", "stat": "intelligence", "does": "harm"},
]
MAGE = {"intelligence": 3, "spells": SPELLS, "loot": [{"name": "Wand", "focus": "implement"}]}


@pytest.fixture
def fight(tmp_path):
    with Campaign.create(tmp_path / "f.tablekeeper", "icrpg") as campaign:
        yield Fight(campaign)


def start(fight, first):
    dice = {f"dice.{each.id}": "1" for each in fight.campaign.records(["character", "npc"])}
    turn_actions.start(fight.campaign, dice | {f"dice.{first}": "10"})


def points(fight, *ids):
    return [each["hit_points"] for each in fight.campaign.several(ids)]


def effort(needs, sides, plus=0):
    """Return the chances of each amount in a turn, given the face that the d20 needs."""
    chances = Counter({0: (needs - 1) / 20})
    for face, more in product(range(1, sides + 1), range(1, 13)):
        chances[face + plus] += (20 - needs) / 20 / sides / 12
        chances[face + plus + more] += 1 / 20 / sides / 12
    return chances


@pytest.mark.parametrize(
    ("hero", "ours"),
    [({"dexterity": 3, "weapon_effort": 1}, effort(11, 6, 1)), (MAGE, effort(11, 8))],
)
def test_a_duel_is_forecast_within_its_margin_of_the_exact_odds(fight, hero, ours):
    """The hero rolls against the scene's 14, and the thug against Defense 12. She wins ties."""
    records.set_field(fight.campaign, fight.scene, "target", 14)
    fight.hero("Ada", armor=2, **hero)
    fight.foe("Thug", strength=2)
    exact = duel(ours, effort(10, 6), 10, 10, 55 / 100, each_round=True)
    found = fight.forecast(600)
    assert found.party_wins == pytest.approx(exact, abs=found.margin)


def test_a_burned_out_caster_takes_up_a_weapon(fight):
    campaign = fight.campaign
    settings.put(campaign, "arcanapunk", True)
    mab = fight.hero("Mab", **MAGE, spell_burn=3, hearts=9, hit_points=90)
    fight.foe("Thug", hearts=3, hit_points=30)
    assert fight.forecast(20).party_wins == 1
    play.roll(campaign, mab, "cast", {}, [15])
    assert turns.opening_roll(campaign.sheet(mab)) == "check"


@pytest.mark.parametrize(
    ("words", "title", "blow"),
    [("six goblins", "DEX", "Weapon d6"), ("an enforcer frame", "STR", "Weapon d6+2")],
)
def test_the_librarys_opponents_attack_whoever_is_named(fight, words, title, blow):
    ada, bo = fight.hero("Ada"), fight.hero("Bo")
    campaign, foe = fight.campaign, fight.add(words)[0]
    start(fight, foe)
    opening = turns.opening_roll(campaign.sheet(foe))
    made = play.roll(campaign, foe, opening, {"foe": bo}, [15]).played
    assert (made.about["foe"], made.title, fights.blow(campaign)) == (bo, title, blow)
    fights.finish_turn(campaign, seed=1)
    assert [each < 10 for each in points(fight, ada, bo)] == [False, True]


def test_a_blow_is_named_only_for_an_attack_that_has_hit_and_is_not_dealt(fight):
    campaign = fight.campaign
    settings.put(campaign, "master_edition", True)
    mab, ug = fight.hero("Mab", **MAGE, dexterity=1, gun_effort=1), fight.foe("Ug")
    start(fight, mab)

    def blow(roll, face, **answers):
        play.roll(campaign, mab, roll, {"foe": ug, **answers}, [face])
        return fights.blow(campaign)

    assert [blow("check", 2), blow("check", 15, stat="charisma")] == ["", ""]
    assert [blow("check", 20), blow("cast", 15)] == ["Gun d8+d12+1", "Magic d10"]
    play.take(campaign, "then.magic", {"effort": "3"})
    assert (fights.blow(campaign), points(fight, ug)) == ("", [7])


@pytest.mark.parametrize(
    ("ours", "theirs", "ease"),
    [
        ("Hindered", "Held", "hard"),
        ("Inspired", "Held", "easy"),
        ("Held", "Exposed", "easy"),
        ("Held", "In cover", "hard"),
        ("Inspired", "In cover", "normal"),
        ("Hindered", "In cover", "hard"),
    ],
)
def test_conditions_make_a_check_easy_or_hard(fight, ours, theirs, ease):
    campaign, ada, ug = fight.campaign, fight.hero("Ada"), fight.foe("Ug")
    fights.act_upon(campaign, None, [ada], f"condition.{ours}")
    fights.act_upon(campaign, None, [ug], f"condition.{theirs}")
    plan = campaign.system.rolls["check"].plan(campaign.sheet(ada), {"foe": ug})
    assert plan.inputs["ease"] == ease


def test_a_wound_wakes_a_sleeper_and_healing_passes_over_the_unhurt(fight):
    campaign, ug, og = fight.campaign, fight.foe("Ug"), fight.foe("Og")
    fights.act_upon(campaign, None, [ug], "condition.Asleep")
    fights.act_upon(campaign, None, [ug], "harm", {"amount": "-5"})
    fights.act_upon(campaign, None, [og, ug], "harm", {"amount": "+3"})
    assert (points(fight, ug, og), campaign.get(ug)["lasting"]) == ([8, 10], ())


def test_a_spell_on_several_is_one_check_and_burns_once(fight):
    campaign = fight.campaign
    settings.put(campaign, "arcanapunk", True)
    mab, ids = fight.hero("Mab", **MAGE), fight.add("two goblins")
    bolt = fights.offers_upon(campaign, mab, ids)[0].id
    fights.act_upon(campaign, mab, ids, bolt, {"cast": "8"})
    fights.act_upon(campaign, mab, ids, bolt, {"cast": "9", "push": "1", "effort": "5 4"})
    assert (points(fight, *ids), campaign.get(mab)["spell_burn"]) == ([1, 1], 3)
    with pytest.raises(Refusal, match="stops at 4"):
        fights.act_upon(campaign, mab, ids, bolt, {"push": "1"})


def test_a_sweep_gives_each_of_the_fallen_their_own_timer(fight):
    campaign, frame = fight.campaign, fight.add("an enforcer frame")[0]
    ada, bo = (fight.hero(name, hit_points=5) for name in ("Ada", "Bo"))
    answers = {"effort": "3", "dying": "1", f"dying.{bo}": "4"}
    fights.act_upon(campaign, frame, [ada, bo], "effort", answers)
    assert [each["lasting"][0]["rounds"] for each in campaign.several([ada, bo])] == [1, 4]


def test_each_checks_against_a_hazard(fight):
    campaign, ada, bo = fight.campaign, fight.hero("Ada", dexterity=2), fight.hero("Bo")
    answers = {"stat": "dexterity", "amount": "6", "or": "Hindered"}
    answers |= {f"check.{each}": "10" for each in (ada, bo)}
    fights.act_upon(campaign, None, [ada, bo], "resist", answers)
    assert points(fight, ada, bo) == [10, 4]
    assert list(map(lasting.words, campaign.get(bo)["lasting"])) == ["Hindered"]


def test_a_group_takes_its_turn_and_the_end_gives_no_experience(fight):
    ada, bo = (fight.hero(name, hearts=9, hit_points=90) for name in ("Ada", "Bo"))
    campaign, goblins = fight.campaign, fight.add("six goblins")
    start(fight, goblins[0])
    fights.group_turn(campaign, [bo], seed=3)
    rolls = [(it.record, it.other) for it in campaign.journal() if it.kind == "roll"]
    assert rolls[::-1] == [(each, bo) for each in goblins]
    assert (points(fight, bo)[0] < 90, turns.acting(campaign).id) == (True, ada)
    fights.act_upon(campaign, None, goblins, "harm", {"amount": "-10"})
    fights.end(campaign)
    assert (turns.running(campaign), campaign.get(ada)["experience"]) == (None, 0)
