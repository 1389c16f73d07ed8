"""Expands a formula into its terms, in R's order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.expression.evaluation import find_column
from model.expression.signatures import whole_number
from model.expression.syntax import (
    Binary,
    Call,
    Constant,
    Group,
    Name,
    Node,
    Number,
    Unary,
    children,
    column_names,
    deparse,
    fold,
    parse,
    pointing_into,
    quote_name,
    walk,
)
from model.expression.tokens import ExpressionError
from model.table import Table

MAX_COEFFICIENTS = 2_500
_MAX_PAIRINGS = 500_000

Term = tuple[str, ...]
"""The labels of the variables that it multiplies. A variable is a column or a call."""


@dataclass(frozen=True, eq=False)
class Formula:
    response: Node
    variables: dict[str, Node]
    """Those that some term uses, by label, in order of first appearance."""
    terms: tuple[Term, ...]
    intercept: bool
    notes: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """Columns with gaps that - took out again. As in R, a row that lacks one is still left out."""

    @property
    def predictor_columns(self) -> tuple[str, ...]:
        names = (name for node in self.variables.values() for name in column_names(node))
        return tuple(dict.fromkeys(names))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*column_names(self.response), *self.predictor_columns)))


class _Sum(NamedTuple):
    terms: dict[frozenset[int], None]
    intercept: bool | None = None


def _operands(node: Node) -> Sequence[Node]:
    if isinstance(node, Binary) and node.operator == "^":
        return (node.left,)
    if isinstance(node, Binary | Unary) and node.operator not in ("+", "-", "*", ":"):
        return ()
    return () if isinstance(node, Call) else children(node)


def _as_arithmetic(node: Node, why: str) -> ExpressionError:
    message = f"In a formula, {why}. To compute it, write I({deparse(node)})."
    return ExpressionError(message, node.position)


class _Expansion:
    def __init__(self, response: Node, table: Table) -> None:
        self.others = [name for name in table.names if name not in column_names(response)]
        self.places = {deparse(response): 0}
        self.nodes = [response]
        self.notes: list[str] = []
        self.pairings = 0

    def variables(self, nodes: Iterable[Node]) -> _Sum:
        terms: dict[frozenset[int], None] = {}
        for node in nodes:
            if (place := self.places.setdefault(deparse(node), len(self.nodes))) == len(self.nodes):
                self.nodes.append(node)
            terms[frozenset([place])] = None
        return _Sum(terms)

    def cross(self, left: _Sum, right: _Sum, node: Node) -> _Sum:
        if not (left.terms and right.terms):
            raise _as_arithmetic(node, "* and : join columns into an interaction")
        self.pairings += len(left.terms) * len(right.terms)
        if self.pairings > _MAX_PAIRINGS:
            raise _too_many(node)
        return _Sum({first | second: None for first in left.terms for second in right.terms})

    def power(self, node: Binary, base: _Sum) -> _Sum:
        if len(base.terms) < 2:
            raise _as_arithmetic(node, "^ asks for interactions and doesn't raise to a power")
        result = base
        for _ in range(min(whole_number(node.right, "The power", 1, 100), len(base.terms)) - 1):
            result = self.cross(base, result, node)
        return result

    def join(self, node: Binary, left: _Sum, right: _Sum) -> _Sum:
        if node.operator == "-":
            if right.terms and left.terms.keys().isdisjoint(right.terms):
                self.notes.append(
                    f"“- {deparse(node.right)}” changes nothing: in a formula, - removes a term, "
                    "and that one isn't there. To subtract, write I(a - b)."
                )
            kept = {term: None for term in left.terms if term not in right.terms}
            return _Sum(kept, left.intercept if right.intercept is None else not right.intercept)
        terms = {} if node.operator == ":" else left.terms | right.terms
        if node.operator != "+":
            terms |= self.cross(left, right, node).terms
        return _Sum(terms, left.intercept if right.intercept is None else right.intercept)

    def combine(self, node: Node, parts: list[_Sum]) -> _Sum:
        match node:
            case Name() | Call():
                result = self.variables([node])
            case Constant("."):
                result = self.variables(Name(name, position=node.position) for name in self.others)
            case Number(0 | 1 as value):
                result = _Sum({}, bool(value))
            case Group() | Unary("+"):
                result = parts[0]
            case Unary("-") if not parts[0].terms:
                result = _Sum({}, not parts[0].intercept)
            case Unary("-"):
                raise _as_arithmetic(node, "- removes a term")
            case Binary("^"):
                result = self.power(node, parts[0])
            case Binary("+" | "-" | "*" | ":"):
                result = self.join(node, *parts)
            case Binary("==" | "!=" | "<" | "<=" | ">" | ">=" | "&") | Unary("!"):
                result = self.variables([node])
            case _:
                raise _misplaced(node)
        if len(result.terms) > MAX_COEFFICIENTS:
            raise _too_many(node)
        return result


def _too_many(node: Node) -> ExpressionError:
    return ExpressionError(f"A model may have at most {MAX_COEFFICIENTS:,} terms.", node.position)


def _misplaced(node: Node) -> ExpressionError:
    if isinstance(node, Binary) and node.operator != "~":
        return _as_arithmetic(node, f"{node.operator} doesn't join terms")
    if isinstance(node, Binary):
        message = "A formula has only one ~."
    elif isinstance(node, Number):
        message = (
            "Only 0 and 1 can be terms. Put arithmetic inside I(), like I(2 * x), and a column "
            f"whose name is a number between backticks, like `{node.value:g}`."
        )
    else:
        message = f"{deparse(node)} can't be a term. Write a column bare or between backticks."
    return ExpressionError(message, node.position)


def _sides(text: str, table: Table) -> tuple[Node, Node]:
    try:
        node = parse(text)
        for part, _ in walk(node):
            if isinstance(part, Name) and part.name not in table:
                find_column(part, table)
    except ExpressionError as error:
        # The commonest slip: a name with spaces or symbols, typed as the file has it.
        bare = [n for n in table.names if len(n) > 1 and n in text and f"`{n}`" not in text]
        if awkward := [name for name in bare if quote_name(name) != name]:
            name = max(awkward, key=len)
            if text.index(name) <= error.position <= text.index(name) + len(name):
                message = f"Put the name “{name}” between backticks: {quote_name(name)}."
                raise ExpressionError(message, text.index(name)) from None
        raise
    if not (isinstance(node, Binary) and node.operator == "~"):
        raise ExpressionError("A formula needs a ~ between y and x, like y ~ x.", len(text))
    if not column_names(node.left):
        hint = " Put a name that is a number between backticks." * isinstance(node.left, Number)
        raise ExpressionError(f"The left of ~ must name a column.{hint}", node.left.position)
    return node.left, node.right


def parse_formula(text: str, table: Table) -> Formula:
    """`table` says which columns exist, and so what “.” stands for."""
    with pointing_into(text):
        response, right = _sides(text, table)
        expansion = _Expansion(response, table)
        total = fold(right, expansion.combine, _operands)
        terms = sorted((term for term in total.terms if term != {0}), key=len)
        if len(terms) < len(total.terms):
            if not terms:
                message = f"“{deparse(response)}” is on both sides. Choose another column as x."
                raise ExpressionError(message, right.position)
            expansion.notes.append(f"“{deparse(response)}” is y, so it is left out as a term.")
        if not terms and total.intercept is False:
            raise ExpressionError("This formula leaves nothing to fit.", right.position)
    labels = list(expansion.places)
    formula = Formula(
        response,
        {labels[place]: expansion.nodes[place] for place in sorted(set().union(*terms))},
        tuple(tuple(labels[place] for place in sorted(term)) for term in terms),
        total.intercept is not False,
        tuple(expansion.notes),
    )
    used = set(formula.columns)
    named = dict.fromkeys(name for node in expansion.nodes for name in column_names(node))
    gaps = {name: table[name].missing for name in named if name not in used}
    # A column with no cells at all would leave no row, and taking it out is the way round that.
    return replace(formula, removed=tuple(n for n, rows in gaps.items() if rows.any() > rows.all()))
