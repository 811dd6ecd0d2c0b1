"""The designer's live preview: each side of one card, and the deck's back."""

from PySide6.QtCore import QMarginsF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.cards.blocks import Card
from tablekeeper.engine.cards.placement.layout import Layout
from tablekeeper.engine.model.card_style import Style
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.paper.ink import WHITE
from tablekeeper.gui.paper.job import Job
from tablekeeper.gui.paper.stock import Printed

_MOST_SIDES = 5


class Proof(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sides: list[Printed] = []
        self.setAccessibleName("Preview of the style")

    def show_card(self, cards: list[Card], style: Style, *, saving: bool, imprint: str) -> str:
        """Show a record's cards in a style, and return what the job says of how it fits."""
        job = Job(cards, Layout(reverse="emblem"), saving=saving, style=style, imprint=imprint)
        self.sides = job.faces[:_MOST_SIDES]
        self.update()
        count = len(job.faces)
        return "One side." if count == 1 else "Front and back." if count == 2 else f"{count} sides."

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(200))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.sides:
            return
        draws = [*(side.draw for side in self.sides), self.sides[0].draw_back]
        (width, height), gap = self.sides[0].size, 80

        def fit(across: int) -> float:
            down = -(-len(draws) // across)
            return min(self.width() / across / (width + gap), self.height() / down / (height + gap))

        across = max(range(1, len(draws) + 1), key=fit)
        scale = fit(across)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate((self.width() - scale * (across * (width + gap) - gap)) / 2, 0)
            painter.scale(scale, scale)
            for number, draw in enumerate(draws):
                painter.save()
                painter.translate(
                    number % across * (width + gap), number // across * (height + gap)
                )
                painter.fillRect(QRectF(0, 0, width, height), WHITE)
                draw(painter, QMarginsF())
                painter.restore()
