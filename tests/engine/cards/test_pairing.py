"""With no backs, a card's two sides lie next to each other, to be folded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablekeeper.engine.cards.placement.layout import Layout


def laid(layout, sides):
    """Return the pages for cards with so many sides each, and whether every pair is together."""
    fronts = {sum(sides[:n]) for n, count in enumerate(sides) if count == 2}
    pages = layout.turned_for_pairs(sum(sides), fronts).pages(sum(sides), fronts)
    at = {it.card: (page.sheet, it.y, round(it.x, 3)) for page in pages for it in page.slots}
    assert sorted(at) == list(range(sum(sides)))
    assert len(set(at.values())) == len(at)
    return pages, all(at[n + 1] == (*at[n][:2], round(at[n][2] + 63, 3)) for n in fronts)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("sides", "sheets"),
    [([2] * 3, 1), ([2] * 4, 1), ([2] * 5, 2), ([2] * 8, 2), ([2, 2, 2, 1, 1, 1], 1)],
)
def test_a_party_can_be_folded_and_takes_no_more_paper(paper, sides, sheets):
    pages, together = laid(Layout(paper=paper), sides)
    assert (len(pages), together) == (sheets, True)


def test_pairs_give_way_when_they_would_double_the_paper():
    pages, together = laid(Layout(turn="portrait"), [2] * 4)
    assert (len(pages), together) == (1, False)


@given(st.lists(st.integers(1, 2), min_size=1, max_size=60), st.integers(1, 9))
def test_every_card_has_a_cell_of_its_own_at_little_cost(sides, start):
    pages, _ = laid(Layout(start=start), sides)
    least = -(-(sum(sides) + start - 1) // 9)
    assert len(pages) <= 1.25 * least
    assert all(page.slots for page in pages)
    used = Layout().grid().cells[: start - 1]
    assert not [it for it in pages[0].slots if (it.x, it.y) in used]
