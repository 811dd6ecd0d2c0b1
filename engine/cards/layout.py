"""Where cards lie on the paper. All lengths are millimetres from its top left corner."""

from collections.abc import Iterator
from typing import NamedTuple


class Size(NamedTuple):
    label: str
    width: float
    height: float


CARDS = {"poker": Size("Poker, 63 × 88 mm", 63, 88)}
PAPERS = {"a4": Size("A4", 210, 297), "letter": Size("Letter", 215.9, 279.4)}
BACKS = {
    "none": "None",
    "long": "Flip on long edge",
    "short": "Flip on short edge",
    "fold": "Fold over",
}
MARGIN = 5.0
"""What most printers cannot reach."""
_MARK_GAP, _MARK_LENGTH = 1.0, 5.0


class Slot(NamedTuple):
    """The place of one side of one card."""

    card: int
    x: float
    y: float
    back: bool = False
    upside_down: bool = False


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


class Page(NamedTuple):
    sheet: int
    slots: tuple[Slot, ...]
    marks: tuple[Line, ...]
    back: bool = False


class Layout(NamedTuple):
    size: str = "poker"
    paper: str = "a4"
    backs: str = "none"
    cut_marks: bool = True

    @property
    def card_size(self) -> Size:
        return CARDS[self.size]

    @property
    def paper_size(self) -> Size:
        return PAPERS[self.paper]

    def pages(self, cards: int) -> list[Page]:
        """The pages for this many cards, on a grid that is centred so that backs line up."""
        _, width, height = self.card_size
        paper = self.paper_size
        across = width * 2 if self.backs == "fold" else width
        columns = int((paper.width - 2 * MARGIN) // across)
        rows = int((paper.height - 2 * MARGIN) // height)
        xs = [(paper.width - columns * across) / 2 + n * across for n in range(columns + 1)]
        ys = [(paper.height - rows * height) / 2 + n * height for n in range(rows + 1)]
        cells = [(x, y) for y in ys[:-1] for x in xs[:-1]]
        marks = tuple(_marks(xs, ys)) if self.cut_marks else ()
        pages = []
        for sheet, first in enumerate(range(0, cards, len(cells)), 1):
            fronts = [
                Slot(card, *cell) for card, cell in zip(range(first, cards), cells, strict=False)
            ]
            backs = [self._behind(front) for front in fronts if self.backs != "none"]
            if self.backs in ("long", "short"):
                pages += [Page(sheet, tuple(fronts), marks), Page(sheet, tuple(backs), (), True)]
            else:
                pages.append(Page(sheet, (*fronts, *backs), marks))
        return pages

    def _behind(self, front: Slot) -> Slot:
        card, paper = self.card_size, self.paper_size
        if self.backs == "fold":
            return Slot(front.card, front.x + card.width, front.y, back=True)
        if self.backs == "long":
            return Slot(front.card, paper.width - front.x - card.width, front.y, back=True)
        return Slot(front.card, front.x, paper.height - front.y - card.height, True, True)


def _marks(xs: list[float], ys: list[float]) -> Iterator[Line]:
    """Short lines outside the grid, in line with each cut."""
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    for x in xs:
        yield Line(x, ys[0] - far, x, ys[0] - near)
        yield Line(x, ys[-1] + near, x, ys[-1] + far)
    for y in ys:
        yield Line(xs[0] - far, y, xs[0] - near, y)
        yield Line(xs[-1] + near, y, xs[-1] + far, y)
