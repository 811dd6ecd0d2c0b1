"""The menus of what can be done to the selected people."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import fights
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.gui.forms.offers import begin, follow_up
from tablekeeper.gui.kit.controls import set_tip
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.session import Session


def fill(
    menu: QMenu, session: Session, ids: Sequence[str], anchor: QWidget, *, conditions: bool
) -> None:
    """Add either the game's conditions, or the spells, saves and damage."""
    roller = session.roll.record.id if session.roll.record else None

    def take(offer: Offer, answers: Values) -> bool:
        effects = session.run(fights.act_upon, roller, ids, offer.id, answers)
        return follow_up(session, roller or ids[0], effects)

    menu.setToolTipsVisible(True)
    for offer in fights.offers_upon(session.campaign, roller, ids):
        if offer.id.startswith("condition.") == conditions:
            words = offer.label + "…" * bool(offer.procedure)
            start = partial(begin, session, anchor, take, offer)
            set_tip(add_action(menu, words, start, why_not=offer.why_not.rstrip(".")), offer.hint)
