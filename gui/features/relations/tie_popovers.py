"""The popovers that make and edit a tie."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from tablekeeper.engine.actions import records, world
from tablekeeper.engine.model.points import Point
from tablekeeper.engine.model.records import Visibility
from tablekeeper.engine.rules.story import factions, relations
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.forms.record_picker import RecordPicker
from tablekeeper.gui.forms.records.name_and_portrait import NameEdit
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, row
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session

_KNOWN = "The players know of it"


def ask_whom(session: Session, source_id: str, anchor: QWidget) -> None:
    """Ask whom to tie someone to, and then how."""
    picker = RecordPicker(session, anchor, ["npc", "cast", "lore"], without=[source_id])
    picker.picked.connect(lambda target: NewTie(session, source_id, target, anchor))


def fill_menu(menu: QMenu, session: Session, tie_id: str, anchor: QWidget) -> None:
    known = session.campaign.get(tie_id).visibility is Visibility.PUBLIC
    add_action(menu, "Edit…", partial(TieEditor, session, tie_id, anchor))
    add_action(menu, _KNOWN, partial(_set_known, session, tie_id, not known), checked=known)
    add_action(menu, "Turn it round", partial(session.run, world.reverse, tie_id))
    menu.addSeparator()
    add_action(menu, "Delete", partial(session.run, records.delete, [tie_id]))


def _set_known(session: Session, tie_id: str, known: bool) -> None:
    session.run(records.set_visibility, [tie_id], Visibility.PUBLIC if known else Visibility.HIDDEN)


class NewTie(Popover):
    def __init__(
        self,
        session: Session,
        source_id: str,
        target_id: str,
        anchor: QWidget,
        shown: Mapping[str, Point] | None = None,
    ) -> None:
        super().__init__(anchor, 320)
        self._shown = shown
        self._session, self._ends = session, (source_id, target_id)
        source, target = map(session.campaign.get, self._ends)
        self.words = LineEdit("Label", "owes, loves, spies on…")
        self.words.returnPressed.connect(self._add)
        self.known = QCheckBox(_KNOWN)
        joins = factions.is_faction(target) and source.kind != "lore" and "members" in target.values
        member = [button("Is a member", self._join)] if joins else []
        self.open(
            label(source.name, "strong", wrap=True),
            self.words,
            label(target.name, "strong", wrap=True),
            self.known,
            row(*member, STRETCH, button("Add", self._add, "primary")),
            focus=self.words,
        )

    def _add(self) -> None:
        (source, target), known = self._ends, self.known.isChecked()
        if self._session.run(
            world.tie, source, self.words.text(), target, known=known, shown=self._shown
        ):
            self.close()

    def _join(self) -> None:
        if self._session.succeeds(world.set_member, self._ends[1], self._ends[0]):
            self.close()


class TieEditor(Popover):
    def __init__(self, session: Session, tie_id: str, anchor: QWidget) -> None:
        super().__init__(anchor, 360)
        self._session, self._id = session, tie_id
        self.closing.connect(session.flushing)
        model = SheetModel(session, tie_id, self)
        self.name = NameEdit(model, "")
        self.name.returnPressed.connect(self.close)
        self._ends = label(role="strong", wrap=True), label(role="strong", wrap=True)
        self.known = QCheckBox(_KNOWN)
        self.known.clicked.connect(partial(_set_known, session, tie_id))
        notes = replace(session.campaign.system.kind("relation").field("gm_notes"), long=False)
        buttons = row(
            button("Delete", partial(session.run, records.delete, [tie_id])),
            button("Turn it round", partial(session.run, world.reverse, tie_id)),
            STRETCH,
            button("Done", self.close, "primary"),
        )
        session.watch(self, self._show).run()
        why = Form(session, model, self).widget(notes, "boxed")
        self.open(
            self._ends[0], self.name, self._ends[1], self.known, why, buttons, focus=self.name
        )

    def _show(self) -> None:
        campaign = self._session.campaign
        if not (record := campaign.find(self._id)) or not (tie := relations.read(campaign, record)):
            self.close()
            return
        self._ends[0].setText(tie.source.name)
        self._ends[1].setText(tie.target.name)
        self.known.setChecked(not tie.hidden)
