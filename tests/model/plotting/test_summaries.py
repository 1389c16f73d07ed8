import numpy as np
import pytest
from scipy import stats

from model.plotting.binning import ranked_of
from model.plotting.summaries import bandwidth, correlation, density_of, summary_of

RANDOM = np.random.default_rng(6)


def test_the_box_matches_r():
    # quantile(x), boxplot.stats(x)$stats[c(1, 5)], sd(x) and bw.nrd0(x) in R 4.2.2.
    summary = summary_of(ranked_of(np.array([1, 2, 4, 5, 7, 8, 9, 10, 40.0])))
    assert (summary.lower, summary.median, summary.upper) == (4, 7, 9)
    assert summary.whiskers == (1, 10)
    assert summary.sd == pytest.approx(11.822765234)
    assert bandwidth(summary) == pytest.approx(2.164009752)


@pytest.mark.parametrize("rows", [2, 30, 3_000])
def test_the_density_matches_scipy(rows):
    values = RANDOM.gamma(3, size=rows)
    summary = summary_of(ranked := ranked_of(values))
    places, heights = density_of(ranked, summary)
    expected = stats.gaussian_kde(values, bandwidth(summary) / summary.sd)(places)
    assert heights == pytest.approx(expected, abs=2e-3 * expected.max())


def test_a_far_outlier_leaves_an_area_of_one():
    ranked = ranked_of(np.r_[RANDOM.normal(size=500), 1e12])
    places, heights = density_of(ranked, summary_of(ranked))
    assert np.trapezoid(heights, places) == pytest.approx(1, abs=0.01)


def test_a_constant_has_no_spread_density_or_correlation():
    values = np.full(7, 0.1)
    summary = summary_of(ranked := ranked_of(values))
    assert (summary.mean, summary.sd, len(density_of(ranked, summary)[0])) == (0.1, 0, 0)
    assert np.isnan(correlation(values, np.arange(7.0)))


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (1e9, 1), (0, 1e99), (0, 1e-99)])
def test_correlation_matches_scipy_at_any_scale(offset, scale):
    x, y = RANDOM.integers(100, size=(2, 200)) + 0.0
    expected = stats.pearsonr(x, x + y).statistic
    assert correlation(offset + scale * x, scale * (x + y)) == pytest.approx(expected, rel=1e-12)
