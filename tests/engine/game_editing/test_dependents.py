"""What follows when a part of a user's game is renamed or removed."""

import re

import pytest

from tablekeeper.engine import systems
from tablekeeper.engine.actions import characters, play, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import content
from tablekeeper.engine.game_editing import (
    entries,
    forms,
    game_files,
    library_table,
    outline,
    parts,
    pruning,
)
from tablekeeper.engine.game_editing.outline import Sort
from tablekeeper.engine.game_editing.toml_edits import CARDS, CREATION, LIBRARY, SYSTEM, tables

GAMES = ["plain", "roll_under", "d20_against_armour", "dice_pool", "two_dice_moves"]
WORDS = ("label", "title", "hint", "headline", "why", "text", "effect", "left", "right", "subtitle")


def start(template="d20_against_armour"):
    return game_files.start(f"template {template}", "Mine")


def nodes(document, sort):
    return [it for it in outline.flattened(outline.tree(document)) if it.sort is sort]


def part(document, label, sort=Sort.FIELD):
    return next(it for it in nodes(document, sort) if it.label == label)


def entry(document, node, label):
    return next(it for it in forms.of(document, node) if it.label == label)


def rename(document, old, new, sort=Sort.FIELD):
    entries.put(document, entry(document, part(document, old, sort), "Name"), new)


def words(document):
    found = (
        str(table[key])
        for name in document.texts
        for table in tables(document.get((name,)))
        for key in WORDS
        if key in table
    )
    return re.sub(r"\{\w+(\.\w+)?\}", "", "\n".join(found))


@pytest.mark.parametrize("template", GAMES)
def test_no_field_s_old_name_is_left_in_the_game_s_words(template):
    document = start(template)
    old = list(dict.fromkeys(it.label for it in nodes(document, Sort.FIELD)))
    old = [it for it in old if not it.startswith("Most ")]
    for number, name in enumerate(old):
        rename(document, name, f"Zeal{chr(ord('a') + number)}")
    assert document.mistakes == []
    assert [it for it in old if re.search(rf"\b{it}\b", words(document))] == []
    everyday = {"Mana", "Hit points", "Armour class", "Stress", "Harm", "Grit", "Level"} & {*old}
    assert [it for it in everyday if re.search(rf"\b{it.lower()}\b", words(document))] == []
    assert "Knacks" not in old or "knack" not in words(document)


def test_a_name_is_put_in_as_a_sentence_needs_it_and_longer_names_are_left():
    document = start()
    rename(document, "Class", "Path")
    rename(document, "Hit points", "HP")
    rename(document, "Mana", "Inner fire")
    for text in ("costs 2 armour class", "and the most HP", "Takes 1 inner fire", "Most HP"):
        assert text in words(document)
    assert document.get((CREATION, "steps", 1, "title")) == "Path"
    assert "the step Path" in document.told[0]


def test_an_ability_s_name_is_not_taken_for_an_everyday_word():
    document = start("roll_under")
    entries.put(document, entry(document, part(document, "Grit"), "Hint"), "Will goes, as it will")
    rename(document, "Will", "Nerve")
    assert "Nerve goes, as it will" in words(document)


@pytest.mark.parametrize("sort", [Sort.FIELD, Sort.STEP])
def test_a_class_has_one_name_on_the_sheet_in_the_builder_and_for_its_emblem(sort, tmp_path):
    document = start()
    for place, name in ((2, "Occultist"), (0, "Archer")):
        table = entry(document, part(document, "Class", sort), "Options")
        entries.put(document, table.rows[place][0], name)
    for each in (Sort.FIELD, Sort.STEP):
        rows = entry(document, part(document, "Class", each), "Options").rows
        assert [it[0].value for it in rows] == ["Archer", "Scout", "Occultist", "Priest"]
    assert "An occultist cannot cast in" in words(document)
    with Campaign.create(tmp_path / "c.tablekeeper", document.system) as campaign:
        hero = records.create(campaign, "character", "Ash", {"calling": "Archer"})
        assert content.emblem(campaign.sheet(hero))[0] == content.emblems.guess(
            "creature", "archer"
        )


def test_a_class_is_added_and_removed_in_the_builder_too():
    document = start()
    entries.add_row(document, entry(document, part(document, "Class"), "Options"))
    entries.put(document, entry(document, part(document, "Class"), "Options").rows[4][0], "Bard")
    entries.remove_row(document, entry(document, part(document, "Class"), "Options"), 0)
    offered = [it["id"] for it in document.get((CREATION, "steps", 1, "options"))]
    assert (offered, document.mistakes) == (["scout", "mage", "priest", "bard"], [])
    assert "warrior" not in document.texts[CREATION]


def test_kinds_conditions_and_library_entries_are_followed():
    document = start()
    entries.put(
        document, entry(document, nodes(document, Sort.GAME)[0], "A character is called"), "Spy"
    )
    assert "Each spy gains" in words(document)
    assert document.system.kinds["character"].plural == "Spies"
    dazed = entry(document, nodes(document, Sort.FIGHT)[0], "Conditions").rows[4][0]
    entries.put(document, dazed, "Reeling")
    library_table.put(document, "arrows", library_table.NAME, "Shaft")
    assert (document.get((LIBRARY, "bow", "fields", "ammunition")), document.mistakes) == (
        "Shaft",
        [],
    )
    document = start("dice_pool")
    library_table.put(document, "doorstop", library_table.NAME, "Wall")
    assert "Doorstop" not in document.texts[CREATION]


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("10 + x + a", "10 + a"),
        ("x - a", "-a"),
        ("60 + 10 * x", "60"),
        ("a + x // 2", "a"),
        ("max(a, x)", "a"),
        ("min(3, x)", ""),
        ("a if b else x", "a"),
        ("a if x else b", "b"),
        ("x or 'd4'", "'d4'"),
        ("a - 2 * (b > x)", "a"),
        ("max(1, rolled) if x else 1", "max(1, rolled)"),
        ("1 if x else rolled", "rolled"),
        ("2 * rolled if x else rolled", "rolled"),
        ("x + a if x else 0", "a"),
        ("a if x else 0", "0"),
        ("3 if rolled > x else 1", None),
        ("max(1, x - a)", None),
        ("a * x", None),
        ("a // x", None),
        ("a > 1 and b >= x", None),
        ("not x", None),
    ],
)
def test_a_formula_loses_only_what_it_can_do_without(written, left):
    if left is None:
        with pytest.raises(pruning.NeedsAChoice):
            pruning.formula_without(written, "x".__eq__)
    else:
        assert pruning.formula_without(written, "x".__eq__) == left


@pytest.mark.parametrize("template", GAMES)
def test_a_removal_leaves_a_sound_game_in_one_step_or_changes_nothing(template):
    document = start(template)
    texts = dict(document.texts)
    for node in filter(parts.can_remove, outline.flattened(outline.tree(document))):
        try:
            parts.remove(document, node)
        except Refusal:
            assert document.undo_label is None
        else:
            assert (document.mistakes, document.warnings) == ([], []), node.label
            for move in (it for it in document.system.moves if it.dice):
                assert "rolled" in str(move.effects), (node.label, move.id)
            for each, _ in document.leftovers():
                assert outline.node_for(outline.tree(document), each)
            document.undo()
        assert document.texts == texts


def test_a_removed_ability_leaves_formulas_steps_cards_and_the_library(tmp_path):
    document = start()
    parts.remove(document, part(document, "Dexterity"))
    assert "dexterity" not in "".join(document.texts.values())
    assert document.get((SYSTEM, "rolls", "attack", "adds")) == "to_hit + strength"
    assert "The roll Attack now reads to_hit + strength, in place of" in "".join(document.told)
    assert "the step Class, where Dexterity is still mentioned." in "".join(document.told)
    with Campaign.create(tmp_path / "c.tablekeeper", document.system) as campaign:
        assert characters.make(campaign, seed=1)


def test_a_removed_list_or_text_takes_its_steps_budget_rows_and_card_part():
    document = start("dice_pool")
    for label in ("Knacks", "Solace"):
        parts.remove(document, part(document, label))
    assert [it["id"] for it in document.get((CREATION, "steps"))] == ["part", "actions", "shop"]
    assert list(document.get((CREATION, "budgets"))) == ["dots", "coins"]
    assert "doorstop" not in document.get((LIBRARY,))
    assert "unwinds" not in document.texts[CARDS]


def test_a_removed_column_leaves_the_rows_and_the_rolls_that_read_it():
    document = start()
    entries.remove_row(document, entry(document, part(document, "Attacks"), "Columns"), 2)
    assert document.get((LIBRARY, "goblin", "fields", "attacks")) == [
        {"name": "Cleaver", "damage": "d4"}
    ]
    assert document.get((SYSTEM, "rolls", "attack", "adds")) == "to_hit + strength"


def test_a_refusal_lists_every_choice_that_is_left():
    document = start()
    with pytest.raises(Refusal, match="• The roll Attack: highest > 1 and total >= target_arm"):
        parts.remove(document, part(document, "Armour class"))
    with pytest.raises(Refusal) as refusal:
        parts.remove(document, part(document, "Level"))
    for name in ("field To hit", "field Most hit points", "roll Check", "move Sleep the night"):
        assert name in str(refusal.value)


@pytest.mark.parametrize("template", [*GAMES, "blank"])
def test_the_library_has_a_column_for_ammunition(template):
    document = start(template)
    shelf = library_table.shelves(document)[0]
    (column,) = (it for it in shelf.columns if library_table.heading(shelf, it) == "Ammunition")
    library_table.put(document, key := library_table.add(document, shelf, "Sling"), column, "Stone")
    sling = document.system.library[key]
    assert (sling["ammunition"], sling["category"]) == ("Stone", "weapon")


def test_a_level_out_of_reach_is_a_warning_and_the_game_stays_sound():
    document = start("dice_pool")
    assert document.warnings == []
    entries.put(document, entry(document, part(document, "Stress"), "Highest"), 7)
    entries.put(document, entry(document, part(document, "Most harm"), "Highest"), 2)
    marked = [outline.node_of(outline.tree(document), it).label for it in document.warnings]
    assert (marked, document.mistakes) == (["Stress", "Harm"], [])
    game_files.save(document)
    sound, warning, _ = systems.check(document.folder)
    assert "is sound" in sound
    assert warning.endswith("Frayed is never reached: it starts at 8, and Stress stops at 7.")


@pytest.mark.parametrize(
    ("game", "label"), [("basic_fantasy", "Initiative"), ("worlds", "Calling")]
)
def test_what_an_npc_is_given_from_a_removed_field_goes_too(game, label):
    document = game_files.start(game, "Mine")
    parts.remove(document, part(document, label))
    assert document.mistakes == []


@pytest.mark.parametrize("label", ["Mana", "Gift"])
def test_a_heal_still_heals_what_it_throws_without_the_pool_that_paid_for_it(label, tmp_path):
    document = start()
    parts.remove(document, part(document, label))
    with Campaign.create(tmp_path / "c.tablekeeper", document.system) as campaign:
        healer = records.create(campaign, "character", "Osa", {"wisdom": 2})
        hurt = records.create(campaign, "character", "Hale", {"level": 3})
        records.set_field(campaign, hurt, "hit_points", 0)
        records.set_field(campaign, healer, {"Mana": "gift", "Gift": "mana"}[label], 1)
        play.make_move(campaign, healer, "mend", {"foe": hurt, "rolled": "6"})
        assert campaign.get(hurt)["hit_points"] == 6 + 1 + 2


def test_dice_go_with_the_only_effect_that_read_them():
    document = start()
    text = document.texts[SYSTEM].replace('"hit_points", by = "rolled"', '"gift", by = "rolled"')
    document.retype(SYSTEM, text)
    parts.remove(document, part(document, "Gift"))
    assert next(it for it in document.system.moves if it.id == "sleep").dice == ""
    assert "The move Sleep the night no longer throws {level}d6." in document.told


def test_a_move_that_ignores_its_dice_is_a_warning_and_the_game_stays_sound():
    document = start()
    document.retype(SYSTEM, document.texts[SYSTEM].replace("max(1, rolled) if mana else 1", "1"))
    marked = [outline.node_of(outline.tree(document), it).label for it in document.warnings]
    assert (marked, document.mistakes) == (["Mend another"], [])


def test_words_that_name_a_removed_field_are_marked_until_they_are_reworded_or_it_is_back():
    def marked():
        tree = outline.tree(document)
        return {outline.node_for(tree, it).label: said for it, said in document.leftovers()}

    document = start()
    parts.remove(document, part(document, "Mana"))
    assert "still says “Takes 1 mana or" in marked()["Mend another"]
    entries.put(document, entry(document, part(document, "Mend another", Sort.MOVE), "Hint"), "")
    assert set(marked()) == {"Gift", "Most mana", "Class", "As text"}
    document.undo()
    document.undo()
    assert marked() == {}


def test_a_removed_roll_class_or_item_is_told_of_too():
    document = start()
    parts.remove(document, part(document, "Attack", Sort.ROLL))
    assert "Removed with it: the move Deal damage and the move Deal critical" in str(document.told)
    library_table.remove(document, ["shield"])
    assert "Reword the step Gear, where Shield is still mentioned." in document.told
    entries.remove_row(document, entry(document, part(document, "Class"), "Options"), 2)
    assert "Reword the step Gear, where Mage is still mentioned." in document.told


def test_what_a_foe_carries_is_typed_by_name_and_follows_the_items():
    document, carries = start("plain"), library_table.CARRIES
    library_table.put(document, "short_range", library_table.NAME, "Revolver, Colt")
    library_table.put(document, "thug", carries, "revolver, colt, Ammunition, Rope")
    library_table.remove(document, ["rope"])
    assert library_table.text(document, "thug", carries) == "Revolver, Colt, Ammunition"
    assert document.system.comes_with["thug"] == ("short_range", "ammunition")
    assert "no item “Lasso”" in library_table.fault(document, carries, "Ammunition, Lasso")


def test_a_cell_s_error_lists_the_choices_as_cells_show_them():
    document = start()
    column = next(it for it in library_table.shelves(document)[0].columns if it.id == "used_in")
    said = library_table.fault(document, column, "Cartridge")
    assert "In both hands" in said
    assert "two_hands" not in said
