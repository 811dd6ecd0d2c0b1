"""Who is in a booklet, and what its timeline says."""

import pytest

from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards.booklet_blocks import Title
from tablekeeper.engine.cards.requests import PrintRequest, PrintRun


@pytest.fixture
def town(tmp_path):
    with Campaign.create(tmp_path / "town.tablekeeper", "basic_fantasy") as campaign:
        yield campaign


def chapter(campaign, mission, title, version="gm"):
    (made,) = PrintRun(campaign, PrintRequest("booklet", version)).printables([mission])
    return [item for each in made.chapters if each.title == title for item in each.items]


def test_people_has_members_locals_and_those_one_tie_away(town):
    names = ("Patron", "Mayor", "Porter", "Blackmailer", "Cousin", "Stranger")
    who = {name: records.create(town, "npc", name) for name in names}
    gang = records.create(town, "lore", "Gang", {"category": "faction", "members": [who["Mayor"]]})
    inn = records.create(town, "lore", "Inn", {"category": "place"})
    records.set_field(town, who["Porter"], "location", [inn])
    for source, target in (("Blackmailer", "Patron"), ("Cousin", "Blackmailer")):
        records.create(town, "relation", "knows", {"from": [who[source]], "to": [who[target]]})
    values = {"patron": [who["Patron"]], "factions": [gang], "locations": [inn]}
    mission = records.create(town, "mission", "Payroll", values)

    def people(version):
        return {it.text for it in chapter(town, mission, "People", version) if type(it) is Title}

    assert people("gm") == {"Patron", "Mayor", "Porter", "Blackmailer"}
    records.set_visibility(town, [mission, inn, *who.values()], "public")
    records.set_visibility(town, [gang, *(it.id for it in town.records(["relation"]))], "hidden")
    assert people("players") == {"Patron"}


def test_the_timeline_names_a_clock_once(town):
    mission = records.create(town, "mission", "Deep")
    records.create(
        town, "clock", "The miner rises", {"ticks_each": "day", "ticks_every": 1}, parent=mission
    )
    (line,) = chapter(town, mission, "Timeline")
    assert "".join(span.text for span in line.spans).count("The miner rises") == 1
