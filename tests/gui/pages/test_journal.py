"""From the end of one game night to the prep for the next."""

from PySide6.QtWidgets import QMenu

from tablekeeper.engine.actions import clocks, records


def names(repeater):
    return [record.name for record in repeater.model.rows]


def test_the_campaign_reopens_on_the_recap_the_clocks_and_the_debts(open_window, user):
    path = user.campaign.path
    user.press("Ctrl+G")
    user.session.run(clocks.tick, user.campaign.named("Alarm")[0].id, 4)  # from 2 of 6 to full
    user.press("Ctrl+G")
    user.window.close()
    page = open_window(path).page
    assert page.recap.record["night"] == 1
    assert names(page.still_open.clocks) == [
        "The tide turns",
        "The patrol returns",
        "Brandt builds her case",
    ]
    assert "Passage out of Tangier" in names(page.still_open.ends)
    assert names(page.still_open.missions) == ["The Eleventh Ship"]


def test_a_debt_becomes_a_mission_and_leads_to_it_until_it_is_settled(user):
    user.press("Ctrl+7")
    user.choose("More for Passage out of Tangier", "Make it a mission")
    mission = user.page.sheet.model.record
    assert (mission.kind, mission["status"]) == ("mission", "planned")
    user.go("The Eleventh Ship")
    user.press("Ctrl+7")
    user.choose("More for Passage out of Tangier", f"Go to {mission.name}")
    assert user.page.sheet.record_id == mission.id
    user.press("Ctrl+7")
    user.choose("More for Passage out of Tangier", "Settle")
    assert "Passage out of Tangier" not in names(user.page.still_open.ends)


def test_finishing_a_mission_clears_the_table_and_folds_its_clocks_away(user):
    following = user.session.run(records.create, "mission", "Next")
    user.session.run(records.create, "scene", "Dawn", parent=following)
    user.press("Ctrl+1")
    user.click("Finish mission")
    user.click("Confirm")
    user.press("Ctrl+1")
    assert user.session.scene.name == "Dawn"
    user.press("Ctrl+5")
    assert names(user.page.board) == ["Brandt builds her case"]
    user.go("Alarm")
    assert user.focused.accessibleName() == "Alarm"


def test_a_menu_that_is_filled_again_keeps_no_old_submenus(user):
    user.press("Ctrl+1")
    menu = user.find("Player screen").menu()
    for _ in range(3):
        menu.aboutToShow.emit()
        user.settle()
    assert [each.title() for each in menu.findChildren(QMenu)] == [
        "Clocks",
        "Chases",
        "Handouts",
        "Maps",
    ]


def test_the_empty_table_drafts_a_mission_and_puts_its_first_scene_on(open_window, campaign):
    user = open_window(campaign.path)
    user.press("Ctrl+1")
    assert user.focused.accessibleName() == "Prepare a mission"
    user.click("Draft one for me")
    assert user.session.scene == user.campaign.records(["scene"])[0]
    assert not user.all("Prepare a mission")
