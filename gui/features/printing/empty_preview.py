"""The message that replaces the preview when there is nothing to print, and its button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.cards import requests
from tablekeeper.gui.features.printing.chooser import Chooser
from tablekeeper.gui.forms.records.quick_add import QuickAdd
from tablekeeper.gui.kit.controls import button
from tablekeeper.gui.kit.empty_page import empty_page
from tablekeeper.gui.kit.layouts import clear, column
from tablekeeper.gui.session import Session

_PURPOSES = {
    "character": "Everyone and everything in the campaign gets a card to cut out, or a full sheet.",
    "mission": "A run sheet or a booklet is a mission on paper: its scenes, and who is in them.",
}


class EmptyPreview(QWidget):
    def __init__(self, session: Session, chooser: Chooser) -> None:
        super().__init__()
        self._session, self._chooser = session, chooser
        self._shown: object = None
        self._body = column()
        self.setLayout(self._body)

    def explain(self, form: str, why_empty: str) -> str:
        """Show why there is nothing to print, and return the gist in a line.

        `why_empty` is why the ticked records come to nothing.
        """
        chooser, system = self._chooser, self._session.campaign.system
        kind = "mission" if form in ("run-sheet", "booklet") else "character"
        if why_empty and not chooser.due.isChecked():
            self._show("Nothing to print", why_empty.partition(": ")[2].capitalize())
            return why_empty
        if kind in requests.kinds_for(system, form) and set(chooser.model.titles) <= {
            requests.REMINDERS
        }:
            verb = f"New {system.kind(kind).noun}"
            self._show("Take it to the table", _PURPOSES[kind], verb, partial(self._add, kind))
            return "There is nothing to print yet."
        if form == "props" and not chooser.model.titles:
            self._show(
                "No handouts yet",
                "A handout from the World page prints as a letter, notice, telegram or dossier.",
            )
            return "There is nothing to print yet."
        if form == "map" and not chooser.model.titles:
            self._show(
                "No maps yet", "A map prints on one page with its key, or in tiles to play on."
            )
            return "There is nothing to print yet."
        title, words = "What goes on paper?", "Tick what you want to print."
        if chooser.due.isChecked():
            title, words = "All up to date", "Nothing has changed since the last print."
        usual = (
            "the handouts"
            if form == "props"
            else "a map"
            if form == "map"
            else "the party"
            if chooser.model.of_kind("character")
            else "the mission"
        )
        self._show(title, words, f"Tick {usual if chooser.usual else 'all listed'}", self._tick)
        return words

    def _show(
        self, title: str, purpose: str, verb: str = "", act: Callable[[], object] | None = None
    ) -> None:
        if (title, purpose, verb) != self._shown:  # or the button would lose the keyboard
            self._shown = title, purpose, verb
            clear(self._body)
            buttons = [button(verb, act, "primary")] if verb else []
            self._body.addWidget(empty_page(title, purpose, *buttons))

    def _add(self, kind: str) -> None:
        adding = QuickAdd(self._session, self.window(), kind)
        adding.closing.connect(lambda: self._chooser.tick(self._chooser.usual))

    def _tick(self) -> None:
        self._chooser.tick(self._chooser.usual or self._chooser.model.listed)
        self._chooser.list.setFocus()
