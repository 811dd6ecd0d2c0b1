"""The order in which a booklet's pages lie on sheets that are folded and stapled."""

from collections.abc import Sequence

from tablekeeper.engine.cards.layout import Page, Slot


def saddle_stitch(count: int) -> list[tuple[int | None, int | None]]:
    """Return the left and right page of each side of each sheet, counted from 0.

    The outermost sheet comes first. None is a blank that pads the pages to a multiple of four.
    """
    last = count + -count % 4 - 1
    sides = ((n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2))
    return [(a if a < count else None, b if b < count else None) for a, b in sides]


def folded(lengths: Sequence[int], width: float) -> list[Page]:
    """Return the sides for some booklets, whose pages are `width` wide. None shares a sheet."""
    pages: list[Page] = []
    first = 0
    for length in lengths:
        for side in saddle_stitch(length):
            slots = (
                Slot(first + it, half * width, 0) for half, it in enumerate(side) if it is not None
            )
            pages.append(Page(len(pages) // 2 + 1, tuple(slots), back=bool(len(pages) % 2)))
        first += length
    return pages
