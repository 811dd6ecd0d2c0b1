"""Cards laid out on pages, and those pages drawn on a preview, in a PDF or by a printer."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from tablekeeper.engine.cards.content import Card
from tablekeeper.engine.cards.layout import Layout, Page
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.files import replacing
from tablekeeper.engine.text import counted, listed
from tablekeeper.gui.printing.faces import faces
from tablekeeper.gui.printing.text import INK, MILLIMETRE, POINT

Progress = Callable[[int, int], None]
"""Told how many pages are done, of how many. It cancels the job by raising a refusal."""


class Job:
    def __init__(self, cards: Iterable[Card], layout: Layout) -> None:
        self.layout = layout
        self._size = QSizeF(layout.card_size.width, layout.card_size.height) * MILLIMETRE
        self.faces = [face for card in cards for face in faces(card, self._size)]
        self.pages = layout.pages(len(self.faces))

    @property
    def continued(self) -> list[str]:
        """The names of the cards whose text runs on to further ones."""
        return [face.card.title for face in self.faces if face.part.startswith("1/")]

    def summary(self) -> str:
        if not self.pages:
            return "Tick the cards that you want."
        total = f"{counted(len(self.faces), 'card')} on {counted(self.pages[-1].sheet, 'sheet')}."
        if not (names := self.continued):
            return f"{total} All text fits."
        who = listed(names) if len(names) <= 3 else f"{len(names)} of them"
        return f"{total} The text of {who} continues on a further card."

    def draw(self, painter: QPainter, page: Page, pixels_per_millimetre: float) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels_per_millimetre / MILLIMETRE, pixels_per_millimetre / MILLIMETRE)
        for slot in page.slots:
            painter.save()
            painter.translate(slot.x * MILLIMETRE, slot.y * MILLIMETRE)
            if slot.upside_down:
                painter.translate(self._size.width(), self._size.height())
                painter.rotate(180)
            face = self.faces[slot.card]
            (face.draw_back if slot.back else face.draw)(painter)
            painter.restore()
        painter.setPen(QPen(INK, 0.4 * POINT))
        for mark in page.marks:
            painter.drawLine(QLineF(*(length * MILLIMETRE for length in mark)))
        painter.restore()

    def set_up(self, device: QPagedPaintDevice) -> None:
        paper = self.layout.paper_size
        size = QPageSize(QSizeF(paper.width, paper.height), QPageSize.Unit.Millimeter)
        layout = QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF())
        layout.setMode(QPageLayout.Mode.FullPageMode)
        device.setPageLayout(layout)

    def send(self, device: QPagedPaintDevice, progress: Progress | None = None) -> None:
        if not self.pages:
            raise Refusal("There is nothing to print: no card is ticked.")
        painter = QPainter()
        if not painter.begin(device):
            raise Refusal("The printer would not start the job.")
        try:
            for number, page in enumerate(self.pages):
                if progress:
                    progress(number, len(self.pages))
                if number and not device.newPage():
                    raise Refusal("The printer stopped in the middle of the job.")
                self.draw(painter, page, device.logicalDpiX() / 25.4)
        finally:
            painter.end()

    def save_pdf(self, path: Path, title: str, progress: Progress | None = None) -> None:
        """An earlier file at `path` stays whole until the new one is."""
        with replacing(path) as draft:
            buffer = QBuffer()
            buffer.open(QIODevice.OpenModeFlag.WriteOnly)
            writer = QPdfWriter(buffer)
            writer.setTitle(title)
            writer.setCreator("Tablekeeper")
            self.set_up(writer)
            self.send(writer, progress)
            draft.write_bytes(buffer.data().data())
