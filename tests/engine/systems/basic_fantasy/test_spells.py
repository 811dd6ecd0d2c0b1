"""Spells and special defences. The expected numbers are those of the Core Rules, release 142."""

import re
from collections import Counter

import pytest

from tablekeeper.engine.actions import fights, settings, turns
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.offers import SEED, work_out
from tablekeeper.engine.systems.basic_fantasy.magic import spell_table, spells

TURN = 60
BOW = [{"name": "Bow", "damage": "1d6", "reach": "missile"}]


@pytest.fixture
def library(fight):
    return {each["name"]: each for each in fight.campaign.system.presets["spells"]}


def learn(fight, name, level, *names):
    """Give rows with nothing but a name, as an older campaign may hold them."""
    fight.set(name, level=level, spells=[{"name": each} for each in names])


def act(fight, caster, *names, **answers):
    campaign, ids = fight.campaign, [fight.id(each) for each in names]
    fights.act_upon(campaign, fight.id(caster), ids, "spells.0", answers)


def saves(fight, **faces):
    return {f"save.{fight.id(name)}": str(face) for name, face in faces.items()}


def rounds(fight, name):
    return {row["name"]: row["rounds"] for row in fight[name][lasting.FIELD]}


def armor(fight, name, **answers):
    """Return what is added to their armour class against Mudge."""
    target = fight.plan("Mudge", "attack", foe=name, **answers).inputs["target"]
    return target - fight[name]["armor_class"]


def test_the_library_has_both_lists_of_the_book(library):
    library = {name: it for name, it in library.items() if not spell_table.is_a_reverse(name)}
    listed = Counter(it for each in library.values() for it in each["casters"].lower().split(", "))
    assert [listed[f"cleric {level}"] for level in range(1, 7)] == [8] * 6
    assert [listed[f"magic-user {level}"] for level in range(1, 7)] == [13, 12, 12, 12, 10, 10]
    assert (len(library), listed.total()) == (105, 117)
    for each in library.values():
        assert each["level"] == min(map(int, re.findall(r"\d", each["casters"])))


def test_a_reversed_spell_has_the_figures_of_its_other_form(library):
    """The book gives only Cause Fear a range and a duration of its own."""
    pairs = [
        (name, it.reverse) for name in library if (it := spell_table.find(name)) and it.reverse
    ]
    assert len(pairs) == 13
    for name, reverse in pairs:
        own = {"range": "120′", "duration": "2 turns"} if reverse == "Cause Fear" else {}
        for key in ("level", "casters", "range", "duration"):
            assert library[reverse][key] == own.get(key, library[name][key]), reverse


@pytest.mark.parametrize("reverse", [False, True])
def test_every_spell_can_be_cast(fight, library, reverse):
    fight.set("Sael", level=20, spells=list(library.values()))
    mudge = fight.id("Mudge")
    for offer in spells.moves(fight["Sael"]):
        answers = {SEED: 1, "upon": mudge, "whom": [mudge], "reversed": reverse}
        assert work_out(offer, answers).why_not == "", offer.label


def test_a_spell_on_both_lists_costs_the_level_of_the_casters_class(fight, library):
    for name in ("Sael", "Odile"):
        fight.set(name, level=6, cast_2=0, spells=[library["Hold Person"]])
        act(fight, name, "Mudge", span="5", **saves(fight, Mudge=1))
    spent = [(fight[it]["cast_2"], fight[it]["cast_3"]) for it in ("Sael", "Odile")]
    assert spent == [
        (0, 1),
        (1, 0),
    ]
    assert rounds(fight, "Mudge") == {"Held": 5 * TURN}


@pytest.mark.parametrize(("level", "darts"), [(3, 1), (4, 2), (7, 3), (10, 4), (13, 5), (20, 5)])
def test_magic_missile_gains_a_dart_every_three_levels(fight, level, darts):
    learn(fight, "Sael", level, "Magic Missile")
    dice = {"dice": "2"} | {f"dice.{number}": "2" for number in range(2, darts + 1)}
    fight.do("Sael", "Magic Missile", upon="Mudge", **dice)
    assert fight["Mudge"]["hit_points"] == 19 - darts * 3


def test_each_dart_has_its_own_target_and_a_shield_stops_it(fight):
    learn(fight, "Sael", 7, "Magic Missile", "Shield")
    fight.do("Sael", "Shield")
    aims = {"upon": fight.id("Mudge"), "upon.2": fight.id("Brannoc"), "upon.3": fight.id("Sael")}
    names = ("Mudge", "Brannoc", "Sael")
    before = [fight[each]["hit_points"] for each in names]
    act(fight, "Sael", *names, **aims, **{"dice": "6", "dice.2": "1", "dice.3": "4"})
    lost = [was - fight[it]["hit_points"] for was, it in zip(before, names, strict=True)]
    assert lost == [
        7,
        2,
        0,
    ]


def test_shield_is_three_in_melee_and_six_against_missiles_from_the_front(fight):
    learn(fight, "Sael", 3, "Shield")
    fight.do("Sael", "Shield")
    assert rounds(fight, "Sael") == {"Shield": 5 + 3}
    assert (armor(fight, "Sael"), armor(fight, "Sael", behind=True)) == (3, 0)
    fight.set("Mudge", attacks=BOW)
    assert armor(fight, "Sael", weapon="attacks.0") == 6
    settings.put(fight.campaign, "players_roll", True)
    defense = fight.plan("Sael", "defense", foe="Mudge", weapon="attacks.0")
    assert defense.inputs["bonus"] == fight["Sael"]["defense"] + 6


def test_protection_from_evil_is_two_to_armor_and_saves_for_a_turn_a_level(fight):
    learn(fight, "Odile", 3, "Protection from Evil")
    fight.do("Odile", "Protection from Evil", upon="Brannoc")
    assert rounds(fight, "Brannoc") == {"Protected from evil": 3 * TURN}
    assert (armor(fight, "Brannoc"), armor(fight, "Brannoc", evil=False)) == (2, 0)
    assert fight.plan("Brannoc", "save").inputs["bonus"] == 2
    assert fight.plan("Brannoc", "save", **{"saves against evil": False}).inputs["bonus"] == 0


def test_a_halfling_has_two_more_armor_in_melee_against_the_large(fight):
    fight.set("Mudge", role="Ogre")
    assert (armor(fight, "Pip"), armor(fight, "Pip", large=False)) == (2, 0)
    assert armor(fight, "Brannoc") == 0
    fight.set("Mudge", attacks=BOW)
    assert armor(fight, "Pip", weapon="attacks.0") == 0


def test_initiative_by_action_can_be_on_a_d20(fight):
    settings.put(fight.campaign, "initiative_d20", True)
    answers = {SEED: 1, "method": "highest", "by_action": True}
    declared = {"Sael": ("ranged", 3), "Brannoc": ("melee", 2), "Odile": ("moving", 0)}
    for name, (action, _) in declared.items():
        answers |= {f"action.{fight.id(name)}": action, f"dice.{fight.id(name)}": "17"}
    turns.start(fight.campaign, answers)
    for name, (_, bonus) in declared.items():
        assert fight[name]["turn_score"] == 17 + fight[name]["initiative"] + bonus


@pytest.mark.parametrize(("level", "bonus"), [(6, 1), (7, 2)])
def test_bless_grows_at_level_seven_and_lasts_a_minute_a_level(fight, level, bonus):
    before = fight.plan("Brannoc", "attack").inputs["bonus"]
    learn(fight, "Odile", level, "Bless")
    fight.do("Odile", "Bless")
    assert fight.plan("Brannoc", "attack").inputs["bonus"] == before + bonus
    assert rounds(fight, "Brannoc") == {"Blessed": 6 * level}


@pytest.mark.parametrize(
    ("spell", "role", "answers", "left"),
    [
        ("Cure Serious Wounds", "", {"dice": "3 4"}, 50 + 7 + 12),
        ("Cure Serious Wounds", "", {"dice": "3 4", "reversed": True}, 50 - 7 - 12),
        ("Cure Light Wounds", "Undead", {"dice": "3"}, 50 - 4),
        ("Heal", "", {"dice": "3"}, 100 - 3),
        ("Heal", "", {"dice": "3", "reversed": True}, 3),
        ("Ice Storm", "", {"dice": "20", "save": "20"}, 50 - 10),
        ("Blade Barrier", "", {"dice": "40", "save": "1"}, 50 - 40),
        ("Blade Barrier", "", {"dice": "40", "save": "20"}, 50),
        ("Wall of Fire", "Undead", {"dice": "3 4", "save": "1"}, 50 - 2 * (7 + 12)),
        ("Wall of Fire", "", {"lesser": "1 2", "save": "20"}, 50 - 3),
        ("Raise Dead", "", {"reversed": True, "lesser": "3 4", "save": "20"}, 50 - 7),
        ("Death Spell", "", {"reach": "1 1 2", "save": "1"}, 0),
        ("Death Spell", "", {"reach": "1 1 1", "save": "1"}, 50),
        ("Cloudkill", "Undead", {"save": "1"}, 50),
    ],
)
def test_harm_and_healing_at_level_twelve(fight, spell, role, answers, left):
    learn(fight, "Odile", 12, spell)
    fight.set("Mudge", role=role, hit_dice="4", hit_points_max=100, hit_points=50)
    given = {key: it for key, it in answers.items() if key != "save"}
    given |= saves(fight, Mudge=answers["save"]) if "save" in answers else {}
    act(fight, "Odile", "Mudge", **given)
    assert fight["Mudge"]["hit_points"] == left


def test_resist_fire_adds_three_to_the_save_and_quarters_a_fireball(fight):
    learn(fight, "Odile", 5, "Resist Fire")
    learn(fight, "Sael", 5, "Fireball")
    act(fight, "Odile", "Mudge")
    act(fight, "Sael", "Mudge", dice="20", **saves(fight, Mudge=fight["Mudge"]["save_spells"] - 3))
    assert fight["Mudge"]["hit_points"] == 19 - 5
    breath = {"amount": "8", "saves against fire": True, **saves(fight, Mudge=1)}
    fights.act_upon(fight.campaign, None, [fight.id("Mudge")], "save", breath)
    assert fight["Mudge"]["hit_points"] == 19 - 5 - 4


def test_invisibility_ends_with_an_attack_and_striking_adds_a_die(fight):
    learn(fight, "Sael", 5, "Invisibility", "Striking")
    for spell in ("Invisibility", "Striking"):
        fight.do("Sael", spell, upon="Brannoc")
    assert fight.plan("Brannoc", "attack").about["damage"].endswith("+1d6")
    fight.roll("Brannoc", "attack", [10], foe="Mudge")
    assert fight.effects("Brannoc") == ["Striking"]
