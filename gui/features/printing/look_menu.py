"""The Print page's menu of looks for the handouts that are being printed."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from tablekeeper.engine.actions import records
from tablekeeper.engine.cards import mission_contents
from tablekeeper.engine.model.fields import Choice
from tablekeeper.gui.kit.controls import literal, shortened
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.session import Session

_FIELD = "prop_look"


def fill_looks(menu: QMenu, session: Session, ticked: Sequence[str]) -> None:
    """Offer the looks of each ticked handout, and of each in a ticked mission."""
    field = session.campaign.system.kind("lore").field(_FIELD)
    assert isinstance(field, Choice)
    looks = {"": "As the style has it"} | {each.id: each.title for each in field.options}
    if not (handouts := mission_contents.handouts_among(session.campaign, ticked)):
        menu.addAction("What is ticked has no handout").setEnabled(False)
    for handout in handouts:
        own = menu.addMenu(literal(shortened(handout.name))) if handouts[1:] else menu
        for look, title in looks.items():
            choose = partial(session.run, records.set_field, handout.id, _FIELD, look)
            add_action(own, title, choose, checked=handout[_FIELD] == look)
