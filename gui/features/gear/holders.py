"""The widgets of a holder of gear: packs side by side, and a tray of loose things."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.gear import burden, equipment, items, packs
from tablekeeper.engine.rules.gear.views import Gear, GearState
from tablekeeper.gui.features.gear import paint
from tablekeeper.gui.features.gear.dropping import DropArea
from tablekeeper.gui.features.gear.handle import Handle
from tablekeeper.gui.features.gear.pack import PackView
from tablekeeper.gui.kit.controls import button, label, shortened, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import column, row
from tablekeeper.gui.kit.painting import draw_line, paint_cached, text_width
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import colours, font, px
from tablekeeper.gui.models.gear import PacksModel, held_by
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.session import Session


class GearChip(Handle):
    """A chip for gear that is in no grid: its icon and its name."""

    _carried = False

    def __init__(self, session: Session, record: Record) -> None:
        super().__init__(session, record)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_row(self, record: Record) -> None:
        self._carried = items.state(self.session.campaign, record) is GearState.CARRIED
        super().show_row(record)

    @property
    def _words(self) -> str:
        """Return the chip's name, count and state.

        A tray also holds gear that is Spent, and gear that takes no slot and so is carried.
        """
        gear, count = self.record, int(Gear(self.record).quantity)
        state = " · broken" * bool(Gear(gear).broken) + " · spent" * bool(Gear(gear).spent)
        return (
            shortened(gear.name, 28)
            + f" ×{count}" * (count > 1)
            + (state or " · carried" * self._carried)
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), px(24))

    def sizeHint(self) -> QSize:
        return QSize(text_width(self._words, font(12)) + px(37), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        drawn = self.face.key, self._words, self.selected, self.hasFocus()
        paint_cached(self, drawn, self._draw, self.opacity)

    def _draw(self, painter: QPainter) -> None:
        palette, rect = colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        edge = palette.amber if self.selected else palette.line
        painter.setPen(QPen(QColor(palette.text if self.hasFocus() else edge), 1 + self.selected))
        painter.setBrush(palette.tint("amber", 0.34) if self.selected else QColor(palette.raised))
        painter.drawRoundedRect(rect, px(6), px(6))
        glyph = QRectF(px(6), rect.center().y() - px(8), px(16), px(16))
        paint.draw_glyph(painter, self.face, glyph)
        ink = palette.muted if Gear(self.record).spent else palette.text
        draw_line(painter, rect.adjusted(px(26), 0, -px(6), 0), self._words, font(12), ink)


class Tray(DropArea):
    """Loose gear, and a place to drop more."""

    def __init__(
        self,
        session: Session,
        holder: str | None,
        title: str,
        read: Callable[[Campaign], list[Record]],
    ) -> None:
        super().__init__(session, holder, stored=True)
        styled(self, "tray").setAccessibleName(title or "Loose items")
        self.chips = Repeater(
            RecordsModel(session, read, self), partial(GearChip, session), Flow(gap=4), reuses=True
        )
        self._empty = label("Drop gear here", "muted")
        self._empty.setMinimumHeight(px(24))
        name = [label(title)] if title else []
        self.setLayout(row(*name, (self.chips, 1), (self._empty, 1), margin=5))
        self.chips.counted.connect(self._counted)
        self._counted(len(self.chips.widgets))

    def _counted(self, count: int) -> None:
        set_shown(self._empty, not count)
        set_shown(self.chips, bool(count))


class Holdings(QWidget):
    """The packs and loose gear of one carrier or stash. `holder` can change; None is the party's
    stash. A bag inside a pack is shown once it has been clicked."""

    def __init__(self, session: Session, holder: str | None, tray_title: str) -> None:
        """Build the view. A tray with a title is a carrier's, and without Burden hides if empty."""
        super().__init__()
        self.session = session
        self.holder = holder
        self._opened: set[str] = set()
        self._hides_tray = bool(tray_title)
        model = PacksModel(session, self._packs, self)
        self.packs = Repeater(model, self._new_pack, Flow(gap=8), reuses=True)
        self.tray = Tray(session, holder, tray_title, self._loose)
        self.trays = Flow(self.tray, column=300)
        self.trays.stretches = True
        self.setLayout(column(self.packs, self.trays, gap=4))
        self._watch = session.watch(self, self._show_parts)
        self.packs.counted.connect(self._watch.run)
        self.tray.chips.counted.connect(self._watch.run)
        session.selection.changed.connect(self._open_found)
        self._watch.run()

    def show_holder(self, holder: str) -> None:
        self.holder = self.tray.holder = holder
        self.packs.model.reload()
        self.tray.chips.model.reload()

    def open_bags(self, ids: Iterable[str]) -> None:
        if not self._opened.issuperset(ids := set(ids)):
            self._opened |= ids
            self.packs.model.reload()

    def add_button(self) -> QPushButton:
        made = button("+ Gear", lambda: add_gear(self.session, made, self.holder), "quiet")
        made.setAccessibleName("Add gear")
        return made

    def _new_pack(self, pack: packs.Pack) -> PackView:
        view = PackView(self.session, pack)
        view.grid.opened.connect(self._toggle)
        return view

    def _toggle(self, bag_id: str) -> None:
        self._opened ^= {bag_id}
        self.packs.model.reload()

    def _open_found(self) -> None:
        if not self.session.closed and self.isVisible():
            self.open_bags(self.session.selection.found or ())

    def _packs(self, campaign: Campaign) -> list[packs.Pack]:
        worn = (each for each in held_by(campaign, self.holder) if each.kind == "pack")
        found = [packs.read(campaign, each) for each in worn]
        found = [pack for pack in found if not packs.is_idle(campaign, pack)]
        if not burden.is_on(campaign):
            found.sort(key=lambda pack: pack.fixed)
        for pack in found:
            bags = (it for it in pack.items if it.kind == "pack" and it.id in self._opened)
            found += [packs.read(campaign, each) for each in bags]
        return found

    def _loose(self, campaign: Campaign) -> list[Record]:
        loose = (each for each in held_by(campaign, self.holder) if each.kind == "item")
        return [each for each in loose if not equipment.slot_of(campaign.system, each)]

    def _show_parts(self) -> None:
        set_shown(self.packs, bool(self.packs.widgets))
        spare = self._hides_tray and self.packs.widgets and not burden.is_on(self.session.campaign)
        set_shown(self.tray, bool(self.tray.chips.widgets) or not spare)


def add_gear(session: Session, anchor: QWidget, holder: str | None) -> None:
    from tablekeeper.gui.features.gear.library_picker import LibraryPicker

    LibraryPicker(session, anchor, holder)


def stash_tray(session: Session) -> Tray:
    """Return a tray that shows the party's stash in one line, packs and all."""
    return Tray(session, None, packs.PARTY_STASH, lambda campaign: list(held_by(campaign, None)))
