"""Finds the head noun of a name among listed words, each of which has an icon."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from tablekeeper.engine.base.text import fold

_LONGEST_NAME = 200
_LONGEST_PHRASE = 4
_TOKEN = re.compile(r"[^\W_]+|[,;:(\[/–—]| - ")
_POSSESSIVE = re.compile(r"'s\b")
_JOINTS = {"of", "with", "and", "or", "for", "from", "in", "on", "to", "against"}
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


class Vocabulary:
    """The words of each icon. Every list is given as one string, parted by commas.

    A `vague` word counts only at the end of a name, and only if no other word does. `holders` give
    way to what follows their "of". `endings` also count at the end of a longer word.
    """

    def __init__(
        self, icons: Mapping[str, str], vague: str = "", holders: str = "", endings: str = ""
    ) -> None:
        self.words = {icon: _parted(text) for icon, text in icons.items()}
        self._icons = {word: icon for icon, words in self.words.items() for word in words}
        self._vague = frozenset(_parted(vague))
        self._holders = frozenset(_parted(holders))
        self._endings = _parted(endings)
        self._noun = lru_cache(maxsize=4096)(self._find_noun)

    def guess(self, name: str) -> str:
        """Return the icon for a name, or "" if none of its words is known.

        The head noun decides. That is the last known word before a comma, a bracket or a word such
        as "of", so "Silver dagger" is a dagger and "Potion of Fire Breath" a potion.
        """
        return self._icons.get(self._noun(name[:_LONGEST_NAME]), "")

    def is_vague(self, name: str) -> bool:
        """Return whether the guess for a name rests on a vague word."""
        return self._noun(name[:_LONGEST_NAME]) in self._vague

    def exactly(self, phrase: str) -> str:
        """Return the icon of a phrase that is listed whole, or ""."""
        return self._icons.get(self._listed(fold(phrase)), "")

    def _find_noun(self, name: str) -> str:
        tokens = _TOKEN.findall(_POSSESSIVE.sub("", fold(name)).replace("&", " and "))
        chosen = self._inverted(tokens)
        for start, end in () if chosen else _clauses(tokens):
            chosen = self._head(tokens, start, end) or chosen
            if chosen and not (chosen in self._holders and tokens[end : end + 1] == ["of"]):
                break
        return chosen

    def _inverted(self, tokens: list[str]) -> str:
        """Return the phrase that a price list has turned round, as in "Hook, grappling"."""
        turned = len(tokens) > 2 and tokens[1] == ","
        return self._listed(f"{tokens[2]} {tokens[0]}") if turned else ""

    def _head(self, tokens: list[str], start: int, end: int) -> str:
        """Return the listed phrase that begins in a clause and ends last, the longest of those."""
        vague = ""
        for stop in range(min(len(tokens), end + _LONGEST_PHRASE - 1), start, -1):
            firsts = range(max(start, stop - _LONGEST_PHRASE), min(stop, end))
            phrases = (self._listed(" ".join(tokens[first:stop])) for first in firsts)
            found = next(filter(None, phrases), "")
            if not found and stop <= end:
                found = self._ending(tokens[stop - 1])
            if found and found not in self._vague:
                return found
            if found and not any(word.isalpha() for word in tokens[stop:end]):
                vague = found
        return vague

    def _listed(self, phrase: str) -> str:
        """Return a phrase as the vocabulary has it, or ""."""
        if not phrase.endswith(("s", "men")):
            return phrase if phrase in self._icons else ""
        return next((form for form in _forms(phrase) if form in self._icons), "")

    def _ending(self, word: str) -> str:
        """Return the listed word that ends a compound, such as the blade of "runeblade", or ""."""
        endings = tuple(self._endings)
        forms = (form for form in _forms(word) if form.endswith(endings))
        return next((each for form in forms for each in endings if form.endswith(each)), "")


def _parted(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split(", ")))


def _clauses(tokens: list[str]) -> Iterator[tuple[int, int]]:
    """Yield where each run of words starts and ends."""
    breaks = [at for at, token in enumerate(tokens) if token in _JOINTS or not token.isalnum()]
    for before, end in pairwise([-1, *breaks, len(tokens)]):
        yield before + 1, end


def _forms(phrase: str) -> Iterator[str]:
    """Yield a phrase, and then each singular that it could be the plural of."""
    yield phrase
    for plural, singular in _PLURALS:
        if phrase.endswith(plural):
            yield phrase.removesuffix(plural) + singular
