"""Plain widgets, made so that a user's words always stay text."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionComboBox,
    QVBoxLayout,
    QWidget,
)

from tablekeeper.gui import drawing
from tablekeeper.gui.theme import colours, px

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)
STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def styled(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    return widget


def restyle(widget: QWidget, name: str, value: str | None) -> None:
    """Change a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_tip(widget: QWidget | QAction, text: str) -> None:
    widget.setToolTip(f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else "")


def literal(text: str) -> str:
    """Text for a button or a menu, where & would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, length: int = 36) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


class _Wrapping(QLabel):
    """It keeps room for an ordinary word, but a user's endless one cannot widen the window."""

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), px(84)), size.height())


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = styled(_Wrapping() if wrap else QLabel(), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text.upper() if role == "heading" else text)
    made.setWordWrap(wrap)
    return made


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
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, rect.width() + 1
        )
        set_tip(self, self.text() if shown != self.text() else "")
        with QPainter(self) as painter:
            painter.drawText(rect, self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class ShortButton(QPushButton):
    """A button whose text gives way with an ellipsis."""

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(70), px(100)))

    def paintEvent(self, event: QPaintEvent) -> None:
        option, letters = QStyleOptionButton(), self.fontMetrics()
        self.initStyleOption(option)
        if (lack := self.sizeHint().width() - self.width()) > 0:
            room = letters.horizontalAdvance(self.text()) - lack
            option.text = letters.elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)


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


def icon_button(
    icon: str, name: str, clicked: Callable[[], object] | None = None, role: str = "quiet"
) -> QPushButton:
    made = button("", clicked, role)
    made.setIcon(drawing.icon(icon, colours().muted))
    made.setIconSize(QSize(px(16), px(16)))
    made.setAccessibleName(name)
    set_tip(made, name)
    return made


def empty(menu: QMenu) -> None:
    """`clear` alone leaves the submenus behind, for as long as the menu lives."""
    for below in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        below.deleteLater()
    menu.clear()


def with_menu(made: QPushButton, fill: Callable[[QMenu], object]) -> QPushButton:
    """Give a button a menu that is filled afresh each time that it opens."""
    menu = QMenu(made)

    def refill() -> None:
        empty(menu)
        fill(menu)

    menu.aboutToShow.connect(refill)
    menu.setLayoutDirection(QApplication.layoutDirection())
    made.setMenu(menu)
    return made


def add_action(
    menu: QMenu,
    text: str,
    triggered: Callable[[], object],
    *,
    why_not: str = "",
    checked: bool | None = None,
) -> QAction:
    """An item whose text may be a user's. One that is unavailable says why."""
    action = menu.addAction(literal(shortened(text, 60) + (f" ({why_not})" if why_not else "")))
    action.setEnabled(not why_not)
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: triggered())
    return action


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def passes_undo(event: QEvent, *, can_undo: bool, can_redo: bool) -> bool:
    """Whether a text box should leave this undo or redo key to the campaign."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    keys = QKeySequence.StandardKey
    return (event.matches(keys.Undo) and not can_undo) or (
        event.matches(keys.Redo) and not can_redo
    )


class LineEdit(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        styled(self, role)
        if role == "flat":
            self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """One that reads as a line of print is as wide as its words."""
        size = super().sizeHint()
        if self.property("role") == "flat":
            words = self.fontMetrics().horizontalAdvance(self.text() or self.placeholderText())
            size.setWidth(min(px(320), max(px(40), words + px(18))))
        return size

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and passes_undo(
            event, can_undo=self.isUndoAvailable(), can_redo=self.isRedoAvailable()
        ):
            return False
        return super().event(event)


class ComboBox(QComboBox):
    def __init__(self, name: str, options: dict[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own ignores the style sheet
        self.set_options(options or {})

    def set_options(self, options: dict[str, str]) -> None:
        chosen = self.currentData()
        self.clear()
        for key, text in options.items():
            self.addItem(text, key)
        self.choose(chosen)

    def choose(self, key: str) -> None:
        self.setCurrentIndex(max(0, self.findData(key)))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room.width()
        )
        with QPainter(self) as painter:
            style = self.style()
            style.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            style.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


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
    """Parts side by side. Each is a widget or a layout, alone or with its stretch, or STRETCH."""
    return _box(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _box(QVBoxLayout(), parts, gap, margin)


def holding(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def panel(*parts: Part, gap: int = 8, margin: int = 12) -> QFrame:
    return holding(column(*parts, gap=gap, margin=margin), "panel")


def scrolling(layout: QLayout) -> QScrollArea:
    area, inside = QScrollArea(), QWidget()
    inside.setObjectName("inside")
    inside.setLayout(layout)
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def empty_page(title: str, purpose: str, *buttons: QPushButton) -> QFrame:
    """What a page with nothing on it says."""
    words = label(title, "title", wrap=True), label(purpose, "muted", wrap=True)
    for first in buttons[:1]:
        first.setProperty("leads", True)
    for each in words:
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return panel(STRETCH, *words, row(STRETCH, *buttons, STRETCH), STRETCH, gap=14, margin=32)


def discard(widget: QWidget) -> None:
    """Take a widget away, even from within one of its own event handlers."""
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)
