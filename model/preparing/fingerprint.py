"""Tells whether rows still hold what they held when a step named them by number."""

from hashlib import blake2b

import numpy as np

from model.arrays import Floats
from model.errors import PlumblineError
from model.table import Column, Table


def fingerprint(source: Table, row_numbers: tuple[int, ...]) -> str:
    """Ignores the columns' names and order, and columns in which all of these rows are empty."""
    if row_numbers and not 1 <= min(row_numbers) <= max(row_numbers) <= len(source):
        gone = max(row_numbers) if min(row_numbers) >= 1 else min(row_numbers)
        raise PlumblineError(f"The data have no row {gone}.")
    digests = []
    for column in source.take(np.array(row_numbers, dtype=np.intp) - 1).columns:
        cells = _as_numbers(column)
        if not (gaps := np.isnan(cells)).all():
            # Neither the sign of zero nor the bits of a NaN may matter.
            digests.append(_digest(np.where(gaps, np.nan, cells + 0.0).astype("<f8").tobytes()))
    return _digest(b"".join(sorted(digests))).hex()


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=6).digest()


def _as_numbers(column: Column) -> Floats:
    """A level's code changes when another level appears, so its text is what counts."""
    if column.levels is None:
        return column.values
    codes, places = np.unique(column.values, return_inverse=True)
    numbers = [_level_number(column.levels[code]) if code >= 0 else np.nan for code in codes]
    return np.array(numbers, dtype=np.float64)[places]


def _level_number(level: str) -> float:
    try:
        return float(level)  # One word in another row turns a column of numbers into text.
    except ValueError:
        return float(int.from_bytes(_digest(level.encode("utf-8", "replace"))))
