"""Formulas in game files: arithmetic and comparisons over a sheet's values, and nothing else."""

import ast
import math
from collections.abc import Callable
from functools import cache

from tablekeeper.engine import limits
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.fields import die_parts
from tablekeeper.engine.rules.records import Value
from tablekeeper.engine.text import quoted

_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "count": len,
    "sides": lambda die: die_parts(die)[0],
}
_ALLOWED = (
    *(ast.Constant, ast.Name, ast.Load, ast.Call, ast.IfExp),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
)


@cache
def _parse(formula: str) -> ast.expr:
    if len(formula) > limits.FORMULA_LENGTH:
        raise Refusal(f"A formula is at most {limits.FORMULA_LENGTH} characters long.")
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise Refusal(f"Cannot read the formula {quoted(formula)}.") from None
    for node in ast.walk(tree):
        unknown = isinstance(node, ast.Call) and getattr(node.func, "id", "") not in _FUNCTIONS
        if unknown or not isinstance(node, _ALLOWED):
            raise Refusal(
                f"The formula {quoted(formula)} may use only + - * / //, comparisons, "
                f"if/else and {', '.join(_FUNCTIONS)}."
            )
    return tree


@cache
def names_in(formula: str) -> tuple[str, ...]:
    """The fields that a formula reads, in the order written."""
    nodes = list(ast.walk(_parse(formula)))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    names = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
    return tuple(dict.fromkeys(node.id for node in sorted(names, key=lambda n: n.col_offset)))


def evaluate(formula: str, lookup: Callable[[str], Value]) -> Value:
    import simpleeval

    names = {name: lookup(name) for name in names_in(formula)}
    try:
        return simpleeval.SimpleEval(names=names, functions=_FUNCTIONS).eval(
            formula, previously_parsed=_parse(formula)
        )
    except (simpleeval.InvalidExpression, ArithmeticError, TypeError, ValueError) as error:
        raise Refusal(f"The formula {quoted(formula)} fails: {error}.") from None
