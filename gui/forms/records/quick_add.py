"""A popover that makes a record from a name and Enter, without leaving the page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import drafts, npc_groups, records
from tablekeeper.engine.model.fields import Flag
from tablekeeper.engine.model.records import Visibility
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.story import timeline
from tablekeeper.gui.forms.prompt_editors import Prompts
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, row
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.models.answers import AnswersModel
from tablekeeper.gui.session import Session

_TIMED = "ticks_each"
_HIDDEN = Flag(id="hidden", label="Hide it from the players")


class QuickAdd(Popover):
    """A popover that adds a record by name.

    `holder` is the mission or scene that gets the record. An NPC joins that scene's cast.
    """

    added = Signal()

    def __init__(
        self, session: Session, anchor: QWidget, kind_id: str, holder: str | None = None
    ) -> None:
        super().__init__(anchor, 400)
        self._session = session
        self._kind = session.campaign.system.kind(kind_id)
        self._holder = holder
        self.name = LineEdit(
            "Name",
            "A name, “three guards” or “a bartender”" if kind_id == "npc" else "Name, then Enter",
        )
        self.name.returnPressed.connect(self._add)
        self._asked = AnswersModel(session, self, self._answered)
        timed = (
            self._kind.fields.get(_TIMED) if timeline.available(session.campaign.system) else None
        )
        asked = [clocks.SIZES, *filter(None, [timed]), _HIDDEN]
        of_faction = (held := session.campaign.find(holder)) is not None and held.kind == "lore"
        given = {_HIDDEN.id: True} if of_faction else {}  # it would tell them the faction's goal
        self._asked.show_fields(asked if kind_id == "clock" else [], given)
        self.open(
            label(f"New {self._kind.noun}", "heading"),
            self.name,
            Prompts(session, self._asked),
            row(
                *([button("Invent one", self._invent)] if kind_id == "npc" else []),
                STRETCH,
                button("Add", self._add, "primary"),
            ),
            focus=self.name,
        )

    def _answered(self, *_: object) -> None:
        self.name.setFocus()

    def _add(self) -> None:
        size, name, run = (
            self._asked.answers.get("size"),
            self.name.text().strip(),
            self._session.succeeds,
        )
        if self._kind.id == "npc":
            added = run(npc_groups.add_npcs, name, self._holder)
        else:
            timed = {key: it for key, it in self._asked.answers.items() if key == _TIMED}
            hidden = self._asked.answers.get(_HIDDEN.id)
            added = run(
                records.create,
                self._kind.id,
                name,
                {**clocks.sized(size), **timed} if size else {},
                parent=self._holder,
                visibility=Visibility.HIDDEN if hidden else Visibility.PUBLIC,
            )
        if added:
            self.added.emit()
            self.close()

    def _invent(self) -> None:
        if self._session.run(drafts.npc, None, self._holder, wanted=self.name.text().strip()):
            self.close()
