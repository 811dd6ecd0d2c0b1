"""Chunks, which are the pieces of a booklet that no column or page may part."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tablekeeper.gui.paper.ink import Inks
from tablekeeper.gui.paper.strips import Draw, Strip


class Chunk(Struct, frozen=True):
    height: float
    draw: Draw
    before: float = 0
    after: float = 0
    keep: bool = False
    """Whether it stays with the next."""
    links: tuple[tuple[QRectF, str], ...] = ()
    """Areas, from its top left corner, and the anchor that each leads to."""
    anchors: tuple[str, ...] = ()
    again: "Chunk | None" = None
    """What is repeated above it when it starts a column: its entry's name, its table's head."""
    opens: bool = False
    """Whether it starts with a title, which is a good place to start a column."""
    whole: float = 0
    """The height of the titled entry that it is part of, if a column can hold all of that."""


def of_strips(strips: Iterable[Strip]) -> list[Chunk]:
    return [Chunk(it.height, it.draw, it.before, it.after, it.keep) for it in strips]


def stacked(chunks: Sequence[Chunk]) -> float:
    """Return the height of chunks in one column."""
    whole = sum(each.before + each.height + each.after for each in chunks)
    return whole - chunks[0].before - chunks[-1].after if chunks else 0


def joined(chunks: Sequence[Chunk]) -> Chunk:
    first, last = chunks[0], chunks[-1]
    if len(chunks) == 1:
        return first
    placed, y = [], -first.before
    for each in chunks:
        placed.append((y + each.before, each))
        y += each.before + each.height + each.after
    return replace(
        first,
        height=stacked(chunks),
        draw=partial(_draw_all, placed),
        after=last.after,
        keep=last.keep,
        links=tuple((area.translated(0, y), to) for y, it in placed for area, to in it.links),
        anchors=tuple(key for each in chunks for key in each.anchors),
    )


def kept_together(chunks: Iterable[Chunk], most: float) -> Iterator[Chunk]:
    """Yield the chunks with each joined to those that it stays with, up to a height of `most`."""
    run: list[Chunk] = []
    for chunk in chunks:
        if run and (not run[-1].keep or stacked([*run, chunk]) > most):
            yield joined(run)
            run = []
        run.append(chunk)
    if run:
        yield joined(run)


def short_entries_whole(chunks: Sequence[Chunk], most: float) -> Iterator[Chunk]:
    """Yield the chunks, with each title and its text staying together if no taller than `most`."""
    starts = [n for n, chunk in enumerate(chunks) if chunk.opens or not n]
    for start, end in pairwise([*starts, len(chunks)]):
        entry = chunks[start:end]
        short = entry[0].opens and stacked(entry) <= most
        yield from (replace(each, keep=each.keep or short) for each in entry[:-1])
        yield entry[-1]


def measured(chunks: Sequence[Chunk], most: float) -> Iterator[Chunk]:
    """Yield the chunks, with `whole` set on those of each entry that is no taller than `most`."""
    starts = [n for n, chunk in enumerate(chunks) if not (chunk.again and n)]
    for start, end in pairwise([*starts, len(chunks)]):
        entry = chunks[start:end]
        whole = stacked(entry)
        yield from (
            replace(each, whole=whole) if entry[1:] and whole <= most else each for each in entry
        )


def under(reminder: Chunk, chunk: Chunk) -> Chunk:
    """Return a chunk that has a reminder above it, and above its table's head, atop a column."""
    return replace(chunk, again=joined([reminder, chunk.again]) if chunk.again else reminder)


def inset(chunk: Chunk, left: float, above: float, below: float, ground: Draw) -> Chunk:
    """Return a chunk with room round it, over a ground. Its own spacing is in that room."""

    def draw(painter: QPainter, x: float, y: float, ink: Inks) -> None:
        ground(painter, x, y, ink)
        chunk.draw(painter, x + left, y + above, ink)

    links = tuple((area.translated(left, above), to) for area, to in chunk.links)
    height = above + chunk.height + below
    return Chunk(height, draw, keep=chunk.keep, links=links, anchors=chunk.anchors)


def _draw_all(
    placed: Sequence[tuple[float, Chunk]], painter: QPainter, x: float, y: float, ink: Inks
) -> None:
    for top, chunk in placed:
        chunk.draw(painter, x, y + top, ink)
