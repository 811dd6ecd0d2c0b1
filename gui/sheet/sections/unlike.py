"""The line on a foe's sheet that offers to pass its changes on to the rest of its group."""

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import fellows
from tablekeeper.engine.base.text import counted, listed
from tablekeeper.engine.rules.combat import alike
from tablekeeper.gui.kit.controls import button, label, set_tip
from tablekeeper.gui.kit.layouts import row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.sheet import SheetModel

_MOST_NAMED = 4


class UnlikeLine(QWidget):
    def __init__(self, model: SheetModel) -> None:
        super().__init__()
        self._model = model
        self.words = label(role="muted", wrap=True)
        self.match = button("Make them like this", self._match, "link")
        set_tip(self.match, "They get its statistics and gear, and keep their names and notes")
        self.setLayout(row((self.words, 1), self.match))
        self.watch = model.session.watch(self, self._show)
        model.record_changed.connect(self.watch.run)
        self.hide()

    def _show(self) -> None:
        campaign, record = self._model.session.campaign, self._model.record
        record = campaign.find(record.id) if record else None
        found = campaign.kept(alike.differences, record) if record else []
        if record and found:
            named = found[:_MOST_NAMED] + ["more"] * bool(found[_MOST_NAMED:])
            others = counted(len(alike.fellows(campaign, record)), "other")
            self.words.setText(f"It differs from the {others} of its group in {listed(named)}.")
        set_shown(self, bool(found))

    def _match(self) -> None:
        if self._model.record:
            self._model.session.run(fellows.make_alike, self._model.record.id)
