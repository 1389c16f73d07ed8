"""Calendar dates as days since 1970-01-01, a whole column at a time."""

import numpy as np

from model.arrays import Floats


def days_since_epoch(year: Floats, month: Floats, day: Floats) -> Floats:
    """NaN where there is no such date."""
    valid = (year >= 1) & (year <= 9999) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(valid, (year - 1970) * 12 + month - 1, 0).astype(np.int64)
    if not len(months):
        return np.empty(0)
    first = months.min()
    span = np.arange(first, months.max() + 2).astype("datetime64[M]")
    starts = span.astype("datetime64[D]").astype(np.float64)
    days = starts[months - first] + day - 1
    return np.where(valid & (days < starts[months - first + 1]), days, np.nan)


def compact_dates(numbers: Floats) -> Floats | None:
    """Numbers such as 20240131 as days, if every one that is there spells a date."""
    known = ~np.isnan(numbers)
    present = numbers[known]
    if not len(present) or present.min() < 1e7 or present.max() >= 3e7 or (present % 1).any():
        return None
    days = days_since_epoch(numbers // 10_000, numbers // 100 % 100, numbers % 100)
    return None if np.isnan(days[known]).any() else days
