"""The builder: makes a character or an NPC by the game's steps, outside the campaign's history."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu

from tablekeeper.engine.actions import characters, parties, records
from tablekeeper.engine.model.creation import Step
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.creation import progress, result
from tablekeeper.engine.rules.creation.build import KIND
from tablekeeper.engine.rules.creation.draft import NAME, Answer, Draft
from tablekeeper.engine.rules.creation.progress import State
from tablekeeper.gui.features.creation import name_step
from tablekeeper.gui.features.creation.frame import StepsFrame
from tablekeeper.gui.features.creation.step_list import Entry
from tablekeeper.gui.kit.controls import button, literal, set_tip, shortened
from tablekeeper.gui.kit.layouts import STRETCH, row
from tablekeeper.gui.kit.menus import add_action, add_submenu, with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.character_draft import DraftModel
from tablekeeper.gui.session import Session

PARTIES = (3, 4, 5, 6)


class Builder(StepsFrame):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.model = DraftModel(session, self)
        self.naming = name_step.NameStep(session, self._suggest)
        self.stack.addWidget(self.naming)
        self.back = button("Back", partial(self._move, -1))
        self.next = button("Next", partial(self._move, 1), "primary")
        self.finish = button("Finish it for me", self._finish)
        self.party = with_menu(button("A whole party"), self._fill_party)
        self.blank = button("A blank sheet", self._blank, "link")
        self.restart = button("Start over", self._start_over, "link")
        self.close_button = button("Keep for later", partial(self.left.emit, ""), "link")
        set_tip(self.finish, "Fill in every open step legally, and keep what you have chosen")
        for each in (self.finish, self.party, self.blank, self.restart, self.close_button):
            self.side.addWidget(each)
        self.middle.addLayout(row(self.back, STRETCH, self.waive, self.next, gap=12))
        self.waive.clicked.connect(self._waive)
        self.naming.name.textEdited.connect(self._rename)
        self.naming.name.returnPressed.connect(self._add)
        self.naming.pictured.connect(self._picture)
        self.model.changed.connect(self.refresh)
        QShortcut(QKeySequence("Ctrl+Return"), self, partial(self._move, 1))
        QShortcut(QKeySequence("Ctrl+Shift+Return"), self, self.back.click)
        set_tip(self.next, "Ctrl+Enter")
        set_tip(self.back, "Ctrl+Shift+Enter")
        self.build = characters.begin(session.campaign, self.model.draft)

    def start(self, kind: str) -> None:
        """Go on with the draft, as one of this kind, from its first step that is not done."""
        self.model.draft = replace(self.model.draft, kind=kind)
        self.build = characters.begin(self.session.campaign, self.model.draft)
        self.go_to(next((it.id for it in self._entries() if it.state is not State.DONE), NAME))

    def refresh(self) -> None:
        draft = self.model.draft
        self.build = build = characters.begin(self.session.campaign, draft)
        entries, step = self._entries(), build.step(self.step_id)
        if step is None and self.step_id != NAME:
            step = build.steps[0] if build.steps else None
            self.step_id = step.id if step else NAME
        noun = self.session.campaign.system.kind(draft.kind).noun
        self.heading.setText(f"New {noun}".upper())
        self.steps.show_steps(entries, self.step_id)
        if step:
            self.view.show_step(build, step)
        else:
            self.naming.show_build(build, pictured=bool(self.model.picture))
        self.stack.setCurrentWidget(self.view if step else self.naming)
        place = [each.id for each in entries].index(self.step_id)
        onward = (
            f"Next: {entries[place + 1].title}"
            if step
            else f"Add {shortened(draft.name) or f'the {noun}'}"
        )
        self.next.setText(literal(onward))
        self.next.setAccessibleName(onward)
        self.back.setEnabled(place > 0)
        self.waive.setChecked(self.step_id in draft.waived)
        set_shown(self.waive, step is not None)
        set_shown(self.party, draft.kind == KIND)
        self.restart.setEnabled(draft.is_begun)
        self.close_button.setText("Keep for later" if draft.is_begun else "Close")
        super().refresh()

    def answered(self, step: Step, answer: Answer, words: str) -> None:
        self._change(words, self.model.draft.answered(step.id, answer))

    def sheet(self) -> Sheet:
        return result.person(self.build, self.model.picture)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.own_history = self.model

    def hideEvent(self, event: QHideEvent) -> None:
        if self.session.own_history is self.model and not event.spontaneous():
            self.session.own_history = None

    def _entries(self) -> list[Entry]:
        build, name = self.build, self.model.draft.name
        steps = (
            Entry(it.id, it.heading, progress.summary(build, it), progress.state(build, it))
            for it in build.steps
        )
        return [*steps, Entry(NAME, name_step.TITLE, name, State.DONE if name else State.OPEN)]

    def _change(self, words: str, draft: Draft) -> None:
        self.model.change(words, draft, self.model.picture)

    def _move(self, by: int) -> None:
        self.session.flushing.emit()
        order = [each.id for each in self._entries()]
        if (place := order.index(self.step_id) + by) < len(order):
            self.go_to(order[max(0, place)])
        else:
            self._add()

    def _waive(self) -> None:
        waived = self.model.draft.waived ^ {self.step_id}
        verb = "Waive" if self.step_id in waived else "Keep"
        words = f"{verb} the rules for {self.view.title.text()}"
        self._change(words, replace(self.model.draft, waived=waived))

    def _rename(self, name: str) -> None:
        self.model.change(
            "Name them", replace(self.model.draft, name=name), self.model.picture, merge=True
        )

    def _suggest(self) -> None:
        name = characters.fitting_name(self.session.campaign, self.build)
        self._change(f"Name them {name}", replace(self.model.draft, name=name))

    def _picture(self, picture: bytes | None) -> None:
        self.model.change(
            f"{'Set' if picture else 'Remove'} the picture", self.model.draft, picture
        )

    def _finish(self) -> None:
        self.session.flushing.emit()
        if draft := self.session.run(characters.finished, self.model.draft):
            self._change("Finish it for me", draft)
            self.go_to(NAME)

    def _start_over(self) -> None:
        self.model.change("Start over", Draft(self.model.draft.kind), None)
        self.start(self.model.draft.kind)

    def _add(self) -> None:
        if made := self.session.run(characters.add, self.model.draft, self.model.picture):
            self.model.forget()
            self.left.emit(made)

    def _blank(self) -> None:
        if made := self.session.run(records.create, self.model.draft.kind):
            self.left.emit(made)

    def _fill_party(self, menu: QMenu) -> None:
        fill_party_menu(menu, self.session, self.left.emit)


def fill_party_menu(menu: QMenu, session: Session, show: Callable[[str], object]) -> None:
    def make(count: int, level: int) -> None:
        if made := session.run(parties.make, KIND, count, level=level):
            show(made[0])

    def fill(level: int, sizes: QMenu) -> None:
        kind = session.campaign.system.kind(KIND)
        for count in PARTIES:
            add_action(sizes, kind.counted(count), partial(make, count, level))

    fill(1, menu)
    if higher := range(2, parties.top_level(session.campaign) + 1):
        menu.addSeparator()
        for level in higher:
            add_submenu(menu, f"At level {level}", partial(fill, level))
