"""Where a record stands on a canvas, and the text that keeps it."""

import re
from typing import NamedTuple

_FARTHEST = 999_999
_WRITTEN = re.compile(r"(-?\d{1,6}),(-?\d{1,6})")


class Point(NamedTuple):
    x: float
    y: float

    @classmethod
    def read(cls, text: str) -> "Point | None":
        """Return the point that a text stands for, or None if it is none."""
        match = _WRITTEN.fullmatch(text)
        return cls(int(match[1]), int(match[2])) if match else None

    def __str__(self) -> str:
        return ",".join(str(max(-_FARTHEST, min(_FARTHEST, round(each)))) for each in self)
