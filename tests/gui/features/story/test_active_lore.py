from PySide6.QtWidgets import QApplication

from tablekeeper.engine.actions import records
from tablekeeper.gui.features.story.active_lore import ActiveLore


def test_the_list_follows_the_scene_and_opens_an_entry(user):
    run = user.session.run
    scene = run(records.create, "scene", "Quiet water")
    values = {"keys": ["eel"], "notes": "They <b>bite</b>.", "gm_notes": "One talks."}
    run(records.create, "lore", "Eels & co", values)
    widget = ActiveLore(user.session)
    user.window.workspace.layout().addWidget(widget)
    widget.show_scene(scene)
    assert not widget.isVisible()
    run(records.set_field, scene, "read_aloud", "An eel surfaces.")
    user.click(user.find("Read Eels & co", widget))
    assert user.find("The text of Eels & co").toPlainText().strip().split("\n") == [
        "They <b>bite</b>.",
        "GM only",
        "One talks.",
    ]
    user.click("Open in World")
    assert (user.page.id, QApplication.activePopupWidget()) == ("lore", None)
    widget.show_scene(None)
    assert not widget.isVisible()
