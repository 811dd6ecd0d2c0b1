"""A layout that wraps, so that nothing clips in a narrow window or with large text."""

import math

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from tablekeeper.gui.theme import px


class Flow(QLayout):
    """Widgets left to right, line after line.

    With `column`, they share the width equally in as many columns of at least that width as fit,
    up to `most`; `down` then fills each column before the next.
    """

    def __init__(
        self, *widgets: QWidget, gap: int = 6, column: int = 0, most: int = 99, down: bool = False
    ) -> None:
        self._known: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        """Qt asks for the same widths hundreds of times between two changes."""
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
        self._known.clear()

    def invalidate(self) -> None:
        self._known.clear()
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known.clear()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        placed = self._arranged(width)
        return placed[-1][1].bottom() + 1 if placed else 0

    def minimumSize(self) -> QSize:
        sizes = [item.minimumSize() for item in self._items if not item.isEmpty()]
        widest = max((size.width() for size in sizes), default=0)
        return QSize(min(widest, px(160)), max((size.height() for size in sizes), default=0))

    def sizeHint(self) -> QSize:
        shown = [item for item in self._items if not item.isEmpty()]
        widths = [self.column or item.sizeHint().width() for item in shown[: self._most]]
        width = sum(widths) + self._gap * max(0, len(widths) - 1)
        return QSize(width, self.heightForWidth(width))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._arranged(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _arranged(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width not in self._known:
            self._known[width] = self._arrange(width)
        return self._known[width]

    def _arrange(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        placed, top = [], 0
        for line in self._lines(max(1, width)):
            height = _height(line)
            placed += [(item, QRect(x, top, across, height)) for item, x, across in line]
            top += height + self._gap
        return placed

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, int, int]]]:
        """Each line's items, with their left edges and widths."""
        items = [item for item in self._items if not item.isEmpty()]
        if not items:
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
        lines: list[list[tuple[QLayoutItem, int, int]]] = [[]]
        left = 0
        for item in items:
            across = min(width, item.sizeHint().width())
            if left and left + across > width:
                lines.append([])
                left = 0
            lines[-1].append((item, left, across))
            left += across + self._gap
        return lines


class Beside(Flow):
    """Two widgets side by side or one above the other, whichever takes less height."""

    def __init__(self, *widgets: QWidget, gap: int, second: tuple[int, ...]) -> None:
        """`second` are the widths to try for the one on the right. The left gets at least half."""
        super().__init__(*widgets, gap=gap)
        self._second = tuple(map(px, second))

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, int, int]]]:
        items = [item for item in self._items if not item.isEmpty()]
        ways = [[[(item, 0, width)] for item in items]]
        for right in (each for each in self._second if len(items) == 2 and 2 * each <= width):
            ways.append(
                [[(items[0], 0, width - right - self._gap), (items[1], width - right, right)]]
            )
        return min(ways, key=lambda lines: sum(_height(line) + self._gap for line in lines))


def _height(line: list[tuple[QLayoutItem, int, int]]) -> int:
    return max(
        item.heightForWidth(across) if item.hasHeightForWidth() else item.sizeHint().height()
        for item, _, across in line
    )
