import pytest

from support import one
from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import gear, records, settings


@pytest.fixture
def tired(agent, campaign):
    settings.put(campaign, "intimacy", True)
    records.create(campaign, "clock", "Plot")
    agent.set(stress=4, wounds=3, vice="Cards", anchor="Home")
    return agent


def costs(agent):
    found = {
        "heat": agent["heat"],
        "time": one(agent.campaign, "Plot")["filled"],
        "dependency": agent["dependency"],
        "setbacks": len(agent["setbacks"]),
    } | {entry["category"]: 1 for entry in agent.ledger}
    return {name: amount for name, amount in found.items() if amount}


@pytest.mark.parametrize(
    ("method", "answers", "change", "price"),
    [
        ("Safe house rest", {"house": "official"}, -2, {"heat": 1, "time": 1}),
        ("Safe house rest", {"house": "personal"}, -1, {"time": 1}),
        ("Safe house rest", {"house": "underground"}, -2, {"debt_owed": 1, "time": 1}),
        ("Safe house rest", {"house": "compromised"}, 1, {"time": 1}),
        ("Safe house rest", {"house": "partner"}, -2, {"setbacks": 1, "time": 1}),
        ("Conversation", {}, -1, {"ally": 1}),
        ("Intimacy", {"cleared": 2}, -2, {"setbacks": 1}),
        ("Chemical aid", {}, -1, {"dependency": 1}),
        ("Vice", {"noticed": True}, -1, {"dependency": 1, "heat": 1}),
        ("Anchor", {}, -1, {"setbacks": 1}),
    ],
)
def test_stress_recovery(tired, method, answers, change, price):
    tired.do(method, "downtime", **answers)
    assert (tired["stress"] - 4, costs(tired)) == (change, price)


@pytest.mark.parametrize(
    ("method", "left", "price"),
    [
        ("Clinic", 2, {"heat": 1}),
        ("Faction medics", 2, {"setbacks": 1}),
        ("Weeks of rest", 0, {"setbacks": 1, "time": 2}),
        ("Black clinic", 1, {"setbacks": 1, "debt_owed": 1}),
    ],
)
def test_wound_recovery(tired, method, left, price):
    tired.do(method, "downtime")
    assert (tired["wounds"], costs(tired)) == (left, price)


def test_first_aid_stabilises_and_spends_supplies(tired, campaign):
    with pytest.raises(Refusal, match="medical supplies"):
        tired.do("First aid")
    kit = gear.give(campaign, "trauma_kit", tired.id)
    tired.do("First aid")
    assert (tired["wounds"], campaign.get(kit)["spent"]) == (3, True)


def test_a_distrustful_handler_makes_treatment_a_debt(tired):
    tired.set(trust=1)
    tired.do("Faction medics")
    assert "debt_owed" in costs(tired)
