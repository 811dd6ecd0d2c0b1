import pytest

from support.sitting import OpenRoll
from tablekeeper.engine.actions import library, play, records, settings
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import moves


class Game(OpenRoll):
    """A Fantasy AGE campaign, played with typed dice."""

    def __init__(self, campaign):
        self.campaign = campaign

    def __getitem__(self, record_id):
        return self.campaign.sheet(record_id)

    def rules(self, **values):
        for name, value in values.items():
            settings.put(self.campaign, name, value)

    def hero(self, name="Hero", calling="", **values):
        values = {"health_max": 30, "class": calling, **values}
        return records.create(self.campaign, "character", name, values)

    def foe(self, name="Foe", **values):
        return records.create(self.campaign, "npc", name, {"health_max": 50, **values})

    def bring(self, entry):
        return library.bring(self.campaign, entry)

    def ready(self, list_id, *names):
        return [
            row
            for name in names
            for row in self.campaign.system.presets[list_id]
            if row["name"] == name
        ]

    def set(self, who, **values):
        for name, value in values.items():
            records.set_field(self.campaign, who, name, value)

    def plan(self, who, roll, **answers):
        return self.campaign.system.rolls[roll].plan(self[who], answers)

    def roll(self, who, roll, faces, **answers):
        return play.roll(self.campaign, who, roll, answers, faces).played.result

    @property
    def costs(self):
        stunts = (each for name, each in self.offers.items() if name.startswith("stunt."))
        return {e.id[6:]: int(e.label.split()[-1]) for e in stunts if e.id != "stunt.other"}

    def take(self, offer, faces=None, **answers):
        return play.take(self.campaign, offer, answers, faces)

    def moves(self, who, place=None):
        return {each.id: each for each in moves.open_to(self[who], place)}

    def move(self, who, move, **answers):
        return play.make_move(self.campaign, who, move, answers)

    def names(self, who, list_id):
        return [row["name"] for row in self[who][list_id]]


@pytest.fixture
def age(tmp_path):
    with Campaign.create(tmp_path / "age.tablekeeper", "age") as made:
        yield Game(made)
