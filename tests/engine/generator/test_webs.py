"""A drafted mission as a web: its ways, clues, events and people."""

import re

import pytest

from support import BRAWL
from tablekeeper.engine import systems
from tablekeeper.engine.actions import drafts, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.engine.generator import beats, tables, webs
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model import markup
from tablekeeper.engine.rules.core.hooks import GameHooks
from tablekeeper.engine.rules.loading import load_system
from tablekeeper.engine.rules.reports import prep
from tablekeeper.engine.rules.story import (
    clues,
    graph,
    lead_forecast,
    persons,
    scene_options,
    scenes,
)

GAMES = sorted(path.parent.name for path in systems.load("age").folder.parent.glob("*/system.toml"))


@pytest.mark.parametrize("sample", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_draft_is_a_sound_web_in_every_game(tmp_path, game, sample):
    with new_campaign(tmp_path / "a.tablekeeper", game, sample=sample) as campaign:
        for seed in range(3):
            mission = campaign.get(drafts.mission(campaign, seed + 10 * GAMES.index(game)))
            web = graph.read(campaign, mission)
            assert prep.check(campaign, mission, web) == []
            assert 5 <= len(web.scenes) <= 7
            assert not web.is_list
            assert all(each["location"] and not each["board_place"] for each in web.scenes)
            assert scene_options.options(campaign, web.scenes[0])
            for each in web.revelations:
                assert len({way.scene for way in web.clues_for(each.id)}) == 3
            assert 0.6 < min(lead_forecast.of(web).chances.values()) < 1
            days = [each["day"] for each in scenes.of(campaign, mission.id, "event")]
            assert 2 <= len(days) <= 4
            assert days == sorted(set(days))
            assert days[0] > 1


@pytest.mark.parametrize("game", ["age", "operative", "genesys"])
def test_every_clue_reads_as_a_sentence_in_every_scene(game):
    writer = Writer(systems.load(game), 1, lambda _: False)
    known = writer.tables
    findings = (*known.plots.values(), *known.twists.values(), *known.weaknesses.values())
    for entry in (entry for each in findings for entry in each.clues):
        for beat in known.beats.values():
            notes = webs.clue(writer, beat, entry).notes
            assert not re.search(r"[{}]|^[a-z]|\b(the|an?) (the|an?)\b", notes), notes
    for shape in known.shapes.values():
        for _, how, target in shape.ways:
            led = beats.at_stage(writer, shape.stages[target])
            assert how == "route" or all(len(beat.leads) >= 2 for beat in led)


def test_people_have_their_own_fields_and_only_fighters_a_stat_block(campaign):
    mission = campaign.get(drafts.mission(campaign, 1))
    facts = {row["name"]: markup.plain(row["text"]) for row in mission["premise"]}
    for part in ("patron", "contact", "foe", "second"):
        (person,) = campaign.named(facts[part])
        assert all(person[key] for key in ("role", "manner", "want", "secret"))
        assert person["manner"] not in person["notes"] + person["gm_notes"]
        assert person["just_a_person"] == (part in ("patron", "contact"))
        assert max(person[key] for key in tables.load(campaign.system.folder).stats.values()) > 0
    assert {each.visibility for each in campaign.records(["relation"])} == {"hidden"}
    for job, peaceful in (("a bartender", True), ("a dock guard", False)):
        made = campaign.get(drafts.npc(campaign, 1, wanted=job))
        assert persons.lacks_stats(campaign.system, made) == peaceful


def test_more_scenes_join_the_web_and_a_list_stays_a_list(campaign):
    mission = drafts.mission(campaign, 4)
    for seed in range(3):
        made = drafts.scene(campaign, mission, seed)
        assert campaign.get(made)["location"]
        assert clues.of(campaign, made, "route")
        assert prep.check(campaign, campaign.get(mission)) == []
    plain = records.create(campaign, "mission", "By hand")
    for seed in range(3):
        drafts.scene(campaign, plain, seed)
    assert graph.read(campaign, campaign.get(plain)).is_list


def test_a_new_twist_brings_its_own_revelation_and_clues(campaign):
    mission = drafts.mission(campaign, 6)
    old = graph.read(campaign, campaign.get(mission))
    drafts.reroll(campaign, mission, "twist", 1)
    new, key = graph.read(campaign, campaign.get(mission)), old.revelations[1].id
    facts = {row["name"]: row["text"] for row in campaign.get(mission)["premise"]}
    twist = tables.load(campaign.system.folder).twists[facts["twist"]]
    assert new.names[key] != old.names[key]
    assert {way.name for way in new.clues_for(key)} == {it.split(" | ")[0] for it in twist.clues}
    assert prep.check(campaign, campaign.get(mission)) == []


def test_the_ways_to_a_rerolled_scene_are_redrafted(campaign):
    mission = campaign.get(drafts.mission(campaign, 6))
    old = graph.read(campaign, mission)
    drafts.reroll(campaign, (scene := old.scenes[3].id), "scene", 1)
    before, after = (
        {way.name for way in web.ways if way.leads_to == scene}
        for web in (old, graph.read(campaign, mission))
    )
    assert before.isdisjoint(after)
    assert prep.check(campaign, mission) == []


def test_a_draft_from_before_there_were_webs_still_rerolls(campaign):
    facts = {"plot": "scandal", "twist": "counterfeit", "thing": "the tape", "prize": "the tape"}
    rows = [{"name": name, "text": text} for name, text in facts.items()]
    mission = records.create(campaign, "mission", "Old", {"premise": rows})
    for record in (mission, drafts.scene(campaign, mission, 1)):
        for part in drafts.parts(campaign, record):
            drafts.reroll(campaign, record, part, 2)
    assert "the tape" in campaign.get(mission)["brief"].lower()


def test_a_game_without_the_features_gets_a_plain_list(tmp_path, monkeypatch):
    declined = 'without = ["clues", "timeline", "persons", "relations", "factions", "places"]\n'
    text = declined + (BRAWL / "system.toml").read_text("utf-8")
    game = load_system(BRAWL, GameHooks(), {"system.toml": text})
    monkeypatch.setattr(systems, "load", lambda _: game)
    with Campaign.create(tmp_path / "bare.tablekeeper", "brawl") as campaign:
        for seed in range(3):
            mission = drafts.mission(campaign, seed)
            for record in (mission, drafts.scene(campaign, mission, 1), drafts.npc(campaign, 1)):
                for part in drafts.parts(campaign, record):
                    drafts.reroll(campaign, record, part, 2)
            assert graph.read(campaign, campaign.get(mission)).is_list
            assert prep.check(campaign, campaign.get(mission)) == []
            records.set_field(campaign, mission, "status", "finished")
        assert all("Wants " in each["gm_notes"] for each in campaign.records(["npc"]))
