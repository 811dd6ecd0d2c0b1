import pytest

from support import one
from support.sitting import OpenRoll
from tablekeeper.engine.actions import play, records, settings
from tablekeeper.engine.exchange.samples import new_campaign
from tablekeeper.engine.rules import moves


class Squad(OpenRoll):
    """The sample at its first scene, played by names and labels."""

    def __init__(self, campaign):
        self.campaign = campaign
        campaign.remember("scene", self["The rail yard"].id)

    def __getitem__(self, name):
        return one(self.campaign, name)

    def set(self, name, **values):
        for field, value in values.items():
            records.set_field(self.campaign, self[name].id, field, value)

    def rule(self, **values):
        for key, value in values.items():
            settings.put(self.campaign, key, value)

    def plan(self, name, **answers):
        return self.campaign.system.rolls["test"].plan(self.campaign.sheet(self[name].id), answers)

    def roll(self, faces, name="Hawk Martel", number=7, **answers):
        """Hawk's Physical d6, Aim d10 and a distinction d8, unless the answers say otherwise."""
        answers = {"skill": "Aim", "opposition": "number", "number": number, **answers}
        return play.roll(self.campaign, self[name].id, "test", answers, faces).played.result

    def take(self, offer, **answers):
        play.take(self.campaign, offer, answers)

    def do(self, name, label, group=None, /, **answers):
        found = moves.open_to(self.campaign.sheet(self[name].id))
        move = next(each for each in found if each.label == label and group in (None, each.group))
        play.make_move(self.campaign, self[name].id, move.id, answers)

    def row(self, name, field, trait):
        return next((row for row in self[name][field] if row["name"] == trait), None)


@pytest.fixture
def squad(tmp_path):
    with new_campaign(tmp_path / "eco.tablekeeper", "cortex", sample=True) as campaign:
        yield Squad(campaign)
