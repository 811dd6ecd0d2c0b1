"""From the end of one game night to the prep for the next."""

from PySide6.QtWidgets import QMenu

from tablekeeper.engine.actions import clocks, crowds, gear, journal, nights, play, races, records
from tablekeeper.engine.rules import disclosure
from tablekeeper.engine.rules.players import PlayerView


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
    user.press("Ctrl+1")
    assert user.session.scene.name == "Dawn"
    user.press("Ctrl+5")
    assert names(user.page.board) == ["Brandt builds her case"]
    user.go("Alarm")
    assert user.focused.accessibleName() == "Alarm"


def test_a_recap_says_whose_pack_it_was_and_lists_clocks_that_stood_still(sample):
    nights.start(sample)
    with sample.step("Tear"):
        journal.event(sample, case := sample.named("Hard Case")[0].id, "breaks")
    gear.give(sample, case, sample.named("Inês Calder")[0].id)
    clocks.tick(sample, sample.named("Alarm")[0].id)
    recap = sample.get(nights.end(sample))
    for text in (recap["for_game_master"], recap["for_players"]):
        assert "- Dov Arendt's Hard Case breaks\n- Hard Case passes to Inês Calder\n" in text
        assert "- **Alarm**: 3 of 6\n- **The tide turns**: 3 of 8, as before" in text
    assert "Brandt" in recap["for_game_master"]
    assert "Brandt" not in recap["for_players"]


def test_a_menu_that_is_filled_again_keeps_no_old_submenus(user):
    user.press("Ctrl+1")
    menu = user.find("Player screen").menu()
    for _ in range(3):
        menu.aboutToShow.emit()
        user.settle()
    assert [each.title() for each in menu.findChildren(QMenu)] == ["Clocks", "Chases", "Handouts"]


def test_the_empty_table_drafts_a_mission_and_puts_its_first_scene_on(open_window, campaign):
    user = open_window(campaign.path)
    user.press("Ctrl+1")
    assert user.focused.accessibleName() == "Prepare a mission"
    user.click("Draft one for me")
    assert user.session.scene == user.campaign.records(["scene"])[0]
    assert not user.all("Prepare a mission")


def test_a_recap_tells_the_scene_the_newcomer_what_was_revealed_and_how_a_race_ended(sample):
    scene, dov = sample.named("The choir loft")[0], sample.named("Dov Arendt")[0].id
    records.set_field(sample, scene.parent, "status", "planned")
    sample.remember("scene", scene.id)
    play.roll(sample, dov, "check", {})  # trying the dice in prep is not play
    assert sample.get(scene.parent)["status"] == "planned"
    nights.start(sample)
    for _ in range(2):
        play.roll(sample, dov, "check", {})
    (made,) = crowds.add_npcs(sample, "a sexton", scene.id)
    records.reveal(sample, sample.named("Inspector Brandt")[0].id)
    chase = records.create(sample, "chase", "Run", {"goal": 2}, parent=scene.id)
    for _ in range(2):
        races.roll(sample, chase, {"quarry": "8 2 2 2 2 2", "hunter": "2 2 2 2 2 2"})
    recap = sample.get(nights.end(sample))
    assert recap["for_players"].split("\n\n")[1].splitlines() == [
        "- The choir loft begins",
        f"- {sample.get(made).name} turns up (sexton)",
        "- Inspector Brandt is revealed",
        f"- Run: {sample.get(chase)['ending']}",
    ]
    assert "Quarry" in sample.get(chase)["ending"]
    assert sample.get(scene.parent)["status"] == "running"
    view = PlayerView(sample)
    assert not disclosure.disclosed(view, view.find(recap.id)).slips
