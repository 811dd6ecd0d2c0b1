"""Handouts on the player screen, drawn as they are on paper."""

import pytest
from PySide6.QtWidgets import QLabel, QMenu

from support import one
from tablekeeper.engine.actions import records
from tablekeeper.gui.features.player_screen.prop_view import PropView
from tablekeeper.gui.features.player_screen.screen_menu import fill_screen_menu
from tablekeeper.gui.forms.records.record_menu import show_to_players
from tablekeeper.gui.paper import props
from tablekeeper.gui.session.screen_state import PARTY

LINE = "Come to the quay before the tide turns, and bring the ledger that you took. "


@pytest.fixture
def shown(open_window, sample):
    """Put a handout on a player screen of 1366 by 768."""

    def show(text, look=""):
        values = {"category": "handout", "notes": text, "prop_look": look}
        key = records.create(sample, "lore", "A note", values)
        records.set_visibility(sample, [key], "public")
        user = open_window(sample.path)
        user.session.screen.put(key)
        screen = user.window.workspace.player_screen
        screen.resize(1366, 768)
        user.settle()
        return user, screen, key

    return show


@pytest.mark.parametrize("look", ["plain_letter", "letter", "notice", "telegram", "dossier"])
def test_a_short_handout_is_one_sheet_in_its_look(shown, look):
    _, screen, _ = shown(LINE * 3, look)
    ((sheet,),) = screen.findChild(PropView).spreads()
    assert sheet.look.endswith(look)


def test_it_is_drawn_again_only_when_it_changes(shown, monkeypatch):
    user, screen, key = shown(LINE)
    user.session.screen.put(PARTY)
    user.settle()
    screen.grab()
    drawn, draw = [], props.PropPage.draw
    monkeypatch.setattr(props.PropPage, "draw", lambda *it: (drawn.append(it[0]), draw(*it)))
    user.session.run(records.set_field, one(user.campaign, "Inês Calder").id, "fate", 1)
    user.session.run(records.set_field, key, "gm_notes", "A forgery")
    user.settle()
    screen.grab()
    assert not drawn
    user.session.run(records.set_field, key, "notes", "Burn this.")
    user.settle()
    screen.grab()
    assert [each.prop.blocks[0].spans[0].text for each in drawn] == ["Burn this."]


def test_a_long_one_keeps_its_type_large_and_turns_through_every_sheet(shown):
    user, screen, _ = shown("\n\n".join([LINE * 4] * 20), "letter")
    view, parts = screen.findChild(PropView), []
    for _ in view.spreads():
        parts += [each.part for each in view.in_view()]
        user.session.screen.page_turned.emit()
    assert len(parts) > 2
    assert parts == [f"{n}/{len(parts)}" for n in range(1, len(parts) + 1)]
    first = view.in_view()[0]
    assert first.part.startswith("1/")
    assert first.column[0][1].height * view.height() / first.size[1] > 24  # pixels to a line


def test_no_secret_is_in_it_and_hiding_it_takes_it_off(shown, sample):
    records.create(sample, "npc", "Zqx Mole", visibility=records.Visibility.HIDDEN)
    user, screen, key = shown("Ask for [[Zqx Mole]].")
    (sheet,) = screen.findChild(PropView).in_view()
    assert "".join(span.text for span in sheet.prop.blocks[0].spans) == "Ask for (unknown)."
    user.session.run(records.set_visibility, [key], "name_only")
    user.settle()
    assert not [each for each in screen.findChildren(PropView) if each.isVisible()]
    assert "A note" in [each.text() for each in screen.findChildren(QLabel)]


def entries(user):
    """Return the player screen's menu and those inside it, as each entry's (ticked, enabled)."""
    fill_screen_menu(menu := QMenu(), user.session)
    actions = (it for each in (menu, *menu.findChildren(QMenu)) for it in each.actions())
    return {each.text(): (each.isChecked(), each.isEnabled()) for each in actions}


def public(user, kind, name, values=None):
    key = records.create(user.campaign, kind, name, values or {})
    records.set_visibility(user.campaign, [key], "public")
    return key


def test_a_scene_s_text_joins_a_map_and_a_handout(shown):
    user, screen, _ = shown("\n\n".join([LINE * 4] * 8))
    user.click("Table")
    scene = user.session.scene
    records.set_field(user.campaign, scene.id, "read_aloud", "A thin man stands at a window.")
    user.session.screen.put(public(user, "map", "Clinic"))
    show_to_players(user.session, scene)
    user.settle()
    assert any("A thin man" in it.text() for it in screen.findChildren(QLabel) if it.isVisible())
    (view,) = (each for each in screen.findChildren(PropView) if each.isVisible())
    menu = entries(user)
    assert menu["Scene text"] == menu["A note"] == menu["Clinic"] == (True, True)
    assert menu["Turn the handout's page"] == (False, True)
    user.session.screen.page_turned.emit()
    assert view.in_view()[0].part.startswith("2/")


def test_what_has_no_room_is_not_ticked_and_has_no_page_to_turn(shown):
    user, screen, _ = shown(LINE)
    assert entries(user)["Turn the handout's page (it is all in view)"] == (False, False)
    user.session.screen.put_all(public(user, "npc", name) for name in ("Ana", "Bo"))
    user.settle()
    assert not [each for each in screen.findChildren(PropView) if each.isVisible()]
    assert entries(user)["A note"] == (False, True)
    assert not [text for text in entries(user) if text.startswith("Turn the handout")]
