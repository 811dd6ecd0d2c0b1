"""What the timeline's views share: its rows, and the editor and menu of an event."""

from collections.abc import Callable, Hashable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import records, world_time
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import dates, timeline
from tablekeeper.engine.rules.story.timeline import Beat, State
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.forms.records.name_and_portrait import NameEdit
from tablekeeper.gui.forms.records.record_popover import RecordPopover
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.models.campaign_model import ReadModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session

Mission = Callable[[], Record | None]
"""Returns the mission whose timeline is shown, or None for the whole campaign's."""
WHEN_HINT = "Tomorrow, +3, a date; then 18:00"


class BeatsModel(ReadModel[Beat]):
    def key(self, row: Beat) -> Hashable:
        return row.record.id, row.tick

    def text(self, row: Beat) -> str:
        return row.words


def when(campaign: Campaign, beat: Beat) -> tuple[str, str | None]:
    """Return when a beat comes and how it stands, and the tone to say that in."""
    words = timeline.when_words(campaign, beat.minutes, near=not beat.state)
    if beat.state:
        return f"{words} · {beat.state}", "green" if beat.state is State.HAPPENED else "blue"
    soon = dates.day_of(beat.minutes) <= dates.day_of(timeline.now(campaign))
    return words, "amber" if soon else None


def edit(session: Session, beat: Beat, anchor: QWidget) -> None:
    (RecordPopover if beat.tick else EventEditor)(session, beat.record.id, anchor)


def fill_menu(menu: QMenu, session: Session, beat: Beat, anchor: QWidget) -> None:
    run, key = session.run, beat.record.id
    add_action(
        menu, "Edit the clock…" if beat.tick else "Edit…", partial(edit, session, beat, anchor)
    )
    if beat.tick:
        return
    prevented = beat.state is State.PREVENTED
    add_action(
        menu, "Prevented", partial(run, world_time.prevent, key, not prevented), checked=prevented
    )
    if beat.state is not State.HAPPENED:
        add_action(menu, "Have it happen now", partial(run, world_time.make_happen, key))
    menu.addSeparator()
    add_action(menu, "Delete", partial(run, records.delete, [key]))


class EventEditor(Popover):
    def __init__(self, session: Session, record_id: str, anchor: QWidget) -> None:
        super().__init__(anchor, 440)
        self._session, self._id = session, record_id
        self.closing.connect(self._move)
        self.closing.connect(session.flushing)
        self.model = SheetModel(session, record_id, self)
        form, field = Form(session, self.model, self), session.campaign.system.kind("event").field
        self.name, self.when = NameEdit(self.model, ""), LineEdit("When", WHEN_HINT)
        self.name.returnPressed.connect(self.close)
        self.when.editingFinished.connect(self._move)
        notes = (replace(field("notes"), label="What is seen of it"), field("gm_notes"))
        done = button("Done", self.close, "primary")
        body = column(
            row(label("When", "muted"), (self.when, 1)),
            *(form.widget(replace(each, long=False), "boxed") for each in notes),
            row(*(form.widget(field(key), "boxed") for key in ("done", "prevented")), STRETCH),
            form.widget(field("known"), "boxed"),
            STRETCH,
        )
        delete = button("Delete", partial(session.run, records.delete, [record_id]))
        self._watch = session.watch(self, self._show)
        self._watch.run()
        self.open(self.name, (self.scrolled(body), 1), row(delete, STRETCH, done), focus=done)

    def _show(self) -> None:
        if (event := self._session.campaign.find(self._id)) is None:
            self.close()
            return
        minutes, names = timeline.beat_of(event).minutes, timeline.calendar(self._session.campaign)
        hour = f", {dates.time_of(minutes)}" * bool(minutes % dates.DAY)
        self.when.setText(names.with_year(dates.day_of(minutes)) + hour)

    def _move(self) -> None:
        if self.when.isModified():
            self.when.setModified(False)
            self._session.run(world_time.move_event, self._id, self.when.text())
