"""The rough shape of a column, from a few of its rows."""

import numpy as np

from model.arrays import Floats
from model.table import Column

ROWS = 2_000
BARS = 10


def outline(column: Column) -> Floats:
    """Heights from 0 to 1 of a tiny histogram or bar chart."""
    values = column.take(np.arange(0, len(column), len(column) // ROWS + 1)).values
    if column.is_numeric:
        values = values[np.isfinite(values)] / 4  # So that the range can't overflow.
        span = float(np.ptp(values)) if len(values) else 0.0
        codes = np.minimum((values - values.min()) / span * BARS, BARS - 1) if span else values * 0
    else:
        codes = values[(values >= 0) & (values < BARS)]
    counts = np.bincount(codes.astype(np.intp))
    heights: Floats = counts / max(1, counts.max(initial=0))
    return heights
