import pytest

from support import one
from support.sitting import offers_by_id
from tablekeeper.engine import Refusal, odds, roll
from tablekeeper.engine.actions import play, records


def check(faces, **inputs):
    return roll("operative.check", dice=faces, **{"bonus": 0, "difficulty": "risky"} | inputs)


@pytest.mark.parametrize(
    ("difficulty", "steps", "target"),
    [
        *[("routine", 0, 5), ("standard", 0, 7), ("risky", 0, 9), ("critical", 0, 11)],
        *[("critical", -1, 9), ("routine", -2, 5), ("risky", 3, 11)],
    ],
)
def test_targets(difficulty, steps, target):
    assert check([3, 4], difficulty=difficulty, steps=steps)["target"] == target


@pytest.mark.parametrize(
    ("margin", "outcome"),
    [
        *[(3, "clean"), (2, "minor_cost"), (1, "minor_cost"), (0, "at_cost")],
        *[(-1, "major_cost"), (-2, "major_cost"), (-3, "fail")],
    ],
)
def test_outcome_bands(margin, outcome):
    assert check([4, 5], bonus=margin)["outcome"] == outcome


def test_a_natural_two_is_a_catastrophe_whatever_the_total():
    assert check([1, 1], bonus=6, difficulty="routine")["outcome"] == "catastrophe"


@pytest.mark.parametrize(
    ("inputs", "penalty"),
    [
        ({"stat": "cover", "stress": 2}, 0),
        ({"stat": "cover", "stress": 3}, -1),
        ({"stat": "tech", "stress": 4}, 0),
        ({"stat": "cover", "stress": 5}, -1),
        ({"stat": "tech", "stress": 6}, -1),
        ({"stat": "grit", "wounds": 1}, 0),
        ({"stat": "grit", "wounds": 2}, -1),
        ({"stat": "grit", "wounds": 2, "physical": "no"}, 0),
        ({"stat": "tech", "wounds": 2, "physical": "yes"}, 0),
        ({"stat": "tech", "wounds": 3}, 0),
        ({"stat": "tech", "wounds": 3, "physical": "yes"}, -1),
        ({"stat": "cover", "wounds": 4}, -2),
        ({"stat": "reflex", "stress": 5, "wounds": 4}, -3),
    ],
)
def test_penalties(inputs, penalty):
    assert check([3, 4], **inputs)["total"] == 7 + penalty


def test_odds_count_the_thirty_six_throws():
    # With +2 against 9 the dice need a 7. Ways to throw 10-12, 8-9, 7, 5-6, 3-4 and 2:
    ways = {"clean": 6, "minor_cost": 9, "at_cost": 6, "major_cost": 9, "fail": 5, "catastrophe": 1}
    chances = odds("operative.check", bonus=2, difficulty="Risky")
    assert chances == pytest.approx({outcome: count / 36 for outcome, count in ways.items()})


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"bonus": 1}, "needs difficulty"),
        ({"bonus": "x", "difficulty": "risky"}, "whole number"),
        ({"bonus": 1, "difficulty": "hard"}, "routine, standard, risky or critical"),
        ({"bonus": 1, "difficulty": "risky", "stress": 7}, "from 0 to 6"),
        ({"bonus": 1, "difficulty": "risky", "luck": 1}, "no input “luck”"),
    ],
)
def test_bad_inputs(inputs, cause):
    with pytest.raises(Refusal, match=cause):
        odds("operative.check", **inputs)


@pytest.fixture
def spy(campaign):
    return records.create(campaign, "character", "Spy")


@pytest.mark.parametrize(
    ("faces", "difficulty", "size"),
    [
        *[([5, 5], "risky", 1), ([4, 5], "risky", 1), ([4, 4], "risky", 2)],
        *[([1, 1], "routine", 1), ([1, 2], "standard", 1), ([1, 2], "risky", 2)],
        ([1, 2], "critical", 3),
    ],
)
def test_the_size_of_a_cost(campaign, spy, faces, difficulty, size):
    play.roll(campaign, spy, "check", {"difficulty": difficulty}, faces)
    play.take(campaign, "cost.heat")
    assert campaign.get(spy)["heat"] == size


def test_a_clean_success_offers_nothing(campaign, spy):
    play.roll(campaign, spy, "check", {}, [6, 6])
    assert offers_by_id(campaign) == {}


def test_time_ticks_the_chosen_clock_and_a_second_cost_is_minor(campaign, spy):
    for name in ("Alarm", "Dawn"):
        records.create(campaign, "clock", name)
    play.roll(campaign, spy, "check", {}, [4, 4])
    play.take(campaign, "cost.time", {"clock": one(campaign, "Dawn").id})
    play.take(campaign, "cost.stress")
    assert [one(campaign, name)["filled"] for name in ("Alarm", "Dawn")] == [0, 2]
    assert campaign.get(spy)["stress"] == 1
    with pytest.raises(Refusal, match="no longer open"):
        play.take(campaign, "cost.heat")


@pytest.mark.parametrize(("again", "outcome"), [([6, 6], "clean"), ([1, 1], "major_cost")])
def test_a_fate_reroll_keeps_the_better_outcome(campaign, spy, again, outcome):
    play.roll(campaign, spy, "check", {}, [4, 4])
    play.take(campaign, "fate.reroll", faces=again)
    assert play.open_roll(campaign).played.result.outcome == outcome
    assert campaign.get(spy)["fate"] == 1


def test_fate_downgrades_a_catastrophe_unless_there_is_none(campaign, spy):
    play.roll(campaign, spy, "check", {}, [1, 1])
    play.take(campaign, "fate.downgrade")
    assert play.open_roll(campaign).played.result.outcome == "fail"
    records.set_field(campaign, spy, "fate", 0)
    with pytest.raises(Refusal, match="no Fate left"):
        play.take(campaign, "fate.reroll")


@pytest.mark.parametrize(
    ("faction", "names"),
    [
        ("agency", ["Idealistic", "Worn", "Cynical", "Broken"]),
        ("syndicate", ["Professional", "Compromised", "Corrupted", "Transformed"]),
        ("independent", ["Professional", "Compromised", "Corrupted", "Transformed"]),
    ],
)
def test_the_moral_track_follows_the_faction(campaign, spy, faction, names):
    records.set_field(campaign, spy, "faction", faction)
    for level, name in enumerate(names):
        records.set_field(campaign, spy, "moral", level)
        assert campaign.sheet(spy).read("moral").note == name


@pytest.mark.parametrize(
    ("field", "start", "most"),
    [
        *[("tactics", 0, 4), ("sea", 0, 2), ("stress", 0, 6), ("wounds", 0, 4)],
        *[("heat", 0, 6), ("trust", 3, 6), ("moral", 0, 3), ("fate", 2, 3)],
    ],
)
def test_starting_values_and_ranges(campaign, spy, field, start, most):
    assert campaign.get(spy)[field] == start
    records.set_field(campaign, spy, field, most)
    with pytest.raises(Refusal, match=f"from 0 to {most}, not {most + 1}"):
        records.set_field(campaign, spy, field, most + 1)
