"""Clocks: wedges or a big die, ticked with a click."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider, QWidget

from tablekeeper.engine.actions import clocks as actions
from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import clocks
from tablekeeper.engine.rules.clocks import LADDER, Clock
from tablekeeper.engine.rules.records import Record, Visibility
from tablekeeper.gui import drawing
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import colours, font, px
from tablekeeper.gui.widgets import record_menu
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    ShortLabel,
    add_action,
    column,
    icon_button,
    label,
    popup_menu,
    row,
    set_tip,
)
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.record_popover import RecordPopover
from tablekeeper.gui.widgets.repeater import Repeater

_MOST_FORECASTS = 40


def draw_clock(painter: QPainter, clock: Clock, tone: str, rect: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    (_draw_die if clock.dice else _draw_wedges)(painter, clock, tone, rect)


def _draw_wedges(painter: QPainter, clock: Clock, tone: str, rect: QRectF) -> None:
    palette = colours()
    inner = rect.adjusted(2, 2, -2, -2)
    painter.setPen(QPen(QColor(palette.panel), rect.width() / (36 if clock.length <= 12 else 60)))
    for index in range(clock.length):
        painter.setBrush(palette.tone(tone) if index < clock.ticks else QColor(palette.line))
        painter.drawPath(drawing.wedge(inner, index, clock.length))
    painter.setPen(palette.tone(tone) if clock.full else QColor(palette.edge))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(rect)


def _draw_die(painter: QPainter, clock: Clock, tone: str, rect: QRectF) -> None:
    """The die in play, over the ladder that it climbs. One that is waiting is only an outline."""
    palette, (index, size), unit = colours(), clock.running, rect.width() / 100
    sides = size or (12 if clock.full else clock.dice[index])
    big = QRectF(rect.left() + 12 * unit, rect.top() + unit, 76 * unit, 76 * unit)
    rungs = [rung for rung in LADDER if rung >= clock.dice[index]]
    left = rect.center().x() - len(rungs) * 10 * unit
    dice = [(sides, big, bool(size) or clock.full, "!" if clock.full else str(sides), 28)]
    for number, rung in enumerate(rungs):
        place = QRectF(
            left + (number * 20 + 1) * unit, rect.top() + 82 * unit, 18 * unit, 18 * unit
        )
        dice.append((rung, place, clock.full or rung <= (size or 0), str(rung), 10))
    for shape, place, reached, text, height in dice:
        painter.setPen(QPen(palette.tone(tone) if reached else QColor(palette.edge), unit * 1.2))
        painter.setBrush(palette.tone(tone) if reached else Qt.BrushStyle.NoBrush)
        painter.drawPath(drawing.die_outline(shape, place))
        painter.setPen(QColor(palette.panel if reached else palette.muted))
        face = font(bold=True)
        face.setPixelSize(round(height * unit))
        painter.setFont(face)
        drawing.draw_die_number(painter, shape, place, text)


class ClockFace(QSlider):
    def __init__(self, session: Session, record: Record, size: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self.record = record
        self.setFixedSize(QSize(px(size), px(size)))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPageStep(1)
        self.valueChanged.connect(lambda ticks: self.tick(ticks - clocks.read(self.record).ticks))
        set_tip(self, "Click to tick. Shift-click to turn it back.")

    def show_row(self, record: Record) -> None:
        self.record, clock = record, clocks.read(record)
        self.blockSignals(True)
        self.setRange(0, clock.length)
        self.setValue(clock.ticks)
        self.blockSignals(False)
        self.setAccessibleName(record.name)
        self.setAccessibleDescription(str(clock))
        self.update()

    def tick(self, by: int) -> None:
        if not self._session.succeeds(actions.tick, self.record.id, by):
            self.show_row(self.record)

    def _asked(self, by: int) -> None:
        """A clock that escalates needs to be told the effect die."""
        if by < 0 or not clocks.escalates(self.record) or clocks.read(self.record).full:
            self.tick(by)
            return
        menu = popup_menu(self)
        for size in LADDER:
            add_action(
                menu, f"Effect die d{size}", partial(self.tick, clocks.advance(self.record, size))
            )
        menu.popup(self.mapToGlobal(self.rect().center()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._asked(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in (" ", "\r", "+", "=", "-"):
            self._asked(-1 if event.text() == "-" else 1)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        with QPainter(self) as painter:
            draw_clock(
                painter,
                clocks.read(self.record),
                self.record["colour"],
                rect.adjusted(4, 4, -4, -4),
            )
            if self.hasFocus():
                painter.setPen(QColor(colours().muted))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), px(10), px(10))


class ClockTile(QWidget):
    def __init__(
        self, session: Session, size: int, record: Record, *, placed: bool = False
    ) -> None:
        """With `placed`, it says which mission or scene it belongs to."""
        super().__init__()
        self._session = session
        self.face = ClockFace(session, record, size)
        self._name, self.state = ShortLabel(role="strong"), ShortLabel(role="muted")
        self._place = ShortLabel(role="muted") if placed else None
        self._then = label(wrap=True)
        self._then.setProperty("tone", "red")
        self.outlook = label(role="footnote", wrap=True)
        self.outlook.hide()
        lines = [self._name, self.state, *filter(None, [self._place]), self.outlook, self._then]
        for words in lines:
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._back = icon_button("minus", "Turn back", partial(self.face.tick, -1))
        self._more = icon_button("more", "Edit", self.edit)
        left, right = (column(STRETCH, each) for each in (self._back, self._more))
        face = row(STRETCH, left, self.face, right, STRETCH, gap=0)
        self.setLayout(column(face, *lines, STRETCH, gap=1))

    def show_row(self, record: Record) -> None:
        clock = clocks.read(record)
        self.face.show_row(record)
        self._name.setText(record.name)
        self.state.setText(
            f"{'Hidden · ' if record.visibility is Visibility.HIDDEN else ''}{clock}"
        )
        if self._place:
            holder = self._session.campaign.find(record.parent)
            self._place.setText(f"in {holder.name}" if holder else "")
        self._then.setText(record["when_full"])
        self._then.setVisible(clock.full and bool(record["when_full"]))
        self._back.setAccessibleName(f"Turn back {record.name}")
        self._more.setAccessibleName(f"Edit {record.name}")

    def edit(self) -> None:
        RecordPopover(self._session, self.face.record.id, self._more)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, record, run = popup_menu(self), self.face.record, self._session.run
        add_action(menu, "Edit…", self.edit)
        add_action(menu, "Two steps, for a botch", partial(self.face.tick, 2))
        add_action(menu, "Turn back", partial(self.face.tick, -1))
        add_action(menu, "Empty", partial(self.face.tick, -max(1, clocks.read(record).ticks)))
        menu.addSeparator()
        record_menu.add_showing(menu, self._session, record)
        record_menu.add_visibility(menu, self._session, [record.id])
        record_menu.add_moves(menu, self._session, record)
        menu.addSeparator()
        add_action(menu, "Duplicate", partial(run, records.duplicate, record.id))
        add_action(menu, "Delete", partial(run, records.delete, [record.id]))
        menu.popup(event.globalPos())


class ClockBoard(Repeater[Record]):
    def __init__(
        self,
        session: Session,
        read: Callable[[Campaign], Iterable[Record]],
        size: int = 96,
        *,
        placed: bool = False,
        forecast: bool = True,
    ) -> None:
        """With `forecast`, each says how likely it is to fill."""
        model = RecordsModel(session, read, None)
        super().__init__(
            model, partial(ClockTile, session, size, placed=placed), Flow(gap=10, column=size + 64)
        )
        model.setParent(self)
        self._session = session
        self._soon = QTimer(self, singleShot=True, interval=30)  # after the tick has been painted
        if forecast:
            self._soon.timeout.connect(self._forecast)
            session.changed.connect(self._later)
            self.counted.connect(self._later)

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def _later(self) -> None:
        self._soon.start()

    def _forecast(self) -> None:
        if not self.isVisible() or self._session.closed:
            return
        from tablekeeper.engine.outlook import scenes

        found = {
            key: rest
            for key, *rest in scenes.headlines(
                self._session.campaign, self.model.rows[:_MOST_FORECASTS], self._session.scene
            )
        }
        for key, tile in self.widgets.items():
            words, assumptions = found.get(str(key), ("", ""))
            tile.outlook.setText(words)
            tile.outlook.setVisible(bool(words))
            set_tip(tile.outlook, assumptions)
