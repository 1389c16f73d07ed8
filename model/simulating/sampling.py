"""Samples from a known line, and the estimates that they give.

A fit is linear in y, so each sample is boiled down once to a few sums. Changing the true line or
the noise then costs no pass over any sample.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, hypot, sqrt

import numpy as np

from model.arrays import Floats, Mask
from model.choices.simulate import Shape, Truth
from model.lines.line import Line
from model.plotting.cloud import Cloud, cloud_of
from model.progress import checkpoint
from model.regression.distributions import t_critical
from model.simulating.chance import BLOCK, MOST_REPEATS, bounded, checked_level, generator, whole

WIDTH = 10.0
MIDDLE = WIDTH / 2
BEND = 0.8
FEWEST_ROWS, MOST_ROWS = 3, 10_000
LARGEST = 1e9


def checked(truth: Truth) -> Truth:
    bounded("The intercept", truth.intercept, -LARGEST, LARGEST)
    bounded("The slope", truth.slope, -LARGEST, LARGEST)
    bounded("The noise", truth.noise, 0, LARGEST)
    whole("The number of rows", truth.rows, FEWEST_ROWS, MOST_ROWS)
    return truth


def true_line(truth: Truth) -> Line:
    return Line(truth.intercept, truth.slope)


def bend(shape: Shape, x: Floats) -> Floats:
    """A parabola with no mean and no tilt, so the true line stays the best straight one."""
    return (BEND if shape is Shape.CURVED else 0) * ((x - MIDDLE) ** 2 - WIDTH**2 / 12)


def fan(shape: Shape, x: Floats) -> Floats:
    """The errors' SD at x, in units of the noise. Its mean square is 1."""
    return x * (sqrt(3) / WIDTH) if shape is Shape.FANNING else np.ones_like(x)


def true_mean(truth: Truth, x: Floats) -> Floats:
    return true_line(truth).at(x) + bend(truth.shape, x)


def _per_block(rows: int) -> int:
    return max(1, BLOCK // rows)


@lru_cache(maxsize=1)
def _block(seed: int, rows: int, shape: Shape, index: int) -> tuple[Floats, Floats]:
    """x and errors of noise 1, a sample to a row. Drawing more never alters the earlier ones."""
    random, size = generator(seed, index), (_per_block(rows), rows)
    x = random.uniform(0, WIDTH, size)
    return x, random.standard_normal(size) * fan(shape, x)


@dataclass(frozen=True, eq=False)
class Draws:
    """For each sample, the regressions on x of its errors (first) and of the bend (second)."""

    x_spread: Floats
    """Σ (x − x̄)²."""
    heights: Floats
    """At the middle of x's range."""
    slopes: Floats
    squares: Floats
    """2 × 2 sums of products of the two regressions' residuals."""


def draws_of(seed: int, rows: int, shape: Shape, samples: int) -> Draws:
    samples = whole("The number of samples", samples, 1, MOST_REPEATS)
    rows = whole("The number of rows", rows, FEWEST_ROWS, MOST_ROWS)
    blocks, found = ceil(samples / _per_block(rows)), []
    for index in range(blocks):
        checkpoint(index / blocks)
        x, errors = _block(seed, rows, shape, index)
        parts = np.stack([errors, bend(shape, x)], axis=1)
        x_mean, means = x.mean(axis=1, keepdims=True), parts.mean(axis=2)
        x = x - x_mean
        spread = np.vecdot(x, x)
        slopes = np.vecdot(parts, x[:, None]) / spread[:, None]
        parts -= means[..., None] + slopes[..., None] * x[:, None]
        squares = np.vecdot(parts[:, None], parts[:, :, None])
        found.append((spread, means + slopes * (MIDDLE - x_mean), slopes, squares))
    return Draws(*(np.concatenate(each)[:samples] for each in zip(*found, strict=True)))


@dataclass(frozen=True, eq=False)
class Estimates:
    """Each sample's best fit, and the confidence interval for its slope."""

    heights: Floats
    slopes: Floats
    low: Floats
    high: Floats
    covers: Mask

    def __len__(self) -> int:
        return len(self.slopes)

    def line(self, index: int) -> Line:
        return Line(float(self.heights[index]), float(self.slopes[index]), MIDDLE)


def estimates_of(draws: Draws, truth: Truth, level: float) -> Estimates:
    mix, df = np.array([truth.noise, 1.0]), truth.rows - 2
    misses = draws.slopes @ mix
    sse = np.maximum(draws.squares.reshape(-1, 4) @ np.outer(mix, mix).ravel(), 0)
    reach = t_critical(checked_level(level), df) * np.sqrt(sse / df / draws.x_spread)
    slopes, heights = truth.slope + misses, true_line(truth).at(MIDDLE) + draws.heights @ mix
    return Estimates(heights, slopes, slopes - reach, slopes + reach, abs(misses) <= reach)


@dataclass(frozen=True, eq=False)
class Sample:
    cloud: Cloud
    errors: Floats

    def residuals(self, line: Line) -> Floats:
        return self.cloud.y - line.at(self.cloud.x)

    def sizes(self, line: Line) -> tuple[float, float]:
        """The root mean squares of the errors and of a line's residuals."""
        return sqrt(np.mean(self.errors**2)), sqrt(np.mean(self.residuals(line) ** 2))


@lru_cache(maxsize=1)
def sample_of(seed: int, truth: Truth, index: int) -> Sample:
    block, within = divmod(index, _per_block(truth.rows))
    x, errors = (each[within] for each in _block(seed, truth.rows, truth.shape, block))
    errors = truth.noise * errors
    return Sample(cloud_of(x, true_mean(truth, x) + errors), errors)


def likely_y(truth: Truth) -> tuple[float, float]:
    """A range that holds nearly all of any sample."""
    x = np.linspace(0, WIDTH, 21)
    mean, reach = true_mean(truth, x), 3 * truth.noise * fan(truth.shape, x)
    return float((mean - reach).min()), float((mean + reach).max())


def likely_slopes(truth: Truth, estimates: Estimates) -> tuple[float, float]:
    """A range around the true slope that holds every estimate, and seldom grows as more come."""
    scatter = hypot(truth.noise, float(bend(truth.shape, np.linspace(0, WIDTH, 21)).std()))
    typical = scatter / sqrt(truth.rows * WIDTH**2 / 12)
    reach = max(5 * typical, float(abs(estimates.slopes - truth.slope).max()))
    reach = max(reach, abs(truth.slope) * 1e-9) if reach > 1e-12 else max(1, abs(truth.slope) / 10)
    return truth.slope - reach, truth.slope + reach
