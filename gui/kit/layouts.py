"""Rows, columns and panels."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tablekeeper.gui.kit.controls import styled
from tablekeeper.gui.kit.flow import Stack
from tablekeeper.gui.kit.showing import EXPLICIT, set_shown
from tablekeeper.gui.kit.theme import px

B = TypeVar("B", bound=QBoxLayout)
STRETCH = None
_STATIC = Qt.WidgetAttribute.WA_StaticContents
"""For a widget that paints nothing itself: resizing it need not repaint all that it holds."""
_DEEPEST, _LAYOUT_REQUEST = 12, QEvent.Type.LayoutRequest
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _box(box: B, parts: tuple[Part, ...], gap: int, margin: int) -> B:
    box.setSpacing(px(gap))
    box.setContentsMargins(*[px(margin)] * 4)
    for part in parts:
        thing, stretch = part if isinstance(part, tuple) else (part, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)
    return box


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    """Return parts side by side.

    Each is a widget or a layout, alone or with its stretch, or STRETCH.
    """
    return _box(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _box(QVBoxLayout(), parts, gap, margin)


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    if not role:
        frame.setAttribute(_STATIC)
    frame.setLayout(layout)
    return frame


def panel(*parts: Part, gap: int = 8, margin: int = 12) -> QFrame:
    return holding(column(*parts, gap=gap, margin=margin), "panel")


def scrolling(contents: QLayout | QWidget) -> QScrollArea:
    area, inside = QScrollArea(), QWidget() if isinstance(contents, QLayout) else contents
    inside.setObjectName("inside")
    inside.setAttribute(_STATIC)
    if isinstance(contents, QLayout):
        inside.setLayout(contents)
    viewport_of(area)  # before anything asks `inside` for its parent
    inside.resize(area.size())  # or Qt would lay it all out now, for a size that it never has
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def viewport_of(area: QAbstractScrollArea) -> QWidget:
    """Return a viewport. If `viewport()` met it first, PySide would load every class of widget."""
    return area.findChild(QWidget, "qt_scrollarea_viewport") or area.viewport()


def finish_layouts() -> None:
    """Carry out every pending layout. Qt climbs one widget at a time, and paints between them.

    A page's stack waits for all its parts, or it would be laid out again for each that changes.
    """
    waiting = Stack.pages()
    for stack in waiting:
        stack.setEnabled(False)
    try:
        _send_layout_requests()
    finally:
        for stack in waiting:
            stack.setEnabled(True)
            stack.activate()
    _send_layout_requests()


def _send_layout_requests() -> None:
    for _ in range(_DEEPEST):
        QCoreApplication.sendPostedEvents(None, _LAYOUT_REQUEST)


def discard(widget: QWidget) -> None:
    """Take a widget away, even from within one of its own event handlers."""
    widget.hide()
    widget.deleteLater()


def put_in_order(layout: QLayout, widgets: Sequence[QWidget]) -> None:
    """Make a layout hold just these widgets, leaving it alone if it already does."""
    items = map(layout.itemAt, range(layout.count()))
    if (before := [item.widget() for item in items if item]) != list(widgets):
        # `takeAt` would leave each old item alive, and the new one would never hear of a new size.
        for old in filter(None, before):
            layout.removeWidget(old)
        for widget in widgets:
            layout.addWidget(widget)
        layout.invalidate()
        holder = layout.parentWidget()
        for widget in widgets if holder and holder.isVisible() else ():
            if not widget.testAttribute(EXPLICIT):  # Qt would wait until after a paint
                set_shown(widget)


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)
