from support import one


def test_a_weapon_is_clicked_its_symbols_typed_and_spent(open_sample):
    user = open_sample("genesys")
    user.go("Bram Okonkwo")
    user.click("Cargo hook 3")
    user.session.roll.answer("foe", one(user.campaign, "Dace Holloway").id)
    user.throw("ss a t ft sa !")
    assert user.find("Proficiency, d12 showing triumph")
    user.throw("2s 2a")
    user.click("Deal 9 damage")
    user.click("Knockdown · 2")
    dace = one(user.campaign, "Dace Holloway")
    assert (dace["wounds"], dace["lasting"][0]["name"]) == (6, "Prone")
    assert not user.all("Hinder target · 2")
