"""A game's library as it is browsed: entries with their filters and previews."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.fields import AnyField, Choice, Flag, Rows, Text
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import EmptyReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System

_MOST_OPTIONS = 30
_MOST_FILTERS = 3
_PROSE = 40
"""The length of a text that stands as a paragraph, with no label."""


class Entry(NamedTuple):
    id: str
    name: str
    caption: str
    facets: Mapping[str, Sequence[str]]
    values: Values
    words: str
    """All its text, folded, to search in."""


def of_kinds(game: GameData, kinds: Sequence[str]) -> list[Entry]:
    """Return the ready-made records of some kinds, by name."""
    found = []
    for each in game.library.values():
        if each.kind in kinds and each.id not in game.unlisted:
            kind = game.kind(each.kind)
            facets = {
                "Kind": [kind.label],
                **_facets(game, kind.id, kind.fields.values(), each.values),
            }
            caption = Sheet(EmptyReader(game), each).caption()
            found.append(_entry(each.id, each.name, caption, facets, each.values))
    return sorted(found, key=lambda each: fold(each.name))


def of_list(game: GameData, field: Rows, taker: Sheet | None = None) -> list[Entry]:
    """Return a list's ready-made rows. Those that suit whoever would take them come first."""
    found, first = [], field.columns[0].id
    for number, given in enumerate(game.presets.get(field.id, ())):
        row, rank = (
            System.of(game).hooks.library.fitted(taker, field.id, given) if taker else (given, 0)
        )
        facts = about_row(field, row)
        short = [
            label if text == "Yes" else f"{label} {text}" if text.isdecimal() else text
            for label, text in facts
        ]
        facets = _facets(game, field.id, field.columns, given)
        found.append((rank, _entry(str(number), row[first], " · ".join(short[:3]), facets, row)))
    return [entry for _, entry in sorted(found, key=lambda it: (it[0], fold(it[1].name)))]


def filters(entries: Iterable[Entry]) -> dict[str, list[str]]:
    """Return the filters that tell some entries from others, each with its options in order."""
    found: dict[str, set[str]] = {}
    for entry in entries:
        for label, options in entry.facets.items():
            found.setdefault(label, set()).update(options)
    useful = [(label, it) for label, it in found.items() if 1 < len(it) <= _MOST_OPTIONS]
    return {label: sorted(options, key=_natural) for label, options in useful[:_MOST_FILTERS]}


def matching(entries: Iterable[Entry], words: str, chosen: Mapping[str, str]) -> list[Entry]:
    """Return the entries that have every word and pass every filter. A match by name is first,
    and then one by caption."""
    wanted = fold(words).split()

    def misses(text: str) -> bool:
        return not all(word in fold(text) for word in wanted)

    found = (
        each
        for each in entries
        if all(word in each.words for word in wanted)
        and all(option in each.facets.get(label, ()) for label, option in chosen.items() if option)
    )
    return sorted(found, key=lambda it: (misses(it.name), misses(f"{it.name} {it.caption}")))


def about_record(game: GameData, entry: Record) -> list[tuple[str, str]]:
    """Return what a preview says of a record, as labels and texts. A paragraph has no label."""
    sheet = Sheet(EmptyReader(game), entry)
    views = (
        sheet.read(it.id) for it in sheet.kind.fields.values() if it.on_card or it.id == "notes"
    )
    return _prose_last(_fact(it.field, it.text) for it in views if it.shown and it.value)


def about_row(field: Rows, row: Values) -> list[tuple[str, str]]:
    return _prose_last(_facts(field.columns[1:], row))


def _entry(
    key: str, name: str, caption: str, facets: Mapping[str, Sequence[str]], values: Values
) -> Entry:
    return Entry(
        key, name, caption, facets, values, fold(" ".join((name, *markup.strings(values))))
    )


def _facets(
    game: GameData, shelf: str, fields: Iterable[AnyField], values: Values
) -> Mapping[str, Sequence[str]]:
    if (own := System.of(game).hooks.library.facets(shelf, values)) is not None:
        return own
    choices = (it for it in fields if isinstance(it, Choice) and not it.unseen and not it.many)
    return {it.title: [it.show(values[it.id])] for it in choices if values.get(it.id)}


def _facts(fields: Iterable[AnyField], values: Values) -> list[tuple[str, str]]:
    return [_fact(it, it.show(values[it.id])) for it in fields if values[it.id] and not it.unseen]


def _fact(field: AnyField, text: str) -> tuple[str, str]:
    prose = isinstance(field, Text) and (len(text) > _PROSE or text.endswith("."))
    return "" if prose else field.title, "Yes" if isinstance(field, Flag) else markup.plain(text)


def _prose_last(facts: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(facts, key=lambda fact: not fact[0])


def _natural(option: str) -> tuple[int, str]:
    return int(match[0]) if (match := re.search(r"\d+", option)) else -1, option
