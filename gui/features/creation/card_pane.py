"""The card of whoever is being built, as it would print, over their chances of success."""

from PySide6.QtCore import QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from tablekeeper.engine.base.text import percent
from tablekeeper.engine.cards import content
from tablekeeper.engine.cards.placement.layout import Layout
from tablekeeper.engine.model.card_style import Style
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.gui.features.creation.bars import Bar, Bars
from tablekeeper.gui.kit.controls import label, set_tip
from tablekeeper.gui.kit.layouts import STRETCH, column, panel, row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import colours, px
from tablekeeper.gui.paper.ink import WHITE
from tablekeeper.gui.paper.job import Job
from tablekeeper.gui.paper.stock import Printed


class CardFace(QAbstractButton):
    """One side of a card. A click turns it over."""

    def __init__(self) -> None:
        super().__init__()
        self.sides: list[Printed] = []
        self.side = 0
        self.setAccessibleName("Turn the card over")
        set_tip(self, "Click to turn it over")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(168))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.sides:
            return
        side = self.sides[self.side % len(self.sides)]
        width, height = side.size
        scale = min((self.width() - 2) / width, (self.height() - 2) / height)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            paper = QRectF((self.width() - width * scale) / 2, 1, width * scale, height * scale)
            painter.setPen(QColor(colours().text if self.hasFocus() else colours().line))
            painter.setBrush(WHITE)
            painter.drawRect(paper)
            painter.setClipRect(paper)
            painter.translate(paper.topLeft())
            painter.scale(scale, scale)
            side.draw(painter, QMarginsF())


class CardPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.face, self.chances = CardFace(), Bars("Chance of success")
        self._which = label(role="footnote")
        self.face.clicked.connect(self._turn)
        self._odds = panel(label("Chance of success", "heading"), self.chances, gap=4, margin=10)
        set_tip(self._odds, "At the usual difficulty: the best few, and the worst")
        card = panel(
            row(label("Their card", "heading"), STRETCH, self._which), (self.face, 1), margin=10
        )
        self.setLayout(column((card, 1), self._odds, gap=10))

    def show_sheet(self, sheet: Sheet, style: Style, chances: list[tuple[str, float]]) -> None:
        cards = content.cards(sheet.reader, sheet.record, style=style)
        self.face.sides = Job(cards, Layout(), style=style).faces
        self._show_side()
        self.chances.show_bars([Bar(name, it, percent(it), "blue") for name, it in chances])
        set_shown(self._odds, bool(chances))

    def _turn(self) -> None:
        self.face.side += 1
        self._show_side()

    def _show_side(self) -> None:
        count = len(self.face.sides)
        self._which.setText(f"Side {self.face.side % count + 1} of {count}" * (count > 1))
        self.face.update()
