"""A map beside its key, with a choice among several, for a page to show."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.gui.features.maps.editor import MapEditor
from tablekeeper.gui.features.maps.key import MapKey
from tablekeeper.gui.kit.controls import button
from tablekeeper.gui.kit.inputs import ComboBox
from tablekeeper.gui.kit.layouts import row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.session import Session


class MapPage(QWidget):
    def __init__(
        self,
        session: Session,
        read: Callable[[Campaign], Sequence[Record]],
        holder: Callable[[], str | None],
    ) -> None:
        """Show the maps that `read` finds. `holder` returns what gets a new one."""
        super().__init__()
        self._session, self._read = session, read
        self.editor = MapEditor(session, holder)
        self.key = MapKey(session, self.editor)
        self.choice = ComboBox("Which map")
        self.choice.setMinimumContentsLength(12)
        self.choice.activated.connect(lambda: self.show_map(self.choice.currentData()))
        self.editor.bar.insertWidget(1, self.choice)
        self.editor.bar.insertWidget(2, button("+ Map", self.editor.choose, "quiet"))
        self.editor.added.connect(self.show_map)
        self.setLayout(row((self.editor, 1), self.key, gap=12))
        self._wanted: str | None = None
        self._watch = session.watch(self, self._show)
        self._watch.run()

    def show_map(self, map_id: str | None = None) -> None:
        """Show one of the maps or, with None, read again which there are."""
        self._wanted = map_id or self._wanted
        self._watch.run()

    def _show(self) -> None:
        found = {each.id: each for each in self._read(self._session.campaign)}
        shown = found.get(self._wanted or "") or next(iter(found.values()), None)
        self.choice.set_options({key: each.name for key, each in found.items()})
        self.choice.choose(shown.id if shown else "")
        self.editor.show_map(shown.id if shown else None)
        set_shown(self.key, bool(shown and shown.picture))
