import pytest

from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import turns
from tablekeeper.engine.systems.basic_fantasy.damage import stepped


@pytest.fixture
def fight(fight):
    """Start a fight whose order is Pip, Brannoc, Sael, Odile, and then the monsters."""
    fight.begin(Pip="6", Brannoc="6", Sael="5", Odile="5", Mudge="3", Goblin_1="2", Goblin_2="1")
    return fight


def bonus(fight, name, **answers):
    return fight.plan(name, "attack", **answers).inputs["bonus"]


def dice(fight, name, **answers):
    return fight.plan(name, "attack", foe="Mudge", **answers).about["damage"]


def test_the_ladder():
    sizes = [stepped("1d6+1", by) for by in range(-3, 5)]
    assert sizes == [f"1d{sides}+1" for sides in (2, 2, 4, 6, 8, 10, 12, 12)]
    assert (stepped("1d3", 1), stepped("1d3", -1), stepped("2d4", 1)) == ("1d4", "1d2", "2d6")
    assert [stepped("1d8", by, past_d12=True) for by in (1, 2, 3)] == ["1d10", "1d12", "2d12kh1"]


def test_without_the_switch_there_are_none(fight):
    fight.rule(manoeuvres=False)
    assert dice(fight, "Brannoc", manoeuvre="defensive_stance") == "1d8+2"
    fight.roll("Odile", "attack", [20], foe="Mudge")
    assert list(fight.offers) == ["deal"]


def test_inspiring_strike_helps_the_others_until_the_clerics_next_turn(fight):
    fight.until("Odile")
    fight.roll("Odile", "attack", [20], foe="Mudge")
    with pytest.raises(Refusal, match="A d6 shows 1 to 6, not 7"):
        fight.take("deal.inspire", dice="7")
    fight.take("deal.inspire", dice="6")
    assert [bonus(fight, name) for name in ("Odile", "Brannoc", "Mudge")] == [3, 4 + 1, 4]
    fight.until("Sael")
    assert bonus(fight, "Brannoc") == 5
    fight.until("Odile")
    assert bonus(fight, "Brannoc") == 4


def test_smite_spends_a_casting_and_past_d12_keeps_the_higher_of_two(fight):
    fight.set("Odile", level=6)
    fight.roll("Odile", "attack", [20], foe="Mudge")
    fight.take("deal.smite", level="3", dice="4 11")
    assert (fight["Mudge"]["hit_points"], fight["Odile"]["cast_3"]) == (19 - 11 - 1, 1)
    fight.set("Odile", level=1)
    fight.roll("Odile", "attack", [20], foe="Mudge")
    assert fight.offers["deal.smite"].why_not == "Odile Marsh has no castings left."


def test_defensive_stance_guards_two_until_the_fighters_next_turn(fight):
    def armour():
        names = ("Brannoc", "Sael", "Pip")
        return [fight.plan("Mudge", "attack", foe=name).inputs["target"] for name in names]

    fight.until("Brannoc")
    assert dice(fight, "Brannoc", manoeuvre="defensive_stance") == "1d6+2"
    for _ in range(2):
        fight.roll("Brannoc", "attack", [2], manoeuvre="defensive_stance", guarded="Sael")
    fight.until("Pip")
    assert armour() == [17 + 1, 12 + 1, 15 + 2]  # Pip is a halfling, and Mudge an ogre
    fight.until("Brannoc")
    assert armour() == [17, 12, 15 + 2]


def test_unbalancing_strike_serves_the_next_attack_on_that_target_only(fight):
    assert dice(fight, "Brannoc", manoeuvre="unbalancing_strike") == "1d6+2"
    fight.roll("Brannoc", "attack", [15], foe="Mudge", manoeuvre="unbalancing_strike")
    assert fight.roll("Odile", "attack", [10], foe="Goblin 1").figures["total"] == 13
    assert fight.roll("Odile", "attack", [10], foe="Mudge").figures["total"] == 13 + 2
    assert bonus(fight, "Odile", foe="Mudge") == 3


def test_trickery_steps_up_one_attack_by_an_ally(fight):
    assert dice(fight, "Pip", manoeuvre="trickery") == "1d4"
    fight.roll("Pip", "attack", [15], foe="Mudge", manoeuvre="trickery")
    fight.roll("Pip", "attack", [15], foe="Mudge")
    assert [dice(fight, name) for name in ("Pip", "Goblin 1", "Brannoc")] == [
        "1d6",
        "1d6",
        "1d10+2",
    ]
    fight.roll("Brannoc", "attack", [15], foe="Mudge")
    assert fight.offers["deal"].label == "Deal 1d10+2"
    assert dice(fight, "Brannoc") == "1d8+2"


def test_an_opening_ends_with_the_fight(fight):
    fight.roll("Pip", "attack", [15], foe="Mudge", manoeuvre="trickery")
    turns.finish(fight.campaign)
    assert fight.effects("Mudge") == []


def test_vital_strike_trades_the_4_for_a_step_and_still_doubles(fight):
    assert (
        fight.roll("Pip", "attack", [13], foe="Mudge", manoeuvre="vital_strike").detail
        == "15 against 15"
    )
    fight.take("deal", dice="8")
    assert fight["Mudge"]["hit_points"] == 19 - 16
    assert (
        "melee" in fight.plan("Pip", "attack", manoeuvre="vital_strike", weapon="Shortbow").why_not
    )


def test_a_ward_helps_saves_against_spells_until_the_casters_next_turn(fight):
    def bonuses(against="save_spells"):
        names = ("Sael", "Odile", "Pip")
        return [fight.plan(name, "save", against=against).inputs["bonus"] for name in names]

    fight.until("Sael")
    fight.do("Sael", "Ward of protection", whom=[fight.id("Pip")])
    fight.until("Brannoc")
    assert (bonuses(), bonuses("save_wands")) == ([2, 2, 0], [0, 0, 0])
    fight.until("Sael")
    assert bonuses() == [0, 0, 0]


def test_a_counter_spell_lends_the_casters_save_with_its_level_and_intelligence(fight):
    fight.do("Sael", "Hold a counter spell", level="2")
    fight.until("Sael")
    fight.do("Sael", "Counter a spell", whom=[fight.id("Odile")])
    assert (fight["Sael"]["cast_2"], fight.effects("Sael")) == (1, [])
    assert (
        fight.roll("Odile", "save", [8], against="save_spells").detail == f"{8 + 2 + 2} against 12"
    )
    assert fight.roll("Odile", "save", [8], against="save_spells").detail == "8 against 14"
