"""What Explore finds, in words and small tables."""

from collections.abc import Callable
from itertools import pairwise
from math import floor, isnan, log10

from model.exploring.conditional_means import Conditioning, Steps
from model.exploring.guessing import Guessing
from model.exploring.pair_grid import PairGrid
from model.exploring.portraits import Batch, Batches, Scatter, Split, Tally
from model.table import Column, Kind
from ui.text.grid import Grid
from ui.text.numbers import MINUS, UNDEFINED, count, date, number, percent, value_text
from ui.text.rows import shortened

NAME_LENGTH = 24
MOST_LISTED = 200


def place_text(value: float, column: Column, spread: float) -> str:
    """A place on a column's scale, with digits enough to tell it from others `spread` away."""
    if isnan(value):
        return UNDEFINED
    if column.kind is Kind.DATE:
        return date(round(value) if spread > 20 else round(value * 86_400) / 86_400)
    crowding = floor(log10(abs(value) / spread)) if value and spread > 0 else 15 * (not spread > 0)
    return number(value, min(max(4, crowding + 3), 15), grouped=abs(value) >= 1e4)


def two_places(value: float) -> str:
    """A correlation, or a place on a standardised scale."""
    return UNDEFINED if isnan(value) else f"{value:z.2f}".replace("-", MINUS)


def _describer(portrait: Batches) -> Callable[[Batch], dict[str, str]]:
    column = portrait.column

    def describe(batch: Batch) -> dict[str, str]:
        figures = batch.summary

        def place(value: float) -> str:
            return place_text(value, column, figures.sd)

        return {
            "Rows": f"{figures.rows:,}",
            "Mean": place(figures.mean),
            "SD (days)" if column.kind is Kind.DATE else "SD": number(figures.sd),
            "Minimum": place(figures.least),
            "Lower quartile": place(figures.lower),
            "Median": place(figures.median),
            "Upper quartile": place(figures.upper),
            "Maximum": place(figures.most),
        }

    return describe


def batch_text(portrait: Batches, batch: Batch) -> str:
    figures = _describer(portrait)(batch)
    return "\n".join([shortened(batch.name), *(f"{k}: {v}" for k, v in figures.items())])


def summary_grid(portrait: Batches) -> Grid:
    """A column of every figure for one or two batches; for more, a row of the main ones."""
    names = [shortened(batch.name, NAME_LENGTH) for batch in portrait.batches]
    figures = [_describer(portrait)(batch) for batch in portrait.batches]
    title = f"Summary of {shortened(portrait.column.name)}"
    by = shortened(portrait.by, NAME_LENGTH) if isinstance(portrait, Split) else ""
    if len(names) <= 2:
        rows = tuple((key, *(each[key] for each in figures)) for key in figures[0])
        return Grid((by, *names), rows, title=title)
    keys = [key for key in figures[0] if key.startswith(("Rows", "Mean", "SD", "Median"))]
    rows = tuple((n, *(each[key] for key in keys)) for n, each in zip(names, figures, strict=True))
    return Grid((by, *keys), rows, title=title)


def tally_grid(tally: Tally) -> Grid:
    within = ["Share"] if tally.within is None else tally.within.names
    header = (tally.across.name, "Rows", *within)
    rows = tuple(
        (shortened(name), f"{counts.sum():,}", *map(percent, shares))
        for name, counts, shares in zip(tally.across.names, tally.counts, tally.shares, strict=True)
    )
    return Grid(tuple(shortened(each, NAME_LENGTH) for each in header), rows, title="Counts")


def cell_text(tally: Tally, cell: int) -> str:
    level, part = divmod(cell, tally.counts.shape[1])
    lines = [f"{shortened(tally.across.name)} = {shortened(tally.across.names[level])}"]
    whole = tally.rows
    if tally.within is not None:
        lines.append(f"{shortened(tally.within.name)} = {shortened(tally.within.names[part])}")
        whole = int(tally.counts[level].sum())
    share = percent(tally.shares[level, part])
    return "\n".join([*lines, f"{tally.counts[level, part]:,} of {count(whole, 'row')} ({share})"])


def scatter_grid(scatter: Scatter) -> Grid:
    lines = (("All", scatter.rows, scatter.correlation), *scatter.by_level)
    rows = tuple((shortened(name), f"{rows:,}", number(r)) for name, rows, r in lines)
    return Grid(("", "Rows", "r"), rows, title="Correlation")


def pairs_grid(grid: PairGrid) -> Grid:
    names = [shortened(name, NAME_LENGTH) for name in grid.names]
    rows = tuple(
        (f"{names[each.second]} by {names[each.first]}", number(each.correlation), f"{each.rows:,}")
        for each in grid.pairs
    )
    return Grid(("Pair", "r", "Rows"), rows, title="Correlations")


def guess_answer(guessing: Guessing, absolute: bool) -> str:
    def place(value: float) -> str:
        return place_text(value, guessing.column, guessing.summary.sd)

    answer = guessing.answer(absolute)
    least = number(guessing.loss(answer, absolute))
    if not absolute:
        return f"The MSE is least, {least}, at the mean, {place(answer)}."
    low, high = guessing.middle_pair
    flat = f" Any guess from {place(low)} to {place(high)} does as well." * (low < high)
    return f"The absolute loss is least, {least}, at the median, {place(answer)}.{flat}"


def bin_names(conditioning: Conditioning, steps: Steps) -> list[str]:
    if conditioning.levels:
        return [shortened(level) for level in conditioning.levels]
    cuts = [value_text(cut, conditioning.x.kind, 12) for cut in steps.cuts.tolist()]
    if not cuts:
        return ["All"]
    under, more = ("before", "later") if conditioning.x.kind is Kind.DATE else ("under", "more")
    inner = [f"{low} to {under} {high}" for low, high in pairwise(cuts)]
    return [f"{under} {cuts[0]}", *inner, f"{cuts[-1]} or {more}"]


def mean_text(conditioning: Conditioning, mean: float) -> str:
    return place_text(mean, conditioning.y, conditioning.rmse)


def steps_grid(conditioning: Conditioning, steps: Steps) -> Grid:
    names = bin_names(conditioning, steps)
    rows = [
        (name, f"{rows:,}", mean_text(conditioning, mean))
        for name, rows, mean in zip(names[:MOST_LISTED], steps.counts, steps.means, strict=False)
    ]
    if rest := len(names) - len(rows):
        rows.append((f"({rest:,} more)", f"{steps.counts[MOST_LISTED:].sum():,}", ""))
    header = (shortened(conditioning.x.name, NAME_LENGTH), "Rows", "Mean")
    return Grid(header, tuple(rows), title=f"Mean of {shortened(conditioning.y.name)}")
