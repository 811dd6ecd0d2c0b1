"""Play: the scene on the table, with its options, cast and clocks, and the party."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import missions, records
from tablekeeper.engine.actions import turns as turn_actions
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules import scenes, turns
from tablekeeper.engine.rules.races import race
from tablekeeper.engine.rules.records import Record
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.theme import px
from tablekeeper.gui.widgets.active_lore import ActiveLore
from tablekeeper.gui.widgets.basics import (
    STRETCH,
    ComboBox,
    ShortLabel,
    button,
    column,
    holding,
    label,
    panel,
    row,
    scrolling,
    with_menu,
)
from tablekeeper.gui.widgets.clocks import ClockBoard
from tablekeeper.gui.widgets.form import Form
from tablekeeper.gui.widgets.member_cards import member_cards
from tablekeeper.gui.widgets.moves import MovesView
from tablekeeper.gui.widgets.night import NightButton, finish_mission
from tablekeeper.gui.widgets.objectives import objectives
from tablekeeper.gui.widgets.pools import PoolStrip
from tablekeeper.gui.widgets.quick_add import QuickAdd
from tablekeeper.gui.widgets.race.panel import RacePanel
from tablekeeper.gui.widgets.race.setup import fill_kinds
from tablekeeper.gui.widgets.record_list import RecordPicker
from tablekeeper.gui.widgets.repeater import Repeater
from tablekeeper.gui.widgets.scene_list import SceneList
from tablekeeper.gui.widgets.scene_options import option_cards
from tablekeeper.gui.widgets.screen_menu import fill_screen_menu
from tablekeeper.gui.widgets.turns import TurnStrip


class TablePage(Page):
    id = "table"
    title = "Table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._mission_id: str | None = None
        self._syncing = False
        self.scene = SheetModel(session, None, self)
        self.options = option_cards(session)
        self.cast = member_cards(RecordsModel(session, self._read_cast, self))
        self.party = member_cards(
            RecordsModel(
                session, lambda c: turns.seated(c, scenes.party(c, c.find(self._mission_id))), self
            ),
            stretches=True,
        )
        self.clocks = ClockBoard(
            session,
            lambda campaign: scenes.clocks_in_play(campaign, session.scene),
            76,
            forecast=False,
        )
        self._framing = column()
        self._conditions: QWidget | None = None
        self.form: Form | None = None
        self.turns, self.pools = TurnStrip(session), PoolStrip(session, self.scene)
        self.lore = ActiveLore(session)
        self.races = Repeater(
            RecordsModel(session, lambda campaign: race.in_play(campaign, session.scene), self),
            partial(RacePanel, session),
            column(),
        )
        self._scene_box = scene = column(
            self.races,
            self.pools,
            self._framing,
            self.options,
            self._clocks_panel(),
            self._cast_panel(),
            self.lore,
            STRETCH,
        )
        self._area = scrolling(scene)
        middle = column(self._heading(), self.turns, (self._area, 1))
        self._middle = middle
        self._party = holding(column(label("The party", "heading"), self.party, gap=2))
        middle.addWidget(self._party)
        self.setLayout(row(self._side(), (middle, 1), gap=12))
        self._controls = {"scene": self.end, "mission": self.finish, "race": self._add_race}
        self._cast_seen: tuple[str | None, list[str]] = None, []
        for number in range(1, 10):
            QShortcut(QKeySequence(f"Alt+{number}"), self, partial(self._choose_option, number))
        session.changed.connect(self._changed)

    def show_record(self, record_id: str) -> None:
        """Put a scene on the table, or the next unplayed scene of a mission."""
        campaign = self.session.campaign
        if (record := campaign.find(record_id)) is None or record.kind not in ("mission", "scene"):
            return
        order = scenes.of(campaign, record.id) if record.kind == "mission" else [record]
        scene = next((each for each in order if not each["played"]), order[-1] if order else None)
        self.session.put_on_table(scene.id if scene else None, scene.parent if scene else record.id)
        self._sync()

    def run_command(self, name: str) -> None:
        if name == "turn":
            self.turns.go_on()
        elif name == "stop":
            self.session.run(turn_actions.finish)
        elif (control := self._controls[name]).isVisible() and control.isEnabled():
            self._area.ensureWidgetVisible(control)
            control.click()
        else:
            self.session.refused.emit(f"There is no {name.replace('race', 'scene')} in play.")

    def showEvent(self, event: QShowEvent) -> None:
        self._changed()

    def _side(self) -> QWidget:
        self.mission = ComboBox("Mission")
        self.mission.activated.connect(lambda: self.show_record(self.mission.currentData()))
        self.scene_list = SceneList(self.session, self)
        self.scene_list.chosen.connect(self._scene_chosen)
        self.objectives = objectives(
            self.session, lambda c: scenes.of(c, self._mission_id, "objective"), editable=False
        )
        self.finish = button(
            "Finish mission", lambda: finish_mission(self.session, self._mission_id or "")
        )
        aims = scrolling(column(label("Objectives", "heading"), self.objectives, STRETCH, margin=6))
        self._prep = button("Prepare a mission", lambda: self.session.page_wanted.emit("missions"))
        self._of_mission = holding(
            column(self.mission, (self.scene_list, 5), (aims, 4), self.finish, gap=6)
        )
        made = panel(
            (self._of_mission, 100), self._prep, STRETCH, NightButton(self.session), margin=8, gap=6
        )
        made.setFixedWidth(min(px(200), 230))
        return made

    def _scene_chosen(self, scene_id: str) -> None:
        if not self._syncing:
            self.show_record(scene_id)

    def _heading(self) -> QWidget:
        self.name, self._type = ShortLabel(role="title"), ShortLabel(role="muted")
        screen = with_menu(button("Player screen"), partial(fill_screen_menu, session=self.session))
        self.end = button("End scene", self._end_scene)
        buttons = (self.turns.start, screen, self.end)
        if px(100) > 115:  # with large text, they would leave the name no room
            return holding(column(self.name, row((self._type, 1), *buttons), gap=0))
        return holding(column(row((self.name, 1), *buttons), self._type, gap=0))

    def _clocks_panel(self) -> QWidget:
        add = button("+ Clock", lambda: self.quick_add("clock", add), "quiet")
        words = "+ Chase or dogfight" if px(100) <= 115 else "+ Chase"
        self._add_race = with_menu(button(words, role="quiet"), self._fill_races)
        self.moves = MovesView(self.scene, "table")
        heading = row(label("Clocks", "heading"), STRETCH, self._add_race, add, gap=14)
        return panel(heading, self.clocks, self.moves, gap=0, margin=10)

    def _fill_races(self, menu: QMenu) -> None:
        if scene := self.session.scene:
            fill_kinds(menu, self.session, scene.id, self._add_race)

    def _cast_panel(self) -> QWidget:
        new = button("+ NPC", lambda: self.quick_add("npc", new), "quiet")
        known = button("+ From the cast", lambda: self._pick(known), "quiet")
        self._cast = holding(
            column(row(label("In the scene", "heading"), STRETCH, known, new), self.cast, gap=2)
        )
        return self._cast

    def quick_add(self, kind: str, anchor: QWidget) -> None:
        scene = self.session.scene
        QuickAdd(
            self.session, anchor, kind, scene.id if scene and kind in ("npc", "clock") else None
        )

    def _pick(self, anchor: QWidget) -> None:
        def join(record_id: str) -> None:
            if scene := self.session.scene:
                self.session.run(records.set_field, scene.id, "cast", [*scene["cast"], record_id])

        RecordPicker(self.session, anchor, ["npc", "cast"]).picked.connect(join)

    def _read_cast(self, campaign: Campaign) -> list[Record]:
        scene = self.session.scene
        return [
            each
            for each in campaign.several(scene["cast"] if scene else ())
            if each.kind != "character"
        ]

    def _choose_option(self, number: int) -> None:
        if card := self.options.widgets.get(number):
            card.choose()

    def _end_scene(self) -> None:
        if (scene := self.session.scene) and (
            following := self.session.run(missions.end_scene, scene.id)
        ):
            self.show_record(following)

    def _changed(self) -> None:
        if not self.isVisible() or self.session.closed:
            return
        campaign = self.session.campaign
        if self.session.scene is None:
            waiting = [
                each
                for each in campaign.records(["mission"])
                if each["status"] in ("running", "planned")
            ]
            waiting.sort(key=lambda each: each["status"] != "running")
            if mission := campaign.find(campaign.remembered("mission")) or next(
                iter(waiting), None
            ):
                self.show_record(mission.id)
                return
        self._sync()

    def _sync(self) -> None:
        campaign, scene = self.session.campaign, self.session.scene
        mission = campaign.find(scene.parent if scene else campaign.remembered("mission"))
        self._mission_id, self._syncing = mission.id if mission else None, True
        self.mission.set_options({each.id: each.name for each in campaign.listing("mission")})
        self.mission.choose(self._mission_id or "")
        self.scene_list.scenes.show_mission(self._mission_id)
        self.scene_list.scenes.captions.clear()
        self.scene_list.select(scene.id if scene else "")
        self.scene_list.viewport().update()
        self._syncing = False
        self.scene.show_record(scene.id if scene else None)
        for view in (self.options, self.cast, self.party, self.clocks, self.objectives, self.races):
            view.model.reload()
        self.races.setVisible(bool(self.races.model.rows))
        self._add_race.setVisible(scene is not None)
        self.name.setText(scene.name if scene else "The table")
        idle = "Run a game night from here: a mission's scenes, the clocks and the party."
        self._type.setText(scenes.suggestion(campaign.system, scene) if scene else idle)
        self.end.setVisible(scene is not None)
        self.end.setEnabled(scene is not None and not scene["played"])
        self.finish.setEnabled(mission is not None and not mission["paid"])
        self._cast.setVisible(scene is not None)
        self._of_mission.setVisible(self.mission.count() > 0)
        self._prep.setVisible(scene is None)
        self._show_framing(scene)
        self.session.roll.refresh()  # who and what is at hand depends on the scene
        self.turns.refresh()
        self.pools.refresh()
        self.lore.show_scene(scene.id if scene else None)
        self._place_cast(first=turns.running(campaign) is not None)
        cast, (shown, before) = [each.id for each in self.cast.model.rows], self._cast_seen
        self._cast_seen = scene.id if scene else None, cast
        if shown != self._cast_seen[0]:
            self._area.verticalScrollBar().setValue(0)
        elif not set(cast) <= set(before):
            QTimer.singleShot(80, self, lambda: self._area.ensureWidgetVisible(self._cast, 0, 0))
        QTimer.singleShot(0, self, self._place_party)  # new cards have a size once they are shown
        roller, here = self.session.roll.record, self.party.widgets | self.cast.widgets
        if self.party.model.rows and (roller is None or roller.id not in here):
            self.session.roll.follow(self.party.model.rows[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_party()

    def _place_party(self) -> None:
        """It stays in sight below the scene, unless it would leave the scene too little room."""
        tall = self._party.heightForWidth(self.width() - min(px(200), 230) - px(12))
        pinned = tall < self.height() * 0.3
        self._party.setVisible(bool(self.party.model.rows))
        if pinned != (self._middle.indexOf(self._party) >= 0):
            (self._scene_box if pinned else self._middle).removeWidget(self._party)
            if pinned:
                self._middle.addWidget(self._party)
            else:
                self._scene_box.insertWidget(self._scene_box.indexOf(self.lore), self._party)

    def _place_cast(self, *, first: bool) -> None:
        """In a fight, the opposition's tracks matter more than the scene's words, though not
        more than a race."""
        if first != (self._scene_box.indexOf(self._cast) == 1):
            self._scene_box.removeWidget(self._cast)
            after_clocks = self._scene_box.indexOf(self.clocks.parentWidget() or self) + 1
            self._scene_box.insertWidget(1 if first else after_clocks, self._cast)
            if first:
                self._area.verticalScrollBar().setValue(0)

    def _show_framing(self, scene: Record | None) -> None:
        """The editors can be made only once there is a scene for them to show."""
        if scene and self.form is None:
            self.form = Form(self.session, self.scene, self)
            self.form.marks_secrets = False
            field = self.session.campaign.system.kind("scene").field
            frame = self.form.layout(map(field, ("pressure", "stakes", "exit")), width=170)
            self._frame = panel(
                frame,
                self.form.widget(field("read_aloud"), "aloud", labelled=False),
                gap=2,
                margin=8,
            )
            self._framing.addWidget(self._frame)
            if conditions := self.session.campaign.system.kind("scene").spec.conditions:
                self._conditions = panel(self.form.widget(field(conditions), "asked"), margin=8)
                self._framing.addWidget(self._conditions)
        if self.form:
            self._frame.setVisible(scene is not None)
        if self._conditions:
            name = self.session.campaign.system.kind("scene").spec.conditions
            self._conditions.setVisible(bool(scene and scene[name]))
