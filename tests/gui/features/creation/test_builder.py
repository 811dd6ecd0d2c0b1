import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from tablekeeper.engine import new_campaign
from tablekeeper.engine.actions import records
from tablekeeper.engine.rules.creation import checking


@pytest.fixture
def building(open_window, tmp_path):
    def start(game):
        new_campaign(path := tmp_path / "new.tablekeeper", game)
        user = open_window(path)
        user.window.workspace.open("cast")
        user.click("Make a character")
        return user

    return start


def step(user, title):
    user.click(user.find(title, user.page.frame.steps))


def pick(user, name):
    user.click(user.page.frame.view.view(name))


def rate(user, name, rating):
    rungs = user.page.frame.view.view(name).rungs
    number = [cell.label for cell in rungs.cells].index(rating)
    user.click(rungs, rungs.pill(number).center().toPoint())


def summary(user, title):
    return user.find(title, user.page.frame.steps).entry.summary


def abilities(user, *scores):
    user.page.builder.view.view("STR").setFocus()
    for score in scores:
        user.type(score, enter=True)


def test_a_fighter_is_made_with_real_dice_and_a_kit(building):
    user = building("basic_fantasy")
    abilities(user, "6 5 5", "8", "9", "10", "13", "11")
    step(user, "Race")
    assert (
        user.page.builder.view.view("Elf").line.cells[0].why_not == "An elf needs Intelligence 9."
    )
    pick(user, "Dwarf")
    step(user, "Class")
    pick(user, "Fighter")
    step(user, "Hit points")
    user.type("7", user.page.builder.view.view("Hit points"), enter=True)
    step(user, "Money")
    user.type("12", user.page.builder.view.view("Money"), enter=True)
    step(user, "Gear")
    pick(user, "Sword and shield")
    step(user, "Name and face")
    user.type("Borri", "Name", enter=True)
    (made,) = user.campaign.named("Borri")
    sheet = user.campaign.sheet(made.id)
    # 120 gp less 10 + 4 + 1 + 60 + 7 + 3 + 1 + 10 + 1 + 2; chain mail is AC 15, and a shield 1 more
    assert [sheet[it] for it in ("strength", "hit_points", "purse", "armor_class")] == [
        16,
        8,
        21,
        16,
    ]
    assert user.page.sheet.record_id == made.id
    assert checking.starting_problems(user.campaign, made) == []
    user.session.undo()
    assert not user.campaign.records(["character"])


def test_impossible_dice_are_refused_with_the_cause(building):
    user = building("basic_fantasy")
    abilities(user, "19")
    assert user.status == "STR: 3d6 gives 3 to 18, not 19."
    assert not user.page.builder.model.draft.is_begun


def test_another_class_does_not_keep_the_fighters_hit_die(building):
    user = building("basic_fantasy")
    abilities(user, *["12"] * 6)
    step(user, "Class")
    pick(user, "Fighter")
    step(user, "Hit points")
    user.type("8", user.page.builder.view.view("Hit points"), enter=True)
    step(user, "Class")
    pick(user, "Magic-User")
    assert user.find("Hit points", user.page.frame.steps).entry.state == "wrong"
    user.click("Finish it for me")
    sheet = user.page.builder.sheet()
    assert (sheet["class"], sheet["strength"]) == ("magic_user", 12)
    assert 1 <= sheet["hit_points_max"] <= 4


def test_skill_points_follow_the_attribute_and_undo_serves_the_draft(building, qtbot):
    user = building("savage_worlds")
    step(user, "Attributes")
    rate(user, "Agility", "d8")
    step(user, "Skills")
    rate(user, "Piloting", "d10")  # d4, d6 and d8 at 1 each, and 2 above Agility
    assert summary(user, "Skills") == "10 of 15 left"
    qtbot.waitUntil(
        lambda: "Piloting 85%" in user.find("Chance of success").accessibleDescription()
    )
    user.session.undo()
    assert summary(user, "Skills") == "15 of 15 left"
    user.session.redo()
    step(user, "Attributes")
    rate(user, "Agility", "d6")
    assert summary(user, "Skills") == "9 of 15 left"
    assert user.campaign.undo_label is None


def test_a_draft_and_its_picture_survive_closing(building, open_window):
    user = building("savage_worlds")
    pick(user, "Scout")
    (image := QImage(8, 8, QImage.Format.Format_RGB32)).fill(0)
    (pasted := QMimeData()).setImageData(image)
    assert user.page.take_picture(pasted)
    path = user.campaign.path
    user.window.close()
    user = open_window(path)
    user.window.workspace.open("cast")
    user.click("Finish the draft")
    assert summary(user, "Concept") == "Scout"
    user.click("Finish it for me")
    user.click(user.page.builder.next)
    (made,) = user.campaign.records(["character"])
    assert made["concept"] == "Scout"
    assert user.campaign.picture(made.picture)
    assert user.all("Make a character")


def test_a_waived_rule_is_shown_on_the_sheet_until_it_is_allowed(building):
    user = building("savage_worlds")
    step(user, "Edges")
    pick(user, "Brawny")
    assert user.status == "Brawny needs Strength d6 and Vigor d6."
    user.click("Waive the rules here")
    pick(user, "Brawny")
    step(user, "Name and face")
    user.click(user.page.builder.next)
    line = user.page.sheet.irregular
    assert line.isVisible()
    assert line.words.text() == "Irregular: Brawny needs Strength d6 and Vigor d6."
    user.click("Allow it")
    assert not line.isVisible()


def test_a_whole_party_is_made_from_the_builder(building):
    user = building("basic_fantasy")
    user.choose("A whole party", "4")
    assert len(user.campaign.records(["character"])) == 4
    assert user.page.frame is None


def test_a_level_is_gained_and_taken_back_on_the_page_of_growth(building):
    user = building("basic_fantasy")
    user.click("A blank sheet")
    (made,) = user.campaign.records(["character"])
    user.session.run(records.set_field, made.id, "experience", 2000)
    user.click("Grow")
    user.click("Gain level 2")
    user.type("5", enter=True)
    assert [user.campaign.get(made.id)[it] for it in ("level", "hit_points_max")] == [2, 9]
    assert summary(user, "Bought so far") == "Level 2, Most hit points 9"
    user.click(user.page.frame.take_back)
    assert [user.campaign.get(made.id)[it] for it in ("level", "hit_points")] == [1, 4]
    user.click("Done")
    assert user.page.sheet.isVisible()


def test_a_whole_party_can_start_at_a_higher_level(building):
    user = building("basic_fantasy")
    user.choose("A whole party", "At level 3", "4")
    assert [each["level"] for each in user.campaign.records(["character"])] == [3] * 4
