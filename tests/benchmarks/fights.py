"""How soon a fight of four against seven is known to within 5 points."""

from statistics import median

from figures import Row, timed
from revisions import Revision
from window import drive

from tablekeeper.engine import new_campaign
from tablekeeper.engine.actions import npc_groups, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.combat import lineup
from tablekeeper.engine.rules.combat.forecast import ROUGH, Forecast

FOES = {
    "basic_fantasy": "six goblins and an ogre",
    "age": "six goblins and a soldier brute",
    "genesys": "six dock security and a fixer",
    "icrpg": "seven goblins",
    "savage_worlds": "six thugs and a hedge wizard",
}


def sides(path, game):
    """Return the sample's party, made up to four, against seven from the library."""
    new_campaign(path, game, sample=True)
    with Campaign(path) as campaign:
        while len(party := campaign.records(["character"])) < 4:
            records.duplicate(campaign, party[0].id)
        mission = records.create(campaign, "mission", "A fight")
        scene = records.create(campaign, "scene", "The fight", parent=mission)
        npc_groups.add_foes(campaign, FOES[game], scene, seed=1)
        return lineup.of(campaign, campaign.get(scene))


def rows(folder, baseline):
    revision = baseline or Revision()
    path = folder / "fights" / "start.tablekeeper"
    path.parent.mkdir()
    revision.run("-c", _MAKE, path)
    start = median(drive("start", path, revision=revision)["start"] for _ in range(5))
    for game in FOES:
        forecast = Forecast(sides(path.with_stem(game), game))
        took = timed(lambda it=forecast: it.finish(ROUGH))
        yield Row(f"A fight in {game}, against one start", took, start, 3)


_MAKE = """import pathlib, sys
from tablekeeper.engine import new_campaign
new_campaign(pathlib.Path(sys.argv[1]), "operative", sample=True)
print(0)"""
