"""Hints and examples that every game shows belong to no genre."""

import ast
import re
from pathlib import Path

from tablekeeper.engine.campaign import Campaign

FANTASY = re.compile(
    r"\b(goblin|orc|dragon|monster|tavern|dungeon|wizard|potion|spell|magic|sword|torch|cloak)"
    r"(e?s)?\b",
    re.IGNORECASE,
)


def test_no_hint_of_the_spy_game_is_a_fantasy_one(tmp_path):
    with Campaign.create(tmp_path / "a.tablekeeper", "operative") as campaign:
        fields = [it for kind in campaign.system.kinds.values() for it in kind.fields.values()]
    parts = [
        it for each in fields for key in ("columns", "options") for it in getattr(each, key, ())
    ]
    assert [it.hint for it in (*fields, *parts) if FANTASY.search(it.hint)] == []


def test_no_words_of_the_window_are_fantasy_ones():
    found = []
    for path in (Path(__file__).parents[1] / "gui").rglob("*.py"):
        nodes = [] if "selftest" in path.parts else list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {it.value for it in nodes if isinstance(it, ast.Expr)}
        values = (it.value for it in nodes if isinstance(it, ast.Constant) and it not in docstrings)
        found += [it for it in values if isinstance(it, str) and " " in it and FANTASY.search(it)]
    assert found == []
