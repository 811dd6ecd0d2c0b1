import base64
import io
import json
import math
import random
from itertools import pairwise

import pytest
from PIL import Image

from support.dungeon import ROOMS, TRAP, Dungeon, colours_in, corners, middle, picture
from tablekeeper.engine.actions import effects, maps, nights, records, travel
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import fog, pictures
from tablekeeper.engine.model.fog import Fog, rectangle
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.story import graph, scenes
from tablekeeper.engine.rules.story import maps as charts
from tablekeeper.engine.systems.operative.fights import TAKEN_OUT


@pytest.fixture
def dungeon(campaign):
    made = Dungeon(campaign)
    records.reveal(campaign, made.map)
    return made


def seen(campaign, dungeon):
    view = PlayerView(campaign)
    return colours_in(view.picture(view.find(dungeon.map).picture))


def test_players_get_only_the_revealed_pixels_and_a_trap_stays_covered(campaign, dungeon):
    assert seen(campaign, dungeon) == set()
    maps.reveal(campaign, dungeon.map, [dungeon.regions["Flooded nave"]])
    assert seen(campaign, dungeon) == {"Flooded nave"}
    view = PlayerView(campaign)
    image = Image.open(io.BytesIO(view.picture(view.find(dungeon.map).picture)))
    assert image.getpixel((700, 580)) == ROOMS["Flooded nave"][1]  # the trap looks like floor
    maps.reveal(campaign, dungeon.map, [dungeon.trap])
    assert seen(campaign, dungeon) == {"Flooded nave", "trap"}
    campaign.undo()
    records.set_field(campaign, dungeon.map, "fog", False)
    assert seen(campaign, dungeon) == {*ROOMS, "rock"}


def test_every_output_for_players_is_fogged(campaign, dungeon, command, tmp_path):
    hero, ghost = (
        records.create(campaign, kind, name)
        for kind, name in (("character", "Edda"), ("npc", "Zqx ghost"))
    )
    records.set_field(campaign, dungeon.scenes["Crypt"], "cast", [ghost])
    records.reveal(campaign, dungeon.scenes["Crypt"])
    maps.stand_cast(campaign, dungeon.map, dungeon.scenes["Crypt"])
    records.create(campaign, "pin", "Zqx altar", {"x": 9000, "y": 1500}, parent=dungeon.map)
    maps.enter(campaign, dungeon.map, dungeon.scenes["Vestry"])
    for form in ("json", "markdown"):
        assert (
            command("export", campaign.path, "--players", "--format", form, "-o", tmp_path / form)[
                0
            ]
            == 0
        )
    assert command("copy", campaign.path, tmp_path / "copy.tablekeeper", "--players")[0] == 0
    document = json.loads((tmp_path / "json").read_bytes())
    with Campaign(tmp_path / "copy.tablekeeper") as copy:
        copied = copy.picture(copy.get(dungeon.map).picture)
        assert len(copy.children(dungeon.map)) == 3
    files = [each.read_bytes() for each in (tmp_path / "markdown").rglob("*.png")]
    given = [copied, *files, *map(base64.b64decode, document["pictures"].values())]
    assert [colours_in(each) for each in given] == [{"Vestry"}] * 3
    held = [each for each in document["records"] if each["parent"] == dungeon.map]
    assert {it["fields"].get("target", it["id"]) for it in held} == {
        dungeon.scenes["Vestry"],
        dungeon.regions["Vestry"],
        hero,
    }
    assert "altar" not in json.dumps(document["records"])


@pytest.mark.parametrize("seed", range(3))
def test_no_pixel_outside_a_revealed_outline_or_inside_a_covered_one_is_shown(seed):
    dice, side = random.Random(seed), 60
    Image.new("RGB", (side, side), "white").save(white := io.BytesIO(), "PNG")

    def pentagon():
        x, y, turn = dice.randint(3000, 7000), dice.randint(3000, 7000), dice.random()
        angles = ((turn + n / 5) * math.tau for n in range(5))
        return tuple(Point(x + 2500 * math.cos(it), y + 2500 * math.sin(it)) for it in angles)

    shapes = [pentagon() for _ in range(4)]
    mist = Fog(True, tuple(shapes[:3]), tuple(shapes[3:]))
    shown = mist.pixels(white.getvalue())
    for x in range(side):
        for y in range(side):
            near = [
                Point((x + a / 2) * 10_000 / side, (y + b / 2) * 10_000 / side)
                for a in range(-3, 6)
                for b in range(-3, 6)
            ]
            if shown.getpixel((x, y)) != (0, 0, 0):
                assert any(map(mist.shows, near))
            else:
                assert not all(map(mist.shows, near))


def test_entering_a_room_stands_everyone_in_it_on_a_square_of_their_own(campaign, dungeon):
    for number in range(4):
        records.create(campaign, "character", f"Hero {number}")
    foes = [records.create(campaign, "npc", f"Goblin {number}") for number in range(7)]
    records.set_field(campaign, dungeon.scenes["Choir"], "cast", foes)
    maps.stand_party(campaign, dungeon.map, middle(ROOMS["Gatehouse"][0]))
    maps.enter(campaign, dungeon.map, dungeon.scenes["Choir"])
    view = PlayerView(campaign)
    tokens = charts.read(view, view.find(dungeon.map)).tokens
    assert (len({it.at for it in tokens}), sum(it.of_party for it in tokens)) == (11, 4)
    assert all(fog.contains(corners(ROOMS["Choir"][0]), each.at) for each in tokens)
    assert campaign.get(dungeon.scenes["Gatehouse"])["played"]
    campaign.undo()
    assert (seen(campaign, dungeon), PlayerView(campaign).knows(foes[0])) == (set(), False)


def test_the_key_is_renumbered_with_the_scenes(campaign, dungeon):
    maps.reorder(campaign, dungeon.pins["Crypt"], dungeon.pins["Gatehouse"])
    records.delete(campaign, [dungeon.scenes["Gatehouse"]])
    added = maps.add_room(campaign, dungeon.map, middle(TRAP))
    key = charts.read(campaign, campaign.get(dungeon.map)).pins
    assert [it.title for it in (*key[:2], key[-1])] == ["1 Crypt", "2 Flooded nave", "8 Room 8"]
    assert (key[-1].id, [it.target for it in key]) == (added, scenes.of(campaign, dungeon.mission))


def test_a_distance_is_by_the_scale_whatever_the_pictures_shape(campaign, dungeon):
    grid = charts.read(campaign, campaign.get(dungeon.map)).grid
    one, _, other, _ = corners((0, 0, 3, 4))
    assert grid.distance(one, other, 24 / 36) == "25 feet · 5.0 squares"


def test_a_map_keeps_8000_pixels_and_a_larger_or_broken_one_is_refused(campaign):
    def blank(width, height):
        Image.new("1", (width, height)).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    made = maps.create(campaign, pictures.for_map(blank(8000, 8000)))
    assert pictures.size_of(campaign.picture(campaign.get(made).picture)) == (8000, 8000)
    with pytest.raises(
        Refusal, match=r"plan\.png is 8,001 × 10 pixels, and a map has at most 8,000"
    ):
        pictures.for_map(blank(8001, 10), "plan.png")
    for broken in (picture()[:900], picture("JPEG")[:9000], b"hello"):
        with pytest.raises(Refusal, match="picture"):
            pictures.for_map(broken)


def test_going_on_to_a_room_begins_it_though_the_party_has_no_tokens(campaign, dungeon):
    crypt = dungeon.scenes["Crypt"]
    ghoul = records.create(campaign, "npc", "Ghoul", until_met=True)
    records.set_field(campaign, crypt, "cast", [ghoul])
    nights.start(campaign)
    assert not PlayerView(campaign).knows(ghoul)
    travel.go_on(campaign, crypt, None)
    assert PlayerView(campaign).knows(ghoul)
    assert not charts.read(campaign, campaign.get(dungeon.map)).tokens


def test_a_dead_end_that_a_clue_led_to_has_a_way_back(campaign):
    mission = records.create(campaign, "mission")
    office, cellar = (records.create(campaign, "scene", it, parent=mission) for it in "OC")
    clue = records.create(campaign, "clue", "Ash", {"leads_to": cellar}, parent=office)
    records.set_field(campaign, clue, "found", True)
    records.set_field(campaign, office, "played", True)
    web = graph.read(campaign, campaign.get(mission), chances=False)
    assert [scene.id for scene, _ in web.exits(cellar)] == [office]


def test_a_secret_room_is_uncovered_on_entry_and_a_trap_is_only_mentioned(campaign, dungeon):
    steps = []
    campaign.listeners.append(lambda _, step: steps.append(step))
    crypt = maps.add_region(campaign, dungeon.map, corners(ROOMS["Crypt"][0]), secret=True)
    maps.enter(campaign, dungeon.map, dungeon.scenes["Crypt"])
    assert campaign.get(crypt)["revealed"]
    for room, mentioned in (("Flooded nave", True), ("Belfry", False)):
        maps.enter(campaign, dungeon.map, dungeon.scenes[room])
        assert ("still painted over" in " ".join(steps[-1].notices)) == mentioned
    assert not campaign.get(dungeon.trap)["revealed"]


def test_one_clue_between_rooms_leaves_the_others_within_reach(campaign, dungeon):
    rooms = dungeon.scenes
    outside = records.create(campaign, "scene", "The inn", parent=dungeon.mission)
    records.create(campaign, "clue", "A key", {"leads_to": rooms["Well"]}, parent=rooms["Vestry"])
    reached = graph.read(campaign, campaign.get(dungeon.mission)).reach()
    assert set(reached) == set(rooms.values())
    assert (reached[rooms["Well"]].name, outside in reached) == ("A key", False)


@pytest.mark.parametrize("outlined", [False, True])
def test_a_room_is_not_shut_behind_the_locked_one_before_it(campaign, outlined):
    """The hall opens into the yard, the yard into the tower, and a clue there leads to the cell."""
    mission = records.create(campaign, "mission", "Keep")
    chart = records.create(campaign, "map", "Plan", parent=mission)
    rooms = {}
    for name, left in (("Hall", 0), ("Tower", 4000), ("Cell", 7000), ("Yard", 2000)):
        rooms[name] = records.create(campaign, "scene", name, parent=mission)
        maps.pin(campaign, chart, Point(left + 1000, 1000), rooms[name])
        if outlined:
            maps.add_region(campaign, chart, rectangle(Point(left, 0), Point(left + 2000, 2000)))
    records.create(campaign, "clue", "Key", {"leads_to": [rooms["Cell"]]}, parent=rooms["Yard"])
    web = graph.read(campaign, campaign.get(mission))
    walks = {(web.names[it.scene], web.names[it.leads_to]) for it in web.ways if not it.name}
    by_outline, by_number = ("Hall", "Yard", "Tower"), ("Hall", "Tower", "Yard")
    assert walks == set(pairwise(by_outline if outlined else by_number))
    assert set(web.reach()) == set(rooms.values())


def test_the_fallen_stay_where_they_fell_though_another_room_lists_them(campaign, dungeon):
    foe = records.create(campaign, "npc", "Runner")
    for room in ("Choir", "Vestry"):
        records.set_field(campaign, dungeon.scenes[room], "cast", [foe])
    maps.enter(campaign, dungeon.map, dungeon.scenes["Choir"])
    with campaign.step("Fell"):
        effects.apply(campaign, foe, list(lasting.condition(campaign.get(foe), TAKEN_OUT)))
    maps.stand_cast(campaign, dungeon.map, dungeon.scenes["Vestry"])
    (token,) = charts.read(campaign, campaign.get(dungeon.map)).tokens
    assert fog.contains(corners(ROOMS["Choir"][0]), token.at)
