"""Faults in Python: a wrong operator, number or name, a test that is skipped, a mask or a statement left out."""

import ast
from collections.abc import Iterator
from copy import copy
from functools import partial
from pathlib import Path

from mutation import Mutant


def _both_ways(*pairs: tuple) -> dict:
    return dict(pairs) | {second: first for first, second in pairs}


OPERATORS = _both_ways(
    (ast.Add, ast.Sub),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
) | {ast.Mult: ast.Add}
NAMES = _both_ways(("YES", "NO"), ("min", "max"), ("any", "all"))
ATTRIBUTES = _both_ways(("me", "them"), ("at_least", "at_most"), ("party", "foes"), ("pc", "foe"))
MASKS = ("unless", "where", "over", "at_least", "at_most")


def mutants(path: Path) -> Iterator[Mutant]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in _running(tree):
        for wrong in _faults(node):
            change = f"{_first_line(node)}  ->  {_first_line(wrong)}"
            yield Mutant(path, str(node.lineno), change, partial(_rewritten, tree, node, wrong))


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but annotations, decorators and the wording of errors."""
    yield node
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list", "exc"):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield from _running(child)


def _faults(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in OPERATORS:
            yield _with(node, op=OPERATORS[type(op)]())
        case ast.Compare(ops=[op]):
            yield _with(node, ops=[OPERATORS[type(op)]()])
        case ast.UnaryOp(op=ast.Not() | ast.Invert() | ast.USub()):
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int()):
            yield ast.Constant(node.value + 1)
        case ast.Name(ctx=ast.Load()) if node.id in NAMES:
            yield _with(node, id=NAMES[node.id])
        case ast.Attribute(ctx=ast.Load()) if node.attr in ATTRIBUTES:
            yield _with(node, attr=ATTRIBUTES[node.attr])
        case ast.Call(func=ast.Attribute(attr=method, value=unmasked)) if method in MASKS:
            yield unmasked
        case ast.If() | ast.IfExp():
            yield _with(node, test=ast.Constant(False))
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).splitlines()[0]


def _rewritten(tree: ast.AST, right: ast.AST, wrong: ast.AST) -> str:
    def rebuilt(part: object) -> object:
        if part is right:
            return wrong
        if isinstance(part, list):
            return [rebuilt(each) for each in part]
        if isinstance(part, ast.AST):
            return _with(part, **{field: rebuilt(value) for field, value in ast.iter_fields(part)})
        return part

    return ast.unparse(rebuilt(tree))
