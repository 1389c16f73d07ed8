"""Every pair of a few columns: their correlations, and their points laid out in one grid."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from model.arrays import Floats
from model.errors import PlumblineError
from model.exploring.observed import complete_rows
from model.plotting.binning import Histogram, histogram_of, ranked_of
from model.plotting.cloud import Cloud, cloud_of
from model.plotting.grouping import groups_of
from model.plotting.summaries import correlation
from model.progress import checkpoint
from model.table import Column, Kind, Table

USUAL_COLUMNS = 5
MOST_COLUMNS = 8
MOST_DRAWN = 5_000
MARGIN = 0.07
"""Of a cell's side, left clear around its points."""


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    rows: int
    correlation: float


@dataclass(frozen=True, eq=False)
class PairGrid:
    """Cells are unit squares. Column i runs across from i, and down from −i."""

    names: tuple[str, ...]
    pairs: tuple[Pair, ...]
    """Each uses every row that has both values."""
    histograms: tuple[Histogram, ...]
    cloud: Cloud
    levels: tuple[str, ...]
    rows: int
    drawn: int
    notes: tuple[str, ...]


def can_pair(column: Column) -> bool:
    return column.is_numeric and not column.refusal


def paired_names(table: Table, chosen: tuple[str, ...], x: str, y: str) -> tuple[str, ...]:
    """The chosen columns that the table still has, or else y, x and the first measurements."""

    def usable(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(n for n in dict.fromkeys(names) if n in table and can_pair(table[n]))

    if len(kept := usable(chosen)) > 1:
        return kept[:MOST_COLUMNS]
    others = sorted(table.columns, key=lambda column: column.kind is Kind.BINARY)
    return usable((x, y, *(column.name for column in others)))[:USUAL_COLUMNS]


def _in_cell(values: Floats, histogram: Histogram) -> Floats:
    low, high = histogram.ranked.span
    share = (values - low) / (high - low) if high > low else np.where(values == low, 0.5, np.nan)
    return MARGIN + (1 - 2 * MARGIN) * share


def pair_grid(table: Table, names: tuple[str, ...], colour: str) -> PairGrid:
    if len(names) < 2:
        raise PlumblineError(
            "A pairs grid needs two columns of numbers. If a column's type is wrong, click it on "
            "the left to change it."
        )
    columns = [table[name].values for name in names]
    finite = [np.isfinite(values) for values in columns]
    histograms, pairs = [], []
    notes: list[str] = []
    for name in names:
        checkpoint()
        rows = complete_rows(table, name)
        notes += rows.notes
        histograms.append(histogram_of(ranked_of(rows.numbers(table[name]))))
    used = np.zeros(len(table), np.bool_)
    for first, second in combinations(range(len(names)), 2):
        checkpoint()
        used |= (both := finite[first] & finite[second])
        kept = slice(None) if both.all() else both
        r = correlation(columns[first][kept], columns[second][kept])
        pairs.append(Pair(first, second, int(both.sum()), r))
    if not len(some := np.flatnonzero(used)):
        raise PlumblineError("No row has a value in two of these columns, so there are no pairs.")
    if not all(mask.all() for mask in finite):
        notes.append("Each pair leaves out only the rows that lack one of its own two values.")
    if len(some) > MOST_DRAWN:
        some = np.random.default_rng(0).choice(some, MOST_DRAWN, replace=False)
    placed = [
        _in_cell(values[some], each) for values, each in zip(columns, histograms, strict=True)
    ]
    across = np.concatenate([placed[pair.first] + pair.first for pair in pairs])
    up = np.concatenate([placed[pair.second] - pair.second - 1 for pair in pairs])
    drawn = np.isfinite(across) & np.isfinite(up)
    positions = np.tile(some, len(pairs))[drawn]
    groups, levels = groups_of(table, colour, positions)
    cloud = cloud_of(across[drawn], up[drawn], positions, groups)
    return PairGrid(
        names, (*pairs,), (*histograms,), cloud, levels, int(used.sum()), len(some), (*notes,)
    )
