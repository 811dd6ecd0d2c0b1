import pytest

from tablekeeper.engine import Refusal

SIX = [5, 5, 6]
WARLOCK = {"calling": "mage", "intelligence": 4, "focuses": ["Intelligence (Arcane Lore)"]}


@pytest.mark.parametrize(
    ("move", "name", "needs"),
    [
        ("talent", "Arcane Adept", "a rogue or a warrior, Willpower 2 and an unusual background"),
        ("talent", "Dwarven Honor Guard", "a dwarf, Fighting 2 and the weapon group Bludgeons"),
        ("talent", "Death Arcana", "a mage"),
        (
            "specialization",
            "Warlock",
            "a mage, Intelligence 4, the focus Intelligence (Arcane Lore) and level 4",
        ),
    ],
)
def test_requirements_are_named_and_can_be_waived(age, move, name, needs):
    hero = age.hero()
    with pytest.raises(Refusal) as refusal:
        age.move(hero, f"learn.{move}", name=name)
    assert str(refusal.value) == f"{name} (novice) needs {needs}."
    age.move(hero, f"learn.{move}", name=name, waive=True)
    assert age.moves(hero)[f"unmet.{move}s.0"].hint == str(refusal.value)


def test_an_arcane_adept_gains_magic_by_degrees(age):
    hero = age.hero(calling="rogue", willpower=2, unusual_background=True)

    def state():
        most = age[hero]["magic_points_max"]
        age.move(hero, "sleep")
        age.roll(hero, "cast", SIX)
        return most, len(age[hero]["spells"]), list(age.costs)

    three = ["powerful_casting", "skillful_casting", "mighty_spell"]
    age.move(hero, "learn.talent", name="Arcane Adept", arcana="Death", **{"points.1": "3"})
    assert age[hero]["magic_points"] == 10
    assert state() == (10, 2, [])
    age.move(hero, "advance.talents.0", **{"points.2": "4"})
    assert state() == (16, 2, three)
    age.move(hero, "advance.talents.0")
    assert state() == (18, 3, three)
    assert age.names(hero, "spells") == ["Wither", "Corpse Speak", "Spectral Walk"]
    assert "advance.talents.0" not in age.moves(hero)


def test_an_honor_guard_gains_a_focus_hammer_damage_and_a_cheaper_stunt(age):
    attacks = age.ready("attacks", "War hammer", "Fist")
    groups = ["Bludgeon", "Brawling"]
    hero, seen = age.hero(race="dwarf", fighting=2, weapon_groups=groups, attacks=attacks), []
    for move in ("learn.talent", "advance.talents.0", "advance.talents.0"):
        age.move(hero, move, name="Dwarven Honor Guard")
        age.roll(hero, "attack", SIX)
        seen.append((age.offers["damage"].label[7:], age.costs["seize_the_initiative"]))
    assert seen == [("2d6", 4), ("2d6+2", 4), ("2d6+2", 2)]
    assert age.names(hero, "focuses") == ["Dexterity (Initiative)"]
    assert age.moves(hero)["totals"].hint == "War hammer +2, 2d6+2  ·  Fist +0, 1d3"


def test_a_warlocks_blast_strain_and_drain(age):
    gear = {
        "attacks": age.ready("attacks", "Arcane blast"),
        "spells": age.ready("spells", "Wither"),
    }
    hero = age.hero(**WARLOCK, **gear, level=4, willpower=3, magic_points_max=20)
    foe = age.foe(armor_rating=8)
    age.move(hero, "wear.heavy_leather")
    age.move(hero, "learn.specialization", name="Warlock")
    age.roll(hero, "attack", SIX)
    age.take("damage", dice="5")
    assert (age[foe]["health"], age.plan(hero, "cast").about["paid"]) == (45, 6)
    with pytest.raises(Refusal, match="needs level 6"):
        age.move(hero, "advance.specializations.0")
    age.set(hero, level=8, health=10, magic_points=10)
    age.move(hero, "advance.specializations.0")
    assert age.plan(hero, "cast").about["paid"] == 5
    age.set(hero, metal_armor=True)
    assert age.plan(hero, "cast").about["paid"] == 6
    age.move(hero, "advance.specializations.0")
    age.roll(hero, "attack", SIX)
    age.take("damage", dice="5 6", drain=2)
    assert (age[foe]["health"], age[hero]["health"], age[hero]["magic_points"]) == (34, 12, 13)


def test_death_arcana_written_in_by_hand_can_still_give_its_gains_once(age):
    talent = {"name": "Death Arcana", "degree": "master"}
    hero = age.hero(
        calling="mage",
        talents=[talent],
        magic_points_max=20,
        spells=age.ready("spells", "Ember Dart"),
    )
    age.move(hero, "claim.talents.0", stunt="Mighty Spell")
    assert age.names(hero, "spells")[1:] == [
        "Wither",
        "Corpse Speak",
        "Spectral Walk",
        "Feed on Your Soul",
    ]
    assert age.names(hero, "focuses") == ["Intelligence (Death Arcana)"]
    assert "claim.talents.0" not in age.moves(hero)
    for spell, cost in (("Wither", 1), ("Ember Dart", 2)):
        age.roll(hero, "cast", SIX, spell=spell)
        assert age.costs["mighty_spell"] == cost


def test_a_mage_starts_with_ten_and_willpower_and_a_die(age):
    hero = age.hero(calling="mage", health_max=0, constitution=1, willpower=3)
    age.move(hero, "start", health="2", points="5")
    assert [age[hero][name] for name in ("health", "magic_points", "magic_points_max")] == [
        23,
        18,
        18,
    ]
    assert age.names(hero, "attacks") == ["Arcane blast"]


def test_a_level_takes_experience_and_gives_health_magic_an_ability_and_a_focus(age):
    hero = age.hero(calling="mage", level=3, experience=7400, willpower=2, magic_points_max=15)
    assert "level" not in age.moves(hero, "condition")
    with pytest.raises(Refusal, match="Level 4 takes 100 more"):
        age.move(hero, "level")
    age.set(hero, experience=7500)
    assert "level" in age.moves(hero, "condition")
    age.move(
        hero,
        "level",
        raised="willpower",
        under="perception",
        focus="Seeing",
        constitution="4",
        willpower="1",
    )
    names = ("level", "health", "magic_points", "willpower", "next_level")
    assert [age[hero][name] for name in names] == [4, 34, 19, 3, 11000]
    assert age.names(hero, "focuses") == ["Perception (Seeing)"]


@pytest.mark.parametrize(
    ("rolls", "gains"),
    [
        ("1 1 1 2", {"perception": 1, "focus": "Perception (Hearing)"}),
        ("2 2 1 2 1 3 3 4", {"accuracy": 1, "focus": "Perception (Hearing)"}),
        (
            "2 3 3 3",
            {"focus": "Intelligence (Historical Lore)", "weapon_groups": ({"name": "Brawling"},)},
        ),
        ("4 4 4 5", {"accuracy": 1, "focus": "Intelligence (Evaluate)"}),
        ("5 5 5 6 6 6", {"dexterity": 2, "speed": 14, "focus": "Perception (Smell)"}),
    ],
)
def test_a_feline_rolls_two_different_benefits(age, rolls, gains):
    hero = age.hero(race="feline")
    age.move(hero, "feline", focus="Accuracy (Claws)", benefits=rolls)
    wanted = {
        "accuracy": 0,
        "perception": 0,
        "dexterity": 1,
        "speed": 13,
        "weapon_groups": (),
        **gains,
    }
    assert age.names(hero, "focuses") == ["Accuracy (Claws)", wanted.pop("focus")]
    assert {name: age[hero][name] for name in wanted} == wanted
    assert age.names(hero, "qualities") + age.names(hero, "languages") == [
        "Dark sight",
        "Feline",
        "Common",
    ]
    assert "feline" not in age.moves(hero)


@pytest.mark.parametrize(
    ("names", "face", "name"), [("female", "26", "Myesha"), ("male", "25", "Rida")]
)
def test_a_feline_is_named_for_a_town(age, names, face, name):
    hero = age.hero(race="feline")
    age.move(hero, "feline.name", list=names, town="Twin Spires", face=face)
    assert age[hero].record.name == f"{name} of Twin Spires"


def test_armor_slows_and_a_shield_defends(age):
    hero = age.hero(race="feline", dexterity=3, shield=2)
    age.move(hero, "wear.light_mail")
    assert [age[hero][name] for name in ("speed", "defense", "armor_rating")] == [13, 15, 5]
    assert age[hero].read("speed").note == "12, Dexterity +3, Armor penalty −2"


def test_the_armor_tab_says_what_is_worn(age):
    hero = age.hero()
    assert age.moves(hero, "armor")["worn"].hint == "Wearing no armor."
    age.move(hero, "wear.light_mail")
    moves = age.moves(hero, "armor")
    assert moves["worn"].hint == "Wearing light mail: Armor 5, penalty 2, strain 3."
    assert "wear.light_mail" not in moves
    age.set(hero, armor_rating=6)
    assert age.moves(hero)["worn"].hint.startswith("Wearing armor of their own: Armor 6,")


def test_the_next_level_says_how_far_off_it_is(age):
    hero = age.hero(level=4, experience=7600)
    reading = age[hero].read("next_level")
    assert (reading.value, reading.note) == (2000 + 2500 + 3000 + 3500, "3,400 more for level 5")
    age.set(hero, experience=11000)
    assert age[hero].read("next_level").note == "Level 5 is due"
