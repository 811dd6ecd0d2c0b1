"""Initiative on a die other than the book's d6."""

from collections.abc import Mapping, Sequence

from tablekeeper.engine.rules.combat import initiative
from tablekeeper.engine.rules.core import settings
from tablekeeper.engine.rules.core.hooks import Score
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import prerolled


def scores(ask: Prompter, sheets: Sequence[Sheet], method: str) -> Mapping[str, Score]:
    """Return the scores that a house rule settles: fixed numbers, or a d20 for everyone."""
    found = dict(prerolled.scores(ask, sheets, method))
    if found or not sheets or method != "highest":
        return found
    for sheet in sheets if settings.value(sheets[0].reader, "initiative_d20") else ():
        bonus = sheet["initiative"] + initiative.action_bonus(ask, sheet)
        total = initiative.rolled(ask, sheet.record, "1d20", bonus)
        found[sheet.record.id] = Score(total, str(total))
    return found
