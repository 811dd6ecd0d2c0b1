"""Tells what else an edit changed, or what stands in the way of one."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tablekeeper.gui.kit.controls import icon_button, label, restyle
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row, scrolling
from tablekeeper.gui.kit.theme import px


class Report(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words = label(wrap=True)
        close = column(icon_button("close", "Put this report away", self.hide), STRETCH)
        body = row((scrolling(column(self.words, STRETCH)), 1), close, gap=4, margin=8)
        self.setLayout(column(holding(body, "well")))
        self.hide()

    @property
    def is_a_refusal(self) -> bool:
        return not self.isHidden() and self.words.property("tone") == "red"

    def tell(self, lines: Sequence[str], *, refused: bool = False) -> None:
        self.words.setText("\n".join(it if refused or not lines[1:] else f"• {it}" for it in lines))
        restyle(self.words, "tone", "red" if refused else None)
        self.setVisible(bool(lines))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Be tall enough for every word, up to most of the window's height."""
        wanted = self.words.heightForWidth(max(px(100), self.width() - px(64))) + px(24)
        self.setFixedHeight(max(px(48), min(wanted, self.window().height() * 3 // 5)))
