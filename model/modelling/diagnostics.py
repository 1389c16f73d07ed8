"""The residual plots of R's plot(lm), made ready to draw."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from model.arrays import Floats, Integers
from model.lines.line import Line
from model.modelling.predictors import FittedModel, Predictor, fitted_model, predictor_of
from model.plotting.binning import Histogram, histogram_of, ranked_of
from model.plotting.cloud import Cloud, cloud_of
from model.plotting.smoothing import lowess
from model.regression.results import augment
from model.specification import Specification
from model.table import Table

EXACT_QUANTILES = 4_000
"""In each half. Between them the scores are interpolated, to five decimals."""
MOST_NAMED = 5


def normal_scores(count: int) -> Floats:
    """The normal quantile of each rank, as R's qnorm(ppoints(n)), in ascending order."""
    offset, half = 3 / 8 if count <= 10 else 1 / 2, np.arange(1, count // 2 + 1)
    if not len(half):
        return np.zeros(count)
    ranks = half
    if len(half) > EXACT_QUANTILES:
        ranks = np.unique(np.geomspace(1, len(half), EXACT_QUANTILES).round().astype(np.intp))
    shares = (ranks - offset) / (count + 1 - 2 * offset)
    lower = np.interp(half, ranks, list(map(NormalDist().inv_cdf, shares.tolist())))
    return np.concatenate([lower, np.zeros(count % 2), -lower[::-1]])


def cook_contour(distance: float, rank: int, leverage: Floats) -> Floats:
    """The size of standardised residual that has this Cook's distance at each leverage."""
    return np.sqrt(distance * rank * (1 - leverage) / leverage)


@dataclass(frozen=True, eq=False)
class Smoothed:
    cloud: Cloud
    curve: tuple[Floats, Floats]


def _smoothed(model: FittedModel, x: Floats, y: Floats) -> Smoothed:
    cloud = model.cloud(x, y)
    return Smoothed(cloud, lowess(cloud.x, cloud.y))


@dataclass(frozen=True, eq=False)
class Diagnostics:
    model: FittedModel
    columns: dict[str, Floats]
    """`augment`'s."""
    is_standardised: bool
    """False where there is no scale to standardise by, and the plots show plain residuals."""
    histogram: Histogram
    quantiles: Cloud
    quartile_line: Line
    spread: Smoothed
    leverage: Cloud
    influential: Integers
    """Indices among the rows used, the most influential first."""


def _weighted_residuals(model: FittedModel) -> Floats:
    fit = model.fit
    return fit.residuals if fit.weights is None else fit.residuals * np.sqrt(fit.weights)


def _fitted(model: FittedModel) -> Floats:
    """With no predictor, what differences there are come from rounding."""
    fitted = model.fit.fitted
    return fitted if model.predictors else np.full(len(fitted), np.median(fitted))


def diagnostics_of(table: Table, specification: Specification) -> Diagnostics:
    model = fitted_model(table, specification)
    fit, columns, residuals = model.fit, augment(model.fit), _weighted_residuals(model)
    is_standardised = bool(np.isfinite(columns[".std.resid"]).any())
    scaled = columns[".std.resid"] if is_standardised else residuals
    ranked = ranked_of(scaled, fit.positions)
    lower, upper = ranked.quantile(0.25), ranked.quantile(0.75)
    # A row of leverage 1 has no Cook's distance because it decides a coefficient alone.
    sway = np.nan_to_num(columns[".cooksd"], nan=np.inf) if is_standardised else abs(residuals)
    some = np.argpartition(-sway, min(MOST_NAMED, len(sway) - 1))[:MOST_NAMED]
    return Diagnostics(
        model,
        columns,
        is_standardised,
        histogram_of(ranked_of(residuals, fit.positions)),
        cloud_of(normal_scores(len(ranked)), ranked.values, ranked.positions),
        Line((lower + upper) / 2, (upper - lower) / (2 * NormalDist().inv_cdf(0.75))),
        _smoothed(model, _fitted(model), np.sqrt(abs(scaled))),
        model.cloud(fit.leverage, scaled),
        some[np.lexsort((some, -sway[some]))],
    )


def residuals_against(model: FittedModel, name: str | None) -> tuple[Smoothed, Predictor | None]:
    """Against a column, the row number ("") or the fitted values (None)."""
    fit, residuals = model.fit, _weighted_residuals(model)
    if not name:
        x = _fitted(model) if name is None else fit.table.row_numbers(fit.positions).astype(float)
        return _smoothed(model, x, residuals), None
    across = model.predictors.get(name) or predictor_of(fit.frame.rows.usable(name))
    if not across.options:
        return _smoothed(model, across.row_places(), residuals), across
    places = across.row_options() + 1
    means = np.bincount(places, residuals)[1:] / np.bincount(places)[1:]
    cloud = model.cloud(across.row_places(), residuals)
    return Smoothed(cloud, (np.arange(len(means), dtype=np.float64), means)), across
