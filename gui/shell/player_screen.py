"""The window for a second monitor. It shows what is put on it, and reads only the players' view."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QLabel, QWidget

from tablekeeper.engine.actions import play
from tablekeeper.engine.rules import clocks, lasting, markup, scenes, settings, turns
from tablekeeper.engine.rules.fields import Track
from tablekeeper.engine.rules.players import PlayerView
from tablekeeper.engine.rules.races import race
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.sheet import Reading, Sheet
from tablekeeper.gui import pictures
from tablekeeper.gui.models.screen import PARTY, ROLL, TURNS
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import font, px
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    clear,
    column,
    holding,
    label,
    panel,
    row,
    scrolling,
)
from tablekeeper.gui.widgets.clocks import draw_clock
from tablekeeper.gui.widgets.editors.tracks import Boxes
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.notes import note_style
from tablekeeper.gui.widgets.odds_bars import DieFace
from tablekeeper.gui.widgets.race.shown import for_players
from tablekeeper.gui.widgets.sections.lore import PictureView

_CENTRE = Qt.AlignmentFlag.AlignCenter


class _Clock(QWidget):
    def __init__(self, record: Record, size: int) -> None:
        super().__init__()
        self._record = record
        self.setFixedSize(px(size), px(size))
        self.setAccessibleName(f"{record.name}, {clocks.read(record)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_clock(
                painter,
                clocks.read(self._record),
                self._record["colour"],
                QRectF(self.rect()).adjusted(2, 2, -2, -2),
            )


class PlayerScreen(QWidget):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._session = session
        self._scale = 1.0
        self.setWindowTitle("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._box = column(gap=16, margin=24)
        self.setLayout(column(scrolling(self._box)))
        self.resize(960, 600)
        QShortcut(
            QKeySequence("F11"),
            self,
            lambda: self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen),
        )
        session.changed.connect(self._fill)
        session.screen.changed.connect(self._fill)

    def open(self) -> None:
        """Fill another monitor if there is one."""
        if self.isVisible():
            return
        home = self.parentWidget()
        if others := [
            each for each in QGuiApplication.screens() if home and each is not home.screen()
        ]:
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.show()
        self._fill()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._session.screen.blank()

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = max(0.7, round(min(self.width() / 960, self.height() / 600) * 100 / px(100), 1))
        if scale != self._scale:
            self._scale = scale
            self._fill()

    def _fill(self) -> None:
        clear(self._box)
        if not self.isVisible() or self._session.closed:
            return
        view, things = PlayerView(self._session.campaign), self._session.screen.things
        shown = [record for thing in things if (record := view.find(thing))]
        texts = [record for record in shown if record.kind != "clock"]
        # A race needs the whole width, so it shares the screen with no text.
        racing = [record for record in texts if record.kind in race.KINDS]
        texts = (
            texts[-1:] if racing and texts[-1] in racing else [t for t in texts if t not in racing]
        )
        pages = [self._page(view, record) for record in texts[-2:]]
        if TURNS in things and (own := turns.running(view)):
            self._box.addWidget(self._turns(view, own))
        self._box.addLayout(row(*((page, 1) for page in pages), gap=32), 1)
        strip = [self._clock(record) for record in shown if record.kind == "clock"]
        strip += self._roll(view) if ROLL in things else []
        if strip:
            self._box.addLayout(row(STRETCH, *strip, STRETCH, gap=40), 0 if pages else 1)
        if PARTY in things:
            scene = self._session.scene
            party = turns.seated(
                view, scenes.party(view, view.find(scene.parent) if scene else None)
            )
            if shared := self._shared(view, view.find(scene.id) if scene else None):
                self._box.addWidget(self._words(shared, 20, bold=True))
            members = Flow(
                *(self._member(view, each) for each in party),
                gap=12,
                column=round(230 * self._scale),
                most=4,
            )
            members.stretches = True
            self._box.addLayout(members)

    def _words(self, text: str, size: float, *, bold: bool = False, role: str = "") -> QLabel:
        made = label(text, role, wrap=True)
        made.setFont(font(size * self._scale, bold=bold))
        return made

    def _page(self, view: PlayerView, record: Record) -> QWidget:
        if record.kind in race.KINDS:
            return for_players(view, record, self._scale)
        title = self._words(record.name, 34, bold=True)
        text = record.values.get("read_aloud" if record.kind == "scene" else "notes", "")
        body = self._words("", 21)
        body.setTextFormat(Qt.TextFormat.RichText)
        body.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        body.setText(f"<style>{note_style()}</style>{markup.html(text)}")
        picture = PictureView()
        picture.image = pictures.image(view.picture(record.picture))
        return holding(
            column(title, *([(picture, 100)] if picture.image else []), body, STRETCH, gap=12)
        )

    def _turns(self, view: PlayerView, own: Record) -> QWidget:
        now, people = turns.acting(view), Flow(gap=8)
        for record in turns.order(view):
            acting = now is not None and now.id == record.id
            name = self._words(f"{'› ' * acting}{record.name}", 20, bold=acting)
            name.setWordWrap(False)
            name.setProperty("tone", "amber" if acting else None)
            people.addWidget(card := panel(name, margin=8))
            card.setProperty("chosen", "yes" if acting else None)
        timers = " · ".join(map(lasting.words, own.values.get(lasting.FIELD, ())))
        heading = self._words(f"Round {own['round']}", 28, bold=True)
        return holding(
            column(heading, people, *([self._words(timers, 18)] if timers else []), gap=6)
        )

    def _shared(self, view: PlayerView, scene: Record | None) -> str:
        """The table's pools and the scene's figures, in a line."""
        pools = (each for each in settings.shown(view, view.system.pools) if not each.secret)
        readings = [Reading.plain(each, settings.value(view, each.id)) for each in pools]
        if scene:
            sheet = Sheet(view, scene)
            readings += map(sheet.read, sheet.kind.spec.at_table)
        return "    ".join(
            f"{each.field.title} {each.text}" for each in readings if each.shown and each.text
        )

    def _clock(self, record: Record) -> QWidget:
        words = [self._words(record.name, 18, bold=True)]
        face = []
        if record.values:
            face = [row(STRETCH, _Clock(record, round(120 * self._scale)), STRETCH)]
            words.append(self._words(str(clocks.read(record)), 14, role="muted"))
        for each in words:
            each.setAlignment(_CENTRE)
        return holding(column(STRETCH, *face, *words, STRETCH, gap=4))

    def _roll(self, view: PlayerView) -> list[QWidget]:
        if (entry := view.entry(view.setting(play.OPEN_ROLL))) is None:
            return []
        played, who = entry.played, view.find(entry.record)
        rules = view.system.rolls.get(played.roll)
        outcome = rules.outcome(played.result.outcome) if rules else None
        headline = self._words(
            (outcome.headline or outcome.label) if outcome else played.result.outcome, 24, bold=True
        )
        headline.setProperty("tone", outcome.tone if outcome else None)
        headline.setWordWrap(False)
        dice = row(
            *(DieFace(die, round(52 * self._scale)) for die in played.result.dice[:14]),
            STRETCH,
            gap=4,
        )
        lines = (
            f"{who.name}, {played.title}" if who else "",
            played.result.detail,
            markup.plain(entry.data.get("narration", "")),
        )
        detail = self._words("\n".join(filter(None, lines)), 15, role="muted")
        return [holding(column(STRETCH, dice, headline, detail, STRETCH, gap=2))]

    def _member(self, view: PlayerView, record: Record) -> QWidget:
        sheet, lines = Sheet(view, record), []
        for reading in (sheet.read(field.id) for field in sheet.kind.tracks_at_table):
            if not reading.shown or not reading.text:
                continue
            name = self._words(reading.field.title, 14, role="muted")
            name.setWordWrap(False)
            name.setMinimumWidth(px(64 * self._scale))
            value: QWidget = self._words(reading.text, 14)
            if isinstance(reading.field, Track):
                value = Boxes(reading.field.title, reading.field.tone, round(17 * self._scale))
                value.show_value(reading.value, reading.high)
                value.setEnabled(False)
            lines.append(row(name, value, STRETCH))
        effects = " · ".join(map(lasting.words, record.values.get(lasting.FIELD, ())))
        under = [self._words(effects, 13, role="muted")] if effects else []
        return panel(self._words(record.name, 17, bold=True), *lines, *under, STRETCH, gap=2)
