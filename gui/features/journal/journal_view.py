"""The journal's lines, in which names are links."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tablekeeper.engine.actions import journal
from tablekeeper.engine.model.fields import Text
from tablekeeper.engine.model.records import Values
from tablekeeper.gui.forms import link_preview, question_popover
from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import viewport_of
from tablekeeper.gui.kit.menus import add_action, popup_menu
from tablekeeper.gui.kit.painting import draw_selection
from tablekeeper.gui.kit.rows_model import Index
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.kit.wrapping import wrap_mode
from tablekeeper.gui.models.journal import JournalLine, JournalModel
from tablekeeper.gui.session import Session

NARRATION = Text(id="narration", hint="Add a line of narration…")


def _length(text: str) -> int:
    """Return the text's length in UTF-16 units, which is how Qt counts."""
    return len(text.encode("utf-16-le")) // 2


class _Lines(QStyledItemDelegate):
    def __init__(self, view: "JournalView") -> None:
        super().__init__(view)
        self._view = view
        self._laid: dict[JournalLine, tuple[QTextLayout, QSize]] = {}
        self._width = 0
        self._viewport = viewport_of(view)
        theme.follow(self, lambda: self._laid.clear())

    def laid_out(self, index: Index) -> tuple[QTextLayout, QSize]:
        rows, width = self._view.lines.rows, self._viewport.width()
        if width != self._width or len(self._laid) > 2 * len(rows):
            self._width, self._laid = width, {}
        if (laid := self._laid.get(line := rows[index.row()])) is None:
            text = _lay_out(line, width - px(4), self._view.text_size)
            laid = self._laid[line] = text, QSize(px(60), int(text.boundingRect().height()) + px(8))
        return laid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.laid_out(index)[1]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect
        if self._view.hasFocus() and index == self._view.currentIndex():
            painter.save()
            draw_selection(painter, option, QRectF(rect))
            painter.restore()
        self.laid_out(index)[0].draw(painter, QPointF(rect.x() + px(2), rect.y() + px(4)))


def _lay_out(line: JournalLine, width: int, size: int) -> QTextLayout:
    palette = colours()
    runs = [(f"{line.time}  ", palette.muted)]
    runs += [(span.text, palette.blue if span.record else palette.text) for span in line.spans]
    layout = QTextLayout("".join(text for text, _ in runs).replace("\n", "\u2028"), font(size))
    wrapping = QTextOption()
    wrapping.setWrapMode(wrap_mode(layout.text()))
    layout.setTextOption(wrapping)
    formats, start = [], 0
    for text, colour in runs:
        look = QTextCharFormat()
        look.setForeground(QColor(colour))
        formats.append(run := QTextLayout.FormatRange())
        run.start, run.length, run.format = start, _length(text), look
        start += _length(text)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)  # or each paint would shape the text again
    layout.beginLayout()
    top = 0.0
    while (text_line := layout.createLine()).isValid():
        text_line.setLineWidth(max(width, px(60)))
        text_line.setPosition(QPointF(0, top))
        top += text_line.height() + 1
    layout.endLayout()
    return layout


class JournalView(QListView):
    def __init__(self, session: Session, text_size: int = 12) -> None:
        super().__init__()
        self.text_size = text_size
        self.lines = JournalModel(session, self)
        self._delegate = _Lines(self)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Journal")
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setModel(self.lines)  # last, or each setting would lay the lines out
        self.lines.dataChanged.connect(self.scheduleDelayedItemsLayout)
        self.lines.shown.connect(self._lay_out_now)  # so that it is painted with the rest
        self.activated.connect(self._go_to_first_name)
        link_preview.attach(session, self, self._name_at)

    def _lay_out_now(self) -> None:
        if self.isVisible():
            self.executeDelayedItemsLayout()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.PointingHandCursor
            if self._name_at(event.position().toPoint())
            else shapes.ArrowCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            record_id := self._name_at(event.position().toPoint())
        ):
            self.lines.session.record_wanted.emit(record_id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == event.Reason.Mouse
        index, session = (
            self.indexAt(event.pos()) if by_mouse else self.currentIndex(),
            self.lines.session,
        )
        if (
            not index.isValid()
            or (entry := session.campaign.entry(self.lines.rows[index.row()].id)) is None
        ):
            return
        menu, secret = popup_menu(self), bool(entry.data.get("secret"))
        if entry.kind == "roll":
            field = replace(NARRATION, default=entry.data.get("narration", ""))

            def narrate(answers: Values) -> bool:
                return session.succeeds(journal.narrate, entry.id, answers[field.id])

            add_action(
                menu,
                "Narrate…",
                lambda: question_popover.Questions(
                    session, self.window(), "Done", [field], narrate
                ),
            )
        add_action(
            menu,
            "GM only",
            lambda: session.run(journal.set_secret, entry.id, not secret),
            checked=secret,
        )
        add_action(
            menu,
            "Copy",
            lambda: QApplication.clipboard().setText(self.lines.text(self.lines.rows[index.row()])),
        )
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                words = "Rolls, ticks and changes to tracks are written here as they happen."
                painter.drawText(self.viewport().rect(), Qt.TextFlag.TextWordWrap, words)

    def _go_to_first_name(self, index: QModelIndex) -> None:
        if named := [span.record for span in self.lines.rows[index.row()].spans if span.record]:
            self.lines.session.record_wanted.emit(named[0])

    def _name_at(self, place: QPoint) -> str | None:
        index = self.indexAt(place)
        if not index.isValid():
            return None
        layout, line = self._delegate.laid_out(index)[0], self.lines.rows[index.row()]
        point = QPointF(place - self.visualRect(index).topLeft()) - QPointF(px(2), px(4))
        for text_line in map(layout.lineAt, range(layout.lineCount())):
            if text_line.naturalTextRect().contains(point):
                position = text_line.xToCursor(
                    point.x(), text_line.CursorPosition.CursorOnCharacter
                )
                position -= _length(f"{line.time}  ")
                for span in line.spans:
                    if 0 <= position < _length(span.text):
                        return span.record
                    position -= _length(span.text)
        return None


class JournalEntryBox(LineEdit):
    """A box that adds a line of free text to the journal."""

    def __init__(self, session: Session, place: str) -> None:
        super().__init__("New journal line", "Write a line, then Enter")
        self.setText(session.half_typed.get(place, ""))
        self.textChanged.connect(partial(session.half_typed.__setitem__, place))
        self._session = session
        self.secret = False
        self.returnPressed.connect(self._write)

    def _write(self) -> None:
        if self.text().strip() and self._session.succeeds(
            journal.note, self.text(), secret=self.secret
        ):
            self.setText("")
