"""Ctrl+K: find anything, run any command, or roll any dice."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import journal, npc_groups, play
from tablekeeper.engine.actions.clocks import tick
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold
from tablekeeper.engine.dice import notation, table_dice
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import groups
from tablekeeper.engine.rules.core import clocks
from tablekeeper.engine.rules.core.journal import Entry
from tablekeeper.engine.rules.core.journal_text import words as words_of
from tablekeeper.engine.rules.core.searching import search_text
from tablekeeper.engine.rules.gear import packs
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.search import corrected, search
from tablekeeper.gui.forms.record_list import RecordList
from tablekeeper.gui.kit.inputs import LineEdit
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.records import Line, LinesModel
from tablekeeper.gui.session import Session

_HITS = 30
_STEP = re.compile(r"(?<=^Undo|^Redo): .*")
"""The name of the step, by which Undo must not be found."""
_VERB = re.compile(r"(?i)^(roll( on| for)?|tick) ")


class Choice(NamedTuple):
    text: str
    caption: str
    run: Callable[[], object]


def commands(menu: QMenu | QWidget, path: str = "") -> Iterator[Choice]:
    """Yield everything that the menus can do now."""
    for action in menu.actions():
        text = action.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
        if isinstance(below := action.menu(), QMenu):
            below.aboutToShow.emit()
            yield from (
                commands(below, f"{path} › {text}" if path else text) if action.isEnabled() else ()
            )
        elif text and action.isEnabled():
            keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
            yield Choice(text, " · ".join(filter(None, (path, keys))), action.trigger)


class ChoicesModel(LinesModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(session, parent)
        self.choices: dict[str, Choice] = {}

    def reload(self) -> None:
        """Do nothing: the choices follow what is typed, not the campaign."""

    def show_choices(self, choices: list[Choice], heading: str = "") -> None:
        self.choices = {str(number): choice for number, choice in enumerate(choices)}
        lines = [Line(key, choice.text) for key, choice in self.choices.items()]
        self.replace_rows([Line("heading", heading, heading=True)] * bool(heading) + lines)

    def load_captions(self, first: int, last: int) -> None:
        self.captions = {key: choice.caption for key, choice in self.choices.items()}


class Palette(Popover):
    def __init__(
        self, session: Session, window: QWidget, known: list[Choice], scene: str | None
    ) -> None:
        """Open the palette. `scene` is the one that new NPCs join."""
        super().__init__(window, 560)
        self._session, self._commands, self._scene = session, known, scene
        self.words = LineEdit(
            "Search or run a command", "A name, any words, a command, or dice such as 3d6"
        )
        self.model = ChoicesModel(session, self)
        self.list = RecordList(self.model, "Results")
        self.list.setFixedHeight(min(px(362), window.height() * 3 // 5))
        self.list.steered_from(self.words)
        self.list.clicked.connect(self._run)
        self.list.activated.connect(self._run)
        self.words.returnPressed.connect(self._run)
        self.words.textChanged.connect(self._look)
        self.closing.connect(self._let_go)
        session.flushing.emit()
        self._look("")
        self.open(self.words, self.list, focus=self.words)

    def _let_go(self) -> None:
        """Drop the choices, which refer to the palette and would wait long for the collector."""
        self._commands = []
        self.model.show_choices([])

    def _look(self, typed: str) -> None:
        typed, heading = typed.strip(), ""
        choices = list(self._choices(typed))
        if not choices and (meant := self._corrected(typed)):
            choices, heading = list(self._hits(meant)), f"Showing results for “{meant}”"
        if typed:
            write = partial(self._session.run, journal.note, typed)
            choices.append(Choice(f"Write “{typed}” in the journal", "A free line", write))
        self.model.show_choices(choices, heading)
        self.list.select(None)
        self.list.viewport().update()

    def _choices(self, typed: str) -> Iterator[Choice]:
        session, words = self._session, search_text.words(typed)
        with suppress(Refusal):
            if (dice := notation.parse(typed)).pools:
                yield Choice(f"Roll {dice.text}", "Dice", partial(self._roll, typed))
        if meant := table_dice.suggestion(typed):
            yield Choice(f"Roll {meant.dice}", meant.caption, partial(self._roll, meant.dice))
        matching = [
            each
            for each in self._commands
            if all(word in fold(f"{_STEP.sub('', each.text)} {each.caption}") for word in words)
        ]
        # The player screen's menu lists records too, and Enter on a name must not show one.
        exact = [] if session.campaign.named(typed) else matching
        first = [each for each in exact if fold(each.text).rstrip("…") == fold(typed)]
        yield from first
        hits = list(self._hits(typed)) or list(self._hits(search_text.gist(typed)))
        named = [each for each in hits if all(word in fold(each.text) for word in words)]
        yield from named
        if group := groups.read(typed):
            yield Choice(
                f"Add {group[0]} {group[1]}",
                f"{'From the library:' if like.in_library else 'Copies of'} {like.name}"
                if (like := npc_groups.source_of(session.campaign, group[1]))
                else "New NPCs with blank sheets",
                partial(session.run, npc_groups.add_npcs, typed, self._scene),
            )
        elif npc_groups.is_job(typed):
            invent = partial(session.run, npc_groups.add_npcs, typed, self._scene)
            yield Choice(f"Invent {typed}", "An NPC with that job", invent)
        yield from (each for each in matching if each not in first)
        yield from (each for each in hits if each not in named)

    def _corrected(self, typed: str) -> str | None:
        campaign, wanted = self._session.campaign, _VERB.sub("", typed)
        return corrected(campaign, wanted) or corrected(campaign, search_text.gist(wanted))

    def _hits(self, typed: str) -> Iterator[Choice]:
        session, campaign = self._session, self._session.campaign
        wanted = _VERB.sub("", typed)
        hits = search(campaign, wanted, limit=_HITS)
        homes = {it.id: scenes.home_of(campaign, it) for it in campaign.several(h.id for h in hits)}
        away = {key for key, home in homes.items() if home and home != session.scene}
        for hit in sorted(hits, key=lambda it: it.id in away):  # each scene may have a Guard 1
            if (record := campaign.find(hit.id)) is None:
                yield Choice(hit.name, "Journal", partial(session.entry_wanted.emit, hit.id))
                continue
            holder = packs.carrier_of(campaign, record) or campaign.find(record.parent)
            kind = campaign.system.kind(hit.kind).label + (f" of {holder.name}" if holder else "")
            kind += f" in {home.name}" if (home := homes[hit.id]) else ""
            caption = " · ".join(
                filter(None, (kind, hit.excerpt or campaign.sheet(hit.id).caption()))
            )
            yield Choice(hit.name, caption, partial(session.record_wanted.emit, hit.id))
            if not all(word in fold(hit.name) for word in search_text.words(wanted)):
                continue
            if record.kind == "clock":
                yield Choice(
                    f"Tick {hit.name}", str(clocks.read(record)), partial(session.run, tick, hit.id)
                )
            elif campaign.sheet(hit.id).rolls:
                yield Choice(
                    f"Roll for {hit.name}", "Set up their roll", partial(self._roll_for, record)
                )
            elif hit.kind == "table":
                yield Choice(
                    f"Roll on {hit.name}", "Random table", partial(self._roll_table, hit.id)
                )

    def _roll(self, typed: str) -> None:
        self._tell(self._session.run(play.roll_dice, typed))

    def _roll_for(self, record: Record) -> None:
        self._session.roll.follow(record)
        self._session.dice_wanted.emit()

    def _roll_table(self, table_id: str) -> None:
        self._tell(self._session.run(play.roll_table, table_id))

    def _tell(self, entry: Entry | None) -> None:
        if entry:
            self._session.acted.emit(words_of(self._session.campaign, entry), "")

    def _run(self) -> None:
        if self.isVisible() and (choice := self.model.choices.get(self.list.current_id)):
            self.close()
            # Not from within this key press: a file dialog's own loop would delete us under it.
            QTimer.singleShot(0, self._session, choice.run)
