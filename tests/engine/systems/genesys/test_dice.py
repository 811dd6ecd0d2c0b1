import json
from math import comb

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablekeeper.engine import Refusal, systems
from tablekeeper.engine.dice.sources import RandomDice, throw_with
from tablekeeper.engine.systems.genesys import dice, odds

TABLE = {
    "boost": "- - S SA AA A",
    "setback": "- - F F T T",
    "ability": "- S S SS A A SA AA",
    "difficulty": "- F FF T T T TT FT",
    "proficiency": "- S S SS SS A SA SA SA AA AA !",
    "challenge": "- F F FF FF T T FT FT TT TT X",
}
CHECK = systems.load("genesys").rolls["check"]
pools = st.lists(st.sampled_from(list(TABLE)), min_size=1, max_size=6).map(
    lambda names: {name: names.count(name) for name in TABLE}
)


def counts(face):
    n = face.count
    return n("S") + n("!") - n("F") - n("X"), n("A") - n("T"), n("!"), n("X")


def typed(text, pool):
    return throw_with(lambda source: CHECK.resolve(pool, source), CHECK.read_faces(text, pool))


@pytest.mark.parametrize("name", TABLE)
def test_each_face_is_as_the_table_says(name):
    for number, face in enumerate(TABLE[name].split(), 1):
        assert throw_with(lambda source: dice.throw({name: 1}, source), [number])[0] == counts(face)


@given(pools)
@settings(max_examples=15)
def test_the_odds_agree_with_icepool(pool):
    total = icepool.Die([icepool.Vector((0, 0, 0, 0))])
    for name, count in pool.items():
        if count:
            total += count @ icepool.Die([icepool.Vector(counts(f)) for f in TABLE[name].split()])
    expected = {tuple(key): ways / total.denominator() for key, ways in total.items()}
    assert odds.joint(pool) == pytest.approx(expected, abs=1e-12)
    successes = total.marginals[0]
    assert CHECK.odds(pool)["success"] == pytest.approx(float(successes.probability(">", 0)))
    spread = CHECK.spreads(pool)[0]
    assert spread.goal == 1
    assert spread.chances == pytest.approx({n: float(successes.probability(n)) for n in successes})


@pytest.mark.parametrize("count", [8, 9, 17, 18, 24])
def test_large_pools_do_not_overflow(count):
    binomial = {n: comb(count, n) * 11 ** (count - n) / 12**count for n in range(count + 1)}
    assert odds.alone({"proficiency": count}, odds.TRIUMPHS) == pytest.approx(binomial, rel=1e-12)


def test_a_pool_is_built_and_upgraded():
    assert dice.built(2, 3) == dice.built(3, 2) == (1, 2)
    assert [dice.upgraded(1, 2, times) for times in range(4)] == [(1, 2), (0, 3), (1, 3), (0, 4)]


def test_the_command_takes_face_numbers_and_a_despair_does_not_cancel_a_triumph(command):
    pool = "challenge=1", "proficiency=1", "ability=1", "boost=1"
    rolled = json.loads(command("roll", "genesys.check", *pool, "--dice", "5,2,12,12", "--json")[1])
    assert rolled == {
        **{"dice": [5, 2, 12, 12], "outcome": "success", "successes": 1},
        **{"advantage": 2, "threat": 0, "triumphs": 1, "despairs": 1},
    }
    assert "at most 24 dice" in command("odds", "genesys.check", "ability=20", "boost=5")[2]
    assert "at least one die" in command("odds", "genesys.check")[2]


@pytest.mark.parametrize(
    "text", ["ss ft as", "SSSAFT", "3s a f t", "2s", "2 successes", "4 8 7", "s, s"]
)
def test_real_dice_are_typed_in_any_of_several_ways(text):
    assert typed(text, {"ability": 1, "difficulty": 1, "proficiency": 1}).detail == "2 successes"


def test_dice_typed_one_by_one_keep_their_faces():
    result = typed("aa - tt !", {"boost": 1, "ability": 1, "difficulty": 1, "proficiency": 1})
    assert [die.face for die in result.dice] == [5, 1, 7, 12]


@given(pools, st.integers(0, 999))
def test_any_throw_typed_as_a_heap_comes_to_the_same(pool, seed):
    result = CHECK.resolve(pool, RandomDice(seed))
    heap = " ".join(symbol for die in result.dice for symbol in die.symbols) or "-"
    assert typed(heap, pool).figures == result.figures


@pytest.mark.parametrize(
    ("text", "cause"), [("sss", "cannot come"), ("!", "cannot"), ("q", "not a")]
)
def test_symbols_that_the_pool_cannot_show_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed(text, {"ability": 1})
