"""Spells and turning in a forecast, against odds worked out from the book's tables."""

from statistics import mean

import pytest

from support import dump
from support.duels import Fight, blows, duel
from tablekeeper.engine.actions import fights, play, records, settings
from tablekeeper.engine.actions import turns as turn_actions
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.combat import forecast
from tablekeeper.engine.rules.combat.sandbox import Sandbox
from tablekeeper.engine.rules.combat.trial import Trial
from tablekeeper.engine.rules.core.reuse import Memory
from tablekeeper.engine.systems.basic_fantasy import tactics

HERO = {"hit_points_max": 8, "attacks": [{"name": "Mace", "damage": "1d8"}]}
BRUTE = {"hit_dice": "1", "armor_class": 13, "hit_points_max": 6, "morale": 12}
BRUTE |= {"attacks": [{"name": "Club", "damage": "1d6"}]}
# At levels 1 and 2 both have +1 to hit. The hero needs 12, and the brute 10. The hero wins ties.
OURS, THEIRS, FIRST = blows(9 / 20, 8), blows(11 / 20, 6), 21 / 36
ALL = 99
"""Stands for an ending at a stroke, as damage."""


@pytest.fixture
def fight(tmp_path):
    with Campaign.create(tmp_path / "f.tablekeeper", "basic_fantasy") as campaign:
        yield Fight(campaign)


def rows(fight, *names):
    """Return the library's rows for spells, or a row of only the name where it has none."""
    library = {row["name"]: row for row in fight.campaign.system.presets["spells"]}
    return [library.get(it, {"name": it}) if isinstance(it, str) else it for it in names]


def hero(fight, calling, level, *spells, name="Ada", **more):
    values = {"class": calling, "level": level, "spells": rows(fight, *spells)}
    return fight.hero(name, **HERO | values | more)


def witch(fight, calling, level, *spells, name="Witch", **more):
    values = {"casts_as": calling, "caster_level": level, "spells": rows(fight, *spells)}
    return fight.foe(name, **BRUTE | values | more)


def opening(ours=OURS, theirs=THEIRS):
    """Return the chance of winning the duel, if each deals this in the first round alone."""
    total = 0
    for dealt, p in ours.items():
        for taken, q in theirs.items():
            if dealt >= 6:
                total += p * q * (FIRST if taken >= 8 else 1)
            elif taken < 8:
                total += p * q * duel(OURS, THEIRS, 8 - taken, 6 - dealt, FIRST, each_round=True)
    return total


def stroke(chance):
    return {ALL: chance, 0: 1 - chance}


def check(fight, exact):
    found = fight.forecast(1500)
    assert found.party_wins == pytest.approx(exact, abs=found.margin)
    assert abs(exact - opening()) > 2 * found.margin, "the case must differ from a plain duel"
    return found


def trials(fight, count=1):
    box = Sandbox(fight.lineup)
    return (Trial(box, str(seed)) for seed in range(count))


def having(trial, condition):
    sheets = map(trial.sheet, trial.people)
    return [it.record.name for it in sheets if any(r["name"] == condition for r in it["lasting"])]


def test_sleep_ends_a_duel_unless_the_save_of_17_is_made(fight):
    hero(fight, "magic_user", 1, "Sleep")
    fight.foe("Brute", **BRUTE)
    check(fight, opening(stroke(16 / 20)))


def test_a_magic_missile_never_misses_and_is_cast_once_though_two_castings_are_left(fight):
    hero(fight, "magic_user", 2, "Magic Missile")
    fight.foe("Brute", **BRUTE)
    check(fight, opening(blows(1, 6, 1)))


def test_hold_person_on_one_is_saved_against_at_minus_two(fight):
    hero(fight, "cleric", 2, "Hold Person", spells_2=1)
    fight.foe("Brute", **BRUTE | {"role": "Bandit"})
    check(fight, opening(stroke(18 / 20)))


def test_a_foe_who_casts_sleep_wins_unless_the_fighter_makes_17(fight):
    hero(fight, "fighter", 1)
    witch(fight, "magic_user", 1, "Sleep")
    found = check(fight, opening(theirs=stroke(16 / 20)))
    assert found.someone_falls == pytest.approx(1 - found.party_wins)


def test_a_cleric_of_level_2_turns_on_11_and_does_not_try_again(fight):
    hero(fight, "cleric", 2)
    fight.foe("Bones", **BRUTE | {"role": "Undead"})
    check(fight, opening(stroke(10 / 20)))
    for trial in trials(fight, 20):
        cleric = trial.people[0]
        assert tactics.magic(trial, cleric)
        assert not tactics.magic(trial, cleric)


def test_a_cure_goes_to_a_cleric_who_starts_at_half(fight):
    hero(fight, "cleric", 2, "Cure Light Wounds", hit_points_max=40, hit_points=2)
    fight.foe("Brute", **BRUTE)
    exact = 0
    for taken, q in THEIRS.items():
        for healed in range(2, 8):
            if (left := 2 + healed - taken) > 0:
                in_time = FIRST if taken >= 2 else 1
                exact += q / 6 * in_time * duel(OURS, THEIRS, left, 6, FIRST, each_round=True)
    check(fight, exact)


def test_turning_goes_on_until_2d6_hit_dice_a_round_have_cleared_them(fight):
    """At level 8 it cannot fail. 2d6 is under 5 six times in 36, and twice over only as 2 and 2."""
    hero(fight, "cleric", 8, hit_points_max=999)
    fight.add("five skeletons")
    assert fight.forecast(1000).rounds == pytest.approx(1 + 6 / 36 + 1 / 36**2, abs=0.03)


def test_the_weakest_sort_is_turned_first_and_a_great_cleric_destroys_it(fight):
    cleric = hero(fight, "cleric", 11)
    (wight,), (skeleton,) = fight.add("a wight"), fight.add("a skeleton")
    (trial,) = trials(fight)
    tactics.magic(trial, cleric)  # 11d8 is more than any skeleton has
    assert trial.sheet(skeleton)["hit_points"] == 0
    unharmed = fight.campaign.get(wight)["hit_points"]  # at most, it flees
    assert trial.sheet(wight)["hit_points"] == unharmed


def test_no_turn_is_spent_on_what_cannot_work(fight):
    cleric = hero(fight, "cleric", 2, "Cure Light Wounds", "Hold Person", spells_2=1)
    mage = hero(fight, "magic_user", 3, "Sleep", "Web", "Knock", name="Mab")
    fight.add("a vampire")
    (trial,) = trials(fight)
    assert not tactics.magic(trial, cleric)
    assert not tactics.magic(trial, mage)


@pytest.mark.parametrize(("share", "caught"), [(75, 6), (100, 8), (10, 1)])
def test_an_area_catches_the_campaigns_share_and_each_saves(fight, share, caught):
    mage = hero(fight, "magic_user", 1, "Sleep")
    hero(fight, "fighter", 1, name="Bo")
    fight.add("eight orcs")
    settings.put(fight.campaign, "spell_catches", share)
    asleep = [having(it, "Asleep") for it in trials(fight, 400) if tactics.magic(it, mage)]
    assert mean(map(len, asleep)) == pytest.approx(caught * 16 / 20, abs=0.15)
    assert max(map(len, asleep)) == caught
    assert not {"Ada", "Bo"} & {name for names in asleep for name in names}


def test_sleepers_are_left_alone_and_have_not_fallen(fight):
    ada, bo = hero(fight, "fighter", 1), hero(fight, "fighter", 1, name="Bo", hit_points_max=999)
    fight.foe("Brute", **BRUTE)
    fights.act_upon(fight.campaign, None, [ada], "condition.Asleep")
    assert {trial.foe(trial.people[-1]) for trial in trials(fight, 20)} == {bo}
    found = fight.forecast(100)
    assert (found.party_wins, found.someone_falls) == (1, 0)


def test_a_fireball_of_5d6_is_halved_by_a_save_and_lightning_takes_two(fight):
    mage = hero(fight, "magic_user", 5, "Lightning Bolt", "Fireball", spells_3=2)
    foes = [fight.foe(name, **BRUTE | {"hit_points_max": 99}) for name in ("Ug", "Og", "Ig")]
    burns = []
    for trial in trials(fight, 400):
        tactics.magic(trial, mage)
        burnt = [trial.sheet(each)["hit_points"] for each in foes]
        burns += [99 - each for each in burnt]
        tactics.magic(trial, mage)
        assert (
            sum(trial.sheet(it)["hit_points"] < had for it, had in zip(foes, burnt, strict=True))
            == 2
        )
    # Half of 5d6, rounded down, is 8.5 on average.
    assert mean(burns) == pytest.approx(0.8 * 17.5 + 0.2 * 8.5, abs=0.5)


@pytest.mark.parametrize("players_roll", [False, True])
def test_a_touch_must_hit_and_a_miss_spends_the_casting(fight, players_roll):
    ada, foe = hero(fight, "fighter", 1), witch(fight, "cleric", 2, "Cause Light Wounds")
    settings.put(fight.campaign, "players_roll", players_roll)
    wounds = []
    for trial in trials(fight, 600):
        assert tactics.magic(trial, foe)
        assert trial.sheet(foe)["cast_1"] == 1
        wounds.append(8 - trial.sheet(ada)["hit_points"])
    assert set(wounds) == {0, 2, 3, 4, 5, 6, 7}
    assert mean(wounds) == pytest.approx(11 / 20 * 4.5, abs=0.25)


@pytest.mark.parametrize(
    "cure", ["Cure Light Wounds", {"name": "Balm", "does": "heal", "dice": "1d6+1"}]
)
def test_a_cure_goes_to_the_worst_hurt_who_is_alive(fight, cure):
    hero(fight, "fighter", 1)
    priest = witch(fight, "cleric", 2, cure)
    hurt = [
        fight.foe(name, **BRUTE | {"hit_points_max": 20, "hit_points": left, "role": role})
        for name, left, role in (("Ug", 10, ""), ("Og", 4, ""), ("Bones", 1, "Undead"))
    ]
    (trial,) = trials(fight)
    tactics.magic(trial, priest)
    ug, og, bones = (trial.sheet(each)["hit_points"] for each in hurt)
    assert (ug, 6 <= og <= 11, bones) == (10, True, 1)


def test_a_casting_is_kept_for_a_cure_and_there_is_only_one_boon(fight):
    cleric = hero(fight, "cleric", 2, "Light", "Cure Light Wounds")
    mage = hero(fight, "magic_user", 3, "Shield", "Mirror Image", name="Mab")
    fight.add("an ogre")
    (trial,) = trials(fight)
    assert [tactics.magic(trial, each) for each in (cleric, mage, mage)] == [False, True, False]
    assert (having(trial, "Mirror Image"), having(trial, "Shield")) == (["Mab"], [])


def test_a_spell_that_is_listed_twice_is_cast_twice_while_castings_last(fight):
    mage = hero(fight, "magic_user", 2, *["Magic Missile"] * 3)
    fight.foe("Brute", **BRUTE | {"hit_points_max": 99})
    for spent, casts in ((0, 2), (1, 1), (2, 0)):
        records.set_field(fight.campaign, mage, "cast_1", spent)
        (trial,) = trials(fight)
        assert sum(tactics.magic(trial, mage) for _ in range(4)) == casts


def test_silence_is_for_a_caster_and_stops_them(fight):
    cleric = hero(fight, "cleric", 4, "Silence 15′ Radius")
    foe = witch(fight, "magic_user", 1, "Magic Missile")
    fight.add("an ogre")
    (trial,) = trials(fight)
    assert (tactics.magic(trial, cleric), having(trial, "Silenced")) == (True, ["Witch"])
    assert not tactics.magic(trial, foe)


def test_the_command_says_what_is_cast_and_left_out_and_changes_nothing(fight, command):
    hero(fight, "cleric", 2, "Cure Light Wounds", "Light", "Bless")
    odd = {"name": "Zap", "does": "harm", "dice": "lots"}
    hero(fight, "magic_user", 1, "Read Magic", "Sleep", "Magic Missile", odd, name="Mab")
    fight.add("two skeletons"), fight.add("a wraith"), fight.add("a zombraire")
    witch(fight, "", 1, "Web", role="Undead")
    path, before = fight.campaign.path, dump(fight.campaign.path)
    said, again = (command("forecast", path, "The ambush")[1] for _ in range(2))
    assert (said, dump(path)) == (again, before)
    assert "An area catches 75 in 100 of the foes" in said
    assert said.splitlines()[-4:] == [
        "Ada: Tries to turn Skeleton ×2, Zombraire and Witch. Cannot turn Wraith. May cast Cure "
        "Light Wounds, with 1 casting left. Left out: Light (the casting is kept for a cure); "
        "Bless (no casting left).",
        "Mab: May cast Magic Missile, with 1 casting left. Left out: Sleep (of no use against "
        "these foes); Zap (the dice cannot be read); Read Magic (not played in a forecast).",
        "Zombraire: Casts nothing, as no spells are listed on the sheet.",
        "Witch: Left out: Web (Casts as is empty, under Magic).",
    ]


def test_a_cleric_with_a_casting_and_no_spells_is_pointed_out(fight):
    hero(fight, "cleric", 2), hero(fight, "cleric", 1, name="Novice")
    fight.add("an orc")
    said = forecast.tactics(fight.lineup).splitlines()[1:]
    assert said == ["Ada: Casts nothing, as no spells are listed on the sheet."]


def test_a_fight_without_magic_says_nothing_of_it(fight):
    hero(fight, "fighter", 1)
    fight.add("a skeleton")
    assert "\n" not in forecast.tactics(fight.lineup)


@pytest.mark.parametrize("players_roll", [False, True])
def test_with_every_spell_on_both_sides_memory_changes_no_fight(fight, monkeypatch, players_roll):
    library = fight.campaign.system.presets["spells"]
    tough = {"hit_points_max": 150}
    for calling in ("cleric", "magic_user"):
        theirs = [it for it in library if calling.replace("_", "-") in it["casters"].lower()]
        hero(fight, calling, 20, *theirs, name=calling, **tough)
        witch(fight, calling, 20, *theirs, name=f"Dark {calling}", hit_dice="20", **tough)
    fight.add("three zombies"), fight.add("a troll")
    settings.put(fight.campaign, "players_roll", players_roll)
    assert forecast.tactics(fight.lineup).count("May cast") == 4
    remembered = fight.forecast(8)
    monkeypatch.setattr(Memory, "answer", lambda _, __, work_out, *given: work_out(*given))
    assert fight.forecast(8) == remembered


def test_an_npc_casts_at_the_table_at_its_own_level_and_regains_its_castings(fight):
    ada = hero(fight, "fighter", 1, hit_points_max=30)
    foe, campaign = witch(fight, "magic_user", 4, "Magic Missile"), fight.campaign
    assert [campaign.sheet(foe)[f"spells_{level}"] for level in (1, 2, 3)] == [2, 2, 0]
    fights.act_upon(campaign, foe, [ada], "spells.0", {"dice": "3", "dice.2": "5"})
    assert (campaign.get(ada)["hit_points"], campaign.get(foe)["cast_1"]) == (20, 1)
    play.make_move(campaign, foe, "castings")
    assert campaign.get(foe)["cast_1"] == 0


def test_a_groups_turn_at_the_table_spends_no_casting(fight):
    ada, campaign = hero(fight, "fighter", 1, hit_points_max=50), fight.campaign
    foes = [witch(fight, "magic_user", 1, "Sleep", name=f"Witch {n}") for n in (1, 2)]
    turn_actions.start(campaign, {f"dice.{foes[0]}": "6", f"dice.{ada}": "1"})
    fights.group_turn(campaign, seed=1)
    assert [each["cast_1"] for each in campaign.several(foes)] == [0, 0]
