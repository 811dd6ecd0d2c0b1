"""Names the parts of a game, and those that an edit has changed or removed."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from tablekeeper.engine.base.text import counted, listed
from tablekeeper.engine.game_editing.toml_edits import CARDS, CREATION, LIBRARY, SYSTEM, at, title

_TABLES = {"fight": "Fights", "turns": "Fights", "gear": "Gear and coins"}
_MOST_NAMED = 12


class Part(NamedTuple):
    file: str
    key: tuple[str, ...]
    """What tells it from the others of its file: its sort, and then its id."""
    name: str
    table: Any


def of(files: Mapping[str, Any]) -> Iterator[Part]:
    """Yield each part of a game's files. A section's fields come after it."""
    own = files.get(SYSTEM, {})
    for key, section in own.get("sections", {}).items():
        name = title({**section, "id": key}, "title")
        yield Part(SYSTEM, ("sections", key), f"the section {name}", section)
        for it in section.get("fields", ()):
            yield Part(SYSTEM, ("fields", key, it["id"]), f"the field {title(it)}", it)
    for key, it in own.get("kinds", {}).items():
        yield Part(SYSTEM, ("kinds", key), f"the {title({**it, 'id': key})} sheet", it)
    for key, it in own.get("rolls", {}).items():
        yield Part(SYSTEM, ("rolls", key), f"the roll {title(it)}", it)
    for sort in ("moves", "panels", "settings", "pools"):
        for it in own.get(sort, ()):
            name = title(it, "label", "title")
            name = f"the {sort[:-1]} " + (f"“{name}”" if "," in name else name)
            yield Part(SYSTEM, (sort, it["id"]), name, it)
    for key in (it for it in _TABLES if it in own):
        yield Part(SYSTEM, (key,), _TABLES[key], own[key])
    for stage, plan in (
        ("", files.get(CREATION, {})),
        ("growth ", at(files, (CREATION, "growth"))),
    ):
        for key, table in (plan or {}).items():
            if key == "steps":
                for it in table:
                    name = f"the {stage}step {title(it, 'title')}"
                    yield Part(CREATION, (key, stage, it["id"]), name, it)
            elif key != "growth" and isinstance(table, Mapping):
                yield Part(CREATION, (key, stage), "the builder", table)
    for sort in ("kinds", "lists"):
        for key, it in at(files, (CARDS, sort), {}).items():
            name = title({**at(own, (sort, key), {}), "id": key})
            yield Part(CARDS, (sort, key), f"the {name} card", it)
    for key, it in files.get(LIBRARY, {}).items():
        yield Part(LIBRARY, ("entries", key), f"{it['name']} in the library", it)


def told(
    before: Mapping[str, Any], after: Mapping[str, Any], asked_for: Collection[tuple[object, str]]
) -> list[str]:
    """Return a sentence for the other parts that are gone and one for those that differ."""
    old, new = ({(it.file, it.key): it for it in of(files)} for files in (before, after))
    gone = [
        it for key, it in old.items() if key not in new and it.key[0] not in ("fields", "sections")
    ]
    gone = [it for it in gone if (it.key[0], it.key[-1]) not in asked_for]
    changed = [it for key, it in new.items() if key in old and _own(it) != _own(old[key])]
    groups = (("Removed with it", gone), ("Changed", changed))
    return [f"{words}: {names(parts)}." for words, parts in groups if parts]


def names(parts: list[Part]) -> str:
    """Return some parts in words, with only a count of the library's if they are many."""
    entries = [it for it in parts if it.file == LIBRARY]
    few = len(entries) < 3
    found = list(dict.fromkeys(it.name for it in parts if few or it.file != LIBRARY))
    if len(found) > _MOST_NAMED + 1:
        found[_MOST_NAMED:] = [counted(len(found) - _MOST_NAMED, "other part")]
    return listed([*found, *[f"{len(entries)} entries of the library"] * (not few)])


def _own(part: Part) -> Any:
    """Return a part without the other parts that it holds or lists."""
    inner = {"sections": "fields", "kinds": "sections"}.get(part.key[0])
    return {key: it for key, it in part.table.items() if key != inner}
