"""What an expression yields, and the conversions between its three kinds.

An array with no dimensions stands for the same value in every row.
"""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any
from weakref import WeakSet

import numpy as np

from model.arrays import Floats, Integers, Mask
from model.errors import PlumblineError
from model.expression.syntax import Name, Node, deparse, number_text
from model.expression.tokens import ExpressionError
from model.table import MISSING_CODE, Column, Table, level_order

TRUTH_LEVELS = ("FALSE", "TRUE")
MAX_LEVELS = 100_000
_complete: "WeakSet[Column]" = WeakSet()


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` is writable only if it is a step's own result, which the next step may reuse."""

    values: Floats
    is_date: bool = False
    column: Column | None = None
    """The column that they are, if they are one."""


@dataclass(frozen=True, eq=False)
class Truths:
    """`true` is False wherever `unknown`, which is R's NA. None means that all are known."""

    true: Mask
    unknown: Mask | None = None

    @property
    def false(self) -> Mask:
        return ~self.true if self.unknown is None else ~(self.true | self.unknown)


@dataclass(frozen=True, eq=False)
class Categories:
    codes: Integers
    levels: tuple[str, ...]
    ordered: bool = False
    column: Column | None = None

    @cached_property
    def code_of(self) -> dict[str, int]:
        return {level: code for code, level in enumerate(self.levels)}

    def spread(self, per_level: Any, missing: Any) -> Any:
        """One value for each row from one for each level. The missing code, -1, takes the last."""
        return np.asarray(np.array([*per_level, missing]).take(self.codes))

    def recoded(self, levels: tuple[str, ...]) -> "Categories":
        """In terms of other levels. Rows of a level that isn't among them become missing."""
        if levels == self.levels:
            return self
        codes = {level: code for code, level in enumerate(levels)}
        lookup = [codes.get(level, MISSING_CODE) for level in self.levels]
        recoded = np.array([*lookup, MISSING_CODE], dtype=np.int32).take(self.codes)
        return Categories(np.asarray(recoded), levels, self.ordered)


Value = Numbers | Truths | Categories


@dataclass(frozen=True, eq=False)
class Fault:
    """Rows for which a function has no value, such as the log of 0."""

    rows: Mask
    cause: str
    remedy: str = ""


@dataclass(eq=False)
class Scope:
    """One evaluation. Passing on `learned` applies means, scales and breaks to other rows."""

    table: Table
    learned: dict[str, Any] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def named(node: Node) -> str:
    return f"“{node.name if isinstance(node, Name) else deparse(node)}”"


def mask_if_any(mask: Mask) -> Mask | None:
    return mask if mask.any() else None


def reusable(*operands: Floats) -> Floats | None:
    """An operand to write the result over: fresh memory costs more than the arithmetic does."""
    return next((x for x in operands if x.ndim and x.flags.writeable), None)


def surely_finite(values: Floats) -> bool:
    """In one quick pass. Values whose squares overflow get a False too."""
    with np.errstate(all="ignore"):
        return bool(np.isfinite(values @ values))


def missing_if_any(value: Value) -> Mask | None:
    """A column never changes, so one that is complete is searched only once."""
    column = None if isinstance(value, Truths) else value.column
    if column in _complete:
        return None
    if (mask := mask_if_any(missing(value))) is None and column is not None:
        _complete.add(column)
    return mask


def missing(value: Value) -> Mask:
    if isinstance(value, Truths):
        return np.zeros_like(value.true) if value.unknown is None else value.unknown
    if isinstance(value, Numbers):
        return np.asarray(np.isnan(value.values))
    return np.asarray(value.codes == MISSING_CODE)


def _holds_truths(value: Categories) -> bool:
    return len(value.levels) <= 6 and all(level.upper() in TRUTH_LEVELS for level in value.levels)


def as_truths(value: Value, node: Node) -> Truths:
    if isinstance(value, Truths):
        return value
    unknown = missing(value)
    if isinstance(value, Numbers):
        return Truths((value.values != 0) & ~unknown, mask_if_any(unknown))
    if not _holds_truths(value):
        message = f"{named(node)} is text, not true or false. Compare it, with == or %in%."
        raise ExpressionError(message, node.position)
    true = value.spread((level.upper() == "TRUE" for level in value.levels), False)
    return Truths(true, mask_if_any(unknown))


def as_numbers(value: Value, node: Node) -> Floats:
    if isinstance(value, Numbers):
        return value.values
    if isinstance(value, Categories) and not _holds_truths(value):
        raise ExpressionError(f"{named(node)} is text, and numbers are needed here.", node.position)
    truths = as_truths(value, node)
    ones = np.asarray(truths.true, dtype=np.float64)
    return ones if truths.unknown is None else np.where(truths.unknown, np.nan, ones)


def level_text(value: float | str, is_date: bool = False) -> str:
    """The level that a number becomes."""
    if isinstance(value, str):
        return value
    if is_date and abs(value) < 3e6:
        moment = str(np.datetime64(round(value * 86_400_000), "ms")).replace("T", " ")
        return moment.removesuffix(".000").removesuffix(" 00:00:00")
    # Long codes keep every digit, where 15 would merge neighbours.
    return f"{value:.0f}" if 1e15 <= abs(value) < 1e17 else f"{value + 0.0:.15g}"


def as_categories(value: Value, node: Node) -> Categories:
    if isinstance(value, Categories):
        return value
    if isinstance(value, Truths):
        codes = np.asarray(value.true, dtype=np.int8)
        if value.unknown is not None:
            codes = np.where(value.unknown, np.int8(MISSING_CODE), codes)
        return Categories(codes, TRUTH_LEVELS)
    try:
        return number_levels(value, named(node))
    except PlumblineError as error:
        raise ExpressionError(str(error), node.position) from None


def number_levels(value: Numbers, name: str) -> Categories:
    """Levels keep the order of the numbers, so that 2 comes before 10."""
    distinct = np.unique(value.values)
    distinct = distinct[~np.isnan(distinct)]
    if len(distinct) > MAX_LEVELS:
        raise PlumblineError(
            f"{name} has {len(distinct):,} different values, too many for a category: "
            f"at most {MAX_LEVELS:,} can become levels."
        )
    texts = tuple(level_text(number, value.is_date) for number in distinct.tolist())
    # NaN sorts last, where `recoded` finds the missing code.
    found = Categories(np.asarray(np.searchsorted(distinct, value.values)), (*texts, ""))
    return found.recoded(tuple(dict.fromkeys(texts)))


def shared_levels(first: Categories, second: Categories) -> tuple[str, ...]:
    if first.levels == second.levels:
        return first.levels
    return level_order({*first.levels, *second.levels})


def text_as_number(text: str, is_date: bool, position: int) -> float:
    """Quoted text that stands beside a date or a number."""
    try:
        if is_date:
            since = datetime.fromisoformat(text.strip()) - datetime(1970, 1, 1)
            return since.total_seconds() / 86_400
        return float(TRUTH_LEVELS.index(text) if text in TRUTH_LEVELS else text)
    except (ValueError, TypeError):
        wanted = 'a date written like "2020-01-31" or "2020-01-31 14:30"' if is_date else "a number"
        raise ExpressionError(f"“{text}” is not {wanted}.", position) from None


def interval_text(breaks: list[float]) -> list[str]:
    """Break points with the fewest digits, from 3, that tell them apart, as R's cut() does."""
    for digits in range(3, 13):
        texts = [f"{point + 0.0:.{digits}g}".replace("inf", "Inf") for point in breaks]
        if len(set(texts)) == len(texts):
            return texts
    return [number_text(point) for point in breaks]
