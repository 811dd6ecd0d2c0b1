"""The section that says who an NPC is: what the players see, beside what only you know."""

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QWidget

from tablekeeper.engine.actions import world
from tablekeeper.engine.model.fields import AnyField
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.rules.story import persons, relations
from tablekeeper.engine.rules.story.views import Located
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.kit.controls import button, label, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.sheet import SheetModel


def fields_of(kind: Kind) -> tuple[list[AnyField], list[AnyField]]:
    """Return the section's public fields and its secret ones, as it labels them."""
    described = replace(kind.field("notes"), label="Description", hint="What the players see")
    secret = filter(None, [persons.secret_field(kind)])
    return [described, kind.field("manner")], [
        *secret,
        kind.field("want"),
        replace(kind.field("gm_notes"), label="GM notes"),
    ]


class PersonSection(QFrame):
    def __init__(self, form: Form, model: SheetModel, kind: Kind) -> None:
        super().__init__()
        self._model, game = model, model.session.campaign.system
        public, secret = ([self._line(form, it) for it in half] for half in fields_of(kind))
        self.stats = button("+ Stat block", self._add_stats, "quiet")
        located = Located.feature in game.features
        place = [form.widget(kind.field("location"), "header")] if located else []
        both = Flow(
            holding(column(label("Players may know", "heading"), *public, STRETCH, gap=1)),
            holding(column(label("GM only", "heading"), *secret, STRETCH, gap=1)),
            gap=12,
            column=300,
            most=2,
        )
        both.stretches = True
        foot: QWidget
        if relations.available(game):
            from tablekeeper.gui.features.relations.ties import Ties

            foot = Ties(model, *place, self.stats, title="Ties")
        else:
            foot = holding(row(STRETCH, *place, self.stats))
        styled(self, "panel").setLayout(column(holding(both), foot, gap=4, margin=10))
        model.record_changed.connect(self._show)
        self._show()

    @staticmethod
    def _line(form: Form, field: AnyField) -> QWidget:
        editor = form.widget(field, "person", labelled=False)
        name = label(field.title, "muted")
        name.setFixedWidth(px(72))
        name.setContentsMargins(0, px(4), 0, 0)
        return holding(row(column(name, STRETCH, gap=0), (editor, 1), gap=0))

    def _show(self) -> None:
        record, game = self._model.record, self._model.session.campaign.system
        set_shown(self.stats, record is not None and persons.lacks_stats(game, record))

    def _add_stats(self) -> None:
        if self._model.record:
            self._model.session.run(world.set_stat_block, self._model.record.id, True)
