"""The order in which a sorted table shows its rows."""

import numpy as np

from model.arrays import Floats, Integers
from model.table import Column


def sort_key(column: Column) -> Floats:
    return column.values if column.is_numeric else np.where(column.missing, np.nan, column.values)


def sorted_positions(key: Floats, descending: bool) -> Integers:
    """Ties keep the file's order, and missing values come last either way."""
    return np.argsort(-key if descending else key, kind="stable")
