"""Files of every size and temper. Each has the columns y, x1, x2 and g, and may have more."""

from dataclasses import replace
from functools import partial

import numpy as np

from model.table import Column, Kind, number_column
from tests.benchmarks.tables import cache_folder, csv_path, make_table
from ui.files.csv_writing import write_csv


def _wide(random):
    more = (number_column(f"v{at}", random.standard_normal(1_000).round(4)) for at in range(1_993))
    return [*make_table(1_000).columns, *more]


def _tails_and_ties(random, rows=1_000_000):
    """Cauchy x1 and y with 2% of y missing, and an x2 of seven values that is mostly 0."""
    x1, x2 = random.standard_cauchy(rows), random.poisson(0.3, rows).clip(0, 6)
    y = np.where(random.random(rows) < 0.02, np.nan, x1 + x2 + random.standard_cauchy(rows))
    numbers = {"y": y.round(1), "x1": x1, "x2": x2}
    return [*map(number_column, numbers, numbers.values()), make_table(rows)["g"]]


def _text_and_levels(random, rows=1_000_000):
    """A different remark of about 100 characters in each row, and a category of 5,000 levels."""
    table, levels = make_table(rows), tuple(f"Town {at}" for at in range(5_000))
    remarks = tuple(f"Remark {at}, " + "and so on " * (at % 18) for at in range(rows))
    return [
        *(table[name] for name in ("y", "x1", "x2", "g")),
        replace(table["g"], name="town", stored=random.integers(5_000, size=rows), levels=levels),
        Column("remark", Kind.LABEL, random.permutation(rows), remarks),
    ]


def _written(make):
    path = cache_folder() / f"{make.__name__.strip('_')}.csv"
    if not path.exists():
        write_csv(make(np.random.default_rng(0)), path)
    return path


SHAPES = {
    "100": partial(csv_path, 100),
    "50k": partial(csv_path, 50_000),
    "1M": partial(csv_path, 1_000_000),
    "10M": partial(csv_path, 10_000_000),
    "2000-columns": partial(_written, _wide),
    "1M-tails-ties": partial(_written, _tails_and_ties),
    "1M-text-levels": partial(_written, _text_and_levels),
}
"""For each name, what gives the path of its CSV."""
