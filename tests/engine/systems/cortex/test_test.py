"""The pool, the reading of the dice, and the odds."""

from collections import Counter
from itertools import product
from math import prod

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablekeeper.engine import Refusal, odds, roll
from tablekeeper.engine.systems.cortex import odds as pool_odds

pools = st.lists(st.sampled_from([4, 6, 8, 10, 12]), min_size=1, max_size=4)


@pytest.mark.parametrize(
    ("faces", "outcome", "total", "effect", "hitches"),
    [
        ([5, 4, 3], "success", 9, "d10", 0),
        ([3, 4, 2], "fail", 7, "d10", 0),
        ([4, 4, 4], "success", 8, "d10", 0),
        ([2, 8, 3], "success", 11, "d6", 0),
        ([2, 8, 4], "heroic", 12, "d8", 0),
        ([2, 8, 9], "heroic", 17, "d10", 0),
        ([1, 4, 4], "success", 8, "d4", 1),
        ([1, 1, 10], "success", 10, "d4", 2),
        ([1, 1, 1], "botch", 0, "d4", 3),
    ],
)
def test_reading_a_throw_against_seven(faces, outcome, total, effect, hitches):
    made = roll("cortex.test", dice=faces, pool="d6,d8,d10", against=7)
    assert [made[key] for key in ("outcome", "total", "effect", "hitches")] == [
        outcome,
        total,
        effect,
        hitches,
    ]


def test_the_opposition_has_hitches_too():
    assert roll("cortex.test", dice=[2, 3, 1, 4], pool="2d6", against="d8,d8")["target"] == 4


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"dice": [3, 4]}, "2 dice were typed, but this roll needs another d10"),
        ({"dice": [7, 4, 4]}, "A d6 shows 1 to 6, not 7"),
        ({"dice": [3, 4, 4, 4]}, "4 dice were typed, but this roll uses 3"),
        ({"against": "8,8"}, "Against must be dice"),
        ({"against": "d7"}, "must be d4, d6"),
        ({"pool": ""}, "at least one die"),
    ],
)
def test_what_does_not_fit_is_refused(given, cause):
    with pytest.raises(Refusal, match=cause):
        roll("cortex.test", **{"pool": "d6,d8,d10", "against": 7, **given})


@given(pools, pools, st.integers(1, 3))
def test_the_odds_agree_with_icepool(mine, theirs, keep):
    def total(sizes, count):
        return icepool.Pool([icepool.d(n).map({1: 0}) for n in sizes]).highest(count).sum()

    def band(a, b):
        return "botch" if a == 0 else "heroic" if a >= b + 5 else "success" if a > b else "fail"

    expected = icepool.map(band, total(mine, keep), total(theirs, 2))
    found = odds(
        "cortex.test",
        pool=[f"d{n}" for n in mine],
        against=",".join(f"d{n}" for n in theirs),
        keep=keep,
    )
    assert found == pytest.approx(
        {key: float(expected.probability(key)) for key in ("heroic", "success", "fail", "botch")},
        abs=1e-12,
    )


@given(pools)
def test_total_effect_and_hitches_together_agree_with_every_throw(sizes):
    counted = Counter()
    for faces in product(*(range(1, n + 1) for n in sizes)):
        dice = sorted((-face, n) for face, n in zip(faces, sizes, strict=True) if face > 1)
        counted[
            -sum(face for face, _ in dice[:2]),
            max([n for _, n in dice[2:]], default=4),
            faces.count(1),
        ] += 1
    assert pool_odds.joint(sizes) == pytest.approx(
        {key: n / prod(sizes) for key, n in counted.items()}
    )


def test_a_pool_is_a_die_from_each_trait_and_a_hindering_distinction_pays(squad):
    answers = {
        "attribute": "Mental",
        "skill": "Notice",
        "assets": ["Lobo X-1 armour d10", "Steam from the vents d6"],
    }
    assert squad.plan("Hawk Martel", **answers).inputs["pool"] == ("d8", "d12", "d8", "d10", "d6")
    assert squad.plan("Hawk Martel", hinder=True).inputs["pool"] == ("d6", "d4")
    squad.roll([2, 2, 2], hinder=True)
    assert squad["Hawk Martel"]["plot_points"] == 2


def test_each_kind_of_opposition(squad):
    squad.set("Hawk Martel", mental_stress="d10")
    against = {
        "d10,d10": {"difficulty": "hard"},
        "11": {"opposition": "number"},
        "d6,d6": {"opposition": "doom"},
        "d10,d8,d8": {"opposition": "foe", "foe": squad["Cinder hound"].id},
        "d8,d8,d10": {"hindrances": ["mental_stress"]},
    }
    assert [
        squad.plan("Hawk Martel", **answers).inputs["against"] for answers in against.values()
    ] == list(against)


def test_best_effect_by_hand_and_back(squad):
    assert squad.roll([4, 6, 5]).figures["effect"] == "d6"
    squad.take("read.effect")
    assert (squad.result.figures["total"], squad.result.figures["effect"]) == (9, "d10")
    squad.take("read.hand", total=["die0", "die1"], effect=["die2"])
    assert (squad.result.figures["total"], squad.result.figures["effect"]) == (10, "d8")
    with pytest.raises(Refusal, match="at most 2 dice"):
        squad.take("read.hand", total=["die0", "die1", "die2"])
    squad.take("read.total")
    assert squad.result.figures["total"] == 11


def test_a_plot_point_keeps_a_die_and_none_is_refused(squad):
    assert squad.roll([2, 3, 3]).outcome == "fail"
    squad.take("buy.keep")
    assert (
        squad.result.outcome,
        squad.result.figures["total"],
        squad["Hawk Martel"]["plot_points"],
    ) == ("success", 8, 0)
    assert squad.offers["buy.effects"].why_not == "Hawk Martel has no plot points."


def test_a_second_effect_die_is_spent_after_the_first(squad):
    squad.roll([2, 5, 4, 2], assets=["Listen up d8"])
    squad.take("buy.effects")
    squad.take("effect.Stress")
    squad.take("effect.Complication", name="Limping")
    assert squad["Cinder hound"]["physical_stress"] == "d8"
    assert squad.row("Cinder hound", "complications", "Limping")["die"] == "d6"
    assert not [key for key in squad.offers if key.startswith("effect.")]


@pytest.mark.parametrize(("old", "new"), [("", "d8"), ("d6", "d8"), ("d8", "d10"), ("d10", "d12")])
def test_larger_stress_replaces_and_any_other_steps_up(squad, old, new):
    squad.set("Cinder hound", physical_stress=old)
    squad.do("Cinder hound", "Take stress", die="d8")
    assert squad["Cinder hound"]["physical_stress"] == new


def test_past_d12_is_taken_out(squad):
    squad.set("Cinder hound", physical_stress="d12")
    squad.do("Cinder hound", "Take stress", die="d4")
    assert squad.campaign.journal(1)[0].data["text"] == "is taken out by physical stress"


@pytest.mark.parametrize(
    ("faces", "die", "plot_points"),
    [([1, 5, 5], "d6", 2), ([1, 1, 5], "d8", 2), ([1, 1, 1], "d10", 1)],
)
def test_hitches_buy_a_complication_and_a_botch_gives_it_free(squad, faces, die, plot_points):
    squad.roll(faces)
    squad.take("hitch.complication", name="Seen")
    assert squad.row("Hawk Martel", "complications", "Seen")["die"] == die
    assert squad["Hawk Martel"]["plot_points"] == plot_points
    assert not [key for key in squad.offers if key.startswith("hitch.")]
