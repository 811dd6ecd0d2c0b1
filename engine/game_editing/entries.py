"""One thing to fill in about a part of a game, and putting its answer in the game's text."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from enum import StrEnum

from msgspec import Struct, field

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.game_editing import removal
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.toml_edits import Edits, Place, title
from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.fields import Amount, Number
from tablekeeper.engine.model.records import Value, Values
from tablekeeper.engine.rules.combat.written_moves import BLANK

FUNCTIONS = ("min", "max", "abs", "floor", "ceil", "count", "sides")
_LARGEST = 10**9


class Input(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    AMOUNT = "amount"
    FORMULA = "formula"
    DICE = "dice"
    FLAG = "flag"
    CHOICE = "choice"
    MANY = "many"
    TABLE = "table"


class Entry(Struct, frozen=True):
    input: Input
    place: Place
    label: str
    value: Value = None
    hint: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    names: Sequence[str] = ()
    """What a formula may read."""
    needed: bool = False
    """Whether its key stays in the file even when it is empty."""
    usual: Value = None
    """What it is when its key is left out."""
    rows: Sequence[Sequence["Entry"]] = ()
    new_row: Values = field(default_factory=dict)
    noun: str = "row"
    apply: Callable[[Edits, Value], object] | None = None
    """Writes the answer, where that takes more than setting one key."""
    add: Callable[[Edits], object] | None = None
    """Adds a row to a table, where that takes more than `new_row`."""
    is_name: bool = False
    """Whether other parts follow its answer, so that the user is told which."""


def put(document: GameDocument, entry: Entry, raw: Value) -> None:
    value = _parsed(entry, raw)
    empty = value in ("", [], None) or value == (
        entry.usual or (False if entry.input is Input.FLAG else None)
    )

    def change(edits: Edits) -> None:
        if entry.apply:
            entry.apply(edits, value)
        else:
            edits.put(entry.place, None if empty and not entry.needed else value)

    if value != entry.value:
        document.edit(f"Change “{entry.label}”", change, telling=entry.is_name)


def place_for_a_row(table: Entry) -> int:
    """Return where a new row goes. An outcome goes ahead of the last, which takes the rest."""
    return max(0, len(table.rows) - (table.place[-1] == "outcomes"))


def add_row(document: GameDocument, table: Entry) -> None:
    index = place_for_a_row(table)
    document.edit(
        f"Add {table.noun}",
        table.add or (lambda edits: edits.insert(table.place, table.new_row, index)),
    )


def remove_row(document: GameDocument, table: Entry, index: int) -> None:
    def change(edits: Edits) -> None:
        edits.put((*table.place, index), None)
        row = document.get((*table.place, index))
        if table.apply:
            table.apply(edits, row)
        is_named = table.place[-1] in ("columns", "options", "conditions")
        if is_named and (name := title(row, "label", "name")):
            edits.removed[name] = table.place[-1] == "conditions"
        if not edits.get(table.place):
            edits.put(table.place, None)
            edits.put(table.place, [] if table.needed else None)

    if table.place[-1] == "columns":
        removal.remove(document, title(document.get((*table.place, index))), change)
    else:
        document.edit(f"Remove {table.noun}", change, telling=True)


def raise_row(document: GameDocument, table: Entry, index: int) -> None:
    document.edit(
        f"Move {table.noun} up", lambda it: it.move((*table.place, index), table.place, index - 1)
    )


def mistake_in(entry: Entry, text: str) -> str:
    """Return what is wrong with a formula, or with those in the braces of some dice."""
    written = BLANK.findall(text) if entry.input is Input.DICE else [text] * bool(text.strip())
    try:
        used = [name for each in written for name in formulas.names_in(each)]
    except Refusal as refusal:
        if backwards := re.search(r"=([<>])", text):
            return f"Write {backwards[1]}= in place of {backwards[0]}."
        single = re.search(r"[^<>=!]=[^=]", text)
        return "To compare, write == with two signs." if single else str(refusal)
    for name in (each for each in used if each not in entry.names):
        like = get_close_matches(name.lower(), entry.names, 1)
        return f"Nothing here is called “{name}”." + "".join(f" Did you mean {it}?" for it in like)
    return ""


def _parsed(entry: Entry, raw: Value) -> Value:
    if entry.input in (Input.NUMBER, Input.AMOUNT):
        sort = Number if entry.input is Input.NUMBER else Amount
        number = sort(id="value", label=entry.label, min=-_LARGEST, max=_LARGEST)
        return number.parse(raw) if str(raw).strip() else entry.usual or 0
    return " ".join(raw.split()) if isinstance(raw, str) else raw
