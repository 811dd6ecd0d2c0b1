"""A handout on the player screen, as the letter, notice or telegram that it is on paper."""

from PySide6.QtCore import QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablekeeper.engine.cards import styles, table_pieces
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.paper import props
from tablekeeper.gui.paper.ink import BLACK, FAINT, MILLIMETRE
from tablekeeper.gui.paper.props import PropPage
from tablekeeper.gui.paper.stock import Stock
from tablekeeper.gui.paper.text import words

_SCREEN = 250 * MILLIMETRE
"""The length of paper that the whole screen's height stands for."""
_LEAST_SIDE = 150 * MILLIMETRE
_GAP = 6 * MILLIMETRE
_WIDEST = 1.4
"""A sheet's width over its height. A place that is wider can take two sheets."""
_SIZES = (44, 38, 34, 30, 28, 26, 24, 22)
_SMALLEST = 20
"""About a 35th of the screen's height, which still reads across a table."""


class PropView(QWidget):
    """Keeps its picture until its size or its page changes. Make a new one for a changed prop."""

    def __init__(self, view: PlayerView, record: Record) -> None:
        super().__init__()
        self._prop, self._style = table_pieces.prop(Sheet(view, record)), styles.find(view)
        self._set_for: tuple[QSize, int] | None = None
        self._picture: QPixmap | None = None
        self._spreads: list[list[PropPage]] = []
        self._scale, self._turned = 1.0, 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(record.name)
        self.setAccessibleDescription(markup.plain(record["notes"]))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(200))

    def spreads(self) -> list[list[PropPage]]:
        """Return the sheets that are in view together, for each turn of the page."""
        if (place := (self.size(), self.window().height())) != self._set_for:
            self._set_for, self._picture = place, None
            self._scale = min(place[1] / _SCREEN, min(self.width(), self.height()) / _LEAST_SIDE)
            self._spreads = self._set(self.width() / self._scale, self.height() / self._scale)
        return self._spreads

    def in_view(self) -> list[PropPage]:
        spreads = self.spreads()
        return spreads[self._turned % len(spreads)]

    def turn(self) -> None:
        """Show the next sheets or, after the last, the first."""
        self._turned, self._picture = self._turned + 1, None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.turn()

    def paintEvent(self, event: QPaintEvent) -> None:
        sheets = self.in_view()
        if self._picture is None or self._picture.devicePixelRatio() != self.devicePixelRatioF():
            self._picture = self._drawn(sheets)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _set(self, width: float, height: float) -> list[list[PropPage]]:
        whole = Stock(min(width, _WIDEST * height), height, self._style, page=True)
        half = whole._replace(width=min((width - _GAP) / 2, whole.width))
        if width < _WIDEST * height or half.width < _LEAST_SIDE:
            return [[each] for each in props.filling(self._prop, whole, (*_SIZES, _SMALLEST))]
        if len(made := props.filling(self._prop, whole, _SIZES)) > 1:
            made = props.filling(self._prop, half, (*_SIZES, _SMALLEST), 2)
        return [made[start : start + 2] for start in range(0, len(made), 2)]

    def _drawn(self, sheets: list[PropPage]) -> QPixmap:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        width, height = sheets[0].size
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(self._scale, self._scale)
            spare = self.width() / self._scale - len(sheets) * (width + _GAP) + _GAP
            painter.translate(spare / 2, 0)
            for sheet in sheets:
                painter.save()
                painter.setClipRect(QRectF(0, 0, width, height))
                sheet.draw(painter, QMarginsF())
                painter.setPen(QPen(FAINT, 0.6 * MILLIMETRE))  # or pale paper has no edge
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(0, 0, width, height))
                if len(self._spreads) > 1:
                    number = words(sheet.part, 16, bold=True)
                    painter.setPen(BLACK)
                    number.draw(painter, (width - number.width) / 2, height - 8.5 * MILLIMETRE)
                painter.restore()
                painter.translate(width + _GAP, 0)
        return picture
