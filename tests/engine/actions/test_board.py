import pytest

from support.mystery import Mystery
from tablekeeper.engine.actions import board, journal, missions, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.reports import mission_end, prep
from tablekeeper.engine.rules.reports.problems import Rule
from tablekeeper.engine.rules.story import board_layout, graph
from tablekeeper.engine.rules.story.graph import Sort

OF_THE_WEB = (Rule.UNREACHABLE, Rule.SINGLE_ROLL, Rule.FEW_CLUES)


def problems(mystery):
    return [it for it in prep.check(mystery.campaign, mystery.record) if it.rule in OF_THE_WEB]


def told(mystery):
    return [f"{each.place}: {each.words}" for each in problems(mystery)]


def web(mystery):
    return graph.read(mystery.campaign, mystery.record)


def test_the_check_finds_each_dead_end(campaign):
    mystery = Mystery(campaign, "ABCDE", "xyz")
    mystery.clue("A", "B", name="Seal", chance=30)
    mystery.route("B", "C")
    mystery.route("D", "E")
    mystery.clue("A", reveals="x", chance=28)
    for scene in "ACD":
        mystery.clue(scene, reveals="y")
    assert sorted(told(mystery)) == [
        "D: Nothing leads here",
        "E: No way to it can be reached",
        "Seal: It is a roll of 30%, and the only way to “B” and “C”",
        "x: It has one clue, behind a roll of 28%",
        "y: It has 2 clues within reach, and three are safer",
        "z: It has no clues",
    ]


def test_two_rolls_side_by_side_are_no_single_roll(campaign):
    mystery = Mystery(campaign, "AB")
    mystery.clue("A", "B", chance=30), mystery.clue("A", "B", chance=30)
    assert told(mystery) == []


@pytest.mark.parametrize("pick", [0, -1])
def test_taking_the_cures_as_offered_mends_a_mission(campaign, pick):
    mystery = Mystery(campaign, "ABCD", "x")
    mystery.clue("A", "B", chance=30)
    mystery.clue("B", reveals="x", roll=[{"stat": "tech"}])
    for _ in range(8):
        for problem in problems(mystery)[:1]:
            board.cure(campaign, mystery.id, problem.key, problem.cures[pick].id, {})
    assert told(mystery) == []
    assert web(mystery).reach(surely=True).keys() == set(mystery.ids.values())


def test_a_warning_is_dismissed_for_one_scene_or_for_all(tmp_path):
    with Campaign.create(tmp_path / "c.tablekeeper", "basic_fantasy") as campaign:
        mystery = Mystery(campaign, "ABCDEFGH")
        assert len(prep.check(campaign, mystery.record)) == 16
        missions.dismiss(campaign, mystery.id, Rule.NO_EXIT, mystery["A"])
        missions.dismiss(campaign, mystery.id, Rule.NO_STAKES)
        assert [each.place for each in prep.check(campaign, mystery.record)] == list("BCDEFGH")
        copy = campaign.get(records.duplicate(campaign, mystery.id))
        assert len(prep.check(campaign, copy)) == 7
        missions.restore_warnings(campaign, mystery.id)
        assert len(prep.check(campaign, mystery.record)) == 16


def test_a_clue_is_secret_until_found_and_then_opens_its_scene(campaign):
    mystery = Mystery(campaign, "ABC", "x")
    clue = mystery.clue("A", "B", "x", name="Wet rope", gm_notes="It is Osric's")
    mystery.route("A", "C", "stair")
    records.reveal(campaign, mystery["A"])
    journal.note(campaign, "They pass the wet rope by"), journal.note(campaign, "Up the stair")
    view = PlayerView(campaign)
    assert (view.children(mystery["A"]), view.journal(2)[0].data["text"]) == ((), "Up the stair")
    assert len(view.journal(2)) == 1
    assert [scene.name for scene, _ in web(mystery).open_from(mystery["A"])] == ["C"]
    board.find(campaign, clue)
    view = PlayerView(campaign)
    assert clue in [line.record for line in view.journal(2)]
    assert not {"reveals", "leads_to", "gm_notes", "roll"} & view.find(clue).values.keys()
    assert view.find(mystery["x"]) is None
    assert [scene.name for scene, _ in web(mystery).open_from(mystery["A"])] == ["C", "B"]
    assert missions.end_scene(campaign, mystery["A"]) is None
    assert missions.end_scene(campaign, mystery["C"]) == mystery["B"]


def test_a_copy_of_a_mission_has_its_own_unplayed_web(campaign):
    mystery = Mystery(campaign, "AB", "x")
    board.find(campaign, mystery.clue("A", "B", "x"))
    copy = graph.read(campaign, campaign.get(records.duplicate(campaign, mystery.id)))
    (way,) = copy.ways
    assert (way.leads_to, way.reveals, way.found) == (
        copy.scenes[1].id,
        copy.revelations[0].id,
        False,
    )


def test_linking_moves_no_scene_and_arranging_goes_left_to_right(campaign):
    mystery = Mystery(campaign, "ABCD")
    before = board_layout.places(campaign.system, web(mystery))
    for source, target in ("AB", "AC", "BD", "CD", "DA"):
        board.link(campaign, Sort.ROUTE, mystery[source], mystery[target])
    assert board_layout.places(campaign.system, web(mystery)) == before
    board.arrange(campaign, mystery.id)
    a, b, c, d = map(board_layout.places(campaign.system, web(mystery)).get, mystery.ids.values())
    assert a.x < b.x == c.x < d.x
    assert b.y != c.y
    with pytest.raises(Refusal, match="itself"):
        board.link(campaign, Sort.CLUE, mystery["A"], mystery["A"])


def test_the_end_of_a_mission_is_told_before_it_pays(campaign):
    mystery = Mystery(campaign, "AB", "x")
    for name in ("Dov", "Noor"):
        records.create(campaign, "character", name)
    records.set_field(campaign, mystery.id, "money", 101)
    missions.end_scene(campaign, mystery["A"])
    assert mission_end.payment(campaign, mystery.record) == ["Dov gets $51.", "Noor gets $50."]
    assert list(mission_end.left_undone(campaign, mystery.record)) == [
        "Unplayed: B.",
        "Not learned: x.",
    ]
