import pytest

from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import records

CHASE = ("flat_out", "jockey", "steady", "road_hazard", "scenic_route")
VEHICULAR = ("boarding_party", "critical_smash", "drive_defensively", "kinetic_stop", "ram")
VEHICULAR += ("sideswipe",)


def open_stunts(run):
    return {each for each in CHASE + VEHICULAR if not run.why_not(each)}


def test_flat_out_is_a_milestone_for_four(chase):
    run = chase().roll(9, 0)
    assert (run.buy("flat_out"), run.both("milestones")) == (4, (2, 0))
    assert run.why_not("flat_out") == "Flat-Out is bought once a roll."


def test_a_stunt_that_cannot_be_afforded_says_so(chase):
    run = chase().roll(3, 0)
    with pytest.raises(Refusal, match="Too few successes: 3 left"):
        run.buy("flat_out")


def test_jockeying_is_a_range_band_for_two_again_and_again(chase):
    run = chase().roll(6, 0)
    assert [run.buy("jockey", range=band) for band in ("medium", "long")] == [2, 2]
    with pytest.raises(Refusal, match="must be medium or extreme"):
        run.buy("jockey", range="close")


def test_keeping_her_steady_takes_one_off_the_crews_added_difficulty_for_the_phase(chase):
    run = chase().roll(3, 0)
    assert [run.buy("steady"), run.buy("steady")] == [1, 1]
    assert run.take("crew.quarry", added=3, real="4s").race.purse.left == 2
    assert run.take("crew.quarry", added=0, real="4s").race.purse.left == 3
    assert run.roll(1, 0).take("crew.quarry", added=3, real="4s").race.purse.left == 0


def test_a_road_hazard_costs_the_quarry_one_a_point_and_the_hunter_two(chase):
    run = chase().roll(0, 4)
    assert run.buy("road_hazard") == 2
    run.roll(5, 1).take("suffer")
    assert run.both("injuries") == (1, 0)  # with no milestone to lose, there is no choice
    assert [run.buy("road_hazard") for _ in range(3)] == [1, 1, 1]
    run.roll(3, 1).take("pay.0.1").take("suffer", road_hazard="injury")
    assert run.both("injuries") == (1, 2)
    run.buy("road_hazard")
    run.roll(1, 0).take("suffer", road_hazard="milestone")
    assert (run.both("injuries"), run.both("milestones")) == ((1, 2), (3, 0))


def test_a_scenic_route_costs_the_quarry_two_and_the_hunter_three(chase):
    run = chase(environments="Market")
    assert (run.roll(5, 0).buy("scenic_route"), run.race.environment) == (2, "Market")
    assert run.roll(0, 5).buy("scenic_route", environment="Sewers") == 3
    assert run.race.environment == "Sewers"


@pytest.mark.parametrize(
    ("station", "own"),
    [
        ("purpose", {"steady"}),
        ("navigation", {"scenic_route"}),
        ("contact", {"drive_defensively"}),
        ("other", set()),
    ],
)
def test_what_each_action_station_may_buy(chase, station, own):
    run = chase().roll(1, 0).take("crew.hunter", station=station, real="9s")
    assert open_stunts(run) == {"road_hazard", "boarding_party", *own}
    assert run.why_not("flat_out") == "Only the driver may buy Flat-Out."


def test_only_driving_defensively_can_be_bought_beyond_short_range(chase):
    run = chase(range="medium").roll(9, 0)
    assert open_stunts(run) == {*CHASE, "drive_defensively"}
    assert run.why_not("ram") == "Contact needs short range or closer, not medium."
    assert (run.buy("drive_defensively"), run.race.range) == (2, "medium")


def test_a_boarding_party_is_three_and_one_for_each_other_who_goes(chase, campaign):
    crew = [records.create(campaign, "npc", name) for name in ("Ash", "Bo", "Cy")]
    run = chase(quarry_crew=crew).roll(4, 0)
    with pytest.raises(Refusal, match="That costs 2 successes, with 1 left"):
        run.buy("boarding_party", who=crew)
    assert run.buy("boarding_party", who=crew[:2]) == 4
    assert (run.race.boarders, run.race.range) == (tuple(crew[:2]), "close")
    assert run.roll(4, 0).buy("boarding_party", way="fetch", who=crew[:2]) == 3
    assert (run.race.boarders, run.both("marks")) == ((), ([], []))


def test_a_critical_smash_follows_another_attack_and_deals_the_vehicles_size(chase):
    run = chase(quarry_size=3, hunter_soft_armor=1).roll(12, 0)
    assert run.why_not("critical_smash") == "Critical Smash follows another attack."
    run.buy("kinetic_stop")
    assert (run.buy("critical_smash", harm="injuries"), run.both("injuries")) == (4 + 1, (0, 3))


def test_a_critical_smash_can_take_speed_for_good_and_at_0_the_vehicle_is_immobile(chase):
    run = chase(hunter_soft_armor=1)
    run.roll(9, 0).buy("sideswipe")
    assert (run.buy("critical_smash", harm="speed"), run.both("top_speed")) == (4, (2, 1))
    run.roll(9, 0).buy("sideswipe")
    run.buy("critical_smash", harm="speed")
    assert run.race.ending == "Hunter is immobile"


def test_driving_defensively_adds_two_to_attacks_and_boarding_for_one_roll(chase):
    run = chase()
    run.roll(2, 0).buy("drive_defensively")
    assert [run.roll(0, 12).buy("sideswipe"), run.buy("boarding_party")] == [2 + 2, 3 + 2]
    assert run.roll(0, 9).buy("sideswipe") == 2


def test_a_kinetic_stop_takes_a_milestone_and_one_speed_for_a_roll(chase):
    run = chase(hunter_soft_armor=2).roll(0, 1).roll(3, 0)
    assert (run.buy("kinetic_stop"), run.both("milestones")) == (3, (1, 0))
    assert run.both("speed_scale") == (2, 1)
    assert (run.roll(1, 1).both("successes"), run.both("speed_scale")) == ((3, 1), (2, 2))


def test_a_ram_hurts_both_and_speed_helps_neither_on_the_next_roll(chase):
    run = chase(quarry_size=3, quarry_speed=5, hunter_size=2, hunter_speed=4, hunter_soft_armor=1)
    assert (run.roll(5, 0).buy("ram"), run.both("injuries")) == (4 + 1, (2, 5))
    assert run.roll(1, 0).both("successes") == (1, 0)
    assert run.roll(1, 0).both("successes") == (3, 0)


@pytest.mark.parametrize(("size", "injuries"), [(2, (0, 1)), (3, (1, 1))])
def test_a_sideswipe_costs_their_size_and_hurts_the_smaller_vehicle_too(chase, size, injuries):
    run = chase(hunter_size=size, hunter_soft_armor=1).roll(9, 0)
    assert (run.buy("sideswipe"), run.both("injuries")) == (size + 1, injuries)
    assert run.race.range == "close"
