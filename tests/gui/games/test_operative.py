from support import one
from tablekeeper.engine.actions import records
from tablekeeper.engine.exchange.importing.samples import new_campaign


def test_fate_spent_on_the_sheet_lifts_a_breakdown(open_window, tmp_path):
    with new_campaign(path := tmp_path / "spies.tablekeeper", "operative", sample=True) as campaign:
        records.set_field(campaign, one(campaign, "Dov Arendt").id, "stress", 6)
    user = open_window(path)
    user.go("Dov Arendt")
    assert "in a breakdown" in user.session.roll.plan.why_not
    user.click(user.find("Spend Fate to go on", user.page.sheet))
    assert not user.session.roll.plan.why_not
    assert not user.all("Spend Fate to go on")
