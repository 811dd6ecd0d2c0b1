import json
import random
from itertools import product
from math import prod

import pytest

from support.mystery import Mystery
from tablekeeper.engine.actions import board, missions, records
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import graph, lead_forecast
from tablekeeper.engine.rules.story.graph import Graph, Sort, Way


def made(scenes, revelations, ways, played=()):
    return Graph(
        tuple(Record("scene", it, it, values={"played": it in played}) for it in scenes),
        tuple(Record("revelation", it, it) for it in revelations),
        tuple(Way(str(n), Sort.CLUE, "", *way) for n, way in enumerate(ways)),
        (scenes[0],),
    )


def enumerated(scenes, revelations, ways, played):
    """Play every combination of clues found and missed."""
    totals = dict.fromkeys([*scenes, *revelations], 0.0)
    for luck in product((True, False), repeat=len(ways)):
        weight = prod(way[3] if hit else 1 - way[3] for way, hit in zip(ways, luck, strict=True))
        have = {scenes[0], *played, *(key for way in ways if way[4] for key in way[1:3])}
        for _ in ways:
            for way, hit in zip(ways, luck, strict=True):
                have |= {way[1], way[2]} if hit and way[0] in have else set()
        for key in have - {""}:
            totals[key] += weight
    return totals


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_playing_every_combination(seed):
    dice = random.Random(seed)
    scenes, revelations = list("ABCDEF"[: dice.randint(2, 6)]), list("xy")
    ways = [
        (
            dice.choice(scenes),
            dice.choice([*scenes, ""]),
            dice.choice([*revelations, ""]),
            dice.choice([0, 1, *(dice.random() for _ in range(6))]),
            dice.random() < 0.05,
        )
        for _ in range(dice.randint(1, 10))
    ]
    played = [each for each in scenes if dice.random() < 0.1]
    found = lead_forecast.of(made(scenes, revelations, ways, played))
    assert found.exact
    assert found.chances == pytest.approx(enumerated(scenes, revelations, ways, played), abs=1e-9)


def ladder(rungs):
    """Return a chain of scenes, each with two even chances of the next."""
    scenes = [f"s{n}" for n in range(rungs + 1)]
    ways = [(scenes[n], scenes[n + 1], "", 0.5) for n in range(rungs) for _ in range(2)]
    return made(scenes, ["end"], [*ways, *[(scenes[-1], "", "end", 0.5)] * 30])


def test_twenty_uncertain_leads_are_exact_whatever_the_other_clues():
    found = lead_forecast.of(ladder(10))
    assert found.exact
    assert found.chances["s10"] == pytest.approx(0.75**10, abs=1e-10)
    assert found.chances["end"] == pytest.approx(0.75**10 * (1 - 0.5**30), abs=1e-10)


def test_more_are_sampled_by_the_seed_and_it_says_so():
    found = lead_forecast.of(ladder(11), seed=3)
    assert not found.exact
    assert "Sampled from 65,536" in found.method
    assert [found.chances[f"s{n}"] for n in range(12)] == pytest.approx(
        [0.75**n for n in range(12)], abs=0.008
    )
    assert found == lead_forecast.of(ladder(11), seed=3) != lead_forecast.of(ladder(11), seed=4)


def chances(mystery):
    found = lead_forecast.of(graph.read(mystery.campaign, mystery.record)).chances
    return {name: found[key] for name, key in mystery.ids.items() if key in found}


def test_a_plain_list_leads_on_from_its_start(campaign):
    mystery = Mystery(campaign, "ABC", "x")
    mystery.clue("C", reveals="x", chance=40)
    assert chances(mystery) == pytest.approx({"A": 1, "B": 1, "C": 1, "x": 0.4})
    board.set_start(campaign, mystery["B"])
    assert chances(mystery)["A"] == 0


def test_a_roll_is_tried_by_the_best_of_the_party(campaign):
    mystery = Mystery(campaign, "AB")
    mystery.clue("A", "B", roll=[{"stat": "tech", "difficulty": "risky"}])
    records.create(campaign, "character", "Dull", {"tech": 0})
    dull = chances(mystery)["B"]
    records.create(campaign, "character", "Sharp", {"tech": 2})
    # A Risky check needs 9, and still succeeds at a cost down to 3 short of that.
    assert (dull, chances(mystery)["B"]) == pytest.approx((21 / 36, 30 / 36))


def test_play_makes_things_certain_and_the_trash_is_no_way(campaign):
    mystery = Mystery(campaign, "ABCD")
    first = mystery.clue("A", "B", chance=50)
    mystery.clue("B", "C", chance=50)
    mystery.route("C", "D")
    assert chances(mystery) == pytest.approx({"A": 1, "B": 0.5, "C": 0.25, "D": 0.25})
    board.find(campaign, first)
    assert chances(mystery)["D"] == pytest.approx(0.5)
    missions.end_scene(campaign, mystery["C"])
    assert chances(mystery)["D"] == 1
    records.delete(campaign, [mystery["C"]])
    assert chances(mystery) == {"A": 1, "B": 1, "D": 0}


def test_the_command_reads_an_imported_board(campaign, command, tmp_path):
    def clue(scene, **fields):
        return {"kind": "clue", "name": "A clue", "parent": scene, "fields": fields}

    given = [
        {"id": "m", "kind": "mission", "name": "The Abbey"},
        {"id": "r", "kind": "revelation", "name": "The bell", "parent": "m"},
        *({"id": it, "kind": "scene", "name": it, "parent": "m"} for it in "abc"),
        clue("a", leads_to="b", chance=50),
        clue("b", leads_to="a", reveals="r", chance=30),
        clue("c", reveals="r"),
        clue("a", leads_to="c", chance=0),
    ]
    (tmp_path / "in.json").write_text(json.dumps(given))
    assert command("import", campaign.path, tmp_path / "in.json")[0] == 0
    code, out, _ = command("forecast", campaign.path, "the abbey", "--json")
    told = json.loads(out)
    assert (code, told["exact"]) == (0, True)
    assert [(it["name"], it["chance"]) for it in told["scenes"]] == [("a", 1), ("b", 0.5), ("c", 0)]
    assert [(it["name"], it["chance"]) for it in told["revelations"]] == [("The bell", 0.15)]
    assert "15%  The bell" in command("forecast", campaign.path, "The Abbey")[1]


def test_the_command_refuses_a_name_that_is_not_one_mission(campaign, command):
    assert "no mission or scene named “Mystery”" in command("forecast", campaign.path, "Mystery")[2]
    Mystery(campaign, "A"), Mystery(campaign, "A")
    code, _, error = command("forecast", campaign.path, "Mystery")
    assert (code, "are 2 missions" in error) == (1, True)
