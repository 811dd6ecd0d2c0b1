"""The Odds page: exact odds of rolls, the party, a scene, a house rule, or against the journal."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QPushButton

from tablekeeper.engine.charts.chart import Chart
from tablekeeper.gui.features.odds.base_view import Starter, View
from tablekeeper.gui.features.odds.chart_card import ChartCard
from tablekeeper.gui.features.odds.views import VIEWS
from tablekeeper.gui.kit import theme
from tablekeeper.gui.kit.controls import button, label
from tablekeeper.gui.kit.empty_page import empty_page
from tablekeeper.gui.kit.flow import Flow
from tablekeeper.gui.kit.layouts import (
    STRETCH,
    clear,
    column,
    discard,
    holding,
    panel,
    row,
    scrolling,
)
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.kit.worker import Worker
from tablekeeper.gui.pages.page import Page
from tablekeeper.gui.session import Session


class OddsPage(Page):
    id = "odds"
    title = "Odds"
    has_dock = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sums = Worker(self)
        self.cards: list[ChartCard] = []
        self._views: dict[type[View], View] = {}
        self._tabs: dict[type[View], QPushButton] = {}
        for view in VIEWS:
            self._tabs[view] = tab = button(view.title, partial(self.open, view), "tab")
            tab.setAccessibleName(f"Odds: {view.title}")
            tab.setCheckable(True)
        self._controls = column()
        side = panel(
            holding(Flow(*self._tabs.values(), gap=0)),
            (scrolling(self._controls), 1),
            margin=10,
        )
        side.setFixedWidth(min(px(320), 400))
        self.starter: Starter | None = None
        self._empty = column()
        bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setAccessibleName("Working out the odds")
        self._waiting = panel(
            row(label("Working it out…"), (bar, 1), button("Cancel", self._cancel)), margin=8
        )
        self._charts = column(gap=10)
        self._area = scrolling(column(self._charts, STRETCH))
        shown = column(self._waiting, (self._area, 1), self._empty)
        self.setLayout(row(side, (shown, 1), gap=12))
        self._waiting.hide()
        self.sums.slow.connect(self._waiting.setVisible)
        self.sums.done.connect(self._show)
        self.sums.refused.connect(self._refused)
        session.on_any_change(self, self._work)
        self.open(VIEWS[0])
        theme.follow(self, self._recolour)

    def _recolour(self) -> None:
        if charts := [card.chart for card in self.cards]:
            self._show([], self.view.starter())
            self._show(charts)

    def open(self, view: type[View]) -> None:
        self.session.flushing.emit()
        if view not in self._views:
            self._views[view] = view(self.session)
            self._views[view].changed.connect(self._work)
            self._controls.addWidget(self._views[view])
        self.view = self._views[view]
        if any(tab.hasFocus() for tab in self._tabs.values()):
            self._tabs[view].setFocus()
        for each, tab in self._tabs.items():
            tab.setChecked(each is view)
        for made in self._views.values():
            made.setVisible(made is self.view)
        self._area.verticalScrollBar().setValue(0)
        self._work()

    def showEvent(self, event: QShowEvent) -> None:
        self._work()

    def hideEvent(self, event: QHideEvent) -> None:
        self.sums.cancel()

    def _work(self) -> None:
        if self.isVisible() and not self.session.closed:
            self.sums.start(self.view.read())

    def _cancel(self) -> None:
        self.sums.cancel()
        self._show(
            [], Starter("Cancelled", "Any change starts it afresh.", "Start again", self._work)
        )

    def _refused(self, why: str) -> None:
        self._show([], self.view.starter()._replace(title="No odds for this", words=why))

    def _show(self, charts: list[Chart], starter: Starter | None = None) -> None:
        """Show the charts, keeping the card of any that has not changed."""
        old, self.cards = self.cards, []
        for chart in charts:
            card = next((each for each in old if each.chart == chart), None)
            old = [each for each in old if each is not card]
            self.cards.append(card or ChartCard(self.session, chart))
        for card in old:
            self._charts.removeWidget(card)
            discard(card)
        for number, card in enumerate(self.cards):
            self._charts.insertWidget(number, card)
        self._area.setVisible(bool(charts))
        self.starter = None if charts else starter or self.view.starter()
        clear(self._empty)
        if self.starter:
            title, words, verb, start = self.starter
            self._empty.addWidget(empty_page(title, words, button(verb, start, "primary")))
