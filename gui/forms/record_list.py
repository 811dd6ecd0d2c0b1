"""A list of records: names with captions, under headings."""

from collections.abc import Sequence

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tablekeeper.gui.kit.layouts import viewport_of
from tablekeeper.gui.kit.painting import draw_check, draw_highlight, draw_line, draw_selection
from tablekeeper.gui.kit.rows_model import Index
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.models.records import LinesModel


class _Lines(QStyledItemDelegate):
    def __init__(self, model: LinesModel, view: QListView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self.marked: str | None = None
        self.height = 45

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        heading = self._model.rows[index.row()].heading
        return QSize(px(60), px((34 if index.row() else 24) if heading else self.height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, palette, rect = self._model.rows[index.row()], colours(), QRectF(option.rect)
        words = rect.adjusted(px(8), 0, -px(6), 0)
        painter.save()
        if line.heading:
            words.setTop(words.bottom() - px(22))
            draw_line(painter, words, line.name.upper(), font(11, bold=True), palette.muted)
        else:
            self._mark(painter, option, index)
            painter.setPen(QColor(palette.line))
            for _ in range(line.depth):
                left = words.left() + px(2)
                painter.drawLine(QPointF(left, rect.top()), QPointF(left, rect.bottom()))
                words.setLeft(words.left() + px(11))
            if line.id == self.marked:
                painter.setPen(palette.tone("green"))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), px(6), px(6))
            check = index.data(Qt.ItemDataRole.CheckStateRole)
            if check is not None:
                box = QRectF(words.left(), words.center().y() - px(7.5), px(15), px(15))
                draw_check(painter, box, checked=Qt.CheckState(check) == Qt.CheckState.Checked)
                words.setLeft(box.right() + px(9))
            if caption := self._model.captions.get(line.id):
                draw_line(
                    painter, words.adjusted(0, px(18), 0, 0), caption, font(12), palette.muted
                )
                words.adjust(0, 0, 0, -px(17))
            draw_line(painter, words, line.name, font(bold=True), palette.text)
        painter.restore()

    def _mark(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Mark a line. Only hovering needs the option's state, whose enums are slow to load."""
        view, rect = self._view, QRectF(option.rect)
        if view.underMouse():
            draw_selection(painter, option, rect)
            return
        selected = view.selectionModel().isSelected(index)
        if (focused := view.hasFocus() and index == view.currentIndex()) or selected:
            draw_highlight(painter, rect, selected=selected, focused=focused)


class RecordList(QListView):
    chosen = Signal(str)
    """The id of the record that is now current, or ""."""

    def __init__(self, model: LinesModel, name: str) -> None:
        super().__init__()
        self.lines = model
        self.setModel(model)
        self.setAccessibleName(name)
        self._delegate = _Lines(model, self)
        self.setItemDelegate(self._delegate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setMouseTracking(True)
        self._anchor = QWidget(viewport_of(self))
        self._anchor.hide()

    @property
    def current_id(self) -> str:
        index = self.currentIndex()
        line = self.lines.rows[index.row()] if index.isValid() else None
        return line.id if line and not line.heading else ""

    def id_at(self, point: QPointF) -> str | None:
        index = self.indexAt(point.toPoint())
        return self.lines.rows[index.row()].id if index.isValid() else None

    def without_captions(self) -> None:
        """Make the lines short, for a model that gives no captions."""
        self._delegate.height = 26

    def anchor(self) -> QWidget:
        """Return a widget at the current line, for a popover to open beside."""
        self._anchor.setGeometry(self.visualRect(self.currentIndex()))
        return self._anchor

    def mark_drop(self, record_id: str | None) -> None:
        """Outline the line that would take what is being dragged."""
        if record_id != self._delegate.marked:
            self._delegate.marked = record_id
            self.viewport().update()

    def selected_ids(self) -> list[str]:
        numbers = sorted(index.row() for index in self.selectedIndexes())
        return [self.lines.rows[number].id for number in numbers]

    def select(self, record_id: str | None) -> bool:
        """Make a record current, or the first record if `record_id` is None."""
        first = next((line.id for line in self.lines.rows if not line.heading), "")
        index = self.lines.reveal(first if record_id is None else record_id)
        if index.isValid():
            selection = self.selectionModel()
            selection.setCurrentIndex(index, selection.SelectionFlag.ClearAndSelect)
        return index.isValid()

    def steered_from(self, box: QLineEdit) -> None:
        """Let the arrow keys move through the list while typing goes on in a filter."""
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrows = (Qt.Key.Key_Up, Qt.Key.Key_Down)
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if (
            pressed
            and isinstance(event, QKeyEvent)
            and event.key() in arrows
            and isinstance(watched, QLineEdit)
        ):
            QApplication.sendEvent(self, event)
            return True
        return super().eventFilter(watched, event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        clicked = event.reason() == Qt.FocusReason.MouseFocusReason
        if clicked and self.currentIndex().isValid() and not QtGui.QAccessible.isActive():
            self.update(self.currentIndex())  # Qt would paint every line again
        else:
            super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update(self.currentIndex())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.chosen.emit(self.current_id)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """Repaint those lines alone. Their heights are fixed, and Qt would lay all out again."""
        QAbstractItemView.dataChanged(self, first, last, list(roles))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.lines.session.closed:
            first = max(0, self.indexAt(self.viewport().rect().topLeft()).row())
            self.lines.load_captions(first, first + self.height() // px(22) + 1)
        super().paintEvent(event)
