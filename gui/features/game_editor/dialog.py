"""The game editor: a game's parts, the form of the chosen one, and the game as it would play."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QFileDialog, QMenu, QMessageBox, QStackedWidget, QWidget

from tablekeeper.engine.actions import own_game
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.files import safe_name
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.game_editing import forms, game_files, outline, parts
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.outline import Node, Sort
from tablekeeper.engine.game_editing.toml_edits import SYSTEM, Place
from tablekeeper.gui.features.game_editor.entry_form import EntryForm
from tablekeeper.gui.features.game_editor.library_view import LibraryView
from tablekeeper.gui.features.game_editor.outline_view import OutlineView
from tablekeeper.gui.features.game_editor.preview import MakeSheet, Preview
from tablekeeper.gui.features.game_editor.report import Report
from tablekeeper.gui.features.game_editor.text_view import TextView
from tablekeeper.gui.kit.controls import button, label, restyle, set_tip, show_text
from tablekeeper.gui.kit.keys import delete_shortcuts
from tablekeeper.gui.kit.layouts import STRETCH, column, panel, row, scrolling
from tablekeeper.gui.kit.menus import add_action, popup_menu, with_menu
from tablekeeper.gui.kit.preferences import Preferences
from tablekeeper.gui.kit.theme import px

FILTER = f"Tablekeeper games (*{game_files.SUFFIX})"
_SETTLING = 120
"""Milliseconds after a change, before the preview follows it."""


class GameEditor(QDialog):
    help_wanted = Signal()
    saved = Signal(str)
    """The id of the game, which is now in its folder."""

    def __init__(
        self,
        parent: QWidget,
        document: GameDocument,
        preferences: Preferences,
        make_sheet: MakeSheet,
        playing: Callable[[], Campaign | None],
    ) -> None:
        """`playing` gives the open campaign, if it is one of this game."""
        super().__init__(parent)
        self.document, self._preferences, self._playing = document, preferences, playing
        self.outline, self.form = OutlineView(), EntryForm(self.run)
        self.library, self.text = LibraryView(document, self.run), TextView(document, self.run)
        self.preview = Preview(preferences, make_sheet)
        self.title, self.about = label(role="headline", wrap=True), label(role="muted", wrap=True)
        self.mistakes, self.message = label(wrap=True), label(role="muted", wrap=True)
        self.mistakes.setProperty("tone", "red")
        self.warnings, self.report = label(wrap=True), Report()
        self.warnings.setProperty("tone", "amber")
        self.add = with_menu(button("+ Add", role="primary"), self._fill_add)
        self.remove = button("Remove", self._remove)
        self.undo, self.redo = (
            button("Undo", partial(self._play, undo=True)),
            button("Redo", partial(self._play, undo=False)),
        )
        self.save_button, self.done_button = (
            button("Save", self.save),
            button("Done", self._finish, "primary"),
        )
        self._previewed: Place = ()
        self._lay_out()
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING)
        self._settling.timeout.connect(self._show_preview)
        self._connect()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(max(px(600), parent.width() - 16), max(px(400), parent.height() - 40))
        self.refresh()

    def _lay_out(self) -> None:
        self._pages = QStackedWidget()
        self._form_page = scrolling(column(self.about, self.form, STRETCH))
        for page in (self._form_page, self.library, self.text):
            self._pages.addWidget(page)
        side = panel(row((self.add, 1), self.remove, gap=4), (self.outline, 1), margin=8)
        side.setFixedWidth(min(px(215), 260))
        self._preview_panel = panel((self.preview, 1), margin=8)
        middle = panel(self.title, self.mistakes, self.warnings, (self._pages, 1), self.report)
        help_button = button("Help", self.help_wanted.emit, "link")
        as_file = button("Save as a file…", self._pack)
        set_tip(as_file, "One file, to pass the game on")
        foot = row(
            self.undo,
            self.redo,
            (self.message, 1),
            help_button,
            as_file,
            self.save_button,
            self.done_button,
        )
        self.setLayout(
            column((row(side, (middle, 4), (self._preview_panel, 5)), 1), foot, margin=10)
        )

    def _connect(self) -> None:
        self.outline.chosen.connect(self._show_part)
        self.outline.moved.connect(self._move)
        self.outline.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.outline.customContextMenuRequested.connect(self._context_menu)
        self.preview.said.connect(partial(self._say, tone="red"))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo.click)
        QShortcut(QKeySequence("F1"), self, self.help_wanted.emit)
        QShortcut(QKeySequence.StandardKey.Save, self, self.save)
        for keys in ("Ctrl+Shift+Z", "Ctrl+Y"):
            QShortcut(QKeySequence(keys), self, self.redo.click)
        delete = QShortcut(self.outline)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._remove)
        delete.setKeys(delete_shortcuts())

    def run(self, change: Callable[[GameDocument], object], *, follow: bool = False) -> bool:
        """Change the game, or say why not. With `follow`, go to the place that the change gives."""
        self._flush()  # or a box that loses the focus would change the game in mid-refresh
        before, node = self.document.texts, self.outline.node
        try:
            made = change(self.document)
        except Refusal as refusal:
            self._show_part()
            head, *lines = str(refusal).splitlines() or [""]
            self._say(head.partition(". ")[0] + "." if lines else head, "red")
            if lines:
                self.report.tell([head, *lines], refused=True)
            return False
        # What stands in a removal's way stays in sight while the user works through it.
        if before != self.document.texts and (self.document.told or not self.report.is_a_refusal):
            self.report.tell(self.document.told)
        self._say((self.document.undo_label or "") * (before != self.document.texts))
        self.refresh(made if follow and isinstance(made, tuple) else node.place if node else None)
        return True

    def refresh(self, place: Place | None = None) -> None:
        document = self.document
        nodes = outline.tree(document)
        name = str(document.get((SYSTEM, "name"), "")).replace("[*]", "")
        self.setWindowTitle(name or "Your own game")
        self._wrong = [(outline.node_of(nodes, each), each) for each in document.mistakes]
        self._doubtful = [(outline.node_of(nodes, it), it.cause) for it in document.warnings]
        self._doubtful += [(outline.node_for(nodes, it), said) for it, said in document.leftovers()]
        marks = {node.place: "amber" for node, _ in self._doubtful}
        self.outline.show_nodes(
            nodes, marks | {node.place: "red" for node, _ in self._wrong}, place
        )
        self.undo.setEnabled(bool(document.undo_label))
        self.redo.setEnabled(bool(document.redo_label))
        self.add.setEnabled(document.is_readable)
        self._show_part()
        self._settling.start()

    def go_to(self, name: str) -> None:
        """Choose a part by its name. A field wins over the section that is named after it."""
        self.outline.setCurrentItem(
            next(it for it, node in self.outline.lines[::-1] if node.label == name)
        )

    def save(self) -> bool:
        self._flush()
        if self.document.mistakes:
            self.refresh(self._wrong[0][0].place)
        elif (lost := self._losses()) and not self._ask(
            f"Saving loses {lost}. The campaign is backed up first.", "Save and lose them"
        ):
            return False
        try:
            game_files.save(self.document)
        except Refusal as refusal:
            self._say(str(refusal), "red")
            return False
        if self.library.unread():
            self._say("Saved, without the library's text that could not be read.", "amber")
        else:
            self._say("Saved.")
        self.saved.emit(self.document.folder.name)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # which only ends a box's edit
            super().keyPressEvent(event)

    def reject(self) -> None:
        self._flush()
        words = "The game has changes that are not saved."
        if not self.document.is_changed or self._ask(words, "Discard them", saving=True):
            super().reject()

    def done(self, result: int) -> None:
        self._settling.stop()
        self.preview.shut()
        super().done(result)

    def _finish(self) -> None:
        self._flush()
        if (unread := self.library.unread()) and not self._ask(
            f"The library has text that could not be read. {unread[0][:300]}", "Leave it out"
        ):
            self.go_to("Library")
            return
        behind = (
            campaign := self._playing()
        ) is not None and campaign.system.carried != self.document.texts
        if not (self.document.is_changed or behind) or self.save():
            self.accept()

    def _flush(self) -> None:
        self.form.save()
        self.text.save()

    def _ask(self, words: str, verb: str, *, saving: bool = False) -> bool:
        """Return whether to go ahead: by that verb or, if `saving` is offered, by a save."""
        box = QMessageBox(QMessageBox.Icon.NoIcon, self.windowTitle(), words, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        yes = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton("Go on editing", QMessageBox.ButtonRole.RejectRole))
        save = box.addButton("Save", QMessageBox.ButtonRole.AcceptRole) if saving else yes
        box.exec()
        return box.clickedButton() is yes or (box.clickedButton() is save and self.save())

    def _losses(self) -> str:
        campaign, system = self._playing(), self.document.system
        try:
            return "; ".join(own_game.losses(campaign, system)) if campaign and system else ""
        except Refusal as refusal:
            return str(refusal)

    def _say(self, words: str, tone: str | None = None) -> None:
        self.message.setText(words[:400])
        restyle(self.message, "tone", tone)

    def _show_preview(self) -> None:
        self.preview.show_game(self.document.system)
        if self.document.mistakes and self.message.property("tone") is None:
            names = ", ".join(dict.fromkeys(node.label for node, _ in self._wrong))
            self._say(f"To mend before it can be saved: {names}.", "amber")
        elif lost := self._losses():
            self._say(f"Saving would lose {lost}.", "amber")

    def _show_part(self) -> None:
        if (node := self.outline.node) is None:
            return
        self.title.setText(node.label)
        self.remove.setEnabled(parts.can_remove(node))
        own = (it for at, it in self._wrong if at.place == node.place or node.sort is Sort.TEXT)
        lines = (
            f"{it.file} {it.key}: " * (node.sort is Sort.TEXT) + it.cause[:1].upper() + it.cause[1:]
            for it in own
        )
        show_text(self.mistakes, "\n".join(list(dict.fromkeys(lines))[:4]))
        doubts = (it for at, it in self._doubtful if at.place == node.place)
        show_text(self.warnings, "\n".join(list(doubts)[:4]))
        show_text(self.about, forms.about(node))
        self.form.show_entries(forms.of(self.document, node))
        page = {Sort.LIBRARY: self.library, Sort.TEXT: self.text}.get(node.sort)
        if isinstance(page, LibraryView | TextView):
            page.refresh()
        self._pages.setCurrentWidget(page or self._form_page)
        self._preview_panel.setVisible(page is not self.library)
        self._preview_part(node)

    def _preview_part(self, node: Node) -> None:
        """When another part has been chosen, start its form at the top and preview it."""
        if node.place == self._previewed:
            return
        self._previewed = node.place
        self._form_page.verticalScrollBar().setValue(0)
        kind, roll_id = outline.shown_by(self.document, node, self.preview.who.currentData())
        self.preview.open(
            "Roll" if roll_id else self.preview.tab.replace("Roll", "Sheet"), kind, roll_id
        )

    def _fill_add(self, menu: QMenu) -> None:
        near = self.outline.node
        for title, on_items in (("Field", False), ("Field for items", True)):
            inner = menu.addMenu(title)
            for key, (words, _, _) in parts.FIELD_TYPES.items():
                if not on_items or key in ("number", "die", "flag", "text", "choice"):
                    add_action(
                        inner,
                        words,
                        partial(
                            self._add,
                            partial(parts.add_field, field_type=key, near=near, on_items=on_items),
                        ),
                    )
        add_action(menu, "Section", partial(self._add, parts.add_section))
        add_action(menu, "Roll", partial(self._add, parts.add_roll))
        after = f"Move that follows {near.label}" if near and near.sort is Sort.ROLL else "Move"
        add_action(menu, after, partial(self._add, partial(parts.add_move, near=near)))
        inner = menu.addMenu("Step for making a character")
        for key, (words, _) in parts.STEP_TYPES.items():
            add_action(inner, words, partial(self._add, partial(parts.add_step, step_type=key)))

    def _context_menu(self) -> None:
        self._fill_add(menu := popup_menu(self))
        if (node := self.outline.node) and parts.can_remove(node):
            menu.addSeparator()
            add_action(menu, f"Remove {node.label}", self._remove)
        menu.popup(self.cursor().pos())

    def _add(self, add: Callable[[GameDocument], Place]) -> None:
        self._flush()
        if self.run(add, follow=True):
            self.form.start()

    def _remove(self) -> None:
        self._flush()
        if (node := self.outline.node) and parts.can_remove(node):
            self.report.hide()
            self.run(partial(parts.remove, node=node))

    def _move(self, node: Node, parent: Node, index: int) -> None:
        move = partial(parts.move, node=node, parent=parent, index=index)
        QTimer.singleShot(0, self, partial(self.run, move, follow=True))  # after the drag has ended

    def _play(self, *, undo: bool) -> None:
        self._flush()
        words = self.document.undo_label if undo else self.document.redo_label
        if words and self.run(GameDocument.undo if undo else GameDocument.redo):
            self._say(f"{'Undone' if undo else 'Redone'}: {words}")

    def _pack(self) -> None:
        self._flush()
        name = safe_name(self.document.get((SYSTEM, "name"), "game")) + game_files.SUFFIX
        start = str(self._preferences.folder / name)
        if chosen := QFileDialog.getSaveFileName(self, "Save the game as a file", start, FILTER)[0]:
            path = Path(chosen.removesuffix(game_files.SUFFIX) + game_files.SUFFIX)
            if self.run(partial(game_files.pack, path=path)):
                self._say(f"Saved {path}.")
