"""Expected values come from scipy and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from model.modelling.diagnostics import (
    cook_contour,
    diagnostics_of,
    normal_scores,
    residuals_against,
)
from model.modelling.predictors import fitted_model
from model.specification import Loss, Specification
from model.table import Table, number_column, text_column

RANDOM = np.random.default_rng(5)
X = RANDOM.lognormal(size=60)
Y = X + RANDOM.standard_t(3, 60)
GROUPS = np.array(["a", "b"] * 29 + ["b", "alone"])
TABLE = Table((number_column("y", Y), number_column("x", X), text_column("g", GROUPS.tolist())))


@pytest.mark.parametrize("count", [1, 2, 9, 10, 11, 8_000, 300_001])
def test_normal_scores_are_qnorm_of_ppoints(count):
    offset = 3 / 8 if count <= 10 else 1 / 2
    theirs = stats.norm.ppf((np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset))
    assert abs(normal_scores(count) - theirs).max() < (1e-11 if count <= 8_000 else 1e-5)


def test_the_plots_hold_the_influence_measures_and_their_rows():
    checks = diagnostics_of(TABLE, Specification("y ~ x"))
    theirs = sm.OLS(Y, sm.add_constant(X)).fit().get_influence()
    scaled, cook = theirs.resid_studentized_internal, theirs.cooks_distance[0]
    assert checks.quantiles.y == pytest.approx(np.sort(scaled))
    assert checks.quantiles.positions.tolist() == np.argsort(scaled).tolist()
    assert checks.spread.cloud.y == pytest.approx(np.sqrt(abs(scaled)))
    assert checks.leverage.x == pytest.approx(theirs.hat_matrix_diag)
    assert checks.influential.tolist() == np.argsort(-cook)[:5].tolist()
    assert cook_contour(cook, 2, theirs.hat_matrix_diag) == pytest.approx(abs(scaled))
    quartiles = checks.quartile_line.at(stats.norm.ppf([0.25, 0.75]))
    assert quartiles == pytest.approx(np.quantile(scaled, [0.25, 0.75]))
    assert checks.histogram.counts.sum() == 60


def test_a_row_that_decides_a_coefficient_alone_is_named_first():
    checks = diagnostics_of(TABLE, Specification("y ~ x + g"))
    assert checks.influential[0] == 59
    assert len(checks.quantiles) == len(checks.leverage) == 59


def test_another_loss_shows_plain_residuals():
    checks = diagnostics_of(TABLE, Specification("y ~ x", loss=Loss.ABSOLUTE))
    assert not checks.is_standardised
    assert checks.quantiles.y == pytest.approx(np.sort(checks.model.fit.residuals))


def test_residuals_against_a_category_show_its_means():
    found, across = residuals_against(fitted_model(TABLE, Specification("y ~ x")), "g")
    residuals = sm.OLS(Y, sm.add_constant(X)).fit().resid
    assert found.curve[1] == pytest.approx([residuals[g == GROUPS].mean() for g in across.options])
