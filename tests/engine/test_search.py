import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablekeeper.engine.actions import journal, records
from tablekeeper.engine.search import search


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
