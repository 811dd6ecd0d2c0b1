"""What vehicles, setbacks, gear and Trust bring to a check and its costs."""

import pytest

from support import one
from tablekeeper.engine.actions import gear, play, records
from tablekeeper.engine.rules import moves


@pytest.fixture
def chase(campaign):
    scene = records.create(campaign, "scene")
    play.make_move(campaign, scene, "chase.start")
    return scene


def at_table(campaign, scene):
    return [move.label for move in moves.open_to(campaign.sheet(scene), "table")]


@pytest.mark.parametrize("from_roll", [True, False])
def test_identify_at_4_offers_one_burned_entry(agent, campaign, chase, from_roll):
    records.set_field(campaign, one(campaign, "Identify").id, "filled", 3)
    agent.roll([4, 5], about={"scene": chase})
    assert "Cover burned" not in [*agent.offers(), *at_table(campaign, chase)]
    play.take(campaign, "chase")
    if from_roll:
        agent.take("Cover burned")
    else:
        play.make_move(campaign, chase, "chase.burned")
    assert [entry["category"] for entry in agent.ledger] == ["burned"]
    assert "Cover burned" not in [*agent.offers(), *at_table(campaign, chase)]


@pytest.mark.parametrize(
    ("stress", "costs", "identify"), [(0, False, 0), (1, True, 0), (2, True, 1)]
)
def test_a_damaged_vehicle_costs_and_is_traced(agent, campaign, chase, stress, costs, identify):
    van = records.create(campaign, "vehicle", "Van", {"asset_stress": stress})
    agent.set(ground=1)
    assert agent.roll([6, 6], about={"scene": chase}, vehicle=van).outcome == "clean"
    assert ("Heat +1" in agent.offers()) == costs
    play.take(campaign, "chase")
    assert [one(campaign, name)["filled"] for name in ("Escape", "Identify")] == [2, identify]


def test_damage_taken_as_the_cost_is_not_traced_until_the_next_check(agent, campaign, chase):
    van = records.create(campaign, "vehicle", "Van", {"asset_stress": 1})
    agent.set(ground=1)
    agent.roll([6, 6], about={"scene": chase}, vehicle=van)
    agent.take("Van +1")
    assert agent.offers()["Escape +2"]


def offered(agent):
    prompts = [each for each in agent.plan().prompts if each.id == "offered"]
    return {option.label: option.id for each in prompts for option in each.options}


def test_open_position_and_intel_setbacks_are_the_one_step_of_disadvantage(agent):
    agent.roll([4, 4])
    agent.take("Position", what="Pinned")
    agent.take("Intel", what="Bad map")
    agent.roll([4, 4])
    agent.take("Relationship", way="ally")
    assert list(offered(agent)) == ["Position: Pinned", "Intel: Bad map"]
    both = list(offered(agent).values())
    steps = [
        agent.plan(offered=chosen, situation=situation).inputs["steps"]
        for chosen, situation in (([], []), (both[1:], []), (both, []), (both, ["disadvantage"]))
    ]
    assert steps == [0, 1, 1, 1]
    agent.set(setbacks=agent["setbacks"][1:])
    assert [agent.plan(offered=[each]).inputs["steps"] for each in both] == [0, 1]


def test_a_scenes_setback_is_offered_while_it_is_in_play(agent, campaign):
    scene = records.create(campaign, "scene", "S", {"setbacks": [{"name": "Lights on"}]})
    assert not offered(agent)
    campaign.remember("scene", scene)
    assert list(offered(agent)) == ["Lights on"]


@pytest.mark.parametrize("tag", ["low_profile", "suppressed_sidearm", "encrypted_comms"])
@pytest.mark.parametrize(("faces", "heat"), [([3, 3], 2 - 1), ([3, 4], 1 - 1)])
def test_discreet_gear_that_is_used_takes_1_off_heat(agent, campaign, tag, faces, heat):
    item = gear.give(campaign, tag, agent.id)
    agent.roll([4, 4])
    assert "Heat +2" in agent.offers()
    agent.roll(faces, gear=[item])
    play.take(campaign, "cost.heat")
    assert agent["heat"] == heat


@pytest.mark.parametrize(("sort", "wounds"), [("extraction", 2 - 1), ("pursuit", 2)])
def test_med_evac_takes_1_off_wounds_in_an_extraction(agent, campaign, sort, wounds):
    gear.give(campaign, "med_evac_ready", agent.id)
    agent.roll([4, 4], about={"scene": records.create(campaign, "scene", "S", {"type": sort})})
    play.take(campaign, "cost.wounds")
    assert agent["wounds"] == wounds


@pytest.mark.parametrize(
    ("trust", "access"), [(3, "not authorised"), (4, "limited"), (5, "limited"), (6, None)]
)
def test_trust_opens_advanced_assets(agent, campaign, trust, access):
    jet = records.create(campaign, "vehicle", "Jet", {"quality": "advanced"})
    gear.add(campaign, "item", "Laser", {"quality": "advanced"}, agent.id)
    gear.give(campaign, "lockpicks", agent.id)
    agent.set(trust=trust)
    said = [
        *(move.hint for move in agent.moves("bench")),
        *agent.plan(vehicle=jet).reasons,
        *(move.hint for move in moves.open_to(campaign.sheet(jet), "vehicle_state")),
    ]
    ends = ("Laser.", "Jet", "Jet. No operative has more Trust.") if access else ()
    assert [words for words in said if "Advanced" in words] == [
        f"Advanced assets are {access} at Trust {trust}: {end}" for end in ends
    ]
