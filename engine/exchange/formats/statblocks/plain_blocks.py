"""Stat blocks in a game with no layout of its own: a name, then fields as its sheet calls them."""

import re

from tablekeeper.engine.exchange.common import field_matching, html_text
from tablekeeper.engine.exchange.formats.statblocks import game_blocks
from tablekeeper.engine.model.fields import AnyField, Derived, Number, Resource, Text, Track
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.rules.characters import statblocks
from tablekeeper.engine.rules.characters.statblocks import Block, Line

_RATING = re.compile(r"([^\W\d][^\d:=+-]{0,39}?) ?[:=]? ?([+-]?\d{1,6}(?: ?/ ?\d{1,6})?)\.?(?: |$)")
_FEWEST = 2
"""The fewest ratings in a block. One alone may be a name, such as "Guard 2"."""


def read(text: str, kind: Kind) -> list[Block]:
    """Return the blocks, or none unless each has a name and rates two of the kind's fields."""
    text = html_text.tidied_in_place(text)
    blocks: list[Block] = []
    rated: list[int] = []
    notes: list[list[str]] = []
    for line in statblocks.lines(text):
        ratings = _ratings(line.text, kind)
        opens = not blocks or (rated[-1] and (line.gap or line.heading))
        if opens and not ratings and statblocks.is_title(line):
            blocks.append(Block(line.text, kind=kind.id, line=line.number))
            rated.append(0)
            notes.append([])
        elif not blocks:
            return []
        elif ratings and blocks[-1].fields.keys().isdisjoint(ratings):
            blocks[-1].fields |= ratings
            rated[-1] += len(ratings)
        else:
            _add_words(blocks[-1], notes[-1], line, kind, unread=bool(ratings))
    for block, written in zip(blocks, notes, strict=True):
        written += [f"{key}: {value}" for key, value in block.fields.items() if "(" in key]
        if written:
            block.fields["notes"] = "\n".join(written).strip()
    return game_blocks.with_excerpts(blocks, text) if min(rated, default=0) >= _FEWEST else []


def _ratings(text: str, kind: Kind) -> dict[str, str]:
    """Return each label and number, if the line is nothing else and some label is a field's."""
    heading, colon, rest = text.partition(": ")
    if colon and rest[:1].isalpha() and not any(map(str.isdigit, heading)):  # "Stats: Grit 2"
        if isinstance(field_matching.field_for(kind, heading), Text):
            return {}
        text = rest
    pieces = statblocks.parts(text, ",;|·")
    if any(_RATING.sub("", piece).strip() for piece in pieces):
        return {}
    pairs = [pair for piece in pieces for pair in _RATING.findall(piece)]
    fields = {label: field_matching.field_for(kind, label) for label, _ in pairs}
    if len(fields) < len(pairs) or not any(
        isinstance(f, Number | Derived) for f in fields.values()
    ):
        return {}
    return {label: _as_meant(kind, fields[label], value) for label, value in pairs}


def _as_meant(kind: Kind, field: AnyField | None, value: str) -> str:
    """Return a track without its length, and an NPC's lone pool as full if a formula sets it."""
    if isinstance(field, Resource) and isinstance(kind.fields.get(field.ceiling), Derived):
        return f"{value}/{value}" if kind.id == "npc" and value.isdecimal() else value
    return value.partition("/")[0] if isinstance(field, Track) else value


def _add_words(block: Block, notes: list[str], line: Line, kind: Kind, *, unread: bool) -> None:
    label, colon, rest = line.text.partition(":")
    if unread or (colon and label in block.fields):
        block.unread.append(line.text)
    elif colon and label != "notes" and field_matching.field_for(kind, label):
        block.fields[label] = rest.strip()
    else:
        notes.append(statblocks.prose([line]))
