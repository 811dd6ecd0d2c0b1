import pytest
from PySide6.QtWidgets import QLabel

from support import one
from tablekeeper.engine.actions import npc_groups, records, settings
from tablekeeper.gui.session.screen_state import PARTY, ROLL
from tablekeeper.gui.shell.settings import Settings


@pytest.fixture
def user(open_sample):
    user = open_sample("basic_fantasy")
    user.press("Ctrl+1")
    return user


def test_a_player_defends_and_the_player_screen_keeps_their_hit_points(user):
    for rule in ("players_roll", "hidden_hit_points"):
        user.session.run(settings.put, rule, True)
    user.go("Mudge")
    user.click("Attack someone")
    user.click("Sael Ithren")
    assert user.window.workspace.dock.roll.formula.text() == "d20 +2 to beat Attack 15"
    user.throw("13")
    user.click("Take 7")
    assert one(user.campaign, "Sael Ithren")["hit_points"] == 1
    for thing in (PARTY, ROLL):
        user.session.screen.put(thing)
    user.settle()
    labels = user.window.workspace.player_screen.findChildren(QLabel)
    said = " ".join(each.text() for each in labels)
    assert "15 against 15" in said
    assert "Hit points" not in said


def test_the_control_sheet_comes_with_its_switch_and_sets_up_rolls(user):
    user.go("Pip Tansy")
    assert not user.all("Control sheet")
    user.session.run(settings.put, "gm_rolls", True)
    user.click("Control sheet")
    user.click(user.find("Save", user.find("Odile Marsh", user.page)))
    user.throw("10")
    assert user.window.workspace.dock.roll.last.headline.text() == "Saved"
    assert user.all("Tell the players")


def test_a_day_offers_its_healing_once(user):
    sael = one(user.campaign, "Sael Ithren").id
    user.session.run(records.set_field, sael, "hit_points", 2)
    user.click("+ Day")
    user.click("Rest 1 night: +1 HP")
    assert user.campaign.get(sael)["hit_points"] == 3
    assert not user.all("Rest 1 night: +1 HP")
    user.press("Ctrl+Z")
    assert user.all("Rest 1 night: +1 HP")


def test_turning_follows_the_foe_that_the_attack_was_aimed_at(user):
    campaign, roll = user.campaign, user.session.roll
    scene = campaign.records(["scene"])[0].id
    campaign.remember("scene", scene)
    for words in ("2 zombies", "2 ghouls"):
        user.session.run(npc_groups.add_npcs, words, scene)
    roll.start(one(campaign, "Odile Marsh").id, "attack", {})
    assert roll.aim(one(campaign, "Ghoul 2").id)
    roll.switch("turn")
    assert roll.plan.answers["undead"] == "ghoul"


def test_the_dice_that_damage_gear_are_listed_only_with_their_rule_and_once(user):
    def listed():
        popover = Settings(user.session, user.window)
        user.settle()
        words = [each.text() for each in popover.findChildren(QLabel)]
        popover.close()
        return words.count("Minor damage from Cost")

    assert listed() == 0
    user.session.run(settings.put, "burden_rules", True)
    assert listed() == 1
