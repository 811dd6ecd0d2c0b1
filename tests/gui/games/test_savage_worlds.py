from support import one
from tablekeeper.engine.exchange.samples import new_campaign

DICE = "Real dice, or dice notation"


def test_a_blow_is_struck_and_half_of_it_soaked(open_window, tmp_path):
    new_campaign(path := tmp_path / "mail.tablekeeper", "savage_worlds", sample=True).close()
    user = open_window(path)
    panel = user.window.workspace.dock.roll
    user.press("Ctrl+1")
    user.go("Tomas Brandvold")
    user.click("Coal shovel")
    user.session.roll.answer("foe", one(user.campaign, "Captain Vane").id)
    assert panel.formula.text() == "d10 against Parry 6"
    user.type("7 2", DICE, enter=True)
    user.click("Deal d10+d6")
    user.type("10 1 4", enter=True)
    assert one(user.campaign, "Captain Vane")["wounds"] == 2
    assert panel.throw.text() == "Roll d8 and d6"
    user.type("5 3", DICE, enter=True)
    user.click("Soak 1 wound")
    vane = one(user.campaign, "Captain Vane")
    assert (vane["wounds"], vane["shaken"], vane["bennies"]) == (1, True, 1)
