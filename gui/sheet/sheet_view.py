"""A record's sheet, drawn from its game's sections."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from tablekeeper.engine.generator import parts
from tablekeeper.engine.model.fields import AnyField, Rows
from tablekeeper.engine.model.schema import Section
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.combat import lineup
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.creation import plans
from tablekeeper.engine.rules.gear import weapons
from tablekeeper.engine.rules.gear.views import Pictured
from tablekeeper.engine.rules.story import persons
from tablekeeper.gui.features.combat.lasting_chips import LastingChips
from tablekeeper.gui.features.gear import menus
from tablekeeper.gui.features.gear.holders import stash_tray
from tablekeeper.gui.features.gear.section import GearSection
from tablekeeper.gui.features.journal.journal_view import JournalView
from tablekeeper.gui.forms.editors.stat_tiles import Tile, TileEditor
from tablekeeper.gui.forms.editors.texts import LineEditor
from tablekeeper.gui.forms.editors.traits import TraitLine, TraitsEditor
from tablekeeper.gui.forms.form import Form
from tablekeeper.gui.forms.moves import MovesView
from tablekeeper.gui.forms.records import record_menu
from tablekeeper.gui.forms.records.name_and_portrait import NameEdit, Portrait
from tablekeeper.gui.forms.records.visibility_and_tags import TagChips, VisibilityButton
from tablekeeper.gui.kit.controls import button, icon_button, label, set_tip
from tablekeeper.gui.kit.flow import Flow, Stack
from tablekeeper.gui.kit.focus import enter
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, panel, row
from tablekeeper.gui.kit.menus import with_menu
from tablekeeper.gui.kit.tabs import Tabs
from tablekeeper.gui.kit.theme import large_text, px
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from tablekeeper.gui.sheet.sections.held import HeldSection

_FIGURES = ("tiles", "minor_tiles", "tracks")
_NOT_HERE = ("header", "lasting", "person", "revelations", "events")
"""The styles of the sections that the heading, another section or the page shows."""


class SheetView(QWidget):
    """A sheet that is made for one kind of record, and can then show any record of that kind."""

    def __init__(self, session: Session, record_id: str) -> None:
        super().__init__()
        self.session = session
        self.kind = session.campaign.sheet(record_id).kind
        self.model = SheetModel(session, record_id, self)
        self.form = Form(session, self.model, self)
        self.name = NameEdit(self.model)
        self.portrait = Portrait(self.model)
        self.tabs = Tabs()
        self.gear: GearSection | None = None
        self.held: dict[str, HeldSection] = {}
        """The sections that list what it holds, by kind."""
        self._tiles: Flow | None = None
        self._conditional: list[tuple[str, Callable[[bool], object]]] = []
        self.lasting = LastingChips(self.model)
        self._box = Stack(holding(self._header()), self.lasting, gap=10, fills=True)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)  # growing need not repaint it all
        self.setLayout(self._box)
        self.lasting.sync()
        if self.is_built:
            from tablekeeper.gui.sheet.sections.irregular import irregular_line

            self.irregular = irregular_line(self.model)
            self._box.addWidget(self.irregular)
            self.irregular.watch.run()
        if self.kind.id == "npc":
            from tablekeeper.gui.sheet.sections.unlike import unlike_line

            self.unlike = unlike_line(self.model)
            self._box.addWidget(self.unlike)
            self.unlike.watch.run()
        self._elsewhere: set[str] = set()
        """The fields that have left their own sections for the one about the person."""
        self._add_sections()
        self.tabs.add("Linked from", self._backlinks)
        self.tabs.add("History", self._history)
        self._box.addWidget(self.tabs)
        self.name.returnPressed.connect(self._past_the_name)
        self.model.record_changed.connect(self._show_marks)
        self._watch = session.watch(self, self._show_sections)
        self.model.record_changed.connect(self._watch.run)
        self._watch.run()
        session.roll.changed.connect(self._show_picks)
        self._show_marks()

    @property
    def record_id(self) -> str:
        return self.model.record.id if self.model.record else ""

    @property
    def is_built(self) -> bool:
        """Return whether the game has steps by which this kind is made and grows."""
        game = self.session.campaign.system
        return self.kind.id == "character" and "creation" in game.features and plans.exists(game)

    def _add_sections(self) -> None:
        game = self.session.campaign.system
        sections = [each for each in self.kind.sections if each.style not in _NOT_HERE]
        if personal := persons.applies(game, self.kind):
            from tablekeeper.gui.sheet.sections import person

            self._elsewhere = {it.id for half in person.fields_of(self.kind) for it in half}
            sections = [
                replace(it, when=f"({it.when or 1}) and not just_a_person")
                if persons.is_stat_block(self.kind, it)
                else it
                for it in sections
                if it.style not in ("ties", "whereabouts") and it.id not in ("notes", "gm_notes")
            ]
        for number, section in enumerate(sections):
            if personal and section.style not in _FIGURES:
                self._box.addWidget(person.PersonSection(self.form, self.model, self.kind))
                personal, self._tiles = False, None
            if section.tab or (section.style == "ties" and self.kind.id != "lore"):
                self.tabs.add(section.title, partial(self._tab, section))
                if section.when:
                    self._conditional.append(
                        (section.when, partial(self.tabs.offer, section.title))
                    )
            elif not section.joins and section.style != "whereabouts":
                joined = takewhile(lambda each: each.joins, sections[number + 1 :])
                more = tuple(field for each in joined for field in each.fields)
                self._add(replace(section, fields=section.fields + more))
        if personal:
            self._box.addWidget(person.PersonSection(self.form, self.model, self.kind))
        if self._elsewhere:
            self._chain_typing()

    def _chain_typing(self) -> None:
        """Have Enter lead from a person's name to their role, and on to their description."""
        role = persons.role_field(self.kind)
        if role and isinstance(editor := self.form.editors[role.id], LineEditor):
            editor.box.returnPressed.connect(self.form.editors["notes"].setFocus)

    def _header(self) -> QLayout:
        facts = Flow(gap=5)
        kind = label(self.kind.label, "muted")
        kind.setIndent(4)
        facts.addWidget(kind)
        if self.kind.id == "card" and Pictured.feature in self.session.campaign.system.features:
            from tablekeeper.gui.forms.records.icon_button import IconButton

            facts.addWidget(IconButton(self.model))
        for section in self.kind.sections:
            for field in section.fields if section.style == "header" else ():
                facts.addWidget(self.form.widget(field, "header"))
        facts.addWidget(VisibilityButton(self.model))
        facts.addWidget(TagChips(self.model))
        self.buttons = row(gap=6)
        if self.is_built:
            self.grow = button("Grow", lambda: self.session.growth_wanted.emit(self.record_id))
            set_tip(self.grow, "Spend experience, or take back what it bought")
            self.buttons.addWidget(self.grow)
        if self.kind.spec.page == "cast":
            self.buttons.addWidget(
                button("Print card", lambda: self.session.print_wanted.emit(self.record_id))
            )
        if self.model.record and parts.has_any(self.model.record):
            reroll = icon_button("die", "Reroll a part", role="")
            self.buttons.addWidget(
                with_menu(
                    reroll,
                    lambda menu: record_menu.fill_rerolls(menu, self.session, self.record_id),
                )
            )
        more = icon_button("more", "More actions", role="")
        self.buttons.addWidget(with_menu(more, partial(self._fill_more, more)))
        if large_text():  # with large text, the buttons would leave the name no room
            return column(
                row(self.portrait, (self.name, 1)), facts, row(self.buttons, STRETCH), gap=4
            )
        words = column(row((self.name, 1), self.buttons), facts, gap=0)
        return row(column(self.portrait, STRETCH), (words, 1))

    def _past_the_name(self) -> None:
        """Move the focus from the name to the first field, past the buttons between them."""
        editors = (each for each in self.form.editors.values() if each.isVisible())
        if self._elsewhere:
            role = persons.role_field(self.kind)
            editors = (self.form.editors[key] for key in [role.id if role else "notes"])
        enter(next(editors, self.tabs))

    def _fill_more(self, anchor: QWidget, menu: QMenu) -> None:
        if self.kind.spec.page == "cast":
            self.lasting.add_to(menu, anchor)
        record_menu.fill(menu, self.session, [self.record_id], anchor)

    def open_tab_of(self, held_kind: str) -> None:
        for section in self.kind.sections:
            if section.tab and section.holds == held_kind:
                self.tabs.open(section.title)

    def show_field(self, field_id: str) -> QWidget | None:
        """Put the keyboard in a field, opening its tab if it has one."""
        for section in self.kind.sections:
            if section.tab and field_id in {it.id for it in section.fields} - self._elsewhere:
                self.tabs.open(section.title)
        if editor := self.form.editors.get(field_id):
            editor.setFocus()
        return editor

    def _add(self, section: Section) -> None:
        fields = [field for field in section.fields if not field.unseen]
        if section.style in ("tiles", "minor_tiles"):
            self._tiles = None if section.own_row else self._tiles
            self._add_tiles(fields, section)
            return
        self._tiles = None
        if section.style == "tracks":
            tracks = (
                self.form.widget(field, "tracks") for field in self.kind.standing_alone(fields)
            )
            self._place(
                section,
                panel(
                    Flow(*tracks, column=310, most=2, down=True),
                    MovesView(self.model, section.id),
                    gap=4,
                    margin=10,
                ),
            )
        elif section.style == "gear":
            self.gear = GearSection(self.form, self.model, section, label(section.title, "heading"))
            self.gear.holdings.trays.addWidget(stash_tray(self.session))
            self._place(section, self.gear)
        elif section.style == "holds":
            from tablekeeper.gui.sheet.sections.held import HeldSection

            self.held[section.holds] = HeldSection(self.model, section)
            self._place(section, self.held[section.holds])
        elif section.style == "stashes":
            from tablekeeper.gui.features.trade.stashes_here import StashesHere

            here = StashesHere(self.session, lambda: self.record_id, section.title, adds=True)
            self.model.record_changed.connect(here.lines.model.reload)
            self._place(section, here)
        elif section.style == "leads":
            from tablekeeper.gui.features.scene_graph.ways import SceneWays

            ways = SceneWays(self.session, lambda: self.model.record, playing=False)
            self.model.record_changed.connect(ways.lines.model.reload)
            self._place(section, ways)
        elif section.id == "scene_cast" and lineup.has_forecast(self.session.campaign):
            from tablekeeper.gui.features.story.encounter import Encounter

            self._place(section, Encounter(self.model))
        elif section.style == "ties":
            from tablekeeper.gui.features.relations.ties import Ties

            self._place(section, panel(Ties(self.model, title=section.title), margin=10))
        elif section.style == "place":
            from tablekeeper.gui.sheet.sections.place import PlaceSection

            self._place(section, PlaceSection(self.model))
        elif section.style == "moves":
            self._place(
                section,
                panel(
                    label(section.title, "heading"),
                    MovesView(self.model, section.id, section.hint),
                    margin=10,
                ),
            )
        elif section.style == "options":
            from tablekeeper.gui.sheet.sections.options import OptionsSection

            self._box.addWidget(OptionsSection(self.form, self.model, section))
        elif section.style == "results":
            from tablekeeper.gui.sheet.sections.results import ResultsSection

            self._box.addWidget(ResultsSection(self.form, self.model, section))
        elif section.style == "picture":
            from tablekeeper.gui.sheet.sections.picture import PictureSection

            self._box.addWidget(PictureSection(self.model, self.portrait))
        elif fields:
            named = section.title and section.style != "traits"
            heading = [label(section.title, "heading")] if named else []
            self._place(
                section,
                panel(*heading, self._fields(section, width=210), *self._moves(section), margin=10),
            )

    def _place(self, section: Section, widget: QWidget) -> None:
        self._box.addWidget(widget)
        if section.when:
            self._conditional.append((section.when, widget.setVisible))

    def _fields(self, section: Section, width: int = 250, most: int = 3) -> QLayout:
        made = self.form.layout(
            [each for each in section.fields if each.id not in self._elsewhere],
            "traits" if section.style == "traits" else "form",
            width,
            most,
        )
        for field in section.fields:
            if isinstance(editor := self.form.editors.get(field.id), TraitsEditor):
                editor.picked.connect(partial(self._pick, field))
                editor.taker = lambda: self.session.campaign.sheet(self.record_id)
                if self.kind.carries and isinstance(field, Rows):
                    self._join_items(editor, field)
        self._show_picks()
        return made

    def _join_items(self, editor: TraitsEditor, field: Rows) -> None:
        """Have a list show the items that count as its rows, such as weapons among attacks."""

        def show() -> None:
            if record := self.session.campaign.find(self.record_id):
                editor.show_items(weapons.item_rows(Sheet(self.session.campaign, record), field))
                self._show_picks()

        editor.item_wanted.connect(partial(menus.open_gear, self.session))
        watch = self.session.watch(editor, show)
        self.model.record_changed.connect(watch.run)
        watch.run()

    def _moves(self, section: Section) -> list[QWidget]:
        there = moves.has_place(self.kind, self.session.campaign.system, section.id)
        return [MovesView(self.model, section.id, section.hint)] if there else []

    def _add_tiles(self, fields: list[AnyField], section: Section) -> None:
        """Add a section's tiles. Sections of tiles that follow each other share their rows."""
        if self._tiles is None:
            self._tiles = Flow(gap=6, column=76, most=10)
            self._tiles.stretches = True
            self._box.addWidget(frame := holding(self._tiles))
            if self._elsewhere:
                self._conditional.append(("not just_a_person", frame.setVisible))
        for field in fields:
            self._tiles.addWidget(self.form.widget(field, section.style))
            if isinstance(editor := self.form.editors[field.id], TileEditor):
                editor.picked.connect(partial(self._pick, field))

    def _tab(self, section: Section) -> QWidget:
        if section.style == "ties":
            from tablekeeper.gui.features.relations.ties import Ties

            places = (
                it
                for each in self.kind.sections
                if each.style == "whereabouts"
                for it in each.fields
            )
            ties = Ties(self.model, *(self.form.widget(each, "header") for each in places))
            return holding(column(ties, STRETCH))
        if section.style == "holds":
            from tablekeeper.gui.sheet.sections.held import HeldSection

            return holding(column(HeldSection(self.model, replace(section, title="")), STRETCH))
        offered = MovesView(self.model, section.id, section.hint)
        return holding(Stack(holding(self._fields(section, most=2)), offered, gap=8))

    def _backlinks(self) -> QWidget:
        from tablekeeper.gui.sheet.sections.backlinks import Backlinks

        return Backlinks(self.model)

    def _history(self) -> QWidget:
        view = JournalView(self.session)
        view.setMinimumHeight(px(140))
        view.lines.filter(None, self.record_id)
        self.model.record_changed.connect(lambda: view.lines.filter(None, self.record_id))
        return view

    def _pick(self, field: AnyField, trait: str = "") -> None:
        self.session.roll.pick(self.record_id, field, trait)

    def _show_sections(self) -> None:
        if self._conditional and self.model.record:
            sheet = Sheet(self.session.campaign, self.model.record)
            for condition, show in self._conditional:
                show(sheet.holds(condition))

    def _show_picks(self) -> None:
        for editor in self.form.editors.values():
            if isinstance(editor, TileEditor):
                self._mark(editor.tile, editor.reading.field)
            for line in (
                (*editor.item_lines, *editor.lines) if isinstance(editor, TraitsEditor) else ()
            ):
                self._mark(line, line.trait.field, line.trait.id)

    def _mark(self, shown: Tile | TraitLine, field: AnyField, trait: str = "") -> None:
        if (picked := self.session.roll.is_picked(self.record_id, field, trait)) != shown.is_picked:
            shown.is_picked = picked
            shown.update()

    def _show_marks(self) -> None:
        if (record := self.model.record) is None:
            return
        for section in self.kind.sections:
            if section.tab and len(section.fields) == 1 and section.title in self.tabs.buttons:
                value = record.values.get(section.fields[0].id) or ""
                counts = isinstance(section.fields[0], Rows)
                self.tabs.mark(section.title, value and (str(len(value)) if counts else "•"))
        self._show_picks()
