"""The syntax tree, with R's precedence and R's way of writing it back. Nothing here evaluates."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from model.expression.tokens import BACKTICK_HINT, ExpressionError, Token, tokens

MAX_NESTING = 60
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
PRECEDENCE = {"~": 1, "|": 2, "&": 3, "+": 6, "-": 6, "*": 7, "/": 7, "%in%": 8, ":": 9, "^": 11}
PRECEDENCE |= dict.fromkeys(COMPARISONS, 5)
_PREFIX_PRECEDENCE = {"!": 4, "-": 10, "+": 10}
_CONSTANTS = ("TRUE", "FALSE", "NA", "Inf", ".")
_SWITCHES = ("raw", "center", "scale", "na.rm", "right", "include.lowest")
_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|NULL|NaN|NA_[a-z]+_|\.\.[.\d]+"
)
Result = TypeVar("Result")


@dataclass(frozen=True)
class _Placed:
    position: int = field(default=0, compare=False, kw_only=True)


@dataclass(frozen=True)
class Number(_Placed):
    value: float


@dataclass(frozen=True)
class Text(_Placed):
    value: str


@dataclass(frozen=True)
class Name(_Placed):
    name: str


@dataclass(frozen=True)
class Constant(_Placed):
    """TRUE, FALSE, NA, Inf, a formula's “.”, or T or F as the value of a switch such as `raw`."""

    word: str


@dataclass(frozen=True)
class Group(_Placed):
    """Brackets as typed. They are kept because R keeps them in the names of terms."""

    inner: "Node"


@dataclass(frozen=True)
class Unary(_Placed):
    operator: str
    operand: "Node"


@dataclass(frozen=True)
class Binary(_Placed):
    operator: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call(_Placed):
    """`keywords` has an entry per argument, "" where it has none. See `signatures.bind`."""

    function: str
    arguments: tuple["Node", ...]
    keywords: tuple[str, ...]


Node = Number | Text | Name | Constant | Group | Unary | Binary | Call


class _Parser:
    def __init__(self, text: str) -> None:
        self.waiting = list(tokens(text))[::-1]

    def sees(self, symbol: str, ahead: int = 0) -> bool:
        return self.waiting[-1 - ahead][:2] == ("symbol", symbol)

    def expression(self, floor: int, depth: int) -> Node:
        if depth > MAX_NESTING:
            message = f"A formula or expression may nest at most {MAX_NESTING} deep."
            raise ExpressionError(message, self.waiting[-1].position)
        node = self.operand(depth + 1)
        while self.waiting[-1].kind == "symbol":
            _, operator, at = self.waiting[-1]
            if (rank := PRECEDENCE.get(operator, 0)) < floor:
                break
            if operator in COMPARISONS and getattr(node, "operator", "") in COMPARISONS:
                raise ExpressionError("Join two comparisons with &, as in 1 < x & x < 5.", at)
            self.waiting.pop()
            right = self.expression(rank + (operator != "^"), depth + 1)
            node = Binary(operator, node, right, position=at)
        return node

    def operand(self, depth: int) -> Node:
        kind, value, at = token = self.waiting.pop()
        if kind == "number":
            if math.isinf(float(value)):
                raise ExpressionError(f"{value} is too large a number.", at)
            return Number(float(value), position=at)
        if kind == "text":
            return Text(value, position=at)
        if kind == "word" and self.sees("("):
            return self.call(token, depth)
        if kind == "word" and value in _CONSTANTS:
            return Constant(value, position=at)
        if kind in ("word", "name"):
            return Name(value, position=at)
        if value in _PREFIX_PRECEDENCE:
            return Unary(value, self.expression(_PREFIX_PRECEDENCE[value], depth), position=at)
        if value == "(":
            inner = self.expression(1, depth)
            self.close(token)
            return Group(inner, position=at)
        where = "at the end" if kind == "end" else f"before “{value}”"
        raise ExpressionError(f"A column or a number is missing {where}.", at)

    def call(self, function: Token, depth: int) -> Call:
        opener = self.waiting.pop()
        arguments: list[Node] = []
        keywords: list[str] = []
        while self.sees(",") if arguments else not self.sees(")"):
            if arguments:
                self.waiting.pop()
            keyword = ""
            if self.waiting[-1].kind == "word" and self.sees("=", 1):
                keyword = self.waiting.pop().value
                self.waiting.pop()
            argument = self.expression(1, depth)
            if keyword in _SWITCHES and isinstance(argument, Name) and argument.name in ("T", "F"):
                argument = Constant(argument.name, position=argument.position)
            arguments.append(argument)
            keywords.append(keyword)
        self.close(opener)
        return Call(function.value, tuple(arguments), tuple(keywords), position=function.position)

    def close(self, opener: Token) -> None:
        if self.waiting[-1].kind == "end":
            raise ExpressionError("This bracket is never closed.", opener.position)
        if not self.sees(")"):
            raise self.unexpected()
        self.waiting.pop()

    def unexpected(self) -> ExpressionError:
        _, value, at = self.waiting[-1]
        if self.sees("="):
            return ExpressionError("Write == to compare, or ~ between y and x in a formula.", at)
        if self.sees(")"):
            return ExpressionError("This bracket was never opened.", at)
        if self.sees(","):
            message = "A comma doesn't belong here. Join terms with +, and write decimals as 1.5."
            return ExpressionError(message, at)
        return ExpressionError(f"An operator is missing before “{value}”. {BACKTICK_HINT}", at)


@contextmanager
def pointing_into(text: str) -> Iterator[None]:
    """Tells errors raised inside which text their position refers to."""
    try:
        yield
    except ExpressionError as error:
        error.text = error.text or text
        raise


def parse(text: str) -> Node:
    """An expression, or a whole formula as a `Binary` of "~"."""
    with pointing_into(text):
        parser = _Parser(text)
        node = parser.expression(1, 0)
        if parser.waiting[-1].kind != "end":
            raise parser.unexpected()
        return node


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Group(inner) | Unary(_, inner):
            return (inner,)
        case Binary(_, left, right):
            return (left, right)
        case Call(_, arguments):
            return arguments
    return ()


def walk(node: Node, below: Callable[[Node], Sequence[Node]] = children) -> list[tuple[Node, int]]:
    """Each node with its number of children, children first and from left to right."""
    order, waiting = [], [node]
    while waiting:
        parts = below(current := waiting.pop())
        order.append((current, len(parts)))
        waiting.extend(parts)
    return order[::-1]


def fold(
    node: Node,
    combine: Callable[[Node, list[Result]], Result],
    below: Callable[[Node], Sequence[Node]] = children,
) -> Result:
    """Combines each node with its children's results. A sum of 2,000 terms needs no recursion."""
    results: list[Result] = []
    for current, count in walk(node, below):
        start = len(results) - count
        results[start:] = [combine(current, results[start:])]
    return results[0]


def _enclosed(text: str, quote: str) -> str:
    escapes = {"\\": "\\\\", quote: "\\" + quote, "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    return quote + text.translate(str.maketrans(escapes)) + quote


def quote_name(name: str) -> str:
    """A column's name as a formula holds it: between backticks unless R would take it bare."""
    plain = (
        all(character.isalpha() or character in "._0123456789" for character in name)
        and re.match(r"[^\W\d_]|\.(?!\d)", name)
        and name not in _CONSTANTS
        and not _RESERVED.fullmatch(name)
    )
    return name if plain else _enclosed(name, "`")


def quote_text(text: str) -> str:
    return _enclosed(text, '"')


def number_text(value: float, digits: int | None = None) -> str:
    """As R writes a number: fixed unless scientific is shorter. Exact if `digits` is None."""
    rounded = float(value if digits is None else f"{value:.{digits}g}") + 0.0
    if math.isinf(rounded):
        return "Inf" if rounded > 0 else "-Inf"
    fixed = np.format_float_positional(rounded, trim="-")
    return min(fixed, np.format_float_scientific(rounded, trim="-"), key=len)


def _written(node: Node, parts: list[str]) -> str:
    match node:
        case Number(value):
            return number_text(value)
        case Text(text):
            return quote_text(text)
        case Name(name):
            return quote_name(name)
        case Constant(word):
            return word
        case Group():
            return f"({parts[0]})"
        case Unary(operator):
            return operator + parts[0]
        case Binary(operator):
            return (operator if operator in ("^", ":", "/") else f" {operator} ").join(parts)
        case Call(function, _, keywords):
            pairs = zip(keywords, parts, strict=True)
            return f"{function}({', '.join(f'{k} = {part}' if k else part for k, part in pairs)})"


def deparse(node: Node) -> str:
    """The text that R would print, which is also valid R."""
    return fold(node, _written)


def column_names(node: Node) -> tuple[str, ...]:
    """Each column mentioned, once, in order of appearance."""
    return tuple(dict.fromkeys(part.name for part, _ in walk(node) if isinstance(part, Name)))


def rename(node: Node, names: Mapping[str, str]) -> Node:
    """The same tree with columns renamed from the keys of `names` to its values."""

    def rebuilt(old: Node, parts: list[Node]) -> Node:
        match old:
            case Name(name):
                return replace(old, name=names.get(name, name))
            case Group():
                return replace(old, inner=parts[0])
            case Unary():
                return replace(old, operand=parts[0])
            case Binary():
                return replace(old, left=parts[0], right=parts[1])
            case Call():
                return replace(old, arguments=tuple(parts))
        return old

    return fold(node, rebuilt)
