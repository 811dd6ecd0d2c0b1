"""Finds squares on a map where tokens can stand: in the room, on its floor, and free."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import hypot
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
    is_floor = _floor_test(small, at, Point(across, down))
    middle = fog.middle(room.outline) if room else at
    if side and chart.region_at(middle, rooms_only=True) == room and is_floor(middle):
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

    inside.sort(key=lambda it: (not is_floor(it), at_the_rim(it)))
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


def _floor_test(small: "Image | None", known: Point, square: Point) -> Callable[[Point], bool]:
    """Return a test of whether a square is coloured like the one where the room's pin stands."""

    def colour(at: Point) -> tuple[int, ...]:
        if small is None:
            return ()
        samples = []
        for x, y in ((x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)):
            shares = (at.x + x * square.x) / SIDE, (at.y + y * square.y) / SIDE
            left, top = (
                max(0, min(n - 1, int(it * n))) for it, n in zip(shares, small.size, strict=True)
            )
            samples.append(cast(tuple[int, ...], small.getpixel((left, top))))
        return sorted(samples, key=sum)[len(samples) // 2]

    floor = colour(known)
    return lambda at: sum(abs(a - b) for a, b in zip(colour(at), floor, strict=True)) < _UNLIKE
