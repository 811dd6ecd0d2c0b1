"""A random table's results, a record's picture at full width, and what links to a record."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from tablekeeper.engine.actions import play
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import markup
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.rules.schema import Section
from tablekeeper.gui import pictures
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    button,
    column,
    label,
    literal,
    row,
    shortened,
    styled,
)
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.form import Form
from tablekeeper.gui.widgets.identity import Portrait
from tablekeeper.gui.widgets.repeater import Repeater


class ResultsSection(QFrame):
    def __init__(self, form: Form, model: SheetModel, section: Section) -> None:
        super().__init__()
        self._model = model
        self.result = label(role="headline", wrap=True)
        self.result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        roll = button("Roll on it", self._roll, "primary")
        styled(self, "panel").setLayout(
            column(row(roll, (self.result, 1), gap=12), form.layout(section.fields), margin=10)
        )
        model.switching.connect(self.result.clear)

    def _roll(self) -> None:
        if self._model.record and (
            entry := self._model.session.run(play.roll_table, self._model.record.id)
        ):
            self.result.setText(markup.plain(entry.data["text"]))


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


class _Backlink(QPushButton):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        self._session = session
        styled(self, "link").clicked.connect(lambda: session.record_wanted.emit(record.id))

    def show_row(self, record: Record) -> None:
        kind = self._session.campaign.system.kind(record.kind)
        self.setText(literal(f"{shortened(record.name)} ({kind.noun})"))
        self.setAccessibleName(f"Go to {record.name}")


class Backlinks(QWidget):
    def __init__(self, model: SheetModel) -> None:
        super().__init__()
        self._model = model
        sources = RecordsModel(model.session, self._read, self)
        self.links = Repeater(sources, partial(_Backlink, model.session), Flow(gap=4))
        self._none = label(
            "Nothing links here yet. Type [[ in any note to make a link.", "muted", wrap=True
        )
        self.setLayout(column(self._none, self.links, STRETCH))
        model.record_changed.connect(sources.reload)
        self.links.counted.connect(self._counted)
        self._counted(len(sources.rows))

    def _read(self, campaign: Campaign) -> tuple[Record, ...]:
        return campaign.backlinks(self._model.record.id)[:200] if self._model.record else ()

    def _counted(self, count: int) -> None:
        self._none.setVisible(not count)
