"""Keeps a choice's options, such as classes, in step with the builder's steps that offer them."""

from typing import Any

from tablekeeper.engine.game_editing import outline, renaming, wording
from tablekeeper.engine.game_editing.toml_edits import CREATION, SYSTEM, Edits, drop, tables, title
from tablekeeper.engine.model.records import Values


def choices(sections: Any, field_id: str) -> list[Any]:
    return [it for it in tables(sections) if it.get("type") == "choice" and it["id"] == field_id]


def rename(edits: Edits, field_id: str, option_id: str, label: str) -> None:
    """Give an option a name. Its id, which campaigns store, follows only its first one."""
    own = [it for field in _fields(edits, field_id) for it in field["options"]]
    if not label or not (same := [it for it in own if it["id"] == option_id]):
        return
    is_new = option_id.startswith(outline.NEW)
    new_id = renaming.id_for(label, [it["id"] for it in own]) if is_new else option_id
    picks = [it for step in _steps(edits, field_id) for it in step["options"]]
    picks = [it for it in picks if it.get("id") == option_id]
    for old in dict.fromkeys(map(title, (*same, *(it for it in picks if "label" in it)))):
        wording.reword(edits, old * (not is_new), label)
    for option in same:
        option["id"], option["label"] = new_id, label
    for pick in picks:
        pick["id"] = new_id
        pick.pop("label", None)


def add(edits: Edits, field_id: str) -> None:
    """Add an option to a choice, and to each step that lists its options."""
    fields = _fields(edits, field_id)
    taken = [it["id"] for field in fields for it in field["options"]]
    key = renaming.id_for(f"{outline.NEW}option", taken)
    for holder in (*fields, *_steps(edits, field_id)):
        edits.append(holder["options"], {"id": key})


def forget(field_id: str, edits: Edits, gone: Values) -> None:
    """Take an option out of a choice and its steps, with what was offered only to those who had
    it."""
    only_theirs = f"{field_id}=='{gone.get('id')}'"
    for holder in (*_fields(edits, field_id), *_steps(edits, field_id)):
        drop(holder, "options", lambda it: it.get("id") == gone.get("id"))
        if holder.get("default") == gone.get("id"):
            del holder["default"]
    for step in list(tables(edits.file(CREATION))):
        drop(step, "options", lambda it: it.get("when", "").replace(" ", "") == only_theirs)


def _fields(edits: Edits, field_id: str) -> list[Any]:
    return choices(edits.get((SYSTEM, "sections")), field_id)


def _steps(edits: Edits, field_id: str) -> list[Any]:
    steps = (it for it in tables(edits.file(CREATION)) if it.get("type") == "choose")
    return [it for it in steps if it.get("field") == field_id and it.get("options")]
