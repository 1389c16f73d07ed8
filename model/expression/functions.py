"""The functions of the language. Those that learn from the rows keep it in `Scope.learned`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from model.arrays import Floats
from model.expression.operators import find_level, no_such_level
from model.expression.signatures import literals, one_number, switch, whole_number
from model.expression.syntax import Call, Node, deparse, number_text
from model.expression.tokens import ExpressionError
from model.expression.values import (
    Categories,
    Fault,
    Numbers,
    Scope,
    Truths,
    Value,
    as_categories,
    as_numbers,
    as_truths,
    interval_text,
    level_text,
    missing,
    named,
    reusable,
    shared_levels,
    surely_finite,
    text_as_number,
)
from model.table import MISSING_CODE

MAX_BINS = 1_000
_FEW_BREAKS = 32


@dataclass(frozen=True, eq=False)
class Invocation:
    """A call with its arguments bound, and those that hold data already evaluated."""

    call: Call
    nodes: dict[str, Node]
    values: dict[str, Value]
    scope: Scope

    @property
    def x(self) -> Floats:
        return as_numbers(self.values["x"], self.nodes["x"])

    @property
    def x_is_date(self) -> bool:
        return isinstance(value := self.values["x"], Numbers) and value.is_date

    def learn(self, lesson: Callable[[Floats], Any]) -> Any:
        """What `lesson` makes of the finite values of x, the first time that it is asked."""
        if (key := deparse(self.call)) not in self.scope.learned:
            x = np.atleast_1d(self.x)
            if not surely_finite(x) and not len(x := x[np.isfinite(x)]):
                raise self.error(f"{named(self.nodes['x'])} has no values")
            self.scope.learned[key] = lesson(x if len(x) else _UNIT)
        return self.scope.learned[key]

    def error(self, cause: str) -> ExpressionError:
        return ExpressionError(f"Can't compute {deparse(self.call)}: {cause}.", self.call.position)

    def rule_out(self, comparison: np.ufunc, words: str, allowed: str) -> None:
        if (rows := np.asarray(comparison(self.x, 0))).any():
            subject = self.nodes["x"]
            remedy = f"{deparse(subject)} {allowed} 0"
            self.scope.faults.append(Fault(rows, f"{named(subject)} is {words}", remedy))


# A table with no rows has nothing to learn from, and nothing to apply the lesson to.
_UNIT = np.array([0.0, 1.0])


def _elementwise(use: Invocation) -> Numbers:
    x = use.x
    return Numbers(np.asarray(getattr(np, use.call.function)(x, out=reusable(x))))


def _logarithm(use: Invocation) -> Value:
    use.rule_out(np.less_equal, "zero or negative", ">")
    if "base" not in use.nodes:
        return _elementwise(use)
    base = one_number(use.nodes["base"])
    if not 0 < base < np.inf or base == 1:
        raise use.error("the base must be above 0, and not 1")
    exact = {2.0: np.log2, 10.0: np.log10}.get(base)
    return Numbers(np.asarray(exact(use.x) if exact else np.log(use.x) / np.log(base)))


def _square_root(use: Invocation) -> Value:
    use.rule_out(np.less, "negative", ">=")
    return _elementwise(use)


def _spread(x: Floats, centre: float) -> float:
    deviations = x - centre
    return float(np.sqrt(deviations @ deviations / np.float64(len(x) - 1)))


def _summary(use: Invocation) -> Value:
    switch(use.nodes.get("na.rm"), True)
    if use.call.function == "mean":
        return Numbers(np.asarray(use.learn(np.mean)), use.x_is_date)
    return Numbers(np.asarray(use.learn(lambda x: _spread(x, x.mean()))))


def _scale(use: Invocation) -> Value:
    centred, scaled = (switch(use.nodes.get(name), True) for name in ("center", "scale"))

    def lesson(x: Floats) -> tuple[float, float]:
        centre = float(x.mean()) if centred else 0.0
        spread = _spread(x, centre) if scaled else 1.0
        if scaled and not spread > 1e-15 * abs(centre):
            raise use.error(f"{named(use.nodes['x'])} never varies")
        return centre, spread

    centre, spread = use.learn(lesson)
    result = use.x - centre
    result /= spread
    return Numbers(np.asarray(result))


def _texts(node: Node) -> tuple[str, ...]:
    texts = tuple(level_text(entry) for entry in literals(node) if entry is not None)
    if len(set(texts)) < len(texts):
        raise ExpressionError("Each level may be listed only once.", node.position)
    return texts


def _factor(use: Invocation) -> Value:
    value = as_categories(use.values["x"], use.nodes["x"])
    return value.recoded(_texts(use.nodes["levels"])) if "levels" in use.nodes else value


def _relevel(use: Invocation) -> Value:
    value = as_categories(use.values["x"], use.nodes["x"])
    wanted = literals(use.nodes["ref"])
    if len(wanted) != 1 or wanted[0] is None:
        raise use.error("ref must be one level")
    if (key := deparse(use.call)) not in use.scope.learned:
        reference = wanted[0]
        if isinstance(reference, str):
            code = find_level(value, reference)
        else:
            # R reads a bare number as a place in the list, where people often mean the level.
            code = int(reference) - 1 if reference in range(1, len(value.levels) + 1) else None
            if find_level(value, reference) not in (None, code):
                raise use.error(f'put the level in quotes, as ref = "{number_text(reference)}"')
        if code is None:
            problem = no_such_level(named(use.nodes["x"]), value.levels, reference)
            raise ExpressionError(problem, use.nodes["ref"].position)
        use.scope.learned[key] = value.levels[code]
    first = use.scope.learned[key]
    levels = (first, *(level for level in value.levels if level != first))
    return Categories(value.recoded(levels).codes, levels)


def _ifelse(use: Invocation) -> Value:
    test = as_truths(use.values["test"], use.nodes["test"])
    yes, no = use.values["yes"], use.values["no"]

    def choose(first: Any, second: Any, gap: Any) -> Any:
        chosen = np.where(test.true, first, second)
        return chosen if test.unknown is None else np.where(test.unknown, gap, chosen)

    if isinstance(yes, Truths) and isinstance(no, Truths):
        return Truths(choose(yes.true, no.true, False), choose(missing(yes), missing(no), True))
    if isinstance(yes, Categories) or isinstance(no, Categories):
        first, second = as_categories(yes, use.nodes["yes"]), as_categories(no, use.nodes["no"])
        # A bare NA brings no levels of its own.
        first = second.recoded(()) if _is_gap(yes) else first
        second = first.recoded(()) if _is_gap(no) else second
        levels = shared_levels(first, second)
        codes = choose(first.recoded(levels).codes, second.recoded(levels).codes, MISSING_CODE)
        return Categories(codes, levels)
    numbers = choose(as_numbers(yes, use.nodes["yes"]), as_numbers(no, use.nodes["no"]), np.nan)
    return Numbers(numbers, all(getattr(side, "is_date", _is_gap(side)) for side in (yes, no)))


def _is_gap(value: Value) -> bool:
    return isinstance(value, Truths) and value.true.ndim == 0 and bool(missing(value))


def _breaks(use: Invocation) -> list[float]:
    node = use.nodes["breaks"]
    if len(listed := literals(node)) == 1:
        count = whole_number(node, "The number of bins", 2, MAX_BINS)

        def lesson(x: Floats) -> list[float]:
            low, high = float(x.min()), float(x.max())
            margin = (high - low or abs(low) or 1) / 1000
            ends = (low, high) if high > low else (low - margin, high + margin)
            return [low - margin, *np.linspace(*ends, count + 1)[1:-1].tolist(), high + margin]

        points: list[float] = use.learn(lesson)
    else:
        points = sorted(
            text_as_number(entry, use.x_is_date, node.position) if isinstance(entry, str) else entry
            for entry in listed
            if entry is not None
        )
    if not 2 <= len(points) <= MAX_BINS + 1 or not all(a < b for a, b in pairwise(points)):
        raise use.error(f"it needs from 2 to {MAX_BINS + 1:,} breaks, all different")
    return points


def _cut(use: Invocation) -> Value:
    x, breaks = use.x, _breaks(use)
    right = switch(use.nodes.get("right"), True)
    closed = switch(use.nodes.get("include.lowest"), False)
    ends = [level_text(b, True) for b in breaks] if use.x_is_date else interval_text(breaks)
    labels = [f"({a},{b}]" if right else f"[{a},{b})" for a, b in pairwise(ends)]
    if closed and right:
        labels[0], breaks = "[" + labels[0][1:], [np.nextafter(breaks[0], -np.inf), *breaks[1:]]
    elif closed:
        labels[-1], breaks = labels[-1][:-1] + "]", [*breaks[:-1], np.nextafter(breaks[-1], np.inf)]
    levels = _texts(use.nodes["labels"]) if "labels" in use.nodes else tuple(labels)
    if len(levels) != len(labels):
        raise use.error(f"it needs {len(labels)} labels, one for each bin")
    if len(breaks) <= _FEW_BREAKS:  # A few comparisons beat a search that mispredicts branches.
        passed: Any = sum((x > b if right else x >= b).astype(np.int8) for b in breaks)
    else:
        passed = np.searchsorted(breaks, x, side="left" if right else "right")
    codes = np.array([MISSING_CODE, *range(len(levels)), MISSING_CODE], dtype=np.int32)
    return Categories(np.asarray(codes.take(passed)), levels)


def _poly(use: Invocation) -> Value:
    raise use.error("poly() makes several columns, so it can only stand as a term of a formula")


FUNCTIONS: dict[str, Callable[[Invocation], Value]] = {
    **dict.fromkeys(("log", "log2", "log10"), _logarithm),
    **dict.fromkeys(("mean", "sd"), _summary),
    **dict.fromkeys(("factor", "as.factor"), _factor),
    "I": lambda use: use.values["x"],
    **dict.fromkeys(("exp", "abs"), _elementwise),
    "is.na": lambda use: Truths(missing(use.values["x"])),
    "sqrt": _square_root,
    "scale": _scale,
    "relevel": _relevel,
    "ifelse": _ifelse,
    "cut": _cut,
    "poly": _poly,
}
