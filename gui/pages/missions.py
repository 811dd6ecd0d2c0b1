"""The Missions page, for prep: missions, their scenes and boards, and the check of them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QMenu, QPushButton

from tablekeeper.engine.actions import drafts, missions, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.fields import Number, Text
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.gui.features.journal.game_night import finish_mission
from tablekeeper.gui.features.scene_graph import clue_editor
from tablekeeper.gui.features.scene_graph.side_panels import SidePanels
from tablekeeper.gui.features.story.scene_list import SceneList
from tablekeeper.gui.forms.question_popover import Questions
from tablekeeper.gui.kit.controls import button, icon_button, label, set_tip
from tablekeeper.gui.kit.focus import enter, land_on, press, scroll_to
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.board import MissionGraph
from tablekeeper.gui.pages.mission_tabs import MAP, OVERVIEW, MissionTabs
from tablekeeper.gui.pages.records import RecordsPage
from tablekeeper.gui.sheet.sheet_view import SheetView

_SEED = Text(id="seed", hint="A number. After an undo, it gives the same draft again")


class MissionsPage(RecordsPage):
    id = "missions"
    title = "Missions"
    has_dock = False
    invitation = (
        "What happens next?",
        "A mission is a game night's prep: a brief, objectives, and scenes to run from "
        "the Table page.",
    )

    def furnish(self) -> None:
        self.scene_list = SceneList(self.session, self)
        self.managed(self.scene_list)
        self.scene_list.chosen.connect(self._scene_chosen)
        for signal in (self.scene_list.clicked, self.scene_list.activated):
            signal.connect(lambda: self.show_sheet(self.scene_list.current_id))
        add = with_menu(icon_button("plus", "Add a scene"), self._fill_scene_menu)
        heading = row(label("Scenes", "heading"), STRETCH, add)
        heading.setContentsMargins(px(8), 0, 0, 0)
        self._scenes = holding(column(heading, self.scene_list, gap=2))
        self.side.addWidget(self._scenes, 2)
        self.graph = MissionGraph(self.session, self)
        self.panels = SidePanels(self.graph)
        self.tabs = MissionTabs(self.graph, self.take_body())
        self.tabs.mission_chosen.connect(self.show_record)
        self.tabs.scene_wanted.connect(self._open_scene)
        self.tabs.opened.connect(self._tab_opened)
        self.body.addWidget(self.tabs, 1)
        self.body.addWidget(self.panels)
        self.panels.invite(False)
        self.shown(None)

    def starters(self) -> list[QPushButton]:
        new = button("New mission", partial(self.create_record, "mission"), "primary")
        return [new, button("Draft one for me", self.draft)]

    def fill_new_menu(self, menu: QMenu) -> None:
        add_action(menu, "New mission", partial(self.create_record, "mission"))
        add_action(menu, "Draft one for me", self.draft)
        add_action(
            menu,
            "Draft from a seed…",
            lambda: Questions(self.session, self.new, "Draft", [_SEED], self._seeded),
        )
        self._add_templates(menu, "mission", None)

    def commands(self) -> dict[str, Callable[[], object]]:
        found: dict[str, Callable[[], object]] = {
            "new mission": partial(self.create_record, "mission"),
            "new scene": self._new_scene,
        }
        if mission := self.scene_list.scenes.mission:
            found["finish"] = partial(finish_mission, self.session, mission, self.window())
        if self.sheet and (races := self.sheet.held.get("chase")):
            found["race"] = partial(press, races.add)
        return found

    def _new_scene(self) -> None:
        if mission := self.scene_list.scenes.mission:
            self.create_record("scene", None, mission)
        else:
            self.session.refused.emit("A scene needs a mission. Make one first.")

    def create_record(
        self,
        kind: str,
        values: Values | None = None,
        parent: str | None = None,
        *,
        until_met: bool = False,
    ) -> None:
        self.tabs.open(OVERVIEW)
        super().create_record(kind, values, parent)

    def draft(self) -> None:
        self.show_made(self.session.run(drafts.mission))

    def make_sheet(self, record: Record) -> SheetView:
        sheet = super().make_sheet(record)
        sheet.buttons.insertWidget(
            0, button("Run", lambda: self.session.scene_wanted.emit(sheet.record_id), "primary")
        )
        if record.kind == "mission":
            sheet.buttons.insertWidget(
                1,
                finish := button(
                    "Finish", lambda: finish_mission(self.session, sheet.record_id, finish)
                ),
            )
            booklet = button("Booklet", lambda: self.session.booklet_wanted.emit(sheet.record_id))
            set_tip(booklet, "Print the whole mission")
            sheet.buttons.insertWidget(2, booklet)
        return sheet

    def show_record(self, record_id: str) -> None:
        record = self.session.campaign.get(record_id)
        super().show_record(record.parent or record_id)
        self.show_sheet(record_id)
        self.tabs.point_to(record)

    def show_held(self, record: Record) -> None:
        if record.kind == "event":
            self.tabs.open("Timeline")
        elif record.kind in ("clue", "route"):
            QTimer.singleShot(0, self, partial(self._edit_way, record.id))
            return
        elif record.kind != "revelation":
            self.tabs.open(OVERVIEW)
        super().show_held(record)

    def show_field(self, field_id: str) -> None:
        if field_id:
            self.tabs.open(OVERVIEW)
            super().show_field(field_id)

    def _edit_way(self, way_id: str) -> None:
        land_on(self, way_id)
        clue_editor.edit(self.session, way_id, self.window())

    def holder_for(self, kind: str) -> str | None:
        """Return the open mission or scene for a new clock, and the open scene for a new NPC."""
        record = self.sheet.model.record if self.sheet else None
        held = record and (kind == "clock" or (kind, record.kind) == ("npc", "scene"))
        return record.id if record and held else None

    def show_added(self, kind: str) -> None:
        if self.sheet and (section := self.sheet.held.get(kind)):
            scroll_to(section)

    def shown(self, record: Record | None) -> None:
        mission = record and (record.id if record.kind == "mission" else record.parent)
        self.panels.check.model.loose = record.id if record and not mission else None
        self.graph.show_mission(mission or None)
        if not mission:
            self.panels.check.model.reload()
        self.scene_list.blockSignals(True)
        self.scene_list.scenes.show_mission(mission or None)
        if record is None or record.kind == "mission":
            self.scene_list.selectionModel().clear()
        elif record.id not in self.scene_list.selected_ids():
            self.scene_list.select(record.id)
        self.scene_list.blockSignals(False)
        set_shown(self._scenes, bool(mission))
        set_shown(self.panels, record is not None and self.tabs.current != MAP)

    def _scene_chosen(self, scene_id: str) -> None:
        if self.scene_list.hasFocus() or (self.sheet and self.sheet.kind.id == "scene"):
            self.show_sheet(scene_id)

    def _seeded(self, answers: Values) -> bool:
        def draft(campaign: Campaign) -> None:
            self.show_record(drafts.mission(campaign, Number(id="seed").parse(answers["seed"])))

        return self.session.succeeds(draft)

    def _fill_scene_menu(self, menu: QMenu) -> None:
        if mission := self.scene_list.scenes.mission:
            add_action(menu, "New scene", partial(self.create_record, "scene", None, mission))
            add_action(
                menu,
                "Draft one for me",
                lambda: self.show_made(self.session.run(drafts.scene, mission)),
            )
            self._add_templates(menu, "scene", mission)

    def _add_templates(self, menu: QMenu, kind: str, parent: str | None) -> None:
        if templates := missions.templates(self.session.campaign, kind):
            menu.addSeparator()
            use, forget = menu.addMenu("From a template"), menu.addMenu("Delete a template")
            for template in templates:
                add_action(use, template.name, partial(self._from_template, template.id, parent))
                add_action(
                    forget, template.name, partial(self.session.run, records.delete, [template.id])
                )

    def _from_template(self, template_id: str, parent: str | None) -> None:
        self.show_made(self.session.run(missions.from_template, template_id, parent))

    def open_view(self, name: str) -> None:
        if name in self.tabs.buttons:
            self.tabs.open(name)

    def take_picture(self, data: QMimeData) -> bool:
        if self.tabs.current == MAP:
            self.tabs.map_page.editor.take(data)
        return self.tabs.current == MAP

    def _tab_opened(self, title: str) -> None:
        self.panels.invite(title != OVERVIEW)
        set_shown(self.panels, self.sheet is not None and title != MAP)

    def _open_scene(self, scene_id: str) -> None:
        self.tabs.open(OVERVIEW)
        self.show_record(scene_id)
        enter(self.stack)
