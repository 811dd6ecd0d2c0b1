from fractions import Fraction
from functools import cache

import pytest

from support import one
from tablekeeper.engine import odds
from tablekeeper.engine.actions import gear, play, records
from tablekeeper.engine.rules import moves


def test_the_library_starts_with_the_eighteen_tags_and_three_are_consumable(campaign):
    tags = [entry for entry in campaign.system.library.values() if entry.kind == "item"][:18]
    assert tags[-1].name == "Signal jammer"
    assert [tag.name for tag in tags if tag["use"] == "consumable"] == [
        "Burner identity",
        "Breaching tools",
        "Signal jammer",
    ]


def test_gear_gives_one_step_however_much_applies_and_a_consumable_is_spent(agent, campaign):
    gear.give(campaign, "backpack", agent.id)
    both = [gear.give(campaign, name, agent.id) for name in ("lockpicks", "breaching_tools")]
    assert agent.roll([3, 4], gear=both).figures["target"] == 7
    assert (campaign.get(both[1])["spent"], agent["heat"]) == (True, 1)
    assert agent.plan(gear=both[1:]).inputs["steps"] == 0
    agent.do("Refit")
    assert agent.plan(gear=both[1:]).inputs["steps"] == -1


@pytest.mark.parametrize(("trust", "steps"), [(0, 1), (1, 1), (2, 0), (4, 0), (5, -1), (6, -1)])
def test_trust_offers_a_step(agent, trust, steps):
    agent.set(trust=trust)
    assert (agent.plan().inputs["steps"], agent.plan(offered=["trust"]).inputs["steps"]) == (
        0,
        steps,
    )


@pytest.mark.parametrize(
    ("name", "steps"), [("advantage", -1), ("plan", -1), ("disadvantage", 1), ("improvising", 1)]
)
def test_each_situation_is_a_step(agent, name, steps):
    assert agent.plan(situation=[name]).inputs["steps"] == steps


@pytest.mark.parametrize(
    ("loadout", "fine"), [("light", [3, 4, 5]), ("standard", [4, 5, 6, 7]), ("heavy", [6, 7, 8, 9])]
)
def test_a_loadout_warns_outside_its_size(agent, campaign, loadout, fine):
    agent.set(loadout=loadout)
    quiet = []
    for count in range(1, 11):
        gear.give(campaign, "off_road", agent.id)
        quiet += [] if agent.moves("bench") else [count]
    assert quiet == fine


@pytest.mark.parametrize(("armour", "uses"), [("light_body_armour", 1), ("medium_body_armour", 2)])
def test_armour_turns_wounds_into_position_and_then_degrades(agent, campaign, armour, uses):
    gear.give(campaign, "coat", agent.id)
    worn = gear.give(campaign, armour, agent.id)
    for _ in range(uses):
        agent.roll([4, 4])
        agent.take("Armour: Position")
    agent.roll([4, 4])
    assert "Armour: Position" not in agent.offers()
    assert (agent["wounds"], len(agent["setbacks"]), campaign.get(worn)["degraded"]) == (
        0,
        uses,
        True,
    )
    agent.do("Replace degraded gear")
    assert campaign.get(worn)["charges"] == uses


def test_fast_turns_time_into_heat(agent, campaign):
    gear.give(campaign, "fast", agent.id)
    agent.roll([4, 4])
    agent.take("Fast: Heat +2")
    assert agent["heat"] == 2


def test_a_signature_item_gives_its_bonus_and_its_loss_a_scar(agent, campaign):
    watch = records.create(
        campaign, "item", "Watch", {"signature": True, "bonus": 1, "bonus_to": "grit"}
    )
    gear.give(campaign, watch, agent.id)
    assert [
        agent.plan(stat=stat, offered=["signature"]).inputs["bonus"] for stat in ("grit", "tech")
    ] == [1, 0]
    agent.do("Confiscate gear", which=[watch])
    assert [move.label for move in agent.moves("tracks")] == ["Take a scar"]


def test_costs_come_in_the_order_of_the_option_s_bias_and_then_the_scene_s(agent, campaign):
    scene = records.create(campaign, "scene", "S", {"type": "infiltration"})
    records.create(campaign, "clock", "Alarm", {"segments": 8}, parent=scene)
    agent.roll([1, 2], about={"scene": scene, "slot": "pivot"}, difficulty="critical")
    assert list(agent.offers())[:7] == [
        "Intel",
        "Time +3",
        "Relationship",
        "Position",
        "Heat +3",
        "Wounds +3",
        "Stress +3",
    ]
    agent.take("Time +3", complete=True)
    agent.take("Position", on_scene=True, what="Lights on")
    assert (one(campaign, "Alarm")["filled"], campaign.get(scene)["setbacks"][0]["name"]) == (
        8,
        "Position: Lights on",
    )


@pytest.mark.parametrize(
    ("heavy", "states"),
    [
        (False, ["Degraded", "Compromised", "Disabled"]),
        (True, ["Degraded", "Compromised", "Compromised", "Disabled"]),
    ],
)
def test_a_vehicle_takes_costs_until_it_is_disabled(agent, campaign, heavy, states):
    van = records.create(campaign, "vehicle", "Van", {"heavy": heavy})
    agent.set(ground=1)
    for state in states:
        agent.roll([4, 4], vehicle=van)
        agent.take("Van +1")
        assert campaign.sheet(van).read("asset_stress").note == state
    assert "vehicle" not in agent.plan(vehicle=van).inputs


def test_driving_is_reflex_and_proficiency_and_a_step_harder_without(agent, campaign):
    boat = records.create(campaign, "vehicle", "Boat", {"domain": "sea"})
    agent.set(reflex=2, ground=2)
    assert agent.plan(vehicle=boat).formula == "2d6 + 2 against 11 (Risky → Critical)"
    agent.set(sea=1)
    assert agent.plan(vehicle=boat).formula == "2d6 + 3 against 9"


TICKS = {
    (6, 6): (2, 0, 0),
    (5, 5): (1, 0, 0),
    (4, 5): (1, 0, 1),
    (4, 4): (1, 1, 0),
    (1, 2): (0, 2, 0),
    (1, 1): (0, 2, 1),
}


@pytest.mark.parametrize("faces", TICKS)
def test_a_chase_ticks_by_outcome(agent, campaign, faces):
    scene = records.create(campaign, "scene")
    play.make_move(campaign, scene, "chase.start")
    (set_up,) = play.make_move(campaign, scene, "chase.flow")
    agent.roll(faces, about={"scene": scene}, **set_up.answers)
    play.take(campaign, "chase")
    assert (
        tuple(one(campaign, name)["filled"] for name in ("Escape", "Capture", "Identify"))
        == TICKS[faces]
    )


def test_a_chases_options_show_their_roll_at_the_scenes_difficulties(agent, campaign):
    options = [
        {"slot": "flow", "difficulty": "standard"},
        {"slot": "edge", "difficulty": "critical"},
    ]
    scene = records.create(campaign, "scene", "Rooftops", {"options": options})
    play.make_move(campaign, scene, "chase.start")
    forecast, flow, _, pivot, edge, _ = moves.open_to(campaign.sheet(scene), "table")
    # A success misses by 2 at most: a throw of 5 or more against 7, and of 9 or more against 11.
    assert (flow.label, pivot.label, edge.label) == (
        "FLOW · Reflex + Ground · 83%",
        "PIVOT · Reflex + Ground · 83%",
        "EDGE · Reflex + Ground · 28%",
    )
    escapes = odds("operative.chase", bonus=0, difficulty="standard")["escape"]
    assert forecast.hint.startswith(f"Escape {escapes:.0%}, in about ")
    assert play.make_move(campaign, scene, "chase.edge")[0].answers["difficulty"] == "critical"


def test_the_odds_of_a_chase():
    # With +2 against 9, the throws of 36 that tick (Escape, Capture):
    ways = {(2, 0): 6, (1, 0): 9 + 6, (1, 1): 9, (0, 2): 5 + 1}

    @cache
    def escapes(escape, capture):
        if max(escape, capture) >= 4:
            return int(capture < 4)
        return sum(Fraction(n, 36) * escapes(escape + e, capture + c) for (e, c), n in ways.items())

    assert odds("operative.chase", bonus=2, difficulty="risky")["escape"] == pytest.approx(
        float(escapes(0, 0))
    )
