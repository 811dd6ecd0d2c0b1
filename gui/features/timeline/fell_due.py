"""What fell due when time last passed, and the offer of a meal."""

from functools import partial

from PySide6.QtWidgets import QFrame

from tablekeeper.engine.actions import gear, world_time
from tablekeeper.engine.actions.world_time import Passing
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.rules.gear import supplies
from tablekeeper.engine.rules.story import timeline
from tablekeeper.gui.kit.controls import button, icon_button, label, shortened, show_text, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.session import Session

_MOST_LINES = 8


class FellDue(QFrame):
    """It is out of sight while it has nothing to say. Undoing the passing takes its report back."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._passing: Passing | None = None
        self.report = label(wrap=True)
        self.eat = button("", partial(session.run, world_time.eat), "chip")
        skip = button("Not this time", partial(session.run, world_time.skip_meals), "chip")
        self._meal = holding(Flow(self.eat, skip, gap=4))
        self._close = icon_button("close", "Put the report away", partial(self._take, None))
        heading = row(label("As time passed", "heading"), STRETCH, self._close)
        styled(self, "panel").setProperty("chosen", "yes")
        self.setLayout(column(heading, self.report, self._meal, gap=4, margin=8))
        self.hide()
        self._watch = session.watch(self, self._show)
        session.time_passed.connect(self._take)

    def start(self) -> None:
        """Begin to follow the campaign, once the panel has its place on a page."""
        self._watch.run()

    def _take(self, passing: Passing | None) -> None:
        self._passing = passing
        self._watch.run()

    def _show(self) -> None:
        campaign, passing = self._session.campaign, self._passing
        due = passing.fell_due if passing and campaign.entry(passing.entry) else ()
        lines = [
            f"{timeline.when_words(campaign, it.minutes)}: {shortened(it.words, 200)}"
            for it in due[:_MOST_LINES]
        ]
        lines += [f"And {len(due) - _MOST_LINES} more, in the journal."] * (len(due) > _MOST_LINES)
        show_text(self.report, "\n".join(lines))
        days = timeline.days_unfed(campaign)
        hungry = bool(days and supplies.outlook(campaign, gear.party(campaign)).rations)
        self.eat.setText(f"Eat rations for {counted(days, 'day')}")
        self.eat.setAccessibleName("Eat rations")
        set_shown(self._meal, hungry)
        set_shown(self._close, bool(lines))
        set_shown(self, hungry or bool(lines))
