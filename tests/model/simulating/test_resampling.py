from collections import Counter
from contextvars import Context
from itertools import permutations, product

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from model.errors import PlumblineError
from model.lines.study import study_of
from model.progress import CancelledError, watcher
from model.simulating.chance import BLOCK
from model.simulating.resampling import bootstrap_of, shuffles_of
from model.table import Table, number_column


def study(x, y):
    return study_of(Table((number_column("x", x), number_column("y", y))), "x", "y")


@pytest.mark.parametrize("x", [[0.1, 0.2, 0.7, 0.7], [1.7e9, 1.7e9 + 1, 1.7e9 + 5, 1.7e9 + 9]])
def test_resamples_come_as_often_as_all_256_say_with_scipys_slopes(x):
    x, y = np.array(x), np.array([3.0, 1.0, 8.0, 5.5])
    picks = [list(pick) for pick in product(range(4), repeat=4) if np.ptp(x[list(pick)])]
    fits = [stats.linregress(x[pick] - x[0], y[pick]) for pick in picks]
    middle = (x - x[0]).mean()
    expected = Counter(round(fit.slope + np.pi, 5) for fit in fits)
    found = bootstrap_of(study(x, y), 1, 10_000)
    seen = Counter((found.slopes + np.pi).round(5).tolist())
    assert seen.keys() == expected.keys()
    share = len(found.slopes) / len(picks)
    test = stats.chisquare([seen[key] for key in expected], [n * share for n in expected.values()])
    assert test.pvalue > 0.001
    assert found.upright / 10_000 == pytest.approx(1 - len(picks) / 256, abs=0.01)
    heights = np.array([fit.intercept + fit.slope * middle for fit in fits])
    assert abs(found.heights[:200, None] - heights).min(axis=1).max() < 1e-5


def test_a_resample_that_misses_a_far_outlier_keeps_its_digits():
    found = bootstrap_of(study([1, 2, 3, 4, 1e9], [3, 6, 9, 12, 0]), 1, 1_000)
    assert found.slopes.max() == pytest.approx(3, rel=1e-9)


@pytest.mark.parametrize(("rows", "resamples"), [(500, 4_000), (2 * BLOCK + 3, 400)])
def test_the_standard_error_is_near_statsmodels_hc0(rows, resamples):
    random = np.random.default_rng(2)
    x = np.sort(random.uniform(size=rows))
    y = x + x**2 * random.normal(size=rows)
    expected = sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC0")
    found = bootstrap_of(study(x, y), 1, resamples)
    assert found.standard_error == pytest.approx(expected.bse[1], rel=2.5 / resamples**0.5)
    assert found.interval(0.9) == pytest.approx(np.quantile(found.slopes, [0.05, 0.95]))
    assert found.slopes.mean() == pytest.approx(expected.params[1], abs=0.2 * expected.bse[1])


def test_the_shuffle_p_is_near_the_exact_one_with_ties():
    x, y = np.array([1, 1, 2, 3, 3, 5]), np.array([1, 3, 1, 3, 7, 3])
    steepness = [abs(6 * x @ order - x.sum() * y.sum()) for order in permutations(y)]
    exact = np.mean(np.array(steepness) >= steepness[0])
    found = shuffles_of(study(x / 10, y / 10), 1, 10_000)
    assert found.p_value == pytest.approx(exact, abs=0.015)
    assert sorted(found.first.y) == pytest.approx(sorted(y / 10))


def test_p_is_never_0_and_is_1_for_a_flat_line():
    assert shuffles_of(study(range(50), range(50)), 1, 100).p_value == 1 / 101
    assert shuffles_of(study(range(50), [0.1] * 50), 1, 100).p_value == 1
    assert shuffles_of(study([0.1, 0.2, 0.3], [0.7, 0.1, 0.7]), 1, 100).p_value == 1


@pytest.mark.parametrize("run", [bootstrap_of, shuffles_of])
def test_runs_repeat_refuse_and_cancel(run):
    data = study(range(500), np.arange(500) % 7)
    assert run(data, 4, 100).slopes.tolist() == run(data, 4, 100).slopes.tolist()
    assert run(data, 4, 100).slopes.tolist() != run(data, 5, 100).slopes.tolist()
    with pytest.raises(PlumblineError, match="from 10 to 10,000"):
        run(data, 1, 10**9)
    with pytest.raises(PlumblineError, match="at least 3 rows"):
        run(study([1, 2], [3, 5]), 1, 100)

    def stop(fraction):
        if fraction and fraction > 0.1:
            raise CancelledError

    context = Context()
    context.run(watcher.set, stop)
    with pytest.raises(CancelledError):
        context.run(run, data, 1, 10_000)
