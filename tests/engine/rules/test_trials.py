import pytest

from support.duels import Fight
from tablekeeper.engine import new_campaign
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.combat.trial import Trial

FOES = {
    "basic_fantasy": "four goblins",
    "age": "four goblins",
    "genesys": "three dock security",
    "icrpg": "three goblins",
    "savage_worlds": "four thugs",
}


@pytest.mark.parametrize("game", FOES)
def test_keeping_rolls_from_trial_to_trial_changes_no_result(tmp_path, monkeypatch, game):
    new_campaign(path := tmp_path / "c.tablekeeper", game, sample=True)
    with Campaign(path) as campaign:
        (fight := Fight(campaign)).add(FOES[game])
        kept = fight.forecast(25)
        monkeypatch.setattr(Trial, "_keep", lambda _self, _key, work_out: work_out())
        assert fight.forecast(25) == kept
