"""Back and Forward. Keys and side buttons go in by the native window, as real ones do."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from support import one
from tablekeeper.engine.actions import records
from tablekeeper.gui.kit import keys
from tablekeeper.gui.shell.visits import BACK, Place, Visits


def where(user):
    sheet = getattr(user.page, "sheet", None)
    return sheet.name.text() if sheet else user.page.id


def trail(user, key, steps):
    seen = []
    for _ in range(steps):
        user.press(key)
        seen.append(where(user))
    return seen


def enabled(user):
    view = next(it for it in user.window.menuBar().actions() if it.text() == "&View").menu()
    return [it.text() for it in view.actions()[:2] if it.isEnabled()]


def test_back_and_forward_retrace_links_search_and_the_rail(user):
    start, scene = where(user), user.campaign.records(["scene"])[1].name
    assert enabled(user) == []
    user.go("Piet Osei")
    user.run(scene)
    user.click("Clocks")
    assert trail(user, "Alt+Left", 4) == [scene, "Piet Osei", start, start]
    assert enabled(user) == ["&Forward"]
    assert trail(user, "Alt+Right", 3) == ["Piet Osei", scene, "clocks"]
    assert enabled(user) == ["&Back"]
    trail(user, "Alt+Left", 2)
    user.click("Gear")
    assert enabled(user) == ["&Back"]
    assert trail(user, "Alt+Left", 1) == ["Piet Osei"]


def test_the_side_buttons_work_over_a_list_without_choosing_from_it(user):
    start = where(user)
    view = user.go("Piet Osei").list
    point = view.mapTo(user.window, QPoint(30, 100))
    for button, expected in (("BackButton", start), ("ForwardButton", "Piet Osei")):
        QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton[button], pos=point)
        user.settle()
        assert where(user) == expected


def test_arrowing_down_a_list_is_one_visit(user):
    start = where(user)
    user.page.list.setFocus()
    for _ in range(4):
        QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Down)
        user.settle()
    end = where(user)
    assert end != start
    assert trail(user, "Alt+Left", 1) + trail(user, "Alt+Right", 1) == [start, end]


def test_a_pause_while_arrowing_is_a_visit():
    visits, seen = Visits(lambda _: True), []
    for name, time in (("a", None), ("b", 0), ("c", 0.2), ("d", 5), ("e", 5.1)):
        visits.add(Place("cast", name), time)
    while visits.can_go(BACK):
        visits.go(BACK, lambda place: seen.append(place.record) or place)
    assert seen == ["c", "a"]


def test_a_deleted_record_is_skipped_until_it_is_restored(user):
    start = where(user)
    user.go("Piet Osei")
    user.click("Gear")
    user.session.run(records.delete, [one(user.campaign, "Piet Osei").id])
    assert trail(user, "Alt+Left", 1) == [start]
    user.session.undo()
    assert trail(user, "Alt+Right", 2) == ["Piet Osei", "gear"]


def test_going_back_leaves_the_scene_on_the_table(user):
    first, second, *_ = user.campaign.records(["scene"])
    for scene in (first, second):
        user.session.scene_wanted.emit(scene.id)
        user.settle()
        user.go(first.name)
    assert trail(user, "Alt+Left", 3) == ["table", first.name, "table"]
    assert user.session.scene.id == second.id


@pytest.mark.parametrize(("key", "goes"), [("Ctrl+[", True), ("Alt+Left", False)])
def test_a_mac_has_its_own_keys(open_window, sample, monkeypatch, key, goes):
    monkeypatch.setattr(keys, "PLATFORM", "darwin")
    user = open_window(sample.path)
    user.click("Gear")
    user.press(key)
    assert user.page.id == ("cast" if goes else "gear")


def test_a_note_is_at_rest_on_coming_back_from_its_link(user):
    user.session.run(records.create, "lore", "Plan", {"notes": "[[Piet Osei]]"})
    box = user.find("Notes", user.go("Plan"))
    user.click(box.viewport(), QPoint(14, 10))
    assert [where(user), *trail(user, "Alt+Left", 1)] == ["Piet Osei", "Plan"]
    assert not box.editing
