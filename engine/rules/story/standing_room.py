"""Finds squares on a map where tokens can stand: in the room, on its floor, this side of its
walls, and free."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, hypot
from typing import TYPE_CHECKING, cast

from tablekeeper.engine.model import fog, pictures
from tablekeeper.engine.model.fog import SIDE
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.rules.story.maps import Chart

if TYPE_CHECKING:
    from PIL.Image import Image

_USUAL_ACROSS = 30
"""The squares that a map with no scale is taken to have."""
_SAMPLED = 400
_STEPS = 8
"""How many times a square is looked at, on the way across it."""
_UNLIKE = 150
"""The difference in colour, over the three channels, that makes a square rock or wall."""


def spots(
    chart: Chart, picture: bytes | None, at: Point, taken: list[Point], side: int
) -> Iterator[Point]:
    """Yield squares near a point without end, the best first: to its left with a `side` of -1."""
    small = _small(picture) if picture else None
    across = SIDE / (chart.grid.across or _USUAL_ACROSS)
    down, origin = across * (small.width / small.height if small else 1), chart.grid.origin
    room = chart.region_at(at, rooms_only=True)
    pinned, ground = at, _Ground(small, at, Point(across, down))
    middle = fog.middle(room.outline) if room else at
    if (
        side
        and chart.region_at(middle, rooms_only=True) == room
        and ground.leads_to(pinned, middle)
    ):
        at = middle
    column, row = (at.x - origin.x) // across + 0.5, (at.y - origin.y) // down + 0.5
    steps = sorted(
        ((x, y) for x in range(-8, 9) for y in range(-8, 9)),
        key=lambda step: hypot(step[0] - 2 * side, step[1]),
    )
    near = (Point(origin.x + (column + x) * across, origin.y + (row + y) * down) for x, y in steps)
    inside = [it for it in near if 0 < it.x < SIDE and 0 < it.y < SIDE]
    inside = [it for it in inside if chart.region_at(it) == room] or [at]
    edges = [(x * across * 0.6, y * down * 0.6) for x in (-1, 1) for y in (-1, 1)]

    def at_the_rim(spot: Point) -> bool:
        corners = (Point(spot.x + x, spot.y + y) for x, y in edges)
        return room is not None and not all(fog.contains(room.outline, it) for it in corners)

    inside.sort(
        key=lambda it: (not ground.is_floor(it), not ground.leads_to(at, it), at_the_rim(it))
    )
    for spot in inside:
        if all(hypot((spot.x - it.x) / across, (spot.y - it.y) / down) > 0.7 for it in taken):
            yield spot
    while True:  # a full room is better than a token under the fog
        yield from inside


@lru_cache(1)
def _small(picture: bytes) -> "Image":
    image = pictures.decoded(picture)
    image.thumbnail((_SAMPLED, _SAMPLED))
    return image


class _Ground:
    """Tells floor from wall, by the colour of the square where the room's pin stands."""

    def __init__(self, small: "Image | None", known: Point, square: Point) -> None:
        self._small, self._square = small, square
        self._floor = self._colour(known)

    def is_floor(self, at: Point) -> bool:
        """Return whether a token would stand clear. A side's worth of wall under it is too much."""
        return sum(not self._is_like(each) for each in self._samples(at)) < 3

    def leads_to(self, start: Point, end: Point) -> bool:
        """Return whether no wall stands on the straight way between two places."""
        across, down = end.x - start.x, end.y - start.y
        steps = ceil(hypot(across / self._square.x, down / self._square.y) * _STEPS) or 1
        shares = (n / steps for n in range(steps + 1))
        seen = (self._pixel(start.x + across * it, start.y + down * it) for it in shares)
        # A grid's line is thinner than two steps.
        return all(one or other for one, other in pairwise(map(self._is_like, seen)))

    def _is_like(self, colour: tuple[int, ...]) -> bool:
        return sum(abs(a - b) for a, b in zip(colour, self._floor, strict=True)) < _UNLIKE

    def _colour(self, at: Point) -> tuple[int, ...]:
        """Return the middling colour of a square, which passes over a number written in it."""
        seen = self._samples(at)
        return sorted(seen, key=sum)[len(seen) // 2]

    def _samples(self, at: Point) -> list[tuple[int, ...]]:
        (across, down), offsets = self._square, product((-0.4, 0, 0.4), repeat=2)
        return [self._pixel(at.x + x * across, at.y + y * down) for x, y in offsets]

    def _pixel(self, x: float, y: float) -> tuple[int, ...]:
        if self._small is None:
            return ()
        sides = zip((x, y), self._small.size, strict=True)
        left, top = (max(0, min(n - 1, int(it / SIDE * n))) for it, n in sides)
        return cast(tuple[int, ...], self._small.getpixel((left, top)))
