"""The little language of `if`, `bonus` and counts. It is parsed into a tree, never run as Python."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from itertools import islice
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from tsl_sim import limits
from tsl_sim.errors import unknown
from tsl_sim.files.text import fold
from tsl_sim.files.typed import plain

_GRAMMAR = r"""
?either: both | either "or" both -> either
?both: negation | both "and" negation -> both
?negation: comparison | "not" negation -> negate
?comparison: sum | sum (COMPARE sum)+ -> compare
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply
?signed: atom | "+" signed | "-" signed -> minus
?atom: NUMBER -> number
     | WORD -> word
     | WORD "." WORD -> read
     | WORD "(" either "," either ")" -> call
     | "(" either ")"
COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">" | "="
WORD: /(?!\d+\b)\w[\w\u0300-\u1cff]*/  // with the vowel signs that \w leaves out
NUMBER: /[0-9]+\b/
%ignore /\s+/
"""
_CONSTANTS = {"true": 1, "yes": 1, "always": 1, "false": 0, "no": 0, "never": 0, "nothing": 0}

GROUPS = ("party", "allies", "foes", "everyone")
_OVER_A_GROUP = ("all", "any", "count")
_OF_TWO = ("min", "max")
_BINDING, _OF_A_COMPARISON = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6}, 4


@dataclass(frozen=True)
class Read:
    subject: str  # "" for a bare word, which is read as mine
    fact: str


@dataclass(frozen=True)
class Apply:
    operator: str
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Over:
    """`test` put to each member of a group, who is `them` inside it."""

    function: str
    group: str
    test: "Node"


Node = int | Read | Apply | Over


@dataclass(frozen=True)
class Formula:
    text: str
    tree: Node

    def __str__(self) -> str:
        return self.text

    def reads(self, within_groups: bool = True) -> Iterator[Read]:
        return (node for node in _nodes(self.tree, within_groups) if isinstance(node, Read))

    def reads_within_groups(self) -> set[Read]:
        tests = (node.test for node in _nodes(self.tree) if isinstance(node, Over))
        return {node for test in tests for node in _nodes(test) if isinstance(node, Read)}


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    if len(text) > limits.FORMULA_LENGTH:
        raise ValueError(f"this formula is over the limit of {limits.FORMULA_LENGTH} characters")
    typed = plain(text).casefold()
    try:
        tree: Any = _parser().parse(typed) if not typed.isdecimal() else _number(typed)
    except UnexpectedInput as error:
        ended = getattr(error, "token", None) == ""
        where = "it stops short" if ended else f'it goes wrong at "{typed[error.pos_in_stream :][:20]}"'
        example = "me.conditions >= 3 and not them.angry"
        raise ValueError(f'cannot read "{text}": {where}; a formula looks like "{example}"') from error
    if _depth(tree) > limits.NESTING and _depth(tree := _balanced(tree, limits.NESTING)) > limits.NESTING:
        raise ValueError(f"this formula is nested over the limit of {limits.NESTING} levels")
    return Formula(text, tree)


def rewritten(formula: Formula, change: Callable[[Node], Node]) -> Formula:
    """With each part changed, innermost first. If nothing changes, it keeps the text that was typed."""

    def changed(node: Node) -> Node:
        if isinstance(node, Apply):
            node = Apply(node.operator, tuple(map(changed, node.operands)))
        elif isinstance(node, Over):
            node = Over(node.function, node.group, changed(node.test))
        return change(node)

    tree = changed(formula.tree)
    return formula if tree == formula.tree else Formula(_text(tree), tree)


def _text(node: Node, outer: int = 0) -> str:
    """In brackets if it binds less tightly than what is round it."""
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Read):
        return f"{node.subject}.{node.fact}".removeprefix(".")
    if isinstance(node, Over):
        return f"{node.function}({node.group}, {_text(node.test)})"
    if node.operator in _OF_TWO:
        return f"{node.operator}({', '.join(map(_text, node.operands))})"
    binds = _BINDING.get(node.operator, _OF_A_COMPARISON)
    *left, right = node.operands
    before = [_text(each, binds + (binds == _OF_A_COMPARISON)) for each in left]
    words = " ".join([*before, node.operator, _text(right, binds + 1)])
    return f"({words})" if binds < outer else words


def _parts(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Apply):
        return node.operands
    return (node.test,) if isinstance(node, Over) else ()


def _nodes(node: Node, within_groups: bool = True) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if within_groups or not isinstance(node, Over):
            waiting += _parts(node)


def _depth(node: Node) -> int:
    depth, level = 0, [node]
    while level:
        depth, level = depth + 1, [part for node in level for part in _parts(node)]
    return depth


def _balanced(node: Node, levels: int) -> Node:
    """A long run such as a + b - c + d is parsed as deep as it is long. Split in halves, it is shallow."""
    if isinstance(node, Over):
        return Over(node.function, node.group, _balanced(node.test, levels))
    if not isinstance(node, Apply) or not levels:
        return node
    if node.operator not in _BINDING or node.operator == "not":
        return Apply(node.operator, tuple(_balanced(each, levels - 1) for each in node.operands))
    binds, joined_by = _BINDING[node.operator], node.operator.replace("-", "+")
    added: list[Node] = []
    taken: list[Node] = []
    while isinstance(node, Apply) and _BINDING.get(node.operator) == binds:
        (taken if node.operator == "-" else added).insert(0, _balanced(node.operands[1], levels - 1))
        node = node.operands[0]
    whole = _in_halves(joined_by, [_balanced(node, levels - 1), *added])
    return Apply("-", (whole, _in_halves("+", taken))) if taken else whole


def _in_halves(operator: str, parts: list[Node]) -> Node:
    half = len(parts) // 2
    if not half:
        return parts[0]
    return Apply(operator, (_in_halves(operator, parts[:half]), _in_halves(operator, parts[half:])))


def _number(digits: str) -> int:
    if int(digits) > limits.TURNS:
        raise ValueError(f"{digits[:20]} is over the limit of {limits.TURNS:,} for a number in a formula")
    return int(digits)


def _operator(symbol: str) -> Any:
    return staticmethod(lambda *operands: Apply(symbol, operands))


@v_args(inline=True)
class _ToTree(Transformer[Token, Node]):
    either, both, negate = _operator("or"), _operator("and"), _operator("not")
    add, subtract, multiply = _operator("+"), _operator("-"), _operator("*")
    number = staticmethod(_number)

    def minus(self, operand: Node) -> Node:
        return -operand if isinstance(operand, int) else Apply("-", (0, operand))

    def word(self, word: str) -> Node:
        return _CONSTANTS.get(word, Read("", fold(word)))

    def read(self, subject: str, fact: str) -> Node:
        return Read(fold(subject), fold(fact))

    def compare(self, *parts: Any) -> Node:
        links = zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True)
        tests = [Apply("==" if sign == "=" else str(sign), (left, right)) for left, sign, right in links]
        chain = reduce(lambda left, right: Apply("and", (left, right)), tests)
        # In a < b < c, b is read twice, so chains inside chains double at each level.
        if any(True for _ in islice(_nodes(chain), limits.FORMULA_LENGTH, None)):
            raise ValueError(f"written out, this formula is over the limit of {limits.FORMULA_LENGTH} characters")
        return chain

    def call(self, function: str, first: Node, second: Node) -> Node:
        if function in _OF_TWO:
            return Apply(str(function), (first, second))
        if function not in _OVER_A_GROUP:
            raise ValueError(unknown("function", function, _OF_TWO + _OVER_A_GROUP))
        if not isinstance(first, Read) or first.subject or first.fact not in GROUPS:
            raise ValueError(f"{function}() starts with a group: {', '.join(GROUPS)}")
        if any(isinstance(node, Over) for node in _nodes(second)):
            raise ValueError(f"{function}() cannot hold another all(), any() or count()")
        return Over(str(function), first.fact, second)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="either", parser="lalr", transformer=_ToTree())
