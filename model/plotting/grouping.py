"""Rows split by a category, for colouring."""

import numpy as np

from model.arrays import Integers
from model.table import Column, Kind, Table

MOST_COLOURS = 16


def can_colour(column: Column) -> bool:
    if column.levels is None:
        return column.kind is Kind.BINARY
    return 1 < len(column.levels) <= MOST_COLOURS and not column.refusal


def groups_of(
    table: Table, name: str, positions: Integers
) -> tuple[Integers | None, tuple[str, ...]]:
    """Each position's group (−1 if missing) and the groups' names; None if `name` can't colour."""
    if name not in table or not can_colour(column := table[name]):
        return None, ()
    values = column.values[positions]
    if column.levels is not None:
        return values, column.levels
    distinct = np.unique(values[~np.isnan(values)])
    codes = np.where(np.isnan(values), -1, np.searchsorted(distinct, values))
    return codes, tuple(f"{name} = {value:g}" for value in distinct)
