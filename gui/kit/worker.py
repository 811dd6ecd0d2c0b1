"""Runs a calculation on a worker thread, and cancels it when another is wanted."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer, Signal

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.dice import cancellation

_SLOW_MILLISECONDS = 300


class Worker(QObject):
    """Runs one calculation at a time on a thread.

    The thread touches nothing of Qt's: the window asks whether it has finished.
    """

    done = Signal(object)
    refused = Signal(str)
    slow = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._stop = threading.Event()
        self._answer: Future[object] | None = None
        self._waited = 0
        self._poll = QTimer(self, interval=10)
        self._poll.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return self._answer is not None

    def start(self, work: Callable[[], object]) -> None:
        self.cancel()
        self._stop, self._answer, self._waited = threading.Event(), Future(), 0
        threading.Thread(target=_do, args=(work, self._stop, self._answer), daemon=True).start()
        self._poll.start()

    def cancel(self) -> None:
        self._stop.set()
        self._answer = None
        self._poll.stop()
        self.slow.emit(False)

    def _look(self) -> None:
        if (answer := self._answer) is None or not answer.done():
            self._waited += self._poll.interval()
            self.slow.emit(self._waited >= _SLOW_MILLISECONDS)
            return
        self.cancel()
        try:
            result = answer.result()
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        else:
            self.done.emit(result)


def _do(work: Callable[[], object], stop: threading.Event, answer: Future[object]) -> None:
    try:
        answer.set_result(cancellation.until(stop, work))
    except Exception as error:  # it is raised again on the window's thread
        answer.set_exception(error)
