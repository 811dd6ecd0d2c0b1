"""Who is in a scene, with the box that adds more by typing, and the odds of fighting them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from tablekeeper.engine.actions import npc_groups, records, world
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.combat import groups, lineup
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import persons
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.gui.features.combat.fight_odds import FightOdds
from tablekeeper.gui.forms.record_picker import RecordPicker
from tablekeeper.gui.forms.records import record_menu
from tablekeeper.gui.kit.controls import button, label, literal, set_tip, shortened, styled
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, column, row
from tablekeeper.gui.kit.menus import add_action, with_menu
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.models.campaign_model import ReadModel
from tablekeeper.gui.models.sheet import SheetModel


class Band(NamedTuple):
    name: str
    ids: tuple[str, ...]

    @property
    def words(self) -> str:
        return self.name + f" × {len(self.ids)}" * (len(self.ids) > 1)


class _Bands(ReadModel[Band]):
    def key(self, row: Band) -> str:
        return row.name

    def text(self, row: Band) -> str:
        return row.words


class _BandChip(QPushButton):
    def __init__(self, scene: SheetModel, band: Band) -> None:
        super().__init__()
        self._scene, self._band = scene, band
        with_menu(styled(self, "chip"), self._fill)

    def show_row(self, band: Band) -> None:
        self._band = band
        self.setText(literal(shortened(band.words, 30)))
        self.setAccessibleName(band.words)

    def _fill(self, menu: QMenu) -> None:
        session, band = self._scene.session, self._band
        scene_id = self._scene.record.id if self._scene.record else ""
        add_action(
            menu, "One more", partial(session.run, npc_groups.add_like, band.ids[-1], scene_id)
        )
        if len(band.ids) > 1:
            add_action(
                menu, "One fewer", partial(session.run, npc_groups.remove, band.ids[-1:], scene_id)
            )
        add_action(
            menu,
            "Take out of the scene",
            partial(session.run, npc_groups.remove, band.ids, scene_id),
        )
        first, game = session.campaign.get(band.ids[0]), session.campaign.system
        if not band.ids[1:] and persons.applies(game, game.kind(first.kind)):
            peaceful = persons.lacks_stats(game, first)
            toggle = partial(session.run, world.set_stat_block, first.id, peaceful)
            add_action(menu, "Stays out of a fight", toggle, checked=peaceful)
        if first.kind == "npc":
            record_menu.add_borrowing(menu, session, band.ids)
        menu.addSeparator()
        for each in session.campaign.several(band.ids):
            add_action(menu, f"Open {each.name}", partial(session.record_wanted.emit, each.id))


class _LinkedChip(QPushButton):
    """Someone whom the scene's text links to, and who joins it at a click."""

    def __init__(self, join: Callable[[str], None], band: Band) -> None:
        super().__init__()
        self._band = band
        set_tip(styled(self, "chip"), "It is linked in the text")
        self.clicked.connect(lambda: join(self._band.ids[0]))

    def show_row(self, band: Band) -> None:
        self._band = band
        self.setText(literal(f"+ {shortened(band.name, 30)}"))
        self.setAccessibleName(f"+ {band.name}")


class Encounter(QFrame):
    def __init__(self, scene: SheetModel) -> None:
        super().__init__()
        self._scene = scene
        fights = lineup.has_forecast(scene.session.campaign)
        self._adding = npc_groups.add_foes if fights else npc_groups.add_npcs
        self.odds = FightOdds(scene.session, lambda: scene.record)
        scene.record_changed.connect(self.odds.model.reload)
        bands = _Bands(scene.session, self._read, self)
        scene.record_changed.connect(bands.reload)
        self.bands = Repeater(bands, partial(_BandChip, scene), Flow(gap=4))
        linked = _Bands(scene.session, self._read_linked, self)
        scene.record_changed.connect(linked.reload)
        self.linked = Repeater(linked, partial(_LinkedChip, self._join), Flow(gap=4))
        self.entry = LineEdit("Add to the scene", "A name, “four guards” or “2d4 dogs”")
        self.entry.returnPressed.connect(self._add)
        self.known = button("+ Cast", self._pick, "quiet")
        self.library = button("+ Library", self._browse, "quiet")
        stocked = any(it.kind == "npc" for it in scene.session.campaign.system.library.values())
        shelf = [self.library] * stocked
        heading = row(label("In the scene", "heading"), STRETCH, *shelf, self.known)
        self.box = column(heading, self.bands, self.linked, self.entry, self.odds, gap=4, margin=10)
        styled(self, "panel").setLayout(self.box)

    def _read(self, campaign: Campaign) -> list[Band]:
        cast = campaign.several(Scene(self._scene.record).cast) if self._scene.record else ()
        return [
            Band(name, tuple(each.id for each in alike))
            for name, alike in groups.banded(cast).items()
        ]

    def _read_linked(self, campaign: Campaign) -> list[Band]:
        scene = self._scene.record
        linked = Sheet(campaign, scene).read("cast").suggested if scene else ()
        return list({each.name: Band(each.name, (each.id,)) for each in linked}.values())

    def _browse(self) -> None:
        from tablekeeper.gui.forms.library_browser import browse_kinds

        def take(entry_id: str) -> bool:
            scene = self._scene.record
            return bool(scene and self._scene.session.run(npc_groups.add_entry, entry_id, scene.id))

        browse_kinds(self._scene.session, self.library, ["npc"], take)

    def _join(self, record_id: str) -> None:
        if scene := self._scene.record:
            cast = [*Scene(scene).cast, record_id]
            self._scene.session.run(records.set_field, scene.id, "cast", cast)

    def _pick(self) -> None:
        picker = RecordPicker(self._scene.session, self.known, ["npc", "cast"])
        picker.scene_id = self._scene.record.id if self._scene.record else None
        picker.picked.connect(self._join)

    def _add(self) -> None:
        typed, scene = self.entry.text().strip(), self._scene.record
        if typed and scene and self._scene.session.run(self._adding, typed, scene.id):
            self.entry.setText("")
