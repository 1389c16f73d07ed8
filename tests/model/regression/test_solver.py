"""Accuracy against mpmath at 80 digits on the decimals as written, and against statsmodels."""

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from model.progress import CancelledError, watcher
from model.regression.anova import correlations, variance_inflation
from model.regression.results import augment, glance, tidy
from model.specification import Errors
from tests.fits import fit_of, table_of


def exact_fit(rows, y, weights):
    """Estimates and standard errors from mpmath's numbers."""
    x = mpmath.matrix(rows)
    weighted = mpmath.matrix([[w * cell for cell in r] for w, r in zip(weights, rows, strict=True)])
    inverse = (weighted.T * x) ** -1
    beta = inverse * (weighted.T * mpmath.matrix(y))
    misses = mpmath.matrix(y) - x * beta
    variance = sum(w * r * r for w, r in zip(weights, misses, strict=True)) / (len(y) - x.cols)
    errors = [mpmath.sqrt(variance * inverse[at, at]) for at in range(x.cols)]
    return np.array(list(beta), dtype=float), np.array(errors, dtype=float)


def written(values):
    return [mpmath.mpf(repr(float(value))) for value in values]


def rounded(values, digits):
    return np.array([float(f"{value:.{digits}g}") for value in values])


@pytest.mark.parametrize("seed", range(24))
def test_thirteen_digits_on_hard_polynomials(seed):
    random = np.random.default_rng(seed)
    degree, rows = 1 + seed % 8, 40
    x = rounded((random.uniform(-1, 1, rows) + 10 ** (3 / degree)) * 10.0 ** (seed % 7 - 3), 10)
    y = rounded(np.sin(x / x.std()) + random.normal(size=rows) * 10.0 ** (seed % 5 * 3 - 6), 12)
    w = random.uniform(0.1, 9, rows).round(1) if seed % 3 == 0 else np.ones(rows)
    powers = " + ".join(f"I(x^{power})" for power in range(1, degree + 1))
    formula = f"y ~ {powers}" if seed % 2 else f"y ~ poly(x, {degree}, raw = TRUE)"
    fit = fit_of(formula, table_of(x=x, y=y, w=w), weights="w" * (seed % 3 == 0))
    with mpmath.workdps(80):
        design = [[value**power for power in range(degree + 1)] for value in written(x)]
        estimates, errors = exact_fit(design, written(y), written(w))
    np.testing.assert_allclose(fit.coefficients, estimates, rtol=1e-13)
    np.testing.assert_allclose(fit.standard_errors, errors, rtol=1e-13)


@pytest.mark.parametrize(("degree", "tolerance"), [(1, 1e-12), (2, 1e-10), (3, 1e-9), (7, 1e-13)])
def test_every_route_through_the_solver_on_many_rows(degree, tolerance):
    """Repeating the rows changes no estimate, so the small exact fit is the reference."""
    random = np.random.default_rng(degree)
    x, y = random.uniform(10, 14, 30).round(3), random.normal(size=30).round(3)
    fit = fit_of(
        f"y ~ poly(x, {degree}, raw = TRUE)", table_of(x=np.tile(x, 3000), y=np.tile(y, 3000))
    )
    with mpmath.workdps(80):
        design = [[value**power for power in range(degree + 1)] for value in written(x)]
        estimates, errors = exact_fit(design, written(y), [1] * 30)
    np.testing.assert_allclose(fit.coefficients, estimates, rtol=tolerance)
    shrinkage = np.sqrt((30 - degree - 1) / fit.df_residual)
    np.testing.assert_allclose(fit.standard_errors, errors * shrinkage, rtol=tolerance)


@pytest.mark.parametrize("start", [1.7e9, 1.7e12, 1.7e15])
@pytest.mark.parametrize("formula", ["y ~ t * g", "y ~ 0 + g + g:t"])
def test_timestamps_fit_at_full_rank(start, formula):
    random = np.random.default_rng(0)
    since, y = np.arange(60) * start / 1e8, random.normal(size=60)
    fit = fit_of(formula, table_of(t=start + since, y=y, g=["a", "b"] * 30))
    near = fit_of(formula, table_of(t=since, y=y, g=["a", "b"] * 30))
    assert fit.rank == 4
    np.testing.assert_allclose(fit.fitted, near.fitted, atol=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_random_designs_against_statsmodels(seed):
    random = np.random.default_rng(seed)
    rows, width = [12, 300, 20_000][seed % 3], random.integers(2, 7)
    x = random.standard_t(3, (rows, width)) @ (np.eye(width) + 0.4) * 10.0 ** (seed - 5)
    y = x @ random.normal(size=width) / x.std() + random.standard_t(3, rows)
    table = table_of(y=y, **{f"x{at}": column for at, column in enumerate(x.T)})
    errors = list(Errors)[seed % 5]
    fit, design = fit_of("y ~ .", table, errors=errors, level=0.8), sm.add_constant(x)
    kind = "nonrobust" if errors is Errors.CLASSICAL else errors.name
    theirs = sm.OLS(y, design).fit(method="qr", cov_type=kind, use_t=True)
    wanted = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, *theirs.conf_int(0.2).T]
    ours = [list(row.values())[1:] for row in tidy(fit)]
    np.testing.assert_allclose(np.transpose(ours), wanted, rtol=1e-7, atol=1e-290)
    measures = [glance(fit)[name] for name in ("r.squared", "adj.r.squared", "logLik")]
    np.testing.assert_allclose(measures, [theirs.rsquared, theirs.rsquared_adj, theirs.llf])
    np.testing.assert_allclose(
        augment(fit)[".cooksd"], theirs.get_influence().cooks_distance[0], 1e-6
    )
    inflation = [variance_inflation_factor(design, at + 1) for at in range(width)]
    np.testing.assert_allclose([row.vif for row in variance_inflation(fit)], inflation)
    np.testing.assert_allclose(correlations(fit)[1], np.corrcoef(y, x.T), atol=1e-12)


def test_generalised_inflation_follows_fox_and_monettes_determinants():
    random = np.random.default_rng(0)
    codes = random.integers(3, size=50)
    x, z = codes + random.normal(size=(2, 50))
    table = table_of(y=random.normal(size=50), x=x, g=["abc"[code] for code in codes], z=z)
    r = np.corrcoef([codes == 1, codes == 2, x, z])
    wanted = np.linalg.det(r[:2, :2]) * np.linalg.det(r[2:, 2:]) / np.linalg.det(r)
    row = variance_inflation(fit_of("y ~ x + I(2 * x) + g + z", table))[1]
    assert (row.term, row.df, row.vif) == ("g", 2, pytest.approx(wanted))


@pytest.mark.parametrize("rows", [20, 30_000])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_redundancy_and_exactness_are_found_at_any_size(rows, offset):
    a, b, c = (np.random.default_rng(rows).normal(size=(3, rows)) + offset).round(2)
    table = table_of(a=a, b=b, c=c, total=(a + b).round(2), y=0.1 * a - c / 3 + 7)
    fit = fit_of("y ~ a + b + total + c", table)
    assert fit.exact
    assert fit.solution.basis.redundant == {3: (1, 2)}
    assert fit.coefficients[2] == 0
    np.testing.assert_allclose(fit.coefficients, [7, 0.1, 0, np.nan, -1 / 3], rtol=1e-4)


def test_tiny_real_noise_is_not_called_exact():
    x = np.arange(20.0)
    fit = fit_of("y ~ x", table_of(x=x, y=2 * x + 1e-11 * (-1) ** x))
    assert not fit.exact
    assert fit.sigma == pytest.approx(1e-11, rel=0.1)


def test_a_fit_can_be_cancelled():
    def cancel(_):
        raise CancelledError

    token = watcher.set(cancel)
    try:
        with pytest.raises(CancelledError):
            fit_of("y ~ x", table_of(x=[1, 2, 3], y=[1, 3, 2]))
    finally:
        watcher.reset(token)
