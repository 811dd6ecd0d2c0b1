"""A save that is rolled in the middle of something else, such as a spell."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.dice.sources import throw_with
from tablekeeper.engine.model.effects import Effect, Tell
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.reuse import reused
from tablekeeper.engine.rules.core.rolls import Plan
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.basic_fantasy import d20, marks


@reused
def _plan(sheet: Sheet, against: str, modifier: int, *threats: str) -> Plan:
    answers = {"against": against, "modifier": modifier, marks.EVIL_SAVES: False}
    rules = System.of(sheet.reader.system).rolls["save"]
    return rules.plan(sheet, answers | dict.fromkeys(filter(None, threats), True))


def save(
    ask: Prompter, sheet: Sheet, against: str, modifier: int = 0, threats: Sequence[str] = ()
) -> tuple[bool, list[Effect]]:
    """Roll one save by the game's own roll, and return whether it is made, with its effects.

    `threats` are the marks of the bonuses that count against this danger alone, such as fire,
    or "constitution" for a poison.
    """
    rules, me = System.of(sheet.reader.system).rolls["save"], sheet.record
    plan = _plan(sheet, against, modifier, *threats)
    resolve = partial(rules.resolve, plan.inputs)
    if plan.faces:
        result = throw_with(resolve, plan.faces)
    else:
        result = ask.throw(f"save.{me.id}", f"{me.name} saves", resolve)
    words = f"{result.summary}: {rules.outcome(result.outcome).label.lower()}"
    ask.say(f"{me.name} rolls {words}.")
    secret = d20.behind_the_screen(sheet)
    told = Tell(record=me.id, text=f"{plan.title}, {words}", secret=secret, dice=True)
    return result.outcome == "success", [
        told,
        *(replace(it, record=it.record or me.id) for it in plan.effects),
    ]
