"""Tab follows the layout. Left to Qt, a widget that is made later comes last, wherever it
stands."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def move_focus(within: QWidget, *, forward: bool) -> bool:
    """For `focusNextPrevChild`. It goes round and round."""
    now = within.focusWidget()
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
    layout = widget.layout()
    children = (each for each in widget.children() if isinstance(each, QWidget))
    for child in dict.fromkeys((*(_laid(layout) if layout else ()), *children)):
        if child.isVisible() and not child.isWindow():
            yield from _in_order(child)


def _laid(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid(inner)
