import json
from itertools import pairwise

import pytest

from support.pdfs import page_texts
from tablekeeper.engine import import_records
from tablekeeper.engine.actions import drafts, records, trash, world
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.story import relations
from tablekeeper.engine.rules.story.relations import Group


@pytest.fixture
def village(tmp_path):
    with Campaign.create(tmp_path / "v.tablekeeper", "basic_fantasy") as made:
        yield made


def public(campaign, kind, name, values=None, parent=None):
    made = records.create(campaign, kind, name, values, parent=parent)
    records.set_visibility(campaign, [made], "public")
    return made


@pytest.mark.parametrize("visibility", ["hidden", "name_only"])
@pytest.mark.parametrize("end", [0, 1])
def test_a_tie_is_hidden_if_either_end_is(village, end, visibility):
    ends = (
        public(village, "npc", "Osric"),
        public(village, "lore", "Choir", {"category": "faction"}),
    )
    tie = world.tie(village, ends[0], "owes", ends[1], known=True)
    assert PlayerView(village).knows(tie)
    records.set_visibility(village, [ends[end]], visibility)
    assert not PlayerView(village).knows(tie)


def test_a_tie_sleeps_while_an_end_is_in_the_trash(village):
    osric, aud = public(village, "npc", "Osric"), public(village, "npc", "Aud")
    tie = world.tie(village, osric, "owes", aud, known=True)
    records.delete(village, [aud])
    assert (relations.of(village, osric), PlayerView(village).knows(tie)) == ([], False)
    trash.restore(village, aud)
    assert [each.words(aud) for each in relations.of(village, aud)] == ["Osric owes Aud"]


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [
        ("npc", "Wat Loach", "Hester is the mother of Wat Loach"),
        ("npc", "Goblin 2", "Hester is the mother of this Goblin"),
        ("lore", "Cell 9", "Hester is the mother of Cell 9"),
    ],
)
def test_a_tie_names_both_ends_on_the_sheet_that_it_runs_to(village, kind, name, words):
    hester, other = public(village, "npc", "Hester"), public(village, kind, name)
    world.tie(village, hester, "is the mother of", other)
    (tie,) = relations.of(village, other)
    assert (tie.words(other), tie.words(hester)) == (words, f"is the mother of {name}")


def test_the_web_is_filtered_and_arranged_with_nobody_on_top_of_anybody(village):
    people = [world.add_person(village, f"Villager {n}") for n in range(14)]
    choir = records.create(village, "lore", "Choir", {"category": "faction", "members": people[:3]})
    for one, other in pairwise(people[:12]):
        world.tie(village, one, "owes" if one == people[7] else "knows", other)
    whole = relations.web(village)

    def shown(groups, words):
        return {it.id for it in relations.narrowed(village.system, whole, groups, words).members}

    assert shown(Group, "") == {*people[:12], choir}
    assert shown(Group, "choir") == {*people[:3], choir}
    assert shown(Group, "owes") == set(people[7:9])
    assert shown([Group.FACTIONS], "") == {choir}
    assert len(set(relations.arranged(whole).values())) == 13


def test_places_nest_but_never_in_themselves(village):
    fen = records.create(village, "lore", "Fen")
    abbey = records.create(village, "lore", "Abbey", parent=fen)
    with pytest.raises(Refusal, match="inside itself"):
        records.move(village, fen, abbey)
    with pytest.raises(Refusal, match="not a place"):
        records.move(
            village, abbey, records.create(village, "lore", "Choir", {"category": "faction"})
        )
    loop = [{"id": a, "kind": "lore", "name": a, "parent": b} for a, b in ("ab", "ba")]
    with pytest.raises(Refusal, match=r"inside (themselves|itself)"):
        import_records(village.path, loop)


def test_running_a_scene_shows_its_place_and_what_that_is_in(village):
    fen = records.create(village, "lore", "Fen", until_met=True)
    abbey = records.create(village, "lore", "Abbey", parent=fen, until_met=True)
    crypt = records.create(village, "lore", "Crypt", parent=abbey, until_met=True)
    records.reveal(village, records.create(village, "scene", "Vespers", {"location": abbey}))
    assert list(map(PlayerView(village).knows, (fen, abbey, crypt))) == [True, True, False]


def test_a_face_card_has_the_person_and_their_ties_and_no_stats(village, command, qapp, tmp_path):
    aud, osric = world.add_person(village, "Aud"), public(village, "npc", "Osric")
    for key, text in {"manner": "Whispers", "want": "silence", "own_secret": "She rang it"}.items():
        records.set_field(village, aud, key, text)
    world.tie(village, aud, "blackmails", osric)

    def printed(name):
        flags = "--form", "faces", "--name", name, "--stats", "-o", tmp_path / "x.pdf"
        assert command("print", village.path, *flags)[0] == 0
        return " ".join("".join(page_texts(tmp_path / "x.pdf")).split())

    for words in ("Whispers", "silence", "She rang it", "Blackmails Osric"):
        assert words in printed("Aud")
    assert "morale" not in printed("Aud").lower()
    assert "Aud blackmails Osric" in printed("Osric")


@pytest.mark.parametrize("form", ["json", "markdown", "csv"])
def test_the_world_comes_back_from_an_export(village, command, tmp_path, form):
    drafts.mission(village, 3)
    records.create(village, "lore", "Crypt", parent=records.create(village, "lore", "Abbey"))
    out, twin = tmp_path / f"out.{form}", tmp_path / "twin.tablekeeper"
    assert command("export", village.path, "--format", form, "-o", out)[0] == 0
    command("new", twin, "--system", "basic_fantasy")
    assert command("import", twin, out)[0] == 0

    def outline(path):
        found = json.loads(command("export", path)[1])["records"]
        return sorted((it["id"], it["kind"], it["parent"] or "", str(it["fields"])) for it in found)

    assert outline(twin) == outline(village.path)


def test_a_vaults_event_and_a_sheets_secret_read_as_they_did(village, command, tmp_path):
    (tmp_path / "The War.md").write_text("---\ntype: event\n---\nIt was long ago.")
    (tmp_path / "npcs.csv").write_text("Name,Location,Secret\nHobb,The smithy,He is a spy\n")
    assert command("import", village.path, tmp_path / "The War.md", tmp_path / "npcs.csv")[0] == 0
    village.refresh()
    (war,), (hobb,) = village.named("The War"), village.named("Hobb")
    assert (war.kind, hobb["gm_notes"]) == ("lore", "He is a spy")
    assert "Location: The smithy" in hobb["notes"]
