import json

import pytest

from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import turns

SIX, PLAIN = [5, 5, 6], [4, 5, 6]
FAILS, RESISTS = "1 1 2", "6 6 6"
SPELLS = (
    "Wither",
    "Corpse Speak",
    "Spectral Walk",
    "Feed on Your Soul",
    "Ember Dart",
    "Knit Flesh",
)


@pytest.fixture
def mage(age):
    spells = age.ready("spells", *SPELLS)
    return age.hero(calling="mage", intelligence=3, willpower=2, magic_points_max=20, spells=spells)


@pytest.fixture
def foe(age):
    return age.foe(armor_rating=4, speed=11, attacks=[{"name": "Bite", "damage": "1d6"}])


def test_a_spell_is_paid_for_even_when_it_fails(age, mage):
    for spell, target, left in zip(SPELLS, (12, 10, 14, 12), (16, 14, 8, 1), strict=False):
        result = age.roll(mage, "cast", [1, 1, 2], spell=spell)
        assert (result.figures["target"], age[mage]["magic_points"]) == (target, left)
        assert not age.offers
    with pytest.raises(Refusal, match="takes 4 magic points, and Hero has 1"):
        age.roll(mage, "cast", SIX)


@pytest.mark.parametrize(
    ("test", "damage", "slowed"), [("3 4 4", 6, ["Slowed to Speed 5"]), ("4 4 4", 4, [])]
)
def test_wither_is_resisted_by_meeting_spellpower(age, mage, foe, test, damage, slowed):
    age.roll(mage, "cast", PLAIN)
    age.take("aim", test=test, dice="4")
    assert (age[foe]["health"], age.names(foe, "lasting")) == (50 - damage, slowed)
    assert "aim" not in age.offers


def test_wither_halves_speed_through_the_next_turn(age, mage):
    runner = age.hero("Runner", dexterity=3)
    turns.start(age.campaign, {f"dice.{mage}": RESISTS, f"dice.{runner}": FAILS})
    age.roll(mage, "cast", PLAIN)
    age.take("aim", foe=runner, test=FAILS)
    speeds = []
    for _ in range(2):
        turns.advance(age.campaign)
        speeds.append(age[runner]["speed"])
    assert speeds == [6, 13]


@pytest.mark.parametrize(
    ("test", "dice", "damage", "fed"), [(FAILS, "4 5", 11, 7), (RESISTS, "4", 6, 5)]
)
def test_feeding_regains_half_the_damage_and_two(age, mage, foe, test, dice, damage, fed):
    age.set(mage, health=10)
    age.roll(mage, "cast", PLAIN, spell="Feed on Your Soul")
    age.take("aim", test=test, dice=dice)
    assert (age[foe]["health"], age[mage]["health"]) == (50 - damage, 10 + fed)


def test_the_utility_spells(age, mage):
    age.roll(mage, "cast", SIX, spell="Corpse Speak")
    assert age.costs["glimpse"] == 2
    assert "mighty_spell" not in age.costs
    age.roll(mage, "cast", PLAIN, spell="Spectral Walk")
    age.take("ghostly", holy=True, dice="5")
    assert (age[mage]["health"], age.names(mage, "lasting")) == (25, ["Spectral Walk"])
    age.roll(mage, "cast", PLAIN, spell="Knit Flesh")
    age.take("aim", healing="1 2")
    assert age[mage]["health"] == 28


def test_the_spell_stunts_cost_what_the_table_says(age, mage):
    age.roll(mage, "cast", SIX)
    table = {
        1: "powerful_casting",
        2: "skillful_casting mighty_spell",
        3: "magic_shield lasting_spell",
        4: "fast_casting imposing_spell split_spell",
        5: "lethal_spell",
    }
    assert age.costs == {name: cost for cost, names in table.items() for name in names.split()}


def test_powerful_casting_is_bought_up_to_three_times(age, mage, foe):
    age.roll(mage, "cast", SIX)
    for name in ("powerful_casting",) * 3 + ("skillful_casting",):
        age.take(f"stunt.{name}")
    assert "powerful_casting" not in age.costs
    age.take("aim", test="4 5 5", dice="1")
    assert (age[foe]["health"], age[mage]["magic_points"]) == (47, 17)


def test_a_split_spell_is_mighty_only_once(age, mage, foe):
    other = age.foe("Other")
    age.roll(mage, "cast", SIX)
    age.take("stunt.split_spell")
    age.take("stunt.mighty_spell")
    age.take("aim", foe=foe, test=FAILS, dice="3 3")
    age.take("aim", test=FAILS, dice="3")
    assert (age[foe]["health"], age[other]["health"], "aim" in age.offers) == (42, 45, False)


def test_a_lasting_spell_bites_as_their_turn_begins(age, mage, foe):
    turns.start(age.campaign, {f"dice.{mage}": RESISTS})
    turns.join(age.campaign, foe, {f"dice.{foe}": FAILS})
    age.roll(mage, "cast", SIX)
    age.take("stunt.lasting_spell")
    age.take("stunt.magic_shield")
    age.take("aim", test=RESISTS, dice="1", lasting="5")
    assert (age[foe]["health"], age[mage]["defense"]) == (49, 12)
    for _ in range(3):
        turns.advance(age.campaign)
        assert age[foe]["health"] == 44


def test_an_imposing_spell_holds_melee_off(age, mage, foe):
    age.roll(mage, "cast", SIX)
    age.take("stunt.imposing_spell")
    assert "Willpower (Courage) against 12" in age.plan(foe, "attack").why_not
    assert not age.plan(foe, "attack", braved=True).why_not


def test_tattoos_cost_two_to_half_the_level_and_then_four(age, mage):
    assert "tattoo.spells.0" not in age.moves(mage)
    age.rules(tattoo_magic=True)
    age.set(mage, level=3, focuses=["Intelligence (Death Arcana)"])
    for number, most in enumerate((18, 16, 12)):
        age.move(mage, f"tattoo.spells.{number}")
        assert age[mage]["magic_points_max"] == age[mage]["magic_points"] == most
    assert age.plan(mage, "cast").about["spellpower"] == 16
    age.set(mage, tattoos=[{"name": "Wither", "covered": True}])
    assert age.plan(mage, "cast").about["spellpower"] == 14


def test_a_required_device_may_be_a_tattoo(age, mage):
    assert not age.plan(mage, "cast", spell="Ember Dart").why_not
    age.rules(arcane_devices="required", tattoo_magic=True)
    assert "needs an arcane device" in age.plan(mage, "cast", spell="Ember Dart").why_not
    assert not age.plan(mage, "cast", spell="Wither").why_not
    for values in ({"arcane_device": True}, {"arcane_device": False, "tattoos": ["Ember Dart"]}):
        age.set(mage, **values)
        plan = age.plan(mage, "cast", spell="Ember Dart")
        assert (plan.why_not, plan.inputs["bonus"]) == ("", 3)


def test_an_optional_device_adds_one_to_cast_and_to_damage(age, mage, foe):
    age.rules(arcane_devices="bonus")
    age.set(mage, arcane_device=True)
    assert age.roll(mage, "cast", PLAIN).figures["total"] == 19
    age.take("aim", test=FAILS, dice="4")
    assert age[foe]["health"] == 43


BOULDER = {"kind": "control", "effect": "4", "range": "medium"}


def test_the_boulder_is_target_15_and_5_magic_points(age, mage):
    assert "freeform" not in age[mage].rolls
    age.rules(freeform_magic=True)
    assert "freeform" in age[mage].rolls
    age.set(mage, focuses=["Intelligence (Control)"])
    figures = age.roll(mage, "freeform", [2, 3, 5], **BOULDER).figures
    assert (figures["total"], figures["target"], age[mage]["magic_points"]) == (15, 15, 15)


@pytest.mark.parametrize(
    ("inputs", "target"),
    [
        *(
            (f"range={name}", 11 + n)
            for n, name in enumerate(["touch", "close", "medium", "long", "extreme"], -1)
        ),
        *((f"area={name}", 11 + n) for name, n in [("small", 1), ("large", 2), ("beam", 1)]),
        *(
            (f"familiarity={name}", 11 + n)
            for name, n in [("touched", -1), ("distant", 1), ("unseen", 2)]
        ),
        *((f"time={name}", 11 + n) for n, name in enumerate(["round", "scene", "hour"], 1)),
        ("kind=damage effect=3 penetrating=yes element=yes", 18),
        ("kind=heal effect=6", 16),
    ],
)
def test_the_freeform_tables(age, inputs, target):
    roll = age.campaign.system.rolls["freeform"]
    given = {"bonus": 0, "effect": 1, **dict(each.split("=") for each in inputs.split())}
    assert roll.target(roll.read_inputs(given)) == target


def test_the_calculator_works_on_the_command_line(command):
    boulder = [f"{name}={value}" for name, value in BOULDER.items()]
    assert (
        json.loads(command("roll", "age.freeform", "bonus=2", *boulder, "--json")[1])["target"]
        == 15
    )
    assert "from 1 to 5" in command("odds", "age.freeform", "bonus=2", "effect=6")[2]


@pytest.mark.parametrize(
    ("payment", "faces", "dice", "lost"),
    [("margin", [1, 2, 4], "", 5), ("dice", [1, 2, 4], "3", 3), ("dice", [1, 3, 4], "", 0)],
)
def test_drain_takes_health_in_place_of_magic_points(age, mage, payment, faces, dice, lost):
    age.rules(freeform_magic=True, freeform_cost=payment)
    age.set(mage, armor_rating=5)
    age.roll(mage, "freeform", faces, **BOULDER)
    if lost:
        age.take("drain", dice=dice)
    assert (age[mage]["health"], age[mage]["magic_points"], age.offers) == (30 - lost, 20, {})


def test_each_kind_of_freeform_effect_is_applied(age, mage, foe):
    age.rules(freeform_magic=True, freeform_cost="margin")
    age.roll(mage, "freeform", PLAIN, kind="damage", effect="3", penetrating=True, area="cone")
    for who in (foe, mage):
        age.take("aim", foe=who, dice="6")
    age.roll(mage, "freeform", PLAIN, kind="heal", effect="2")
    age.take("aim", dice="1")
    assert (age[foe]["health"], age[mage]["health"]) == (41, 24)
    age.roll(mage, "freeform", PLAIN, kind="alter", effect="4", time="scene")
    age.take("aim", foe=mage, name="Bark skin", to="defense")
    age.roll(mage, "freeform", PLAIN, kind="create", effect="4", time="hour")
    age.take("work", name="a wolf")
    assert age[mage]["defense"] == 13
    assert age.names(mage, "lasting") == ["Bark skin", "Conjured a wolf (an hour)"]
