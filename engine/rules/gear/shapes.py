"""The shapes of items, and the ways in which they can lie in a grid."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from tablekeeper.engine.model.records import Cell

Cells: TypeAlias = frozenset[Cell]


def _drawn(*pictures: str) -> tuple[Cells, ...]:
    return tuple(
        frozenset(
            Cell(column, row)
            for row, line in enumerate(picture.split("/"))
            for column, mark in enumerate(line)
            if mark == "#"
        )
        for picture in pictures
    )


# Every turn of each shape. An awkward item is an L of three or, by choice, three in a line.
TURNS: dict[str, tuple[Cells, ...]] = {
    "none": (),
    "small": _drawn("#"),
    "long": _drawn("##", "#/#"),
    "awkward": _drawn("#./##", "##/#.", "##/.#", ".#/##", "###", "#/#/#"),
}


def size(shape: str) -> int:
    return len(TURNS[shape][0]) if TURNS[shape] else 0


def shifted(cells: Iterable[Cell], columns: int, rows: int) -> Cells:
    return frozenset(Cell(cell.column + columns, cell.row + rows) for cell in cells)


@lru_cache(1024)
def corner(cells: Cells) -> Cell:
    """Return the top left of the box around the cells."""
    return Cell(min(cell.column for cell in cells), min(cell.row for cell in cells))


@lru_cache(1024)
def turn_of(cells: Cells) -> Cells:
    """Return the same figure, moved to the top left."""
    left, top = corner(cells)
    return shifted(cells, -left, -top)


def turns_from(shape: str, lying: Cells) -> tuple[Cells, ...]:
    """Return a shape's turns, starting with the one that it lies in now."""
    turns = TURNS[shape]
    start = turns.index(turn_of(lying)) if lying and turn_of(lying) in turns else 0
    return turns[start:] + turns[:start]


def positions(turn: Cells, room: Cells) -> Iterator[Cells]:
    """Yield each way to lay one turn on the cells in `room`, in reading order."""
    first = min(turn, key=lambda cell: (cell.row, cell.column))
    for cell in sorted(room, key=lambda cell: (cell.row, cell.column)):
        if (cells := shifted(turn, cell.column - first.column, cell.row - first.row)) <= room:
            yield cells


@lru_cache(256)
def winding(columns: int, rows: int, lost: int) -> tuple[tuple[Cell, ...], Cells]:
    """Return a grid's cells to and fro, without the last that are `lost`: in order and as a set."""
    across = range(columns)
    path = [Cell(at, row) for row in range(rows) for at in (across[::-1] if row % 2 else across)]
    left = tuple(path[: max(0, len(path) - lost)])
    return left, frozenset(left)
