"""Strips, which are pieces of known height to deal over columns and cards, and those of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from tablekeeper.engine.cards.blocks import DONE, TO_DO, Columns, Heading, Paragraph, labelled
from tablekeeper.gui.paper import fast_text
from tablekeeper.gui.paper.ink import POINT, Inks
from tablekeeper.gui.paper.text import ENDLESS, SMALLEST, Words, measure, words
from tablekeeper.gui.paper.typefaces import FACES, SANS

Draw = Callable[[QPainter, float, float, Inks], None]
"""Draws with the top left corner at x and y."""


class Strip(Struct, frozen=True, gc=False):
    """A piece of a card, of known height.

    Strips are kept from the garbage collector, which would walk those of a long job again and
    again.
    """

    height: float
    draw: Draw
    after: float = 0
    """Space before the next strip, which a column's last strip does not need."""
    before: float = 0
    """Space that a column's first strip does not need."""
    keep: bool = False
    """Whether it should not end a column."""
    again: "tuple[Strip, ...]" = ()
    """What is repeated above it when it starts a column: the head of its table."""
    opens: bool = False
    """Whether it starts a section, which is a good place to start a column."""


class Type(NamedTuple):
    """The typeface for each job."""

    body: str = SANS
    label: str = SANS
    figure: str = SANS
    title: str = SANS
    capitals: bool = False
    """Whether labels are in small capitals."""


class Room(NamedTuple):
    """The space and the type size that a block is set for."""

    points: float
    width: float
    height: float
    """The height of a whole column. No strip may be taller."""
    type: Type = Type()

    @property
    def em(self) -> float:
        return self.points * POINT

    @property
    def line(self) -> float:
        return self.em * FACES[self.type.body].leading

    @property
    def small(self) -> float:
        """Return the size of labels and notes, in points."""
        return max(SMALLEST, round(self.points * 1.55) / 2)

    def words(self, text: str, width: float = ENDLESS, *, bold: bool = False) -> Words:
        return words(text, self.points, width, bold=bold, face=self.type.body)

    def measure(self, text: str, *, bold: bool = False) -> float:
        return measure(text, self.points, bold=bold, face=self.type.body)

    def label(
        self, text: str, width: float = ENDLESS, *, bold: bool = False, centred: bool = False
    ) -> Words:
        text = text.upper() if self.type.capitals else text
        return words(text, self.small, width, bold=bold, centred=centred, face=self.type.label)


Column = list[tuple[float, Strip]]
"""Strips, each with its distance from the top."""


def stacked(strips: Sequence[Strip]) -> float:
    """Return the height of strips in one column."""
    whole = sum([each.before + each.height + each.after for each in strips])
    return whole - strips[0].before - strips[-1].after if strips else 0


def dealt(
    strips: Sequence[Strip], height: float, first: float | None = None, turn: int = -1
) -> list[Column]:
    """Deal strips into columns. The first column may have a height of its own, and ends at the
    latest before the strip whose number is `turn`."""
    columns: list[Column] = [[]]
    top, room = 0.0, height if first is None else first
    for number, strip in enumerate(strips):
        need = strip.before * bool(top) + strip.height
        if strip.keep:
            for above, follower in pairwise(strips[number : number + 8]):
                need += above.after + follower.before + follower.height
                if not follower.keep:
                    break
        full = top + need > room + 0.01 and (bool(columns[-1]) or room < height)
        if full or (number == turn and len(columns) == 1):
            columns.append([])
            top, room = 0, height
            if sum(each.height for each in (*strip.again, strip)) <= height / 2:
                for head in strip.again:
                    columns[-1].append((top, head))
                    top += head.height
        top += strip.before if top else 0
        columns[-1].append((top, strip))
        top += strip.height + strip.after
    return columns


def balanced(strips: Sequence[Strip], height: float) -> list[Column] | None:
    """Return two columns of like length that part between sections, or None if no two such fit."""
    tops = list(accumulate((each.before + each.height + each.after for each in strips), initial=0))
    starts = [n for n, strip in enumerate(strips) if n and strip.opens and not strips[n - 1].keep]
    if not starts:
        return None
    split = min(starts, key=lambda number: abs(tops[number] - tops[-1] * 0.55))
    columns = dealt(strips[:split], height) + dealt(strips[split:], height)
    return columns if len(columns) == 2 else None


def rule(room: Room) -> Strip:
    def draw(painter: QPainter, x: float, y: float, ink: Inks) -> None:
        painter.setPen(ink.hair)
        painter.drawLine(QLineF(x, y + 1.5 * POINT, x + room.width, y + 1.5 * POINT))

    return Strip(4 * POINT, draw, keep=True)


def heading(block: Heading, room: Room) -> Iterator[Strip]:
    pad = 0.3 * room.em if block.major else 0
    size = room.points * (1.2 if block.major else 1)
    text = words(
        block.text,
        size,
        room.width - 3 * pad,
        bold=True,
        face=room.type.title if block.major else room.type.label,
    )

    def draw(number: int, painter: QPainter, x: float, y: float, ink: Inks) -> None:
        line = text.lines[number]
        height = text.heights[number] + 2 * pad
        if block.major:
            painter.fillRect(QRectF(x, y, room.width, height), ink.wash)
            painter.fillRect(QRectF(x, y + height - 0.7 * POINT, room.width, 7), ink.accent)
        elif (end := line.naturalTextRect().right() + room.em / 2) < room.width:
            painter.setPen(ink.hair)
            painter.drawLine(QLineF(x + end, y + height * 0.55, x + room.width, y + height * 0.55))
        painter.setPen(ink.text if block.major else ink.accent)
        text.draw_line(painter, number, x + 1.5 * pad, y + pad)

    for number, height in enumerate(text.heights):
        before = 0 if number else room.em * (1 if block.major else 0.06 * (room.points - 2))
        after = pad + 0.15 * room.em
        yield Strip(height + 2 * pad, partial(draw, number), after, before, True, (), not number)


def paragraph(block: Paragraph, room: Room) -> list[Strip]:
    em = room.em
    bar = 0.8 * em * block.quoted
    indent = bar + 1.3 * em * block.depth
    if block.marker and block.marker not in (TO_DO, DONE):
        indent = max(indent, bar + room.measure(block.marker, bold=True) + em / 4)
    indent = min(indent, room.width * 0.6)
    lines = fast_text.lines(block.spans, (room.width - indent) / em, room.type.body)
    rows: list[tuple[float, Draw]]
    if lines is None:
        text = Words(block.spans, room.points, room.width - indent, face=room.type.body)
        rows = [(e, partial(_draw_shaped, text, n)) for n, e in enumerate(text.heights)]
    else:
        rows = [(room.line, _PlainLine(line, room.points, room.type.body)) for line in lines]
    made = []
    for number, (height, draw) in enumerate(rows, 1):
        after = paragraph_space(room.points) if number == len(rows) else 0
        marker = block.marker if number == 1 else ""
        bar = height * block.quoted
        hung = partial(draw_hung, draw, indent, marker, bar, room) if indent else draw
        made.append(Strip(height, hung, after, 0, block.leads))
    if block.leads and made:
        made[0] = replace(made[0], before=0.2 * em)
    return made


def paragraph_space(points: float) -> float:
    """Return the space between paragraphs.

    Small type is set tighter, since it is small for want of room.
    """
    return 0.03 * (points - 2) * points * POINT


class _PlainLine(Struct, frozen=True, gc=False):
    line: fast_text.Line
    points: float
    face: str

    def __call__(self, painter: QPainter, x: float, y: float, ink: Inks) -> None:
        em = self.points * POINT
        y = round(y + FACES[self.face].ascent * em)
        painter.setPen(ink.pen)
        for left, text, bold, italic, struck in self.line:
            painter.setFont(fast_text.font(self.face, self.points, bold, italic, struck))
            painter.drawText(round(x + left * em), y, text)


def _draw_shaped(
    text: Words, number: int, painter: QPainter, x: float, y: float, ink: Inks
) -> None:
    painter.setPen(ink.pen)
    text.draw_line(painter, number, x, y)


def draw_hung(
    line: Draw,
    indent: float,
    marker: str,
    bar: float,
    room: Room,
    painter: QPainter,
    x: float,
    y: float,
    ink: Inks,
) -> None:
    """Draw an indented line, after its marker and a quotation's bar of height `bar`."""
    if bar:
        painter.fillRect(QRectF(x, y, 1.4 * POINT, bar), ink.shade)
    if marker:
        _draw_marker(painter, marker, x + indent, y, room, ink)
    line(painter, x + indent, y, ink)


def _draw_marker(
    painter: QPainter, marker: str, right: float, y: float, room: Room, ink: Inks
) -> None:
    em = room.em
    if marker in (TO_DO, DONE):
        painter.setPen(ink.pen)
        painter.setBrush(ink.text if marker == DONE else Qt.BrushStyle.NoBrush)
        painter.drawRect(
            QRectF(right - 1.25 * em, y + room.line / 6, room.line * 2 / 3, room.line * 2 / 3)
        )
    else:
        painter.setPen(ink.accent)
        left = right - max(1.15 * em, room.measure(marker, bold=True) + em / 4)
        room.words(marker, bold=True).draw(painter, left, y)


def table(block: Columns, room: Room) -> Iterator[Strip]:
    """Yield a table's strips.

    Narrow columns get what they need and wide ones share the rest. With too many columns, each cell
    becomes a line.
    """
    rows = [row for row in (block.head, *block.rows) if row]
    count, gap = len(rows[0]), 0.7 * room.em
    if room.width / count < 3 * room.em:
        for row in block.rows or rows:
            for title, cell in zip(block.head or [""] * count, row, strict=True):
                yield from paragraph(labelled(title, cell), room)
            yield replace(rule(room), keep=False)
        return
    needs = [
        max(room.measure(row[n], bold=not n or row is block.head) for row in rows) + gap
        for n in range(count)
    ]
    widths = shared_out(needs, room.width + gap)
    head: tuple[Strip, ...] = ()
    for row in rows:
        is_head = row is block.head
        cells = [
            room.words(cell, width - gap, bold=is_head or not n)
            for n, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        strips = tuple(_row(cells, widths, room, head, is_head=is_head))
        head = strips if is_head else head
        yield from strips


def shared_out(needs: Sequence[float], width: float) -> list[float]:
    if (spare := width - sum(needs)) >= 0:
        even = min(spare / len(needs), 8 * POINT) if len(needs) > 3 else 0
        return [*(need + even for need in needs[:-1]), needs[-1] + spare - even * (len(needs) - 1)]
    widths = list(needs)
    for done, n in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[n] = min(needs[n], width / (len(needs) - done))
        width -= widths[n]
    return widths


def _row(
    cells: Sequence[Words],
    widths: Sequence[float],
    room: Room,
    head: tuple[Strip, ...],
    *,
    is_head: bool,
) -> Iterable[Strip]:
    """Return a strip for each line of a row, so that a row taller than a card loses nothing."""
    last, pad = max(len(cell.lines) for cell in cells) - 1, 0.04 * (room.points - 3) * room.em

    def draw(number: int, height: float, painter: QPainter, x: float, y: float, ink: Inks) -> None:
        if number == last:
            painter.setPen(QPen(ink.accent, 0.6 * POINT) if is_head else ink.hair)
            painter.drawLine(QLineF(x, y + height, x + room.width, y + height))
        painter.setPen(ink.accent if is_head else ink.text)
        for cell, width in zip(cells, widths, strict=True):
            cell.draw_line(painter, number, x, y + (0 if number else pad))
            x += width

    for number in range(last + 1):
        height = max(cell.heights[number] for cell in cells if number < len(cell.lines))
        height += pad * ((number == 0) + (number == last))
        before = room.em / 3 if is_head and not number else 0
        keep = is_head or number < last < 4
        yield Strip(height, partial(draw, number, height), 0, before, keep, head)
