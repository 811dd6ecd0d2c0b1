"""The game master's controls for the player screen."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.races import race
from tablekeeper.engine.rules.story import maps, scene_clocks
from tablekeeper.gui.features.player_screen.arrangement import has_a_look
from tablekeeper.gui.forms.records.record_menu import add_showing, show_to_players
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.session import Session, screen_pages
from tablekeeper.gui.session.screen_state import PARTY, ROLL, TURNS


def fill_screen_menu(menu: QMenu, session: Session) -> None:
    campaign, screen = session.campaign, session.screen
    add_action(menu, "Open it", partial(_open, session))
    add_action(menu, "Blank it", screen.blank)
    if any(map(has_a_look, screen_pages.in_view(PlayerView(campaign), screen.things))):
        whole = "" if screen.has_more_sheets() else "it is all in view"
        add_action(menu, "Turn the handout's page", screen.page_turned.emit, why_not=whole)
    menu.addSeparator()
    if scene := session.scene:
        add_showing(menu, session, scene, "Scene text")
    for thing, text in ((PARTY, "Party tracks"), (ROLL, "Last roll"), (TURNS, "Turn order")):
        shown = thing in screen.things
        add_action(menu, text, partial(screen.put, thing, not shown), checked=shown)
    handouts = campaign.several(
        each.id for each in campaign.listing("lore", having={"category": "handout"})
    )
    charts = maps.of_scene(campaign, scene) if scene else []
    showing = [it for it in map(campaign.find, screen.things) if it and it.kind == "map"]
    for title, group in (
        ("Clocks", scene_clocks.clocks_in_play(campaign, scene)),
        ("Chases", race.in_play(campaign, scene)),
        ("Handouts", handouts),
        ("Maps", list({each.id: each for each in (*charts, *showing)}.values())),
    ):
        choices = menu.addMenu(title)
        choices.setEnabled(bool(group))
        for record in group:
            add_showing(choices, session, record, record.name)


def _open(session: Session) -> None:
    """Open the screen. If it has nothing on it, show the fogged map where the party stands."""
    session.screen.open()
    campaign, scene = session.campaign, session.scene
    for chart in maps.pinning(campaign, scene.id) if scene and session.screen.awaits_a_room else ():
        if chart["fog"] and maps.read(campaign, chart).party_room:
            show_to_players(session, chart)
            return
