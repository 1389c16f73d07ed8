"""Tails of t and F that keep their relative accuracy far out and at any degrees of freedom."""

import math
from functools import lru_cache

_MAX_STEPS = 100_000


def _stirling_rest(x: float) -> float:
    """log Γ(x) less Stirling's leading terms, which would cancel when x is large."""
    if x < 15:
        return math.lgamma(x) - ((x - 0.5) * math.log(x) - x + 0.5 * math.log(math.tau))
    s = 1 / (x * x)
    return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / x


def _log_kernel(a: float, b: float, x: float, y: float) -> float:
    """log(xᵃ·yᵇ / B(a, b)), where y = 1 − x."""
    total, excess = a + b, b * x - a * y

    def log_ratio(share: float, weight: float, gap: float) -> float:
        near = abs(gap) < weight / 2
        return weight * (math.log1p(gap / weight) if near else math.log(share * total / weight))

    rest = _stirling_rest(total) - _stirling_rest(a) - _stirling_rest(b)
    scale = 0.5 * math.log(a * b / total / math.tau)
    return log_ratio(x, a, excess) + log_ratio(y, b, -excess) + scale + rest


def _beta_share(a: float, b: float, x: float, y: float) -> float:
    """The regularised incomplete beta function, by DiDonato and Morris's continued fraction."""
    if x <= 0 or y <= 0:
        return float(x > 0)
    if x * (b + 1) > y * (a + 1):
        return 1 - _beta_share(b, a, y, x)
    lead = a * y - b * x + 1
    fraction = upper = a * lead / (a + 1)
    lower = 0.0
    for m in range(1, _MAX_STEPS):
        middle = a + 2 * m - 1
        above = (a + m - 1) * (a + b + m - 1) * m * (b - m) * x * x / middle**2
        beside = m + m * (b - m) * x / middle + (a + m) * (lead + m * (1 + y)) / (middle + 2)
        lower, upper = 1 / (beside + above * lower), beside + above / upper
        fraction *= upper * lower
        if abs(upper * lower - 1) < 4e-16:
            break
    return math.exp(_log_kernel(a, b, x, y) - math.log(fraction))


def f_tail(statistic: float, df: float, df_residual: float) -> float:
    """P(F > statistic)."""
    if math.isnan(statistic) or df <= 0 or df_residual <= 0:
        return math.nan
    if math.isinf(ratio := max(float(statistic), 0.0) * df / df_residual):
        return 0.0
    return _beta_share(df_residual / 2, df / 2, 1 / (1 + ratio), ratio / (1 + ratio))


def t_tails(statistic: float, df: float) -> float:
    """P(|T| > |statistic|), the two-sided p-value."""
    return f_tail(float(statistic) * float(statistic), 1, df)


@lru_cache(maxsize=256)
def t_critical(level: float, df: float) -> float:
    """The t that leaves `level` between −t and t."""
    if df <= 0:
        return math.nan
    outside = 1 - level
    t = math.sqrt(-2 * math.log(outside))
    # Newton's method on log tail against log t, where a heavy tail is nearly a straight line.
    for _ in range(100 if t > 0 else 0):
        tail, ratio = t_tails(t, df), t * t / df
        slope = 2 * math.exp(_log_kernel(df / 2, 0.5, 1 / (1 + ratio), ratio / (1 + ratio))) / tail
        step = math.log(tail / outside) / slope
        t *= math.exp(step)
        if abs(step) < 1e-10:
            break
    return t
