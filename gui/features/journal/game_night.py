"""The commands that start and end a game night, and finish a mission."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import missions, nights
from tablekeeper.engine.maintenance import backups
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.core.offers import OfferPreview
from tablekeeper.gui.kit.controls import button, restyle
from tablekeeper.gui.kit.layouts import column
from tablekeeper.gui.session import Session


def start_or_end(session: Session) -> None:
    """Start a game night, or end the running one, back the campaign up and go to the recap."""
    if not session.campaign.setting("night"):
        session.run(nights.start)
    elif recap := session.run(nights.end):
        session.backup_worker.look(backups.NIGHT)
        session.record_wanted.emit(recap)


class NightButton(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._button = button("", lambda: start_or_end(session))
        self.setLayout(column(self._button))
        self._watch = session.watch(self, self._show)
        self._watch.run()

    def _show(self) -> None:
        night = self._session.campaign.setting("night")
        self._button.setText(f"End game night {night}" if night else "Start game night")
        self._button.setAccessibleName(self._button.text())
        restyle(self._button, "role", "" if night else "primary")


def finish_mission(session: Session, mission_id: str, anchor: QWidget) -> None:
    """Show what finishing a mission pays and leaves undone, and finish it if that is confirmed."""
    from tablekeeper.engine.rules.reports import mission_end
    from tablekeeper.gui.forms.question_popover import Questions

    def preview(_: Values) -> OfferPreview:
        campaign = session.campaign
        if (mission := campaign.find(mission_id)) is None:
            return OfferPreview((), {}, (), (), "That mission is no longer in this campaign.")
        undone = list(mission_end.left_undone(campaign, mission))
        said = (*mission_end.payment(campaign, mission), *[""] * bool(undone), *undone)
        return OfferPreview((), {}, said, (), "")

    Questions(
        session,
        anchor,
        "Finish the mission",
        preview,
        lambda _: _finish(session, mission_id),
        "Finish",
    )


def _finish(session: Session, mission_id: str) -> bool:
    """Finish a mission, and clear the table for the next one."""
    if finished := session.succeeds(missions.finish, mission_id):
        if session.campaign.remembered("mission") == mission_id:
            session.put_on_table(None, None)
        for panel in session.campaign.system.panels.values():
            if panel.after_mission:
                QTimer.singleShot(0, session, partial(session.panel_wanted.emit, panel.id))
    return finished
