import re

import pytest

from support import dump, one
from tablekeeper.engine.actions import drafts, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.generator import tables
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.effects import LooseEnd
from tablekeeper.engine.model.records import ID
from tablekeeper.engine.rules.reports import prep
from tablekeeper.engine.rules.story import scenes

THREADS = ("body_count", "debt_owed", "debt_due", "scar", "burned", "ally", "enemy", "prophecy")


def words(campaign):
    texts = (markup.strings([each.name, each.values]) for each in campaign.records())
    return [text for each in texts for text in each if not ID.fullmatch(text)]


def state(campaign, record_id):
    held = [campaign.get(record_id), *campaign.children(record_id)]
    return [(each.name, each.values) for each in held]


def test_twenty_seeds_give_twenty_whole_and_different_missions(campaign):
    names, briefs, arcs, options = set(), set(), set(), set()
    for seed in range(20):
        mission = campaign.get(drafts.mission(campaign, seed))
        played, goals = (
            scenes.of(campaign, mission.id),
            scenes.of(campaign, mission.id, "objective"),
        )
        assert prep.check(campaign, mission) == []
        assert 5 <= len(played) <= 7
        assert 2 <= len(goals) <= 4
        assert [goal.visibility for goal in goals].count("hidden") == 1
        assert all(scenes.of(campaign, mission.id, kind) for kind in ("item", "clock"))
        for scene in played:
            (clock,) = scenes.of(campaign, scene.id, "clock")
            assert clock.name in scenes.type_of(campaign.system, scene).clocks
        assert not re.search(
            r"[{}]|\. (\[\[)?[a-z]|\b[Tt]he (\[\[)?the\b", "\n".join(words(campaign))
        )
        rows = [row["rationale"] for scene in played for row in scene["options"]]
        assert len(rows) == len(set(rows)) == 4 * len(played)
        names.add(mission.name)
        briefs.add(mission["brief"])
        arcs.add(tuple(scene["type"] for scene in played))
        options.update(rows)
        campaign.undo()
    assert len(names) == len(briefs) == 20
    assert len(arcs) >= 16
    assert len(options) >= 110


def test_the_named_seed_repeats_a_draft_that_is_one_step(sample):
    records.delete(
        sample, [entry.id for entry in sample.records(["thread"])]
    )  # a creditor could be the patron
    before, told = dump(sample.path), []
    sample.listeners.append(lambda changes, step: told.extend(step.notices if step else ()))
    mission = sample.get(drafts.mission(sample))
    assert mission["patron"][0] in {k for each in scenes.party(sample) for k in each["handler"]}
    first = words(sample)
    sample.undo()
    assert dump(sample.path) == before
    drafts.mission(sample, int(re.fullmatch(r"Seed (\d+)\.", told[0])[1]))
    assert words(sample) == first


@pytest.mark.parametrize("kind", THREADS)
def test_a_mission_is_built_around_its_hook(campaign, kind):
    records.create(campaign, "npc", "Vera Lisk")
    about = records.create(campaign, "npc", "Vera Lisk")
    mission = campaign.get(drafts.mission(campaign, 3, hook=LooseEnd(kind, "Lisbon", about)))
    assert about in mission["cast"] + mission["patron"]
    assert "[[Vera Lisk^2]]" in mission["brief"]
    assert "Lisbon" in mission["gm_notes"]
    assert prep.check(campaign, mission) == []


@pytest.mark.parametrize("game", ["sample", "plain"])
def test_every_part_rerolls_to_something_else(request, game):
    campaign = request.getfixturevalue(game)
    made = drafts.mission(campaign, 5)
    for mission in campaign.records(["mission"]):
        drafts.scene(campaign, mission.id, 1)
    every = campaign.records()
    ends = {each.kind: each for each in every}, {each.kind: each for each in reversed(every)}
    for seed, record in enumerate({r.id: r for end in ends for r in end.values()}.values()):
        for part in drafts.parts(campaign, record.id):
            before = state(campaign, record.id)
            drafts.reroll(campaign, record.id, part, seed)
            after = state(campaign, record.id)
            assert after != before, (record.name, part)
            if part in record.values:
                assert after == [
                    (record.name, {**record.values, part: after[0][1][part]}),
                    *before[1:],
                ]
            assert prep.check(campaign, campaign.get(made)) == []
            campaign.undo()


def test_a_reroll_follows_renames_and_forgets_the_deleted(campaign):
    mission = campaign.get(drafts.mission(campaign, 2))
    facts = {row["name"]: markup.plain(row["text"]) for row in mission["premise"]}
    records.rename(campaign, one(campaign, facts["foe"]).id, "Mr Nobody")
    records.delete(campaign, [one(campaign, facts["contact"]).id])
    drafts.reroll(campaign, mission.id, "brief", 1)
    brief = campaign.get(mission.id)["brief"]
    assert "[[Mr Nobody]]" in brief
    assert facts["contact"] not in brief


def test_an_npc_joins_a_scene_and_only_missing_quirks_are_filled(sample):
    scene = one(sample, "The choir loft")
    npc = sample.get(drafts.npc(sample, 4, scene.id))
    assert sample.get(scene.id)["cast"] == (*scene["cast"], npc.id)
    assert all(npc[key] for key in ("role", "vice", "anchor", "trigger", "secret", "notes"))
    records.set_field(sample, npc.id, "anchor", "")
    drafts.reroll(sample, npc.id, "missing_quirks", 1)
    assert sample.get(npc.id)["anchor"]
    assert sample.get(npc.id)["vice"] == npc["vice"]


def test_bad_input_is_refused_by_name(sample, tmp_path):
    clock = one(sample, "Alarm").id
    assert drafts.parts(sample, clock) == {}
    with pytest.raises(Refusal, match="no part “name”"):
        drafts.reroll(sample, clock, "name")
    with pytest.raises(Refusal, match="Alarm is not a mission"):
        drafts.scene(sample, clock)
    with pytest.raises(Refusal, match="Alarm is not a scene"):
        drafts.npc(sample, 1, clock)
    (tmp_path / "generator.toml").write_text('words.look = ["{hat}"]')
    with pytest.raises(Refusal, match="no table “hat”"):
        tables.load(tmp_path)
