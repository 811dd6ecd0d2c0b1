from collections import Counter

import pytest

from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import npc_groups, turns
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.combat import turns as order
from tablekeeper.engine.rules.core.offers import SEED, Prompter
from tablekeeper.engine.systems.savage_worlds import cards

HANDS = {"Ida": "10h", "Tomas": "AC", "Marit": "10 s", "Vane": "2♦", "Pirate_1": "KD"}
HANDS |= {"Bosun": "7C"}


def test_aces_are_high_suits_break_ties_and_extras_share(fight):
    fight.begin("card", **HANDS)
    assert [note for _, note in fight.order] == ["A♣", "K♦", "K♦", "10♠", "10♥", "7♣", "2♦"]


@pytest.mark.parametrize(("typed", "cause"), [("11S", "not a card"), ("10H", "already has 10♥")])
def test_a_wrong_card_is_refused(fight, typed, cause):
    with pytest.raises(Refusal, match=cause):
        fight.begin("card", **HANDS | {"Tomas": typed})


def test_a_joker_goes_first_with_2_on_rolls_and_damage_for_the_round(fight):
    fight.begin("card", **HANDS | {"Ida": "red joker"})
    assert fight.order[0] == ("Ida Calloway", "Joker")
    assert fight.roll("Ida", "attack", [2, 1]).figures["total"] == 4
    assert (fight.offers["deal"].label, fight["Tomas"]["bennies"]) == ("Deal 2d6+3", 3 + 1)
    typed = {f"card.{fight.id('Ida')}": "3C", SEED: 1}
    for _ in fight.order:
        turns.advance(fight.campaign, typed)
    assert fight.plan("Ida", "attack").inputs["bonus"] == 0


def test_no_card_comes_twice_until_a_joker_has_been_dealt(fight):
    fight.set("Pirate 2", wounds=1)
    seen, shuffles = set(), 0
    with fight.campaign.step("Many rounds"):
        for seed in range(25):
            turns.start(fight.campaign, {SEED: seed})
            *standing, out = order.order(fight.campaign)
            hand = {each["turn_score"] for each in standing}
            assert (len(hand), hand & seen, out["turn_note"]) == (6, set(), "")
            seen |= hand
            if hand & {52, 53}:
                seen, shuffles = set(), shuffles + 1
    assert shuffles >= 3


def test_the_deal_is_fair_and_edges_improve_it(fight):
    def draws(name):
        sheet = fight[name]
        deals = (cards.initiative(Prompter({SEED: n}), [sheet], "highest") for n in range(1080))
        return [deal[sheet.record.id].value for deal in deals]

    counts = Counter(draws("Tomas"))
    assert len(counts) == 54
    assert sum((count - 20) ** 2 / 20 for count in counts.values()) < 90  # χ², 53 degrees, p 0.001
    assert cards.DECK[min(draws("Ida"))] == "6♣"
    assert sum(draws("Vane")) / 1080 == pytest.approx(2 * 55 / 3 - 1, abs=1.5)


def pirates(fight):
    return [note for name, note in fight.order if name.startswith("Pirate")]


def test_a_wild_card_among_extras_has_their_own_card(fight):
    fight.set("Pirate 2", wild_card=True)
    fight.begin("card", **HANDS, Pirate_2="3C")
    assert pirates(fight) == ["K♦", "3♣"]


def test_extras_draw_apart_when_the_table_says_so(fight):
    typed = {f"card.{fight.id('Pirate 1')}": "KD", f"card.{fight.id('Pirate 2')}": "3C"}
    fight.begin("card", **HANDS)
    others = {f"card.{fight.id(it)}": HANDS[it] for it in HANDS if it != "Pirate_1"}
    turns.start(fight.campaign, typed | others | {"alike_together": False})
    assert pirates(fight) == ["K♦", "3♣"]


def test_a_joker_serves_all_who_share_it_and_a_latecomer(fight):
    def bonuses():
        band = (it for it in order.order(fight.campaign) if it.name.startswith("Pirate"))
        return [[row["amount"] for row in lasting.on(each, cards.JOKER)] for each in band]

    fight.begin("card", **HANDS | {"Pirate_1": "red joker"})
    (late,) = npc_groups.add_copies(fight.campaign, fight.id("Pirate 1"), 1)
    turns.join(fight.campaign, late)
    assert (pirates(fight), bonuses()) == (["Joker"] * 3, [[2]] * 3)
    fight.begin("card", **HANDS)
    assert not any(bonuses())
