"""A record's name and portrait, both edited in place."""

from functools import partial
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QMimeData, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton

from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.pictures import MOST_ZOOM, Crop
from tablekeeper.gui.forms.editors.texts import SAVE_MILLISECONDS
from tablekeeper.gui.kit.controls import set_tip
from tablekeeper.gui.kit.graphics import drawing, pictures
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.menus import add_action, popup_menu
from tablekeeper.gui.kit.painting import paint_cached
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.models.sheet import SheetModel


class NameEdit(LineEdit):
    def __init__(self, model: SheetModel, role: str = "title") -> None:
        super().__init__("Name", "Name", role)
        self._model = model
        self._timer = QTimer(self, singleShot=True, interval=SAVE_MILLISECONDS)
        self._timer.timeout.connect(self._save_so_far)
        self.textEdited.connect(lambda: self._timer.isActive() or self._timer.start())
        self.editingFinished.connect(self._finish)
        model.session.flushing.connect(self._save_so_far)
        model.switching.connect(self._finish)
        model.record_changed.connect(self._show)
        self._saved, self._typing = "", False
        self._show()

    def start(self) -> None:
        self.setFocus()
        self.selectAll()

    def _save_so_far(self) -> None:
        """Save the name unless the box is empty, which in mid-retyping is no reason to complain."""
        if self.text().strip():
            self._save()

    def _save(self) -> None:
        self._timer.stop()
        if self._model.record and self.text() != self._saved:
            self._saved = self.text()
            self._typing = True
            self._model.session.run(records.rename, self._model.record.id, self.text(), typing=True)

    def _finish(self) -> None:
        self._save()
        if self._typing and (record := self._model.record):
            self._typing = False
            self._model.session.run(records.rename, record.id, record.name)
        self._saved = self._model.record.name if self._model.record else ""
        self.setText(self._saved)
        self.setCursorPosition(0)

    def _show(self) -> None:
        record = self._model.record
        if record and self.text() == self._saved and record.name != " ".join(self._saved.split()):
            self._saved = record.name
            self.setText(record.name)
            self.setCursorPosition(0)


def set_from_file(campaign: Campaign, record_id: str, path: Path) -> None:
    records.set_picture(campaign, record_id, pictures.load(path))


def _set_from_offer(campaign: Campaign, record_id: str, data: QMimeData) -> None:
    records.set_picture(campaign, record_id, pictures.offered(data))


class Portrait(QAbstractButton):
    """A record's picture, or its initials until there is one. Click it, or drop a picture on it."""

    def __init__(self, model: SheetModel, size: int = 52) -> None:
        super().__init__()
        self._model = model
        self._picture: str | None = None
        self._drawn: object = None
        self.image: QImage | None = None
        self.setFixedSize(px(size), px(size))
        self.setAcceptDrops(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Picture")
        set_tip(self, "Click to choose or crop a picture. Or drop one here, or paste one")
        self.clicked.connect(self._clicked)
        model.record_changed.connect(self._show)
        self._show()

    def choose(self) -> None:
        """Ask for a file. A popover that holds this closes meanwhile, so nothing of it is kept."""
        session, record = self._model.session, self._model.record
        window, start = self.window().parentWidget() or self, str(session.preferences.folder)
        path = QtWidgets.QFileDialog.getOpenFileName(
            window, "Choose a picture", start, pictures.FILTER
        )[0]
        if path and record:
            session.run(set_from_file, record.id, Path(path))

    def use_file(self, path: Path) -> None:
        if self._model.record:
            self._model.session.run(set_from_file, self._model.record.id, path)

    def take(self, data: QMimeData) -> None:
        """Use the picture that was dropped or copied."""
        if self._model.record:
            self._model.session.run(_set_from_offer, self._model.record.id, data)

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData())

    def crop(self) -> None:
        from tablekeeper.gui.forms.crop_popover import CropPopover

        if self._model.record and self.image:
            CropPopover(self._model.session, self._model.record, self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(pictures.is_offered(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take(event.mimeData())

    def paintEvent(self, event: QPaintEvent) -> None:
        if record := self._model.record:
            tone = self._model.session.campaign.system.kind(record.kind).spec.tone
            letters, crop = drawing.initials(record.name), Crop.of(record)
            drawn = tone, letters, self.image and self.image.cacheKey(), crop, self.hasFocus()
            paint_cached(self, drawn, partial(self._draw, tone, letters, crop))

    def _draw(self, tone: str | None, letters: str, crop: Crop, painter: QPainter) -> None:
        palette, rect = colours(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        painter.setPen(QColor(palette.text if self.hasFocus() else Qt.GlobalColor.transparent))
        painter.setBrush(palette.tint(tone, 0.16))
        painter.drawRoundedRect(rect, px(8), px(8))
        if self.image:
            drawing.draw_picture(painter, self.image, rect.adjusted(1, 1, -1, -1), px(7), crop)
        else:
            painter.setPen(palette.tone(tone))
            painter.setFont(font(round(19 * self.width() / px(52)), bold=True))
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, letters)

    def _show(self) -> None:
        picture = self._model.record.picture if self._model.record else None
        if picture != self._picture:
            self._picture = picture
            self.image = pictures.image(self._model.session.campaign.picture(picture))
            if self.image:
                self.image = self.image.scaled(
                    self.size() * MOST_ZOOM * self.devicePixelRatioF(),
                    Qt.AspectRatioMode.KeepAspectRatioByExpanding,
                    Qt.TransformationMode.SmoothTransformation,
                )
        drawn = (record := self._model.record) and (
            record.kind,
            record.name,
            picture,
            Crop.of(record),
        )
        if drawn != self._drawn:
            self._drawn = drawn
            self.update()

    def _clicked(self) -> None:
        copied = QGuiApplication.clipboard().mimeData()
        can_paste = copied is not None and pictures.is_offered(copied)
        if not (record := self._model.record) or not (record.picture or can_paste):
            self.choose()
            return
        menu, session = popup_menu(self), self._model.session
        if record.picture and records.can_crop(session.campaign):
            add_action(menu, "Crop…", self.crop)
        add_action(menu, f"Choose {'another' if record.picture else 'a'} picture…", self.choose)
        if can_paste:
            add_action(menu, "Paste the picture", self.paste)
        if record.picture:
            remove = partial(session.run, records.set_picture, record.id, None)
            add_action(menu, "Remove the picture", remove)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
