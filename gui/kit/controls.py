"""Labels and buttons, made so that a user's words always stay text."""

import html
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from PySide6 import QtGui, QtWidgets
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QLabel,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.graphics import drawing
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import colours, px
from tablekeeper.gui.kit.wrapping import clip_endless_words

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)
_MOST_SIZES = 1_000
_sizes: dict[object, object] = {}


def styled(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: str | None) -> None:
    """Change a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def set_tip(widget: QWidget | QAction, text: str) -> None:
    tip = text and f"<p style='white-space:pre-wrap'>{html.escape(shortened(text, 2000))}</p>"
    if tip != widget.toolTip():
        widget.setToolTip(tip)


def announce(widget: QWidget, words: str) -> None:
    """Have a screen reader say something, if one is listening."""
    if words and QtGui.QAccessible.isActive():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words))


def literal(text: str) -> str:
    """Return text for a button or a menu, where & would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, length: int = 36) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


class _Wrapping(QLabel):
    """A wrapping label with room for an ordinary word. An endless one cannot widen the window."""

    _look: object = None

    def setText(self, text: str) -> None:
        super().setText(clip_endless_words(text))

    def minimumSizeHint(self) -> QSize:
        size = self._kept("least", super().minimumSizeHint)
        return QSize(min(size.width(), px(84)), size.height())

    def sizeHint(self) -> QSize:
        return self._kept("hint", super().sizeHint)

    def heightForWidth(self, width: int) -> int:
        return self._kept(width, partial(super().heightForWidth, width))

    def changeEvent(self, event: QEvent) -> None:
        self._look = None
        super().changeEvent(event)

    def _kept(self, asked: str | int, measure: Callable[[], T]) -> T:
        """Return a size that may be known: Qt would shape the text again each time it is asked."""
        if self._look is None:
            self.ensurePolished()
            edges = self.contentsMargins()
            across, down = edges.left() + edges.right(), edges.top() + edges.bottom()
            self._look = self.font().key(), across, down, self.indent()
        if (found := _sizes.get(key := (asked, self.text(), self._look))) is None:
            if len(_sizes) > _MOST_SIZES:
                _sizes.clear()
            found = _sizes[key] = measure()
        return cast(T, found)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = styled(_Wrapping() if wrap else QLabel(), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text.upper() if role == "heading" else text)
    made.setWordWrap(wrap)
    return made


def show_text(shown: QLabel, text: str) -> None:
    """Set the text of a label that has a parent, and hide the label while it has none."""
    shown.setText(text)
    if shown.isHidden() == bool(text) or not text:
        set_shown(shown, bool(text))


class ShortLabel(QLabel):
    """One line that gives way with an ellipsis, and then shows all of itself as a tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        styled(self, role).setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = self.contentsRect()
        shown = text = self.text()
        if self.sizeHint().width() > self.width():  # which Qt has kept, so it shapes nothing
            shown = self.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, rect.width() + 1
            )
        set_tip(self, text if shown != text else "")
        with QPainter(self) as painter:
            painter.drawText(rect, self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class ShortButton(QPushButton):
    """A button whose text gives way with an ellipsis."""

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(70), px(100)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (lack := self.sizeHint().width() - self.width()) <= 0:
            super().paintEvent(event)
            return
        option, letters = QtWidgets.QStyleOptionButton(), self.fontMetrics()
        self.initStyleOption(option)
        room = letters.horizontalAdvance(self.text()) - lack
        option.text = letters.elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            element = QtWidgets.QStyle.ControlElement.CE_PushButton
            self.style().drawControl(element, option, painter, self)


def button(
    text: str, clicked: Callable[[], object] | None = None, role: str = "", *, short: bool = False
) -> QPushButton:
    made = styled((ShortButton if short else QPushButton)(literal(text)), role)
    if short:
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    made.setAccessibleName(text)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)  # Enter presses it too, while it has the focus
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def set_icon(made: QAbstractButton, name: str, *, lights_up: bool = False) -> None:
    """Give a button an icon in the theme's colours. One that `lights_up` does so when checked."""
    theme.follow(
        made,
        lambda: made.setIcon(drawing.icon(name, colours().muted, colours().amber * lights_up)),
    )


def icon_button(
    icon: str, name: str, clicked: Callable[[], object] | None = None, role: str = "quiet"
) -> QPushButton:
    made = button("", clicked, role)
    set_icon(made, icon)
    made.setIconSize(QSize(px(16), px(16)))
    made.setAccessibleName(name)
    set_tip(made, name)
    return made
