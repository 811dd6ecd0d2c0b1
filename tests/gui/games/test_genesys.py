from support import one
from tablekeeper.engine.exchange.samples import new_campaign


def test_a_weapon_is_clicked_its_symbols_typed_and_spent(open_window, tmp_path):
    new_campaign(path := tmp_path / "bodies.tablekeeper", "genesys", sample=True).close()
    user = open_window(path)
    user.go("Bram Okonkwo")
    user.click("Cargo hook 3")
    user.session.roll.answer("foe", one(user.campaign, "Dace Holloway").id)
    user.type("ss a t ft sa !", "Real dice, or dice notation", enter=True)
    assert user.find("Proficiency, d12 showing triumph")
    user.type("2s 2a", "Real dice, or dice notation", enter=True)
    user.click("Deal 9 damage")
    user.click("Knockdown · 2")
    dace = one(user.campaign, "Dace Holloway")
    assert (dace["wounds"], dace["lasting"][0]["name"]) == (6, "Prone")
    assert not user.all("Hinder target · 2")
