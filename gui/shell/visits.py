"""The places that the user has been, in order, as a browser keeps them."""

from collections.abc import Callable
from typing import NamedTuple

BACK, FORWARD = -1, 1
_KEPT = 200
_PAUSE_SECONDS = 1.0
"""A place that the arrow keys leave sooner than this was only passed through."""


class Place(NamedTuple):
    page: str
    record: str | None = None
    view: str = ""
    """Which of the page's tabs or other views is open."""


class Visits:
    def __init__(self, exists: Callable[[str], bool]) -> None:
        self._exists = exists
        self._places: list[Place] = []
        self._at = -1
        self._stepped_at: float | None = None

    def add(self, place: Place, stepped_at: float | None = None) -> None:
        """Note an arrival, and forget what lay forward.

        `stepped_at` is the time of one that came of stepping through a list or filtering it.
        """
        if self._places and place == self._places[self._at]:
            return
        last, self._stepped_at = self._stepped_at, stepped_at
        passed = last is not None and stepped_at is not None and stepped_at - last < _PAUSE_SECONDS
        kept = self._places[: self._at + (not passed)]
        if kept[-1:] == [place]:  # down the list and up again
            self._stepped_at = None
        else:
            kept.append(place)
        self._places = kept[-_KEPT:]
        self._at = len(self._places) - 1

    def can_go(self, way: int) -> bool:
        return self._nearest(way) is not None

    def go(self, way: int, show: Callable[[Place], Place]) -> None:
        """Go `BACK` or `FORWARD`. `show` is given the place, and returns the one that it shows."""
        if (at := self._nearest(way)) is not None:
            self._at, self._stepped_at = at, None
            self._places[at] = show(self._places[at])

    def _nearest(self, way: int) -> int | None:
        """Return the next place that is not deleted, and would not look the same as this one."""
        for at in range(self._at + way, len(self._places) if way == FORWARD else -1, way):
            place, here = self._places[at], self._places[self._at]
            same = (place.page, place.view) == (here.page, here.view)
            same = same and place.record in (None, here.record)
            if not same and (place.record is None or self._exists(place.record)):
                return at
        return None
