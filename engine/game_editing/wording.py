"""Carries a part's new name into the words of a game: its labels, titles, hints and card text."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from tablekeeper.engine.base.text import plural
from tablekeeper.engine.game_editing import changed_parts
from tablekeeper.engine.game_editing.toml_edits import (
    CARDS,
    CREATION,
    FILES,
    LIBRARY,
    SYSTEM,
    Edits,
    rewrite,
    tables,
    title,
)

_PROSE = {"label", "title", "hint", "headline", "why", "text", "summary", "notes", "gm_notes"}
_ON_CARDS = {"subtitle", "role", "stamp", "corner", "left", "right", "heading", "box"}


def singular(word: str) -> str:
    for ending, put in (("ies$", "y"), ("(ss|x|ch|sh)es$", r"\1"), ("(?<![su])s$", "")):
        if re.search(ending, word):
            return re.sub(ending, put, word)
    return word


def in_a_sentence(name: str) -> str:
    """Return a name without its capital, unless it has others, as HP has."""
    return name.lower() if name[1:] == name[1:].lower() else name


def reword(
    edits: Edits, old: str, new: str, *, proper: bool = False, files: Collection[str] = FILES
) -> None:
    """Put a new name wherever the game's words have the old one, or its plural.

    A `proper` name is one only with its capital, as Will is. The longer name of another part, such
    as Armour class, is left whole. Call this before the part itself is renamed.
    """
    if not old or not new or old == new:
        return
    change = _changer(edits, old, new, proper=proper)
    for name in (it for it in edits.mentioning(old.lower()[:-1]) if it in files):
        for table, key in list(_prose(_cells(edits), name, edits.file(name), old)):
            rewrite(table, key, change)
    for step in _steps(edits) if CREATION in files else ():
        if "title" not in step and change(title(step)) != title(step):
            step["title"] = change(title(step))


def leftovers(
    edits: Edits, name: str, *, proper: bool = False
) -> list[tuple[changed_parts.Part, str]]:
    """Return each part whose words have a name that nothing now has, with the first such words."""
    if name.lower() in map(str.lower, _names(edits)):
        return []
    change, cells, found = _changer(edits, name, "\0", proper=proper), _cells(edits), []
    for part in changed_parts.of(edits.plain()):
        written = (
            str(words)
            for table, key in _prose(cells, part.file, part.table, name)
            if part.key[0] != "sections" or table is part.table
            for words in (table[key] if isinstance(table[key], list) else [table[key]])
        )
        if said := next((it for it in written if change(it) != it), ""):
            found.append((part, said))
    return found


def is_proper(field: Mapping[str, Any]) -> bool:
    """Return whether a field is an ability or a tick box, whose name may be an everyday word."""
    return field["type"] == "flag" or (field["type"] != "rows" and "roll" in field)


def _steps(edits: Edits) -> list[Any]:
    return [*edits.get((CREATION, "steps"), ()), *edits.get((CREATION, "growth", "steps"), ())]


def _changer(edits: Edits, old: str, new: str, *, proper: bool) -> Callable[[str], str]:
    words = {plural(old).lower(): plural(new), old.lower(): new}
    longer = [
        it
        for it in {new, *_names(edits)}
        if it.lower() not in words and re.search(rf"\b{re.escape(old)}", it, re.IGNORECASE)
    ]
    kept = "|".join([r"\{[^{}]*\}", *(rf"\b{re.escape(it)}" for it in sorted(longer)[::-1])])
    sought = "|".join(map(re.escape, words))
    pattern = re.compile(rf"{kept}|(\ban? )?(?<!\w)({sought})(?!\w)", re.IGNORECASE)

    def put(found: re.Match[str]) -> str:
        article, word = found[1] or "", found[2]
        if not word or (proper and word[0].islower() and not old[0].islower()):
            return found[0]
        made = words.get(word.lower(), new)
        if word[0].islower():
            made = in_a_sentence(made)
        elif not found.start(2):
            made = made[0].upper() + made[1:]
        return (article and article[0] + "n" * (made[0].lower() in "aeiou") + " ") + made

    return lambda text: pattern.sub(put, text)


def _names(edits: Edits) -> Iterator[str]:
    """Yield the names of the fields, their options and the library's entries. A maximum is left
    out, since it is named after its pool."""
    files = edits.plain()
    for field in (it for it in tables(files[SYSTEM]) if "type" in it and "id" in it):
        if not str(field["id"]).endswith("_max"):
            yield from map(title, (field, *field.get("options", ())))
    yield from (it["name"] for it in files.get(LIBRARY, {}).values())


def _cells(edits: Edits) -> set[str]:
    """Return the ids of the lists' columns of text, besides those that name a row."""
    lists = (it for it in tables(edits.plain()[SYSTEM]) if it.get("type") == "rows")
    return {it["id"] for each in lists for it in each["columns"][1:] if it["type"] == "text"}


def _prose(cells: set[str], file: str, data: Any, old: str) -> Iterator[tuple[Any, str]]:
    """Yield each table and key that holds words for people, and not another part's own name."""
    keys = _PROSE | (_ON_CARDS if file == CARDS else set())
    rows = {id(it.get("fields")) for it in tables(data) if "list" in it} if cells else set()
    for table in tables(data):
        is_row = "name" in table or id(table) in rows
        for key in table:
            if key == "label" and file == SYSTEM and "place" not in table:
                is_field = "type" in table and not str(table.get("id")).endswith("_max")
                if is_field or str(table[key]).lower() == old.lower():
                    continue
            if (key in keys or (is_row and key in cells)) and not isinstance(table[key], Mapping):
                yield table, key
