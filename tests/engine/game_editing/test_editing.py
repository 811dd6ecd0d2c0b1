import json
from random import Random

import pytest

from tablekeeper.engine import systems
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.game_editing import (
    entries,
    forms,
    game_files,
    library_table,
    outline,
    parts,
)
from tablekeeper.engine.game_editing.entries import Input
from tablekeeper.engine.game_editing.outline import Sort
from tablekeeper.engine.game_editing.toml_edits import CARDS, SYSTEM

TEMPLATES = [key for key in game_files.starts() if key.startswith("template")]


def part(document, label):
    return next(it for it in outline.flattened(outline.tree(document)) if it.label == label)


def fill(document, node, label, value):
    entries.put(document, next(it for it in forms.of(document, node) if it.label == label), value)


def comments(document):
    return [
        it.strip()
        for text in document.texts.values()
        for it in text.splitlines()
        if it.lstrip().startswith("#")
    ]


@pytest.mark.parametrize("start", [*TEMPLATES, "icrpg", "savage_worlds"])
def test_renaming_any_field_leaves_a_sound_game_with_its_comments(start):
    document = game_files.start(start, "Mine")
    before = comments(document)
    assert document.mistakes == []
    fields = [it for it in outline.flattened(outline.tree(document)) if it.sort is Sort.FIELD]
    for node in fields if start in TEMPLATES else Random(27).sample(fields, 4):
        fill(document, node, "Name", "Zeal")
        assert document.mistakes == [], node.label
        assert comments(document) == before
        assert document.get(node.place)["id"] == ("zeal" if node.id != "load_limit" else node.id)
        document.undo()


@pytest.mark.parametrize("start", TEMPLATES)
def test_whatever_is_added_is_sound_and_has_a_form_and_undo_gives_the_text_back(start):
    document = game_files.start(start, "Mine")
    text = dict(document.texts)
    for field_type in parts.FIELD_TYPES:
        parts.add_field(document, field_type, None)
    parts.add_field(document, "number", None, on_items=True)
    parts.add_section(document)
    parts.add_roll(document)
    parts.add_move(document, part(document, "New roll"))
    for step_type in parts.STEP_TYPES:
        parts.add_step(document, step_type)
    assert document.mistakes == []
    for node in outline.flattened(outline.tree(document)):
        for table in (
            it for it in forms.of(document, node) if it.input is Input.TABLE and "New" in node.label
        ):
            entries.add_row(document, table)
            assert document.mistakes == [], (node.label, table.label)
    while document.undo_label:
        document.undo()
    assert document.texts == text


def test_an_effect_becomes_a_tick_in_its_form():
    document = game_files.start("template roll_under", "Mine")
    node = part(document, "Deal damage")
    for label, value in (("Does", "tick"), ("By", "total // 2")):
        table = next(it for it in forms.of(document, node) if it.input is Input.TABLE)
        entries.put(document, next(it for it in table.rows[0] if it.label == label), value)
    assert document.mistakes == []
    assert document.get(node.place)["effects"] == [{"do": "tick", "by": "total // 2"}]


def test_fields_and_sections_are_moved():
    document = game_files.start("template roll_under", "Mine")
    parts.move(document, part(document, "Will"), part(document, "Abilities"), 0)
    parts.move(document, part(document, "Dexterity"), part(document, "Arms"), 1)
    parts.move(document, part(document, "Body"), part(document, "Sheets"), 1)
    assert [it.label for it in part(document, "Abilities").children] == [
        "Will",
        "Strength",
        "Armour",
    ]
    assert [it.label for it in part(document, "Arms").children] == [
        "Damage",
        "Dexterity",
        "Protection",
    ]
    assert document.get((SYSTEM, "kinds", "npc", "sections"))[:3] == ["who", "body", "abilities"]
    with pytest.raises(Refusal, match="does not suit Background"):
        parts.move(document, part(document, "Background"), part(document, "Abilities"), 0)


def test_a_removed_roll_or_library_entry_takes_its_mentions_along():
    document = game_files.start("template roll_under", "Mine")
    parts.remove(document, part(document, "Attack"))
    library_table.remove(document, ["sword", "rope"])
    assert document.mistakes == []
    assert [it["id"] for it in document.get((SYSTEM, "moves"))] == ["catch_breath"]


def test_a_game_is_passed_on_as_one_file_of_data(tmp_path):
    document = game_files.start("template roll_under", "Mine")
    game_files.pack(document, path := tmp_path / "mine.tablekeeper-game")
    packed = json.loads(path.read_text("utf-8"))
    packed["files"] |= {"rules.py": "raise SystemExit", "../system.toml": "x"}
    path.write_text(json.dumps(packed), "utf-16")
    assert [game_files.unpack(path), game_files.unpack(path)] == ["mine", "mine"]
    assert systems.load("mine").carried == document.texts
    parts.add_roll(document)
    game_files.pack(document, path)
    assert systems.load(game_files.unpack(path)).name == "Mine 2"
    assert {it.name for it in systems.own_folder().rglob("*.*")} == set(document.texts)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1]",
        '{"tablekeeper_game": 1, "files": {"system.toml": "name ="}}',
        '{"tablekeeper_game": 1, "files": {}}',
    ],
)
def test_a_file_that_is_no_sound_game_adds_nothing(tmp_path, text):
    (path := tmp_path / "odd.tablekeeper-game").write_text(text)
    with pytest.raises(Refusal, match=r"odd\.tablekeeper-game"):
        game_files.unpack(path)
    assert systems.own() == {}


def test_a_change_made_outside_the_editor_is_not_overwritten():
    game_files.save(document := game_files.start("template blank", "Mine"))
    (path := document.folder / SYSTEM).write_text(
        theirs := path.read_text("utf-8") + "# mine\n", "utf-8"
    )
    parts.add_roll(document)
    with pytest.raises(Refusal, match="has changed since"):
        game_files.save(document)
    assert path.read_text("utf-8") == theirs


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Rime claw d8, Wail d6", "Rime claw, d8; Wail, d6"),
        ("Claw (d8) and Wail: 1D6", "Claw, d8; Wail, d6"),
        ("Claw, d8, Wail, d6", "Claw, d8; Wail, d6"),
        (
            "Tooth and nail d4, nimble, Tail d10; Kick",
            "Tooth and nail, d4, yes; Tail, d10; Kick, d6",
        ),
    ],
)
def test_attacks_are_read_as_people_write_them(typed, read):
    document = game_files.start("template d20_against_armour", "Mine")
    shelf = next(it for it in library_table.shelves(document) if it.id == "npc")
    column = next(it for it in shelf.columns if it.id == "attacks")
    for text in (typed, read):
        library_table.put(document, "goblin", column, text)
        assert library_table.text(document, "goblin", column) == read


@pytest.mark.parametrize("start", TEMPLATES)
def test_the_library_says_who_reads_each_column_of_notes(start):
    for shelf in library_table.shelves(game_files.start(start, "Mine"))[:2]:
        headings = [library_table.heading(shelf, it) for it in shelf.columns]
        assert headings[-2:] == ["Public notes", "GM notes (secret)"]


def test_steps_and_cards_follow_a_field_that_is_moved():
    document = game_files.start("template d20_against_armour", "Mine")
    parts.move(document, part(document, "Wisdom"), part(document, "Abilities"), 0)
    order = ["wisdom", "strength", "dexterity", "constitution", "intelligence", "charisma"]
    assert document.get(("creation.toml", "steps", 0, "fields")) == order
    assert document.get(("creation.toml", "growth", "steps", 1, "fields")) == order
    scores = document.get(("cards.toml", "kinds", "npc", "parts", "scores", "fields"))
    assert (scores[:2], document.mistakes) == (["wisdom:Wis", "strength:Str"], [])


def test_a_renamed_field_loses_its_old_short_name_on_cards():
    document = game_files.start(next(each for each in TEMPLATES if "d20" in each), "Mine")
    (node,) = {
        it.id: it for it in outline.flattened(outline.tree(document)) if it.id == "armour_class"
    }.values()
    fill(document, node, "Name", "Defence")
    badges = document.get((CARDS, "kinds", "character", "badges"))
    assert (badges, document.mistakes) == (["defence", "hit_points_max:HP"], [])
