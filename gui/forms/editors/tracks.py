"""The editor for tracks: boxes to click, with the level's name beside them."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QSlider

from tablekeeper.engine.model.fields import AnyField, DieStep, Tone, Track, open_ended_boxes
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.kit.controls import ShortLabel, label, set_tip
from tablekeeper.gui.kit.graphics import drawing
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.painting import (
    draw_line,
    draw_paragraph,
    paint_cached,
    paragraph_height,
    text_width,
)
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.session import Session

MOST_BOXES = 12
NAME_WIDTH = 96
"""The room for the name of a number or a die among a sheet's tracks."""
_LINED_UP = 6  # tracks this short share one width, so that their level names line up


class Boxes(QSlider):
    """A row of boxes to click. To a screen reader and to the keyboard it is a slider."""

    typed = Signal()
    """A digit has set it."""
    _sizes: tuple[int, ...] = ()

    def __init__(self, name: str, tone: Tone, box: int = 20) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPageStep(1)
        self._tone, self._box, self._pitch = tone, px(box), px(box + 3)

    def show_value(self, value: int, high: int) -> None:
        count = self.count
        self.blockSignals(True)
        self.setRange(0, high)
        self.setValue(value)
        self.blockSignals(False)
        if self.count != count:
            self.updateGeometry()
        self.update()

    @property
    def count(self) -> int:
        """Return how many boxes to draw. A track with no end in sight has some to spare."""
        if self.maximum() <= MOST_BOXES:
            return self.maximum()
        return open_ended_boxes(self.value())

    def box_rect(self, number: int) -> QRectF:
        return QRectF(2 + (number - 1) * self._pitch, 2, self._box, self._box)

    def sizeHint(self) -> QSize:
        return QSize(self.count * self._pitch + 1, self._box + 4)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Fill up to the clicked box, or empty it if it is the last filled one."""
        if event.button() == Qt.MouseButton.LeftButton:
            number = max(1, min(self.count, int(event.position().x() - 1) // self._pitch + 1))
            self.setValue(number - 1 if number == self.value() else number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.valueChanged.emit(int(event.text()))
            if self.value() == int(event.text()):
                self.typed.emit()
        elif event.text() in ("+", "=", "-"):
            self.setValue(self.value() + (-1 if event.text() == "-" else 1))
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        drawn = self.count, self.value(), self._tone, self._sizes, self.hasFocus()
        paint_cached(self, drawn, self._draw)

    def _draw(self, painter: QPainter) -> None:
        palette = colours()
        for number in range(1, self.count + 1):
            filled = number <= self.value()
            painter.setPen(palette.tone(self._tone) if filled else QColor(palette.edge))
            painter.setBrush(palette.tone(self._tone) if filled else Qt.BrushStyle.NoBrush)
            box = self.box_rect(number).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(box, self._box / 5, self._box / 5)
        if self.value() > self.count:
            painter.setPen(QColor(palette.panel))
            painter.setFont(font(11, bold=True))
            painter.drawText(
                self.box_rect(self.count), Qt.AlignmentFlag.AlignCenter, str(self.value())
            )
        self.draw_focus(painter)

    def draw_focus(self, painter: QPainter) -> None:
        if self.hasFocus():
            painter.setPen(QPen(QColor(colours().text), 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


class TrackEditor(Editor):
    """A track's boxes, between its name and that of its level. The words are painted, as labels
    would have the whole sheet laid out again for each tick."""

    has_label = True

    def __init__(self, session: Session, field: AnyField, save: Save, style: str) -> None:
        """Build the track in a style: "small" has small boxes, "brief" also has no level, and
        "cell" has its level under it and no name."""
        super().__init__(session, field, save)
        assert isinstance(field, Track)
        small = style in ("small", "brief", "cell")
        self.note = ""
        self._style, self._wraps = style, style not in ("small", "brief")
        self._name = "" if style == "cell" else field.title
        self._name_width = max(px(52), text_width(self._name, font())) if self._name else 0
        lined_up = field.levels and not small and field.max <= _LINED_UP
        self._least_marks = px(23) * _LINED_UP + 1 if lined_up else 0
        self.boxes = Boxes(field.title, field.tone, 13 if small else 20)
        self.boxes.setParent(self)
        self.boxes.valueChanged.connect(self.enter)
        self._marks = self.boxes.sizeHint()
        self.setFocusProxy(self.boxes)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(self._wraps)
        self.setSizePolicy(policy)

    def refresh(self) -> None:
        reading = self.reading
        self.boxes.show_value(reading.value, reading.high)
        self.boxes.setAccessibleDescription(reading.note)
        note, marks = "" if self._style == "brief" else reading.note, self.boxes.sizeHint()
        if (note, marks) != (self.note, self._marks):
            before = self._marks, self.heightForWidth(self.width())
            self.note, self._marks = note, marks
            if before != (marks, self.heightForWidth(self.width())) or not self.isVisible():
                self._place_boxes()
                self.updateGeometry()
            self.update()
        if not self._wraps and note:
            set_tip(self, f"{note}\n{reading.hint}".strip())

    def minimumSizeHint(self) -> QSize:
        right = self._marks.width() if self._style == "cell" else self._note_left
        return QSize(right + px(48) * (self._wraps and self._style != "cell"), self._line_height)

    def sizeHint(self) -> QSize:
        words = min(px(160), text_width(self.note, font(12)))
        width = max(self.minimumSizeHint().width(), self._note_left + words)
        return QSize(width, self.heightForWidth(width))

    def heightForWidth(self, width: int) -> int:
        if not self._wraps:
            return self._line_height
        words = paragraph_height(self.note, font(12), width - self._note_left)
        return self._marks.height() + words if not self._name else max(self._line_height, words)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_boxes()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, muted = QRectF(self.rect()), colours().muted
        with QPainter(self) as painter:
            if self._name:
                draw_line(painter, room, self._name, font(), colours().text)
                room.setLeft(self._note_left)
            else:
                room.setTop(self._marks.height())
                room.setHeight(paragraph_height(self.note, font(12), self.width()))
            if self.note:
                draw = draw_paragraph if self._wraps else draw_line
                draw(painter, room, self.note, font(12), muted)

    @property
    def _line_height(self) -> int:
        return max(self._marks.height(), px(16))

    @property
    def _note_left(self) -> int:
        marks = max(self._least_marks, self._marks.width())
        return self._name_width + marks + 2 * px(6) if self._name else 0

    def _place_boxes(self) -> None:
        beside = QPoint(self._name_width + px(6), (self.height() - self._marks.height()) // 2)
        self.boxes.setGeometry(QRect(beside if self._name else QPoint(), self._marks))


class Rungs(Boxes):
    """Boxes in the shapes of the dice that a rating climbs through."""

    def __init__(self, name: str, sizes: tuple[int, ...], box: int) -> None:
        super().__init__(name, "red", box)
        self._sizes = sizes
        self._pitch = px(box + 1)
        self._digits = ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Set the die whose size is typed, or take the die away on 0."""
        if not event.text().isdecimal():
            self._digits = ""
            super().keyPressEvent(event)
            return
        sizes = ["0", *map(str, self._sizes)]
        typed, self._digits = self._digits + event.text(), ""
        if typed in sizes:
            self.setValue(sizes.index(typed))
            self.typed.emit()
        elif any(size.startswith(typed) for size in sizes):
            self._digits = typed

    def _draw(self, painter: QPainter) -> None:
        palette = colours()
        painter.setFont(font(11 if self._box > px(18) else 8, bold=True))
        for number, sides in enumerate(self._sizes, 1):
            filled, box = number <= self.value(), self.box_rect(number).adjusted(1, 1, -1, -1)
            painter.setPen(palette.tone(self._tone) if filled else QColor(palette.edge))
            painter.setBrush(palette.tone(self._tone) if filled else Qt.BrushStyle.NoBrush)
            painter.drawPath(drawing.die_outline(sides, box))
            painter.setPen(QColor(palette.panel if filled else palette.muted))
            drawing.draw_die_number(painter, sides, box, str(sides))
        self.draw_focus(painter)


class DieTrackEditor(Editor):
    """An editor for a die that may be absent, such as stress, among a sheet's tracks."""

    has_label = True

    def __init__(self, session: Session, field: AnyField, save: Save, style: str) -> None:
        super().__init__(session, field, save)
        assert isinstance(field, DieStep)
        self._dice = ["", *(f"d{sides}" for sides in field.steps)]
        self.rungs = Rungs(field.title, field.steps, 26 if style == "tracks" else 17)
        self.rungs.valueChanged.connect(lambda rung: self.enter(self._dice[rung]))
        if style == "tracks":
            name = label(field.title)
            name.setMinimumWidth(px(NAME_WIDTH))
            self.setLayout(row(name, self.rungs, STRETCH, gap=6))
        elif style == "cell":
            self.setLayout(column(row(self.rungs, STRETCH), STRETCH, gap=0))
        else:
            self.setLayout(row((ShortLabel(field.title.split()[0]), 1), self.rungs, gap=2))
        self.setFocusProxy(self.rungs)

    def refresh(self) -> None:
        self.rungs.show_value(self._dice.index(self.reading.value), len(self._dice) - 1)
        self.rungs.setAccessibleDescription(self.reading.text or "None")
