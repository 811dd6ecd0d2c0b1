import pytest

# Each with its cost and its answer, and then the quarry's milestones, Injuries, and the Speed and
# Difficulty of its next roll. It starts with a milestone and Speed 3, and loses the phase.
CASES = [
    ("slow_truck", 1, None, (1, 0, 1, 0)),
    ("wet_road", 1, None, (1, 0, 3, 1)),
    ("traffic_lights", 1, "injury", (1, 1, 3, 0)),
    ("traffic_lights", 1, "stall", (1, 0, 0, 0)),
    ("pedestrians", 1, None, (0, 0, 3, 0)),
    ("spilled_debris", 1, None, (1, 1, 3, 0)),
    ("road_rage", 2, None, (0, 1, 3, 0)),
    ("debris_ahead", 2, "injury", (1, 1, 3, 0)),
    ("debris_ahead", 2, "speed", (1, 0, 2, 0)),
    ("fresh_asphalt", 2, None, (1, 0, 0, 1)),
    ("pane_of_glass", 2, None, (1, 1, 3, 0)),
    ("funeral", 3, None, (0, 0, 1, 0)),
    ("rush_hour", 3, None, (1, 0, 0, 0)),
]


def facing(run, name):
    return run.take("complicate", side="quarry", which=[name])


def state(run):
    side = run.race.sides[0]
    return side.milestones, side.injuries, side.speed_scale, run.pools[0].difficulty


@pytest.mark.parametrize(("name", "cost", "answer", "after"), CASES)
def test_each_is_bought_off_at_its_cost_or_happens(chase, campaign, name, cost, answer, after):
    run = facing(chase(quarry_speed=3, hunter_speed=3).roll(1, 0), name).roll(3, 4)
    run.take(f"pay.0.{cost}")
    assert (run.both("successes"), state(run)) == ((3 - cost, 4), (1, 0, 3, 0))
    campaign.undo()
    assert state(run.take("suffer", **{name: answer} if answer else {})) == after
    assert state(run.roll(0, 1))[2:] == (2 if answer == "speed" else 3, 0)


def test_one_that_cannot_be_paid_for_says_so(chase):
    run = facing(chase(), "funeral").roll(2, 0)
    assert run.offers["pay.0.3"].why_not == "Too few successes: 2 left."


def test_added_difficulty_comes_off_the_next_total(chase):
    run = facing(chase(), "wet_road").roll(1, 0).take("suffer")
    assert run.roll(3, 0).both("successes") == (2, 0)


def test_pedestrians_give_the_opponent_a_milestone_if_there_is_none_to_lose(chase):
    assert facing(chase(), "pedestrians").roll(1, 0).take("suffer").both("milestones") == (1, 1)


def test_the_pane_of_glass_hinders_the_action_stations(chase):
    run = facing(chase(), "pane_of_glass").roll(1, 0).take("suffer")
    assert run.take("crew.quarry", real="3s").race.purse.left == 1


def test_the_funeral_hinders_one_attack(chase):
    run = facing(chase(), "funeral").roll(9, 0).take("suffer")
    assert [run.buy("sideswipe"), run.buy("kinetic_stop")] == [2 + 1, 3]


def test_rush_hour_slows_by_each_unpaid_point_and_below_0_is_a_standstill(chase):
    run = facing(chase(), "rush_hour").roll(3, 0).take("pay.0.1").take("pay.0.1").take("suffer")
    assert run.both("speed_scale") == (1, 2)
    facing(run, "rush_hour").roll(0, 1).take("suffer")
    assert run.roll(5, 1).both("successes")[0] == 0
    assert run.pools[0].dice == 6
