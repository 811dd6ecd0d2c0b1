"""A small panel that opens beside what it is about, and closes on Escape or a click elsewhere."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import Part, column, styled


class Popover(QFrame):
    def __init__(self, anchor: QWidget, width: int = 320) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(px(width))
        self.margin = px(12)
        styled(self, "popover")
        if anchor.isWindow():
            self._below = self._above = anchor.mapToGlobal(
                QPoint((anchor.width() - self.width()) // 2, anchor.height() // 6)
            )
        else:
            self._below = anchor.mapToGlobal(QPoint(0, anchor.height() + 4))
            self._above = anchor.mapToGlobal(QPoint(0, -4))

    def open(self, *parts: Part, focus: QWidget | None = None) -> None:
        self.setLayout(column(*parts, margin=12))
        self.fit()
        self.show()
        if focus:
            focus.setFocus()

    def wanted_height(self) -> int:
        return max(self.heightForWidth(self.width()), 0) or self.sizeHint().height()

    def fit(self) -> None:
        """Take the height that the contents need, and stay on the screen."""
        self.ensurePolished()
        screen = self.screen().availableGeometry()
        height = min(screen.height(), self.wanted_height())
        top = self.y() if self.isVisible() else self._below.y()
        if top + height > screen.bottom():
            above = self._above.y() - height
            fits_above = above >= screen.top() and not self.isVisible()
            top = above if fits_above else screen.bottom() + 1 - height
        left = max(screen.left(), min(self._below.x(), screen.right() + 1 - self.width()))
        self.setGeometry(left, top, self.width(), height)
