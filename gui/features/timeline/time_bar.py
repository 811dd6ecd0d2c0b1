"""The date, and the buttons that let time pass."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import world_time
from tablekeeper.engine.model.fields import Text
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.offers import Offer, OfferPreview, Prompter, work_out
from tablekeeper.engine.rules.story import dates, timeline
from tablekeeper.gui.forms.editors.choices import drop_down
from tablekeeper.gui.forms.question_popover import Questions
from tablekeeper.gui.kit.controls import button, literal, set_tip
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import column, holding, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.session import Session

SPANS = {"Turn": dates.TURN, "Hour": dates.HOUR, "Day": dates.DAY}
_UNTIL = Text(id="until", label="How long, or until when", hint="3 days, 45 minutes, dusk, a date")


def let_pass(session: Session, minutes: int, *, eating: bool = False) -> None:
    if passing := session.run(world_time.let_pass, minutes, eating=eating):
        session.time_passed.emit(passing)


def let_pass_until(session: Session, written: str) -> bool:
    if passing := session.run(world_time.let_pass_until, written):
        session.time_passed.emit(passing)
    return passing is not None


def ask_how_long(session: Session, anchor: QWidget) -> None:
    Questions(
        session, anchor, "Let time pass", [_UNTIL], lambda it: let_pass_until(session, it["until"])
    )


def set_calendar(session: Session, anchor: QWidget) -> None:
    from tablekeeper.engine.rules.story import calendar_form

    def procedure(ask: Prompter) -> tuple[()]:
        calendar_form.asked(ask, session.campaign)
        return ()

    def work(answers: Values) -> OfferPreview:
        return work_out(Offer("calendar", "Calendar", procedure=procedure), answers)

    Questions(
        session,
        anchor,
        "Date and calendar",
        work,
        lambda answers: session.succeeds(world_time.set_calendar, answers),
        "Set",
    )


class TimeBar(QWidget):
    def __init__(self, session: Session, *, stacked: bool = False) -> None:
        super().__init__()
        self._session = session
        self.date = with_menu(drop_down("", short=True), self._fill)
        steps = []
        for name, minutes in SPANS.items():
            steps.append(made := button(f"+ {name}", partial(let_pass, session, minutes), "chip"))
            set_tip(
                made,
                f"Let {timeline.span_words(minutes)} pass" + ": ten minutes" * (name == "Turn"),
            )
        if stacked:
            self.setLayout(column(self.date, holding(Flow(*steps, gap=4)), gap=2))
        else:
            self.setLayout(row(self.date, *steps, gap=4))
        session.watch(self, self._show).run()

    def _show(self) -> None:
        campaign = self._session.campaign
        now, names = timeline.now(campaign), timeline.calendar(campaign)
        self.date.setText(
            literal(f"{names.weekday(dates.day_of(now))[:3]} {names.moment(now)}".strip())
        )
        self.date.setAccessibleName("Date")
        self.date.setAccessibleDescription(
            words := f"{names.in_full(dates.day_of(now))}, {dates.time_of(now)}"
        )
        set_tip(self.date, f"{words}. Click to let longer pass, or to set the calendar")

    def _fill(self, menu: QMenu) -> None:
        for hour in ("dawn", "morning", "dusk"):
            add_action(menu, f"Wait until {hour}", partial(let_pass_until, self._session, hour))
        add_action(menu, "Let time pass…", partial(ask_how_long, self._session, self.date))
        menu.addSeparator()
        add_action(menu, "Date and calendar…", partial(set_calendar, self._session, self.date))
