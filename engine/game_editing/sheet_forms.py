"""The entries for a section of a sheet, and for a field."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import plural
from tablekeeper.engine.game_editing import options, outline, parts, renaming, wording
from tablekeeper.engine.game_editing.entries import Entry, Input
from tablekeeper.engine.game_editing.form import NUMBERS, TONES, Form
from tablekeeper.engine.game_editing.toml_edits import CREATION, SYSTEM, Edits, tables, title
from tablekeeper.engine.model.records import Values

_STYLES = {
    "tiles": "Large tiles",
    "minor_tiles": "Small tiles",
    "tracks": "Tracks and pools",
    "traits": "Lists",
    "form": "A form",
    "header": "A line under the name",
}
_DICE = {"": "None", **{f"d{sides}": f"d{sides}" for sides in (4, 6, 8, 10, 12)}}
_READ_BY_THE_APP = ("load_limit",)
"""Ids that mean something to the shared rules, and so do not follow a name."""
_COLUMNS = {
    "text": "Text, or dice such as 2d6",
    "number": "Number",
    "die": "Die",
    "flag": "Tick box",
}


def sheets_with(form: Form, section: str) -> list[str]:
    kinds = form.document.get((SYSTEM, "kinds"), {})
    return [key for key, it in kinds.items() if section in it.get("sections", ())]


def section(form: Form) -> Iterator[Entry]:
    key = str(form.place[2])
    on = sheets_with(form, key)

    def retitle(edits: Edits, text: str) -> None:
        wording.reword(edits, title({**form.part, "id": key}, "title"), text, files=[CREATION])
        edits.put((*form.place, "title"), text or None)

    yield form.entry(Input.TEXT, "title", "Title", apply=retitle, is_name=True)
    yield form.choice("style", "Shown as", _STYLES, usual="form")
    yield form.entry(
        Input.MANY,
        "sheets",
        "On the sheets of",
        value=on,
        options=outline.sheets(form.document),
        apply=lambda edits, kinds: parts.put_on_sheets(edits, key, tuple(kinds)),
    )
    yield form.entry(Input.FLAG, "tab", "In a tab at the foot of the sheet")
    yield form.formula("when", "Shown only when", form.sheet_names(on), hint="Always")


def field(form: Form) -> Iterator[Entry]:
    sort, key = form.part["type"], str(form.place[2])
    on = sheets_with(form, key) or ["character"]
    taken, names = outline.taken_ids(form.document, key), form.sheet_names(on)
    yield _name(form, taken, f"Formulas call it {form.part['id']}")
    if sort in NUMBERS:
        yield form.entry(
            Input.NUMBER,
            "default",
            "Starts at",
            hint="To roll for it, add a step for making a character",
            apply=partial(_start, form),
        )
    if sort in ("number", "track"):
        yield form.entry(Input.NUMBER, "min", "Lowest", apply=partial(_bound, form, "min", max))
        yield form.entry(
            Input.NUMBER,
            "max",
            "Highest",
            usual=999_999_999,
            apply=partial(_bound, form, "max", min),
        )
    if sort == "derived":
        yield form.formula(
            "formula",
            "Worked out as",
            [it for it in names if it != form.part["id"]],
            needed=True,
            hint="Such as 10 + dexterity",
        )
    if sort in ("number", "derived"):
        yield form.entry(Input.FLAG, "signed", "Shown with its sign, as +2")
    if sort == "die":
        yield form.choice("default", "Starts at", _DICE)
    if sort in ("track", "resource"):
        yield form.choice("tone", "Colour", TONES)
    if sort == "track":
        yield form.table(
            "levels", "Named stretches", "a stretch", _level, {"start": 1, "name": "Hurt"}
        )
    if sort == "choice":
        yield form.table(
            "options",
            "Options",
            "an option",
            partial(_option, form.part["id"]),
            {},
            needed=True,
            add=partial(options.add, field_id=form.part["id"]),
            apply=partial(options.forget, form.part["id"]),
        )
    if sort == "text":
        yield form.entry(Input.FLAG, "long", "Several lines")
    if sort == "rows":
        yield from _list(form)
    yield form.entry(Input.TEXT, "hint", "Hint")
    if "item" not in on:
        yield _at_table(form, on)
    yield form.entry(Input.FLAG, "on_card", "Printed on the card", usual=True)
    yield form.entry(Input.FLAG, "secret", "Kept from the players")
    yield form.formula("when", "Shown only when", names, hint="Always")


def _name(form: Form, taken: Collection[str], hint: str = "") -> Entry:
    """Return the entry for a field's name, which its id follows."""
    old = form.part["id"]

    def apply(edits: Edits, label: str) -> None:
        if not label:
            return
        new = renaming.id_for(label, {*taken} - {old})
        if (plain := renaming.id_for(label, ())) != new and plain in (
            it["id"] for it in tables(form.document.get((SYSTEM, "sections"))) if "type" in it
        ):
            raise Refusal(f"Something beside it is already called {label}.")
        new = old if old in _READ_BY_THE_APP else new
        _reword(form, edits, label)
        for each in [
            it for it in tables(edits.file(SYSTEM)) if it.get("id") == old and "type" in it
        ]:
            each.pop("label", None)
            if label != title({"id": new}):
                each["label"] = label
        if new == old:
            return
        stored = form.document.saved_ids
        renaming.rename_field(edits, old, new, remember=old in stored)
        if form.part.get("ceiling") == f"{old}_max" and f"{new}_max" not in taken:
            renaming.rename_field(
                edits, f"{old}_max", f"{new}_max", remember=f"{old}_max" in stored
            )
            for each in [it for it in tables(edits.file(SYSTEM)) if it.get("id") == f"{new}_max"]:
                each["label"] = f"Most {wording.in_a_sentence(label)}"

    return form.entry(
        Input.TEXT, "label", "Name", value=title(form.part), apply=apply, hint=hint, is_name=True
    )


def _reword(form: Form, edits: Edits, label: str) -> None:
    """Have the game's words follow a field's name and, for a list, that of one of its rows."""
    field, old = form.part, title(form.part)
    if field["id"].startswith(outline.NEW):
        return
    noun, one = field.get("noun", ""), wording.singular(label)
    if plural(noun).lower() != old.lower():
        wording.reword(edits, old, label, proper=wording.is_proper(field))
        return
    rolls = form.document.get((SYSTEM, "rolls"), {}).values()
    if one == label or any(title(it).lower() == noun.lower() for it in rolls):
        wording.reword(edits, old, label)
    if all(title(it).lower() != noun.lower() for it in rolls):
        wording.reword(edits, noun.capitalize(), one)
    edits.put((*form.place, "noun"), wording.in_a_sentence(one))


def _start(form: Form, edits: Edits, value: int) -> None:
    """Set a default, with the limits that it would break and a pool's own maximum."""
    edits.put((*form.place, "default"), value or None)
    if value > form.part.get("max", value):
        edits.put((*form.place, "max"), value)
    if value < form.part.get("min", 0):
        edits.put((*form.place, "min"), value)
    for each in edits.get(form.place[:-1]):
        if each["id"] == form.part.get("ceiling") and each["type"] == "number":
            each["default"] = value


def _bound(
    form: Form, key: str, within: Callable[[int, int], int], edits: Edits, value: int
) -> None:
    edits.put((*form.place, key), value)
    edits.put((*form.place, "default"), within(value, form.part.get("default", 0)) or None)


def _at_table(form: Form, on: list[str]) -> Entry:
    """Return the entry for whether a field is on a card at the table. With none listed, all the
    tracks are."""
    own, game = form.part["id"], form.document.system

    def shown(kind: str) -> list[str]:
        return (
            [it.id for it in game.kinds[kind].tracks_at_table]
            if game and kind in game.kinds
            else []
        )

    def apply(edits: Edits, wanted: bool) -> None:
        for kind in on:
            others = [it for it in shown(kind) if it != own]
            edits.put((SYSTEM, "kinds", kind, "at_table"), [*others, *[own] * wanted] or None)

    return form.entry(
        Input.FLAG, "at_table", "On their card at the table", value=own in shown(on[0]), apply=apply
    )


def _level(row: Form) -> list[Entry]:
    return [
        row.entry(Input.NUMBER, "start", "From", needed=True),
        row.entry(Input.TEXT, "name", "Name", needed=True),
    ]


def _option(field_id: str, row: Form) -> list[Entry]:
    def rename(edits: Edits, label: str) -> None:
        options.rename(edits, field_id, row.part["id"], label)

    return [replace(row.named(), apply=rename), row.entry(Input.TEXT, "hint", "Hint")]


def _list(form: Form) -> Iterator[Entry]:
    columns = form.part["columns"]

    def column(row: Form) -> list[Entry]:
        def retype(edits: Edits, sort: str) -> None:
            edits.put(
                row.place,
                {
                    "type": sort,
                    **{key: row.part[key] for key in ("id", "label", "was") if key in row.part},
                },
            )
            if sort == "die":
                edits.put((*row.place, "default"), "d6")
            if sort in ("number", "die") and not form.part.get("badge"):
                edits.put((*form.place, "badge"), row.part["id"])

        name = _name(row, [it["id"] for it in columns])
        return [
            name,
            row.choice(
                "type",
                "Holds",
                {**_COLUMNS, row.part["type"]: _COLUMNS.get(row.part["type"], "A choice")},
                apply=retype,
            ),
        ]

    def dropped(edits: Edits, gone: Values) -> None:
        for key in (it for it in ("badge", "off") if form.part.get(it) == gone["id"]):
            edits.put((*form.place, key), None)

    yield form.entry(Input.TEXT, "noun", "One of them is a", usual="entry")
    yield form.table(
        "columns",
        "Columns",
        "a column",
        column,
        {"type": "text", "id": f"{outline.NEW}column"},
        needed=True,
        apply=dropped,
    )
    rated = {it["id"]: title(it) for it in columns if it["type"] in ("number", "die")}
    yield form.choice("badge", "Each is rated by", {"": "Nothing", **rated})
