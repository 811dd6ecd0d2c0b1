"""Small boards of scenes, routes and clues."""

from tablekeeper.engine.actions import records


class Mystery:
    """A mission whose scenes and revelations are known by one-letter names."""

    def __init__(self, campaign, scenes, revelations=""):
        self.campaign = campaign
        self.id = records.create(campaign, "mission", "Mystery")
        self.ids = {
            name: records.create(campaign, kind, name, parent=self.id)
            for kind, names in (("scene", scenes), ("revelation", revelations))
            for name in names
        }

    def __getitem__(self, name):
        return self.ids[name]

    @property
    def record(self):
        return self.campaign.get(self.id)

    def clue(self, scene, to="", reveals="", name="Clue", **values):
        links = {"leads_to": self.ids.get(to, ""), "reveals": self.ids.get(reveals, "")}
        return records.create(self.campaign, "clue", name, links | values, parent=self[scene])

    def route(self, scene, to, name="Route"):
        return records.create(self.campaign, "route", name, {"to": self[to]}, parent=self[scene])
