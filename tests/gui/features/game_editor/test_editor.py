import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QTreeWidgetItemIterator

from support.screens import faults
from tablekeeper.engine import systems
from tablekeeper.engine.actions import characters, gear, library, npc_groups, play, records
from tablekeeper.engine.maintenance.backups import BackupFolder
from tablekeeper.gui.kit.preferences import Preferences


class Author:
    """Works the game editor as a person would."""

    def __init__(self, user):
        self.user, self.editor = user, user.window.games.editor
        self.editor.activateWindow()

    def add(self, *path, name=None):
        self.user.choose(self.editor.add.menu(), *path)
        if name:
            self.fill(self.editor.form.controls[0].entry.label, name)

    def fill(self, label, value, number=0):
        control = self.editor.form.control(label, number)
        if control.chips:
            self.user.click(next(it for it in control.chips.values() if it.text() == value))
        elif isinstance(control.box, QComboBox):
            control.box.setCurrentIndex(control.box.findText(value))
            assert control.box.currentText() == value
            control.box.activated.emit(control.box.currentIndex())
        elif isinstance(control.box, QCheckBox):
            control.box.click()
        else:
            control.box.selectAll()
            control.box.insert(value)
            control.box.editingFinished.emit()
        self.user.settle()

    def shelve(self, shelf, name, **cells):
        view = self.editor.library
        view.shelf.setCurrentText(shelf)
        view.refresh()
        line = view.table.rowCount() - 1
        headings = [
            view.table.horizontalHeaderItem(n).text() for n in range(view.table.columnCount())
        ]
        for heading, text in {"Name": name, **cells}.items():
            view.table.item(line, headings.index(heading.replace("_", " "))).setText(text)


@pytest.fixture
def author(open_window, tmp_path):
    def start(template):
        user = open_window()
        user.window.preferences.put("folder", str(tmp_path))
        user.click("Make your own game…")
        user.find("Start from").choose(f"template {template}")
        user.type("Barrow", enter=True)
        return Author(user)

    return start


def test_a_small_game_is_built_from_nothing_and_a_fight_is_won(author):
    me = author("blank")
    for name in ("Might", "Grace", "Wit"):
        me.add("Field", "Number, such", name=name)
        me.fill("Starts at", "10")
    me.add("Field", "Pool", name="HP")
    me.add("Field for items", "Number, such", name="Protection")
    me.add("Field", "Number that is", name="Armour")
    me.fill("Worked out as", "worn_protection")
    me.add("Field", "List", name="Attacks")
    me.user.click(me.user.find("Add a column", me.editor))
    me.fill("Name", "Damage", 2)
    me.fill("Holds", "Die", 1)
    me.editor.go_to("Gear and coins")
    me.fill("Slots across", "5")
    me.fill("Weapons join the list", "Attacks")
    me.add("Roll", name="Save")
    for name in ("Might", "Grace", "Wit"):
        me.fill("Rolled with one of", name)
    me.fill("When", "total <= stat")
    me.add("Roll", name="Attack")
    me.fill("Rolled with one of", "Attacks")
    me.fill("Dice", "{weapon or 'd4'}")
    me.fill("Against a target, whose fields are target_…", True)
    me.fill("When", "total > target_armour")
    me.add("Move that follows")
    me.fill("The rest goes to", "Might")
    me.editor.go_to("Fights")
    me.fill("Out of the fight when", "might == 0")
    me.fill("The usual attack", "Attack")
    me.add("Step", "Roll dice", name="Abilities")
    for name in ("Might", "Grace", "Wit"):
        me.fill("For", name)
    me.editor.go_to("Library")
    me.shelve("Items", "Axe", Damage="d8", Price="5")
    me.shelve("NPCs", "Rat", Might="2", Most_HP="3", Armour="1", Attacks="Bite (d4)")
    assert me.editor.document.mistakes == []
    me.user.click(me.editor.done_button)
    me.user.click("New campaign")

    campaign = me.user.campaign
    (hero,), rat = characters.make(campaign, seed=1), library.bring(campaign, "rat")
    axe = gear.wield(campaign, "axe", hero)
    assert campaign.get(axe)["slot"] == "hand"
    assert campaign.children(hero)[0]["columns"] * campaign.children(hero)[0]["rows"] == 10
    records.set_field(campaign, hero, "wit", 13)
    save = campaign.system.rolls["save"]
    assert save.success(save.plan(campaign.sheet(hero), {"stat": "wit"}).inputs) == pytest.approx(
        0.65
    )
    play.roll(campaign, hero, "attack", {"foe": rat}, [6])  # 6 less armour 1: 3 HP, and 2 Might
    play.take(campaign, play.offers(campaign, play.open_roll(campaign))[0].id)
    assert [campaign.sheet(rat)[it] for it in ("hp", "might", "out_of_action")] == [0, 0, 1]


def test_a_removal_is_reported_or_refused_and_a_level_out_of_reach_is_warned_of(author):
    me = author("dice_pool")
    editor = me.editor
    editor.go_to("Dash")
    me.user.click(editor.remove)
    assert "The roll Resist now reads notice + extra" in editor.report.words.text()
    editor.go_to("Most harm")
    me.user.click(editor.remove)
    assert editor.message.text() == "Most harm cannot be removed yet."
    editor.go_to("Stress")
    me.fill("Highest", "6")
    assert "• Fights" in editor.report.words.text()
    assert editor.warnings.text().startswith("Frayed is never reached")
    assert list(faults(editor)) == []
    assert editor.save()
    editor.accept()


def test_a_mistake_is_shown_in_place_and_never_saved(author):
    me = author("roll_under")
    me.editor.save()
    sound = (systems.own()["barrow"] / "system.toml").read_text("utf-8")
    me.editor.go_to("Armour")
    me.fill("Worked out as", "strenght + 1")
    note = me.editor.form.control("Worked out as").note.text()
    assert note == "Nothing here is called “strenght”. Did you mean strength?"
    me.editor.go_to("Fights")
    assert not me.editor.save()
    assert me.editor.outline.node.label == "Armour"
    assert (systems.own()["barrow"] / "system.toml").read_text("utf-8") == sound
    me.user.click(me.editor.undo)
    assert not me.editor.document.is_changed


def test_a_name_that_is_half_typed_is_kept_when_a_chip_is_clicked(author):
    me = author("roll_under")
    me.add("Step", "Roll dice")
    me.editor.form.control("Title").box.insert("Luck")
    me.fill("For", "Will")
    assert me.editor.document.get(me.editor.outline.node.place)["fields"] == ["will"]
    assert me.editor.outline.node.label == "Luck"
    me.editor.accept()


def test_a_formula_completes_its_names(author, qtbot):
    me = author("roll_under")
    me.editor.go_to("Attack")
    box = me.editor.form.control("Adds").box
    box.setFocus()
    qtbot.keyClicks(box, "1 + dex")
    qtbot.keyClick(box.completion.popup(), "\r")
    assert box.text() == "1 + dexterity"
    box.setModified(False)
    me.editor.accept()


def test_the_preview_follows_the_roll_with_its_odds(author, qtbot):
    me = author("roll_under")
    me.editor.go_to("Save")
    me.fill("When", "total <= stat + 2")
    qtbot.waitUntil(
        lambda: any(
            "Pass 60%" in it.accessibleDescription()
            for it in me.user.all("Odds of this roll", me.editor)
        )
    )
    me.editor.accept()


def test_a_renamed_field_keeps_its_values_and_a_removed_one_is_asked_about(
    author, qtbot, monkeypatch
):
    me = author("roll_under")
    me.user.click(me.editor.done_button)
    me.user.click("New campaign")
    values = {"strength": 14, "will": 7, "attacks": [{"name": "Bite", "damage": "d10"}]}
    made = records.create(me.user.campaign, "npc", "Fang", values)
    me.user.session.game_wanted.emit()
    me = Author(me.user)
    me.editor.go_to("Strength")
    me.fill("Name", "Brawn")
    me.editor.go_to("Attacks")
    me.fill("Name", "Harm", 2)
    me.editor.go_to("Will")
    me.user.click(me.editor.remove)
    qtbot.waitUntil(lambda: me.editor.message.text() == "Saving would lose Will of Fang.")
    asked = []
    monkeypatch.setattr(me.editor, "_ask", lambda words, _: asked.append(words) or True)
    me.user.click(me.editor.done_button)
    fang = me.user.campaign.get(made)
    assert (fang["brawn"], fang["attacks"], "will" in fang.values) == (
        14,
        ({"name": "Bite", "harm": "d10"},),
        False,
    )
    assert asked == ["Saving loses Will of Fang. The campaign is backed up first."]
    assert len(BackupFolder.of(me.user.campaign.path).backups()) >= 1


def test_nothing_in_the_editor_is_clipped_or_nameless_at_large_text(author):
    Preferences().put("text_size", "150")
    made = author("roll_under")
    editor, found = made.editor, set()
    rows = QTreeWidgetItemIterator(editor.outline)
    for item in [each.value() for each in rows]:
        editor.outline.setCurrentItem(item)
        made.user.settle()
        found |= {f"{item.text(0)}: {fault}" for fault in faults(editor)}
        assert editor.width() <= 1366
        assert editor.height() <= 768
    assert not sorted(found)


def test_refused_text_stays_in_the_library_with_its_cause(author):
    me = author("roll_under")
    me.editor.go_to("Library")
    me.shelve("NPCs", "Wight", Attacks="Claw d7", Will="15")
    view = me.editor.library
    assert "Claw d7" in [view.table.item(3, n).text() for n in range(view.table.columnCount())]
    assert view.faults.text().startswith("Wight: Attacks: Damage must be d4, d6")
    view.table.findItems("Claw d7", Qt.MatchFlag.MatchExactly)[0].setText("Claw d8")
    assert view.faults.text() == ""
    me.editor.accept()


def test_placed_monsters_are_offered_what_their_entry_gains(author, monkeypatch):
    me = author("roll_under")
    me.editor.go_to("Library")
    me.shelve("NPCs", "Wight", **{"Public notes": "Pale", "GM notes (secret)": "A brother"})
    me.user.click(me.editor.done_button)
    me.user.click("New campaign")
    plain, armed = npc_groups.add_npcs(me.user.campaign, "two wights")
    records.set_field(me.user.campaign, armed, "attacks", ["Spear"])
    me.user.session.game_wanted.emit()
    me, asked = Author(me.user), []
    me.editor.go_to("Attacks")
    me.fill("Name", "Harm", 2)
    me.editor.go_to("Library")
    me.editor.library.shelf.setCurrentText("NPCs")
    me.editor.library.refresh()
    me.editor.library.table.item(3, 7).setText("Rime claw d8")
    monkeypatch.setattr(me.user.window.games, "_agrees", lambda words: not asked.append(words))
    me.user.click(me.editor.done_button)
    campaign = me.user.campaign
    assert asked[0].startswith("The library has changed Attacks for Wight")
    assert campaign.get(plain)["attacks"] == ({"name": "Rime claw", "harm": "d8"},)
    assert campaign.get(armed)["attacks"][0]["name"] == "Spear"
    assert [campaign.get(plain)[it] for it in ("notes", "gm_notes")] == ["Pale", "A brother"]
    campaign.undo()
    assert not campaign.get(plain)["attacks"]


def test_all_that_a_removal_did_is_in_sight_and_a_stale_hint_is_marked(author):
    me = author("d20_against_armour")
    me.editor.go_to("Mana")
    me.user.click(me.editor.remove)
    words = me.editor.report.words
    assert words.visibleRegion().boundingRect().height() >= words.heightForWidth(words.width())
    me.editor.go_to("Mend another")
    assert "still says “Takes 1 mana" in me.editor.warnings.text()
    me.editor.accept()


def test_the_library_s_names_stay_in_sight_and_cover_no_chosen_cell(author):
    me = author("plain")
    me.editor.go_to("Library")
    table = me.editor.library.table
    table.setFixedWidth(500)
    me.user.settle()
    for place in (table.columnCount() - 1, 5, 2):
        table.setCurrentCell(1, place)
        assert table.pinned.isVisible()
        assert table.columnViewportPosition(place) >= table.columnWidth(0)
    table.setCurrentCell(1, 0)
    assert not table.pinned.isVisible()
    me.editor.accept()
