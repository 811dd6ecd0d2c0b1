"""The manual and the About box."""

from importlib import resources

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from tablekeeper.engine import __version__
from tablekeeper.engine.rules import markup
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import STRETCH, button, column, row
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
        self.page.setHtml(
            markup.html(
                (file if file.is_file() else folder / "README.md").read_text("utf-8"), breaks=False
            )
        )

    def _follow(self, url: QUrl) -> None:
        self.show_topic(url.fileName().removesuffix(".md"))


def show_manual(parent: QWidget, topic: str) -> None:
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show_topic(topic)
    manual.show()
    manual.raise_()


def show_about(parent: QWidget) -> None:
    QMessageBox.about(
        parent,
        "About Tablekeeper",
        f"Tablekeeper {__version__}\n\nAn offline character and mission manager for game masters. "
        "It is unofficial: no game's publisher made or endorses it.",
    )
