"""Adds, moves and removes the parts of a game."""

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.game_editing import removal, renaming
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.outline import (
    NEW,
    SHEETS,
    Node,
    Sort,
    field_ids,
    sections_in_order,
)
from tablekeeper.engine.game_editing.toml_edits import (
    CARDS,
    CREATION,
    SYSTEM,
    Edits,
    Place,
    drop,
    tables,
)
from tablekeeper.engine.model.records import Value, Values
from tablekeeper.engine.rules.core import shared_toml

FIELD_TYPES: dict[str, tuple[str, str, Values]] = {
    "number": ("Number, such as an ability", "tiles", {"max": 20}),
    "derived": ("Number that is worked out", "tiles", {"formula": "0"}),
    "die": ("Die, such as d8", "tiles", {}),
    "resource": ("Pool, such as hit points", "tracks", {"default": 6}),
    "track": ("Track of boxes", "tracks", {"max": 6}),
    "rows": (
        "List, such as skills or attacks",
        "traits",
        {"columns": [{"type": "text", "id": "name"}]},
    ),
    "choice": (
        "Choice, such as a class",
        "header",
        {"optional": True, "options": [{"id": f"{NEW}option"}]},
    ),
    "flag": ("Tick box", "form", {}),
    "text": ("Text", "form", {}),
}
"""Each type's name, the style of section that suits it, and what a new one starts with."""
STEP_TYPES: dict[str, tuple[str, Values]] = {
    "roll": ("Roll dice for some numbers", {"fields": [], "dice": "3d6"}),
    "rate": ("Spend points on some ratings", {"fields": []}),
    "choose": ("Choose one of some options", {"options": [{"label": "New option"}]}),
    "write": ("Write some texts", {"fields": []}),
    "gear": ("Buy gear", {}),
}
_TAKES = {
    "tiles": ("number", "derived", "die"),
    "minor_tiles": ("number", "derived", "die"),
    "traits": ("rows",),
}


def add_section(
    document: GameDocument, style: str = "tiles", sheets: tuple[str, ...] = ("character", "npc")
) -> Place:
    return document.edit("Add a section", lambda edits: _new_section(edits, style, sheets))


def add_field(
    document: GameDocument, field_type: str, near: Node | None, *, on_items: bool = False
) -> Place:
    """Add a field to the section in hand if that suits it, and otherwise to one that does."""
    _, style, start = FIELD_TYPES[field_type]
    sections, kinds = sections_in_order(document), document.get((SYSTEM, "kinds"))
    here = str(near.place[2]) if near and near.sort in (Sort.SECTION, Sort.FIELD) else ""
    of_items = kinds.get("item", {}).get("sections", ())
    own = of_items if on_items else kinds.get("character", {}).get("sections", ())
    suiting = [
        key
        for key in own
        if key in sections and (on_items or sections[key].get("style", "form") == style)
    ]
    if here and _suits(sections[here], field_type) and on_items == (here in of_items):
        suiting = [here]

    def add(edits: Edits) -> Place:
        made = ("form", ("item",)) if on_items else (style, ("character", "npc"))
        key = suiting[0] if suiting else str(_new_section(edits, *made)[2])
        place = (SYSTEM, "sections", key, "fields")
        field = {
            "type": field_type,
            "id": renaming.id_for(f"{NEW}field", field_ids(document)),
            **start,
        }
        if field_type == "resource":
            field["ceiling"] = f"{field['id']}_max"
            edits.insert(
                place,
                {
                    "type": "number",
                    "id": field["ceiling"],
                    "default": field["default"],
                    "on_card": False,
                },
            )
        return (*place, edits.insert(place, field))

    return document.edit("Add a field", add)


def add_roll(document: GameDocument) -> Place:
    key = renaming.id_for(f"{NEW}roll", document.get((SYSTEM, "rolls"), {}))
    outcomes = [
        {
            "id": "success",
            "label": "Success",
            "when": "total >= 10",
            "tone": "green",
            "success": True,
        },
        {"id": "failure", "label": "Failure", "tone": "red"},
    ]

    def add(edits: Edits) -> Place:
        edits.put(
            place := (SYSTEM, "rolls", key),
            {"label": "New roll", "dice": "1d20", "outcomes": outcomes},
        )
        edits.get((*place, "outcomes")).multiline(True)
        for kind in ("character", "npc"):
            edits.insert((SYSTEM, "kinds", kind, "rolls"), key)
        return place

    return document.edit("Add a roll", add)


def add_move(document: GameDocument, near: Node | None) -> Place:
    """Add a move: after the roll in hand, or else in the menu of each of the cast."""
    roll = document.get(near.place) if near and near.sort is Sort.ROLL else None
    place = (
        f"{near.id}.{roll['outcomes'][0]['id']}" if near and roll and roll["outcomes"] else "menu"
    )
    key = renaming.id_for(f"{NEW}move", [it["id"] for it in document.get((SYSTEM, "moves"), ())])
    health, effect = (
        document.get((SYSTEM, "fight", "health")),
        dict[str, Value](do="tell", text="does something"),
    )
    if roll and roll.get("target") and (health := health or _first_pool(document)):
        effect = {"do": "damage", "on": "target", "field": health, "by": "total"}
        armour = [it for it in ("armour", "armor") if it in field_ids(document)]
        effect |= {"less": f"target_{armour[0]}"} if armour else {}
    move = {
        "id": key,
        "label": "Deal damage" if "by" in effect else "New move",
        "place": place,
        "effects": [effect],
    }
    return document.edit(
        "Add a move", lambda edits: (SYSTEM, "moves", edits.insert((SYSTEM, "moves"), move))
    )


def add_step(document: GameDocument, step_type: str) -> Place:
    steps = document.get((CREATION, "steps"), ())
    key = renaming.id_for(f"step {len(steps) + 1}", [it["id"] for it in steps])
    step = {
        "type": step_type,
        "id": key,
        "title": "Gear" if step_type == "gear" else "New step",
        **STEP_TYPES[step_type][1],
    }

    def add(edits: Edits) -> Place:
        if step_type in ("rate", "gear"):
            money = {"label": "Money", "total": "50", "money": True, "field": "purse"}
            edits.put(
                (CREATION, "budgets", key),
                money if step_type == "gear" else {"label": "Points", "total": "6"},
            )
            step["budget"] = key
        if step_type == "gear":
            step["only"] = "its_kind == 'item' or its_price"
        return CREATION, "steps", edits.insert((CREATION, "steps"), step)

    return document.edit("Add a step", add)


def can_remove(node: Node | None) -> bool:
    return node is not None and bool(node.id)


def remove(document: GameDocument, node: Node) -> None:
    part = document.get(node.place)

    def change(edits: Edits) -> None:
        edits.put(node.place, None)
        if node.sort is Sort.FIELD and part["type"] == "resource":
            drop(edits.get(node.place[:-2]), "fields", lambda it: it["id"] == f"{node.id}_max")
        if node.sort is Sort.SECTION:
            put_on_sheets(edits, node.id, ())
        elif node.sort is Sort.ROLL:
            renaming.rename_roll(edits, node.id, "")
            moves = edits.get((SYSTEM, "moves"), ())
            for place in [n for n, it in enumerate(moves) if it["place"].startswith(f"{node.id}.")][
                ::-1
            ]:
                del moves[place]
        elif node.sort is Sort.STEP and part.get("budget") == node.id:
            edits.put((CREATION, "budgets", node.id), None)
        edits.asked_for.add((node.place[1], node.id))
        if node.sort in (Sort.ROLL, Sort.MOVE):
            edits.removed[node.label] = True

    if node.sort in (Sort.FIELD, Sort.SECTION):
        removal.remove(document, node.label, change)
    else:
        document.edit(f"Remove {node.label}", change, telling=True)


def move(document: GameDocument, node: Node, parent: Node, index: int) -> Place:
    """Put a section, field, move or step among a parent's children, counted without itself."""
    if node.sort is Sort.SECTION and parent.place == node.place[:2]:
        order = [it.id for it in parent.children if it.id != node.id]

        def reorder(edits: Edits) -> None:
            _reorder(edits, node.id, order[:index])
            _follow_the_sheet(edits, {it.id for it in node.children})

        document.edit(f"Move {node.label}", reorder)
        return node.place
    to = (*parent.place, "fields") if parent.sort is Sort.SECTION else parent.place
    if not (to == node.place[:-1] and node.sort is not Sort.ROLL) and not (
        node.sort is Sort.FIELD and parent.sort is Sort.SECTION
    ):
        raise Refusal(f"{node.label} cannot go there.")
    if (
        node.sort is Sort.FIELD
        and document.get(parent.place).get("style") in _TAKES
        and not _suits(document.get(parent.place), document.get(node.place)["type"])
    ):
        raise Refusal(f"{parent.label} is shown in a way that does not suit {node.label}.")

    def change(edits: Edits) -> None:
        edits.move(node.place, to, index)
        if node.sort is Sort.FIELD:
            _follow_the_sheet(edits, {node.id})

    document.edit(f"Move {node.label}", change)
    return (*to, index)


def put_on_sheets(edits: Edits, section: str, kinds: tuple[str, ...]) -> None:
    """Have just these kinds show a section, ahead of their gear."""
    for kind in dict.fromkeys((*edits.get((SYSTEM, "kinds"), {}), *kinds)):
        place = (SYSTEM, "kinds", kind, "sections")
        has = list(edits.get(place, ()))
        if section in has and kind not in kinds and (kind in SHEETS or not kinds):
            edits.put((*place, has.index(section)), None)
        elif section not in has and kind in kinds:
            edits.insert(place, section, has.index("gear") if "gear" in has else None)


def _suits(section: Values, field_type: str) -> bool:
    style = section.get("style", "form")
    return (
        field_type in _TAKES[style]
        if style in _TAKES
        else style in ("form", FIELD_TYPES.get(field_type, ("", ""))[1])
        or (style, field_type) in (("header", "text"), ("tracks", "flag"))
    )


def _first_pool(document: GameDocument) -> str:
    pools = (
        it for it in tables(document.get((SYSTEM, "sections"), {})) if it.get("type") == "resource"
    )
    return str(next((it["id"] for it in pools), ""))


def _new_section(edits: Edits, style: str, sheets: tuple[str, ...]) -> Place:
    names = {"tiles": "figures", "tracks": "condition", "traits": "lists", "header": "heading"}
    taken = {*edits.get((SYSTEM, "sections"), {}), *shared_toml.base().sections}
    taken |= {key for each in shared_toml.features().values() for key in each.sections}
    key = renaming.id_for("on items" if "item" in sheets else names.get(style, "details"), taken)
    edits.put((SYSTEM, "sections", key), {"style": style})
    put_on_sheets(edits, key, sheets)
    return SYSTEM, "sections", key


def _reorder(edits: Edits, section: str, after: list[str]) -> None:
    for kind in edits.get((SYSTEM, "kinds")).values():
        if section in (has := list(kind.get("sections", ()))):
            has.remove(section)
            has.insert(max((n + 1 for n, it in enumerate(has) if it in after), default=0), section)
            kind["sections"] = has


def _follow_the_sheet(edits: Edits, moved: set[str]) -> None:
    """Give the sheet's order to each step, and each part of a card, that lists a moved field."""
    order = [
        field["id"]
        for kind in ("character", "npc")
        for key in edits.get((SYSTEM, "kinds", kind, "sections"), ())
        for field in edits.get((SYSTEM, "sections", key, "fields"), ())
    ]
    for table in [it for name in (CREATION, CARDS) for it in tables(edits.file(name))]:
        if isinstance(listed := table.get("fields"), list):
            ids = [str(each).partition(":")[0] for each in listed]
            places = [n for n, it in enumerate(ids) if it in order and moved.intersection(ids)]
            ranked = [str(listed[n]) for n in sorted(places, key=lambda n: order.index(ids[n]))]
            for place, each in zip(places, ranked, strict=True):
                listed[place] = each
