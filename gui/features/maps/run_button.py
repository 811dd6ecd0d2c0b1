"""The button that makes scenes of the places on a map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from tablekeeper.engine.actions import map_rooms
from tablekeeper.engine.rules.story import maps
from tablekeeper.engine.rules.story.maps import Chart
from tablekeeper.gui.forms.editors.choices import drop_down
from tablekeeper.gui.kit.controls import set_tip
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.session import Session


def run_button(session: Session, shown: Callable[[], Chart | None]) -> QPushButton:
    def fill(menu: QMenu) -> None:
        if chart := shown():
            run = partial(session.run, map_rooms.run_in, chart.record.id)
            own = maps.mission_of(session.campaign, chart.record)
            for mission in [own] if own else session.campaign.listing("mission"):
                add_action(menu, f"In {mission.name}", partial(run, mission.id))
            if own is None:
                add_action(menu, "In a new mission", run)

    made = with_menu(drop_down("Run its places as scenes", "chip"), fill)
    set_tip(made, "A scene can be entered, and has a cast, clues and loot")
    return made
