"""Plays a user's game through, to find what would fail at the table.

A campaign that already carries such a game still opens: only `check` and the editor refuse it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.dice.sources import RandomDice
from tablekeeper.engine.model import formulas
from tablekeeper.engine.model.fields import AnyField, Choice, DieStep, Number, Rows, die_parts
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Record, Value, Values
from tablekeeper.engine.rules import moves
from tablekeeper.engine.rules.combat import written_moves
from tablekeeper.engine.rules.core.offers import work_out
from tablekeeper.engine.rules.core.proposal import Proposal
from tablekeeper.engine.rules.core.reader import EmptyReader
from tablekeeper.engine.rules.core.roll_results import MadeRoll
from tablekeeper.engine.rules.core.rolls import Plan, Roll
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games.field_checks import Mistakes
from tablekeeper.engine.systems.own_games.rolls import trial_answers

_MOST_OPTIONS = 12


def mistakes(system: System) -> Mistakes:
    """Yield the failures of each roll with each trait, and of each move, on sample sheets."""
    table = Proposal(EmptyReader(system))
    kinds = system.kinds_on("cast")
    people = [table.put(Record(kind.id, kind.label, values=sample(system, kind))) for kind in kinds]
    foe = table.put(Record("npc", "Foe", values=sample(system, system.kinds["npc"])))
    half_full = {**system.kinds["clock"].defaults, "segments": 4, "filled": 2}
    table.put(Record("clock", "Clock", values=half_full))
    for sheet in (Sheet(table, each) for each in people):
        for roll in (system.rolls[each] for each in sheet.kind.rolls):
            for answers in _set_ups(roll, sheet):
                plan = roll.plan(sheet, {**trial_answers(system), **answers})
                yield from _rolled(roll, sheet, plan, foe.id)
        for move in (it for it in system.moves if "." not in it.place and it.dice):
            if not written_moves.suits(sheet, move):
                continue
            if why_not := work_out(moves.written(sheet, move, foe=Sheet(table, foe)), {}).why_not:
                yield f"moves.{move.id}, for {sheet.kind.a_noun}", why_not


def sample(system: System, kind: Kind) -> Values:
    """Return a new record's values, with a row in each list that is rolled and starts empty."""
    values = dict(kind.defaults)
    for field in kind.fields.values():
        if isinstance(field, Rows) and field.roll and not values[field.id]:
            made_up = {it.id: _example(it) for it in field.columns[1:]} | {
                field.columns[0].id: f"Sample {field.noun}"
            }
            own = (
                field.blank() | made_up
                if isinstance(field.columns[0].initial(), str)
                else field.blank()
            )
            values[field.id] = tuple(system.presets.get(field.id, ())[:2]) or (own,)
    return values


def _example(column: AnyField) -> Value:
    if isinstance(column, DieStep):
        return column.default or f"d{column.steps[len(column.steps) // 2]}"
    return column.initial() or (
        column.hint if getattr(column, "fills", False) else column.initial()
    )


def _set_ups(roll: Roll, sheet: Sheet) -> Iterator[Values]:
    yield {}
    for prompt in roll.plan(sheet, {}).prompts:
        if isinstance(prompt, Choice) and prompt.id != "foe":
            yield from ({prompt.id: it.id} for it in prompt.options[:_MOST_OPTIONS])


def _rolled(roll: Roll, sheet: Sheet, plan: Plan, foe: str) -> Mistakes:
    key = f"rolls.{roll.id}, for {sheet.kind.a_noun}"
    try:
        if plan.why_not:
            raise Refusal(plan.why_not)
        result = roll.resolve(plan.inputs, RandomDice(0))
    except Refusal as refusal:
        if "by zero" not in str(refusal):
            yield from _dice_as_numbers(roll, sheet, plan) or [(key, str(refusal))]
        return
    for outcome in roll.spec.outcomes:
        made = MadeRoll(
            roll.id,
            "",
            plan.inputs,
            replace(result, outcome=outcome.id),
            about={**plan.about, "foe": foe},
        )
        for offer in roll.offers(sheet, made):
            if why_not := "" if offer.effects else work_out(offer, {}).why_not:
                yield f"moves.{offer.id}, for {sheet.kind.a_noun}", why_not


def _dice_as_numbers(roll: Roll, sheet: Sheet, plan: Plan) -> list[tuple[str, str]]:
    """Return the mistake of each formula that takes a die where a number is needed."""
    given = {**sheet.record.values, **plan.about["names"]}
    dice = [name for name, value in given.items() if isinstance(value, str) and die_parts(value)[0]]
    numbers = {
        f"takes.{key}": it
        for key, it in roll.spec.takes.items()
        if isinstance(roll.field(key), Number)
    }
    return [
        (
            f"rolls.{roll.id}.{key}",
            f"{quoted(name)} is a die, and a number is needed: write sides({name})",
        )
        for key, formula in (numbers | {"adds": roll.spec.adds or "0"}).items()
        for name in formulas.names_in(formula)
        if name in dice and f"sides({name})" not in formula.replace(" ", "")
    ]
