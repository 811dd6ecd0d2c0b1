"""Editors for choices, flags, handfuls of dice and links."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton

from tablekeeper.engine.model.fields import AnyField, Choice, Dice, Link, Option
from tablekeeper.gui.forms import link_preview, record_picker
from tablekeeper.gui.forms.editors.base import Editor, Save
from tablekeeper.gui.kit.controls import button, icon_button, literal, set_icon, set_tip, shortened
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import STRETCH, clear, holding, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.session import Session

_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


def chip(text: str, hint: str = "", *, checkable: bool = True) -> QPushButton:
    made = button("", role="chip")
    made.setCheckable(checkable)
    word_chip(made, text, hint)
    return made


def word_chip(made: QPushButton, text: str, hint: str) -> None:
    made.setText(literal(shortened(text, 32)))
    made.setAccessibleName(text)
    made.setAccessibleDescription(hint)
    set_tip(made, hint)


def drop_down(text: str, role: str = "quiet", *, short: bool = False) -> QPushButton:
    """Return a button with an arrow after its text."""
    made = button(text, role=role, short=short)
    set_icon(made, "down")
    made.setIconSize(QSize(px(14), px(14)))
    made.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    return made


class _ChoiceEditor(Editor):
    @property
    def choice(self) -> Choice:
        assert isinstance(self.reading.field, Choice)
        return self.reading.field

    def toggle(self, option: Option) -> None:
        self.save(self.choice.toggled(self.reading.value, option.id))
        self.refresh()


class Chips(_ChoiceEditor):
    """An editor with a chip for every option. Tab stops once, and the arrow keys go along them."""

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        self.chips: dict[str, QPushButton] = {}
        self._options: tuple[Option, ...] = ()
        self._flow = Flow(gap=4)
        self.setLayout(self._flow)

    def refresh(self) -> None:
        if self._options != self.choice.options:
            self._options, self.chips = self.choice.options, {}
            clear(self._flow)
            for option in self._options:
                self.chips[option.id] = made = chip(option.title, option.hint)
                made.clicked.connect(lambda _=False, option=option: self.toggle(option))
                made.installEventFilter(self)
                self._flow.addWidget(made)
        for option_id, each in self.chips.items():
            each.setChecked(option_id in self.choice.chosen(self.reading.value))
            each.setAutoDefault(not each.isChecked())  # a second Enter confirms, and does not undo
            each.setDefault(False)  # Qt made it so when it took the focus
        chips = list(self.chips.values())
        self._stop_at(
            max(chips, key=lambda each: (each.hasFocus(), each.isChecked()), default=None)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._stop_at(watched)
        elif (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and (by := _ARROWS.get(event.key()))
        ):
            chips: list[QObject] = list(self.chips.values())
            list(self.chips.values())[(chips.index(watched) + by) % len(chips)].setFocus(
                Qt.FocusReason.TabFocusReason
            )
            return True
        return False

    def _stop_at(self, stop: QObject | None) -> None:
        for each in self.chips.values():
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus if each is stop else Qt.FocusPolicy.NoFocus)


class MenuChoice(_ChoiceEditor):
    """An editor that shows the chosen option, with the others in a menu."""

    def __init__(
        self, session: Session, field: AnyField, save: Save, *, named: bool = True
    ) -> None:
        """Build the button. A `named` one has no label, so shows the field's name when empty."""
        super().__init__(session, field, save)
        self._named = named
        self.button = with_menu(
            drop_down("", "quiet" if named else "chip", short=not named), self._fill
        )
        self.setLayout(row(self.button, STRETCH))
        self.setFocusProxy(self.button)

    def refresh(self) -> None:
        nothing = f"{self.choice.title}…" if self._named else "None"
        self.button.setText(
            literal(shortened(self.reading.text or nothing, 36 if self._named else 30))
        )
        self.button.setAccessibleName(f"{self.choice.title}: {self.reading.text or 'none'}")
        set_tip(self.button, "\n".join(filter(None, (self.choice.title, self.reading.hint))))

    def _fill(self, menu: QMenu) -> None:
        chosen = self.choice.chosen(self.reading.value)
        menu.setToolTipsVisible(True)
        if chosen and (self.choice.optional or self.choice.many):
            add_action(menu, "None", partial(self.enter, () if self.choice.many else ""))
        for option in self.choice.options:
            action = add_action(
                menu, option.title, partial(self.toggle, option), checked=option.id in chosen
            )
            set_tip(action, option.hint)


class FlagEditor(Editor):
    has_label = True

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        self.box = QCheckBox(literal(field.title))
        self.box.setAccessibleName(field.title)
        self.box.clicked.connect(self.enter)
        self.setLayout(row(self.box, STRETCH))
        self.setFocusProxy(self.box)

    def refresh(self) -> None:
        self.box.setChecked(self.reading.value)


class DiceEditor(Editor):
    """A chip for each die, which a click removes, and a menu that adds one."""

    def __init__(self, session: Session, field: AnyField, save: Save) -> None:
        super().__init__(session, field, save)
        self._flow = Flow(gap=4)
        self.setLayout(self._flow)

    def refresh(self) -> None:
        clear(self._flow)
        dice = self.reading.value
        for place, die in enumerate(dice):
            made = chip(f"{die} ×", f"Remove this {die}", checkable=False)
            rest = dice[:place] + dice[place + 1 :]
            made.clicked.connect(lambda _=False, rest=rest: self.enter(rest))
            self._flow.addWidget(made)
        self._flow.addWidget(with_menu(chip("+ Die", checkable=False), self._fill))

    def _fill(self, menu: QMenu) -> None:
        assert isinstance(self.reading.field, Dice)
        for sides in self.reading.field.steps:
            add_action(menu, f"d{sides}", partial(self.enter, (*self.reading.value, f"d{sides}")))


class LinkEditor(Editor):
    """The linked records, each a way there, and a button that finds or makes another."""

    def __init__(
        self, session: Session, field: AnyField, save: Save, *, named: bool = False
    ) -> None:
        super().__init__(session, field, save)
        assert isinstance(field, Link)
        self._field, self._named = field, named
        self._flow = Flow(gap=2)
        self.add = button(f"+ {field.title if named else 'Add'}", self._pick, "quiet")
        self.add.setAccessibleName(f"Choose {field.title}")
        self._links = holding(self._flow)
        self.setLayout(row(self._links, gap=0))

    def refresh(self) -> None:
        self._flow.removeWidget(self.add)
        clear(self._flow)
        for record in self.reading.linked:
            text = f"{self._field.title} {record.name}" if self._named else record.name
            go = button(
                shortened(text), partial(self.session.record_wanted.emit, record.id), "link"
            )
            link_preview.attach(self.session, go, record.id)
            rest = tuple(other for other in self.reading.value if other != record.id)
            remove = icon_button("close", f"Remove {record.name}", partial(self.enter, rest))
            remove.setIconSize(QSize(px(12), px(12)))
            self._flow.addWidget(holding(row(go, remove, gap=0)))
        for record in self.reading.suggested:
            made = chip(f"+ {record.name}", "It is linked in the text", checkable=False)
            made.clicked.connect(lambda _=False, key=record.id: self._link(key))
            self._flow.addWidget(made)
        self._flow.addWidget(self.add)
        set_shown(self.add, self._field.many or not self.reading.linked)

    def _pick(self) -> None:
        having = self.session.campaign.system.offered_for(self._field)
        picker = record_picker.RecordPicker(self.session, self.add, self._field.kinds, having)
        picker.makes_hidden = self._field.secret
        picker.picked.connect(self._link)

    def _link(self, record_id: str) -> None:
        self.enter(
            (*(each.id for each in self.reading.linked), record_id)
            if self._field.many
            else (record_id,)
        )
