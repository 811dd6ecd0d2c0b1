def test_clicks_on_a_sheets_tags_invoke_them(open_window, worlds):
    user = open_window(worlds.path)
    user.go("Ilse of the Reeds")
    sheet = user.page.sheet
    for tag in ("Moves without ripples", "Knows the old names"):
        user.click(user.find(tag, sheet))
    assert user.session.roll.plan.formula == "d20 + 2d6"


def test_an_empty_gear_page_has_the_button_that_starts_it(open_window, campaign):
    user = open_window(campaign.path)
    user.press("Ctrl+4")
    user.click("New operative")
    user.type("Ada", enter=True)
    assert user.find("Gear of Ada")
    assert not user.all("New operative")
