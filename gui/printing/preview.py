"""The pages of a job, one under the other."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tablekeeper.gui.printing.job import Job
from tablekeeper.gui.theme import colours, px
from tablekeeper.gui.widgets.basics import styled


class Preview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.job: Job | None = None
        styled(self, "well").setAccessibleName("Preview of the printed pages")
        self.setFrameShape(self.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.verticalScrollBar().setSingleStep(px(30))

    def show_job(self, job: Job) -> None:
        self.job = job
        self.setAccessibleDescription(job.summary())
        self._measure()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.job is None:
            return
        with QPainter(self.viewport()) as painter:
            for number in range(max(1, len(self.job.pages))):
                paper = self._paper(number).translated(0, -self.verticalScrollBar().value())
                if paper.intersects(event.rect()):
                    painter.fillRect(paper.adjusted(-1, -1, 1, 2), QColor(colours().line))
                    painter.fillRect(paper, Qt.GlobalColor.white)
                    for page in self.job.pages[number : number + 1]:
                        painter.save()
                        painter.translate(paper.topLeft())
                        self.job.draw(
                            painter, page, paper.width() / self.job.layout.paper_size.width
                        )
                        painter.restore()

    def _paper(self, number: int) -> QRectF:
        assert self.job is not None
        size, margin = self.job.layout.paper_size, px(18)
        width = min(self.width() - 2 * margin - 10, 1100)
        height = width * size.height / size.width
        return QRectF(
            (self.viewport().width() - width) / 2,
            margin + number * (height + margin),
            width,
            height,
        )

    def _measure(self) -> None:
        if self.job:
            bottom = self._paper(max(1, len(self.job.pages))).top()
            self.verticalScrollBar().setRange(0, max(0, int(bottom) - self.viewport().height()))
            self.verticalScrollBar().setPageStep(self.viewport().height())
