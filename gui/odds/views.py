"""The questions that the Odds page can answer, each with its controls."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine import systems
from tablekeeper.engine.outlook import history, party, setups
from tablekeeper.engine.outlook import scenes as outlook
from tablekeeper.engine.outlook.charts import Sum
from tablekeeper.engine.outlook.setups import SetUp
from tablekeeper.engine.rules import scenes
from tablekeeper.engine.rules.fields import Choice, Number, Option
from tablekeeper.engine.rules.offers import Asking
from tablekeeper.engine.rules.records import Record, Value
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.gui.models.answers import AnswersModel
from tablekeeper.gui.session import Session
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    clear,
    column,
    label,
    literal,
    shortened,
    with_menu,
)
from tablekeeper.gui.widgets.editors.choices import chip, drop_down
from tablekeeper.gui.widgets.flow import Flow
from tablekeeper.gui.widgets.prompts import Prompts
from tablekeeper.gui.widgets.record_list import RecordPicker

_MOST_LISTED = 60


class View(QWidget):
    title: ClassVar[str]
    nothing: ClassVar[str]
    """What to say when there is no chart."""
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.answers = session, dict[str, Value]()
        self.model = AnswersModel(session, self, self.answer)
        self.why_not = label(wrap=True)
        self.why_not.setProperty("tone", "amber")
        self.box = column(Prompts(session, self.model), self.why_not, STRETCH)
        self.setLayout(self.box)

    def answer(self, field_id: str, value: Value) -> None:
        self.answers[field_id] = value
        self.changed.emit()

    def read(self) -> Sum:
        """Bring the controls up to date, and gather what the charts need."""
        raise NotImplementedError

    def _record(
        self,
        ask: Asking,
        label: str,
        records: Iterable[Record],
        default: str = "",
        nobody: str = "",
    ) -> Record | None:
        options = [Option(id="none", label=nobody)] * bool(nobody) + [
            Option(id=each.id, label=each.name) for each in records
        ]
        if not options:
            return None
        default = default if any(each.id == default for each in options) else ""
        return self.session.campaign.find(
            ask(
                Choice(
                    id=label.lower(),
                    label=label,
                    options=tuple(options),
                    default=default,
                    menu=True,
                )
            )
        )


class _SettingUp(View):
    """A view of a roll that is chosen from a menu."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        roll = session.roll
        self.setups = [
            SetUp(roll.record.id, roll.rules.id, dict(roll.answers))
            if roll.record and roll.rules
            else self._first()
        ]
        self.open = 0
        self.source = with_menu(drop_down("", ""), self._fill)
        self.source.setAccessibleName("What is rolled")
        self.box.insertWidget(0, self.source)

    def answer(self, field_id: str, value: Value) -> None:
        setup = self.setups[self.open]
        self._put(replace(setup, answers={**setup.answers, field_id: value}))

    def _first(self) -> SetUp:
        campaign = self.session.campaign
        found = (
            SetUp(each.id, name)
            for each in party.members(campaign)
            for name in Sheet(campaign, each).rolls
        )
        return next(found, SetUp())

    def _put(self, setup: SetUp) -> None:
        self.setups[self.open] = setup
        self.changed.emit()

    def _show(self, ready: setups.Ready) -> None:
        setup = self.setups[self.open]
        who = self.session.campaign.find(setup.record)
        game = ready.rules.system.name if ready.rules else ""
        name = (
            f"{who.name if who else game}: {ready.rules.spec.label}"
            if ready.rules
            else "Dice notation"
        )
        self.source.setText(literal(shortened(name, 34)))
        self.model.show_fields(ready.asks, ready.answers)
        self.why_not.setText(ready.why_not)

    def _fill(self, menu: QMenu) -> None:
        for record in party.members(self.session.campaign):
            rolls = self.session.campaign.sheet(record.id).rolls
            inner = menu.addMenu(literal(shortened(record.name))) if len(rolls) > 1 else menu
            for roll_id in rolls:
                name = (
                    self.session.campaign.system.rolls[roll_id].spec.label
                    if len(rolls) > 1
                    else record.name
                )
                add_action(inner, name, partial(self._choose, record.id, roll_id))
        add_action(
            menu,
            "Someone else…",
            lambda: RecordPicker(self.session, self.source, ["npc", "cast"]).picked.connect(
                self._choose
            ),
        )

    def _choose(self, record_id: str, roll_id: str = "") -> None:
        """The task stays the same when someone else tries it."""
        before, rolls = self.setups[self.open], self.session.campaign.sheet(record_id).rolls
        if roll_id := roll_id or next(
            (each for each in (before.roll, *rolls) if each in rolls), ""
        ):
            self._put(
                SetUp(
                    record_id,
                    roll_id,
                    before.answers if before.record and before.roll == roll_id else {},
                )
            )


class Compare(_SettingUp):
    title = "Rolls"
    nothing = "Set a roll up, and see its odds."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tabs = Flow(gap=4)
        self.box.insertLayout(0, self._tabs)
        self._shown = (-1, -1)

    def read(self) -> Sum:
        ready = [setups.ready(self.session.campaign, each) for each in self.setups]
        self._show(ready[self.open])
        if self._shown != (len(self.setups), self.open):
            self._show_tabs()
        return setups.compare(ready)

    def _show_tabs(self) -> None:
        self._shown = len(self.setups), self.open
        clear(self._tabs)
        for number in range(len(self.setups)):
            made = chip("ABCD"[number])
            made.setAccessibleName(f"Set-up {'ABCD'[number]}")
            made.setChecked(number == self.open)
            made.setAutoExclusive(True)
            made.clicked.connect(partial(self._go, number))
            self._tabs.addWidget(made)
        if len(self.setups) < setups.MOST:
            self._tabs.addWidget(button("+ Compare", self._add, "quiet"))
        if len(self.setups) > 1:
            self._tabs.addWidget(button(f"Remove {'ABCD'[self.open]}", self._remove, "quiet"))

    def _go(self, number: int, *_: object) -> None:
        self.session.flushing.emit()
        self.open = number
        self.changed.emit()

    def _add(self) -> None:
        self.session.flushing.emit()
        self.setups.append(self.setups[self.open])
        self._go(len(self.setups) - 1)

    def _remove(self) -> None:
        self.session.flushing.emit()
        del self.setups[self.open]
        self._go(max(0, self.open - 1))

    def _fill(self, menu: QMenu) -> None:
        add_action(menu, "Dice notation", partial(self._put, SetUp()))
        menu.addSeparator()
        super()._fill(menu)
        menu.addSeparator()
        games = menu.addMenu("Any game's roll")
        own = self.session.campaign.system
        self._fill_game(games.addMenu(literal(own.name)), "")
        for game in (
            each for each in systems.catalogue() if not each.problem and each.id != own.id
        ):
            rolls = games.addMenu(literal(game.name))
            rolls.aboutToShow.connect(partial(self._fill_game, rolls, game.id))

    def _fill_game(self, menu: QMenu, game: str) -> None:
        menu.clear()
        for rules in (systems.load(game) if game else self.session.campaign.system).rolls.values():
            add_action(
                menu,
                rules.spec.label,
                partial(self._put, SetUp(roll=f"{game}.{rules.id}".lstrip("."))),
            )


class HouseRules(_SettingUp):
    title = "House rules"
    nothing = (
        "None of this game's house rules changes this roll as it is set up. Try another "
        "roll, or another character."
    )

    def read(self) -> Sum:
        self._show(setups.ready(self.session.campaign, self.setups[0]))
        return party.house_rules(self.session.campaign, self.setups[0])


class PartyGrid(View):
    title = "Party"
    nothing = "Add a character, and see the party's chances at each difficulty."

    def read(self) -> Sum:
        campaign, ask = self.session.campaign, Asking(self.answers)
        people = party.members(campaign)
        rolls = (
            {name: campaign.system.rolls[name] for name in Sheet(campaign, people[0]).rolls}
            if people
            else {}
        )
        if not rolls:
            self.model.show_fields([], {})
            return list
        rules = rolls[
            ask.one_of(
                "which roll", "Roll", {name: each.spec.label for name, each in rolls.items()}
            )
        ]
        ready = party.asks(campaign, rules, self.answers)
        self.model.show_fields([*ask.fields, *ready.asks], {**ask.answers, **ready.answers})
        return party.grid(campaign, rules, self.answers)


class Forecasts(View):
    title = "Scene"
    nothing = "Add a character, and see how a scene's chases, clocks and costs are likely to go."
    _TESTS = Number(
        id="tests",
        label="Tests in the scene",
        min=1,
        max=outlook.MOST_TESTS,
        default=outlook.USUAL_TESTS,
    )

    def read(self) -> Sum:
        campaign, ask, now = self.session.campaign, Asking(self.answers), self.session.scene
        missions = [
            each
            for each in campaign.records(["mission"])
            if each["status"] in ("planned", "running") or (now and now.parent == each.id)
        ]
        mission = self._record(ask, "Mission", missions[-_MOST_LISTED:], (now and now.parent) or "")
        scene = self._record(
            ask,
            "Scene",
            scenes.of(campaign, mission.id if mission else None),
            now.id if now else "",
        )
        tests = ask(self._TESTS)
        ticking = ask.one_of(
            "ticking", "Clocks are ticked by", {"setbacks": "Setbacks", "progress": "Successes"}
        )
        self.model.show_fields(ask.fields, ask.answers)
        return outlook.forecast(campaign, scene, tests, progress=ticking == "progress")


class FromJournal(View):
    title = "Journal"
    nothing = (
        "Nothing is in the journal for them yet. Rolls and changes to tracks are charted here."
    )

    def read(self) -> Sum:
        campaign, ask = self.session.campaign, Asking(self.answers)
        who = self._record(
            ask, "Whose", scenes.party(campaign)[:_MOST_LISTED], nobody="The whole table"
        )
        self.model.show_fields(ask.fields, ask.answers)
        parts = [
            history.tracks(campaign, each) for each in ([who] if who else party.members(campaign))
        ]
        parts.insert(len(parts) if who else 0, history.luck(campaign, who))
        return lambda: [chart for part in parts for chart in part()]


VIEWS = (Compare, PartyGrid, Forecasts, HouseRules, FromJournal)
