from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from model.choices.simulate import Shape, Truth
from model.simulating.random_pairs import random_pairs
from model.simulating.sampling import draws_of, estimates_of, sample_of


def estimates(truth, samples, seed=1, level=0.95):
    return estimates_of(draws_of(seed, truth.rows, truth.shape, samples), truth, level)


@pytest.mark.parametrize("rows", [3, 30, 10_000])
@pytest.mark.parametrize("shape", Shape)
def test_each_estimate_is_scipys_fit_to_that_sample(shape, rows):
    truth = Truth(-40, 0.3, 2.5, rows, shape)
    found = estimates(truth, 8, level=0.9)
    for index in (0, 7):
        cloud = sample_of(1, truth, index).cloud
        fit = stats.linregress(cloud.x, cloud.y)
        reach = stats.t.ppf(0.95, rows - 2) * fit.stderr
        line = found.line(index)
        assert (line.intercept, line.slope) == pytest.approx((fit.intercept, fit.slope))
        assert found.low[index] == pytest.approx(fit.slope - reach)
        assert found.high[index] == pytest.approx(fit.slope + reach)


def test_coverage_is_as_stated_only_where_the_assumptions_hold():
    covered = {shape: estimates(Truth(shape=shape), 10_000) for shape in Shape}
    # Three binomial standard errors are 0.0065.
    assert covered[Shape.STRAIGHT].covers.mean() == pytest.approx(0.95, abs=0.0065)
    assert covered[Shape.FANNING].covers.mean() < 0.94
    assert covered[Shape.CURVED].covers.mean() < 0.92
    assert [each.slopes.mean() for each in covered.values()] == pytest.approx([2] * 3, abs=0.02)


@pytest.mark.parametrize("shape", Shape)
def test_the_errors_have_the_size_asked_for(shape):
    sample = sample_of(3, Truth(noise=4, rows=10_000, shape=shape), 0)
    assert sample.errors.std() == pytest.approx(4, rel=0.03)


def test_more_samples_leave_the_earlier_ones_alone_and_a_seed_changes_them():
    few, many = estimates(Truth(), 5), estimates(Truth(), 3_000)
    assert few.slopes == pytest.approx(many.slopes[:5], rel=1e-14)
    assert len(set(many.slopes)) == 3_000
    assert not set(few.slopes) & set(estimates(Truth(), 5, seed=2).slopes)


def test_no_noise_finds_the_truth():
    found = estimates(replace(Truth(), noise=0), 20)
    assert set(found.slopes) == {2}
    assert found.covers.all()


@pytest.mark.parametrize("r", [-1, -0.4, 0, 0.8, 1])
def test_random_pairs_have_their_correlation_and_regress_by_it(r):
    pairs = random_pairs(1, 2_000, r)
    assert np.corrcoef(pairs.cloud.x, pairs.cloud.y)[0, 1] == pytest.approx(r, abs=0.06)
    for cutoff in (1.0, -1.0):
        extremes = pairs.beyond(cutoff)
        # The mean of a normal tail, from scipy.
        assert extremes.x_mean == pytest.approx(
            cutoff * stats.truncnorm(1, np.inf).mean(), abs=0.08
        )
        assert extremes.y_mean == pytest.approx(r * extremes.x_mean, abs=0.17)
