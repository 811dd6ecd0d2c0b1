"""A game as a tree of parts."""

import re
from enum import StrEnum
from typing import NamedTuple

from tablekeeper.engine.game_editing.changed_parts import Part
from tablekeeper.engine.game_editing.document import GameDocument, Mistake
from tablekeeper.engine.game_editing.toml_edits import (
    CARDS,
    CREATION,
    LIBRARY,
    SYSTEM,
    Place,
    tables,
    title,
)
from tablekeeper.engine.model.records import Values

NEW = "new_"
"""The start of an id that follows the first label that its part is given."""
SHEETS = {"character": "Characters", "npc": "NPCs", "item": "Items"}


class Sort(StrEnum):
    GAME = "game"
    GROUP = "group"
    SECTION = "section"
    FIELD = "field"
    ROLL = "roll"
    MOVE = "move"
    FIGHT = "fight"
    GEAR = "gear"
    STEP = "step"
    LIBRARY = "library"
    TEXT = "text"


class Node(NamedTuple):
    sort: Sort
    place: Place
    label: str
    children: tuple["Node", ...] = ()
    id: str = ""


def sheets(document: GameDocument) -> dict[str, str]:
    """Return what the game calls those who have each of the editor's sheets."""
    game = document.system
    return {key: game.kinds[key].plural for key in SHEETS} if game else SHEETS


def tree(document: GameDocument) -> list[Node]:
    text = Node(Sort.TEXT, ("text",), "As text")
    if not document.is_readable:
        return [text]

    def listed(sort: Sort, place: Place, *keys: str) -> tuple[Node, ...]:
        parts = enumerate(document.get(place, ()))
        return tuple(Node(sort, (*place, n), title(it, *keys), id=it["id"]) for n, it in parts)

    sections = (
        Node(
            Sort.SECTION,
            (SYSTEM, "sections", key),
            title({**it, "id": key}, "title"),
            listed(Sort.FIELD, (SYSTEM, "sections", key, "fields")),
            key,
        )
        for key, it in sections_in_order(document).items()
    )
    rolls = (
        Node(Sort.ROLL, (SYSTEM, "rolls", key), it["label"], id=key)
        for key, it in document.get((SYSTEM, "rolls"), {}).items()
    )
    return [
        Node(Sort.GAME, (SYSTEM,), "The game"),
        Node(Sort.GROUP, (SYSTEM, "sections"), "Sheets", tuple(sections)),
        Node(Sort.GROUP, (SYSTEM, "rolls"), "Rolls", tuple(rolls)),
        Node(Sort.GROUP, (SYSTEM, "moves"), "Moves", listed(Sort.MOVE, (SYSTEM, "moves"))),
        Node(Sort.FIGHT, (SYSTEM, "fight"), "Fights"),
        Node(Sort.GEAR, (SYSTEM, "gear"), "Gear and coins"),
        Node(
            Sort.GROUP,
            (CREATION, "steps"),
            "Making a character",
            listed(Sort.STEP, (CREATION, "steps"), "title"),
        ),
        Node(Sort.LIBRARY, (LIBRARY,), "Library"),
        text,
    ]


def sections_in_order(document: GameDocument) -> dict[str, Values]:
    """Return the game's sections in the order of its sheets."""
    own = document.get((SYSTEM, "sections"), {})
    used = (
        it
        for kind in document.get((SYSTEM, "kinds"), {}).values()
        for it in kind.get("sections", ())
    )
    return {key: own[key] for key in (*used, *own) if key in own}


def flattened(nodes: list[Node] | tuple[Node, ...]) -> list[Node]:
    return [each for node in nodes for each in (node, *flattened(node.children))]


def node_of(nodes: list[Node], mistake: Mistake) -> Node:
    """Return the part that a mistake is in or, failing that, the text."""
    words, every = re.findall(r"\w+", mistake.key.partition(",")[0]), flattened(nodes)
    head = (
        "sections"
        if words[:1] == ["kinds"]
        else "fight"
        if words[:1] == ["turns"]
        else "".join(words[:1])
    )
    near = [
        it
        for it in every
        if it.place[:2] == (mistake.file, head) or it.place == (mistake.file,) == (LIBRARY,)
    ]
    found = [it for it in near if it.sort is not Sort.GROUP and (not it.id or it.id in words[1:])]
    if "out_of_action" in mistake.key or (mistake.file == CARDS and head == "style"):
        found = [
            it for it in every if it.sort is (Sort.GAME if mistake.file == CARDS else Sort.FIGHT)
        ]
    if circle := re.search(r"in a circle: (\w+)", mistake.cause):
        found = [it for it in every if it.id == circle[1]]
    fields = [it for it in found if it.sort is Sort.FIELD]
    return (fields or found or every[-1:])[0]


def node_for(nodes: list[Node], part: Part) -> Node:
    """Return where a part is edited: its own form, the library or the text."""
    sort, *ids = part.key
    if sort == "fields":
        places = (it for it in flattened(nodes) if it.place[:3] == (SYSTEM, "sections", ids[0]))
        return next(it for it in places if it.sort is Sort.FIELD and it.id == ids[1])
    if part.file == CARDS or sort == "kinds" or "growth " in ids:
        return nodes[-1]
    return node_of(nodes, Mistake(part.file, ".".join(part.key), ""))


def field_ids(document: GameDocument) -> set[str]:
    return {it["id"] for it in tables(document.get((SYSTEM, "sections"), {})) if "type" in it}


def taken_ids(document: GameDocument, section: str) -> set[str]:
    """Return the ids that a field of a section cannot have: those on any sheet that it is on."""
    game, own = document.system, document.get((SYSTEM, "sections", section, "fields"), ())
    kinds = [
        key
        for key, it in document.get((SYSTEM, "kinds"), {}).items()
        if section in it.get("sections", ())
    ]
    found = {name for key in kinds if game and key in game.kinds for name in game.kinds[key].fields}
    return (
        found
        | {it["id"] for it in own}
        | {it.id for it in (game.settings + game.pools if game else ())}
        | {"total"}
    )


def shown_by(document: GameDocument, node: Node, kind: str) -> tuple[str, str]:
    """Return a kind whose sheet shows a part, by preference the one given, and the part's roll."""
    if node.sort in (Sort.SECTION, Sort.FIELD):
        kinds = document.get((SYSTEM, "kinds"), {})
        on = [
            it for it in (kind, *SHEETS) if node.place[2] in kinds.get(it, {}).get("sections", ())
        ]
        return next(iter(on), kind), ""
    roll_id, after, _ = document.get((*node.place, "place"), "").partition(".")
    roll_id = node.id if node.sort is Sort.ROLL else roll_id * bool(after)
    return "character" if roll_id and kind == "item" else kind, roll_id
