"""Someone's ties and factions, on their sheet."""

from functools import partial

from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import world
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.story import relations
from tablekeeper.engine.rules.story.relations import Tie
from tablekeeper.engine.rules.story.views import Faction
from tablekeeper.gui.features.relations import tie_popovers
from tablekeeper.gui.forms.record_picker import RecordPicker
from tablekeeper.gui.forms.records.link_button import LinkButton
from tablekeeper.gui.kit.controls import button, label, literal, shortened
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import add_action, popup_menu, with_menu
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.models.campaign_model import ReadModel
from tablekeeper.gui.models.sheet import SheetModel

_MOST = 80


class _TiesModel(ReadModel[tuple[str, Tie]]):
    """Each tie, after the id of the end whose sheet it is on."""

    def key(self, row: tuple[str, Tie]) -> tuple[str, str, bool]:
        return row[0], row[1].id, row[1].source.id == row[0]

    def text(self, row: tuple[str, Tie]) -> str:
        return row[1].words(row[0])


class _TieChip(QWidget):
    def __init__(self, model: SheetModel, shown: tuple[str, Tie]) -> None:
        super().__init__()
        self._session, (about, self.tie) = model.session, shown
        self.words = with_menu(button("", role="chip"), self._fill)
        self.other = LinkButton(model.session, self.tie.other(about))
        parts = (
            (self.words, self.other) if self.tie.source.id == about else (self.other, self.words)
        )
        self.setLayout(row(*parts, gap=0))
        self.setFocusProxy(self.words)

    def show_row(self, shown: tuple[str, Tie]) -> None:
        about, self.tie = shown
        self.record = self._session.campaign.find(self.tie.id)
        whom = f" {shortened(self.tie.own_name, 30)}" * (self.tie.source.id != about)
        known = " · known" * (self.tie.stored and not self.tie.hidden)
        self.words.setText(literal(f"{shortened(self.tie.label, 40)}{whom}{known}"))
        self.words.setAccessibleName(f"Tie: {self.tie.words(about)}")
        self.other.show_row(self.tie.other(about))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._fill(menu := popup_menu(self))
        menu.popup(event.globalPos())

    def _fill(self, menu: QMenu) -> None:
        tie = self.tie
        if tie.stored:
            tie_popovers.fill_menu(menu, self._session, tie.id, self.words)
        else:
            leave = partial(
                self._session.run, world.set_member, tie.target.id, tie.source.id, False
            )
            add_action(menu, "Leave the faction", leave)


class Ties(QWidget):
    def __init__(self, model: SheetModel, *more: QWidget, title: str = "") -> None:
        """Build the list. `more` stands in its heading, after the buttons."""
        super().__init__()
        self._model, session = model, model.session
        rows = _TiesModel(session, self._read, self)
        self.chips = Repeater(rows, partial(_TieChip, model), Flow(gap=6))
        self._shown_for = ""
        model.record_changed.connect(self._follow)
        self.add = button("+ Tie", self._add, "quiet")
        self.join = button("+ Faction", self._join, "quiet")
        self.setLayout(
            column(
                row(label(title, "heading"), self.add, self.join, STRETCH, *more), self.chips, gap=2
            )
        )
        person = model.record is not None and model.record.kind != "lore"
        if not (person and Faction.feature in session.campaign.system.features):
            self.join.hide()

    def _follow(self) -> None:
        if self._model.record and self._model.record.id != self._shown_for:
            self.chips.model.reload()

    def _read(self, campaign: Campaign) -> list[tuple[str, Tie]]:
        if (record := self._model.record) is None:
            return []
        self._shown_for = record.id
        return [(record.id, tie) for tie in relations.with_factions(campaign, record)[:_MOST]]

    def _add(self) -> None:
        if self._model.record:
            tie_popovers.ask_whom(self._model.session, self._model.record.id, self.add)

    def _join(self) -> None:
        session = self._model.session
        if member := self._model.record:
            picker = RecordPicker(session, self.join, ["lore"], {"category": "faction"})
            picker.picked.connect(lambda faction: session.run(world.set_member, faction, member.id))
