"""Offers as chips under their headings, and the popover for one that asks something first."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from tablekeeper.engine.rules.effects import Offer
from tablekeeper.engine.rules.fields import AnyField, Choice, Text
from tablekeeper.engine.rules.records import Values
from tablekeeper.gui.models.answers import AnswersModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import STRETCH, button, clear, column, label, row
from tablekeeper.gui.widgets.editors.choices import chip
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.form import Form
from tablekeeper.gui.widgets.popover import Popover

FACES = Text(id="faces", label="Real dice", hint="Type them, or leave this empty to roll")
"""What an offer that throws dice asks besides its own questions."""
Take = Callable[[Offer, Values], bool]


class Questions(Popover):
    def __init__(
        self,
        session: Session,
        anchor: QWidget,
        verb: str,
        fields: Sequence[AnyField],
        answered: Callable[[Values], bool],
    ) -> None:
        super().__init__(anchor)
        self._session, self._answered = session, answered
        one_click = len(fields) == 1 and isinstance(fields[0], Choice) and not fields[0].many
        self.model = AnswersModel(session, self, (lambda *_: self._finish()) if one_click else None)
        self.model.show_fields(fields, {})
        self.form = Form(session, self.model, self)
        questions = self.form.layout(fields, "asked")
        self.confirm = button(verb, self._finish, "primary")
        self.open(questions, row(STRETCH, self.confirm), focus=self.form.editors[fields[0].id])
        for box in self.findChildren(QLineEdit):
            box.returnPressed.connect(self._finish)

    def _finish(self) -> None:
        self._session.flushing.emit()
        if self._answered(self.model.answers):
            self.close()


class OfferList(QWidget):
    def __init__(self, session: Session, take: Take) -> None:
        super().__init__()
        self._session, self._take = session, take
        self._offers: Sequence[Offer] = ()
        self.chips: dict[str, QPushButton] = {}
        self._box = column(gap=5)
        self.setLayout(self._box)

    def show_offers(self, offers: Sequence[Offer]) -> None:
        if offers == self._offers:
            return
        self._offers, self.chips = offers, {}
        clear(self._box)
        for heading, group in groupby(offers, key=lambda offer: offer.group):
            self._box.addWidget(label(heading, "muted", wrap=True))
            self._box.addLayout(flow := Flow(gap=4))
            reasons: dict[str, None] = {}
            for offer in group:
                self.chips[offer.id] = made = chip(
                    offer.label, offer.why_not or offer.hint, checkable=False
                )
                made.setEnabled(not offer.why_not)
                made.clicked.connect(partial(self._clicked, offer))
                flow.addWidget(made)
                reasons[offer.why_not] = None
            for reason in filter(None, reasons):
                self._box.addWidget(label(reason, "muted", wrap=True))

    def _clicked(self, offer: Offer, *_: object) -> None:
        if fields := (*offer.asks, *([FACES] if offer.throws_dice else [])):
            Questions(
                self._session, self.chips[offer.id], offer.label, fields, partial(self._take, offer)
            )
        else:
            self._take(offer, {})
