"""Keeps the two sides of a card next to each other, so that they can be folded back to back."""

from collections import deque
from collections.abc import Collection


def places(cards: int, fronts: Collection[int], across: int, cells: int, first: int) -> list[int]:
    """Return each card's cell, counted from 0 through all the sheets and starting at `first`.

    Each of `fronts` has the next card on its right. The cell that this leaves free at the end of a
    row goes to the next single card on that sheet.
    """
    found: list[int] = []
    free: deque[int] = deque()
    cell = first
    while len(found) < cards:
        if len(found) in fronts:
            if cell % across == across - 1:
                free.append(cell)
                cell += 1
            found += (cell, cell + 1)
            cell += 2
            continue
        while free and free[0] // cells < (cell - 1) // cells:
            free.popleft()
        found.append(free.popleft() if free else cell)
        cell += found[-1] == cell
    return found


def is_cheap(sheets: int, least: int) -> bool:
    """Return whether pairs cost little: at most one more sheet in four."""
    return sheets <= least + least // 4
