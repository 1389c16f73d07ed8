"""The three tables that feed every output, under broom's names. NaN means undefined."""

import math
from typing import TypedDict

import numpy as np

from model.arrays import Floats
from model.regression.distributions import f_tail, t_critical, t_tails
from model.regression.fit import Fit
from model.regression.loss import mean_loss

TidyRow = TypedDict(
    "TidyRow",
    {
        "term": str,
        "estimate": float,
        "std.error": float,
        "statistic": float,
        "p.value": float,
        "conf.low": float,
        "conf.high": float,
    },
)


def ratio(above: float, below: float) -> float:
    return above / below if below else math.nan


def tidy(fit: Fit) -> list[TidyRow]:
    """A row for each coefficient."""
    reach = t_critical(fit.specification.level, fit.df_residual)
    columns = zip(fit.names, fit.coefficients.tolist(), fit.standard_errors.tolist(), strict=True)
    return [
        {
            "term": name,
            "estimate": estimate,
            "std.error": error,
            "statistic": ratio(estimate, error),
            "p.value": t_tails(ratio(estimate, error), fit.df_residual),
            "conf.low": estimate - reach * error,
            "conf.high": estimate + reach * error,
        }
        for name, estimate, error in columns
    ]


def glance(fit: Fit) -> dict[str, float]:
    """The whole fit in one row. `mse` and `rmse` divide by n, and `sigma` by `df.residual`."""
    n, intercept, deviance = fit.nobs, fit.design.formula.intercept, fit.solution.deviance
    df, effects = fit.rank - intercept, fit.solution.effects[intercept:]
    explained = float(effects @ effects) if fit.is_least_squares else math.nan
    total = explained + deviance
    statistic = ratio(ratio(explained, df), fit.sigma**2)
    likelihood = math.nan
    if deviance and fit.is_least_squares:
        likelihood = -n / 2 * (math.log(math.tau * deviance / n) + 1)
        likelihood += 0 if fit.weights is None else float(np.log(fit.weights).sum()) / 2
    loss = deviance / n
    if not fit.is_least_squares:
        loss = mean_loss(fit.specification.loss, fit.residuals, np.zeros(1), fit.weights)
    return {
        "r.squared": ratio(explained, total),
        "adj.r.squared": 1 - ratio(deviance, total) * ratio(n - intercept, fit.df_residual),
        "sigma": fit.sigma,
        "statistic": statistic,
        "p.value": f_tail(statistic, df, fit.df_residual),
        "df": df or math.nan,
        "logLik": likelihood,
        "AIC": 2 * (fit.rank + 1) - 2 * likelihood,
        "BIC": math.log(n) * (fit.rank + 1) - 2 * likelihood,
        "deviance": deviance,
        "df.residual": fit.df_residual,
        "nobs": n,
        "mse": deviance / n,
        "rmse": math.sqrt(deviance / n),
        "loss": loss,
    }


def augment(fit: Fit) -> dict[str, Floats]:
    """An entry for each row used. `.sigma` is the residual standard error without that row."""
    hat, df = fit.leverage, fit.df_residual
    with np.errstate(all="ignore"):
        room = np.where(hat < 1, 1 - hat, np.nan)
        standardised = fit.weighted_residuals / (fit.sigma * np.sqrt(room))
        left = df - np.nan_to_num(standardised) ** 2
        # Where the other rows fit exactly, what is left is rounding, and no scale for this one.
        shrinkage = np.sqrt(np.where(left > 1e-13 * df, left, 0) / (df - 1))
        if df < 2:
            shrinkage[:] = np.nan
        return {
            ".fitted": fit.fitted,
            ".resid": fit.residuals,
            ".hat": hat,
            ".sigma": fit.sigma * shrinkage,
            ".cooksd": standardised**2 * hat / (room * fit.rank),
            ".std.resid": standardised,
            ".stud.resid": np.where(shrinkage > 0, standardised / shrinkage, np.nan),
        }
