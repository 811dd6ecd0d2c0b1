import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablekeeper.engine.actions import journal, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Visibility
from tablekeeper.engine.search import by_name, corrected, search


@pytest.fixture
def stocked(campaign):
    records.create(
        campaign, "lore", "Docks", {"notes": "Who had the ledger? Ask at the Café Żółw. 東京の港"}
    )
    records.create(campaign, "npc", "Ledger clerk", {"vice": "C++ and 100% proof"})
    records.create(campaign, "item", "Ledger")
    journal.note(campaign, "The ledger burned")
    return campaign


def names(campaign, query):
    return [hit.name for hit in search(campaign, query)]


def test_names_come_before_text(stocked):
    assert names(stocked, "LEDGER") == ["Ledger", "Ledger clerk", "Docks", "The ledger burned"]


@pytest.mark.parametrize(
    "query", ["cafe zolw", "ÓŁW", "ock", "港", "東京", '"café",', "who ledger?", "at"]
)
def test_case_accents_parts_of_words_and_single_characters(stocked, query):
    assert names(stocked, query)[:1] == ["Docks"]


def test_any_query_is_answered(stocked):
    @given(st.text(alphabet="\"'*%_-+^:(){}\\\0 ANDORnear", max_size=12))
    def ask(query):
        assert set(names(stocked, query)) <= {
            "Ledger",
            "Ledger clerk",
            "Docks",
            "Pocket",
            "The ledger burned",
        }

    ask()
    assert names(stocked, "%") == ["Ledger clerk"]


def test_the_index_follows_edits_deletions_and_undo(stocked):
    clerk = stocked.named("Ledger clerk")[0].id
    records.set_field(stocked, clerk, "vice", "Bingo")
    assert (names(stocked, "bingo"), names(stocked, "proof")) == (["Ledger clerk"], [])
    records.delete(stocked, [clerk])
    assert names(stocked, "bingo") == []
    for _ in range(3):
        stocked.undo()
    assert (names(stocked, "proof"), names(stocked, "burned")) == (["Ledger clerk"], [])


def test_the_command(stocked, command):
    (hit,) = json.loads(command("search", stocked.path, "ledger", "clerk", "--json")[1])
    assert (hit["id"], hit["kind"]) == (stocked.named("Ledger clerk")[0].id, "npc")


@pytest.fixture
def crypt(campaign):
    notes = "A guard at the lighthouse, a wolf, a marathon and скелет"
    values = {"notes": notes, "gm_notes": "poison for Mara"}
    records.create(campaign, "npc", "Skeleton", values, visibility=Visibility.PUBLIC)
    records.create(campaign, "npc", "Vampire", visibility=Visibility.HIDDEN)
    return campaign


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Skelton", "skeleton"),
        ("gaurd", "guard"),
        ("wilf", "wolf"),
        ("woolf gard", "wolf guard"),
        ("litehouse", None),  # three slips
        ("lihgthose", "lighthouse"),
        ("скилет", "скелет"),
        ("gourt", None),  # two slips in a short word
        ("wlf", None),
        ("w0lf", None),
        ("skelet", None),  # it is there as typed
        ("vampire wolf", None),
        ("vampire wilf", None),  # the correction would find nothing either
        ("", None),
    ],
)
def test_a_slip_is_corrected(crypt, typed, meant):
    assert corrected(crypt, typed) == meant


def test_corrections_follow_edits_and_other_writers(crypt):
    assert corrected(crypt, "zombei") is None
    records.create(crypt, "npc", "Zombie")
    assert corrected(crypt, "zombei") == "zombie"
    crypt.undo()
    assert corrected(crypt, "zombei") is None
    with Campaign(crypt.path) as other:
        records.create(other, "npc", "Ghoul")
    assert corrected(crypt, "gohul") == "ghoul"


@pytest.mark.parametrize("typed", ["vampyre", "poisin", "mera"])
def test_players_are_not_corrected_to_a_secret(crypt, command, typed):
    assert corrected(crypt, typed)
    assert command("search", crypt.path, typed, "--players") == (0, "", "")


def test_a_secret_does_not_stand_in_the_way_of_a_players_correction(crypt):
    """Or the lack of a correction would tell them that the word is there."""
    records.create(crypt, "npc", "Skelton", visibility=Visibility.HIDDEN)
    assert corrected(crypt, "skelton", players=True) == "skeleton"
    assert corrected(crypt, "skelton") is None


def test_the_command_says_what_it_searched_for(crypt, command):
    _, output, said = command("search", crypt.path, "skelton", "--json")
    assert [hit["name"] for hit in json.loads(output)] == ["Skeleton"]
    assert said == "Showing results for “skeleton”\n"


def test_a_link_is_completed_although_its_own_note_holds_the_slip(crypt):
    records.create(crypt, "lore", "Tomb", {"notes": "[[skelton"})
    assert [each.name for each in by_name(crypt, "skelton", 7)] == ["Skeleton"]
