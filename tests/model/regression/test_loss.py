"""The minimisers against scipy's linear programming and against the conditions for a minimum."""

import mpmath
import numpy as np
import pytest
from scipy import optimize

from model.errors import PlumblineError
from model.regression.loss import losses, mean_loss
from model.regression.results import glance, tidy
from model.specification import Loss
from tests.fits import fit_of, table_of


def awkward_data(seed, rows):
    """Heavy tails, ties, a rare level, outliers or a mostly exact line, by the seed."""
    random = np.random.default_rng(seed)
    x, codes = random.normal(size=rows), random.integers(2, size=rows)
    codes[:3] = 2
    y = x + codes + random.normal(size=rows)
    match seed % 6:
        case 1:
            x, y = random.standard_cauchy(rows), 1e4 * random.standard_cauchy(rows)
        case 2:
            x, y = x.round(), y.round()
        case 3:
            y = np.where(random.random(rows) < 0.7, 2 * x + 1, y)
        case 4:
            y = np.where(random.random(rows) < 0.3, 1e7, y) * 1e-3
        case 5:
            y = (y > 1.5) * 500.0
    w = random.lognormal(size=rows) if seed % 4 == 3 else np.ones(rows)
    table = table_of(y=y, x=x, g=["abc"[code] for code in codes], w=w)
    return table, np.array([np.ones(rows), x, codes == 1, codes == 2]), y, w


@pytest.mark.parametrize("rows", [9, 200, 8_000])
@pytest.mark.parametrize("seed", range(12))
def test_absolute_loss_is_the_linear_programmes_minimum(seed, rows):
    table, columns, y, w = awkward_data(seed, rows)
    fit = fit_of("y ~ x + g", table, loss=Loss.ABSOLUTE, weights="w")
    dual = optimize.linprog(-y, A_eq=columns, b_eq=np.zeros(4), bounds=np.c_[-w, w])
    assert glance(fit)["loss"] * rows == pytest.approx(-dual.fun, rel=1e-9)
    np.testing.assert_allclose(fit.coefficients @ columns, fit.fitted, atol=1e-9 * np.abs(y).max())
    assert np.sum(np.abs(fit.residuals) < 1e-10 * np.abs(y).max()) >= 4


@pytest.mark.parametrize("rows", [9, 200, 8_000])
@pytest.mark.parametrize("seed", range(12))
def test_log_cosh_ends_where_its_gradient_is_zero(seed, rows):
    table, columns, y, w = awkward_data(seed, rows)
    fit = fit_of("y ~ x + g", table, loss=Loss.LOGCOSH, weights="w")
    gradient = columns @ (w * np.tanh(y - fit.coefficients @ columns))
    assert (np.abs(gradient) < 1e-6 * (np.abs(columns) @ w)).all()


def test_absolute_loss_of_the_mean_alone_is_the_median():
    fit = fit_of("y ~ 1", table_of(y=[1, 2, 7, 9, 100]), loss=Loss.ABSOLUTE)
    assert tidy(fit)[0]["estimate"] == pytest.approx(7, rel=1e-14)
    assert np.isnan(tidy(fit)[0]["std.error"])


def test_log_cosh_neither_overflows_nor_vanishes():
    residuals = np.array([1e-9, -0.5, 19.9, 20.1, -800, 18_000])
    with mpmath.workdps(50):
        wanted = [float(mpmath.log(mpmath.cosh(r))) for r in residuals]
    np.testing.assert_allclose(losses(Loss.LOGCOSH, residuals, np.zeros(6)), wanted, rtol=1e-14)


def test_the_two_shares():
    y, fitted = np.array([0.3, 17, 5, 2]), np.array([0.1 + 0.2, 17, 17, 17])
    assert mean_loss(Loss.MISSED, y, fitted) == 0.5
    assert mean_loss(Loss.NOT_17, y, fitted) == 0.25
    for loss in (Loss.MISSED, Loss.NOT_17):
        with pytest.raises(PlumblineError, match="no useful best line"):
            fit_of("y ~ x", table_of(y=y, x=fitted), loss=loss)


@pytest.mark.parametrize("loss", [Loss.ABSOLUTE, Loss.LOGCOSH])
@pytest.mark.parametrize("rows", [31, 20_001])
def test_a_wild_y_costs_no_digits(loss, rows):
    x, noise = np.random.default_rng(0).normal(size=(2, rows))
    fits = [
        fit_of("y ~ x", table_of(x=x, y=np.append(wild, (x + noise)[1:])), loss=loss)
        for wild in (100, 9.99e30)
    ]
    np.testing.assert_allclose(fits[1].coefficients, fits[0].coefficients, rtol=1e-7)


def test_a_far_group_is_fitted_where_it_is():
    table = table_of(y=[1, 2, 3, 4, 5, 1e9, 2e9, 3e9], g=[*"aaaaabbb"])
    fit = fit_of("y ~ g", table, loss=Loss.ABSOLUTE)
    np.testing.assert_allclose(fit.coefficients, [3, 2e9 - 3], rtol=1e-6)
