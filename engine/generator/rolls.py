"""Putting the tables' rolls into a game's own stats, skills and difficulties."""

from collections.abc import Mapping

from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.fields import AnyField, Choice, Rows
from tablekeeper.engine.model.records import Value


def cells(writer: Writer, approach: str, skill: str, difficulty: str) -> dict[str, str]:
    known = writer.tables
    group = next((key for key, skills in known.skill_groups.items() if skill in skills), "")
    return {
        "stat": known.stats.get(group) or known.stats.get(approach, ""),
        "skill": known.skills.get(skill) or known.skills.get(group, skill),
        "difficulty": known.difficulties.get(difficulty, ""),
    }


def row(field: AnyField, cells: Mapping[str, str]) -> dict[str, Value]:
    """Return a row of an option or of a clue's roll, with the columns that the game has."""
    assert isinstance(field, Rows)
    return field.blank() | {
        column.id: cells[column.id]
        for column in field.columns
        if column.id in cells and (cells[column.id] or not isinstance(column, Choice))
    }
