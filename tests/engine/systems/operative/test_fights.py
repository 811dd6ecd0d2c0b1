"""The source has no turns and no attack roll, so these are our rulings."""

import pytest

from support.duels import Fight
from tablekeeper.engine.actions import fights, gear, nights, npc_groups, play, records
from tablekeeper.engine.actions import turns as turn_actions
from tablekeeper.engine.rules.combat import turns
from tablekeeper.engine.rules.core.offers import SEED


def start(agent):
    guard = records.create(agent.campaign, "npc", "Guard")
    dice = {f"dice.{agent.id}": "3 4", f"dice.{guard}": "4 4"}
    turn_actions.start(agent.campaign, {"opponents": [guard], **dice})
    return guard


def test_turn_order_is_2d6_and_reflex(agent):
    agent.set(reflex=2)
    start(agent)
    assert [(it.name, it["turn_score"]) for it in turns.order(agent.campaign)] == [
        ("Spy", 9),
        ("Guard", 8),
    ]


def test_damage_is_wounds_and_four_fell_an_npc(agent):
    guard = start(agent)
    fights.act_upon(agent.campaign, agent.id, [guard], "harm", {"amount": "-4"})
    assert (agent.campaign.get(guard)["wounds"], agent.campaign.get(guard)["stress"]) == (4, 0)
    assert turns.is_won(agent.campaign)


def test_a_success_may_take_out_a_foe_and_a_failure_may_not(agent):
    guard = start(agent)
    agent.roll([1, 2], stat="reflex", difficulty="risky")
    assert "Bring a foe down" not in agent.offers()
    agent.roll([6, 6], stat="reflex", difficulty="risky")
    agent.take("Bring a foe down")
    assert turns.out(agent.campaign, agent.campaign.get(guard)) == "Taken out"
    assert [it.data["text"] for it in agent.campaign.journal(2)] == [
        "brings down {other}",
        "is taken out",
    ]


def test_the_stat_is_in_sight(agent):
    assert "stat" in [each.id for each in agent.plan().prompts]


def attack(agent, guard, faces):
    return play.roll(agent.campaign, guard, "attack", {}, faces).played.result.outcome


def test_an_npcs_turn_opens_on_an_attack_that_the_operative_rolls(agent):
    agent.set(reflex=2)
    guard = start(agent)
    assert turns.opening_roll(agent.campaign.sheet(guard)) == "attack"
    rules = agent.campaign.system.rolls["attack"]
    plan = rules.plan(agent.campaign.sheet(guard), {})
    assert plan.formula == "Hits unless Spy makes 2d6 + 2 against 9"
    # 2d6 is 4 or less in 6 ways, and 5 or 6 in 9
    wanted = {"hard_hit": 6 / 36, "hit": 9 / 36, "evaded": 21 / 36}
    assert rules.odds(plan.inputs) == pytest.approx(wanted)
    records.set_field(agent.campaign, guard, "tactics", 3)
    assert rules.plan(agent.campaign.sheet(guard), {}).formula.endswith("against 11")


@pytest.mark.parametrize(("faces", "wounds"), [([4, 4], 1), ([3, 3], 2)])
def test_a_hit_wounds_the_operative_and_passes_the_turn(agent, faces, wounds):
    attack(agent, guard := start(agent), faces)
    fights.finish_turn(agent.campaign)
    assert (agent["wounds"], agent.campaign.get(guard)["wounds"]) == (wounds, 0)
    assert turns.acting(agent.campaign).id == agent.id


def test_the_targets_fate_and_armour_answer_a_hit(agent):
    vest = {"effect": "armour", "charges_max": 2, "charges": 2}
    gear.add(agent.campaign, "item", "Vest", vest, agent.id)
    attack(agent, guard := start(agent), [3, 3])
    play.take(agent.campaign, "fate.reroll", {}, [4, 4])
    assert "Wounds +1" in agent.offers()
    agent.take("Armour: Position")
    assert (agent["fate"], agent["wounds"], len(agent["setbacks"])) == (1, 0, 1)
    assert not agent.campaign.get(guard)["setbacks"]
    assert not agent.offers()


def test_an_npcs_own_check_may_wound_an_operative(agent):
    play.roll(agent.campaign, start(agent), "check", {}, [6, 5])
    agent.take("Wound an operative")
    assert agent["wounds"] == 1


def test_a_group_shares_out_its_attacks_and_spares_the_dying(campaign):
    fight = Fight(campaign)
    dying, sound = fight.hero("Ana", wounds=4), fight.hero("Bo")
    guards = fight.add("two guards")
    turn_actions.start(campaign, {f"dice.{each}": "6 6" for each in guards} | {SEED: 1})
    fights.group_turn(campaign, [dying], seed=1)
    assert [it.other for it in campaign.journal() if it.kind == "roll"] == [sound, sound]


def test_the_forecast_matches_a_duel_worked_out_by_hand(campaign):
    """At 3 Wounds and Reflex 2 every check is 2d6 + 1 against 9, and any Wound is the last."""
    fight = Fight(campaign)
    fight.hero("Ana", reflex=2, wounds=3)
    fight.foe("Guard", reflex=2)
    succeeds, evades = 26 / 36, 15 / 36  # on 6 or more, and on 8 or more
    ties = 146 / 1296
    least, most = (
        (first + (1 - first) * evades) * succeeds for first in (0.5 - ties / 2, 0.5 + ties / 2)
    )
    found = fight.forecast(1000)
    assert least - 0.04 < found.party_wins < most + 0.04
    assert found.someone_falls == pytest.approx(1 - found.party_wins)


STOCK = {
    "four guards": ("Guard", "risky", ["Taken out"]),
    "two thugs": ("Thug", "risky", ["Taken out"]),
    "2 dogs": ("Guard dog", "risky", ["Taken out"]),
    "3 police": ("Police officer", "risky", ["", "Taken out"]),
    "two soldiers": ("Soldier", "risky", ["", "", "Taken out"]),
    "two assassins": ("Assassin", "critical", ["", "Dying"]),
    "two bodyguards": ("Bodyguard", "critical", ["", "", "Dying"]),
}


@pytest.mark.parametrize("words", STOCK)
def test_stock_opposition_falls_to_so_many_successes(agent, words):
    (name, difficulty, states), campaign = STOCK[words], agent.campaign
    foe, *_ = made = npc_groups.add_foes(campaign, words, None)
    turn_actions.start(campaign, {"opponents": made})
    assert campaign.get(foe).name == f"{name} 1"
    assert agent.plan(foe=foe).inputs["difficulty"] == difficulty
    for state in states:
        agent.roll([6, 6], foe=foe)
        agent.take("Bring a foe down")
        assert turns.out(campaign, campaign.get(foe)) == state


def test_a_check_against_a_foe_starts_with_the_weapon_as_in_the_forecast(agent):
    agent.set(grit=2)
    gear.add(agent.campaign, "item", "Pistol", {"category": "weapon"}, agent.id)
    guard = start(agent)
    plan = agent.plan(foe=guard)
    assert (plan.title, plan.formula) == ("Grit", "2d6 + 2 against 7 (Risky → Standard)")
    assert "Pistol: easier" in plan.reasons
    assert agent.plan().formula == plan.formula  # a turn opens on the likeliest foe
    for unarmed in ({"foe": ""}, {"foe": guard, "gear": []}, {"foe": guard, "stat": "tech"}):
        assert agent.plan(**unarmed).formula.endswith("against 9")


def test_a_failure_against_a_foe_offers_the_forecasts_one_wound(agent):
    agent.roll([1, 2], foe=start(agent))
    agent.take(next(it for it in agent.offers() if it.startswith("A beating")))
    assert agent["wounds"] == 1


def test_the_forecast_counts_a_foes_armour(campaign):
    """As in the duel above, but she must succeed twice, and so evade once more."""
    fight = Fight(campaign)
    fight.hero("Ana", reflex=2, wounds=3)
    vest = {"effect": "armour", "charges_max": 1, "charges": 1}
    gear.add(campaign, "item", "Vest", vest, fight.foe("Guard", reflex=2))
    succeeds, evades = 26 / 36, 15 / 36
    wins = (0.5 + 0.5 * evades) * succeeds * evades * succeeds
    assert fight.forecast(1000).party_wins == pytest.approx(wins, abs=0.045)


def test_a_weapon_is_no_help_in_dodging(agent):
    agent.set(grit=2)
    gear.add(agent.campaign, "item", "Pistol", {"category": "weapon"}, agent.id)
    guard = agent.campaign.sheet(start(agent))
    plan = agent.campaign.system.rolls["attack"].plan(guard, {"foe": agent.id})
    assert plan.formula.endswith("against 9")


def test_a_clean_success_against_a_foe_is_dealt_with_the_turn(agent):
    guard = start(agent)
    turn_actions.give_turn(agent.campaign, agent.id)
    agent.roll([6, 6], foe=guard)
    fights.finish_turn(agent.campaign)
    assert turns.out(agent.campaign, agent.campaign.get(guard)) == "Taken out"


def test_a_success_at_a_cost_is_a_blow_once_the_cost_is_paid(agent):
    agent.set(reflex=2)
    guard, campaign = start(agent), agent.campaign
    answers = {"stat": "reflex", "difficulty": "risky", "foe": guard}
    play.roll(campaign, agent.id, "check", answers, "4 4")
    assert (fights.blow(campaign), play.owed(campaign)) == ("", "Choose the cost first.")
    play.take(campaign, "cost.stress")
    assert (fights.blow(campaign), play.owed(campaign)) == ("Bring a foe down", "")
    fights.finish_turn(campaign)
    assert turns.out(campaign, campaign.get(guard)) == "Taken out"


def test_the_recap_tells_of_an_operative_who_is_left_dying(agent):
    nights.start(campaign := agent.campaign)
    start(agent)
    assert turns.acting(campaign).name == "Guard"
    fights.act_upon(campaign, None, [agent.id], "harm", {"amount": "-4"})
    fights.end(campaign)
    told = [it.strip(" -") for it in campaign.get(nights.end(campaign))["for_players"].split("\n")]
    assert "A fight of 1 round: a Guard still standing" in told
    assert "A Guard leaves Spy dying" in told


def test_someone_with_no_stat_block_stands_aside_from_a_fight_but_not_from_a_talk(agent):
    campaign = agent.campaign
    defector = records.create(campaign, "npc", "Orlov", {"just_a_person": True})
    scene = records.create(campaign, "scene", "Cell", {"cast": [defector]})
    campaign.remember("scene", scene)
    turn_actions.start(campaign, {})
    assert {it.name for it in turns.order(campaign)} == {"Spy", "Orlov"}
    campaign.undo()
    npc_groups.add_npcs(campaign, "Rask", scene)
    turn_actions.start(campaign, {})
    assert {it.name for it in turns.order(campaign)} == {"Spy", "Rask"}
