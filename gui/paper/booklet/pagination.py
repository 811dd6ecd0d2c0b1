"""Deals chunks over columns and pages. Columns are made even above whatever spans them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablekeeper.gui.paper.booklet.chunks import Chunk, kept_together, measured, stacked
from tablekeeper.gui.paper.ink import MILLIMETRE

_UNEVEN = 22 * MILLIMETRE
"""How much longer a column may be, if the next then starts with a title."""
_LEAST_START = 30 * MILLIMETRE
"""How much of a long chapter must be on the page of its heading."""
_MOST_EMPTY = 1 / 3
"""The share of a column that may be left empty at its foot, to keep an entry whole."""


class Band(NamedTuple):
    """Chunks that run through the same number of columns."""

    chunks: Sequence[Chunk]
    across: int = 1
    own_page: bool = False


class Placed(NamedTuple):
    column: int
    y: float
    chunk: Chunk


def paginate(
    bands: Sequence[Band], height: float, earliest: Mapping[str, int]
) -> list[list[Placed]]:
    """Return what is on each page. No anchor is on a page before its `earliest`, counted from 0."""
    pages: list[list[Placed]] = [[]]
    top = 0.0
    bands = [band for band in bands if band.chunks]
    runs = [list(measured(list(kept_together(it.chunks, height)), height)) for it in bands]
    gap = height * _MOST_EMPTY
    for band, chunks, following in zip(bands, runs, [*runs[1:], []], strict=True):
        if band.own_page and pages[-1]:
            pages.append([])
            top = 0
        tail = 0.0  # what its last chunk needs under it
        if chunks[-1].keep and following:
            start = max(following[0].height, min(_LEAST_START, stacked(following) / 1.6))
            if following[0].whole + chunks[-1].height + chunks[-1].after <= height:
                start = max(start, min(gap, following[0].whole))
            tail = chunks[-1].after + start
        headed = bool(pages[-1]) and pages[-1][-1].chunk.keep
        while chunks:
            top += chunks[0].before * (bool(top) and not headed)
            late = (n for n, it in enumerate(chunks) if _first_page(it, earliest) >= len(pages))
            due = chunks[: next(late, None)]
            columns, count = _filled(
                due, band.across, height - top, tail, gap, at_top=not top, headed=headed
            )
            chunks = chunks[count:]
            if not chunks and band.across == 2:
                columns = _evened(due, height - top, height / 4) or columns
            for number, column in enumerate(columns):
                y = top - column[0].before
                for chunk in column:
                    pages[-1].append(Placed(number, y + chunk.before, chunk))
                    y += chunk.before + chunk.height + chunk.after
            if chunks:
                pages.append([])
                top = 0
            else:
                top += max(stacked(column) + column[-1].after for column in columns)
    return pages


def _first_page(chunk: Chunk, earliest: Mapping[str, int]) -> int:
    return max((earliest.get(key, 0) for key in chunk.anchors), default=0)


def _filled(
    chunks: Sequence[Chunk],
    across: int,
    height: float,
    tail: float,
    gap: float,
    *,
    at_top: bool,
    headed: bool,
) -> tuple[list[list[Chunk]], int]:
    """Return the columns of one page, and how many chunks they took.

    A column ends as much as `gap` early, if the next entry can then stay whole. The first stays
    under the heading that it has if `headed`.
    """
    columns: list[list[Chunk]] = []
    count = 0
    while len(columns) < across and count < len(chunks):
        column, start = _opening(chunks[count], height), count
        for chunk in chunks[start:]:
            need = stacked([*column, chunk]) + tail * (count == len(chunks) - 1)
            if need > height + 0.01 and not (at_top and count == start):
                break
            room = height - (need - chunk.height)
            starts = (
                (count or not headed) and not chunk.again and room < min(gap, chunk.whole - 0.01)
            )
            if starts and (len(columns) == across - 1 or chunk.whole <= height or height < gap):
                break
            column.append(chunk)
            count += 1
        if count == start:
            break
        columns.append(column)
    return columns, count


def _opening(first: Chunk, height: float) -> list[Chunk]:
    """Return what a column has above its first chunk."""
    return [first.again] if first.again and stacked([first.again, first]) <= height else []


def _evened(chunks: Sequence[Chunk], height: float, parting: float) -> list[list[Chunk]] | None:
    """Return the two columns that are most alike in length, unless one would do as well.

    An entry that could stay whole is parted only if that makes them shorter by `parting`.
    """
    above = _opening(chunks[0], height)
    best, least = None, stacked([*above, *chunks]) - _UNEVEN / 2
    for split, chunk in enumerate(chunks[1:], 1):
        columns = [[*above, *chunks[:split]], [*_opening(chunk, height), *chunks[split:]]]
        left, right = map(stacked, columns)
        cost = max(left, right + 1) + _UNEVEN * bool(chunk.again) - _UNEVEN * chunk.opens
        if chunk.again and chunk.whole:
            cost = max(left, right + 1) + parting
        if max(left, right) <= height and cost < least:
            best, least = columns, cost
    return best
