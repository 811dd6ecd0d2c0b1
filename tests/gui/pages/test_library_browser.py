import json

import pytest
from PySide6.QtWidgets import QApplication

from support import one
from tablekeeper.engine import systems
from tablekeeper.engine.actions import records
from tablekeeper.engine.rules.characters import catalogue


def browser():
    return QApplication.activePopupWidget()


def names():
    return [line.name for line in browser().list.lines.rows]


def test_a_monster_is_found_by_its_words_and_its_hit_dice_and_joins_a_scene(open_sample):
    user = open_sample("basic_fantasy")
    user.go("The belfry")
    user.click("+ Library")
    user.type("undead")
    assert {"Ghoul", "Skeleton"} <= set(names())
    (box := browser().filters["Hit dice"]).choose("1 HD")
    box.activated.emit(box.currentIndex())
    assert ("Skeleton" in names(), "Ghoul" in names()) == (True, False)
    user.type(" skeleton")
    assert "Rusted blade" in browser().preview.text()
    user.press("Return")
    assert one(user.campaign, "Skeleton").id in one(user.campaign, "The belfry")["cast"]


@pytest.mark.parametrize(("calling", "level"), [("cleric", 2), ("magic_user", 3)])
def test_spells_are_offered_by_the_casters_own_class_and_level(open_sample, calling, level):
    """Hold Person is of level 2 for a cleric, and 3 for a magic-user."""
    user = open_sample("basic_fantasy")
    caster = records.create(user.campaign, "character", "Zed", {"class": calling})
    user.go("Zed")
    if user.find("Add spell").menu():
        user.choose("Add spell", "Browse")
    else:
        user.click("Add spell")
    assert f"{calling.replace('_', '-')} 1" in browser().current.values["casters"].lower()
    user.type("hold person", enter=True)
    assert [(it["name"], it["level"]) for it in user.campaign.get(caster)["spells"]] == [
        ("Hold Person", level)
    ]


@pytest.mark.parametrize("game", systems.ids())
def test_every_entry_has_a_preview_and_is_listed_by_the_command(command, game):
    system = systems.load(game)
    listed = json.loads(command("library", game, "--json")[1])
    assert len({each["id"] for each in listed}) == len(listed)
    people = catalogue.of_kinds(system, ["npc"])
    assert all(catalogue.about_record(system, system.library[each.id]) for each in people)
    assert {it.name for it in people} == {it["name"] for it in listed if it.get("kind") == "npc"}
    for kind in system.kinds.values():
        for field in (it for it in kind.fields.values() if it.id in system.presets):
            rows = catalogue.of_list(system, field)
            assert {it.name for it in rows} == {
                it["name"] for it in listed if it.get("list") == field.id
            }
