"""Boxes to type in or choose from."""

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
)

from tablekeeper.gui.kit.controls import styled
from tablekeeper.gui.kit.theme import px


def passes_undo(event: QEvent, *, can_undo: bool, can_redo: bool) -> bool:
    """Return whether a text box should leave this undo or redo key to the campaign."""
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
        self.setMaxLength(2**31 - 1)  # or Qt would cut the text at 32,767 characters
        styled(self, role)
        if role == "flat":
            self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """Return the usual size or, for a box that reads as a line of print, that of its words."""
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
        self._options: list[tuple[str, str]] = []
        self.set_options(options or {})

    def set_options(self, options: dict[str, str]) -> None:
        if list(options.items()) == self._options:
            return
        chosen, self._options = self.currentData(), list(options.items())
        self.clear()
        for key, text in options.items():
            self.addItem(text, key)
        self.choose(chosen)

    def choose(self, key: str) -> None:
        self.setCurrentIndex(max(0, self.findData(key)))

    def paintEvent(self, event: QPaintEvent) -> None:
        option, names = QtWidgets.QStyleOptionComboBox(), QtWidgets.QStyle
        self.initStyleOption(option)
        room = self.style().subControlRect(
            names.ComplexControl.CC_ComboBox, option, names.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room.width()
        )
        with QPainter(self) as painter:
            style = self.style()
            style.drawComplexControl(names.ComplexControl.CC_ComboBox, option, painter, self)
            style.drawControl(names.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
