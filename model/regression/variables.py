"""The variables of a formula: what each is, and what it learned from the rows it was fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats
from model.expression.evaluation import value_of
from model.expression.signatures import bind, one_number, switch, whole_number
from model.expression.syntax import (
    Binary,
    Call,
    Group,
    Name,
    Node,
    Number,
    Text,
    Unary,
    children,
    column_names,
    fold,
)
from model.expression.tokens import ExpressionError
from model.expression.values import Numbers, Scope, as_categories, as_numbers, named
from model.regression.double_length import Pair, as_written
from model.regression.polynomials import Recurrence, learn_recurrence

MAX_DEGREE = 20
_MAX_EXACT_POWER = 64


class Transform(StrEnum):
    NONE = "none"
    LOG = "log"
    SQRT = "sqrt"
    SCALE = "scale"
    CENTRE = "centre"
    POWER = "power"
    POLY = "poly"
    CATEGORY = "category"
    OTHER = "other"


@dataclass(frozen=True, eq=False)
class Variable:
    label: str
    node: Node
    is_date: bool = False
    levels: tuple[str, ...] | None = None
    """Those in the rows used, with the reference level first. None for numbers."""
    ordered: bool = False
    degree: int = 0
    """Of poly(); 0 for anything else."""
    recurrence: Recurrence | None = None
    """None unless it is an orthogonal poly()."""

    @property
    def columns(self) -> tuple[str, ...]:
        return column_names(self.node)

    @property
    def transform(self) -> Transform:
        """What was done to a single column. Anything more involved is OTHER."""
        if self.levels is not None:
            return Transform.CATEGORY
        match bare(self.node):
            case Name():
                return Transform.NONE
            case Binary("^", Name(), Number()):
                return Transform.POWER
            case Binary("-", Name() as x, Call("mean", (argument, *_))) if argument == x:
                return Transform.CENTRE
            case Call(function) as call if isinstance(bare(bind(call).get("x", call)), Name):
                if function == "scale" and not switch(bind(call).get("scale"), True):
                    centred = switch(bind(call).get("center"), True)
                    return Transform.CENTRE if centred else Transform.NONE
                if function != "scale" or switch(bind(call).get("center"), True):
                    return _TRANSFORMS.get(function, Transform.OTHER)
        return Transform.OTHER

    @property
    def log_base(self) -> float | None:
        """The base, if this is the logarithm of anything."""
        call = bare(self.node)
        if not isinstance(call, Call) or call.function not in _LOG_BASES:
            return None
        base = bind(call).get("base")
        return _LOG_BASES[call.function] if base is None else one_number(base)

    def read(self, scope: Scope) -> NDArray[Any]:
        """Its numbers, or its codes among `levels`, on any rows. poly() gives its x."""
        node = subject(self.node)
        value = value_of(node, scope)
        if self.levels is None:
            return np.broadcast_to(as_numbers(value, node), len(scope.table))
        codes = as_categories(value, node).recoded(self.levels).codes
        return np.broadcast_to(codes, len(scope.table))


_LOG_BASES = {"log": float(np.e), "log2": 2.0, "log10": 10.0}
_TRANSFORMS = {name: Transform(name) for name in ("sqrt", "scale", "poly")}
_TRANSFORMS |= dict.fromkeys(_LOG_BASES, Transform.LOG)


def _is_wrapper(node: Node) -> bool:
    return isinstance(node, Group) or (isinstance(node, Call) and node.function == "I")


def bare(node: Node) -> Node:
    """Without the brackets and I() around it."""
    while _is_wrapper(node):
        node = children(node)[0]
    return node


def subject(node: Node) -> Node:
    """What is evaluated for a variable: itself, or the x of poly()."""
    return bind(node)["x"] if isinstance(node, Call) and node.function == "poly" else node


def _has_distinct(x: Floats, how_many: int) -> bool:
    return len(np.unique(x[:1000])) >= how_many or len(np.unique(x)) >= how_many


def _learn_polynomial(label: str, call: Call, x: Floats) -> Variable:
    given = bind(call)
    degree = whole_number(given.get("degree", Number(1.0)), "The degree", 1, MAX_DEGREE)
    if switch(given.get("raw"), False):
        return Variable(label, call, degree=degree)
    if not _has_distinct(known := x[np.isfinite(x)], degree + 1):
        raise ExpressionError(
            f"A curve of degree {degree} needs {degree + 1} different values of "
            f"{named(given['x'])}, which has {len(np.unique(known))}.",
            call.position,
        )
    with np.errstate(all="ignore"):
        return Variable(label, call, degree=degree, recurrence=learn_recurrence(known, degree))


def learn_variable(label: str, node: Node, scope: Scope) -> tuple[Variable, NDArray[Any]]:
    value, rows = value_of(subject(node), scope), len(scope.table)
    if isinstance(node, Call) and node.function == "poly":
        x = np.broadcast_to(as_numbers(value, subject(node)), rows)
        return _learn_polynomial(label, node, x), x
    if isinstance(value, Numbers):
        return Variable(label, node, value.is_date), np.broadcast_to(value.values, rows)
    found = as_categories(value, node)
    variable = Variable(label, node, levels=found.levels, ordered=found.ordered)
    return variable, np.broadcast_to(found.codes, rows)


def _exact_operands(node: Node) -> Sequence[Node]:
    match node:
        case Binary("+" | "-" | "*" | "/") | Unary("-" | "+"):
            has_date = any(isinstance(part, Text) for part in children(node))
            return () if has_date else children(node)
        case Binary("^", base, Number(power)) if power in range(1, _MAX_EXACT_POWER):
            return (base,)
    return children(node) if _is_wrapper(node) else ()


def rounding_error(variable: Variable, values: Floats, scope: Scope) -> Floats:
    """What float64 lost from `values`, in reading decimals and in sums, products and powers."""

    def combine(node: Node, parts: list[Pair]) -> Pair:
        if not parts:
            numbers = as_numbers(value_of(node, scope), node)
            return as_written(numbers) if isinstance(node, Name | Number) else Pair.of(numbers)
        match node:
            case Binary("^", _, Number(power)):
                return parts[0] ** int(power)
            case Binary("+" | "-" as operator):
                return parts[0] + (parts[1] if operator == "+" else -parts[1])
            case Binary(operator):
                return parts[0] * parts[1] if operator == "*" else parts[0] / parts[1]
            case Unary("-"):
                return -parts[0]
        return parts[0]

    with np.errstate(all="ignore"):
        exact = fold(subject(variable.node), combine, _exact_operands)
        error: Floats = (exact.high - values) + exact.low
    return np.where(np.isfinite(error), error, 0.0)
