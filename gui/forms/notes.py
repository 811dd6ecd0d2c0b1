"""A box of Markdown with [[links]]: formatted at rest, and its source while it is edited."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QTextCharFormat,
)
from PySide6.QtWidgets import QSizePolicy, QTextEdit, QWidget

from tablekeeper.engine.model import markup, note_edits
from tablekeeper.engine.rules.story import rollable
from tablekeeper.gui.forms import link_preview, links, note_keys, tick_boxes
from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.focus import scroll_to_part
from tablekeeper.gui.kit.inputs import passes_undo
from tablekeeper.gui.kit.keys import ENTER
from tablekeeper.gui.kit.theme import colours, px
from tablekeeper.gui.kit.wrapping import AutoWrap
from tablekeeper.gui.session import Session

_RETURNING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


def note_style() -> str:
    palette = colours()
    return (
        f"a {{ color: {palette.blue}; text-decoration: none; }}"
        f"a.missing {{ color: {palette.red}; text-decoration: underline; }}"
        f"a.rolls {{ color: {palette.amber}; text-decoration: underline; }}"
        f"p, ul, ol {{ margin-top: 0; margin-bottom: {px(6)}px; }}"
        f"ul, ol {{ -qt-list-indent: 0; margin-left: {px(18)}px; }}"
        "li.checked, li.unchecked { list-style-type: disc; }"  # or the box is drawn round a number
        f"h1, h2, h3, h4 {{ font-size: large; margin: {px(4)}px 0; }}"
        f"blockquote {{ color: {palette.muted}; margin: 0 {px(14)}px; }}"
        f"th, td {{ padding: 1px {px(8)}px; }}"
    )


class NoteBox(QTextEdit):
    """A box of Markdown that is as tall as its text."""

    edited = Signal()
    left = Signal()
    ticked = Signal(str)
    """A tick box has been clicked. This is the source as it should now be."""

    def __init__(self, session: Session, *, long: bool) -> None:
        super().__init__()
        self.source = ""
        self.editing = False
        self.least_lines = 3 if long else 1
        self.rolls = False
        """Whether the dice and the tables that it names are rolled by a click."""
        self.passes_enter = False
        """Whether a short box leaves Enter to the list that it is in, or moves the focus on."""
        self._session = session
        self._mentions: Mapping[str, str | None] = {}
        self._long, self._filling, self._html = long, False, ""
        self.completer: links.LinkCompleter | None = None
        AutoWrap(self)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setMouseTracking(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(px(3))
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._changed)
        self.cursorPositionChanged.connect(self._follow_caret)
        theme.follow(self, self._recolour)
        link_preview.attach(session, self, self._record_at)

    def show_source(self, source: str, mentions: Mapping[str, str | None]) -> None:
        self._mentions = mentions
        if source != self.source or not self.editing:
            self.source = source
            self._fill()

    def sizeHint(self) -> QSize:
        least = self.fontMetrics().lineSpacing() * self.least_lines + px(6)
        return QSize(px(120), max(least, round(self.document().size().height())) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(40), self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            if self.editing and note_keys.emphasis_mark(event):
                event.accept()
                return True
            if passes_undo(
                event,
                can_undo=self.editing and self.document().isUndoAvailable(),
                can_redo=self.editing and self.document().isRedoAvailable(),
            ):
                return False
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Start editing, unless the focus only returns, or a click is about to say what to do."""
        if event.reason() not in (*_RETURNING, Qt.FocusReason.MouseFocusReason):
            self._edit()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()
        if event.reason() not in _RETURNING:
            self._rest()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if anchor := self._anchor(event.position().toPoint()):
            self.clearFocus()  # or coming back to this page would start editing
            links.follow(self._session, anchor, self, event.globalPosition().toPoint())
            return
        if self._tick(event):
            return
        self._edit()
        super().mousePressEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._follow_link_at_cursor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.editing:
            super().mouseDoubleClickEvent(event)
        else:
            self._tick(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.editing:  # at rest, Qt would tick a box on the screen alone
            super().mouseReleaseEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.editing:
            super().mouseMoveEvent(event)
        shapes, point = Qt.CursorShape, event.position().toPoint()
        clickable = self._anchor(point) or tick_boxes.number_at(self, point) is not None
        self.viewport().setCursor(shapes.PointingHandCursor if clickable else shapes.IBeamCursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == event.Reason.Keyboard:
            self._edit()
        if self.editing:
            super().contextMenuEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString() or event.preeditString():
            self._edit()
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.editing and event.key() in (*_MODIFIERS, Qt.Key.Key_Escape):
            event.ignore()
            return
        self._edit()
        keys, modifiers = Qt.KeyboardModifier, event.modifiers()
        if self.completer and self.completer.takes(event):
            event.ignore()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
            self._rest()
        elif mark := note_keys.emphasis_mark(event):
            note_keys.emphasise(self, self.source, mark)
        elif event.key() in ENTER and modifiers & keys.ControlModifier:
            self._follow_link_at_cursor()
        elif event.key() in ENTER and not self._long and not modifiers & keys.ShiftModifier:
            if self.passes_enter:
                event.ignore()
            else:
                self.focusNextChild()
        else:
            plain_enter = event.key() in ENTER and not modifiers & keys.ShiftModifier
            if not (plain_enter and note_keys.continue_list(self, self.source)):
                super().keyPressEvent(event)
            if self.completer or "[[" in self.source:
                self.completer = self.completer or links.LinkCompleter(self._session, self)
                self.completer.offer(typing=bool(event.text()))

    def _anchor(self, point: QPoint) -> str:
        return "" if self.editing else self.anchorAt(point)

    def _record_at(self, point: QPoint) -> str | None:
        """Return the record whose link is at a point, in the formatted text or in the source."""
        if not self.editing:
            scheme, _, record_id = self.anchorAt(point).partition(":")
            return record_id if scheme == "record" else None
        position = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        block = self.document().findBlock(position)
        at = note_keys.index_at(block.text(), position - block.position())
        links = (it for it in markup.LINK.finditer(block.text()) if it.start() <= at < it.end())
        return next((self._resolve(markup.key(link)) for link in links), None)

    def _tick(self, event: QMouseEvent) -> bool:
        """Toggle the tick box that has been clicked, and say whether there is one."""
        number = tick_boxes.number_at(self, event.position().toPoint())
        if number is None or event.button() != Qt.MouseButton.LeftButton:
            return False
        self.ticked.emit(note_edits.toggle_tick(self.source, number))
        return True

    def _resolve(self, key: str) -> str | None:
        if key in self._mentions:
            return self._mentions[key]
        return target.id if (target := self._session.campaign.linked(None, key)) else None

    def _follow_link_at_cursor(self) -> None:
        cursor = self.textCursor()
        for link in markup.LINK.finditer(cursor.block().text()):
            if link.start() <= cursor.positionInBlock() <= link.end() + 2:
                target = self._resolve(markup.key(link))
                anchor = (
                    f"record:{target}" if target else f"missing:{markup.split(link['name'])[0]}"
                )
                links.follow(
                    self._session, anchor, self, self.mapToGlobal(self.cursorRect().bottomLeft())
                )
                return

    def _edit(self) -> None:
        if not self.editing:
            self.editing = True
            self._fill()

    def _rest(self) -> None:
        self.editing = False
        self._fill()

    def _changed(self) -> None:
        if self.editing and not self._filling:
            # toPlainText would turn every no-break space into an ordinary one.
            text = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
            if text != self.source:
                self.source = text
                self.edited.emit()

    def _follow_caret(self) -> None:
        """Scroll the page to the caret: the box is as tall as its text, and never scrolls."""
        if self.editing and not self._filling and self.hasFocus():
            QTimer.singleShot(0, self, lambda: scroll_to_part(self, self.cursorRect()))

    def _recolour(self) -> None:
        self.document().setDefaultStyleSheet(note_style())
        if self._html:
            self._html = ""
            self._fill()

    def _fill(self) -> None:
        if self.cursorWidth() != self.editing:
            self.setCursorWidth(int(self.editing))
        at_rest = not self.editing and self.source.strip() and not self._session.closed
        html = markup.html(self.source, self._resolve) if at_rest else ""
        if html and self.rolls:
            tables = {each.id: each.name for each in self._session.campaign.listing("table")}
            html = rollable.marked(html, tables)
        if html == self._html and (html or (not self.editing and self.document().isEmpty())):
            return
        self._filling, self._html = True, html
        if html:
            self.setHtml(html)
        else:
            self.clear()
            self.setCurrentCharFormat(QTextCharFormat())
        if self.editing:
            self.setPlainText(self.source)
            self.moveCursor(self.textCursor().MoveOperation.End)
        self._filling = False


def pass_enter_on(within: QWidget) -> None:
    """Make the short notes inside a widget leave Enter to it, as a line edit does."""
    for box in within.findChildren(NoteBox):
        box.passes_enter = True
