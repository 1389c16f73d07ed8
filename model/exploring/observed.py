"""The rows that have a value in each of some columns, and those values as numbers or levels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers
from model.errors import PlumblineError
from model.expression.evaluation import column_notes
from model.listing import quoted
from model.regression.frame import Sieve, gaps
from model.table import Column, Kind, Table

LARGEST = 1e100
"""Past this, or below its inverse, squares leave the range of a float."""


@dataclass(frozen=True, eq=False)
class Levels:
    """A category with only the levels that occur."""

    name: str
    names: tuple[str, ...]
    codes: Integers
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.names)

    @property
    def counts(self) -> Integers:
        return np.bincount(self.codes, minlength=len(self))

    def pooled(self, most: int) -> "Levels":
        """At most this many levels, the last of which gathers the rarest."""
        if len(self) <= most:
            return self
        kept = np.sort(np.argsort(-self.counts, kind="stable")[: most - 1])
        recoded = np.full(len(self), most - 1)
        recoded[kept] = np.arange(most - 1)
        rest = len(self) - len(kept)
        names = (*(self.names[code] for code in kept), f"({rest:,} others)")
        note = f"“{self.name}” has {len(self):,} levels, so the {rest:,} rarest are drawn as one."
        return Levels(self.name, names, recoded[self.codes], (note,))


@dataclass(frozen=True, eq=False)
class Observed:
    positions: Integers
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.positions)

    def _values(self, column: Column) -> NDArray[Any]:
        return column.values if len(self) == len(column) else column.values[self.positions]

    def numbers(self, column: Column) -> Floats:
        values = self._values(column)
        size = max(values.max(initial=0), -values.min(initial=0))
        if size and not 1 / LARGEST < size < LARGEST:
            extreme = "large" if size > 1 else "small"
            raise PlumblineError(
                f"The values of “{column.name}” are too {extreme} to work with. Change their unit."
            )
        return values

    def levels(self, column: Column) -> Levels:
        values = self._values(column)
        if column.levels is None:
            distinct = np.unique(values)
            names = tuple(f"{value:.15g}" for value in distinct)
            return Levels(column.name, names, np.searchsorted(distinct, values))
        seen = np.bincount(values, minlength=len(column.levels)) > 0
        names = tuple(column.levels[code] for code in np.flatnonzero(seen).tolist())
        return Levels(column.name, names, (np.cumsum(seen) - 1)[values])


def is_category(column: Column) -> bool:
    return not column.is_numeric or column.kind is Kind.BINARY


def complete_rows(table: Table, *names: str) -> Observed:
    """Says which rows are left out, and why, in the words that a fit uses."""
    sieve = Sieve(table, list(column_notes(names, table)))
    for name in names:
        if (rows := gaps(values := table.usable(name).values)) is not None:
            sieve.leave_out_gaps(name, values, rows)
    positions = np.arange(len(table)) if sieve.out is None else np.flatnonzero(~sieve.out)
    return Observed(positions, tuple(sieve.notes))


def observed(table: Table, *names: str) -> Observed:
    """`complete_rows`, of which there must be some."""
    if not len(table):
        raise PlumblineError("There are no rows to show. If a filter left them out, remove it.")
    if not len(rows := complete_rows(table, *names)):
        both = "both " * (len(set(names)) == 2)
        raise PlumblineError(
            f"No row has a finite value for {both}{quoted(list(dict.fromkeys(names)))}. "
            "Pick another column on the left."
        )
    return rows
