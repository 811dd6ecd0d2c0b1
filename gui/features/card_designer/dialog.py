"""The designer's window. Each change is saved at once, as an undo step."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QPushButton, QWidget

from tablekeeper.engine.actions import card_styles, records
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.files import replacing, unused_path, with_suffix
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import arrangements, content, requests, styles
from tablekeeper.engine.model import card_style
from tablekeeper.engine.model.card_style import SUFFIX, Sides, Style
from tablekeeper.engine.model.records import Record
from tablekeeper.gui.features.card_designer.look_form import LookForm
from tablekeeper.gui.features.card_designer.proof import Proof
from tablekeeper.gui.features.card_designer.sides_list import SidesList
from tablekeeper.gui.kit.controls import button, label, restyle
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.inputs import ComboBox, LineEdit
from tablekeeper.gui.kit.layouts import column, panel, row, scrolling
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.session import Session

_FILTER = f"Card styles (*{SUFFIX})"
_MOST_LISTED = 200


class DesignerDialog(QDialog):
    style_chosen = Signal(str)

    def __init__(self, window: QWidget, session: Session, key: str, record_id: str = "") -> None:
        """Start on a style, with a record's card in view."""
        super().__init__(window)
        self.setWindowTitle("Card styles")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(min(px(1240), window.width()), min(px(680), window.height()))
        self._session, self._key, self._copied_from = session, key, ""
        self.styles = ComboBox("Style")
        self.name = LineEdit("The style's name")
        self.form, self.proof, self.sides = LookForm(), Proof(), SidesList()
        system = session.campaign.system
        kinds = {each: system.kind(each).label for each in requests.kinds_for(system, "cards")}
        self.kind, self.record = ComboBox("Kind", kinds), ComboBox("Card in view")
        self.saving = QCheckBox("Save ink")
        self.saving.setAccessibleName("Preview with Save ink")
        self.message = label("", "muted", wrap=True)
        self.delete = button("Delete", self._delete)
        self.reset = button("As the game has it", lambda: self._arrange(None))
        self._lay_out()
        record = session.campaign.find(record_id)
        self.kind.choose(record.kind if record else "character")
        self._watch = session.watch(self, self._show)
        self._watch.run()
        self.record.choose(record_id)
        self._connect()
        self._watch.run()

    @property
    def style_in_view(self) -> Style:
        return styles.find(self._session.campaign, self._key)

    def import_file(self, path: Path) -> None:
        self._use(self._session.run(lambda it: card_styles.add(it, card_style.read(path))))

    def export_file(self, path: Path) -> None:
        def save(_: Campaign) -> None:
            with replacing(path) as draft:
                draft.write_text(card_style.written(self.style_in_view), "utf-8")

        if self._session.succeeds(save):
            self._say(f"Saved {path}")

    def _lay_out(self) -> None:
        naming = row((self.name, 1), button("Copy", self._copy), self.delete, gap=4)
        look = panel(self.styles, naming, (scrolling(column(self.form)), 1), gap=6)
        look.setFixedWidth(min(px(350), 460))
        moves = Flow(
            button("Up", lambda: self.sides.shift(-1)),
            button("Down", lambda: self.sides.shift(1)),
            self.reset,
            gap=4,
        )
        hint = label("Drag a part to order it, or to another side.", "muted", wrap=True)
        parts = panel(self.kind, self.record, (self.sides, 1), hint, moves, gap=6)
        parts.setFixedWidth(min(px(236), 330))
        files = (
            button("Open a file…", self._choose_import),
            button("Save as a file…", self._choose_export),
        )
        foot = row(*files, (self.message, 1), self.saving, button("Done", self.close, "primary"))
        middle = row(look, (self.proof, 1), parts, gap=12)
        self.setLayout(column((middle, 1), foot, margin=12))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)

    def _connect(self) -> None:
        self.styles.activated.connect(lambda: self._use(self.styles.currentData()))
        for signal in (self.kind.activated, self.record.activated, self.saving.toggled):
            signal.connect(lambda: self._watch.run())
        self.name.editingFinished.connect(self._rename)
        self.form.edited.connect(self._change)
        self.sides.arranged.connect(self._arrange)
        self._session.refused.connect(self._refused)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._session.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, self._session.redo)

    def _show(self) -> None:
        campaign = self._session.campaign
        titles = styles.titles(campaign)
        if self._key not in titles:  # it was deleted, or making it was undone
            self._key = self._copied_from if self._copied_from in titles else styles.usual(campaign)
        self.styles.set_options(titles)
        self.styles.choose(self._key)
        self.style_chosen.emit(self._key)
        own = self._key not in styles.built_in()
        self.name.setText(titles[self._key])
        self.name.setEnabled(own)
        self.delete.setEnabled(own)
        try:
            self._show_card(self.style_in_view, own=own)
        except Refusal as refusal:
            self._refused(str(refusal))

    def _show_card(self, style: Style, *, own: bool) -> None:
        campaign = self._session.campaign
        kind = campaign.system.kind(self.kind.currentData())
        listed = campaign.listing(kind.id)[:_MOST_LISTED]
        self.record.set_options({each.id: each.name for each in listed} or {"": "None yet"})
        blank = Record(kind.id, kind.label, values=kind.defaults)
        cards = content.cards(
            campaign, campaign.find(self.record.currentData()) or blank, style=style
        )
        plan = arrangements.plan(campaign.system, kind)
        usual = Sides(front=plan.front, back=plan.back)
        arranged = style.sides.get(campaign.system.id, {})
        self.sides.show_sides(arranged.get(kind.id, usual), plan.titles)
        self.reset.setEnabled(kind.id in arranged)
        self.form.show_style(style, style.kinds.get(kind.id, cards[0].tone))
        fit = self.proof.show_card(
            cards, style, saving=self.saving.isChecked(), imprint=campaign.name
        )
        self._say(fit if own else f"{fit} This style is built in: a change makes a copy of it.")

    def _use(self, key: str | None) -> None:
        if key:
            self._copied_from, self._key = self._key, key
            self._watch.run()

    def _change(self, changes: dict[str, Any]) -> None:
        def change(campaign: Campaign) -> str | None:
            if (changed := replace(self.style_in_view, **changes)) == self.style_in_view:
                return None
            if self._key in styles.built_in():
                return card_styles.add(campaign, changed)
            card_styles.change(campaign, self._key, changed)
            return None

        self._use(self._session.run(change))

    def _arrange(self, sides: Sides | None) -> None:
        if (style := self._session.run(styles.find, self._key)) is not None:
            game, kind = self._session.campaign.system.id, self.kind.currentData()
            kinds = {key: each for key, each in style.sides.get(game, {}).items() if key != kind}
            games = style.sides | {game: kinds | {kind: sides} if sides else kinds}
            self._change({"sides": {key: each for key, each in games.items() if each}})

    def _copy(self) -> None:
        self._use(self._session.run(lambda it: card_styles.add(it, self.style_in_view)))
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        record = None if self._session.closed else self._session.campaign.find(self._key)
        if record and self.name.text() != record.name:
            typed = self.name.text()
            self.name.setText(record.name)
            self._session.run(card_styles.rename, record.id, typed)

    def _delete(self) -> None:
        self._session.run(records.delete, [self._key])

    def _choose_import(self) -> None:
        start = str(self._session.preferences.folder)
        if chosen := QFileDialog.getOpenFileName(self, "Open a card style", start, _FILTER)[0]:
            self.import_file(Path(chosen))

    def _choose_export(self) -> None:
        start = unused_path(self._session.campaign.path.parent, self.name.text(), SUFFIX)
        if chosen := QFileDialog.getSaveFileName(self, "Save the style", str(start), _FILTER)[0]:
            self.export_file(with_suffix(chosen, SUFFIX))

    def _refused(self, text: str) -> None:
        self._say(text, "red")

    def _say(self, text: str, tone: str | None = None) -> None:
        self.message.setText(text)
        restyle(self.message, "tone", tone)
