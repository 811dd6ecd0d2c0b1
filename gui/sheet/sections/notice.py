"""A quiet line on a sheet, with one thing to do about it. It is hidden while it has no words."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.gui.kit.controls import button, label, set_tip
from tablekeeper.gui.kit.layouts import row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.sheet import SheetModel


class Notice(QWidget):
    def __init__(
        self,
        model: SheetModel,
        say: Callable[[Campaign, Record], str],
        act: Callable[[Campaign, str], object],
        verb: str,
        tip: str,
    ) -> None:
        super().__init__()
        self._model, self._say, self._action = model, say, act
        self.words = label(role="muted", wrap=True)
        self.button = button(verb, self._act, "link")
        set_tip(self.button, tip)
        self.setLayout(row((self.words, 1), self.button))
        self.watch = model.session.watch(self, self._show)
        model.record_changed.connect(self.watch.run)
        self.hide()

    def _show(self) -> None:
        campaign, record = self._model.session.campaign, self._model.record
        record = campaign.find(record.id) if record else None
        self.words.setText(words := campaign.kept(self._say, record) if record else "")
        set_shown(self, bool(words))

    def _act(self) -> None:
        if self._model.record:
            self._model.session.run(self._action, self._model.record.id)
