"""The forecasts of fights, refined a few milliseconds at a time while they are in sight."""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.rules.combat.lineup import Lineup
from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from tablekeeper.engine.rules.combat.forecast import Forecast

_KEPT, _BATCH = 200, 100
_SLICE, _BETWEEN_SHOWS = 0.004, 0.25
_REST_MILLISECONDS = 60


class _Known(QObject):
    """A session's recent forecasts, so that the sheet, the board and the Table share them."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._forecasts: list[Forecast] = []

    def of(self, lineup: Lineup) -> "Forecast":
        from tablekeeper.engine.rules.combat.forecast import Forecast

        found = next((it for it in self._forecasts if it.lineup == lineup), None) or Forecast(
            lineup
        )
        self._forecasts = [found, *(it for it in self._forecasts[:_KEPT] if it is not found)]
        return found


class Forecasts(QObject):
    """The forecasts that one widget shows. They wait while it is hidden.

    They run on the window's thread, in slices: another thread would slow every call into Qt.
    """

    changed = Signal()

    def __init__(
        self,
        session: Session,
        owner: QWidget,
        read: Callable[[], Sequence[Lineup | None]],
        *,
        closely: bool = False,
    ) -> None:
        """Forecast the lineups that `read` gives: roughly or, for the first, `closely`."""
        super().__init__(owner)
        self._session, self._owner, self._read, self._closely = session, owner, read, closely
        self.forecasts: list[Forecast | None] = []
        self.why_not = ""
        self._shown = 0.0
        self._finished: list[Forecast | None] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        self._watch = session.watch(self, self._ask)
        owner.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def reload(self) -> None:
        self._watch.run()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.reload()
        return False

    def _ask(self) -> None:
        if self._session.closed or not self._owner.isVisible():
            return
        known = self._session.findChild(_Known) or _Known(self._session)
        found = [known.of(each) if each else None for each in self._read()]
        if found != self.forecasts:
            self.forecasts, self.why_not = found, ""
            self.changed.emit()
        if any(found):
            self._timer.start(_REST_MILLISECONDS)

    def _next(self) -> "Forecast | None":
        """Return the one that most needs trials. All get a first figure before any is refined."""
        from tablekeeper.engine.rules.combat.forecast import CLOSE, ROUGH

        ours = [each for each in self.forecasts if each]
        rough = (each for each in ours if ROUGH not in each.reached)
        wanting = (
            *(it for it in ours if not it.has_figures),
            *sorted(rough, key=lambda it: it.estimate.trials // _BATCH),
            *(it for it in ours[: self._closely] if CLOSE not in it.reached),
        )
        return next(iter(wanting), None)

    def _work(self) -> None:
        if self._session.closed or not self._owner.isVisible():
            return
        if (now := self._next()) is None:
            if self._finished != self.forecasts:  # perhaps by another widget, which shares them
                self._finished = list(self.forecasts)
                self.changed.emit()
            return
        began, state = time.monotonic(), (now.has_figures, len(now.reached))
        try:
            while (
                state == (now.has_figures, len(now.reached)) and time.monotonic() < began + _SLICE
            ):
                now.step()
        except Refusal as refusal:  # such as damage that is not dice
            self.forecasts, self.why_not = [None] * len(self.forecasts), str(refusal)
            now.restart()
            self.changed.emit()
            return
        if state != (now.has_figures, len(now.reached)) or began > self._shown + _BETWEEN_SHOWS:
            self._shown = began
            self.changed.emit()
        self._timer.start(0)
