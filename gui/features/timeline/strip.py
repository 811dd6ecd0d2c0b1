"""The last event and the next few, in a strip under the board."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import markup
from tablekeeper.engine.rules.story import timeline
from tablekeeper.engine.rules.story.timeline import Beat
from tablekeeper.gui.features.timeline import events
from tablekeeper.gui.features.timeline.time_bar import TimeBar
from tablekeeper.gui.kit.controls import button, label, set_tip, styled
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import popup_menu
from tablekeeper.gui.kit.painting import draw_line
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.session import Session

_SHOWN = 4


class _Stop(QAbstractButton):
    def __init__(self, session: Session, beat: Beat) -> None:
        super().__init__()
        self._session, self.beat = session, beat
        self._when: tuple[str, str | None] = "", None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: events.edit(session, self.beat, self))

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(40))

    def show_row(self, beat: Beat) -> None:
        self.beat, self._when = beat, events.when(self._session.campaign, beat)
        self.setAccessibleName(f"{self._when[0]}: {markup.plain(beat.words)}")
        set_tip(self, self.accessibleName())
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        events.fill_menu(menu := popup_menu(self), self._session, self.beat, self)
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, (when, tone) = colours(), self._when
        line = QRectF(0, px(5), self.width() - px(8), px(17))
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.fillRect(self.rect(), QColor(palette.raised))
            painter.fillRect(0, 0, self.width(), 2, palette.tone(tone))
            draw_line(painter, line, when, font(11), palette.tone(tone))
            draw_line(
                painter,
                line.translated(0, px(16)),
                markup.plain(self.beat.words),
                font(),
                palette.text,
            )


class TimelineStrip(QFrame):
    add_wanted = Signal()

    def __init__(self, session: Session, mission: events.Mission) -> None:
        super().__init__()
        self._mission = mission
        self.stops = Repeater(
            events.BeatsModel(session, self._read, self), partial(_Stop, session), row(gap=0)
        )
        add = button("+ Event", self.add_wanted.emit, "quiet")
        heading = row(label("If nobody interferes", "heading"), add, STRETCH, TimeBar(session))
        styled(self, "panel").setLayout(column(heading, self.stops, gap=4, margin=8))

    def _read(self, campaign: Campaign) -> list[Beat]:
        beats = timeline.beats(campaign, mission) if (mission := self._mission()) else []
        first = next((n for n, each in enumerate(beats) if not each.state), len(beats))
        return beats[max(0, min(first - 1, len(beats) - _SHOWN)) :][:_SHOWN]
