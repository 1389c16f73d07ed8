"""Standard normal pairs with a chosen correlation, to show regression to the mean."""

from dataclasses import dataclass
from functools import lru_cache
from math import nan, sqrt

from model.arrays import Floats, Mask
from model.plotting.cloud import Cloud, cloud_of
from model.simulating.chance import bounded, generator, whole

MOST_PAIRS = 2_000


@dataclass(frozen=True, eq=False)
class Extremes:
    chosen: Mask
    count: int
    x_mean: float
    y_mean: float
    nearer: float
    """The share of them whose y is less extreme than their x: below it, for a high x."""


@dataclass(frozen=True, eq=False)
class RandomPairs:
    correlation: float
    cloud: Cloud

    def beyond(self, cutoff: float) -> Extremes:
        """The pairs whose x is at least as far out as `cutoff`, on its side of 0."""
        side = -1 if cutoff < 0 else 1
        chosen = side * self.cloud.x >= side * cutoff
        x, y = self.cloud.x[chosen], self.cloud.y[chosen]
        if not len(x):
            return Extremes(chosen, 0, nan, nan, nan)
        nearer = float((side * y < side * x).mean())
        return Extremes(chosen, len(x), float(x.mean()), float(y.mean()), nearer)


@lru_cache(maxsize=1)
def random_pairs(seed: int, pairs: int, correlation: float) -> RandomPairs:
    """y = r·x + √(1 − r²)·luck. A seed fixes x and the luck, so points glide as r changes."""
    r = bounded("The correlation", correlation, -1, 1)
    count = whole("The number of pairs", pairs, 2, MOST_PAIRS)
    drawn: Floats = generator(seed).standard_normal((count, 2))
    x, luck = drawn.T.copy()
    return RandomPairs(r, cloud_of(x, r * x + sqrt(1 - r * r) * luck))
