"""The order in which a sorted table shows its rows."""

import numpy as np

from model.arrays import Floats, Integers
from model.table import Column


def sort_key(column: Column) -> Floats:
    return column.values if column.is_numeric else np.where(column.missing, np.nan, column.values)


def sorted_positions(key: Floats, descending: bool) -> Integers:
    """Ties keep the file's order, and missing values come last either way."""
    missing = np.isnan(key)
    known = np.flatnonzero(~missing)  # One NaN would keep numpy from its vectorised sort.
    values = -key[known] if descending else key[known]
    order = np.argsort(values)
    # Two quick sorts, the second within ties, take a fraction of the time of one stable sort.
    ranked = values[order]
    steps = ranked[1:] != ranked[:-1]
    if not steps.all():
        ranks = np.append(0, np.cumsum(steps)) * len(key)
        order = np.sort(order + ranks) - ranks
    return np.append(known[order], np.flatnonzero(missing))
