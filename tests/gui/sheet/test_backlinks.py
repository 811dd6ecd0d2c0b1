from tablekeeper.engine.actions import records


def test_each_source_is_quoted_and_a_click_goes_there(user):
    run = user.session.run
    edda = run(records.create, "npc", "Edda")
    run(records.create, "npc", "Finn")
    inn = run(records.create, "lore", "Inn", {"notes": "Warm. [[Edda]] <i>cooks. [[Finn]] pours."})
    run(records.create, "mission", "Job", {"patron": [edda]})

    def quoted(name):
        return user.find(f"Go to {name}").parentWidget().context

    user.go("Edda")
    user.click("Linked from")
    assert quoted("Inn").text() == "<b>Edda</b> &lt;i&gt;cooks."
    assert quoted("Job").text() == "Patron"
    user.go("Finn")
    assert quoted("Inn").text() == "<b>Finn</b> pours."
    run(records.set_field, inn, "notes", "Ask [[Finn|him]]")
    assert quoted("Inn").text() == "Ask <b>him</b>"
    user.click(quoted("Inn"))
    assert user.page.sheet.name.text() == "Inn"
