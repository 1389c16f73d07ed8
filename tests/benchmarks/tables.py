"""The seeded table `y, x1..x5, g` that the benchmarks share, at any size."""

import getpass
import tempfile
from pathlib import Path

import numpy as np

from model.table import Column, Kind, Table, number_column
from ui.files.atomic import atomic_write

LEVELS = ("a", "b", "c", "d", "e")
SLOPES = (2.0, -1.0, 0.5, 0.25, 0.0)
DECIMALS = 4
_ROWS_PER_WRITE = 100_000


def make_table(rows, seed=0):
    """Normal predictors, a five-level category, and y linear in all of them plus noise."""
    random = np.random.default_rng(seed)
    xs = [random.standard_normal(rows).round(DECIMALS) for _ in SLOPES]
    codes = random.integers(len(LEVELS), size=rows, dtype=np.int32)
    y = 3 + sum(slope * x for slope, x in zip(SLOPES, xs, strict=True)) + 0.3 * codes
    y += random.standard_normal(rows)
    return Table(
        (
            number_column("y", y.round(DECIMALS)),
            *(number_column(f"x{number}", x) for number, x in enumerate(xs, 1)),
            Column("g", Kind.UNORDERED, codes, LEVELS),
        )
    )


def cache_folder():
    """Where files made for benchmarks are kept between runs."""
    folder = Path(tempfile.gettempdir()) / f"plumbline-benchmarks-{getpass.getuser()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def csv_path(rows, seed=0):
    """`make_table(rows, seed)` as a CSV file with exactly the same values, written once."""
    path = cache_folder() / f"table-{rows}-{seed}.csv"
    if path.exists():
        return path
    table = make_table(rows, seed)
    *numbers, group = table.columns
    line = f"%.{DECIMALS}f," * len(numbers) + "%s\n"
    with atomic_write(path) as stream:
        stream.write((",".join(table.names) + "\n").encode())
        for start in range(0, rows, _ROWS_PER_WRITE):
            block = slice(start, start + _ROWS_PER_WRITE)
            cells = [column.values[block].tolist() for column in numbers]
            cells.append([LEVELS[code] for code in group.values[block].tolist()])
            stream.write("".join(line % row for row in zip(*cells, strict=True)).encode())
    return path
