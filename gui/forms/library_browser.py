"""A popover that browses a game's library, with search, filters and a preview."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from tablekeeper.engine.rules.characters import catalogue
from tablekeeper.engine.rules.characters.catalogue import Entry
from tablekeeper.gui.forms.record_list import RecordList
from tablekeeper.gui.kit.controls import ShortLabel, button, label
from tablekeeper.gui.kit.inputs import ComboBox, LineEdit
from tablekeeper.gui.kit.layouts import STRETCH, column, row, scrolling
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.kit.theme import colours, px
from tablekeeper.gui.models.records import Line, LinesModel
from tablekeeper.gui.session import Session


class _Found(LinesModel):
    entries: Sequence[Entry] = ()

    def read(self) -> list[Line]:
        self.captions = {each.id: each.caption for each in self.entries}
        return [Line(each.id, each.name) for each in self.entries]

    def load_captions(self, first: int, last: int) -> None:
        """Do nothing, as these are no records of the campaign."""


class LibraryBrowser(Popover):
    """It stays open after each entry that is taken, so that several can be."""

    _once = False

    def __init__(
        self,
        session: Session,
        anchor: QWidget,
        entries: Sequence[Entry],
        about: Callable[[Entry], Sequence[tuple[str, str]]],
        take: Callable[[Entry], object],
        *more: QPushButton,
    ) -> None:
        """Browse some entries. `about` gives one's preview, and `take` says if it was added."""
        super().__init__(anchor, 620)
        self._entries, self._about, self._take = entries, about, take
        self.words = LineEdit("Search the library", "Search, then Enter to add")
        self._found = _Found(session, self)
        self.list = RecordList(self._found, "Library")
        self.list.setFixedSize(px(230), px(320))
        self.list.steered_from(self.words)
        self.filters = {title: ComboBox(title) for title in catalogue.filters(entries)}
        for title, options in catalogue.filters(entries).items():
            self.filters[title].set_options(
                {"": f"Any {title.lower()}"} | {it: it for it in options}
            )
            self.filters[title].activated.connect(self._search)
        self.preview, self._count = label(wrap=True), ShortLabel(role="muted")
        self.preview.setTextFormat(Qt.TextFormat.RichText)
        self.add = button("Add", self._add, "primary")
        self.words.textChanged.connect(self._search)
        self.words.returnPressed.connect(self._add)
        self.list.activated.connect(self._add)
        self.list.chosen.connect(self._show_preview)
        self._search()
        self.open(
            row((self.words, 1), *self.filters.values(), gap=6),
            row(self.list, (scrolling(column(self.preview, STRETCH)), 1), gap=12),
            row(*more, (self._count, 1), self.add),
            focus=self.words,
        )

    @property
    def current(self) -> Entry | None:
        return next((it for it in self._found.entries if it.id == self.list.current_id), None)

    def take_one(self, verb: str) -> None:
        """Close once an entry is taken, by a button with these words."""
        self._once = True
        self.add.setText(verb)
        self.add.setAccessibleName(verb)
        self.words.setPlaceholderText("Search, then Enter to choose")

    def _search(self) -> None:
        chosen = {title: box.currentData() or "" for title, box in self.filters.items()}
        self._found.entries = found = catalogue.matching(self._entries, self.words.text(), chosen)
        self._found.reload()
        self.list.select(None)
        self._count.setText(f"{len(found)} of {len(self._entries)}")
        self._show_preview()

    def _show_preview(self) -> None:
        self.add.setEnabled((entry := self.current) is not None)
        if entry is None:
            self.preview.setText("Nothing matches.")
            return
        about, muted = self._about(entry), colours().muted
        facts = "".join(
            f"<tr><td style='color:{muted}; padding-right:10px'>{escape(title)}</td>"
            f"<td>{escape(text)}</td></tr>"
            for title, text in about
            if title
        )
        prose = "".join(f"<p>{escape(text)}</p>" for title, text in about if not title)
        self.preview.setText(f"<h3>{escape(entry.name)}</h3>{prose}<table>{facts}</table>")

    def _add(self) -> None:
        if (entry := self.current) and self._take(entry):
            self._count.setText(f"Added {entry.name}")
            self.words.selectAll()
            self.words.setFocus()
            if self._once:
                self.close()


def browse_kinds(
    session: Session, anchor: QWidget, kinds: Sequence[str], take: Callable[[str], object]
) -> LibraryBrowser:
    """Browse the ready-made records of some kinds. `take` is given the id of one."""
    game = session.campaign.system
    return LibraryBrowser(
        session,
        anchor,
        catalogue.of_kinds(game, kinds),
        lambda entry: catalogue.about_record(game, game.library[entry.id]),
        lambda entry: take(entry.id),
    )
