"""Renames a field or a roll, in every formula and list of a game that names it."""

import re
from collections.abc import Collection, MutableMapping
from keyword import iskeyword

from tablekeeper.engine.base.text import slug
from tablekeeper.engine.game_editing.toml_edits import LIBRARY, SYSTEM, Edits, rewrite, tables

_FORMULAS = {
    *("formula", "when", "adds", "by", "less", "out", "total", "least", "cost", "most", "result"),
    *("playable", "weight", "only", "sum", "count", "remark", "reward"),
}
_ONE = {"field", "overflow", "floor", "ceiling", "beside", "health", "bonus", "attacks", "list"}
_ONE |= {"over", "linked", "badge", "off", "column", "sort", "conditions"}
_SEVERAL = {"caption", "at_table", "figures", "fields", "chances", "badges", "omit", "prefers"}
_IN_BRACES = {"dice", "hint", "subtitle", "role", "stamp", "corner", "left", "right"}
_BY_FIELD = {"fields", "set", "add", "compute", "write", "rows", "ideas", "row", "without_burden"}


def id_for(label: str, taken: Collection[str]) -> str:
    """Return an id that formulas can use and that nothing has."""
    stem = re.sub(r"[^a-z0-9_]", "", slug(label)).lstrip("0123456789_")[:34].rstrip("_") or "field"
    stem += "_of" * iskeyword(stem)
    return next(it for n in range(1, 9999) if (it := stem + f"_{n}" * (n > 1)) not in taken)


def rename_field(edits: Edits, old: str, new: str, *, remember: bool) -> None:
    """Give every field and column of one id another. With `remember`, their values can follow."""
    fields = [it for it in tables(edits.file(SYSTEM)) if "type" in it and "id" in it]
    prompts = {str(it.get("roll", "")).partition(".")[2] for it in fields} | {"its"}
    starts = "|".join(f"{each}_" for each in (*filter(None, prompts), "worn", "lost"))
    word = re.compile(rf"""('[^']*'|"[^"]*")|(?<![\w.])((?:target_)?(?:{starts})?){old}\b""")
    numbers = {it["id"] for it in fields if it["type"] in ("number", "track", "resource", "amount")}

    def in_formula(text: str) -> str:
        return word.sub(lambda found: found[1] or found[2] + new, text)

    def in_braces(text: str) -> str:
        return re.sub(r"\{[^{}]*\}", lambda found: in_formula(found[0]), text)

    def named(text: str) -> str:
        """Rename it in a list. A short name that a card gave it, such as AC, goes."""
        return re.sub(rf"^{old}(?::.+|(?=$|[:.]))", new, text)

    for name in edits.mentioning(old):
        for table in list(tables(edits.file(name))):
            for key in list(table):
                if name != LIBRARY and (
                    key in _FORMULAS or (key == "to" and table.get("field") in numbers | {new})
                ):
                    rewrite(table, key, in_formula)
                elif key in _ONE | _SEVERAL and (name != LIBRARY or key == "list"):
                    rewrite(table, key, named)
                elif key in _IN_BRACES:
                    rewrite(table, key, in_braces)
                if isinstance(inner := table[key], MutableMapping):
                    for each in list(inner) if key in ("takes", "compute", "write") else ():
                        rewrite(inner, each, in_braces if key == "write" else in_formula)
                    for each in [it for it in inner if named(it) != it] if key in _BY_FIELD else ():
                        inner[named(each)] = inner.pop(each)
            if (
                name == LIBRARY
                and old in table
                and "name" in table
                and "kind" not in table
                and "list" not in table
            ):
                table[new] = table.pop(old)
    for field in (each for each in fields if each["id"] == old):
        field["id"] = new
        was = [*(it for it in field.get("was", ()) if it != new), *[old] * remember]
        if was:
            field["was"] = was
        else:
            field.pop("was", None)


def rename_roll(edits: Edits, old: str, new: str) -> None:
    """Give a roll another id or, with none, take it out of the lists that name it."""
    for table in list(tables(edits.file(SYSTEM))):
        for key in [it for it in ("rolls", "roll", "place", "attack") if it in table]:
            if isinstance(inner := table[key], list) and old in inner:
                table[key] = [it for it in (new if each == old else each for each in inner) if it]
            elif isinstance(inner, str) and inner.partition(".")[0] == old and new:
                table[key] = new + inner.removeprefix(old)
            elif isinstance(inner, str) and inner.partition(".")[0] == old and key != "place":
                del table[key]
