"""Guesses icons from names: gear by the words in `icons.toml`, and the rest by `emblems.toml`."""

from functools import cache
from pathlib import Path
from typing import Any

from tablekeeper.engine.model import toml_files
from tablekeeper.engine.rules.icons.vocabulary import Vocabulary


def guess(name: str) -> str:
    """Return the icon for the head noun of an item's name, or "" if none of its words is known."""
    return vocabulary().guess(name)


def standard(word: str) -> str:
    """Return the icon for an item's category, an old icon's id, "pack" or "coins". Otherwise ""."""
    return str(_written("icons")["standard"].get(word, ""))


def common() -> dict[str, tuple[str, ...]]:
    """Return the icons that have words, with related ones together. The first word is a label."""
    return dict(vocabulary().words)


@cache
def vocabulary() -> Vocabulary:
    written = _written("icons")
    return Vocabulary(written["icons"], written["vague"], written["holders"], written["endings"])


@cache
def emblems(group: str) -> Vocabulary:
    """Return the words for a "creature", "vehicle", "power" or "place"."""
    return Vocabulary(**_written("emblems")[group])


@cache
def _written(stem: str) -> dict[str, Any]:
    return toml_files.shipped(Path(__file__).with_name(f"{stem}.toml"))
