from support import one


def test_a_spell_is_pushed_to_burnout_and_its_effort_lands(open_sample):
    user = open_sample("icrpg")
    user.go("Juno Ash")
    user.click("Arc lash")
    user.click("+3d4")
    user.throw("15")
    assert "burned out" in user.session.roll.plan.why_not
    user.click("Magic d8+3d4+2")
    user.click("The Conductor")
    user.type("5 1 2 3", "Effort d8+3d4+2", enter=True)
    assert one(user.campaign, "The Conductor")["hit_points"] == 7
    user.click("Recovery action")
    assert one(user.campaign, "Juno Ash")["spell_burn"] == 3
