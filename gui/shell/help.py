"""The manual and the About box."""

import re
from importlib import resources

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from tablekeeper.engine import __version__
from tablekeeper.engine.rules import markup
from tablekeeper.gui import drawing
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import STRETCH, button, column, label, row
from tablekeeper.gui.widgets.notes import note_style


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tablekeeper manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(px(780), parent.width()), parent.height() * 9 // 10)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Manual")
        self.page.document().setDocumentMargin(px(18))
        self.page.document().setDefaultStyleSheet(
            note_style() + "h1 { font-size: xx-large; } table { margin-bottom: 12px; }"
        )
        self.page.anchorClicked.connect(self._follow)
        contents = button("Contents", lambda: self.show_topic("README"))
        self.setLayout(
            column(self.page, row(contents, STRETCH, button("Close", self.close)), margin=10)
        )

    def show_topic(self, topic: str) -> None:
        folder = resources.files("tablekeeper.resources") / "manual"
        file = folder / f"{topic}.md"
        text = (file if file.is_file() else folder / "README.md").read_text("utf-8")
        # Its pictures are of the window, which whoever reads it here has before them.
        self.page.setHtml(markup.html(re.sub(r"(?m)^!\[.*\)$", "", text), breaks=False))

    def _follow(self, url: QUrl) -> None:
        self.show_topic(url.fileName().removesuffix(".md"))


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        from tablekeeper.gui import notices

        super().__init__(parent)
        self.setWindowTitle("About Tablekeeper")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(px(900), parent.width()), min(px(600), parent.height() * 9 // 10))
        icon = label()
        icon.setPixmap(QIcon(drawing.pixmap("tablekeeper", size=256)).pixmap(px(64)))
        words = column(
            label(f"Tablekeeper {__version__}", "title"),
            label(
                "An offline character and mission manager for game masters. "
                "It is unofficial: no game's publisher made or endorses it.",
                "muted",
                wrap=True,
            ),
            gap=2,
        )
        found = notices.read()
        self.notice = QTextBrowser()
        self.notice.setAccessibleName("Licence notice")
        self.notice.document().setDocumentMargin(px(10))
        self.titles = QListWidget()
        self.titles.setObjectName("completions")
        self.titles.setAccessibleName("What Tablekeeper is made with")
        self.titles.setFixedWidth(px(230))
        self.titles.addItems(list(found))
        self.titles.currentTextChanged.connect(lambda title: self.notice.setPlainText(found[title]))
        self.titles.setCurrentRow(0)
        self.setLayout(
            column(
                row(icon, (words, 1), gap=14),
                label("Made with the work of others", "heading"),
                (row(self.titles, (self.notice, 1)), 1),
                row(STRETCH, button("Close", self.close)),
                margin=14,
            )
        )
        self.titles.setFocus()


def show_manual(parent: QWidget, topic: str) -> None:
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show_topic(topic)
    manual.show()
    manual.raise_()


def show_about(parent: QWidget) -> None:
    about = parent.findChild(About) or About(parent)
    about.show()
    about.raise_()
