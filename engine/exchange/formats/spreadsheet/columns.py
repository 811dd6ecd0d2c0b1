"""Works out a sheet: where its headings are, what its rows are, and what each column holds."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold, listed, quoted, slug
from tablekeeper.engine.exchange.common import cells, field_matching
from tablekeeper.engine.exchange.common.bundle import Match
from tablekeeper.engine.exchange.common.secrets import verbatim
from tablekeeper.engine.exchange.formats.spreadsheet import range_tables
from tablekeeper.engine.exchange.formats.spreadsheet.grids import Grid, Row
from tablekeeper.engine.model.fields import AnyField, Derived, Text
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.rules.core.system import System

NAME, KEEP, IGNORE = "name", "keep", "ignore"
_OF_THE_RECORD = {
    NAME: "Name",
    "tags": "Tags",
    "visibility": "Players see",
    "parent": "Held by",
    "kind": "Kind of record",
    "id": "Id",
    "cells": "Place in its pack",
    "set_by_hand": "Which values are set by hand",
}
_LAST = {KEEP: "A line in the notes", IGNORE: "Leave out"}
_OF_GEAR = {"weight", "cost", "price", "rarity", "item", "item_name", "gear", "equipment", "items"}
_FOES = ("monsters", "bestiary", "creatures", "enemies", "villains", "adversaries")
_NUMBER = re.compile(r"[+−-]?\d[\d.,]*|\d*d\d+(?:[+-]\d+)?", re.IGNORECASE)
_TOP = 30


@dataclass(slots=True)
class Layout:
    title: str
    header: int
    headings: list[str]
    rows: list[Row]
    kind: str = ""
    targets: list[str] = field(default_factory=list)
    chosen: set[int] = field(default_factory=set)
    """The columns that the user has matched."""
    warnings: list[str] = field(default_factory=list)
    is_table: bool = False

    @property
    def exported(self) -> bool:
        return {NAME, "kind", "visibility", "id"} <= set(map(field_matching.heading, self.headings))

    def label(self, column: int) -> str:
        return self.headings[column] or f"Column {column + 1}"

    def values(self, column: int) -> list[str]:
        found = (row.cell(column) for row in self.rows)
        return [cell for cell in found if cell and cell not in cells.DASHES]


def work_out(grid: Grid, system: System, match: Match) -> Layout:
    asked = system.kind(match.kind).id if match.kind else ""
    layout = _split(grid, _header(grid, system, asked, match))
    words = [field_matching.heading(each) for each in layout.headings]
    chosen = _chosen(layout, match.columns)
    named = next((words.index(each) for each in field_matching.NAMES if each in words), None)
    named = next((column for column, target in chosen.items() if slug(target) == NAME), named)
    roll = None
    if asked in ("", "table") and not layout.exported:
        roll = range_tables.roll_column(layout.headings, layout.rows, named=named is not None)
        plain = named is None and not any(_numeric(layout, c) for c in range(len(words)))
        plain = plain and (len(words) > 1 or not layout.header or not _kind_in(system, grid.name))
        layout.is_table = bool(asked) or roll is not None or plain
    if layout.is_table:
        _match_table(layout, roll, told=bool(asked))
    else:
        layout.kind = asked or _likeliest(system, layout, f"{grid.name} {layout.title}")
        _match_records(system, layout, named)
    for column, target in chosen.items():
        target = _target(system, layout, target)
        single = target not in (*_LAST, "notes", "gm_notes", "tags", "result", "table")
        spare = range_tables.RESULT if layout.is_table else KEEP
        layout.targets = [spare if single and each == target else each for each in layout.targets]
        layout.targets[column] = target
    layout.chosen = set(chosen)
    return layout


def targets(system: System, layout: Layout) -> dict[str, str]:
    if layout.is_table:
        return range_tables.TARGETS | {IGNORE: _LAST[IGNORE]}
    fields = {
        each.id: each.title
        for each in system.kind(layout.kind).fields.values()
        if not each.unseen and not (isinstance(each, Derived) and not each.formula)
    }
    used = {each: each.replace("_", " ").capitalize() for each in layout.targets}
    known = {NAME: "Name"} | _LAST | fields | _OF_THE_RECORD
    return known | {key: title for key, title in used.items() if key not in known}


def has_names(grid: Grid) -> bool:
    """Return whether a row near the top is plainly headings."""
    rows = (row for row in grid.rows[:_TOP] if row.filled > 1)
    return any(field_matching.heading(cell) == NAME for row in rows for cell in row.cells)


def has_records_or_rolls(grid: Grid) -> bool:
    """Return whether the sheet has records or rolls, as against remarks on another sheet."""
    rolls = range_tables.roll_column([""] * grid.width, grid.rows[1:], named=False) is not None
    led = any(_leads(cell) for row in grid.rows[:_TOP] for cell in row.cells)
    return len(grid.rows) > 1 and (rolls or led)


def _header(grid: Grid, system: System, kind: str, match: Match) -> Row | None:
    if match.header is not None:
        found = next((row for row in grid.rows if row.line == match.header), None)
        if match.header and found is None:
            raise Refusal(f"Line {match.header} is empty, so it cannot hold the headings.")
        return found
    top = grid.rows[:_TOP]
    usual = Counter(row.filled for row in grid.rows[:200]).most_common(1)[0][0]
    wide = next(row for row in grid.rows if row.filled >= usual)
    given = set(map(fold, match.columns)) - set(map(str, range(grid.width + 1)))
    for row in top:
        words = [field_matching.heading(cell) for cell in row.cells if cell.strip()]
        known = sum(
            any(field_matching.field_for(k, w) for k in system.kinds.values()) for w in words
        )
        leads = [cell for cell in row.cells if _leads(cell) or fold(cell) in given]
        if any(map(_NUMBER.fullmatch, words)) and row.line > wide.line:
            break
        if leads and (row.filled > 1 or usual == 1) and row.filled * 2 >= min(usual, 8):
            if row.line <= wide.line or known or NAME in words:
                return row
        elif known >= 2 and known * 2 >= len(words) and row.line <= wide.line:
            return row
    first = next(row for row in top if row.filled >= min(2, usual) or row is top[-1])
    figures = any(_NUMBER.fullmatch(c.strip()) or range_tables.span(c) for c in first.cells)
    below = Layout("", 0, [], [row for row in top if row.line > first.line])
    if figures or not below.rows or (usual == 1 and first.filled == 1):
        return None
    numbers = any(_numeric(below, column) for column in range(len(first.cells)))
    return first if numbers or kind in ("", "table") else None


def _leads(cell: str) -> bool:
    return field_matching.heading(cell) in field_matching.NAMES or range_tables.names_a_roll(cell)


def _split(grid: Grid, header: Row | None) -> Layout:
    """Split a sheet into title, headings and rows. Lines of one cell at the top are a title."""
    start = header or next((row for row in grid.rows if row.filled > 1), grid.rows[0])
    above = [row for row in grid.rows if row.line < start.line]
    if not header and len(above) * 2 > len(grid.rows):
        start, above = grid.rows[0], []
    words = [" ".join(filter(None, map(str.strip, row.cells))) for row in above]
    headings = [" ".join(header.cell(c).split()) if header else "" for c in range(grid.width)]
    rows = [row for row in grid.rows if row.line >= start.line + bool(header)]
    if header:  # headings may stand again, at the top of each printed page
        again = [fold(cell) for cell in header.cells]
        first = again[0]
        rows = [r for r in rows if fold(r.cells[0]) != first or list(map(fold, r.cells)) != again]
    layout = Layout(
        words[0].lstrip("# ") if words else "", header.line if header else 0, headings, rows
    )
    for row, text in zip(above, words, strict=True):
        if row.filled > 1:
            layout.warnings.append(
                f"Line {row.line} is above the headings: {quoted(text)} is left out."
            )
    if header and grid.separator:
        _check_lengths(header, rows, grid.separator)
    return layout


def _check_lengths(header: Row, rows: Sequence[Row], separator: str) -> None:
    """Refuse a stray row that is too long: a separator in a cell has shifted the cells after it."""
    over = [row for row in rows if any(map(str.strip, row.cells[len(header.cells) :]))]
    if over and sum(len(row.cells) > len(header.cells) for row in rows) * 2 <= max(2, len(rows)):
        mark = {"\t": "a tab", ",": "a comma", ";": "a semicolon"}.get(separator, separator)
        raise Refusal(
            f"Line {over[0].line} has {len(over[0].cells)} cells under {len(header.cells)} "
            f"headings. Put quotation marks around a cell that holds {mark}, or add a heading."
        )


def _numeric(layout: Layout, column: int) -> bool:
    values = layout.values(column)[:200]
    found = sum(1 for each in values if _NUMBER.fullmatch(each) or range_tables.span(each))
    return found * 2 > len(values)


def _chosen(layout: Layout, given: Mapping[str, str]) -> dict[int, str]:
    found = {}
    for written, target in given.items():
        same = (c for c, each in enumerate(layout.headings) if fold(each) == fold(written))
        number = re.fullmatch(r"#?(\d{1,4})", written.strip())
        column = next(same, int(number[1]) - 1 if number else -1)
        if 0 <= column < len(layout.headings):
            found[column] = target
    return found


def _kind_in(system: System, title: str) -> str:
    words = re.findall(r"[^\W\d_]+", title.lower())
    kinds = (field_matching.kind_named(system, "npc" if word in _FOES else word) for word in words)
    likely = (kind for kind in kinds if kind and kind.id not in ("table", *system.later_kinds))
    return next((kind.id for kind in likely), "")


def _likeliest(system: System, layout: Layout, title: str) -> str:
    words = [field_matching.heading(each) for each in layout.headings]
    if "kind" in words:
        named = Counter(layout.values(words.index("kind"))).most_common(1)
        if named and (kind := field_matching.kind_named(system, named[0][0])):
            return kind.id
    gear = _OF_GEAR & {*words, *field_matching.heading(title).split("_")}
    players = {"player", "player_name", "played_by"} & set(words)
    hint = _kind_in(system, title)

    def score(kind: Kind) -> float:
        matched = {
            field.id for each in layout.headings if (field := field_matching.field_for(kind, each))
        }
        bonus = {"npc": 0.6, "item": len(gear), "character": len(players)}.get(kind.id, 0)
        return len(matched) + bonus + 1.5 * (kind.id == hint)

    best = max((kind for kind in system.kinds.values() if kind.id != "table"), key=score).id
    return hint if {best, hint} == {"character", "npc"} else best


def _match_table(layout: Layout, roll: int | None, *, told: bool) -> None:
    layout.kind = "table"
    used = [bool(layout.values(column)) for column in range(len(layout.headings))]
    apart = roll is None and (sum(used) > 1 or bool(layout.header))
    target = range_tables.OWN if apart else range_tables.RESULT
    layout.targets = [target if filled else IGNORE for filled in used]
    if roll is not None:
        layout.targets[roll] = range_tables.ROLL
    elif not told:
        if len(layout.rows) < 2:
            raise Refusal("No heading says “name”, and it has too few rows to be a random table.")
        layout.warnings.append(
            "No heading says “name” and no column has rolls, so each column is read as a random "
            "table. If the rows are records, choose their kind (--kind)."
        )


def _match_records(system: System, layout: Layout, named: int | None) -> None:
    kind, count = system.kind(layout.kind), len(layout.headings)
    if named is None:
        ids = [c for c in range(count) if field_matching.heading(layout.headings[c]) in ("id", "#")]
        texts = [c for c in range(count) if layout.values(c) and not _numeric(layout, c)]
        free = [
            c
            for c in texts
            if c not in ids and not field_matching.field_for(kind, layout.headings[c])
        ]
        if (named := next(iter(free), None)) is not None:
            layout.warnings.append(
                f"No heading says “name”, so names are taken from {quoted(layout.label(named))}."
            )
    layout.targets = [NAME if column == named else "" for column in range(count)]
    exact_first = sorted(range(count), key=lambda c: not kind.find_field(layout.headings[c]))
    for column in exact_first:
        if not layout.targets[column]:
            layout.targets[column] = _guess(system, layout, column)


def _guess(system: System, layout: Layout, column: int) -> str:
    heading, kind = layout.headings[column], system.kind(layout.kind)
    word = field_matching.heading(heading)
    of_kinds = word == "kind" and all(
        field_matching.kind_named(system, value) for value in set(layout.values(column))
    )
    if word in _OF_THE_RECORD and word not in layout.targets and (word != "kind" or of_kinds):
        return word
    if layout.exported and word == verbatim.KEY:
        return word
    if layout.exported and any(slug(heading) in each.fields for each in system.kinds.values()):
        return slug(heading)
    found = field_matching.field_for(kind, heading)
    if found and (found.id not in layout.targets or (isinstance(found, Text) and found.long)):
        unlike = field_matching.is_guess(kind, heading) and not _fits(found, layout.values(column))
        return KEEP if unlike else found.id
    return KEEP if layout.values(column) else IGNORE


def _fits(field: AnyField, values: list[str]) -> bool:
    """Return whether most of the values fit the field.

    A column of another game's numbers may hold a few that fit by chance.
    """
    fitting = 0
    for value in values[:200]:
        with suppress(Refusal):
            cells.parse(field, value)
            fitting += 1
    return fitting * 2 >= len(values[:200])


def _target(system: System, layout: Layout, written: str) -> str:
    known = targets(system, layout)
    if slug(written) in known:
        return slug(written)
    found = None if layout.is_table else field_matching.field_for(system.kind(layout.kind), written)
    if found is None:
        raise Refusal(f"A column cannot hold {quoted(written)}. It can hold {listed(known, 'or')}.")
    return found.id
