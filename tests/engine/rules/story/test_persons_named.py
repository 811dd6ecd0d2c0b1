"""People whom a text names without a link."""

import pytest

from tablekeeper.engine.actions import records
from tablekeeper.engine.cards import mission_contents

CAST = ("Captain Ilves", "Marta Voll", "Jon Voll", "Harbour master", "Guard 1", "Émile")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Ilves is drunk.", ["Captain Ilves"]),
        ("The Captain asks for Voll.", []),
        ("Marta's brother, Jon Voll, knows Émile.", ["Marta Voll", "Jon Voll", "Émile"]),
        ("Harbour lights. Guard 1 sleeps.", []),
        ("Ask the Harbour master.", ["Harbour master"]),
    ],
)
def test_a_mission_takes_in_those_whom_its_scenes_name(campaign, text, named):
    for name in CAST:
        records.create(campaign, "npc", name)
    mission = records.create(campaign, "mission", "Job")
    records.create(campaign, "scene", "Quay", {"gm_notes": text}, parent=mission)
    found = mission_contents.gather(campaign, campaign.get(mission))
    assert [each.name for each in found.of_kind("npc")] == named
