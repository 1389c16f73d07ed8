"""One number as the guess for every row, and its loss without a pass over the rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Floats, Integers
from model.errors import PlumblineError
from model.exploring.observed import observed
from model.plotting.binning import Histogram, histogram_of, ranked_of, round_size, snapped
from model.plotting.summaries import Summary, summary_of
from model.table import Column, Table


@dataclass(frozen=True, eq=False)
class Guessing:
    column: Column
    histogram: Histogram
    summary: Summary
    variance: float
    """Over n, which makes it the least MSE."""
    running: Floats
    """Sums of the first 0, 1, 2, … sorted values, each measured from the median."""
    notes: tuple[str, ...]

    def answer(self, absolute: bool) -> float:
        return self.summary.median if absolute else self.summary.mean

    def losses(self, guesses: ArrayLike, absolute: bool) -> Floats:
        """The MSE, var(y) + (μ − ȳ)², or the mean of |y − μ|."""
        guesses, rows = np.asarray(guesses, np.float64), self.summary.rows
        if not absolute:
            return np.asarray(self.variance + (guesses - self.summary.mean) ** 2)
        below = np.searchsorted(self.histogram.ranked.values, guesses)
        tilt = (guesses - self.summary.median) * (2 * below - rows)
        return np.asarray((tilt + self.running[-1] - 2 * self.running[below]) / rows)

    def loss(self, guess: float, absolute: bool) -> float:
        return float(self.losses(guess, absolute))

    @property
    def middle_pair(self) -> tuple[float, float]:
        """Every guess between these has the least absolute loss."""
        values = self.histogram.ranked.values
        return float(values[(len(values) - 1) // 2]), float(values[len(values) // 2])

    @property
    def first_guess(self) -> float:
        """A round number well away from the answer."""
        low, high = self.histogram.span
        ends = (low + share * (high - low) for share in (0.2, 0.8))
        further = max(ends, key=lambda end: abs(end - self.summary.mean))
        return snapped(further, round_size((high - low) / 20))

    def within_reach(self, guess: float) -> bool:
        """Whether its squares can be measured."""
        return abs(guess) <= 1e12 * max(abs(self.summary.least), abs(self.summary.most), 1.0)

    def residuals(self, guess: float, positions: Integers) -> Floats:
        values = self.column.take(positions).values
        return np.where(np.isfinite(values), values - guess, np.nan)


def outcome(table: Table, name: str) -> Column:
    """The column whose mean is wanted, or the reason that it has none."""
    if not name:
        raise PlumblineError("Pick a column of numbers for y on the left.")
    if not (column := table.usable(name)).is_numeric:
        raise PlumblineError(
            f"“{name}” holds categories, which have no mean. Pick a column of numbers for y."
        )
    return column


def guessing_of(table: Table, name: str) -> Guessing:
    column = outcome(table, name)
    rows = observed(table, name)
    ranked = ranked_of(rows.numbers(column), rows.positions)
    summary = summary_of(ranked)
    offsets = ranked.values - summary.median
    running = np.concatenate([[0.0], np.cumsum(offsets)])
    return Guessing(
        column, histogram_of(ranked), summary, float(offsets.var()), running, rows.notes
    )
