"""Takes names out of a formula, where what is left still means what its author meant."""

import ast
import re
from collections.abc import Callable

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model import formulas

IsGone = Callable[[str], bool]
THROWN = ("rolled", "total")
"""The names of what a move's dice, and a roll's, come to."""


class NeedsAChoice(Exception):
    """Raised where a formula makes no sense without a name, as one that multiplies by it."""


def reads(formula: object, gone: IsGone) -> bool:
    try:
        return isinstance(formula, str) and any(map(gone, formulas.names_in(formula)))
    except Refusal:
        return False


def reads_dice(formula: object) -> bool:
    return reads(formula, THROWN.__contains__)


def formula_without(formula: str, gone: IsGone) -> str:
    """Return a formula without the terms and branches that read some names, or "" if that is all
    of it."""
    left = _pruned(ast.parse(formula.strip(), mode="eval").body, gone)
    if left and reads_dice(formula) and not reads_dice(ast.unparse(left)):
        raise NeedsAChoice
    return ast.unparse(left) if left else ""


def dice_without(dice: str, gone: IsGone) -> str:
    """Return dice with the formulas in their braces pruned. One that was only added can go."""

    def put(found: re.Match[str]) -> str:
        if not reads(found[2], gone):
            return found[0]
        if left := formula_without(found[2], gone):
            return f"{found[1] or ''}{{{left}}}"
        if found[1] and re.match(r"\s*($|[+-])", dice[found.end() :]):
            return ""
        raise NeedsAChoice

    return re.sub(r"(\s*[+-]\s*)?\{([^{}]*)\}", put, dice)


def _pruned(node: ast.expr, gone: IsGone) -> ast.expr | None:
    if not reads(ast.unparse(node), gone):
        return node
    match node:
        case ast.Name():
            return None
        case ast.BinOp():
            return _arithmetic(node.op, _pruned(node.left, gone), _pruned(node.right, gone))
        case ast.UnaryOp():
            if inner := _pruned(node.operand, gone):
                return ast.UnaryOp(node.op, inner)
            if not isinstance(node.op, ast.Not):
                return None
        case ast.IfExp():
            return _branches(node, gone)
        case ast.BoolOp():
            left = _each(node.values, gone)
            if not left or isinstance(node.op, ast.Or) or len(left) == len(node.values):
                return ast.BoolOp(node.op, left) if left[1:] else next(iter(left), None)
        case ast.Compare():
            left = _each([node.left, *node.comparators], gone)
            return ast.Compare(left[0], node.ops, left[1:]) if len(left) > len(node.ops) else None
        case ast.Call():
            left = _each(node.args, gone)
            if sum(map(_is_negative, left)) > sum(map(_is_negative, node.args)):
                raise NeedsAChoice  # such as max(1, gone - armour), which would always be 1
            if len(left) == len(node.args):
                return ast.Call(node.func, left, [])
            if ast.unparse(node.func) == "max" or not all(map(_is_constant, left)):
                return ast.Call(node.func, left, []) if left[1:] else next(iter(left), None)
            return None  # such as min(3, gone), where 3 was only a limit
    raise NeedsAChoice


def _branches(node: ast.IfExp, gone: IsGone) -> ast.expr | None:
    """Prune `body if test else other`. With no test left, that is `other`, unless the test only
    stood guard over the dice, or over a sum that it was part of."""
    test, body, other = (_pruned(it, gone) for it in (node.test, node.body, node.orelse))
    if test:
        return ast.IfExp(test, body, other) if body and other else body or other
    if body and reads_dice(ast.unparse(body)) and not (other and reads_dice(ast.unparse(other))):
        return body
    if body and other and _is_constant(other) and reads(ast.unparse(node.body), gone):
        return other if _is_constant(body) else body
    return other


def _is_negative(node: ast.expr) -> bool:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)


def _each(nodes: list[ast.expr], gone: IsGone) -> list[ast.expr]:
    return [it for node in nodes if (it := _pruned(node, gone))]


def _arithmetic(op: ast.operator, left: ast.expr | None, right: ast.expr | None) -> ast.expr | None:
    if left and right:
        return ast.BinOp(left, op, right)
    if isinstance(op, ast.Add):
        return left or right
    if isinstance(op, ast.Sub):
        return ast.UnaryOp(ast.USub(), right) if right else left
    rest = left or right
    if rest is None or (_is_constant(rest) and (isinstance(op, ast.Mult) or left is None)):
        return None
    raise NeedsAChoice


def _is_constant(node: ast.expr) -> bool:
    return not formulas.names_in(ast.unparse(node))
