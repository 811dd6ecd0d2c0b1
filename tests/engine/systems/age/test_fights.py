from collections import Counter
from itertools import product

import pytest

from support.duels import Fight, duel
from tablekeeper.engine.actions import fights, play, records, settings
from tablekeeper.engine.actions import turns as turn_actions
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.effects import SetUp
from tablekeeper.engine.rules.combat import lasting, lineup, turns
from tablekeeper.engine.rules.reports import prep

SWORD = {"name": "Sword", "damage": "1d6+2"}
HERO = {"health_max": 12, "fighting": 2, "armor_rating": 2}
HERO |= {"attacks": [{"name": "Knife", "damage": "1d3"}, SWORD]}
THUG = {"health_max": 8, "armor_rating": 4}
THUG |= {"attacks": [{"name": "Club", "bonus": 1, "damage": "1d6+3"}]}
STORM = {"name": "Storm", "cost": 5, "target": 11, "damage": "2d6", "resisted": "1d6"}
STORM |= {"test": "Dexterity (Acrobatics)", "does": "area"}
MEND = {"name": "Mend", "cost": 0, "healing": "1d6"}
MAGE = {"class": "mage", "health_max": 20, "magic_points_max": 12, "magic_points": 12}
D6 = range(1, 7)


@pytest.fixture
def fight(age):
    return Fight(age.campaign)


def start(fight, *order):
    dice = {f"dice.{each.id}": "3" for each in fight.campaign.records(["character", "npc"])}
    dice |= {f"dice.{key}": str(18 - 3 * place) for place, key in enumerate(order)}
    turn_actions.start(fight.campaign, dice)


def health(fight, *ids):
    return [each["health"] for each in fight.campaign.several(ids)]


def damage(to_hit, plus, armor):
    """Return the chances of each amount that 1d6 + `plus` deals to Defense 10 in a turn."""
    bought = {2: (1, False), 3: (1, False), 4: (1, True), 5: (2, False), 6: (2, False)}
    chances = Counter()
    for faces in product(D6, repeat=3):
        if sum(faces) + to_hit < 10:
            chances[0] += 1 / 216
            continue
        more, pierced = bought.get(faces[2] if len(set(faces)) < 3 else 0, (0, False))
        for dice in product(D6, repeat=1 + more):
            dealt = max(0, sum(dice) + plus - (armor // 2 if pierced else armor))
            chances[dealt] += 1 / 216 / 6 ** (1 + more)
    return chances


def test_a_duel_with_stunts_and_armor_is_forecast_within_its_margin(fight):
    fight.hero("Ada", **HERO)
    fight.foe("Thug", **THUG)
    totals = [sum(faces) for faces in product(D6, repeat=3)]
    first = sum(ours >= theirs for ours in totals for theirs in totals) / 216**2
    exact = duel(damage(2, 2, 4), damage(1, 3, 2), 12, 8, first, each_round=False)
    found = fight.forecast(600)
    assert found.party_wins == pytest.approx(exact, abs=found.margin)


def test_a_blow_is_named_until_it_is_dealt_and_counts_the_stunts_bought(fight):
    ada, ug = fight.hero("Ada", **HERO | {"attacks": [SWORD]}), fight.foe("Ug", health_max=40)
    campaign = fight.campaign
    start(fight, ada, ug)
    play.roll(campaign, ada, "attack", {"foe": ug}, [1, 2, 3])
    assert fights.blow(campaign) == ""
    play.roll(campaign, ada, "attack", {"foe": ug}, [5, 5, 2])
    play.take(campaign, "stunt.mighty_blow")
    assert fights.blow(campaign) == "Damage 2d6+2"
    fights.finish_turn(campaign, seed=1)
    assert (26 <= health(fight, ug)[0] <= 36, turns.acting(campaign).id) == (True, ug)
    campaign.undo()
    play.take(campaign, "damage")
    assert fights.blow(campaign) == ""


@pytest.mark.parametrize("words", ["six goblins", "Kravunn of the Black Reach", "a soldier brute"])
def test_the_librarys_adversaries_attack_whoever_is_named(fight, words):
    _, bo = (fight.hero(name, health_max=60) for name in ("Ada", "Bo"))
    campaign, foe = fight.campaign, fight.add(words)[0]
    start(fight, foe)
    opening = turns.opening_roll(campaign.sheet(foe))
    made = play.roll(campaign, foe, opening, {"foe": bo}, [6, 5, 4]).played
    assert (made.about["foe"], made.title != "Fist") == (bo, True)
    fights.finish_turn(campaign, seed=1)
    assert health(fight, bo)[0] < 60


@pytest.mark.parametrize("last", ["cast", "freeform"])
def test_a_caster_who_opens_on_magic_strikes_whoever_is_named(fight, last):
    campaign = fight.campaign
    settings.put(campaign, "freeform_magic", True)
    mab = fight.hero("Mab", **MAGE, spells=[MEND, STORM])
    ug, og = (fight.foe(name, health_max=30) for name in ("Ug", "Og"))
    start(fight, mab)
    play.roll(campaign, mab, last, {}, [6, 5, 4])
    assert (fights.blow(campaign), turns.opening_roll(campaign.sheet(mab))) == ("", last)
    play.roll(campaign, mab, last, {"foe": og}, [6, 5, 4])
    fights.finish_turn(campaign, seed=1)
    assert [each < 30 for each in health(fight, ug, og)] == [False, True]


def test_one_with_no_spell_to_strike_with_opens_on_their_weapon(fight):
    mab = fight.hero("Mab", **MAGE | {"magic_points": 4}, spells=[MEND, STORM])
    play.roll(fight.campaign, mab, "cast", {}, [6, 5, 4])
    assert turns.opening_roll(fight.campaign.sheet(mab)) == "attack"


@pytest.mark.parametrize(
    ("name", "bonus", "defense", "their_bonus"),
    [
        ("Prone", 3, 12, 1),
        ("Taunted", 2, 12, 0),
        ("Defensive Stance", 2, 14, 1),
        ("Unaware", 2, 9, 1),
        ("In light cover", 2, 14, 1),
        ("In heavy cover", 2, 15, 1),
    ],
)
def test_each_condition_changes_a_roll(fight, age, name, bonus, defense, their_bonus):
    ada, ug = fight.hero("Ada", **HERO), fight.foe("Ug", **THUG, defense=12)
    fights.act_upon(fight.campaign, ada, [ug], f"condition.{name}")
    ours, theirs = age.plan(ada, "attack", foe=ug).inputs, age.plan(ug, "attack", foe=ada).inputs
    assert (ours["bonus"], ours["target"], theirs["bonus"]) == (bonus, defense, their_bonus)


def test_typed_damage_passes_armor_and_wakes_a_sleeper(fight):
    campaign, ug = fight.campaign, fight.foe("Ug", **THUG)
    fights.act_upon(campaign, None, [ug], "condition.Asleep")
    fights.act_upon(campaign, None, [ug], "harm", {"amount": "-3"})
    assert (health(fight, ug), campaign.get(ug)["lasting"]) == ([5], ())
    fights.act_upon(campaign, None, [ug], "harm", {"amount": "+9"})
    assert health(fight, ug) == [8]


def test_an_area_spell_is_cast_once_and_resisted_by_each(fight):
    campaign, mab = fight.campaign, fight.hero("Mab", **MAGE, spells=[MEND, STORM])
    ug, og = ids = [fight.foe(name, **THUG) for name in ("Ug", "Og")]
    storm = fights.offers_upon(campaign, mab, ids)[0].id
    answers = {f"test.{ug}": "4 3 3", f"dice.{ug}": "6", f"test.{og}": "3 3 3", f"dice.{og}": "11"}
    fights.act_upon(campaign, mab, ids, storm, {"cast": "1 2 3"})
    assert health(fight, *ids) == [8, 8]
    fights.act_upon(campaign, mab, ids, storm, {"cast": "4 4 3", **answers})
    assert (health(fight, *ids), campaign.get(mab)["magic_points"]) == ([6, 1], 2)
    with pytest.raises(Refusal, match="5 magic points"):
        fights.act_upon(campaign, mab, ids, storm)


def test_freeform_damage_pays_for_its_area_or_drains(fight):
    campaign, mab = fight.campaign, fight.hero("Mab", **MAGE)
    settings.put(campaign, "freeform_magic", True)
    ug, og = ids = [fight.foe(name, **THUG) for name in ("Ug", "Og")]
    answers = {"effect": "3", "cast": "6 5 3", f"dice.{ug}": "6", f"dice.{og}": "2"}
    fights.act_upon(campaign, mab, ids, "freeform", answers)
    assert (health(fight, *ids), campaign.get(mab)["magic_points"]) == ([3, 7], 8)
    settings.put(campaign, "freeform_cost", "margin")
    fights.act_upon(campaign, mab, ids, "freeform", answers | {"cast": "1 2 3"})
    assert health(fight, mab, *ids) == [12, 3, 7]


def test_each_resists_a_hazard_with_their_own_focus(fight):
    ada = fight.hero("Ada", **HERO, focuses=[{"name": "Dexterity (Acrobatics)"}])
    campaign, bo = fight.campaign, fight.hero("Bo", **HERO)
    answers = {"focus": "Acrobatics", "amount": "9", "or": "Prone"}
    answers |= {f"test.{each}": "2 3 4" for each in (ada, bo)}
    fights.act_upon(campaign, None, [ada, bo], "resist", answers)
    assert health(fight, ada, bo) == [10, 5]
    assert [bool(lasting.on(it, "prone")) for it in campaign.several([ada, bo])] == [False, True]


def test_a_group_takes_its_turn_in_one_step(fight):
    ada, bo = (fight.hero(name, health_max=90) for name in ("Ada", "Bo"))
    campaign, goblins = fight.campaign, fight.add("six goblins")
    start(fight, goblins[0], ada, bo)
    fights.group_turn(campaign, [bo], seed=3)
    rolls = [(it.record, it.other) for it in campaign.journal() if it.kind == "roll"]
    assert rolls[::-1] == [(each, bo) for each in goblins]
    assert (health(fight, bo)[0] < 90, turns.acting(campaign).id) == (True, ada)
    campaign.undo()
    assert health(fight, ada, bo) == [90, 90]


@pytest.mark.parametrize(
    ("answers", "gain"),
    [({}, 200), ({"encounter": "routine"}, 0), ({"encounter": "other", "experience": 450}, 450)],
)
def test_the_end_gives_each_hero_the_encounters_experience(fight, answers, gain):
    party = [fight.hero(name, **HERO) for name in ("Ada", "Bo")]
    campaign, goblins = fight.campaign, fight.add("two goblins")
    start(fight)
    fights.act_upon(campaign, None, goblins, "harm", {"amount": "-99"})
    fights.end(campaign, answers)
    assert [each["experience"] for each in campaign.several(party)] == [gain, gain]
    assert turns.running(campaign) is None


def test_foes_with_no_health_get_a_warning_in_place_of_a_forecast(fight):
    records.create(fight.campaign, "character", "Ada")
    fight.add("two lamplighters")
    scene = fight.campaign.get(fight.scene)
    assert lineup.of(fight.campaign, scene) is None
    said = [each.words for each in prep.check(fight.campaign, scene)]
    assert "No Health written for Lamplighter ×2" in said


def storm_on_two(fight, answers):
    """Cast Storm with 5 stunt points. Both resist on 10, and take 6 from it, less 4 armor."""
    campaign, mab = fight.campaign, fight.hero("Mab", **MAGE, spells=[STORM])
    ids = [fight.foe(name, **THUG | {"health_max": 30}) for name in ("Ug", "Og")]
    given = {f"test.{it}": "4 3 3" for it in ids} | {f"dice.{it}": "6" for it in ids}
    storm = fights.offers_upon(campaign, mab, ids)[0].id
    fights.act_upon(campaign, mab, ids, storm, {"cast": "5 1 5", **given, **answers(mab, *ids)})
    return campaign.get(mab), *campaign.several(ids)


def test_an_area_spells_extra_damage_goes_to_the_one_who_is_picked(fight):
    def answers(mab, ug, og):
        bought = {"stunt.1": "mighty_spell", "stunt.2": "lasting_spell", "lasting": "3"}
        return bought | {"worst": og, f"dice.{og}": "6 6"}

    _, ug, og = storm_on_two(fight, answers)
    assert (ug["health"], og["health"]) == (28, 22)
    assert [lasting.total(it, "wound") for it in (ug, og)] == [0, 3]


def test_an_area_spells_other_stunts_serve_the_caster_and_reach_everyone(fight):
    def answers(mab, ug, og):
        bought = {"stunt.1": "powerful_casting", "stunt.2": "skillful_casting"}
        heroic = {f"heroic.{mab}": True, "stunt.3": "magic_shield"}
        return bought | heroic | {f"dice.{it}": "6 5" for it in (ug, og)}

    settings.put(fight.campaign, "hero_points_rule", True)
    mab, ug, og = storm_on_two(fight, answers)
    assert (mab["magic_points"], mab["hero_points"], lasting.total(mab, "defense")) == (8, 2, 2)
    assert (ug["health"], og["health"]) == (23, 23)  # 10 no longer resists, so it is 2d6


@pytest.mark.parametrize("second", ["lethal_spell", "mighty_spell", "split_spell"])
def test_an_area_spell_refuses_a_stunt_that_is_not_open(fight, second):
    with pytest.raises(Refusal, match="3 stunt points to spend"):
        storm_on_two(fight, lambda *_: {"stunt.1": "mighty_spell", "stunt.2": second})


def test_freeform_damage_on_several_has_stunts(fight):
    campaign, mab = fight.campaign, fight.hero("Mab", **MAGE)
    settings.put(campaign, "freeform_magic", True)
    ug, og = ids = [fight.foe(name, **THUG) for name in ("Ug", "Og")]
    answers = {"effect": "3", "cast": "6 6 2", "stunt.1": "mighty_spell"}
    answers |= {f"dice.{ug}": "2 3", f"dice.{og}": "2"}
    fights.act_upon(campaign, mab, ids, "freeform", answers)
    assert health(fight, *ids) == [4, 7]


def test_fast_casting_on_several_sets_up_the_casters_next_spell(fight):
    campaign, mab = fight.campaign, fight.hero("Mab", **MAGE, spells=[STORM])
    ids = [fight.foe(name, **THUG) for name in ("Ug", "Og")]
    storm = fights.offers_upon(campaign, mab, ids)[0].id
    effects = fights.act_upon(
        campaign, mab, ids, storm, {"cast": "5 1 5", "stunt.1": "fast_casting"}
    )
    assert SetUp(record=mab, roll="cast", answers={"second": True}) in effects
