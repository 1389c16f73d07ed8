"""One or two columns made ready for the plot that their types call for."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from model.arrays import Floats, Integers
from model.errors import PlumblineError
from model.exploring.observed import Levels, complete_rows, is_category, observed
from model.plotting.binning import Histogram, Ranked, ranked_of, usual_step, usual_width
from model.plotting.cloud import Cloud, cloud_of
from model.plotting.grouping import groups_of
from model.plotting.summaries import Summary, correlation, density_of, summary_of
from model.progress import checkpoint
from model.table import Column, Kind, Table

MOST_BARS = 24
MOST_SHARES = 8
"""As many as there are colours."""
MOST_BESIDE = 5
LETTERS_ACROSS = 100


@dataclass(frozen=True, eq=False)
class Batch:
    """The numbers of one column, or of one level's rows."""

    name: str
    ranked: Ranked
    summary: Summary
    density: tuple[Floats, Floats]

    @staticmethod
    def of(name: str, values: Floats, positions: Integers) -> "Batch":
        checkpoint()
        ranked = ranked_of(values, positions)
        summary = summary_of(ranked)
        return Batch(name, ranked, summary, density_of(ranked, summary))


@dataclass(frozen=True, eq=False)
class Portrait:
    rows: int
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Batches(Portrait):
    """Numbers on one scale: several columns, or one column split by a category."""

    column: Column
    batches: tuple[Batch, ...]
    width: float
    """Of the bins that suit them."""

    @property
    def span(self) -> tuple[float, float]:
        summaries = [batch.summary for batch in self.batches]
        return min(each.least for each in summaries), max(each.most for each in summaries)


@dataclass(frozen=True, eq=False)
class Split(Batches):
    by: str
    upright: bool
    """Whether the levels stand along x."""
    outliers: Cloud


@dataclass(frozen=True, eq=False)
class Tally(Portrait):
    """Rows counted by the levels of `across`, and within each by those of `within`."""

    across: Levels
    within: Levels | None
    cells: Histogram

    @property
    def counts(self) -> Integers:
        return self.cells.counts.reshape(len(self.across), -1)

    @property
    def shares(self) -> Floats:
        """Of each level of `across` if there is a `within`, or else of all the rows."""
        totals = self.rows if self.within is None else self.counts.sum(axis=1, keepdims=True)
        return self.counts / totals


@dataclass(frozen=True, eq=False)
class Scatter(Portrait):
    x: Column
    y: Column
    cloud: Cloud
    levels: tuple[str, ...]
    correlation: float
    by_level: tuple[tuple[str, int, float], ...]
    """Each colour's name, rows and correlation."""


def comparable(first: Column, other: Column) -> bool:
    """Whether the two can share a scale."""
    same_unit = (first.kind is Kind.DATE) == (other.kind is Kind.DATE)
    return other is not first and same_unit and not is_category(other) and not other.refusal


def fits_across(levels: Levels) -> bool:
    """Whether the names can be read side by side. If not, the plot lies on its side."""
    return len(levels) * (max(4, *map(len, levels.names)) + 2) <= LETTERS_ACROSS


def jittered(values: Floats, seed: int) -> Floats:
    """Moved at random by up to 0.4 of the usual step between values, so that ties come apart."""
    step = max(usual_step(values), float(np.ptp(values)) / 80) or abs(values[0]) / 20 or 0.5
    return values + np.random.default_rng(seed).uniform(-0.4 * step, 0.4 * step, len(values))


def portrait_of(
    table: Table, x: str, y: str, colour: str, beside: tuple[str, ...], jitter: bool
) -> Portrait:
    columns = [table.usable(name) for name in dict.fromkeys((x, y)) if name]
    if not columns:
        raise PlumblineError("Pick a column on the left. Its type chooses the plot.")
    if len(columns) == 1 and colour in table and colour != columns[0].name:
        columns.insert(0, table.usable(colour))
    categories = [column for column in columns if is_category(column)]
    if len(categories) == len(columns):
        return _tally(table, *columns)
    if categories:
        return _split(table, *columns)
    if len(columns) == 1:
        return _side_by_side(table, columns[0], beside)
    return _scatter(table, columns[0], columns[1], colour, jitter)


def _width(batches: list[Batch]) -> float:
    """The fullest batch's, unless the others lie so far off that its bins wouldn't show."""
    ends = [end for batch in batches for end in batch.ranked.span]
    fullest = max(batches, key=lambda batch: (batch.summary.sd > 0, batch.summary.rows))
    return usual_width(fullest.ranked, (min(ends), max(ends)))


def _side_by_side(table: Table, first: Column, beside: tuple[str, ...]) -> Batches:
    others = [table[name] for name in dict.fromkeys(beside) if name in table]
    batches = []
    notes: list[str] = []
    used = np.zeros(len(table), np.bool_)
    for column in [first, *[other for other in others if comparable(first, other)][:MOST_BESIDE]]:
        rows = (observed if column is first else complete_rows)(table, column.name)
        notes += rows.notes
        used[rows.positions] = True
        if len(rows):
            batches.append(Batch.of(column.name, rows.numbers(column), rows.positions))
    return Batches(int(used.sum()), tuple(notes), first, tuple(batches), _width(batches))


def _split(table: Table, x: Column, y: Column) -> Split:
    rows = observed(table, y.name, x.name)
    category, column = (x, y) if is_category(x) else (y, x)
    levels, values = rows.levels(category).pooled(MOST_BARS), rows.numbers(column)
    upright = category is x and fits_across(levels)
    order = np.argsort(levels.codes.astype(np.uint8), kind="stable")
    parts = (order[start:stop] for start, stop in pairwise([0, *np.cumsum(levels.counts)]))
    batches = [
        Batch.of(name, values[part], rows.positions[part])
        for name, part in zip(levels.names, parts, strict=True)
    ]
    low, high = np.array([batch.summary.whiskers for batch in batches]).T
    far = np.flatnonzero((values < low[levels.codes]) | (values > high[levels.codes]))
    places = (levels.codes[far].astype(np.float64), values[far])
    outliers = cloud_of(places[not upright], places[upright], rows.positions[far])
    notes = rows.notes + levels.notes
    return Split(
        len(rows), notes, column, tuple(batches), _width(batches), category.name, upright, outliers
    )


def _tally(table: Table, first: Column, second: Column | None = None) -> Tally:
    rows = observed(table, *(column.name for column in (second, first) if column is not None))
    across = rows.levels(first).pooled(MOST_BARS)
    within = None if second is None else rows.levels(second).pooled(MOST_SHARES)
    depth = 1 if within is None else len(within)
    codes = across.codes if within is None else across.codes * depth + within.codes
    order = np.argsort(codes.astype(np.uint16), kind="stable")
    ranked = Ranked(codes[order].astype(np.float64), rows.positions[order])
    cells = Histogram.between(ranked, np.arange(len(across) * depth + 1.0))
    notes = rows.notes + across.notes + (() if within is None else within.notes)
    return Tally(len(rows), notes, across, within, cells)


def _scatter(table: Table, x: Column, y: Column, colour: str, jitter: bool) -> Scatter:
    rows = observed(table, y.name, x.name)
    xs, ys = rows.numbers(x), rows.numbers(y)
    groups, levels = groups_of(table, colour, rows.positions)
    by_level = []
    for code, level in enumerate(levels):
        checkpoint()
        if len(own := np.flatnonzero(groups == code)):
            by_level.append((level, len(own), correlation(xs[own], ys[own])))
    r = correlation(xs, ys)
    if jitter:
        xs, ys = jittered(xs, 1), jittered(ys, 2)
    cloud = cloud_of(xs, ys, rows.positions, groups)
    return Scatter(len(rows), rows.notes, x, y, cloud, levels, r, tuple(by_level))
