"""Cleveland's robust locally weighted regression, with the defaults of R's lowess()."""

from bisect import bisect_left

import numpy as np

from model.arrays import Floats, Integers
from model.progress import checkpoint

SPAN = 2 / 3
ROBUST_PASSES = 3
SPACING = 0.01
"""Of the range of x: the curve is straight between local fits about this far apart."""
MOST_EXACT = 4_000
"""With more points, close neighbours share one distance weight. Every point still counts."""
RUNS = 1_000


def lowess(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The corners of the curve. x and y must be finite."""
    if len(x) < 2:
        return x, y
    order = np.argsort(x)
    x, y = x[order], y[order]
    knots = x[_knots(x)]
    starts = _runs(x)
    lengths = np.diff(starts, append=len(x))
    # In units of the range and about each run's centre, so that no sum cancels or overflows.
    width = float(x[-1] - x[0]) or 1.0
    centres = x[starts] + np.add.reduceat(x - np.repeat(x[starts], lengths), starts) / lengths
    offsets = (x - np.repeat(centres, lengths)) / width
    gaps = (centres - knots[:, None]) / width
    nearness = _tricube(abs(gaps), _reaches(x, knots)[:, None] / width)
    own, weights = y[np.searchsorted(x, knots)], np.ones(len(x))
    for remaining in range(ROBUST_PASSES, -1, -1):
        checkpoint()
        lever = weights * offsets
        sums = [np.add.reduceat(part, starts) for part in (weights, lever, lever * offsets)]
        sums += [np.add.reduceat(part * y, starts) for part in (weights, lever)]
        heights = _local_lines(nearness, gaps, sums, own)
        if not remaining:
            break
        misses = abs(y - np.interp(x, knots, heights))
        limit = 6 * float(np.median(misses))
        if limit <= 1e-7 * misses.mean():
            break
        misses /= limit
        weights = np.where(misses <= 0.999, (1 - np.minimum(misses, 1) ** 2) ** 2, 0.0)
        weights[misses <= 0.001] = 1.0
    return knots, heights


def _knots(x: Floats) -> list[int]:
    """Where to fit: each time, the last point within the spacing, or else the next one."""
    knots, spacing = [0], SPACING * (x[-1] - x[0])
    while (last := x[knots[-1]]) < x[-1]:
        following, beyond = np.searchsorted(x, [last, last + spacing], side="right")
        knots.append(int(max(following, beyond - 1)))
    return knots


def _runs(x: Floats) -> Integers:
    """Where each run of neighbours starts. A run is short both in points and in distance."""
    if len(x) <= MOST_EXACT:
        return np.arange(len(x))
    marks = np.r_[x[:: len(x) // RUNS], np.linspace(x[0], x[-1], RUNS)]
    starts = np.unique([np.searchsorted(x, marks, side=side) for side in ("left", "right")])
    return starts[starts < len(x)]


def _reaches(x: Floats, knots: Floats) -> Floats:
    """The distance from each knot that takes in the span's share of the points."""
    size = max(2, int(SPAN * len(x) + 1e-7))

    def reach(at: float) -> float:
        first = bisect_left(range(len(x) - size), True, key=lambda i: at - x[i] <= x[i + size] - at)
        return float(max(at - x[first], x[first + size - 1] - at))

    return np.array([reach(at) for at in knots.tolist()])


def _tricube(distances: Floats, reaches: Floats) -> Floats:
    shares = np.minimum(distances, reaches) / np.where(reaches > 0, reaches, 1.0)
    shares = 1 - shares * shares * shares
    weights = np.where(distances <= 0.999 * reaches, shares * shares * shares, 0.0)
    return np.where(distances <= 0.001 * reaches, 1.0, weights)


def _local_lines(nearness: Floats, gaps: Floats, sums: list[Floats], own: Floats) -> Floats:
    """Each knot's weighted line at the knot: level if x hardly varies, `own` if nothing weighs."""
    weight, x, xx, y, xy = sums
    total = nearness @ weight
    share = nearness / np.where(total > 0, total, 1.0)[:, None]
    mean_x, mean_y = (share * gaps) @ weight + share @ x, share @ y
    centred = gaps - mean_x[:, None]
    leaning = share * centred
    variance = (leaning * centred) @ weight + 2 * leaning @ x + share @ xx
    slope = (leaning @ y + share @ xy) / np.where(variance > 1e-6, variance, np.inf)
    return np.where(total > 0, mean_y - slope * mean_x, own)
