"""The gear section of a sheet, which the Gear page also shows for each of the party."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import play
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.fields import Track
from tablekeeper.engine.rules.schema import Section
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.widgets.basics import button, column, row, set_tip, styled
from tablekeeper.gui.widgets.form import Form
from tablekeeper.gui.widgets.gear.drag import DropArea
from tablekeeper.gui.widgets.gear.holders import Holdings


class GearSection(DropArea):
    """Dropping anywhere on it, and not on a grid or a tray, finds the gear a place."""

    def __init__(self, form: Form, model: SheetModel, section: Section, heading: QWidget) -> None:
        assert model.record is not None
        super().__init__(form.session, model.record.id)
        self._model = model
        self.holdings = Holdings(self.session, self.holder, "Stored")
        fields = [field for field in section.fields if not field.unseen]
        tracks = [(form.widget(field, "small"), 1) for field in fields if isinstance(field, Track)]
        others = [form.widget(field, "header") for field in fields if not isinstance(field, Track)]
        buttons = []
        for move in moves.open_to(self.session.campaign.sheet(model.record.id)):
            if move.group == "gear":
                buttons.append(button(move.label, partial(self._make, move.id), "quiet"))
                set_tip(buttons[-1], move.hint)
        adders = [self.holdings.add_button(kind) for kind in ("item", "pack")]
        self.box = column(row((heading, 1), *others, *adders, gap=2), gap=6, margin=12)
        if tracks:
            self.box.addLayout(row(*tracks, *buttons))
        self.box.addWidget(self.holdings)
        styled(self, "panel").setLayout(self.box)
        model.record_changed.connect(self._follow)

    def _make(self, move_id: str) -> None:
        if self.holder:
            self.session.run(play.make_move, self.holder, move_id)

    def _follow(self) -> None:
        if (record := self._model.record) and record.id != self.holder:
            self.holder = record.id
            self.holdings.show_holder(record.id)
