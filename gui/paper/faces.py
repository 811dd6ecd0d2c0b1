"""Fits a card's content on as many faces as it needs, and draws them."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache

from msgspec import Struct, structs
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QMarginsF
from PySide6.QtGui import QPainter

from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards.blocks import Block, Card, dotted, labelled
from tablekeeper.engine.cards.field_blocks import in_a_line
from tablekeeper.engine.cards.run_in_lists import (
    closer_and_closer,
    is_kit,
    short_lines_joined,
    tightened,
    tightened_but_for_kit,
)
from tablekeeper.gui.paper import backs, portraits, repeats, strips
from tablekeeper.gui.paper.body import set_blocks
from tablekeeper.gui.paper.frames.frame import Frame, Head
from tablekeeper.gui.paper.ink import MILLIMETRE, POINT, Inks, inks
from tablekeeper.gui.paper.strips import Column, Room, Strip
from tablekeeper.gui.paper.text import SMALLEST, Words, words

_PAGE_SIZES = (SMALLEST, 7, 7.5, 8, 8.5, 9, 10, 11, 12)
_TWO_COLUMNS = 120 * MILLIMETRE
_LEAST_HEAD = 0.3
"""The share of a card that its name and picture keep when the back joins the front."""
_PITCH = 6 * MILLIMETRE


class Face(Struct, frozen=True):
    """One side of a piece of paper."""

    card: Card
    frame: Frame
    head: Head
    room: Room
    columns: Sequence[Column]
    footer: tuple[str, str] = ("", "")
    ruled: bool = False
    part: str = ""
    back: "Face | None" = None

    @property
    def title(self) -> str:
        return self.card.title

    @property
    def size(self) -> tuple[float, float]:
        return self.frame.stock.width, self.frame.stock.height

    def draw(self, painter: QPainter, bleed: QMarginsF) -> None:
        frame, stock = self.frame, self.frame.stock
        ink = inks(stock.style, self.card.tone, saving=stock.saving, kind=self.card.kind)
        if self.columns:
            frame.draw_ground(painter, ink, bleed)
        self.head.draw(painter, ink, bleed)
        top = self.head.height
        for number, column in enumerate(self.columns):
            left = frame.inset + number * (self.room.width + 1.5 * stock.pad)
            for y, strip in column:
                repeats.draw(painter, left, top + y, ink, strip.draw)
            if self.ruled:
                used = column[-1][0] + column[-1][1].height if column else 0
                self._draw_lines(painter, left, top + used, ink)
        if self.columns:
            self._draw_footer(painter, ink)

    def draw_back(self, painter: QPainter, bleed: QMarginsF) -> None:
        if self.back:
            self.back.draw(painter, bleed)
        else:
            backs.draw(painter, self.frame.stock, self.card, self.part, bleed)

    def _draw_lines(self, painter: QPainter, left: float, top: float, ink: Inks) -> None:
        bottom = round(_bottom(self.frame) - 2 * POINT)
        if (count := int((bottom - top) // _PITCH)) > 1:
            repeats.draw(painter, left, bottom, ink, _draw_ruling, count, self.room.width)

    def _draw_footer(self, painter: QPainter, ink: Inks) -> None:
        left, right = self.footer[0], dotted(self.footer[1], self.part)
        repeats.draw(painter, 0, 0, ink, _draw_corners, self.frame, left, right)


def _draw_ruling(
    count: int, width: float, painter: QPainter, x: float, y: float, ink: Inks
) -> None:
    """Draw lines to write on, from the lowest up."""
    painter.setPen(ink.hair)
    ys = (round(y - n * _PITCH) for n in range(count))
    painter.drawLines([QLineF(x, each, x + width, each) for each in ys])


def _draw_corners(
    frame: Frame, left: str, right: str, painter: QPainter, x: float, y: float, ink: Inks
) -> None:
    imprint = frame.stock.imprint
    if not left and frame.imprinted and not right.startswith(imprint):
        left = imprint * _footer_fits(frame, imprint, right)
    painter.setPen(ink.faint)
    for text, share in ((left, 0), (right, 1)):
        if text:
            made = _small(frame, text)
            top = y + frame.stock.height - frame.foot * frame.unit - made.height
            made.draw(painter, x + frame.inset + share * (frame.width - made.width), top)


def faces(card: Card, frame: Frame) -> list[Face]:
    """Return a card's faces: its front, its back if it has one, and more if its text runs on."""
    stock = frame.stock
    front, back, footer = card.blocks, card.back, card.footer
    if not _footer_fits(frame, *footer) or (card.art == "face" and any(footer)):
        front, footer = (*front, labelled("", dotted(*footer))), ("", "")
    if card.art == "face":
        head = portraits.head(card, frame)
        made = [Face(card, frame, head, Room(frame.points, 0, 0), ())]
        if back or head.spilled:
            rest = (*head.spilled, *_figures(card), *back)
            flow = _Flow(card, frame, footer)
            made += flow.faces(flow.back_head, flow.set(rest), [])
    elif stock.page or stock.width >= _TWO_COLUMNS:
        made = _in_columns(card, frame, (*front, *back), footer)
    elif stock.style.two_sided:
        made = _on_sides(card, frame, front, back, footer)
    else:
        made = _on_sides(card, frame, (*front, *tightened(back)), (), footer)
        if any(is_kit(each) for each in back if type(each) is paper.Entries):
            listed = _on_sides(card, frame, (*front, *tightened_but_for_kit(back)), (), footer)
            made = listed if len(listed) <= len(made) else made
    if len(made) <= sides(card, frame):
        return made
    if any(footer) and not _footer_fits(
        frame, footer[0], dotted(footer[1], f"{len(made)}/{len(made)}")
    ):
        whole = (*card.blocks, labelled("", dotted(*footer)))
        return faces(structs.replace(card, blocks=whole, footer=("", "")), frame)
    return [replace(face, part=f"{n}/{len(made)}") for n, face in enumerate(made, 1)]


def sides(card: Card, frame: Frame) -> int:
    """Return how many faces a card is meant to have."""
    stock = frame.stock
    narrow = stock.style.two_sided and not stock.page and stock.width < _TWO_COLUMNS
    return 1 + (bool(card.back) and (narrow or card.art == "face"))


def paired(made: Sequence[Face]) -> list[Face]:
    """Return every other face, with the next one on its back."""
    backs = [*made[1::2], None]
    return [replace(front, back=back) for front, back in zip(made[::2], backs, strict=False)]


def _on_sides(
    card: Card, frame: Frame, front: Sequence[Block], back: Sequence[Block], footer: tuple[str, str]
) -> list[Face]:
    """Return the faces of a card of one column. Lists run together if that saves a face."""
    flow = _Flow(card, frame, footer)
    if card.joins and back:
        head = flow.head_with_art(whole := flow.set((*front, *back)))
        roomy = head and head.height >= _LEAST_HEAD * frame.stock.height
        if head and roomy and len(made := flow.faces(head, whole, [])) == 1:
            return made
    head = flow.head_with_art(first := flow.set(front))
    if not head and card.art == "emblem" and len(joined := short_lines_joined(front)) < len(front):
        front, head = joined, flow.head_with_art(first := flow.set(joined))
    if head is None:
        head = frame.head(card)
        if more := (*head.spilled, *_figures(card)):
            first = flow.set(front := (*more, *front))
    made = flow.faces(head, first, flow.set(back) if back else [])
    if len(made) > 1 + bool(back) and card.art == "portrait":
        for closer in map(flow.set, closer_and_closer(back or front)):
            tight = flow.faces(head, first, closer) if back else flow.faces(head, closer, [])
            made = tight if len(tight) < len(made) else made
            if len(made) == 1 + bool(back):
                break
    return made


class _Flow:
    """A card's text on its way over sides of one column."""

    def __init__(self, card: Card, frame: Frame, footer: tuple[str, str]) -> None:
        self._card, self._frame, self._footer = card, frame, footer
        self.back_head, self._bottom = frame.back_head(card), _bottom(frame)
        self._room = Room(
            frame.points, frame.width, self._bottom - self.back_head.height, frame.type
        )

    def set(self, blocks: Sequence[Block]) -> list[Strip]:
        return set_blocks(blocks, self._room, self._frame, self._card.picture)

    def head_with_art(self, front: Sequence[Strip]) -> Head | None:
        if self._card.art == "none":
            return None
        return self._frame.head_with_art(self._card, self._bottom - strips.stacked(front))

    def faces(self, head: Head, front: list[Strip], back: list[Strip]) -> list[Face]:
        """Return the faces that strips fill. What the front has no room for starts the back."""
        card, frame, room = self._card, self._frame, self._room
        first, *rest = strips.dealt(
            front + back, room.height, self._bottom - head.height, len(front)
        )
        foot = (card.back_mark, "")
        more = [Face(card, frame, self.back_head, room, [each], foot, card.ruled) for each in rest]
        return [Face(card, frame, head, room, [first], self._footer, card.ruled), *more]


def _in_columns(
    card: Card, frame: Frame, blocks: Sequence[Block], footer: tuple[str, str]
) -> list[Face]:
    """Return the faces of a page or a wide card. Pages have the largest type that adds no page."""
    stock, head = frame.stock, frame.head(card)
    blocks = (*head.spilled, *_figures(card), *blocks)
    tabular = all(isinstance(block, paper.Columns | paper.Heading) for block in blocks)
    across = 1 + (
        stock.width >= _TWO_COLUMNS and not tabular and paper.Illustration() not in blocks
    )
    width = (frame.width - (across - 1) * 1.5 * stock.pad) / across
    height = _bottom(frame) - head.height

    @cache
    def set_in(points: float) -> list[Strip]:
        return set_blocks(blocks, Room(points, width, height, frame.type), frame, card.picture)

    def count(points: float) -> int:
        return math.ceil(len(strips.dealt(set_in(points), height)) / across)

    points = _PAGE_SIZES[-1] if stock.page else frame.points
    if stock.page and count(points) > 1:
        points = _PAGE_SIZES[bisect_right(_PAGE_SIZES, count(SMALLEST), lo=1, key=count) - 1]
    room, columns = Room(points, width, height, frame.type), strips.dealt(set_in(points), height)
    if across == 2 and len(columns) <= 2:
        columns = strips.balanced(set_in(points), height) or [*columns, []][:2]
    return [
        Face(card, frame, head, room, columns[n * across : (n + 1) * across], footer, card.ruled)
        for n in range(math.ceil(len(columns) / across))
    ]


def _figures(card: Card) -> tuple[Block, ...]:
    """Return the badges and the stamp as a line, for a front that has no window."""
    pairs = [(each.label, each.value) for each in card.badges]
    pairs += [(card.stamp, "")] * bool(card.stamp)
    return (in_a_line(pairs),) if pairs else ()


def _bottom(frame: Frame) -> float:
    return frame.stock.height - frame.foot * frame.unit - 1.55 * frame.small * POINT


def _small(frame: Frame, text: str) -> Words:
    return words(text, frame.small, face=frame.type.body)


def _footer_fits(frame: Frame, left: str, right: str) -> bool:
    return _small(frame, left).width + _small(frame, right).width + 5 * POINT <= frame.width
