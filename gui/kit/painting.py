"""What painted lists and tiles have in common."""

import math
from collections.abc import Callable, Hashable

from PySide6 import QtWidgets
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap, QStaticText
from PySide6.QtWidgets import (
    QStyleOptionViewItem,
    QWidget,
)

from tablekeeper.gui.kit.graphics.drawing import draw_icon
from tablekeeper.gui.kit.theme import colours, px

_MOST_LINES, _LONGEST, _MOST_PICTURES = 1_000, 1_000, 200
_WIDEST, _ELLIPSIS = 10_000, Qt.TextElideMode.ElideRight


def draw_line(
    painter: QPainter, rect: QRectF, text: str, face: QFont, colour: QColor | str
) -> None:
    """Draw one line of text, cut short with an ellipsis."""
    _draw(painter, rect, _shaped(text, face, int(rect.width()), wraps=False), face, colour)


def draw_paragraph(
    painter: QPainter, rect: QRectF, text: str, face: QFont, colour: QColor | str
) -> None:
    """Draw a few words over as many lines as they need, halfway down a rectangle."""
    _draw(painter, rect, _shaped(text, face, int(rect.width()), wraps=True), face, colour)


def paragraph_height(text: str, face: QFont, width: int) -> int:
    return _shaped(text, face, width, wraps=True)[1] if text else 0


def text_width(text: str, face: QFont) -> int:
    return math.ceil(_shaped(text, face, _WIDEST, wraps=False)[0].size().width()) + 1


def _draw(
    painter: QPainter, rect: QRectF, shaped: "_Shaped", face: QFont, colour: QColor | str
) -> None:
    painter.setFont(face)
    painter.setPen(QColor(colour))
    words, height = shaped
    painter.drawStaticText(QPointF(rect.left(), rect.top() + (rect.height() - height) / 2), words)


_Shaped = tuple[QStaticText, int]
"""Text that is ready to draw, and its height."""
_lines: dict[tuple[str, int, int, bool], _Shaped] = {}


def _shaped(text: str, face: QFont, width: int, *, wraps: bool) -> _Shaped:
    """Return text that is cut or wrapped to fit. It is kept, as shaping is most of drawing."""
    if (found := _lines.get(key := (text, hash(face), width, wraps))) is None:
        if len(_lines) > _MOST_LINES:
            _lines.clear()
        metrics, line = QFontMetrics(face), " ".join(text[:_LONGEST].splitlines())
        words = QStaticText(line if wraps else metrics.elidedText(line, _ELLIPSIS, width))
        words.setTextFormat(Qt.TextFormat.PlainText)
        if wraps:
            words.setTextWidth(max(1, width))
        words.prepare(font=face)
        height = math.ceil(words.size().height()) if wraps else metrics.height()
        found = _lines[key] = words, height
    return found


_pictures: dict[object, QPixmap] = {}


def paint_cached(
    widget: QWidget, key: Hashable, draw: Callable[[QPainter], object], opacity: float = 1
) -> None:
    """Paint a small widget from a picture, which `draw` makes once for each `key`.

    The key holds all that is drawn, besides the widget's class and size and the theme.
    """
    width, height, ratio = widget.width(), widget.height(), widget.devicePixelRatioF()
    whole = key, type(widget), width, height, ratio, colours().text, px(100)
    if (picture := _pictures.get(whole)) is None:
        if len(_pictures) >= _MOST_PICTURES:
            del _pictures[next(iter(_pictures))]
        picture = _pictures[whole] = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(widget.font())
            draw(painter)
    with QPainter(widget) as painter:
        if opacity < 1:
            painter.setOpacity(opacity)
        painter.drawPixmap(0, 0, picture)


def draw_selection(painter: QPainter, option: QStyleOptionViewItem, rect: QRectF) -> None:
    """Mark a list's line if it is selected, has the keyboard or is under the pointer."""
    state, flags = option.state, QtWidgets.QStyle.StateFlag
    selected, focused = bool(state & flags.State_Selected), bool(state & flags.State_HasFocus)
    if selected or focused or state & flags.State_MouseOver:
        draw_highlight(painter, rect, selected=selected, focused=focused)


def draw_highlight(painter: QPainter, rect: QRectF, *, selected: bool, focused: bool) -> None:
    palette = colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(palette.edge if focused else Qt.GlobalColor.transparent))
    painter.setBrush(QColor(palette.raised) if selected else palette.tint("grey", 0.05))
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), px(6), px(6))


def draw_check(painter: QPainter, box: QRectF, *, checked: bool) -> None:
    palette = colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(palette.amber if checked else palette.edge))
    painter.setBrush(QColor(palette.amber if checked else Qt.GlobalColor.transparent))
    painter.drawRoundedRect(box, px(4), px(4))
    if checked:
        draw_icon(painter, "check", box, palette.panel)
