"""The keyboard reaches everything, and keeps its place."""

import pytest


@pytest.fixture
def user(open_window, sample):
    return open_window(sample.path)


def run(user, words):
    user.press("Ctrl+K")
    user.type(words, enter=True)


def test_tabbing_past_the_scenes_leaves_the_mission_open(user):
    (mission,) = {each.parent for each in user.campaign.named("Over the bar")}
    page = user.go(user.campaign.get(mission).name)
    page.list.setFocus()
    for _ in range(4):
        user.press("Tab")
    assert page.sheet.record_id == mission


def test_the_pages_commands_are_found_from_anywhere(user):
    run(user, "party grid")
    assert user.page.grid.isVisible()
    user.window.workspace.open("table")
    scene = user.session.scene
    user.window.workspace.open("lore")
    run(user, "end the scene")
    assert user.campaign.get(scene.id)["played"]


def test_a_secret_clock_goes_to_the_scene_that_is_being_written(user):
    scene = user.go("Over the bar").sheet.record_id
    user.press("Ctrl+L")
    user.type("Fog")
    user.qtbot.keyClick(user.find("Hide it from the players"), " ")
    user.type("", "Name", enter=True)
    (clock,) = user.campaign.named("Fog")
    assert (clock.parent, clock.visibility) == (scene, "hidden")


@pytest.mark.parametrize(("typed", "field"), [("a bartender", "role"), ("Bartender", "name")])
def test_an_invented_npc_has_the_job_or_name_that_was_typed(user, typed, field):
    user.press("Ctrl+Shift+N")
    user.type(typed)
    user.click("Invent one")
    made = user.campaign.records(["npc"])[-1]
    assert {"name": made.name, "role": made["role"]}[field] == "Bartender"


def test_an_option_can_be_rolled_again_and_an_offer_keeps_the_focus(user):
    user.go("Over the bar")
    user.click("Run")
    user.press("Alt+1")
    panel = user.window.workspace.dock.roll
    before = panel.formula.text()
    user.type("2 3", panel.typed, enter=True)
    assert panel.formula.text() == before
    chips = panel.last.offers.chips.values()
    next(each for each in chips if each.text().startswith("Heat")).setFocus()
    user.press("Space")
    assert panel.isAncestorOf(user.focused)
