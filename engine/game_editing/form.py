"""Builds the entries for the keys of one table in a game's text."""

from collections.abc import Callable, Mapping, Sequence

from tablekeeper.engine.game_editing import outline, renaming, wording
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.entries import Entry, Input
from tablekeeper.engine.game_editing.toml_edits import SYSTEM, Edits, Place, title
from tablekeeper.engine.model.records import Value, Values

TONES = {
    "": "Plain",
    "green": "Green",
    "lime": "Lime",
    "amber": "Amber",
    "red": "Red",
    "blue": "Blue",
    "purple": "Purple",
}
NUMBERS = ("number", "track", "resource")
_EMPTY: dict[Input, Value] = {Input.NUMBER: 0, Input.FLAG: False, Input.MANY: []}


class Form:
    def __init__(self, document: GameDocument, place: Place) -> None:
        self.document, self.place = document, place
        self.part: Values = document.get(place, {})

    def inner(self, *keys: str | int) -> "Form":
        return Form(self.document, (*self.place, *keys))

    def entry(self, sort: Input, key: str, label: str, **more: Value) -> Entry:
        value = self.part.get(key, more.get("usual", _EMPTY.get(sort, "")))
        return Entry(sort, (*self.place, key), label, **{"value": value, **more})

    def choice(self, key: str, label: str, options: Mapping[str, str], **more: Value) -> Entry:
        return self.entry(Input.CHOICE, key, label, options=options, **more)

    def formula(self, key: str, label: str, names: Sequence[str], **more: Value) -> Entry:
        return self.entry(Input.FORMULA, key, label, names=names, **more)

    def named(self, label: str = "Name") -> Entry:
        """Return the entry for a row's label. A new row's id follows its first one."""

        def apply(edits: Edits, text: str) -> None:
            if self.place[-2] in ("outcomes", "prompts") and self._is_only_one_so_called():
                wording.reword(edits, title(self.part), text, proper=self.place[-2] == "prompts")
            edits.put((*self.place, "label"), text)
            if self.part.get("id", "").startswith(outline.NEW) and text:
                taken = [it.get("id") for it in self.document.get(self.place[:-1])]
                edits.put((*self.place, "id"), renaming.id_for(text, taken))

        return self.entry(
            Input.TEXT, "label", label, value=title(self.part), apply=apply, is_name=True
        )

    def _is_only_one_so_called(self) -> bool:
        """Return whether no other roll has an outcome, or a question, of this one's name."""
        rolls = self.document.get((SYSTEM, "rolls"), {}).values()
        names = [title(it) for roll in rolls for it in roll.get(self.place[-2], ())]
        return names.count(title(self.part)) == 1

    def table(
        self,
        key: str,
        label: str,
        noun: str,
        row: Callable[["Form"], Sequence[Entry]],
        new: Values,
        **more: Value,
    ) -> Entry:
        given = self.part.get(key, ())
        if "id" in new:
            new = {**new, "id": renaming.id_for(new["id"], [it.get("id") for it in given])}
        rows = [row(self.inner(key, number)) for number in range(len(given))]
        return Entry(
            Input.TABLE, (*self.place, key), label, rows=rows, new_row=new, noun=noun, **more
        )

    def fields(self, *types: str, kinds: Sequence[str] = ("character", "npc")) -> dict[str, str]:
        """Return the label of each of the game's own fields of some types, by its id."""
        sheets = self.document.get((SYSTEM, "kinds"), {})
        sections = (it for kind in kinds for it in sheets.get(kind, {}).get("sections", ()))
        found = (
            it
            for key in sections
            for it in self.document.get((SYSTEM, "sections", key, "fields"), ())
        )
        return {it["id"]: title(it) for it in found if not types or it["type"] in types}

    def sheet_names(self, kinds: Sequence[str] = ("character", "npc")) -> list[str]:
        """Return what a formula on these sheets can read, with the game's own fields first."""
        game, items = self.document.system, self.fields(*NUMBERS, kinds=["item"])
        known = (
            name
            for kind in kinds
            if game and kind in game.kinds
            for name in game.kinds[kind].fields
        )
        table = (
            it["id"] for key in ("settings", "pools") for it in self.document.get((SYSTEM, key), ())
        )
        worn = (f"worn_{name}" for name in items if "item" not in kinds)
        return list(dict.fromkeys((*self.fields(kinds=kinds), *worn, *table, *known)))
