import pytest

from tablekeeper.engine.systems.age.abilities import ABILITIES

HIT, FAILS, RESISTS = [6, 5, 4], "1 1 2", "6 6 5"


def mage(make, age):
    return make("Mage", spells=age.ready("spells", "Wither"), magic_points_max=20, magic_points=20)


def test_wither_halves_a_typed_speed(age):
    caster, foe = mage(age.hero, age), age.foe(speed=15)
    assert not age[foe].read("speed_now").shown
    age.roll(caster, "cast", HIT, foe=foe)
    age.take("aim", test=FAILS)
    assert (age[foe]["speed"], age[foe]["speed_now"]) == (15, 7)
    assert age[foe].read("speed_now").shown
    age.move(foe, "lasting.end.0")
    assert age[foe]["speed_now"] == 15


@pytest.mark.parametrize(
    ("rule", "points", "damage", "left"), [(True, 3, 2, 2), (True, 0, 6, 0), (False, 3, 6, 3)]
)
def test_a_hero_point_rerolls_damage_and_the_second_stands(age, rule, points, damage, left):
    age.rules(hero_points_rule=rule)
    hero = age.hero(attacks=[{"name": "Club", "damage": "1d6"}], hero_points=points)
    foe = age.foe()
    age.roll(hero, "attack", HIT, foe=foe)
    age.take("damage", dice="6", **{f"reroll.{hero}.dice": True, "dice.again": "2"})
    assert (age[foe]["health"], age[hero]["hero_points"]) == (50 - damage, left)


@pytest.mark.parametrize(("points", "damage"), [(1, 4), (2, 2)])
def test_a_hero_point_rerolls_resisting_and_is_not_spent_twice(age, points, damage):
    age.rules(hero_points_rule=True)
    hero, caster = age.hero(hero_points=points), mage(age.foe, age)
    age.roll(caster, "cast", HIT, foe=hero)
    spending = {f"reroll.{hero}.test": True, "test.again": RESISTS, f"halve.{hero}": True}
    age.take("aim", test=FAILS, dice="4", **spending)
    assert (age[hero]["health"], age[hero]["hero_points"]) == (30 - damage, 0)
    assert not age[hero]["lasting"]


@pytest.mark.parametrize(
    ("grade", "raises", "focuses", "health", "degree"),
    [
        ("elite", [1, 1, 1], 2, 5, "novice"),
        ("heroic", [2, 2, 1, 1, 1], 4, 15, "journeyman"),
        ("epic", [3, 2, 2, 1, 1, 1], 5, 25, "master"),
    ],
)
def test_a_tougher_adversary(age, grade, raises, focuses, health, degree):
    foe = age.foe(defense=12)
    chosen = {f"talent.{number}": "Death Arcana" for number in (1, 2, 3)}
    age.move(foe, "tougher", grade=grade, **chosen, **{"ability.1": "dexterity"})
    made = age[foe]
    assert sorted(filter(None, (made[each] for each in ABILITIES)), reverse=True) == raises
    assert len(set(age.names(foe, "focuses"))) == focuses
    assert (made["health"], made["health_max"]) == (50 + health, 50 + health)
    assert [row["degree"] for row in made["talents"]] == [degree]
    assert made["defense"] == 12 + raises[0]
    assert "tougher" not in age.moves(foe)
