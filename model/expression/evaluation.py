"""Evaluates an expression on a table. Only the listed operators and functions can run."""

from collections.abc import Sequence

import numpy as np

from model.arrays import Mask
from model.errors import PlumblineError
from model.expression.functions import FUNCTIONS, Invocation
from model.expression.operators import membership, operate
from model.expression.signatures import bind
from model.expression.syntax import (
    Binary,
    Call,
    Constant,
    Group,
    Name,
    Node,
    Number,
    Text,
    Unary,
    children,
    column_names,
    fold,
    parse,
    pointing_into,
    quote_name,
    quote_text,
)
from model.expression.tokens import ExpressionError
from model.expression.values import (
    Categories,
    Numbers,
    Scope,
    Truths,
    Value,
    as_categories,
    as_numbers,
    as_truths,
    named,
    surely_finite,
)
from model.listing import rows_text
from model.progress import checkpoint
from model.table import Column, Kind, Table

_DATA_PARAMETERS = ("x", "test", "yes", "no")


def _data_arguments(call: Call) -> dict[str, Node]:
    return {name: node for name, node in bind(call).items() if name in _DATA_PARAMETERS}


def _operands(node: Node) -> Sequence[Node]:
    """The children that hold data. The others are settings, which are read and not computed."""
    if isinstance(node, Call):
        return tuple(_data_arguments(node).values())
    return (node.left,) if isinstance(node, Binary) and node.operator == "%in%" else children(node)


def find_column(node: Name, table: Table) -> Column:
    try:
        return table.usable(node.name)
    except PlumblineError as error:
        message = str(error)
        if node.name not in table:
            longer = [name for name in table.names if name.startswith(node.name)]
            if awkward := [name for name in longer if quote_name(name) != name]:
                message += f" To use “{awkward[0]}”, write {quote_name(awkward[0])}."
            elif any(node.name in (column.levels or ())[:1000] for column in table.columns):
                message += f" If you mean the level, put it in quotes: {quote_text(node.name)}."
        raise ExpressionError(message, node.position) from None


def _leaf(node: Number | Text | Name | Constant, table: Table) -> Value:
    match node:
        case Number(value):
            return Numbers(np.asarray(value))
        case Text(text):
            return Categories(np.asarray(0, dtype=np.int32), (text,))
        case Name():
            column = find_column(node, table)
            if column.levels is None:
                return Numbers(column.values, column.kind is Kind.DATE, column)
            return Categories(column.values, column.levels, column.kind is Kind.ORDERED, column)
        case Constant("Inf"):
            return Numbers(np.asarray(np.inf))
        case Constant("."):
            message = "“.” stands for all other columns, and only as a term of a formula."
            raise ExpressionError(message, node.position)
    return Truths(np.asarray(node.word[0] == "T"), np.asarray(True) if node.word == "NA" else None)


def value_of(node: Node, scope: Scope) -> Value:
    def combine(part: Node, values: list[Value]) -> Value:
        checkpoint()
        match part:
            case Group():
                return values[0]
            case Unary("!", operand):
                truths = as_truths(values[0], operand)
                return Truths(truths.false, truths.unknown)
            case Unary(sign, operand):
                numbers = as_numbers(values[0], operand)
                return Numbers(np.asarray(-numbers) if sign == "-" else numbers)
            case Binary("%in%"):
                return membership(part, values[0], scope)
            case Binary():
                return operate(part, values[0], values[1], scope)
            case Call(function):
                given = dict(zip(_data_arguments(part), values, strict=True))
                return FUNCTIONS[function](Invocation(part, bind(part), given, scope))
        return _leaf(part, scope.table)

    with np.errstate(all="ignore"):
        return fold(node, combine, _operands)


def column_notes(names: Sequence[str], table: Table) -> list[str]:
    return [note for name in names for note in table[name].notes]


def evaluate(text: str, table: Table) -> Column:
    """A column named `text`. A row with no finite result is missing, and its notes say why."""
    node, scope = parse(text), Scope(table)
    with pointing_into(text):
        value = value_of(node, scope)
    notes = column_notes(column_names(node), table) + scope.notes
    if not isinstance(value, Numbers):
        found = as_categories(value, node)
        kind = Kind.BINARY if len(found.levels) == 2 else Kind.UNORDERED
        codes = np.ascontiguousarray(np.broadcast_to(found.codes, len(table)))
        return Column(text, Kind.ORDERED if found.ordered else kind, codes, found.levels, (*notes,))
    numbers = value.values if value.values.ndim else np.full(len(table), value.values)
    if not surely_finite(numbers):
        infinite, unexplained = np.isinf(numbers), ~np.isfinite(numbers)
        numbers = numbers if numbers.flags.writeable else numbers.copy()
        numbers[infinite] = np.nan
        causes = [(fault.rows, fault.cause) for fault in scope.faults]
        for rows, cause in [*causes, (infinite, "it is infinite")]:
            if len(found_at := np.flatnonzero(rows & unexplained)):
                unexplained[found_at] = False
                notes.append(
                    f"{named(node)} is missing where {cause}: {rows_text(table, found_at)}."
                )
    return Column(text, Kind.DATE if value.is_date else Kind.CONTINUOUS, numbers, notes=(*notes,))


def judge_rows(text: str, scope: Scope) -> Truths:
    """A filter's verdict on every row: true, false or unknown."""
    node, rows = parse(text), len(scope.table)
    with pointing_into(text):
        value = value_of(node, scope)
        if isinstance(value, Numbers) and not np.isin(np.nan_to_num(value.values), (0, 1)).all():
            message = "A filter must be true or false for each row, like x > 0."
            raise ExpressionError(message, node.position)
        truths = as_truths(value, node)
    true = truths.true if np.ndim(truths.true) else np.full(rows, truths.true)
    return Truths(true, None if truths.unknown is None else np.broadcast_to(truths.unknown, rows))


def select_rows(text: str, table: Table) -> Mask:
    """The rows for which `text` is true. As in R's subset(), NA is not true."""
    return judge_rows(text, Scope(table)).true
