"""Mends what depended on the fields, columns and sections that an edit has taken out of a game."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.game_editing import changed_parts, pruning, wording
from tablekeeper.engine.game_editing.changed_parts import Part
from tablekeeper.engine.game_editing.document import GameDocument
from tablekeeper.engine.game_editing.pruning import IsGone, NeedsAChoice
from tablekeeper.engine.game_editing.toml_edits import (
    CARDS,
    CREATION,
    FILES,
    LIBRARY,
    SYSTEM,
    Edits,
    at,
    drop,
    tables,
    title,
)
from tablekeeper.engine.rules.combat.written_moves import ROLLED

_PEOPLE = ("character", "npc")
_BRACES = re.compile(r"\{([^{}]*)\}")
_NAMING = {
    *("overflow", "floor", "ceiling", "beside", "health", "bonus", "attacks", "conditions"),
    *("linked", "field"),
}
_LISTING = {"caption", "at_table", "figures", "fields", "chances", "badges", "omit", "prefers"}
_BY_FIELD = {"fields", "without_burden", "set", "add", "compute", "write", "rows", "ideas"}
_CARD_TEXT = ("subtitle", "role", "stamp", "corner", "left", "right")
_OPTIONAL = {"when", "weight", "playable", "remark", "only", "most", "least", "reward"}
"""Formulas that a game can do without. One that cannot be pruned is dropped."""
_AMOUNTS = {"adds", "less", "cost", "formula", "by"}
"""Formulas that may come to nothing."""
_ESSENTIAL = {"out", "total", "result", "count", "sum", "to"}


def remove(document: GameDocument, label: str, take_out: Callable[[Edits], None]) -> None:
    """Take something out and mend its dependents, as one step. Where a person must choose what
    stands in its place, refuse with a line for each."""

    def change(edits: Edits) -> None:
        before = edits.plain()
        take_out(edits)
        choices = _Mending(edits, before).run()
        if not choices and not document.mistakes:
            choices = [
                f"{_where(edits, it.file, it.key)}: {it.cause}"
                for it in document.mistakes_in(edits.texts())
            ]
        if choices:
            lines = (f"• {it[0].upper()}{it[1:]}" for it in dict.fromkeys(choices))
            head = f"{label} cannot be removed yet. Choose what these use in its place:"
            raise Refusal("\n".join([head, *lines]))

    document.edit(f"Remove {label}", change, telling=True)


def _where(edits: Edits, file: str, key: str) -> str:
    words = re.findall(r"\w+", key.partition(",")[0])
    parts = [it for it in changed_parts.of(edits.plain()) if it.file == file]
    found = [it for it in parts if it.key[0] == "fields" and it.key[-1] in words[2:3]]
    found += [it for it in parts if it.key[0] in words[:2] and it.key[-1] in words]
    return found[0].name if found else f"in {file}, {key}".rstrip(", ")


def _fields(files: Mapping[str, Any], kinds: Collection[str]) -> list[Any]:
    return [
        field
        for kind in kinds
        for key in at(files, (SYSTEM, "kinds", kind, "sections"), ())
        for field in at(files, (SYSTEM, "sections", key, "fields"), ())
    ]


def _names(files: Mapping[str, Any], kinds: Collection[str]) -> set[str]:
    """Return what formulas can read because of the fields of some kinds."""
    found = {f"{start}_{it['id']}" for it in _fields(files, ["item"]) for start in ("worn", "its")}
    for field in _fields(files, kinds):
        columns = [it["id"] for it in field.get("columns", ())]
        found |= {field["id"], f"lost_{field['id']}", *(f"its_{it}" for it in columns)}
        if prompt := field.get("roll", "").partition(".")[2]:
            found |= {prompt, *(f"{prompt}_{it}" for it in columns)}
    return found | {"its_name"}


class _Mending:
    def __init__(self, edits: Edits, before: Mapping[str, Any]) -> None:
        self.edits, self.before, self.after = edits, before, edits.plain()
        self.kinds = list(at(before, (SYSTEM, "kinds"), {}))
        self.choices: list[str] = []
        self.shared: set[str] = set()
        """The fields that only some of those who use the part in hand have lost."""
        self.emptied: list[Any] = []
        """The effects, needs, moves and steps that have nothing left to do."""

    def run(self) -> list[str]:
        """Mend what can be mended, and return a line for each choice that is left."""
        self._columns()
        for part in list(changed_parts.of({it: self.edits.file(it) for it in FILES})):
            self._mend(part)
        self._sweep()
        self._sections()
        for field in {it["id"]: it for it in self._lost(self.kinds)}.values():
            self.edits.removed[title(field)] = wording.is_proper(field)
        self._weapons()
        return self.choices

    def _weapons(self) -> None:
        """Tell of each column of the list of attacks that items can no longer fill."""
        armoury = at(self.after, (SYSTEM, "gear", "attacks"))
        lists = (it for it in _fields(self.after, self.kinds) if it["id"] == armoury)
        rows: Mapping[str, Any] = next(lists, {})
        for field in self._lost(["item"]):
            if any(it["id"] == field["id"] for it in rows.get("columns", ())):
                self.edits.notes.append(
                    f"Weapons no longer bring {title(field)} to the list {title(rows)}."
                )

    def _lost(self, kinds: Collection[str]) -> list[Any]:
        left = {it["id"] for it in _fields(self.after, kinds)}
        return [it for it in _fields(self.before, kinds) if it["id"] not in left]

    def _kinds_of(self, part: Part) -> list[str]:
        """Return the kinds whose fields a part names."""
        sheets = self.after[SYSTEM]["kinds"]
        if part.key[0] in ("fields", "sections"):
            return [it for it in sheets if part.key[1] in sheets[it].get("sections", ())]
        if part.key[0] in ("rolls", "moves"):
            place, after, _ = str(part.table.get("place", f"{part.key[1]}.")).partition(".")
            key = "rolls" if after else "sections"
            if users := [it for it in sheets if place in sheets[it].get(key, ())]:
                return users
        if part.key[0] in ("fight", "turns"):
            return list(_PEOPLE)
        if part.key[0] == "kinds":
            return [part.key[1]]
        if part.file == LIBRARY:
            return [part.table.get("kind", "")]
        if part.file == CREATION:
            return ["character"]
        return [it for it in self.kinds if it != "item"]

    def _mend(self, part: Part) -> None:
        kinds = self._kinds_of(part)
        lost = {it["id"]: it for it in self._lost(kinds)}
        theirs = {it["id"] for it in self._lost(_PEOPLE)}
        left = _names(self.after, kinds)
        names = (_names(self.before, kinds) - left) | {f"target_{it}" for it in theirs}
        self.shared = {it["id"] for kind in kinds for it in self._lost([kind])} - lost.keys()
        rows = tuple(f"{key}_" for key, it in lost.items() if "columns" in it)

        def gone(name: str) -> bool:
            in_a_list = part.file == CREATION and name.startswith(rows) and name not in left
            return name in names or in_a_list

        if part.key[0] == "steps":
            self._step(part.table, lost)
        if part.file == CREATION and part.key[0] == "npc":  # it reads one sheet to fill another
            written = part.table.get("write", {})
            for key in [it for it in written if lost.keys() & _BRACES.findall(written[it])]:
                del written[key]
            lost = {it["id"]: it for it in self._lost(["npc"])}
        if part.key == ("fight",):
            self._fight(part)
        inner = part.key[0] not in ("sections", "entries")
        used_dice = part.key[0] == "moves" and self._uses_dice(part.table)
        for table in list(tables(part.table)) if inner else [part.table]:
            if "do" in table or ("by" in table and "field" in table):
                aimed = table.get("on") == "target"
                self.emptied += [table] * (table.get("field") in (theirs if aimed else lost))
            elif "why" in table:
                self.emptied += [table] * pruning.reads(table.get("when"), gone)
            if any(it is table for it in self.emptied):
                if table is part.table:
                    return
                continue
            if part.key[0] != "sections":
                _forget(table, theirs if table.get("on") == "target" else lost, part.file)
            for key in list(table) if part.file != LIBRARY else ():
                self._formula(part, table, key, gone)
        if part.key[0] == "moves" and self._all_emptied(part.table["effects"]):
            self.emptied.append(part.table)
        elif used_dice and not self._uses_dice(part.table):
            dice = part.table.pop("dice")
            self.edits.notes.append(f"T{part.name[1:]} no longer throws {dice}.")

    def _uses_dice(self, move: Any) -> bool:
        """Return whether a move throws dice that an effect which it keeps reads."""
        kept = (it for it in move.get("effects", ()) if not self._all_emptied([it]))
        written = (it.get(key) for it in kept for key in ("by", "less", "to"))
        return "dice" in move and any(pruning.reads(it, ROLLED.__eq__) for it in written)

    def _fight(self, part: Part) -> None:
        """Mend the reward, which reads only an NPC, and the health, which both sides need."""
        fight, foes = part.table, {it["id"] for it in self._lost(["npc"])}
        if pruning.reads(fight.get("reward"), foes.__contains__):
            self._prune(part, fight, "reward", foes.__contains__, "reward")
        if fight.get("health") in self.shared:
            self.choices.append(f"{part.name}: typed damage goes to {fight['health']}")

    def _all_emptied(self, held: list[Any]) -> bool:
        return bool(held) and all(any(it is each for it in self.emptied) for each in held)

    def _step(self, step: Any, lost: Mapping[str, Any]) -> None:
        field = lost.get(step.get("field"))
        named = step.get("fields", ())
        if (
            step.get("list") in lost
            or (named and all(it in lost for it in named))
            or (field and not step.get("options"))
        ):
            self.emptied.append(step)
        elif field:  # its options still give what they gave, under the names that they had
            labels = {it["id"]: it["label"] for it in field.get("options", ()) if "label" in it}
            for pick in (it for it in step["options"] if it.get("id") in labels):
                pick.setdefault("label", labels[pick["id"]])

    def _formula(self, part: Part, table: Any, key: str, gone: IsGone) -> None:
        value = table.get(key)
        for each in _written(key, value) if key != "reward" else ():
            if pruning.reads(each, self.shared.__contains__):
                self.choices.append(f"{part.name}, which another sheet uses too: {each}")
        if key in ("takes", "compute", "add") and isinstance(value, Mapping):
            for name in [it for it in value if pruning.reads(value[it], gone)]:
                self._prune(part, value, name, gone, "to" if key == "takes" else "adds")
        elif key == "dice" and isinstance(value, str):
            try:
                if (left := pruning.dice_without(value, gone)) != value:
                    table[key] = left
                    self._note(part, value, left)
            except NeedsAChoice:
                self.choices.append(f"{part.name}: {value}")
        elif key in _OPTIONAL | _AMOUNTS | _ESSENTIAL and pruning.reads(value, gone):
            is_outcome = part.key[0] == "rolls" and key == "when" and table is not part.table
            self._prune(
                part, table, key, gone, "out" if is_outcome and "type" not in table else key
            )

    def _prune(self, part: Part, table: Any, key: str, gone: IsGone, sort: str) -> None:
        """Prune one formula, as one of the key `sort` is."""
        written = str(table[key])
        try:
            left = pruning.formula_without(written, gone)
            if not left and sort in _ESSENTIAL:
                raise NeedsAChoice
        except NeedsAChoice:
            if sort not in _OPTIONAL:
                self.choices.append(f"{part.name}: {written}")
                return
            left = ""
        if left := left or "0" * (sort == "formula"):
            table[key] = left
        elif sort == "by":
            self.emptied.append(table)
            return
        else:
            del table[key]
        if sort != "weight":
            self._note(part, written, left)

    def _note(self, part: Part, written: str, left: str) -> None:
        if left or part.file == SYSTEM:
            now = f"now reads {left}, in place of" if left else "no longer depends on"
            now += f" {written}"
            self.edits.notes.append(f"{part.name[0].upper()}{part.name[1:]} {now}.")

    def _sweep(self) -> None:
        """Take out what was emptied, with the budgets, rows and parts of cards that only it had."""
        edits = self.edits
        for table in [it for name in (SYSTEM, CREATION) for it in tables(edits.file(name))]:
            for key in ("effects", "costs", "needs", "rules", "moves", "steps"):
                drop(table, key, lambda each: any(it is each for it in self.emptied))
        for stage in ((CREATION,), (CREATION, "growth")):
            had, has = (
                {it.get("budget") for it in tables(steps)}
                for steps in (at(self.before, (*stage, "steps")), edits.get((*stage, "steps")))
            )
            onward = {it.get("overflow") for it in edits.get((*stage, "budgets"), {}).values()}
            for key in had - has - onward - {None}:
                edits.put((*stage, "budgets", key), None)
        for key in (it["id"] for it in self._lost(self.kinds) if "columns" in it):
            edits.put((CARDS, "lists", key), None)
            for entry_id, entry in self.before.get(LIBRARY, {}).items():
                if entry.get("list") == key:
                    edits.put((LIBRARY, entry_id), None)

    def _sections(self) -> None:
        had, has = (at(it, (SYSTEM, "sections"), {}) for it in (self.before, self.after))
        gone = had.keys() - has.keys()
        for move in (it for it in self.edits.get((SYSTEM, "moves"), ()) if it["place"] in gone):
            move["place"] = "menu"
            self.edits.notes.append(f"{move['label']} is now in their menu.")
        for card in self.edits.get((CARDS, "kinds"), {}).values():
            own = card.get("parts", {})
            empty = {key for key in own if not own[key]["fields"]}
            unknown = empty | (gone - own.keys())
            for key in empty:
                del card["parts"][key]
            for side in ("front", "back", "play"):
                drop(card, side, unknown.__contains__)

    def _columns(self) -> None:
        """Take a list's lost columns out of its ready-made rows, its steps and its cards."""
        left = {it["id"]: it for it in _fields(self.after, self.kinds) if "columns" in it}
        for rows in (it for it in _fields(self.before, self.kinds) if it["id"] in left):
            lost = {it["id"] for it in rows.get("columns", ())}
            if lost := lost - {it["id"] for it in left[rows["id"]]["columns"]}:
                for table in list(self._rows_of(rows["id"])):
                    for key in lost & set(table):
                        del table[key]
                    for key in ("badge", "off", "sort", "named_by"):
                        if isinstance(table.get(key), str) and table[key] in lost:
                            del table[key]
                card = self.edits.get((CARDS, "lists", rows["id"]), {})
                _forget(card, lost, CARDS)

    def _rows_of(self, list_id: str) -> Iterator[Any]:
        for table in (it for name in FILES for it in tables(self.edits.file(name))):
            if isinstance(held := table.get(list_id), list):
                yield from (it for it in held if isinstance(it, Mapping) and "type" not in it)
            if table.get("id") == list_id and "columns" in table:
                yield from table.get("default", ())
            elif table.get("list") == list_id and "name" in table:
                yield table.get("fields", {})
            elif table.get("list") == list_id:
                yield from (it["row"] for it in table.get("options", ()) if "row" in it)


def _written(key: str, value: Any) -> list[Any]:
    """Return the formulas under a key."""
    if key == "dice":
        return _BRACES.findall(str(value))
    if key == "takes":
        return list(value.values())
    return [value] * (key in _OPTIONAL | _AMOUNTS | _ESSENTIAL)


def _forget(table: Any, lost: Collection[str], file: str) -> None:
    """Take fields out of whatever names or lists them in one table."""

    def is_lost(name: object) -> bool:
        return isinstance(name, str) and re.split("[:.]", name)[0] in lost

    def shows(text: object) -> bool:
        return any(map(is_lost, _BRACES.findall(str(text))))

    for key in list(table):
        inner = table[key]
        if key in _BY_FIELD and isinstance(inner, Mapping):
            for name in [
                it for it in inner if is_lost(it) or (key == "write" and shows(inner[it]))
            ]:
                del table[key][name]
        elif key in _LISTING or key == "tiles":
            drop(table, key, is_lost)
        elif key in _CARD_TEXT and file == CARDS:
            drop(table, key, shows)
        elif (key in _NAMING and is_lost(inner)) or (key == "hint" and shows(inner)):
            del table[key]
