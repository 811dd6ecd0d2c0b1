import pytest

from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import gear, play, records


def demands(agent):
    return [move.label for move in agent.moves("tracks")]


def test_a_breakdown_stops_checks_until_fate_is_spent_once(agent):
    agent.set(stress=6)
    agent.do("Retreat")
    with pytest.raises(Refusal, match="in a breakdown"):
        agent.roll([6, 6])
    assert demands(agent) == ["Spend Fate to go on"]
    agent.do("Spend Fate to go on")
    totals = [agent.roll([6, 6]).figures["total"] for _ in range(2)]
    assert (totals, agent["fate"], agent["stress"], demands(agent)) == ([11, 11], 1, 6, [])


def test_a_breakdown_ends_when_stress_falls_and_the_next_is_paid_for_afresh(agent):
    agent.set(stress=6)
    agent.do("Chemical aid")
    assert not agent.plan().why_not
    agent.set(stress=6)
    agent.do("Spend Fate to go on")
    agent.set(stress=5)
    agent.set(stress=6)
    assert agent.plan().why_not


def test_nobody_in_a_breakdown_leads_a_chase(agent, campaign):
    scene = records.create(campaign, "scene")
    play.make_move(campaign, scene, "chase.start")
    agent.set(stress=6, reflex=4)
    with pytest.raises(Refusal, match="no operative who can drive"):
        play.make_move(campaign, scene, "chase.flow")
    other = records.create(campaign, "character", "Other")
    assert play.make_move(campaign, scene, "chase.flow")[0].record == other


@pytest.mark.parametrize("move", ["Give first aid", "First aid"])
def test_wounds_4_is_dying_until_first_aid_and_keeps_its_penalty(agent, campaign, move):
    agent.set(wounds=4)
    with pytest.raises(Refusal, match="medical supplies"):
        agent.do(move)
    assert campaign.sheet(agent.id).caption() == "Dying"
    gear.give(campaign, "trauma_kit", agent.id)
    agent.do(move)
    assert (campaign.sheet(agent.id).caption(), demands(agent)) == ("Critical wound", [])
    assert (agent["wounds"], agent.roll([3, 4]).figures["total"]) == (4, 7 - 2)
    agent.do("Hazard +1")
    assert campaign.sheet(agent.id).caption() == "Dying"


def test_treatment_ends_dying_and_earlier_first_aid_does_not_prevent_it(agent, campaign):
    agent.set(wounds=4)
    gear.give(campaign, "trauma_kit", agent.id)
    agent.do("First aid")
    agent.do("Faction medics")
    agent.set(wounds=4)
    assert demands(agent) == ["Give first aid"]
    agent.do("Faction medics")
    assert (campaign.sheet(agent.id).caption(), demands(agent)) == ("Serious wound", [])


def test_the_debrief_does_not_count_a_stabilised_npc_as_killed(agent, campaign):
    brandt = records.create(campaign, "npc", "Brandt", {"wounds": 4})
    gear.give(campaign, "trauma_kit", agent.id)
    play.make_move(campaign, brandt, "stabilise")
    assert "Enemy: Brandt" in [move.label for move in agent.moves("debrief")]


@pytest.mark.parametrize("way", ["Extraction", "Disappear"])
def test_heat_6_demands_extraction_or_disappearance_at_once(agent, way):
    agent.set(heat=4)
    agent.roll([4, 4])
    assert way not in agent.offers()
    agent.take("Heat +2")
    assert demands(agent) == ["Extraction", "Disappear"]
    agent.take(way)
    assert ([entry["category"] for entry in agent.ledger], demands(agent)) == (["burned"], [])
    assert "Cover burned" not in [move.label for move in agent.moves("debrief")]
    agent.set(heat=5)
    agent.set(heat=6)
    assert way in demands(agent)


@pytest.mark.parametrize(("tag", "wounds"), [("lockpicks", 2), ("med_evac_ready", 1)])
def test_med_evac_lessens_the_wounds_of_being_extracted(agent, campaign, tag, wounds):
    gear.give(campaign, tag, agent.id)
    agent.set(heat=6)
    agent.do("Extraction", wounds=2)
    assert agent["wounds"] == wounds
