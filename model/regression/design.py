"""The design matrix: R's columns and names, built a block of rows at a time and never held whole.

A block has a row for each coefficient and a column for each row of data, so each is contiguous.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers
from model.errors import PlumblineError
from model.progress import checkpoint
from model.regression.double_length import Pair
from model.regression.formula import MAX_COEFFICIENTS, Formula, Term
from model.regression.polynomials import polynomial_contrasts
from model.regression.variables import Variable

INTERCEPT = "(Intercept)"
MAX_ORDERED_LEVELS = 95
_BLOCK_CELLS = 100_000

Values = Mapping[str, NDArray[Any]]
"""Each variable's numbers or codes, by its label."""
Rows = slice | Integers


class Part(NamedTuple):
    """One variable's share in a coefficient."""

    variable: Variable
    level: str | None = None
    """The level that it marks, for a category."""
    degree: int = 0
    """For poly() and for an ordered category."""
    contrasted: bool = False
    """Whether the level is measured from the reference level."""

    @property
    def name(self) -> str:
        if self.level is not None:
            return self.variable.label + self.level
        if self.variable.ordered:
            suffix = f".{'LQC'[self.degree - 1]}" if self.degree < 4 else f"^{self.degree}"
            return self.variable.label + suffix
        return self.variable.label + (str(self.degree) if self.variable.degree > 1 else "")


class Coefficient(NamedTuple):
    name: str
    term: Term
    parts: tuple[Part, ...]
    """Empty for the intercept."""


@dataclass(frozen=True, eq=False)
class Coding:
    """How one variable becomes columns within one term."""

    variable: Variable
    contrasted: bool

    @property
    def width(self) -> int:
        levels = self.variable.levels
        return max(self.variable.degree, 1) if levels is None else len(levels) - self.contrasted

    @property
    def parts(self) -> list[Part]:
        variable = self.variable
        if variable.degree or (variable.ordered and self.contrasted):
            return [Part(variable, degree=degree + 1) for degree in range(self.width)]
        if variable.levels is None:
            return [Part(variable)]
        levels = variable.levels[self.contrasted :]
        return [Part(variable, level, contrasted=self.contrasted) for level in levels]

    @cached_property
    def _contrasts(self) -> Floats:
        return polynomial_contrasts(self.width + 1)

    def columns(self, values: NDArray[Any]) -> NDArray[Any]:
        variable = self.variable
        if variable.levels is not None:
            if variable.ordered and self.contrasted:
                return self._contrasts.take(values, axis=1)
            marked = np.arange(self.contrasted, len(variable.levels)).astype(values.dtype)
            return np.asarray(marked[:, None] == values)
        if variable.recurrence:
            return variable.recurrence.at(values)
        if variable.degree:
            return np.cumprod(np.broadcast_to(values, (variable.degree, len(values))), axis=0)
        return values[None]

    def exact_columns(self, values: NDArray[Any], errors: Floats | None) -> Pair:
        if errors is None or self.variable.recurrence:
            return Pair.of(self.columns(values).astype(np.float64))
        powers = [Pair(values, errors)]
        while len(powers) < self.width:
            powers.append(powers[-1] * powers[0])
        return Pair(np.array([x.high for x in powers]), np.array([x.low for x in powers]))


def _codings(formula: Formula, variables: Mapping[str, Variable]) -> Iterator[tuple[Coding, ...]]:
    """R's rule: a category loses a level if an earlier term covers the rest of this one."""
    needs_constant = not formula.intercept
    earlier: list[set[str]] = [set()]
    for term in formula.terms:
        codings = []
        for label in term:
            contrasted = False
            if variables[label].levels is not None:
                rest = set(term) - {label}
                contrasted = not needs_constant and any(rest <= other for other in earlier)
                needs_constant = False
            codings.append(Coding(variables[label], contrasted))
        earlier.append(set(term))
        yield tuple(codings)


class Design:
    def __init__(
        self, formula: Formula, variables: Mapping[str, Variable], learned: dict[str, Any]
    ) -> None:
        self.formula, self.variables, self.learned = formula, variables, learned
        self.codings = tuple(_codings(formula, variables))
        sizes = (math.prod(coding.width for coding in term) for term in self.codings)
        self.width = formula.intercept + sum(sizes)
        if self.width > MAX_COEFFICIENTS:
            raise PlumblineError(
                f"This model would have {self.width:,} coefficients, and the limit is "
                f"{MAX_COEFFICIENTS:,}.{self.widest()}"
            )
        for variable in variables.values():
            if variable.ordered and len(variable.levels or ()) > MAX_ORDERED_LEVELS:
                raise PlumblineError(
                    f"“{variable.label}” has more than {MAX_ORDERED_LEVELS} ordered levels. "
                    "Make it an unordered category, or merge some levels."
                )

    def widest(self) -> str:
        """A sentence, with a leading space, that names the category with the most levels."""
        counts = {label: len(v.levels) for label, v in self.variables.items() if v.levels}
        label = max(counts, key=lambda label: counts[label], default="")
        return f" “{label}” has {counts[label]:,} levels." if counts else ""

    @cached_property
    def coefficients(self) -> tuple[Coefficient, ...]:
        found = [Coefficient(INTERCEPT, (), ())] if self.formula.intercept else []
        for term, codings in zip(self.formula.terms, self.codings, strict=True):
            # As in R, the first variable's levels run fastest.
            for backwards in product(*(coding.parts for coding in reversed(codings))):
                parts = backwards[::-1]
                found.append(Coefficient(":".join(part.name for part in parts), term, parts))
        return tuple(found)

    def fill(self, out: Floats, values: Values, rows: Rows, centres: Floats) -> None:
        """Writes each column, less its centre, into the first `width` rows of `out`."""
        at = int(self.formula.intercept)
        out[:at] = 1
        for codings in self.codings:
            factors = (c.columns(values[c.variable.label][rows]) for c in codings)
            columns = reduce(lambda a, b: (b[:, None] * a).reshape(-1, out.shape[1]), factors)
            place = slice(at, at := at + len(columns))
            if columns.dtype == bool:
                out[place] = columns
                columns = out[place]
            np.subtract(columns, centres[place, None], out=out[place])

    def exact_block(self, values: Values, errors: Values, rows: Rows, out: Pair) -> Pair:
        """The same with twice the digits, given each numeric variable's rounding errors."""
        at, length = int(self.formula.intercept), out.high.shape[1]
        out.high[:at], out.low[:at] = 1, 0

        def factor(coding: Coding) -> Pair:
            label = coding.variable.label
            error = errors[label][rows] if label in errors else None
            return coding.exact_columns(values[label][rows], error)

        def crossed(first: Pair, second: Pair) -> Pair:
            both = second[:, None] * first
            return Pair(both.high.reshape(-1, length), both.low.reshape(-1, length))

        for codings in self.codings:
            columns = reduce(crossed, map(factor, codings))
            end = at + len(columns.high)
            out.high[at:end], out.low[at:end], at = columns.high, columns.low, end
        return out


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Blocks that fit in the processor's cache, yet keep BLAS busy when the model is wide."""
    step = min(max(_BLOCK_CELLS // (width + 1), 1024, 2 * width), 16_384)
    for start in range(0, rows, step):
        checkpoint(start / rows)
        yield slice(start, min(start + step, rows))
