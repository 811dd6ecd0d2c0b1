"""A table whose first column stays in sight while the others scroll sideways."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTableView, QTableWidget

_Hint = QAbstractItemView.ScrollHint


class PinnedTable(QTableWidget):
    """Lays a second view of the first column over itself once it has scrolled. Choosing a cell
    there scrolls back, so all editing is done in the table itself."""

    def __init__(self, pinned_name: str) -> None:
        super().__init__()
        self.pinned = pinned = QTableView(self)
        pinned.hide()
        pinned.setAccessibleName(pinned_name)
        pinned.setModel(self.model())
        pinned.setSelectionModel(self.selectionModel())
        pinned.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        pinned.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        pinned.setAutoScroll(False)
        pinned.setFrameShape(QFrame.Shape.NoFrame)
        pinned.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pinned.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pinned.pressed.connect(self._return_to)
        for view in (self, pinned):
            view.setObjectName("grid")
            view.verticalHeader().hide()
            view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
            view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().valueChanged.connect(pinned.verticalScrollBar().setValue)
        pinned.verticalScrollBar().actionTriggered.connect(self._follow_the_wheel)
        self.horizontalScrollBar().valueChanged.connect(self._pin)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if hasattr(self, "pinned"):
            self._pin()

    def scrollTo(
        self, index: QModelIndex | QPersistentModelIndex, hint: _Hint = _Hint.EnsureVisible
    ) -> None:
        """Bring a cell into sight, clear of the pinned column."""
        super().scrollTo(index, hint)
        covered = self.columnWidth(0) - self.columnViewportPosition(index.column())
        if index.column() > 0 and covered > 0:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - covered)

    def _return_to(self, index: QModelIndex) -> None:
        self.scrollTo(index)
        self.setFocus()

    def _follow_the_wheel(self) -> None:
        self.verticalScrollBar().setValue(self.pinned.verticalScrollBar().sliderPosition())

    def _pin(self) -> None:
        pinned, width, edges = self.pinned, self.columnWidth(0), 2 * self.frameWidth()
        pinned.setColumnWidth(0, width)
        pinned.horizontalHeader().setFixedHeight(self.horizontalHeader().height())
        height = self.horizontalHeader().height() + self.viewport().height()
        pinned.setGeometry(0, 0, width + edges, height + edges)
        pinned.setVisible(self.horizontalScrollBar().value() > 0)
        pinned.verticalScrollBar().setValue(self.verticalScrollBar().value())
