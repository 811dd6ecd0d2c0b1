"""A strip across the top of the window, for what stays wrong until something is done."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.controls import announce, button, label
from tablekeeper.gui.kit.layouts import column, discard, holding, row
from tablekeeper.gui.kit.theme import colours, px

Choices = Mapping[str, Callable[[], object]]


def _style(tone: str) -> str:
    fill, line = colours().tint(tone, 0.14).name(), colours().tone(tone).name()
    return f"#strip {{ background: {fill}; border-bottom: 1px solid {line}; }}"


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._strips: dict[str, tuple[str, QFrame]] = {}
        self._column = column(gap=0)
        self.setLayout(self._column)

    @property
    def text(self) -> str:
        return "\n".join(words for words, _ in self._strips.values())

    def say(self, topic: str, words: str, tone: str, choices: Choices) -> None:
        """Show a message in place of the last one on its topic."""
        if topic in self._strips and self._strips[topic][0] == words:
            return
        self.drop(topic)
        text = label(words, wrap=True)
        line = row((text, 1), *(button(name, run) for name, run in choices.items()))
        line.setContentsMargins(px(14), px(8), px(12), px(8))
        strip = holding(line)
        strip.setObjectName("strip")
        theme.follow(strip, lambda: strip.setStyleSheet(_style(tone)))
        self._strips[topic] = words, strip
        self._column.addWidget(strip)
        strip.show()
        announce(text, words)

    def dismissal(self, topic: str) -> Choices:
        return {"Dismiss": partial(self.drop, topic)}

    def drop(self, topic: str) -> None:
        if topic in self._strips:
            discard(self._strips.pop(topic)[1])

    def clear(self) -> None:
        for topic in list(self._strips):
            self.drop(topic)
