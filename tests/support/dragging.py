"""Drags the pointer across a canvas."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

LEFT = Qt.MouseButton.LeftButton


def drag(user, view, start, end):
    user.qtbot.mousePress(view, LEFT, pos=start)
    for point in ((start + end) / 2, end):
        places = QPointF(point), QPointF(view.mapToGlobal(point))
        rest = Qt.MouseButton.NoButton, LEFT, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(view, QMouseEvent(QEvent.Type.MouseMove, *places, *rest))
        view.repaint()
    user.qtbot.mouseRelease(view, LEFT, pos=end)
    user.settle()
