"""The choices made in the Simulate workspace."""

from dataclasses import dataclass, field
from enum import StrEnum


class Shape(StrEnum):
    STRAIGHT = "straight"
    CURVED = "curved"
    FANNING = "fanning"


@dataclass(frozen=True)
class Truth:
    """y = intercept + slope·x + error, with x spread evenly from 0 to 10."""

    intercept: float = 12.0
    slope: float = 2.0
    noise: float = 5.0
    """The errors' standard deviation."""
    rows: int = 30
    shape: Shape = Shape.STRAIGHT


@dataclass(frozen=True)
class SimulateChoices:
    seed: int = 1
    correlation: float = 0.5
    pairs: int = 500
    cutoff: float = 1.5
    """The extreme x values lie beyond this many standard deviations, on its side of the mean."""
    truth: Truth = field(default_factory=Truth)
    samples: int = 1
    """How many have been drawn from the truth."""
    shown: int | None = None
    """The number of the sample on show; None for the latest."""
    errors: bool = False
    """Whether that sample's unobserved errors are drawn in place of its residuals."""
    level: float = 0.95
    resamples: int | None = None
    shuffles: int | None = None
    """None leaves the number of either to the size of the data."""
