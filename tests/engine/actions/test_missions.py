import pytest

from support import one
from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import crowds, missions, nights, play, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import prep, scenes

ORDER = ["The choir loft", "Into the salt works", "Terms in the pump house", "Over the bar"]


@pytest.fixture
def mission(sample):
    return one(sample, "The Eleventh Ship").id


def order(campaign, mission):
    return [scene.name for scene in scenes.of(campaign, mission)]


def test_scenes_are_reordered_and_a_duplicate_follows_its_original(sample, mission):
    records.reorder(sample, one(sample, ORDER[3]).id, one(sample, ORDER[0]).id)
    records.duplicate(sample, one(sample, ORDER[0]).id)
    assert order(sample, mission) == [ORDER[3], ORDER[0], "The choir loft 2", *ORDER[1:3]]


def test_unplayed_scenes_are_carried_over_with_their_clocks(sample, mission):
    sequel = records.create(sample, "mission", "Sequel")
    assert missions.end_scene(sample, one(sample, ORDER[0]).id) == one(sample, ORDER[1]).id
    missions.carry_over(sample, mission, sequel)
    assert (order(sample, mission), order(sample, sequel)) == (ORDER[:1], ORDER[1:])
    assert one(sample, "The patrol returns").parent == one(sample, ORDER[1]).id


def test_a_template_starts_afresh_and_its_links_stay_inside_it(sample, mission):
    missions.end_scene(sample, one(sample, ORDER[0]).id)
    template = missions.keep_as_template(sample, mission)
    assert len(sample.records(["mission"])) == 1
    copy = missions.from_template(sample, template)
    first, second, *_ = scenes.of(sample, copy)
    alarm = scenes.of(sample, copy, "clock")[0]
    assert (sample.get(copy)["status"], first["played"], alarm["filled"]) == ("planned", False, 0)
    assert second.mentions["alarm"] == alarm.id


def test_finishing_pays_the_party_once(sample, mission):
    records.set_field(sample, mission, "money", 901)
    missions.finish(sample, mission)
    records.set_field(sample, mission, "status", "running")
    missions.finish(sample, mission)
    paid = [(each["experience"], each["purse"]) for each in sample.records(["character"])]
    assert paid == [(2, 301), (2, 300), (2, 300)]
    assert one(sample, "Harbour master's pass").parent is None


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("Three guards", [f"Salt works guard {n}" for n in (1, 2, 3)]),
        ("2 x dockers", ["Docker 1", "Docker 2"]),
        ("two spies", ["Spy 1", "Spy 2"]),
        ("Tenzing Dorje", ["Tenzing Dorje"]),
    ],
)
def test_a_number_makes_copies_with_their_own_tracks(sample, typed, made):
    scene = one(sample, ORDER[0]).id
    ids = crowds.add_npcs(sample, typed, scene)
    records.set_field(sample, ids[0], "wounds", 2)
    assert [(each.name, each["wounds"]) for each in sample.several(ids)] == [
        (name, 0 if number else 2) for number, name in enumerate(made)
    ]
    assert list(sample.get(scene)["cast"][1:]) == ids


def test_the_prep_check(sample, mission):
    assert prep.check(sample, sample.get(mission)) == []
    twice = [
        {"slot": "flow", "action": "Run"},
        {"slot": "flow", "action": "run."},
        {"slot": "edge"},
    ]
    records.create(
        sample, "scene", "New", {"stakes": "[[Nobody]]", "options": twice}, parent=mission
    )
    assert [problem.words for problem in prep.check(sample, sample.get(mission))] == [
        "No exit",
        "No FRICTION, PIVOT or EDGE option",
        "2 FLOW options",
        "Repeated option “Run”",
        "Broken link to “Nobody”",
    ]


@pytest.mark.parametrize(
    ("actions", "words"), [(["", " "], "No options"), (["Climb", ""], "1 blank option")]
)
def test_the_prep_check_finds_blank_options_in_a_game_without_slots(worlds, actions, words):
    values = {"stakes": "A fall", "exit": "The top", "options": [{"action": a} for a in actions]}
    scene = worlds.get(records.create(worlds, "scene", "Cliff", values))
    assert [problem.words for problem in prep.check(worlds, scene)] == [words]


@pytest.mark.parametrize(
    ("kind", "clocks", "stats", "bias"),
    [
        ("infiltration", "Cameras,Identify,Alarm", "cover reflex", "position heat time"),
        (
            "negotiation",
            "Relationship tension,Leverage",
            "cover tactics",
            "relationship intel time",
        ),
        ("pursuit", "Hunt,Alarm,Contract QRF", "reflex tactics", "position wounds time"),
        (
            "extraction",
            "Lockdown,Hunt,Evidence burn",
            "tactics grit reflex",
            "relationship position wounds",
        ),
        ("containment", "Media cycle,Alarm", "tactics grit", "heat time position"),
        ("defense", "Alarm,Lockdown", "tactics grit reflex", "wounds position relationship"),
        ("investigation", "Cameras,Evidence burn", "tech cover", "intel time heat"),
        ("survival", "Environment,Alarm", "grit tech", "wounds stress time"),
    ],
)
def test_what_each_scene_type_suggests(campaign, kind, clocks, stats, bias):
    scene = campaign.get(records.create(campaign, "scene", "S", {"type": kind}))
    found = scenes.type_of(campaign.system, scene)
    assert (",".join(found.clocks), " ".join(found.stats), " ".join(found.bias)) == (
        clocks,
        stats,
        bias,
    )


def test_an_option_has_the_party_s_odds_and_a_text_form(sample):
    scene = one(sample, ORDER[1])
    # Reflex 2 and Ground 2 against 11 succeed, if at a major cost, on a 5 or more: 30 throws of 36.
    assert scenes.options(sample, scene)[1].chances[0] == ("Inês Calder", pytest.approx(30 / 36))
    assert scenes.options_text(sample, scene).splitlines()[:2] == [
        "***",
        '<small><b>[1] COVER // DISGUISE <font color="#d98a1c">[RISKY]</font></b></small> '
        "Walk in with the night shift // Nobody counts heads, until somebody does",
    ]


def test_the_journal_is_kept_by_night_and_summed_up(sample):
    dov = one(sample, "Dov Arendt").id
    for stress in (4, 5):
        night = nights.start(sample)
        records.set_field(sample, dov, "stress", stress - 1)
        records.set_field(sample, dov, "stress", stress + 1)
        recap = sample.get(nights.end(sample))
    assert (night, len(sample.journal(night=2, record=dov))) == (2, 2)
    assert "**Dov Arendt**: Stress 5 → 6" in recap["for_players"]
    with pytest.raises(Refusal, match="No game night"):
        nights.end(sample)


def table(campaign, name, entries, dice=""):
    return records.create(campaign, "table", name, {"entries": entries, "dice": dice})


def test_tables_call_each_other_and_roll_dice(campaign):
    table(campaign, "Beast", ["{3d1} wolves"])
    rows = [{"roll": "01-95", "result": "Rain"}, {"roll": "96–00", "result": "[[Beast]] attack"}]
    assert (
        play.roll_table(campaign, table(campaign, "Road", rows, "1d1+99")).data["text"]
        == "3 wolves attack"
    )


@pytest.mark.parametrize(
    ("entries", "dice", "cause"),
    [
        (["[[B]]"], "", "A calls itself: A → B → A"),
        ([], "", "no results yet"),
        (["x"], "1d1+4", "no result for a roll of 5"),
        ([{"roll": "some", "result": "x"}], "", "“some” is not a roll"),
    ],
)
def test_a_table_that_cannot_be_rolled_says_why(campaign, entries, dice, cause):
    table(campaign, "B", ["[[A]]"])
    with pytest.raises(Refusal, match=cause):
        play.roll_table(campaign, table(campaign, "A", entries, dice))
    assert campaign.journal() == []


@pytest.mark.parametrize(
    ("typed", "one"),
    [
        ("two wolves", "Wolf"),
        ("two thieves", "Thief"),
        ("two midwives", "Midwife"),
        ("two slaves", "Slave"),
        ("two zombies", "Zombie"),
        ("two spies", "Spy"),
        ("two foxes", "Fox"),
        ("two watchmen", "Watchman"),
    ],
)
def test_a_group_is_named_in_the_singular(campaign, typed, one):
    made = crowds.add_npcs(campaign, typed)
    assert [campaign.get(each).name for each in made] == [f"{one} 1", f"{one} 2"]


def test_a_known_npc_joins_a_scene_and_is_not_made_twice(campaign):
    scene = records.create(campaign, "scene", parent=records.create(campaign, "mission"))
    wolf = records.create(campaign, "npc", "Winter wolf")
    assert crowds.add_npcs(campaign, "winter wolf ", scene) == [wolf]
    assert campaign.get(scene)["cast"] == (wolf,)
    assert crowds.add_npcs(campaign, "Winter wolf", scene) != [wolf]


def test_a_group_is_copied_from_a_numbered_npc_who_is_still_standing(tmp_path):
    with Campaign.create(tmp_path / "c.tablekeeper", "savage_worlds") as campaign:
        for name, wounds in (("Pirate 1", 1), ("Pirate 2", 0)):
            records.create(campaign, "npc", name, {"vigor": "d10", "wounds": wounds})
        made = campaign.several(crowds.add_npcs(campaign, "two pirates"))
        assert [(each.name, each["vigor"], each["wounds"]) for each in made] == [
            ("Pirate 3", "d10", 0),
            ("Pirate 4", "d10", 0),
        ]
        records.change(campaign, made[0].id, "bennies", 1)
        assert campaign.journal(1)[0].data["field"] == "bennies"
