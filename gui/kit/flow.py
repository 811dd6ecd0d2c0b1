"""Layouts that wrap, so that nothing clips in a narrow window or with large text."""

import math
from typing import NamedTuple
from weakref import WeakSet

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget
from shiboken6 import isValid

from tablekeeper.gui.kit.theme import px


class _Item(NamedTuple):
    """A widget that is shown, with its size hints."""

    item: QLayoutItem
    width: int
    height: int | None
    """None where it depends on the width."""
    least: tuple[int, int]


_pages: WeakSet["Stack"] = WeakSet()
_NEITHER = Qt.Orientation(0)
_Line = list[tuple[_Item, int, int]]
"""Items with their left edges and widths."""


class _Known:
    """What a layout has worked out. Qt asks for its sizes hundreds of times between two changes."""

    items: list[_Item] | None = None
    placed: QRect | None = None
    least: QSize | None = None
    hint: QSize | None = None

    def __init__(self) -> None:
        self.heights: dict[int, int] = {}
        self.lines: dict[int, list[_Line]] = {}


class Flow(QLayout):
    """Widgets left to right, line after line.

    With `column`, they share the width equally in as many columns of at least that width as fit,
    up to `most`; `down` then fills each column before the next.
    """

    def __init__(
        self, *widgets: QWidget, gap: int = 6, column: int = 0, most: int = 99, down: bool = False
    ) -> None:
        self._known = _Known()
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self.column, self._most, self._down = px(gap), px(column), most, down
        self.stretches = False
        """Whether the widgets spread over the whole width, in lines of about the same length."""
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._known = _Known()

    def invalidate(self) -> None:
        self._known = _Known()
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known = _Known()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return _NEITHER

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if (height := self._known.heights.get(width)) is None:
            height = self._known.heights[width] = self._height(self._lines_at(width))
        return height

    def minimumSize(self) -> QSize:
        if (least := self._known.least) is None:
            widths, heights = zip((0, 0), *(each.least for each in self._shown()), strict=True)
            least = self._known.least = QSize(min(max(widths), px(160)), max(heights))
        return least

    def sizeHint(self) -> QSize:
        if (hint := self._known.hint) is None:
            widths = [self.column or each.width for each in self._shown()[: self._most]]
            width = sum(widths) + self._gap * max(0, len(widths) - 1)
            hint = self._known.hint = QSize(width, self.heightForWidth(width))
        return hint

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        if rect == self._known.placed:
            return
        self._known.placed = QRect(rect)
        left, top = rect.x(), rect.y()
        for line in self._lines_at(rect.width()):
            height = self._height([line])
            for each, x, across in line:
                each.item.setGeometry(QRect(left + x, top, across, height))
            top += height + self._gap

    @property
    def _wants_widths(self) -> bool:
        """Return whether it uses the widths that its widgets ask for, which are slow to learn."""
        return not self.column

    def _lines_at(self, width: int) -> list[_Line]:
        if (lines := self._known.lines.get(width)) is None:
            lines = self._known.lines[width] = self._lines(max(1, width))
        return lines

    def _shown(self) -> list[_Item]:
        if (found := self._known.items) is None:
            found = []
            for item in (each for each in self._items if not each.isEmpty()):
                least, wraps = item.minimumSize(), item.hasHeightForWidth()
                size = least if wraps and not self._wants_widths else item.sizeHint()
                height = None if wraps else size.height()
                found.append(_Item(item, size.width(), height, (least.width(), least.height())))
            self._known.items = found
        return found

    def _height(self, lines: list[_Line]) -> int:
        total = 0
        for line in lines:
            tallest = 0
            for (item, _, fixed, _), _, across in line:
                height = item.heightForWidth(across) if fixed is None else fixed
                tallest = max(height, tallest)
            total += tallest + self._gap
        return max(0, total - self._gap)

    def _lines(self, width: int) -> list[_Line]:
        if not (items := self._shown()):
            return []
        if self.column:
            count = max(1, min(self._most, (width + self._gap) // (self.column + self._gap)))
            count = min(count, len(items)) if self.stretches else count
            depth = math.ceil(len(items) / count)
            count = math.ceil(len(items) / depth) if self.stretches else count
            pitch = (width + self._gap) // count
            return [
                [(item, n * pitch, pitch - self._gap) for n, item in enumerate(line)]
                for line in (
                    items[top::depth] if self._down else items[top * count : (top + 1) * count]
                    for top in range(depth)
                )
            ]
        lines: list[_Line] = [[]]
        left = 0
        for item in items:
            across = min(width, item.width)
            if left and left + across > width:
                lines.append([])
                left = 0
            lines[-1].append((item, left, across))
            left += across + self._gap
        return lines


class Beside(Flow):
    """Two widgets side by side, in the proportion that takes least height, if there is room."""

    def __init__(self, *widgets: QWidget, gap: int, second: tuple[int, ...]) -> None:
        """Start empty or with two widgets.

        `second` are the widths to try for the one on the right, and the left gets at least half.
        """
        super().__init__(*widgets, gap=gap)
        self._second = tuple(map(px, second))

    def _lines(self, width: int) -> list[_Line]:
        items = self._shown()
        ways = []
        for right in (each for each in self._second if len(items) == 2 and 2 * each <= width):
            left = width - right
            ways.append([[(items[0], 0, left - self._gap), (items[1], left, right)]])
        return min(ways, key=self._height, default=[[(item, 0, width)] for item in items])


class Stack(Flow):
    """Widgets one under another, each as tall as it wants. If it `fills`, the last gets the rest.

    Qt lays out from the inside, so a box layout would first squeeze everything into the old height
    when one part grows, and then have to move and paint it all back.
    """

    def __init__(self, *widgets: QWidget, gap: int, fills: bool = False) -> None:
        self._fills = fills
        super().__init__(*widgets, gap=gap, most=1)
        if fills:
            _pages.add(self)

    @staticmethod
    def pages() -> list["Stack"]:
        """Return those that fill a page which is in sight."""
        holders = ((each, each.parentWidget()) for each in _pages if isValid(each))
        return [each for each, holder in holders if holder and holder.isVisible()]

    def sizeHint(self) -> QSize:
        """Return the size that it wants or, for a page, which takes any width, the present one."""
        width = self.geometry().width()
        return QSize(width, self.heightForWidth(width)) if self._fills else super().sizeHint()

    @property
    def _wants_widths(self) -> bool:
        return not self._fills

    def minimumSize(self) -> QSize:
        least = [each.least for each in self._shown()]
        height = sum(height + self._gap for _, height in least) - self._gap
        return QSize(max((width for width, _ in least), default=0), max(0, height))

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Vertical if self._fills else _NEITHER

    def setGeometry(self, rect: QRect) -> None:
        QLayout.setGeometry(self, rect)
        lines, top = self._lines_at(rect.width()), rect.y()
        for line in lines:
            height = self._height([line])
            if self._fills and line is lines[-1]:
                height = max(height, rect.bottom() + 1 - top)
            line[0][0].item.setGeometry(QRect(rect.x(), top, rect.width(), height))
            top += height + self._gap

    def _lines(self, width: int) -> list[_Line]:
        return [[(item, 0, width)] for item in self._shown()]
