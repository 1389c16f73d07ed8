"""Histograms with round edges. Values are sorted once, so other bins cost no pass over the rows."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, inf, log2, log10

import numpy as np

from model.arrays import Floats, Integers, Mask

MOST_BINS = 1_000
ROUND_SIZES = (1, 2, 5, 10)
LADDER_SIZES = (1, 1.5, 2, 2.5, 3, 4, 5, 7.5)


@dataclass(frozen=True, eq=False)
class Ranked:
    """Finite values in ascending order."""

    values: Floats
    positions: Integers | None = None
    """Each value's position in the table, or None if the values aren't rows of it."""
    _selected: list[tuple[Mask, Floats]] = field(default_factory=list, repr=False)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def span(self) -> tuple[float, float]:
        return (float(self.values[0]), float(self.values[-1])) if len(self) else (0.0, 1.0)

    def quantile(self, share: float) -> float:
        """Interpolated between neighbours, as R does by default (type 7)."""
        place = share * (len(self) - 1)
        low, high = self.values[[floor(place), min(floor(place) + 1, len(self) - 1)]]
        return float(low + (high - low) * (place % 1))

    def selected(self, selection: Mask) -> Floats:
        """The values whose rows are selected. The last answer is kept for the next frame."""
        if not self._selected or self._selected[0][0] is not selection:
            self._selected[:] = [(selection, self.values[selection[self.positions]])]
        return self._selected[0][1]


def ranked_of(values: Floats, positions: Integers | None = None) -> Ranked:
    """Leaves out what is missing or infinite."""
    finite = np.isfinite(values)
    if positions is None:
        return Ranked(np.sort(values[finite]))
    if not finite.all():
        values, positions = values[finite], positions[finite]
    order = np.argsort(values)
    return Ranked(values[order], positions[order])


@dataclass(frozen=True, eq=False)
class Histogram:
    """A bin holds its left edge and not its right."""

    ranked: Ranked
    edges: Floats
    starts: Integers
    """For each edge, how many values lie below it."""

    @staticmethod
    def between(ranked: Ranked, edges: Floats) -> "Histogram":
        return Histogram(ranked, edges, np.searchsorted(ranked.values, edges))

    @property
    def counts(self) -> Integers:
        return np.diff(self.starts)

    @property
    def span(self) -> tuple[float, float]:
        """The range to draw, with room beside one or two bars so that they look like bars."""
        room = 2 * (self.edges[1] - self.edges[0]) * (len(self.edges) < 4)
        return float(self.edges[0] - room), float(self.edges[-1] + room)

    def selected_counts(self, selection: Mask) -> Integers:
        return np.diff(np.searchsorted(self.ranked.selected(selection), self.edges))

    def rows(self, bins: Integers) -> Integers:
        """The table positions in these bins."""
        positions = self.ranked.positions
        assert positions is not None
        return np.concatenate([positions[self.starts[at] : self.starts[at + 1]] for at in bins])


def histogram_of(ranked: Ranked, width: float | None = None) -> Histogram:
    return Histogram.between(ranked, round_edges(*ranked.span, width or usual_width(ranked)))


def round_size(size: float) -> float:
    """The nearest of 1, 2 or 5 times a power of ten."""
    power = floor(log10(size))
    nearest = min(ROUND_SIZES, key=lambda each: abs(log10(each) + power - log10(size)))
    return float(f"{nearest}e{power}")


def width_limits(low: float, high: float) -> tuple[float, float]:
    """The narrowest and widest bins worth drawing over a range."""
    size = max(abs(low), abs(high))
    reach = max(high - low or size or 1.0, size * 1e-11, 1e-280)
    return reach / MOST_BINS, reach * 2


def width_ladder(low: float, high: float) -> list[float]:
    """Round widths in ascending order, from about 200 bins over the range to one or two."""
    widest = width_limits(low, high)[1] / 2
    powers = range(floor(log10(widest)) - 3, floor(log10(widest)) + 1)
    widths = (float(f"{size}e{power}") for power in powers for size in LADDER_SIZES)
    return [width for width in widths if widest / 200 <= width <= widest]


def snapped(value: float, step: float) -> float:
    """The nearest multiple of a round step, as a person would type it."""
    exact = Fraction(f"{step:.12g}")
    return float(round(Fraction(value) / exact) * exact)


def usual_step(values: Floats) -> float:
    """The typical gap between neighbouring distinct values, or 0 if they never vary."""
    gaps = np.diff(np.unique(values[:: max(1, len(values) // 5_000)]))
    return float(np.median(gaps)) if len(gaps) else 0.0


def usual_width(ranked: Ranked, span: tuple[float, float] | None = None) -> float:
    """Freedman and Diaconis's rule, rounded, with at least Sturges's bins and about 60 at most.

    `span` is the range to be covered, if that is more than the values' own.
    """
    low, high = span or ranked.span
    narrowest, widest = width_limits(low, high)
    if high == low or not len(ranked):
        return round_size(widest / 20)
    spread = ranked.quantile(0.75) - ranked.quantile(0.25)
    width = min(2 * spread / len(ranked) ** (1 / 3) or inf, (high - low) / (log2(len(ranked)) + 1))
    # Bins narrower than the steps that the values come in would leave false gaps.
    step = min(usual_step(ranked.values), (high - low) / 2)
    return round_size(max(width, (high - low) / 60, step, narrowest))


def round_edges(low: float, high: float, width: float) -> Floats:
    """Multiples of `width` from `low` or below to above `high`. A silly width is brought in."""
    narrowest, widest = width_limits(low, high)
    exact = Fraction(f"{min(width, widest) if width > narrowest else narrowest:.12g}")
    first, last = (floor(Fraction(end) / exact) for end in (low, high))
    # Dividing last makes three bins of 0.1 end at the very number that a file's 0.3 is.
    edges = np.arange(first - 1, last + 3) * float(exact.numerator) / float(exact.denominator)
    start, stop = np.searchsorted(edges, [low, high], "right")
    return edges[start - 1 : stop + 1]
