"""Where a booklet's entries fall, on pages whose columns hold 60 lines."""

import pytest

from tablekeeper.gui.paper.booklet.chunks import Chunk
from tablekeeper.gui.paper.booklet.pagination import Band, paginate
from tablekeeper.gui.paper.ink import MILLIMETRE

LINE = 4 * MILLIMETRE


def line(name, **more):
    return Chunk(LINE, print, anchors=(name,), **more)


def entry(name, lines):
    rest = (line(name, again=line("continued")) for _ in range(1, lines))
    return [line(name, keep=True, opens=True), *rest]


def places(name, *bands):
    """Return each page and column that has some of an entry."""
    pages = enumerate(paginate(bands, 60 * LINE, {}))
    return sorted({(n, it.column) for n, page in pages for it in page if name in it.chunk.anchors})


@pytest.mark.parametrize(
    ("before", "lines", "found"),
    [
        (45, 15, [(0, 0)]),
        (45, 30, [(0, 1)]),  # a quarter of the column is left empty
        (35, 30, [(0, 0), (0, 1)]),  # over a third would be
        (45, 61, [(0, 0), (0, 1)]),  # no column can hold it
        (105, 30, [(1, 0)]),
    ],
)
def test_a_room_stays_whole_unless_that_leaves_much_empty(before, lines, found):
    rooms = [*entry("hall", before), *entry("room", lines), *entry("maze", 200)]
    assert places("room", Band(rooms, 2)) == found


def test_a_page_of_one_column_keeps_a_room_whole():
    assert places("room", Band([*entry("hall", 45), *entry("room", 30)])) == [(1, 0)]


@pytest.mark.parametrize(("lines", "found"), [(25, [(0, 0)]), (50, [(0, 0), (0, 1)])])
def test_only_a_long_last_room_is_parted_to_even_the_columns(lines, found):
    assert places("room", Band(entry("room", lines), 2)) == found


@pytest.mark.parametrize("keep", [False, True])
def test_a_first_room_takes_its_chapter_s_heading_to_the_next_page(keep):
    bands = Band(entry("map", 45)), Band([line("heading", keep=keep)]), Band(entry("room", 25), 2)
    assert places("room", *bands) == [(1, 0)]
    assert places("heading", *bands) == [(int(keep), 0)]
