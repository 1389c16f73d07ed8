"""Against mpmath's incomplete beta function and scipy.stats."""

import math

import mpmath
import pytest
from scipy import stats

from model.regression.distributions import f_tail, t_critical, t_tails

DEGREES = [1, 2, 3, 7, 30, 998, 53_938, 10_000_000]


@pytest.mark.parametrize("df", DEGREES)
def test_t_tails(df):
    for t in (0, 1e-4, 0.3, 1, 1.7, 1.75, 2.5, 8, 25.3, 36, 1e6):
        assert t_tails(-t, df) == pytest.approx(2 * stats.t.sf(t, df), rel=1e-11, abs=1e-305)


@pytest.mark.parametrize(("df", "df_residual"), [(2, 5), (9, 30), (40, 998), (3, 1)])
def test_f_tail_far_out(df, df_residual):
    for f in (0.01, 0.9, 1.1, 3, 40):
        with mpmath.workdps(40):
            x = mpmath.mpf(df_residual) / (df_residual + df * mpmath.mpf(f))
            wanted = float(mpmath.betainc(df_residual / 2, df / 2, 0, x, regularized=True))
        assert f_tail(f, df, df_residual) == pytest.approx(wanted, rel=1e-12, abs=0)


def test_f_tail_with_huge_degrees_of_freedom():
    for f in (0.9, 1, 1.001, 1.3):
        assert f_tail(f, 2000, 1e7) == pytest.approx(stats.f.sf(f, 2000, 1e7), rel=1e-9, abs=0)


@pytest.mark.parametrize("df", DEGREES)
def test_critical_values(df):
    for level in (0.001, 0.5, 0.9, 0.95, 0.999, 1 - 1e-12):
        assert t_critical(level, df) == pytest.approx(stats.t.isf((1 - level) / 2, df), rel=1e-9)


def test_undefined_stays_undefined():
    assert all(map(math.isnan, (t_tails(math.nan, 5), t_tails(1, 0), t_critical(0.95, 0))))
    assert t_tails(1e200, 5) == 0
