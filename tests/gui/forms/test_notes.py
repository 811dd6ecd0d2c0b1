import pytest
from PySide6.QtWidgets import QApplication

from support import one
from tablekeeper.gui.forms import tick_boxes
from tablekeeper.gui.forms.notes import NoteBox
from tablekeeper.gui.forms.records.record_popover import RecordPopover


def saved(user):
    user.session.flushing.emit()
    return one(user.campaign, "Plan")["notes"]


def test_bold_and_italic_in_a_note_leave_the_player_screen_and_import_alone(user, note):
    user.session.screen.things = ["party"]
    note("🦊 red fox").setFocus()
    user.press("Ctrl+B")
    assert saved(user) == "🦊 red **fox**"
    user.press("Ctrl+I")
    assert saved(user) == "🦊 red ***fox***"
    user.press("Ctrl+Z")
    assert (saved(user), user.session.screen.things) == ("🦊 red **fox**", ["party"])
    user.press("Ctrl+Shift+B")
    assert (saved(user), user.session.screen.things) == ("🦊 red **fox**", [])


@pytest.mark.parametrize("opening", ["F6", "Ctrl+K", "Ctrl+Shift+H"])
def test_blanking_from_the_window_a_popover_and_a_dialog(user, opening):
    user.press(opening)
    for keys in ("Ctrl+B", "Ctrl+Shift+B"):
        user.session.screen.things = ["party"]
        user.qtbot.keySequence(QApplication.activeModalWidget() or user.focused, keys)
        assert user.session.screen.things == []


def test_enter_continues_a_list_and_ends_it(user, note):
    note("").setFocus()
    for words in ("1. rope", "oil", ""):
        user.type(words, enter=True)
    user.type("Go")
    assert saved(user) == "1. rope\n2. oil\n\nGo"


def test_each_click_on_a_box_is_a_step_and_starts_no_editing(user, note):
    box = note("- [ ] rope\n\n  more\n  - plain\n  - [ ]\n- plain\n- [x] oil\n\nEnd")
    before = box.source
    assert "[" not in box.toPlainText()
    places = list(tick_boxes.places(box))
    assert len(places) == 3
    for place in (places[0], places[2]):
        user.click(box.viewport(), place.center())
    assert saved(user) == "- [x] rope\n\n  more\n  - plain\n  - [ ]\n- plain\n- [ ] oil\n\nEnd"
    assert not box.editing
    user.press("Ctrl+Z")
    assert saved(user) == before.replace("[ ] rope", "[x] rope")
    assert not box.editing


def test_escape_closes_the_completer_then_the_note_then_the_popover(user):
    item = user.campaign.records(["item"])[0]
    popover = RecordPopover(user.session, item.id, user.window)
    box = next(it for it in popover.findChildren(NoteBox) if it.accessibleName() == "Notes")
    user.type(" [[Od", box)
    assert box.completer.popup().isVisible()
    user.qtbot.keySequence(box.completer.popup(), "Escape")
    assert (box.completer.popup().isVisible(), box.editing) == (False, True)
    user.press("Escape")
    assert (box.editing, popover.isVisible()) == (False, True)
    assert user.campaign.get(item.id)["notes"].endswith(" [[Od")
    user.press("Escape")
    assert QApplication.activePopupWidget() is None
