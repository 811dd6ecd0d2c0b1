"""The timeline as a list, with the boxes that add an event to it."""

from functools import partial

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import world_time
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import markup
from tablekeeper.engine.rules.story import timeline
from tablekeeper.engine.rules.story.timeline import Beat, State
from tablekeeper.gui.features.timeline import events
from tablekeeper.gui.features.timeline.fell_due import FellDue
from tablekeeper.gui.features.timeline.time_bar import TimeBar
from tablekeeper.gui.kit.controls import ShortLabel, button, icon_button, label, literal, restyle
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, column, panel, row, scrolling
from tablekeeper.gui.kit.menus import popup_menu, with_menu
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.session import Session

_MOST_PAST, _MOST = 30, 120


class _Line(QWidget):
    def __init__(self, session: Session, mission: events.Mission, beat: Beat) -> None:
        super().__init__()
        self._session, self._mission, self.beat = session, mission, beat
        self.record = None if beat.tick else beat.record
        self._when, self._whose = ShortLabel(), ShortLabel(role="muted")
        self._when.setFixedWidth(min(px(175), 220))
        self.name = button(
            "", lambda: events.edit(session, self.beat, self.name), "link", short=True
        )
        self.prevent = button(
            "Prevent", partial(session.run, world_time.prevent, beat.record.id), "chip"
        )
        self.more = with_menu(
            icon_button("more", "More"),
            lambda it: events.fill_menu(it, session, self.beat, self.name),
        )
        self.setLayout(row(self._when, self.name, (self._whose, 1), self.prevent, self.more, gap=4))
        self.setFocusProxy(self.name)

    def show_row(self, beat: Beat) -> None:
        campaign, self.beat = self._session.campaign, beat
        when, tone = events.when(campaign, beat)
        self._when.setText(when)
        restyle(self._when, "tone", tone)
        self.name.setText(literal(words := " ".join(markup.plain(beat.words).split())))
        holder = campaign.find(beat.record.parent)
        whose = holder.name if holder and holder != self._mission() else ""
        tick = f"{beat.record.name}, tick {beat.tick}" * bool(beat.tick)
        self._whose.setText(" · ".join(filter(None, (tick, whose))))
        for part, verb in ((self.name, "Edit"), (self.prevent, "Prevent"), (self.more, "More for")):
            part.setAccessibleName(f"{verb} {words}")
        set_shown(self.prevent, not beat.tick and beat.state is State.TO_COME)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        events.fill_menu(menu := popup_menu(self), self._session, self.beat, self.name)
        menu.popup(event.globalPos())


class TimelineView(QWidget):
    def __init__(self, session: Session, mission: events.Mission) -> None:
        super().__init__()
        self._session, self._mission = session, mission
        self.lines = Repeater(
            events.BeatsModel(session, self._read, self),
            partial(_Line, session, mission),
            column(gap=2),
        )
        self.what = LineEdit("New event", "What happens if nobody interferes")
        self.when = LineEdit("When it happens", events.WHEN_HINT)
        self.what.returnPressed.connect(self.when.setFocus)
        self.when.returnPressed.connect(self._add)
        self.what.setProperty("leads", True)
        self._empty = label(
            "Events happen on their day unless the party prevents them. "
            "A clock that ticks with time stands here too.",
            "muted",
            wrap=True,
        )
        heading = row(label("If nobody interferes", "heading"), STRETCH, TimeBar(session))
        adding = row((self.what, 3), (self.when, 2), button("Add", self._add), gap=6)
        listed = scrolling(column(self._empty, self.lines, STRETCH))
        self.due = FellDue(session)
        self.setLayout(column((panel(heading, adding, (listed, 1), margin=10), 1), self.due))
        self.due.start()
        self.lines.counted.connect(lambda count: set_shown(self._empty, not count))
        set_shown(self._empty, not self.lines.widgets)

    def _read(self, campaign: Campaign) -> list[Beat]:
        beats = timeline.beats(campaign, self._mission())
        first = next((n for n, each in enumerate(beats) if not each.state), len(beats))
        return beats[max(0, first - _MOST_PAST) :][:_MOST]

    def _add(self) -> None:
        name, mission = self.what.text().strip(), self._mission()
        holder = mission.id if mission else None
        if not name or self._session.succeeds(world_time.add_event, name, self.when.text(), holder):
            self.what.setText("")
            self.when.setText("")
            self.what.setFocus()
