import pytest

from support import one
from tablekeeper.engine.exchange.importing.samples import new_campaign


@pytest.fixture
def user(open_window, tmp_path):
    with new_campaign(tmp_path / "door.tablekeeper", "age", sample=True) as made:
        made.remember("scene", made.records(["scene"])[0].id)
    return open_window(tmp_path / "door.tablekeeper")


def test_an_attack_with_stunts_wounds_its_target(user):
    user.go("Brunna Deepkeel")
    user.click("Inquisitor's spear")
    user.throw("4 4 3")
    user.click("Mighty Blow 2")
    user.click("Defensive Stance 1")
    assert one(user.campaign, "Medium shield")["slot"] == ""  # the spear takes both hands
    assert user.find("Defense 13").accessibleDescription().endswith("Defensive Stance +2")
    user.click("Damage 3d6+5")
    user.type("2 3 4", enter=True)
    assert one(user.campaign, "Kiln wight")["health"] == 22 - (9 + 5 - 3)


def test_a_fight_is_played_to_its_end_on_the_table_page(user):
    def wights():
        return [one(user.campaign, name)["health"] for name in ("Kiln wight", "Kiln wight 2")]

    user.press("Ctrl+1")
    user.click("Turn order")
    user.click("Confirm")
    for _ in range(10):
        user.click("Attack roll")
        user.throw("6 5 4")
        damage = user.window.workspace.dock.roll.last.offers.chips["damage"]
        sixes = "6 " * int(damage.text().removeprefix("Damage ")[0])
        user.click(damage)
        user.type(sixes, enter=True)
        user.click("Next turn")
    assert wights() == [0, 0]


def test_the_guardian_changes_form_with_a_click(user):
    user.go("Forest Guardian")
    user.click("Become Great Stag")
    assert user.find("Defense 18")
    assert user.find("Become Guardian")


def test_advanced_tests_are_folded_away_until_the_scene_has_one(user):
    user.press("Ctrl+1")
    user.page.show_record((scene := one(user.campaign, "The tally house")).id)
    starter = user.find("Add to Advanced tests")
    assert not user.page.pools.isVisible()
    user.click(starter)
    user.type("Read the tallies", enter=True)
    user.press("Escape")
    assert [it["name"] for it in user.campaign.get(scene.id)["advanced_tests"]] == [
        "Read the tallies"
    ]
    assert (user.page.pools.isVisible(), starter.isVisible()) == (True, False)
