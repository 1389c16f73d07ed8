"""Short lists of rows and names, for the sentences that the mathematics writes."""

from collections.abc import Sequence

from model.arrays import Integers
from model.table import Table

SHOWN = 5


def joined(words: Sequence[str], total: int | None = None) -> str:
    """“a, b and c”, or the first few and how many more."""
    total = len(words) if total is None else total
    shown = [*words[:SHOWN], f"{total - SHOWN:,} more"] if total > SHOWN else list(words)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def quoted(names: Sequence[str]) -> str:
    return joined([f"“{name}”" for name in names[:SHOWN]], len(names))


def rows_text(table: Table, positions: Integers) -> str:
    """“1 row (row 4)” or “12 rows (rows 4, 9, 10, 11, 12 and 7 more)”."""
    noun = "row" if len(positions) == 1 else "rows"
    numbers = [str(number) for number in table.row_numbers(positions[:SHOWN])]
    return f"{len(positions):,} {noun} ({noun} {joined(numbers, len(positions))})"
