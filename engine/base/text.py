"""Small pieces of wording and text matching."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Letters that Unicode does not decompose, but that people search for without the stroke.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe", "’": "'"})
_ACCENTS = re.compile("[\u0300-\u036f]")

_PLURALS = (
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(ss|us|x|ch|sh)$", r"\1es"),
    (r"(?i)(wol|el|dwar|thie)f$", r"\1ves"),
    (r"(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
)


def fold(text: str) -> str:
    """Return the form in which text is compared: no case, no accents, single spaces."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", text).casefold().translate(_STROKED)
    return " ".join(text.lower().split())


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Return the id that a label stands for: "Armor Rating" is `armor_rating`."""
    if text.isascii() and text.isalpha():
        return text.lower()
    return re.sub(r"[\s_-]+", "_", fold(text))


def signed(number: int) -> str:
    """Return a modifier as a sheet prints it, with a true minus sign."""
    return f"{number:+d}".replace("-", "−")


@lru_cache(maxsize=1024, typed=True)
def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def quoted(value: object) -> str:
    """Return a user's value, short and on one line, for a message."""
    text = " ".join(str(value).split()).encode(errors="replace").decode()
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def percent(chance: float) -> str:
    """Return a whole percentage that never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def plural(word: str) -> str:
    for ending, put in _PLURALS:
        if re.search(ending, word):
            return re.sub(ending, put, word)
    return word if word.endswith("s") else word + "s"
