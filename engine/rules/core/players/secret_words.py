"""Finds hidden names and secret texts in what players are about to be told."""

import re
import string
from collections.abc import Iterable, Iterator

from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.core.game_data import GameData

_SHORTEST_WORD, _SHORTEST_TEXT = 4, 8
_LEAD = 32
"""The characters of each secret that are searched for. A match is then compared with the rest."""
_IN_A_WORD = frozenset(string.ascii_lowercase + string.digits)


def names_of(record: Record, *, by_word: bool) -> list[str]:
    """Return a record's folded name, with and without "the", and, `by_word`, its longer words."""
    name = fold(record.name)
    words = re.findall(r"\w+", name) if by_word else ()
    parts = (re.sub(r"^(?:the|an?) ", "", name), *words)
    return [name, *(part for part in parts if len(part) >= _SHORTEST_WORD)]


def hidden_names(game: GameData, record: Record) -> list[str]:
    """Return the words that would give a hidden record away. A label, such as "owes", is none."""
    kind = game.kind(record.kind)
    unnamed = record.kind in ("pin", "region") and record.name == kind.label
    return [] if kind.spec.ends or unnamed else names_of(record, by_word=kind.carries)


def texts_of(game: GameData, record: Record) -> list[str]:
    """Return the folded texts of a record's secret fields, unless they are very short."""
    if record.kind == "recap":  # the game master's is mostly the same as the players'
        return []
    values = (record.values.get(key) for key in game.kind(record.kind).secret_texts)
    return [fold(text) for text in values if text and len(text) >= _SHORTEST_TEXT]


def written_in(data: Values) -> Iterator[str]:
    """Yield the parts of a journal entry in which a secret could have been typed."""
    return markup.strings(
        [data.get(key) for key in ("text", "narration", "row", "title", "upshot")]
    )


class SecretWords:
    """Some folded secrets. One pass over a text finds them, however many there are."""

    def __init__(self, secrets: Iterable[str]) -> None:
        from ahocorasick_rs import AhoCorasick

        by_lead: dict[str, list[str]] = {}
        for secret in filter(None, secrets):
            by_lead.setdefault(secret[:_LEAD], []).append(secret)
        self._groups = [(set(group), set(map(len, group))) for group in by_lead.values()]
        self._leads = AhoCorasick(by_lead, store_patterns=False)

    def found_in(self, text: str) -> Iterator[str]:
        """Yield each secret that stands in a text as whole words, or with an s after it."""
        yield from self._found(fold(text))
        if "\\" in text:  # Markdown writes Agent_7 as Agent\_7
            yield from self._found(fold(re.sub(r"\\([\W_])", r"\1", text)))

    def _found(self, folded: str) -> Iterator[str]:
        for number, start, _ in self._leads.find_matches_as_indexes(folded, overlapping=True):
            if folded[start - 1 : start] in _IN_A_WORD:
                continue
            secrets, lengths = self._groups[number]
            for length in lengths:
                after = folded[start + length : start + length + 1]
                whole = after == "s" or after not in _IN_A_WORD
                if whole and (found := folded[start : start + length]) in secrets:
                    yield found
