"""The pools that the whole table shares, such as Momentum, and the scene's own figures."""

from collections import Counter

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from tablekeeper.engine.model.fields import Rows
from tablekeeper.engine.rules.core.sheet import FieldView
from tablekeeper.engine.rules.moves import has_place
from tablekeeper.gui.forms.editors.traits import TraitsEditor
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.forms.moves import MovesView
from tablekeeper.gui.forms.prompt_editors import Prompt
from tablekeeper.gui.kit.controls import button, set_tip, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import column, holding
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.answers import SettingsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session


def pools(session: Session) -> Repeater[FieldView]:
    model = SettingsModel(session, session.campaign.system.pools, session)
    made = Repeater(model, lambda reading: Prompt(session, model, reading), Flow(gap=16))
    model.setParent(made)
    return made


class PoolStrip(QFrame):
    """The pools with the moves that spend them. Pools that have no moves need no strip, and
    stand in the page's heading."""

    def __init__(self, session: Session, scene: SheetModel) -> None:
        super().__init__()
        self._scene = scene
        self._form: Form | None = None
        system = session.campaign.system
        self.pools = pools(session)
        self.has_moves = bool(system.pools) and has_place(system.kind("scene"), system, "table")
        self._figures = Flow(gap=12, column=220)
        self._lists = Flow(gap=12, column=300, most=2)
        self._lists.stretches = True
        self._of_scene = holding(column(self._figures, self._lists, gap=0))
        self._holders: dict[str, QWidget] = {}
        kind = system.kind("scene")
        lists = [it for it in map(kind.field, kind.spec.at_table) if isinstance(it, Rows)]
        nouns = Counter(each.noun for each in lists)
        self.starters = {
            it.id: self._starter(it, it.noun if nouns[it.noun] == 1 else it.title) for it in lists
        }
        """A button for each of the scene's lists, shown in its place while it is empty."""
        shared = [self.pools, MovesView(scene, "table")] if self.has_moves else []
        styled(self, "panel").setLayout(column(*shared, self._of_scene, gap=4, margin=8))

    def _starter(self, field: Rows, words: str) -> QPushButton:
        def start() -> None:
            editor = self._form.editors[field.id] if self._form else None
            if isinstance(editor, TraitsEditor):
                editor.edit(0, made)

        made = button(f"+ {words[:1].upper()}{words[1:]}", start, "quiet")
        made.setAccessibleName(f"Add to {field.title}")
        set_tip(made, field.hint or field.title)
        return made

    def refresh(self) -> None:
        """Update the strip, and make the scene's editors once there is a scene for them to show."""
        session, scene = self._scene.session, self._scene.record
        kind = session.campaign.system.kind("scene")
        if scene and self._form is None:
            self._form = Form(session, self._scene, self)
            for name in kind.spec.at_table:
                field = kind.field(name)
                if isinstance(field, Rows):
                    self._holders[name] = holding(column(self._form.widget(field, "traits")))
                    self._lists.addWidget(self._holders[name])
                else:
                    self._figures.addWidget(self._form.widget(field, "tracks"))
        rows = self._scene.rows if scene else ()
        shown = {it.field.id: it for it in rows if it.shown and it.field.id in kind.spec.at_table}
        empty = {name for name in self.starters if name in shown and not shown[name].value}
        for name, starter in self.starters.items():
            set_shown(starter, name in empty)
        for name, holder in self._holders.items():
            set_shown(holder, name in shown and name not in empty)
        figures = bool(shown.keys() - empty)
        set_shown(self._of_scene, figures)
        set_shown(self, figures or (self.has_moves and bool(self.pools.model.rows)))
