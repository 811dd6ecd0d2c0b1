"""Those who cannot move are always hit, as the book says of the victims of Sleep."""

import pytest

from tablekeeper.engine.actions import fights, settings
from tablekeeper.engine.actions.effects import apply
from tablekeeper.engine.rules.combat import lasting, lineup
from tablekeeper.engine.rules.combat.conditions import ASLEEP, HELD
from tablekeeper.engine.rules.combat.sandbox import Sandbox
from tablekeeper.engine.rules.combat.trial import Trial
from tablekeeper.engine.systems.basic_fantasy.conditions import HELPLESS, PARALYSED, STUCK


def give(fight, name, condition):
    record = fight[name].record
    with fight.campaign.step("Give"):
        apply(fight.campaign, record.id, lasting.condition(record, condition))


def chance(fight, name, roll, foe):
    return fight.campaign.system.rolls[roll].success(fight.plan(name, roll, foe=foe).inputs)


@pytest.mark.parametrize("condition", [ASLEEP, HELD, PARALYSED, HELPLESS])
def test_even_a_natural_1_hits(fight, condition):
    give(fight, "Mudge", condition)
    assert chance(fight, "Brannoc", "attack", "Mudge") == pytest.approx(1)
    result = fight.roll("Brannoc", "attack", [1], foe="Mudge")
    assert result.outcome == "success"
    assert condition.name.lower() in result.detail


def test_one_who_is_only_stuck_defends_as_usual(fight):
    usual = chance(fight, "Brannoc", "attack", "Mudge")
    give(fight, "Mudge", STUCK)
    assert chance(fight, "Brannoc", "attack", "Mudge") == usual < 1


def test_the_blow_that_wakes_a_sleeper_is_the_last_sure_one(fight):
    fights.act_upon(fight.campaign, None, [fight.id("Mudge")], "condition.Asleep")
    fight.roll("Brannoc", "attack", [1], foe="Mudge")
    fight.take("deal", dice="1")
    assert fight.roll("Brannoc", "attack", [1], foe="Mudge").outcome == "fail"


def test_a_defense_roll_fails_even_on_a_natural_20(fight):
    settings.put(fight.campaign, "players_roll", True)
    give(fight, "Brannoc", HELD)
    assert chance(fight, "Brannoc", "defense", "Mudge") == 0
    assert fight.roll("Brannoc", "defense", [20], foe="Mudge").outcome == "fail"


def test_a_forecast_never_misses_the_helpless(fight):
    give(fight, "Brannoc", HELPLESS)
    box = Sandbox(lineup.of(fight.campaign, fight.campaign.records(["scene"])[0]))
    answers = {"foe": fight.id("Brannoc")}
    made = [Trial(box, str(n)).roll(fight.id("Mudge"), "attack", answers) for n in range(40)]
    assert {each.result.outcome for each in made} == {"success"}
