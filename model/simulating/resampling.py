"""The slope's uncertainty from the data alone: by resampling rows, and by shuffling y."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.errors import PlumblineError
from model.lines.study import Study
from model.plotting.binning import Ranked, ranked_of
from model.plotting.cloud import Cloud, cloud_of
from model.plotting.summaries import centred
from model.progress import checkpoint
from model.simulating.chance import BLOCK, MOST_REPEATS, checked_level, generator, whole

FEWEST_ROWS = 3
MANY_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Refits:
    """Lines in the order drawn, each with its height at the mean of the data's x."""

    heights: Floats
    slopes: Floats
    ranked: Ranked


@dataclass(frozen=True, eq=False)
class Bootstrap(Refits):
    upright: int
    """Resamples left out because they drew a single value of x, and so have no slope."""

    @property
    def standard_error(self) -> float:
        return float(self.slopes.std(ddof=1))

    def interval(self, level: float) -> tuple[float, float]:
        tail = (1 - checked_level(level)) / 2
        return self.ranked.quantile(tail), self.ranked.quantile(1 - tail)


@dataclass(frozen=True, eq=False)
class Shuffles(Refits):
    as_steep: int
    """How many are at least as steep as the data's slope, either way."""
    first: Cloud

    @property
    def p_value(self) -> float:
        """The data count as one more shuffle, so that p is never 0."""
        return (1 + self.as_steep) / (1 + len(self.slopes))


def usual_repeats(rows: int) -> int:
    """Each refit visits every row, so a long table starts with fewer."""
    return 1_000 if rows <= MANY_ROWS else 100


def _blocks(study: Study, name: str, repeats: int) -> Iterator[int]:
    """How many repeats to do at once, until all are done."""
    repeats, rows = whole(f"The number of {name}", repeats, 10, MOST_REPEATS), study.bowl.rows
    if rows < FEWEST_ROWS:
        raise PlumblineError(f"This needs at least {FEWEST_ROWS} rows, and there are {rows}.")
    at_once = max(1, BLOCK // rows)
    for done in range(0, repeats, at_once):
        checkpoint(done / repeats)
        yield min(at_once, repeats - done)


def _dots(first: Floats, second: Floats) -> Floats:
    """Row by row. BLAS would wake its threads for each, which costs more than the sum."""
    return np.asarray(np.einsum("...i,...i->...", first, second))


def _resampled_sums(random: np.random.Generator, x: Floats, e: Floats, repeats: int) -> Floats:
    """For each resample: its first x, then Σ u, Σ e, Σ u² and Σ u·e, where u is x less that.

    Measuring from a value in the resample keeps digits when it misses a far outlier, and makes
    the sums exactly 0 if it drew only one x. A long table is drawn from a stretch at a time, as
    many rows from each as chance allots it, so that the stretch stays in the processor's cache.
    """
    starts = np.arange(0, len(x), BLOCK)
    lengths = np.minimum(BLOCK, len(x) - starts)
    allotted = random.multinomial(len(x), lengths / len(x))
    sums, origin = np.zeros((5, repeats)), None
    for start, length, draws in zip(starts, lengths, allotted, strict=True):
        picks = random.integers(length, size=(repeats, draws))
        u, residuals = x[start:].take(picks), e[start:].take(picks)
        if origin is None:
            origin = sums[0] = u[:, 0].copy()
        u -= origin[:, None]
        sums[1:] += u.sum(axis=1), residuals.sum(axis=1), _dots(u, u), _dots(u, residuals)
    return sums


def bootstrap_of(study: Study, seed: int, resamples: int) -> Bootstrap:
    """Draws n rows with replacement. Each fit is the best fit plus a fit to its residuals."""
    random, best, rows = generator(seed), study.bowl.best, study.bowl.rows
    residuals = study.fit.residuals * (not study.fit.exact)  # Or rounding would pass for spread.
    origin, u, e, uu, ue = np.hstack(
        [
            _resampled_sums(random, study.cloud.x, residuals, repeats)
            for repeats in _blocks(study, "resamples", resamples)
        ]
    )
    spread = uu - u * u / rows
    if (sloped := spread > 0).sum() < 2:
        raise PlumblineError("Nearly every resample drew one value of x. Ask for more resamples.")
    tilts = (ue - u * e / rows)[sloped] / spread[sloped]
    lifts = e[sloped] / rows + tilts * (best.pivot - origin - u / rows)[sloped]
    slopes = best.slope + tilts
    return Bootstrap(best.height + lifts, slopes, ranked_of(slopes), int((~sloped).sum()))


def shuffles_of(study: Study, seed: int, shuffles: int) -> Shuffles:
    """Pairs each x with a y at random, which leaves both means, and so the pivot, in place."""
    random, bowl = generator(seed), study.bowl
    x, y = centred(study.cloud.x), centred(study.cloud.y)
    weights, found, first = x / (x @ x), [], None
    for repeats in _blocks(study, "shuffles", shuffles):
        shuffled = np.tile(y, (repeats, 1))
        random.permuted(shuffled, axis=1, out=shuffled)
        found.append(_dots(shuffled, weights))
        if first is None:
            first = cloud_of(study.cloud.x, shuffled[0] + bowl.best.height)
    assert first is not None
    slopes = np.concatenate(found)
    # Equal slopes, which tied values make common, must count whichever way they were rounded.
    least = abs(weights @ y) - 1e-12 * bowl.y_sd / bowl.x_sd
    as_steep = int((abs(slopes) >= least).sum())
    heights = np.full(len(slopes), bowl.best.height)
    return Shuffles(heights, slopes, ranked_of(slopes), as_steep, first)
