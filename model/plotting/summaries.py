"""A column of numbers in a few figures, as a box, and as a smooth density."""

from dataclasses import dataclass
from math import ceil, nan

import numpy as np

from model.arrays import Floats
from model.plotting.binning import Ranked

WHISKER = 1.5
DENSITY_POINTS = 512


@dataclass(frozen=True)
class Summary:
    rows: int
    mean: float
    sd: float
    """Over n − 1."""
    least: float
    lower: float
    median: float
    upper: float
    most: float
    whiskers: tuple[float, float]
    """The furthest values within 1.5 box lengths of the box."""


def summary_of(ranked: Ranked) -> Summary:
    values = ranked.values
    lower, median, upper = (ranked.quantile(share) for share in (0.25, 0.5, 0.75))
    reach = WHISKER * (upper - lower)
    first = np.searchsorted(values, lower - reach)
    last = np.searchsorted(values, upper + reach, "right") - 1
    # Measured from the median, a constant's mean is itself and its spread exactly 0.
    offsets = values - median
    return Summary(
        len(values),
        median + float(offsets.mean()),
        float(offsets.std(ddof=1)) if len(values) > 1 else nan,
        float(values[0]),
        lower,
        median,
        upper,
        float(values[-1]),
        (min(lower, float(values[first])), max(upper, float(values[last]))),
    )


def centred(values: Floats) -> Floats:
    """Values less their mean, which are exactly 0 for a constant."""
    offsets: Floats = values - values[0]
    offsets -= offsets.mean()
    return offsets


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's r, or NaN if either never varies."""
    if len(x) < 2:
        return nan
    x, y = centred(x), centred(y)
    size = float(np.sqrt(x @ x) * np.sqrt(y @ y))
    return max(-1.0, min(1.0, float(x @ y) / size)) if size else nan


def bandwidth(summary: Summary) -> float:
    """Silverman's rule, as R's bw.nrd0. It is 0 for values that never vary."""
    if summary.least == summary.most:
        return 0.0
    spread = min(summary.sd, (summary.upper - summary.lower) / 1.34) or summary.sd
    return float(0.9 * spread * summary.rows**-0.2)


def density_of(ranked: Ranked, summary: Summary) -> tuple[Floats, Floats]:
    """Places and heights of a Gaussian kernel density; none for values that never vary."""
    if not (width := bandwidth(summary)):
        return np.empty(0), np.empty(0)
    reach = summary.most - summary.least
    width = max(width, reach / DENSITY_POINTS)  # A far outlier leaves the grid no finer than this.
    step = (reach + 6 * width) / (DENSITY_POINTS - 1)
    # Each value is shared between the two grid points beside it.
    place = (ranked.values - summary.least + 3 * width) / step
    below = place.astype(np.intp)
    mass = np.bincount(below, 1 - (place - below), DENSITY_POINTS)
    mass += np.bincount(below + 1, place - below, DENSITY_POINTS)
    half = ceil(5 * width / step)
    kernel = np.exp(-0.5 * (np.arange(-half, half + 1) * step / width) ** 2)
    heights = np.convolve(mass, kernel / kernel.sum())[half:][:DENSITY_POINTS]
    places = summary.least - 3 * width + step * np.arange(DENSITY_POINTS)
    return places, heights / (summary.rows * step)
