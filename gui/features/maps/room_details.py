"""What is in the room that is chosen in a map's key, to be written without leaving the map."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import clues
from tablekeeper.gui.features.scene_graph.ways import SceneWays
from tablekeeper.gui.features.story.encounter import Encounter
from tablekeeper.gui.features.trade.stashes_here import StashesHere
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.forms.records.name_and_portrait import NameEdit
from tablekeeper.gui.kit.controls import button
from tablekeeper.gui.kit.flow import Stack
from tablekeeper.gui.kit.layouts import column, holding, row, scrolling
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session


class RoomDetails(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._forms: dict[str, tuple[SheetModel, QWidget]] = {}
        self._box = column()
        self.setLayout(self._box)

    def show_record(self, record: Record | None) -> None:
        if record and record.kind not in self._forms:
            self._forms[record.kind] = self._build(record)
            self._box.addWidget(self._forms[record.kind][1])
        for kind, (model, part) in self._forms.items():
            if record and record.kind == kind:
                model.show_record(record.id)
            set_shown(part, record is not None and record.kind == kind)

    def _build(self, record: Record) -> tuple[SheetModel, QWidget]:
        session, game = self._session, self._session.campaign.system
        model = SheetModel(session, record.id, self)
        form, field = Form(session, model, self), game.kind(record.kind).field

        def key() -> str:
            return model.record.id if model.record else ""

        is_scene = record.kind == "scene"
        told = (
            form.widget(field("read_aloud"), "aloud", labelled=False)
            if is_scene
            else form.widget(field("notes"), "person", labelled=False)
        )
        notes = replace(field("gm_notes"), hint="GM notes: traps, secrets and tactics")
        buttons = [button("Open", lambda: session.record_wanted.emit(key()), "quiet")]
        parts = [told, form.widget(notes, "person", labelled=False)]
        if is_scene:
            buttons.append(button("Run", lambda: session.scene_wanted.emit(key()), "chip"))
            parts.append(Encounter(model))
        if is_scene and clues.available(game):
            parts.append(ways := SceneWays(session, lambda: model.record, playing=False))
            model.record_changed.connect(ways.lines.model.reload)
        if is_scene and "trade" in game.features:
            parts.append(stashes := StashesHere(session, key, "Treasure", adds=True))
            model.record_changed.connect(stashes.lines.model.reload)
        name = NameEdit(model, "")
        name.returnPressed.connect(form.editors["read_aloud" if is_scene else "notes"].setFocus)
        heading = row((name, 1), *buttons, gap=4)
        return model, holding(column(heading, (scrolling(Stack(*parts, gap=6)), 1), gap=4))
