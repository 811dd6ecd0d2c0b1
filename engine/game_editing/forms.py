"""The entries for each part of a game. Those of the game, its gear and its steps are here."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.base.text import plural
from tablekeeper.engine.game_editing import (
    options,
    parts,
    play_forms,
    renaming,
    sheet_forms,
    wording,
)
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.entries import Entry, Input
from tablekeeper.engine.game_editing.form import Form
from tablekeeper.engine.game_editing.outline import Node, Sort
from tablekeeper.engine.game_editing.toml_edits import (
    CARDS,
    CREATION,
    LIBRARY,
    SYSTEM,
    Edits,
    tables,
    title,
)
from tablekeeper.engine.systems.own_games.card_checks import STYLES

_ABOUT = {
    "sections": "A sheet is made of sections, and a section of fields. Add them with + Add, and "
    "drag them into order.",
    "rolls": "A roll is some dice, what is added to them, and its outcomes. Add one with + Add.",
    "moves": "A move is a button that changes something: after a roll, such as Deal damage, or on "
    "the sheet, such as Rest. Choose a roll, and then + Add, for one that follows it.",
    "steps": "The builder takes a player through these steps. With none, characters start as "
    "blank sheets.",
}


def of(document: GameDocument, node: Node) -> list[Entry]:
    forms = {
        Sort.GAME: _game,
        Sort.SECTION: sheet_forms.section,
        Sort.FIELD: sheet_forms.field,
        Sort.ROLL: play_forms.roll,
        Sort.MOVE: play_forms.move,
        Sort.FIGHT: play_forms.fight,
        Sort.GEAR: _gear,
        Sort.STEP: _step,
    }
    return list(forms[node.sort](Form(document, node.place))) if node.sort in forms else []


def about(node: Node) -> str:
    return _ABOUT[str(node.place[1])] if node.sort is Sort.GROUP else ""


def _game(form: Form) -> Iterator[Entry]:
    yield form.entry(Input.TEXT, "name", "Name", needed=True)
    yield form.entry(Input.TEXT, "summary", "In a line")
    yield form.choice(
        "genre",
        "Suggested names and missions",
        {each: each.capitalize() for each in ("fantasy", "modern", "future")},
        usual="fantasy",
    )
    styles = {each: each.capitalize() for each in STYLES}
    yield Form(form.document, (CARDS,)).choice(
        "style",
        "Cards",
        styles,
        usual="plain",
        hint="The Print page's designer chooses what each side shows",
    )
    character = form.inner("kinds", "character")
    yield _kind_name(character, "A character is called", "Character")
    yield _kind_name(form.inner("kinds", "npc"), "An NPC is called", "NPC")
    yield character.entry(
        Input.MANY,
        "caption",
        "Under their name in lists",
        options=form.fields("text", "choice", "track", kinds=["character"]),
    )


def _kind_name(kind: Form, label: str, usual: str) -> Entry:
    def apply(edits: Edits, name: str) -> None:
        wording.reword(edits, kind.part.get("label", usual), name or usual)
        edits.put((*kind.place, "label"), name or usual)
        many = plural(name or usual)
        edits.put((*kind.place, "plural"), None if many == f"{name or usual}s" else many)

    return kind.entry(Input.TEXT, "label", label, usual=usual, apply=apply, is_name=True)


def _gear(form: Form) -> Iterator[Entry]:
    pocket = Form(form.document, (LIBRARY, "pocket", "fields"))
    hint = "What everyone can carry, before any pack"
    yield pocket.entry(
        Input.NUMBER,
        "columns",
        "Slots across",
        usual=2,
        hint=hint,
        apply=partial(_size_pocket, "columns"),
    )
    yield pocket.entry(
        Input.NUMBER, "rows", "Slots down", usual=2, apply=partial(_size_pocket, "rows")
    )
    hint = "An item that has this list's columns as fields, such as Damage, joins it"
    yield form.choice(
        "attacks",
        "Weapons join the list",
        {"": "None", **form.fields("rows")},
        hint=hint,
        apply=partial(_arm, form),
    )
    yield form.entry(
        Input.MANY, "figures", "Shown beside a carrier's name", options=form.fields("derived")
    )
    yield form.entry(
        Input.TEXT,
        "weight",
        "Unit of weight",
        hint="With none, nothing is weighed. A field named Load limit gives a limit",
        apply=partial(_name_weight, form),
    )

    def coin(row: Form) -> list[Entry]:
        return [
            row.entry(Input.TEXT, "id", "Name", needed=True),
            row.entry(Input.AMOUNT, "worth", "Worth", usual=1),
            row.entry(Input.FLAG, "before", "Goes first, as in $5"),
        ]

    yield form.table("coins", "Coins", "a coin", coin, {"id": "coin"})
    yield form.entry(
        Input.FLAG, "burden", "Packs tire their bearers, and gear wears out", usual=True
    )


def _name_weight(form: Form, edits: Edits, unit: str) -> None:
    wording.reword(edits, form.part.get("weight", ""), unit)
    edits.put((*form.place, "weight"), unit or None)


def _size_pocket(key: str, edits: Edits, size: int) -> None:
    if edits.get((LIBRARY, "pocket")) is None:
        start = {"columns": 2, "rows": 2, "fixed": True}
        edits.put((LIBRARY, "pocket"), {"kind": "pack", "name": "Slots", "fields": start})
    edits.put((LIBRARY, "pocket", "fields", key), size)
    edits.put((LIBRARY, "pocket", "without_burden"), None)


def _arm(form: Form, edits: Edits, list_id: str) -> None:
    """Name the list that weapons join, and give items a field for its damage."""
    edits.put((SYSTEM, "gear", "attacks"), list_id or None)
    rows = (it for it in tables(form.document.get((SYSTEM, "sections"))) if it.get("id") == list_id)
    damage = next(
        (it for each in rows for it in each.get("columns", ()) if it["id"] == "damage"), None
    )
    if damage and "damage" not in form.fields(kinds=["item"]):
        key = renaming.id_for("weapons", edits.get((SYSTEM, "sections")))
        edits.put((SYSTEM, "sections", key), {"fields": [{"type": damage["type"], "id": "damage"}]})
        parts.put_on_sheets(edits, key, ("item",))


def _step(form: Form) -> Iterator[Entry]:
    sort, own = form.part["type"], partial(form.fields, kinds=["character"])
    steps = form.document.get((CREATION, "steps"))
    rolled = (name for it in steps if it["type"] == "roll" for name in it["fields"])
    names = [
        *form.sheet_names(["character"]),
        *rolled,
        *form.document.get((CREATION, "values"), {}),
        *form.document.get((CREATION, "counts"), {}),
        *(it["id"] for it in steps),
    ]
    yield form.entry(Input.TEXT, "title", "Title", value=title(form.part, "title"))
    yield form.entry(Input.TEXT, "hint", "Hint")
    types = {"roll": ("number",), "rate": ("number", "die"), "write": ("text",)}.get(sort)
    if types and not form.part.get("list"):
        among = {it: it for it in form.part.get("fields", ())} | own(*types)
        yield form.entry(Input.MANY, "fields", "For", options=among, needed=True)
    if sort == "roll":
        yield form.entry(Input.DICE, "dice", "Dice for each", names=names, needed=True)
    if sort == "rate":
        yield form.formula("most", "None above", names, hint="The field's own highest")
        yield form.formula(
            "cost", "A step costs", ["rating", "linked", *names], hint="1, or such as rating * 2"
        )
    if form.part.get("budget"):
        budget = Form(form.document, (CREATION, "budgets", form.part["budget"]))
        yield budget.formula("total", "To spend", names, needed=True)
    if sort == "choose":
        yield (
            form.choice("field", "Shown in", {"": "No field", **own("text")})
            if form.part.get("field", "") not in own("choice")
            else form.choice("field", "Sets", own("choice"))
        )
        yield _options(form, own("number", "die"))


def _options(step: Form, ratings: dict[str, str]) -> Entry:
    """Return a step's options. Those of a choice are the field's own, under their names there."""
    key = step.part.get("field", "")
    fields = options.choices(step.document.get((SYSTEM, "sections")), key)
    names = {it["id"]: title(it) for field in fields for it in field["options"]}
    row = partial(_option, ratings, key, names)
    table = step.table("options", "Options", "an option", row, {"label": "New option"})
    if not fields:
        return table
    return replace(table, add=partial(options.add, field_id=key))


def _option(
    ratings: dict[str, str], field_id: str, names: dict[str, str], row: Form
) -> list[Entry]:
    given = row.part.get("gives", {}).get("add", {})
    name = row.part.get("label") or names.get(row.part.get("id", "")) or title(row.part)

    def rename(edits: Edits, label: str) -> None:
        if row.part.get("id") in names:
            options.rename(edits, field_id, row.part["id"], label)
        elif label:
            wording.reword(edits, name, label, files=[CREATION, CARDS])
            edits.put((*row.place, "label"), label)

    def apply(edits: Edits, key: str) -> None:
        edits.put((*row.place, "gives", "add"), {key: 1} if key else None)

    raises = row.choice(
        "gives", "Gives +1", {"": "Nothing", **ratings}, value=next(iter(given), ""), apply=apply
    )
    return [
        row.entry(Input.TEXT, "label", "Name", value=name, apply=rename, is_name=True),
        row.entry(Input.TEXT, "hint", "Hint"),
        *[raises] * (len(given) < 2),
    ]
