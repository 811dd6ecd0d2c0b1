"""A record's picture at full width."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tablekeeper.gui import pictures
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import button
from tablekeeper.gui.widgets.identity import Portrait
from tablekeeper.gui.widgets.layouts import STRETCH, column, row


class PictureView(QWidget):
    """A whole picture, as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Picture")

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), min(px(280), self.image.height()) if self.image else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image:
            place = QRectF(
                0,
                0,
                *self.image.size()
                .scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                .toTuple(),
            )
            place.moveCenter(QRectF(self.rect()).center())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, self.image)


class PictureSection(QWidget):
    def __init__(self, model: SheetModel, portrait: Portrait) -> None:
        super().__init__()
        self._model = model
        self._picture: str | None = None
        self._view = PictureView()
        self._add = button("+ Picture", portrait.choose, "quiet")
        self.setLayout(column(self._view, row(self._add, STRETCH), gap=0))
        model.record_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        picture = self._model.record.picture if self._model.record else None
        if picture != self._picture:
            self._picture = picture
            self._view.image = pictures.image(self._model.session.campaign.picture(picture))
            self._view.updateGeometry()
            self._view.update()
        self._view.setVisible(picture is not None)
        self._add.setVisible(picture is None)
