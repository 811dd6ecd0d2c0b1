"""Tab follows the layout. Left to Qt, a widget that is made later comes last, wherever it
stands."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def move_focus(within: QWidget, *, forward: bool) -> bool:
    """For `focusNextPrevChild`. It goes round and round."""
    now: QWidget | None = within.focusWidget()
    while now and not now.isVisible():  # it has just gone, so go on from where it stood
        now = now.parentWidget()
    order = [each for each in _in_order(within) if each is now or _is_stop(each)]
    if not order:
        return False
    at = order.index(now) if now in order else -1 if forward else 0
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    order[(at + (1 if forward else -1)) % len(order)].setFocus(reason)
    return True


def _is_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return takes_tab and widget.isEnabled() and widget.focusProxy() is None


def _in_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    children = (each for each in widget.children() if isinstance(each, QWidget))
    for child in _as_read([each for each in children if each.isVisible() and not each.isWindow()]):
        yield from _in_order(child)


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """Cut them into rows, or failing that into columns, and then each of those again.

    It goes by where they stand, since PySide keeps stale wrappers of a layout's items.
    """
    for edges in (_top_and_bottom, _left_and_right):
        bands: list[list[QWidget]] = []
        reach = 0
        for widget in sorted(widgets, key=edges):
            start, end = edges(widget)
            if not bands or start >= reach:
                bands.append([])
                reach = end
            bands[-1].append(widget)
            reach = max(reach, end)
        if len(bands) > 1:
            return [widget for band in bands for widget in _as_read(band)]
    return widgets


def _top_and_bottom(widget: QWidget) -> tuple[int, int]:
    return widget.y(), widget.y() + widget.height()


def _left_and_right(widget: QWidget) -> tuple[int, int]:
    return widget.x(), widget.x() + widget.width()
