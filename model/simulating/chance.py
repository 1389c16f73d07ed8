"""Seeded random numbers, and the limits that every simulation keeps to."""

from math import isfinite

import numpy as np

from model.errors import PlumblineError

LAST_SEED = 2**32 - 1
MOST_REPEATS = 10_000
BLOCK = 32_768
"""Random values at a time: arrays of this size stay in the processor's cache."""


def generator(seed: int, *stream: int) -> np.random.Generator:
    """The same seed and stream give the same numbers; other streams are independent of them."""
    return np.random.default_rng([whole("The seed", seed, 0, LAST_SEED), *stream])


def bounded(name: str, value: float, low: float, high: float) -> float:
    if not (isfinite(value) and low <= value <= high):
        raise PlumblineError(f"{name} must be from {low:,.15g} to {high:,.15g}.")
    return value


def whole(name: str, value: float, low: int, high: int) -> int:
    if not (low <= value <= high and value == int(value)):
        raise PlumblineError(f"{name} must be a whole number from {low:,} to {high:,}.")
    return int(value)


def checked_level(level: float) -> float:
    return bounded("The confidence level", level, 0.5, 0.999)
