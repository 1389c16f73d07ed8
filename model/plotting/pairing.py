"""Which two columns a newly opened table shows first."""

import re

import numpy as np

from model.arrays import Floats, Integers
from model.table import Column, Kind, Table

GLIMPSE_ROWS = 2_000
CANDIDATES = 12
IDENTIFIER = re.compile(
    r"(^|[\W_])(id|ref|code|zip|key)$|^(id|index|idx|row|rows?[\W_]?(names?|num\w*)|obs|case|no"
    r"|nr|num|number|subject|participant|unnamed.*|#)\W*$",
    re.IGNORECASE,
)
CAMEL_IDENTIFIER = re.compile(r"[a-z](Id|ID)$")
OUTCOME = re.compile(
    r"(^|[\W_])(price|cost|sales|profit|score|mark|grade|rating|yield|wage|salary|income|spending"
    r"|mpg|response|outcome|target)($|[\W_])",
    re.IGNORECASE,
)


def default_pair(table: Table) -> tuple[str, str]:
    """(x, y): measurements before ids and flags; a date as x; a likely outcome as y.

    A name is empty if the table has too few numeric columns.
    """
    rows = np.unique(np.linspace(0, len(table) - 1, min(len(table), GLIMPSE_ROWS)).astype(np.intp))
    numeric = [column.take(rows) for column in table.columns if column.is_numeric]
    doubt = {column: _doubt(column, rows) for column in numeric if not column.refusal}
    ranked = sorted(doubt, key=doubt.__getitem__)
    if len(ranked) < 2:
        return (ranked[0].name if ranked else ""), ""
    good = [c for c in doubt if doubt[c] <= doubt[ranked[1]]][:CANDIDATES]
    measures = [column for column in good if column.kind is not Kind.DATE] or good
    named = [column for column in measures if OUTCOME.search(column.name)]
    named += [column for column in measures if column.name.lower() == "y"]
    named += [ranked[0]] * (doubt[ranked[0]] < doubt[ranked[1]] and ranked[0] in measures)
    others = [column for column in good if column not in named[:1]]
    x = min(others, key=lambda column: column.kind is not Kind.DATE)
    partners = [column for column in measures if column is not x]
    y = named[0] if named else max(partners, key=lambda column: _interest(x.values, column.values))
    return x.name, y.name


def _doubt(column: Column, positions: Integers) -> int:
    present = column.values[np.isfinite(column.values)]
    distinct = len(np.unique(present))
    if distinct < 2:
        return 5
    if IDENTIFIER.search(column.name) or CAMEL_IDENTIFIER.search(column.name):
        return 4
    if any(np.array_equal(column.values, positions + start) for start in (0, 1)):
        return 3
    if distinct == 2:
        return 2
    return int(len(present) < len(positions) / 4)


def _interest(x: Floats, y: Floats) -> float:
    """The stronger the association the better, short of one column restating the other."""
    both = np.isfinite(x) & np.isfinite(y)
    if both.sum() < 3:
        return -1.0
    with np.errstate(all="ignore"):
        strength = abs(float(np.corrcoef(x[both], y[both])[0, 1]))
    return strength if strength < 0.9999 else 0.0
