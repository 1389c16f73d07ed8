"""Expected values are pandas's group means."""

import numpy as np
import pandas as pd
import pytest

from model.exploring.conditional_means import MOST_BINS, conditioning_of
from model.table import Table, number_column, text_column


def numbers(x, y):
    return conditioning_of(Table((number_column("x", x), number_column("y", y))), "x", "y")


@pytest.mark.parametrize("seed", range(8))
def test_means_and_rmse_of_any_cuts(seed):
    random = np.random.default_rng(seed)
    x = random.integers(20, size=200) + 0.0
    y = 1e6 * (seed % 2) + x + random.standard_t(2, 200)
    known = numbers(x, y)
    steps = known.steps(known.cuts(3, tuple(random.integers(-3, 24, 6) + 0.0)))
    fitted = pd.Series(y).groupby(np.digitize(x, steps.cuts)).transform("mean").to_numpy()
    assert known.fitted(steps, np.arange(200)) == pytest.approx(fitted, rel=1e-12)
    assert steps.rmse == pytest.approx(np.sqrt(np.mean((y - fitted) ** 2)), rel=1e-9)
    assert np.isnan(steps.means).tolist() == (steps.counts == 0).tolist()


def test_thousands_of_levels_all_count():
    random = np.random.default_rng(1)
    codes, y = random.integers(3_000, size=9_000), random.normal(size=9_000)
    table = Table((text_column("x", map(str, codes)), number_column("y", y)))
    known = conditioning_of(table, "x", "y")
    fitted = pd.Series(y).groupby(codes).transform("mean")
    assert known.steps(known.cuts(3, ())).rmse == pytest.approx(np.std(y - fitted))


def test_perfect_steps_leave_exactly_nothing():
    known = numbers([1, 2, 3, 4, 5, 6], [0.1, 0.1, 0.1, 0.7, 0.7, 0.7])
    assert known.steps(known.cuts(2, ())).rmse == 0


def test_silly_choices_are_brought_in():
    known = numbers([0, 5, 10], [1, 2, 4])
    assert len(known.cuts(10**9, ())) == MOST_BINS - 1
    assert len(known.cuts(-4, ())) == 0
    assert known.cuts(3, (np.nan, 1e300, 4)).tolist() == [4, 10]
