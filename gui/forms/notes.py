"""A box of Markdown with [[links]]: formatted at rest, and its source while it has the focus."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QFocusEvent, QKeyEvent, QMouseEvent, QTextCharFormat
from PySide6.QtWidgets import QSizePolicy, QTextEdit, QWidget

from tablekeeper.engine.model import markup
from tablekeeper.gui.forms.links import LinkCompleter, follow
from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.focus import scroll_to_part
from tablekeeper.gui.kit.inputs import passes_undo
from tablekeeper.gui.kit.keys import ENTER
from tablekeeper.gui.kit.theme import colours, px
from tablekeeper.gui.kit.wrapping import AutoWrap
from tablekeeper.gui.session import Session


def note_style() -> str:
    palette = colours()
    return (
        f"a {{ color: {palette.blue}; text-decoration: none; }}"
        f"a.missing {{ color: {palette.red}; text-decoration: underline; }}"
        f"p, ul, ol {{ margin-top: 0; margin-bottom: {px(6)}px; }}"
        f"ul, ol {{ -qt-list-indent: 0; margin-left: {px(18)}px; }}"
        f"h1, h2, h3, h4 {{ font-size: large; margin: {px(4)}px 0; }}"
        f"blockquote {{ color: {palette.muted}; margin: 0 {px(14)}px; }}"
        f"th, td {{ padding: 1px {px(8)}px; }}"
    )


class NoteBox(QTextEdit):
    """A box of Markdown that is as tall as its text."""

    edited = Signal()
    left = Signal()

    def __init__(self, session: Session, *, long: bool) -> None:
        super().__init__()
        self.source = ""
        self.editing = False
        self.least_lines = 3 if long else 1
        self.passes_enter = False
        """Whether a short box leaves Enter to the list that it is in, or moves the focus on."""
        self._session = session
        self._mentions: Mapping[str, str | None] = {}
        self._long, self._filling, self._html = long, False, ""
        self.completer: LinkCompleter | None = None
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
        if event.type() == QEvent.Type.ShortcutOverride and passes_undo(
            event,
            can_undo=self.document().isUndoAvailable(),
            can_redo=self.document().isRedoAvailable(),
        ):
            return False
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Start editing, unless the focus comes from a click on a link, which is followed."""
        by_mouse = event.reason() == Qt.FocusReason.MouseFocusReason
        if not (by_mouse and self._anchor(self.viewport().mapFromGlobal(QCursor.pos()))):
            self._edit()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self.editing = False
            self._fill()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if anchor := self._anchor(event.position().toPoint()):
            follow(self._session, anchor, self, event.globalPosition().toPoint())
            return
        self._edit()
        super().mousePressEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._follow_link_at_cursor()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes, over_link = Qt.CursorShape, self._anchor(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if over_link else shapes.IBeamCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._edit()
        keys, modifiers = Qt.KeyboardModifier, event.modifiers()
        if self.completer and self.completer.takes(event):
            event.ignore()
        elif event.key() in ENTER and modifiers & keys.ControlModifier:
            self._follow_link_at_cursor()
        elif event.key() in ENTER and not self._long and not modifiers & keys.ShiftModifier:
            if self.passes_enter:
                event.ignore()
            else:
                self.focusNextChild()
        else:
            super().keyPressEvent(event)
            if self.completer or "[[" in self.source:
                self.completer = self.completer or LinkCompleter(self._session, self)
                self.completer.offer(typing=bool(event.text()))

    def _anchor(self, point: QPoint) -> str:
        return "" if self.editing else self.anchorAt(point)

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
                follow(
                    self._session, anchor, self, self.mapToGlobal(self.cursorRect().bottomLeft())
                )
                return

    def _edit(self) -> None:
        if not self.editing:
            self.editing = True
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
        at_rest = not self.editing and self.source.strip() and not self._session.closed
        html = markup.html(self.source, self._resolve) if at_rest else ""
        if html == self._html and (html or (not self.editing and self.document().isEmpty())):
            return
        self._filling, self._html = True, html
        self.clear()
        self.setCurrentCharFormat(QTextCharFormat())
        if html:
            self.setHtml(html)
        elif self.editing:
            self.setPlainText(self.source)
            self.moveCursor(self.textCursor().MoveOperation.End)
        self._filling = False


def pass_enter_on(within: QWidget) -> None:
    """Make the short notes inside a widget leave Enter to it, as a line edit does."""
    for box in within.findChildren(NoteBox):
        box.passes_enter = True
