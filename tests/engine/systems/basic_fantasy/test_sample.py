"""The sample as an adventure: ready to run, and giving nothing away."""

import json

import pytest

from support import one
from tablekeeper.engine.actions import maps, records, world_time
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.reports import prep
from tablekeeper.engine.rules.story import maps as charts


@pytest.fixture
def sample(fight):
    return fight.campaign


def test_the_prep_check_finds_nothing(sample):
    assert not prep.everything(sample, one(sample, "The Drowned Bell"))


def test_the_last_fight_is_likely_but_not_safe(sample, command):
    _, said, *_ = command("forecast", sample.path, "The belfry", "--json", "--seed", "1")
    found = json.loads(said)
    assert 0.8 <= found["party_wins"] <= 0.93
    assert 0.35 <= found["someone_falls"] <= 0.6


def test_players_start_without_the_secrets(sample, command):
    _, said, *_ = command("export", sample.path, "--players")
    assert "Mudge" in said
    assert not [it for it in ("sexton", "Aldous", "Gudgeon", "jammed", "belfry") if it in said]


def test_entering_a_room_reveals_that_room_alone(sample):
    (chart,) = sample.records(["map"])
    records.reveal(sample, chart.id)
    rooms = [pin.target.id for pin in charts.read(sample, chart).pins]
    assert len(rooms) == 8
    for count, room in enumerate(rooms, 1):
        maps.enter(sample, chart.id, room)
        view = PlayerView(sample)
        assert [it.target.id for it in charts.read(view, view.find(chart.id)).pins] == rooms[:count]


def test_the_tide_is_full_at_midnight(sample):
    world_time.let_pass_until(sample, "tomorrow 0:00")
    assert one(sample, "The water rises")["filled"] == 6
    assert one(sample, "High water")["done"]
