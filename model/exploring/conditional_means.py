"""The mean of y in each bin or category of x. Moving a cut costs no pass over the rows."""

from dataclasses import dataclass
from math import floor, isfinite, log10, sqrt

import numpy as np

from model.arrays import Floats, Integers
from model.errors import PlumblineError
from model.exploring.guessing import outcome
from model.exploring.observed import is_category, observed
from model.lines.line import Bowl
from model.lines.study import study_of
from model.plotting.binning import snapped
from model.plotting.cloud import Cloud, cloud_of
from model.plotting.summaries import centred
from model.progress import checkpoint
from model.table import Column, Table

MOST_BINS = 30
MOST_LEVELS = 10_000
STRIP = 0.3
"""How far a level's points are spread to each side of its place."""


@dataclass(frozen=True, eq=False)
class Steps:
    """A bin holds its left cut and not its right. An empty one has no mean."""

    cuts: Floats
    counts: Integers
    means: Floats
    rmse: float

    def bin_of(self, x: Floats) -> Integers:
        return np.searchsorted(self.cuts, x, "right")

    def at(self, x: Floats) -> Floats:
        return self.means[self.bin_of(x)]


@dataclass(frozen=True, eq=False)
class Conditioning:
    x: Column
    y: Column
    levels: tuple[str, ...]
    """If x is a category, whose levels stand at 0, 1, 2, …"""
    cloud: Cloud
    places: Floats
    """Where each of the table's rows stands along x; NaN if it is left out."""
    ascending: Floats
    running: Floats
    """Sums of y − ȳ over the first 0, 1, 2, … rows in order of x."""
    mean: float
    variance: float
    bowl: Bowl | None
    """None if x can't carry a line."""
    notes: tuple[str, ...]

    @property
    def rmse(self) -> float:
        """Of the overall mean."""
        return sqrt(self.variance)

    def cuts(self, bins: int, dragged: tuple[float, ...]) -> Floats:
        """Between the levels, or where the user put them, or evenly at fairly round numbers."""
        low, high = self.cloud.x_range
        if self.levels:
            return np.arange(1, len(self.levels), dtype=np.float64) - 0.5
        if kept := [cut for cut in dragged[: MOST_BINS - 1] if isfinite(cut)]:
            return np.sort(kept).clip(low, high)
        bins = min(max(bins, 1), MOST_BINS) if high > low else 1
        step = 10.0 ** (floor(log10((high - low) / bins or 1)) - 1)
        return np.array([snapped(cut, step) for cut in np.linspace(low, high, bins + 1)[1:-1]])

    def steps(self, cuts: Floats) -> Steps:
        """MSE = var(y) − Σ share of rows in a bin × (its mean − ȳ)²."""
        rows = len(self.ascending)
        starts = np.concatenate([[0], np.searchsorted(self.ascending, cuts), [rows]])
        counts, sums = np.diff(starts), np.diff(self.running[starts])
        lifts = sums / np.where(counts, counts, np.nan)
        mse = self.variance - float(np.nansum(sums * lifts)) / rows
        rmse = sqrt(mse) if mse > 1e-13 * self.variance else 0.0  # Less is rounding error.
        return Steps(cuts, counts, self.mean + lifts, rmse)

    def fitted(self, steps: Steps, positions: Integers) -> Floats:
        places = self.places[positions]
        return np.where(np.isnan(places), np.nan, steps.at(places))

    def residuals(self, steps: Steps, positions: Integers) -> Floats:
        return np.asarray(self.y.take(positions).values - self.fitted(steps, positions))


def conditioning_of(table: Table, x: str, y: str) -> Conditioning:
    y_column = outcome(table, y)
    if not x:
        raise PlumblineError("Pick a column for x on the left: numbers to cut, or a category.")
    rows, x_column = observed(table, y, x), table[x]
    ys, bowl = rows.numbers(y_column), None
    levels: tuple[str, ...] = ()
    if is_category(x_column):
        category = rows.levels(x_column)
        if len(category) > MOST_LEVELS:
            raise PlumblineError(
                f"“{x}” has {len(category):,} levels, and this view takes up to {MOST_LEVELS:,}. "
                "Pick another column for x."
            )
        levels, xs = category.names, category.codes.astype(np.float64)
        spread = np.random.default_rng(0).uniform(-STRIP, STRIP, len(xs))
        cloud = cloud_of(xs + spread, ys, rows.positions)
    elif np.ptp(xs := rows.numbers(x_column)):
        study = study_of(table, x, y)
        cloud, bowl = study.cloud, study.bowl
    else:
        cloud = cloud_of(xs, ys, rows.positions)
    checkpoint()
    order, offsets = np.argsort(xs), centred(ys)
    places = xs
    if len(rows) < len(table):
        places = np.full(len(table), np.nan)
        places[rows.positions] = xs
    running = np.concatenate([[0.0], np.cumsum(offsets[order])])
    mean, variance = float(ys[0] - offsets[0]), float(offsets @ offsets) / len(ys)
    return Conditioning(
        x_column,
        y_column,
        levels,
        cloud,
        places,
        xs[order],
        running,
        mean,
        variance,
        bowl,
        rows.notes,
    )
