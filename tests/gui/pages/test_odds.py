import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPushButton

from support import one
from tablekeeper.engine.actions import records


def drawn(user):
    user.settle()
    user.qtbot.waitUntil(lambda: not user.page.sums.busy)
    user.settle()
    return {card.chart.title: card for card in user.page.cards}


@pytest.fixture
def odds(user):
    user.press("Ctrl+9")
    return user


def write(user, dice):
    user.find("Dice").selectAll()
    user.type(dice, "Dice", enter=True)


def test_four_set_ups_are_compared_and_read_by_pointer_and_keys(odds):
    odds.choose("What is rolled", "Dice notation")
    for dice in ("1d12", "3d4", "1d6+1d6"):
        odds.click("+ Compare")
        write(odds, dice)
    assert not odds.all("+ Compare")
    card = drawn(odds)["Total"]
    card.plot.setFocus()
    odds.press("Right")
    assert card.readout.text() == "Total 2: A 2.8% · B 8.3% · D 2.8%"
    odds.qtbot.mouseMove(card.plot.viewport(), QPoint(card.plot.width() - 8, 60))
    assert card.readout.text() == "Total 12: A 2.8% · B 8.3% · C 1.6% · D 2.8%"


def test_the_keyboard_stays_among_the_set_ups_as_they_come_and_go(odds):
    odds.find("+ Compare").setFocus()
    odds.press("Space")
    assert odds.focused.accessibleName() == "Set-up B"


@pytest.mark.parametrize("view", ["Party", "Scene", "House rules"])
def test_an_empty_view_has_the_button_that_starts_it(open_window, campaign, view):
    user = open_window(campaign.path)
    user.press("Ctrl+9")
    user.click(f"Odds: {view}")
    assert not drawn(user)
    user.click("New operative")
    user.type("Ada", enter=True)
    assert drawn(user)
    assert not user.all("New operative")


def test_words_in_a_chart_give_way_to_its_cells(odds):
    odds.session.run(records.rename, one(odds.campaign, "Dov Arendt").id, "Dov " * 45)
    odds.click("Odds: Party")
    plot = drawn(odds)["Check: the party's chances"].plot
    words = {each.toPlainText(): each for each in plot.items() if hasattr(each, "textItem")}
    name = next(each for text, each in words.items() if text.startswith("Dov"))
    cells = (each for text, each in words.items() if text.endswith("%"))
    assert name.sceneBoundingRect().right() < min(each.sceneBoundingRect().left() for each in cells)


def test_a_chart_is_saved_as_a_picture_and_as_csv(odds, tmp_path):
    card = drawn(odds)["Total"]
    card.save(tmp_path / "total.png")
    card.save(tmp_path / "total.csv")
    assert QImage(str(tmp_path / "total.png")).size() == card.size() * 2
    assert (tmp_path / "total.csv").read_text("utf-8-sig").splitlines()[1] == "3,0.0277777777778"


def test_a_heavy_sum_leaves_the_window_alive_and_can_be_cancelled(odds):
    odds.choose("What is rolled", "Dice notation")
    write(odds, "9999d9")
    assert odds.page.view.why_not.text() == "A roll has at most 1,000 dice."
    write(odds, "150d20!")
    assert odds.page.sums.busy
    next(each for each in odds.page.findChildren(QPushButton) if each.text() == "Cancel").click()
    assert (odds.page.sums.busy, odds.page.starter.title) == (False, "Cancelled")


def test_every_view_draws_and_follows_the_campaign(odds):
    odds.click("Odds: Party")
    before = drawn(odds)["Check: the party's chances"].chart
    odds.session.run(records.set_field, one(odds.campaign, "Dov Arendt").id, "stress", 5)
    assert drawn(odds)["Check: the party's chances"].chart != before
    odds.click("Odds: Scene")
    assert list(drawn(odds)) == ["The chance that a clock is full", "The costs to expect"]
    odds.click("Odds: House rules")
    assert "A major cost is" in drawn(odds)
    odds.click("Odds: Journal")
    assert "The tracks of Dov Arendt" in drawn(odds)


def test_a_clock_in_prep_says_how_likely_it_is_to_fill_and_moves_with_its_size(user):
    tile = user.go("Alarm").board.widgets[one(user.campaign, "Alarm").id]
    user.qtbot.waitUntil(lambda: tile.outlook.text().endswith("to fill in 6 tests"))
    before = tile.outlook.text()
    user.session.run(records.set_field, tile.face.record.id, "segments", 24)
    user.qtbot.waitUntil(lambda: tile.outlook.text() != before)
    assert tile.outlook.text() == "0% to fill in 6 tests"
