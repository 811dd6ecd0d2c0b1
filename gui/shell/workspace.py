"""An open campaign: the rail, the pages, and the roll panel and journal beside them."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from tablekeeper.engine.rules.core.reader import ancestors
from tablekeeper.gui.features.gear.drag import SpringLoaded
from tablekeeper.gui.kit.controls import set_icon, set_tip, styled
from tablekeeper.gui.kit.focus import enter, move_focus, scroll_to
from tablekeeper.gui.kit.layouts import STRETCH, column, holding, row
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.pages import PAGES, Listed
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session
from tablekeeper.gui.shell.dock import Dock
from tablekeeper.gui.shell.navigation import Navigation

if TYPE_CHECKING:
    from tablekeeper.gui.features.player_screen.screen_window import PlayerScreen
    from tablekeeper.gui.pages.printing import PrintPage


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.pages: dict[str, Page] = {}
        self.buttons = {page_id: self._rail_button(page) for page_id, page in PAGES.items()}
        self._stack = QStackedWidget()
        # A stack asks for the room of its widest page, even beside the dock, which that page hides.
        self._stack.setMinimumSize(px(420), px(300))
        self.dock = Dock(session)
        rail = holding(column(*self.buttons.values(), STRETCH, gap=0), "rail")
        rail.setContentsMargins(0, px(6), 1, 0)
        rail.setFixedWidth(px(74))
        self.setLayout(row(rail, (row((self._stack, 1), self.dock, gap=12, margin=12), 1), gap=0))
        for keys, forward in (("F6", True), ("Shift+F6", False)):
            QShortcut(QKeySequence(keys), self, partial(self._leap, forward))

        self._after_change = QTimer(self, singleShot=True, interval=50)
        self._after_change.timeout.connect(self._keep_focus)
        session.changed.connect(lambda: self._after_change.start())

        session.record_wanted.connect(self.show_record)
        session.print_wanted.connect(self._print_record)
        session.booklet_wanted.connect(self._print_booklet)
        session.tiles_wanted.connect(self._print_tiles)
        session.builder_wanted.connect(lambda kind: self.open("cast").show_builder(kind))
        session.growth_wanted.connect(lambda key: self.open("cast").show_growth(key))
        session.field_wanted.connect(self._show_field)
        session.scene_wanted.connect(self._run_scene)
        session.entry_wanted.connect(self._show_entry)
        session.page_wanted.connect(self.open)
        session.panel_wanted.connect(self._show_panel)
        session.dice_wanted.connect(self.start_roll)
        session.turn_wanted.connect(lambda: self.open("table").commands()["turn"]())
        session.roll.wanted.connect(self._unfold_dock)
        self.player_screen: PlayerScreen | None = None
        session.screen.wanted.connect(self._open_player_screen)
        self.navigation = Navigation(session, self, self.open)
        remembered = session.campaign.remembered("page")
        self.open(remembered if remembered in PAGES else "cast")
        QTimer.singleShot(0, self, session.resume_screen)

    @property
    def page(self) -> Page:
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    @property
    def dock_wanted(self) -> bool:
        return self.session.preferences.text("dock") != "folded"

    def open(self, page_id: str) -> Page:
        """Go to a page, which is built on the first visit."""
        self.session.flushing.emit()
        self.session.warned.emit("", self)
        if page_id not in self.pages:
            self.pages[page_id] = PAGES[page_id].load()(self.session)
            self._stack.addWidget(self.pages[page_id])
            self.pages[page_id].dock_changed.connect(self._place_dock)
        self.session.watches.set_hidden({it for key, it in self.pages.items() if key != page_id})
        page, before = self.pages[page_id], self._stack.currentWidget()
        last = page.focusWidget()  # turning to the page gives it one, if it had none
        self._stack.setCurrentWidget(page)
        for each, rail_button in self.buttons.items():
            rail_button.setChecked(each == page_id)
        self._place_dock()
        self.session.remember("page", page_id)
        if page is not before and not any(each.hasFocus() for each in self.buttons.values()):
            enter(page, last)
        return page

    def go_to(self, page_id: str) -> None:
        """Open a page, and take the keyboard there."""
        page = self.open(page_id)
        enter(page, page.focusWidget())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self.window(), forward=forward)

    def show_dock(self, shown: bool) -> None:
        self.session.preferences.put("dock", "open" if shown else "folded")
        self._place_dock()

    def start_roll(self) -> None:
        """Put the keyboard where real dice are typed."""
        self.dock.show()
        self.dock.roll.typed.setFocus()
        scroll_to(self.dock.roll.typed)

    def show_record(self, record_id: str) -> None:
        """Unless it is at hand, go to the page that lists the record or what holds it."""
        campaign = self.session.campaign
        if (record := campaign.find(record_id)) is None or self.page.point_out(record_id):
            return
        for shown in (record, *ancestors(campaign, record)):
            if (page_id := campaign.system.kind(shown.kind).spec.page) in PAGES:
                self.open(page_id).show_record(shown.id)
                if not self.page.isAncestorOf(self.window().focusWidget() or self):
                    enter(self.page)
                if shown is not record:
                    self.page.show_held(record)
                return
        homes = {"card_style": "print", "relation": "lore", "event": "lore"}
        self.open(homes.get(record.kind, "gear")).show_record(record_id)

    def quick_add(self, kind: str) -> None:
        """Ask for the name of a new record. At the table, a clock or NPC goes into the scene."""
        self.page.quick_add(kind, self.window())

    def _place_dock(self) -> None:
        self.dock.setVisible(self.page.has_dock and self.dock_wanted)

    def _keep_focus(self) -> None:
        """Give the page the focus, if whatever had it has been deleted."""
        if self.isVisible() and self.window().focusWidget() is None:
            enter(self.page)

    def _leap(self, forward: bool) -> None:
        move_focus(self.window(), forward=forward, leap=True)

    def _show_field(self, record_id: str, field_id: str) -> None:
        self.show_record(record_id)
        self.page.show_field(field_id)

    def _run_scene(self, record_id: str) -> None:
        self.open("table").show_record(record_id)

    def _show_panel(self, panel_id: str) -> None:
        self.open("cast").show_panel(panel_id)

    def _show_entry(self, entry_id: str) -> None:
        self.open("journal").show_entry(entry_id)

    def _open_player_screen(self, in_front: bool) -> None:
        from tablekeeper.gui.features.player_screen.screen_window import PlayerScreen

        self.player_screen = self.player_screen or PlayerScreen(self.session, self)
        self.player_screen.open()
        if in_front:
            self.player_screen.bring_forward()

    def _print_record(self, record_id: str) -> None:
        self.open("print").show_record(record_id)

    def _print_booklet(self, mission_id: str) -> None:
        cast("PrintPage", self.open("print")).show_form("booklet", mission_id)

    def _print_tiles(self) -> None:
        self.open("print").show_tiles()

    def _unfold_dock(self) -> None:
        if not self.dock.isVisible():
            self.show_dock(True)

    def _rail_button(self, page: Listed) -> QToolButton:
        made = styled(QToolButton(), "page")
        made.setText(page.title)
        made.setAccessibleName(page.title)
        set_icon(made, page.id, lights_up=True)
        made.setIconSize(QSize(px(23), px(23)))
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        made.setMinimumHeight(px(32))  # they give way to banners on a small screen
        made.setCheckable(True)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(partial(self._open_from_rail, page.id))
        if page.id in ("table", "cast", "gear"):
            SpringLoaded(made)
        set_tip(made, f"{page.title} (Ctrl+{list(PAGES).index(page.id) + 1})")
        return made

    def _open_from_rail(self, page_id: str, *_: object) -> None:
        self.open(page_id)
