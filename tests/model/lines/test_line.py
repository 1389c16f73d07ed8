"""Expected values: exact rational arithmetic, and numpy's polyfit."""

from fractions import Fraction

import numpy as np
import pytest

from model.choices.line import Change
from model.lines.line import Line
from model.lines.study import study_of
from model.lines.what_if import refit, touched
from model.table import Table, number_column


def table_of(x, y):
    return Table((number_column("x", x), number_column("y", y)))


@pytest.mark.parametrize("seed", range(12))
def test_the_constant_time_mse_is_the_direct_one_however_far_x_is_from_zero(seed):
    random = np.random.default_rng(seed)
    offset = 10.0**seed
    x = offset + random.standard_t(3, 60)
    y = 2 * (x - offset) + random.normal(size=60)
    study = study_of(table_of(x, y), "x", "y")
    line = Line(*random.normal(size=2), offset)
    height, slope, pivot = map(Fraction, (line.height, line.slope, line.pivot))
    misses = [
        Fraction(b) - height - slope * (Fraction(a) - pivot) for a, b in zip(x, y, strict=True)
    ]
    # The mean of x is itself a float, and no sharper than x.
    direct = float(sum(m * m for m in misses) / 60)
    assert study.bowl.mse(line) == pytest.approx(direct, rel=1e-12 + 1e-16 * offset)
    assert study.reach(line) >= float(max(map(abs, misses))) * (1 - 1e-4)
    assert study.bowl.correlation == pytest.approx(np.corrcoef(x - offset, y)[0, 1])


@pytest.mark.parametrize("seed", range(8))
def test_a_what_if_refit_equals_a_fresh_fit(seed):
    random = np.random.default_rng(seed)
    x, y = random.normal(1e6, 1, 30), random.normal(size=30)
    x[2] = np.nan
    table = table_of(x, y).take(np.arange(1, 30))
    study = study_of(table, "x", "y")
    changes = (Change(5, 1e6 + 4, 3), Change(9, 0, 0, removed=True), Change(0, 1e6 - 2, -7))
    line = refit(study, touched(study, table, changes), changes)
    xs = np.r_[np.delete(x, [0, 2, 4, 8]) - 1e6, 4, -2]
    ys = np.r_[np.delete(y, [0, 2, 4, 8]), 3, -7]
    assert (line.slope, line.at(1e6)) == pytest.approx(np.polyfit(xs, ys, 1))


def test_a_what_if_that_leaves_one_x_has_no_line():
    table = table_of([1, 1, 5], [1, 2, 3])
    study, changes = study_of(table, "x", "y"), (Change(3, 0, 0, removed=True),)
    assert refit(study, touched(study, table, changes), changes) is None
