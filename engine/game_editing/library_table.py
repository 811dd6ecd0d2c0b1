"""A game's library as tables: a shelf for each kind and each list, and a line for each entry."""

from typing import NamedTuple

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold, quoted
from tablekeeper.engine.game_editing import renaming, typed_rows, wording
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.form import Form
from tablekeeper.engine.game_editing.toml_edits import (
    CREATION,
    LIBRARY,
    SYSTEM,
    Edits,
    drop,
    rewrite,
    tables,
)
from tablekeeper.engine.model.fields import AnyField, Choice, Link, Resource, Rows, Text
from tablekeeper.engine.model.record_header import parse_name
from tablekeeper.engine.model.records import Value, Values

NAME = Text(id="name")
CARRIES = Text(id="holds", label="Carries", hint="Items of the library, with commas between them")
_NOTES = {
    "notes": ("Public notes", "Players can read these, on cards and on the player screen."),
    "gm_notes": ("GM notes (secret)", "Only you can read these."),
}
"""The heading and the explanation of each column of notes."""
_SHARED = {
    "item": ("category", "shape", "used_in", "ammunition", "quantity", "price", "weight", *_NOTES),
    "npc": ("purse", *_NOTES),
    "pack": ("columns", "rows", "price"),
}


class Shelf(NamedTuple):
    key: str
    """Whether its entries have a `kind` or a `list`."""
    id: str
    label: str
    columns: tuple[AnyField, ...]


def shelves(document: GameDocument) -> list[Shelf]:
    if (game := document.system) is None or not document.is_readable:
        return []
    found, form = [], Form(document, (LIBRARY,))
    for kind in (game.kinds[each] for each in ("item", "npc", "pack")):
        own = [*form.fields(kinds=[kind.id]), *_SHARED.get(kind.id, _NOTES)]
        fields = (
            kind.fields[key]
            for key in dict.fromkeys(own)
            if key in kind.fields and (key != "weight" or game.gear.weight)
        )
        shown = [it for it in fields if not it.unseen and not isinstance(it, Link | Resource)]
        if kind.id == "npc" and kind.carries:
            shown.insert(len([it for it in shown if it.id not in _SHARED["npc"]]), CARRIES)
        found.append(Shelf("kind", kind.id, kind.plural, (NAME, *shown)))
    for key, label in form.fields("rows").items():
        rows = game.kinds["character"].fields.get(key) or game.kinds["npc"].fields.get(key)
        if isinstance(rows, Rows):
            found.append(Shelf("list", key, label, (NAME, *rows.columns[1:])))
    return found


def ids(document: GameDocument, shelf: Shelf) -> list[str]:
    return [
        key for key, it in document.get((LIBRARY,), {}).items() if it.get(shelf.key) == shelf.id
    ]


def text(document: GameDocument, entry_id: str, column: AnyField) -> str:
    """Return a cell. A list's rows are parted by semicolons, and their columns by commas."""
    entry = document.get((LIBRARY, entry_id), {})
    if column is CARRIES:
        return ", ".join(_names(document).get(it, it) for it in entry.get("holds", ()))
    given = entry.get("name") if column is NAME else entry.get("fields", {}).get(column.id)
    try:
        value: Value = column.initial() if given is None else column.parse(given)
    except Refusal:
        return str(given)
    if not isinstance(column, Rows):
        return column.show(value)
    cells = ([it.show(row[it.id]) for it in column.columns] for row in value)
    return "; ".join(", ".join(each).rstrip(", ") for each in cells)


def heading(shelf: Shelf, column: AnyField) -> str:
    """Return a column's name. That of notes says who can read them."""
    if _is_ammunition(shelf, column):
        return "Ammunition"
    return _NOTES[column.id][0] if _is_notes(shelf, column) else column.title


def _is_ammunition(shelf: Shelf, column: AnyField) -> bool:
    """Return whether it is the app's own field, and not one of the game's with that id."""
    return shelf.id == "item" and column.id == "ammunition" and column.obvious


def _is_notes(shelf: Shelf, column: AnyField) -> bool:
    return shelf.key == "kind" and column.id in _NOTES and column.secret == (column.id != "notes")


def example(shelf: Shelf, column: AnyField) -> str:
    """Return how a cell is filled in, where that is not plain."""
    if _is_notes(shelf, column):
        return _NOTES[column.id][1]
    if _is_ammunition(shelf, column):
        return "The name of the item that each attack spends one of, such as Arrow."
    if isinstance(column, Rows):
        return f"{', '.join(it.title for it in column.columns)}; and so on for the next"
    return (
        ", ".join(it.title for it in column.options) if isinstance(column, Choice) else column.hint
    )


def fault(document: GameDocument, column: AnyField, typed: str) -> str:
    """Return why a cell cannot hold some text, or "" if it can."""
    try:
        if column is CARRIES:
            _carried(document, typed)
        else:
            parse_name(typed) if column is NAME else _parsed(column, typed.strip())
    except Refusal as refusal:
        return str(refusal)
    return ""


def put(document: GameDocument, entry_id: str, column: AnyField, typed: str) -> None:
    if column is CARRIES:
        held = _carried(document, typed) or None
        document.edit(
            "Change what is carried", lambda it: it.put((LIBRARY, entry_id, "holds"), held)
        )
        return
    value = parse_name(typed) if column is NAME else _parsed(column, typed.strip())
    kind = (
        document.system.kinds.get(document.get((LIBRARY, entry_id, "kind"), ""))
        if document.system
        else None
    )
    pools = [
        it.id
        for it in (kind.fields.values() if kind else ())
        if isinstance(it, Resource) and it.ceiling == column.id
    ]

    worn = f"worn_{column.id}" in document.texts[SYSTEM]
    category = "weapon" if column.id in ("damage", "ammunition") else "armour" * worn
    category *= bool(kind and kind.id == "item")

    def change(edits: Edits) -> None:
        if column is NAME:
            _follow_name(edits, document.get((LIBRARY, entry_id)), value)
        for key in (column.id, *pools):
            edits.put(
                (LIBRARY, entry_id, "name")
                if column is NAME
                else (LIBRARY, entry_id, "fields", key),
                value,
            )
        if value and category and not edits.get(place := (LIBRARY, entry_id, "fields", "category")):
            edits.put(place, category)

    document.edit(f"Change {column.title.lower()} in the library", change)


def _names(document: GameDocument) -> dict[str, str]:
    """Return the name of each piece of gear, by its entry's id."""
    entries = document.system.library.items() if document.system else ()
    return {key: it.name for key, it in entries if it.kind in ("item", "pack")}


def _carried(document: GameDocument, typed: str) -> list[str]:
    """Return the ids of the gear that some text names. A name may have commas of its own."""
    known = {fold(name).replace(" ", ""): key for key, name in _names(document).items()}
    rest, found = [it.strip() for it in typed.split(",") if it.strip()], []
    while rest:
        starts = {n: fold(",".join(rest[:n])).replace(" ", "") for n in range(1, len(rest[:6]) + 1)}
        if not (count := max((n for n, it in starts.items() if it in known), default=0)):
            raise Refusal(f"The library has no item {quoted(rest[0])}. Add it under Items first.")
        found.append(known[starts[count]])
        del rest[:count]
    return found


def _follow_name(edits: Edits, entry: Values, name: str) -> None:
    """Have the builder's words, the grants of a row and the weapons that spend an item follow."""
    old = entry["name"]

    def named(text: str) -> str:
        return name if text == old else text

    wording.reword(edits, old, name, files=[CREATION])
    if list_id := entry.get("list"):
        for table in list(tables(edits.file(CREATION))):
            if list_id in table:
                rewrite(table, list_id, named)
            if f"{list_id}.{old}" in table:
                table[f"{list_id}.{name}"] = table.pop(f"{list_id}.{old}")
    elif entry.get("kind") == "item":
        for table in (it for it in tables(edits.file(LIBRARY)) if "ammunition" in it):
            rewrite(table, "ammunition", named)


def add(document: GameDocument, shelf: Shelf, name: str) -> str:
    name = parse_name(name)
    key = renaming.id_for(
        name, {*document.get((LIBRARY,), {}), *(document.system.library if document.system else ())}
    )
    document.edit(
        f"Add {name}", lambda edits: edits.put((LIBRARY, key), {shelf.key: shelf.id, "name": name})
    )
    return key


def remove(document: GameDocument, entry_ids: list[str]) -> None:
    """Remove entries, and take them out of the kits, grants and NPCs that have them."""

    def change(edits: Edits) -> None:
        for key in entry_ids:
            edits.removed[document.get((LIBRARY, key, "name"))] = False
            edits.asked_for.add(("entries", key))
            edits.put((LIBRARY, key), None)
        for entry in edits.file(LIBRARY).values():
            drop(entry, "holds", entry_ids.__contains__)
        for table in tables(edits.file(CREATION)):
            if isinstance(listed := table.get("gear"), list):
                kept = (
                    "|".join(it for it in each.split("|") if it not in entry_ids) for each in listed
                )
                table["gear"] = list(filter(None, kept))

    document.edit("Remove from the library", change, telling=True)


def _parsed(column: AnyField, typed: str) -> Value:
    if not typed:
        return None
    if not isinstance(column, Rows):
        value = column.parse(typed)
        return list(value) if isinstance(value, tuple) else value
    return typed_rows.read(column, typed)
