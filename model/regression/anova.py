"""How the terms share the variation in y, and how much they overlap one another."""

import math
from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.errors import PlumblineError
from model.expression.syntax import deparse
from model.regression.design import row_blocks
from model.regression.distributions import f_tail
from model.regression.fit import Fit
from model.regression.formula import Term
from model.regression.rank import triangle_of
from model.regression.results import ratio
from model.regression.variables import subject

RESIDUALS = "Residuals"
_OUTSIDE_SPAN = 1e-7


class AnovaRow(NamedTuple):
    term: str
    df: int
    sumsq: float
    meansq: float
    statistic: float
    p_value: float


class Inflation(NamedTuple):
    term: str
    df: int
    vif: float
    """For a term with several coefficients, the generalised VIF of Fox and Monette."""

    @property
    def error_factor(self) -> float:
        """VIF^(1/2df): how much wider the overlap makes the term's standard errors."""
        return float(self.vif ** (1 / (2 * self.df)))


def _kept(fit: Fit) -> list[int]:
    return [at for at in range(fit.design.width) if at not in fit.solution.basis.redundant]


def _places(fit: Fit) -> dict[Term, list[int]]:
    """Where each term's coefficients stand among those that aren't redundant."""
    places: dict[Term, list[int]] = {}
    for place, column in enumerate(_kept(fit)):
        if term := fit.design.coefficients[column].term:
            places.setdefault(term, []).append(place)
    return places


def _tested(term: str, df: int, sumsq: float, fit: Fit) -> AnovaRow:
    statistic = ratio(sumsq / df, fit.sigma**2)
    return AnovaRow(term, df, sumsq, sumsq / df, statistic, f_tail(statistic, df, fit.df_residual))


def anova(fit: Fit) -> list[AnovaRow]:
    """Sequential sums of squares, as R's anova() gives. Empty for another loss."""
    if not fit.is_least_squares:
        return []
    rows = [
        _tested(":".join(term), len(places), float((fit.solution.effects[places] ** 2).sum()), fit)
        for term, places in _places(fit).items()
    ]
    last = AnovaRow(
        RESIDUALS, fit.df_residual, fit.solution.deviance, fit.sigma**2, *[math.nan] * 2
    )
    return [*rows, last]


def incomparable(first: Fit, second: Fit) -> str:
    """Why two fits' errors can't be set against each other, or "" if they can."""
    these, those = (fit.table.row_numbers(fit.positions) for fit in (first, second))
    if not np.array_equal(these, those):
        return "They use different rows."
    if not np.array_equal(first.response, second.response):
        return "They have different responses."
    weights = (np.ones(1) if fit.weights is None else fit.weights for fit in (first, second))
    if not np.equal(*weights).all():
        return "They use different weights."
    return "" if first.specification.loss is second.specification.loss else "Their losses differ."


def is_nested(small: Fit, large: Fit) -> bool:
    """Whether `large` can make every fit that `small` can, however their terms are written."""
    if incomparable(small, large) or small.rank > large.rank:
        return False
    # One mixture of the small model's columns stands for all: by chance it would miss no direction.
    mixture = np.random.default_rng(0).normal(size=small.rank)
    probe = np.concatenate([mixture @ block for _, block in small.basis_blocks()])
    weights = np.ones(small.nobs) if small.weights is None else small.weights
    shadow = sum(block @ (probe[rows] * weights[rows]) for rows, block in large.basis_blocks())
    for rows, block in large.basis_blocks():
        probe[rows] -= shadow @ block
    return bool(probe**2 @ weights <= _OUTSIDE_SPAN**2 * (mixture @ mixture))


def nested_f_test(first: Fit, second: Fit) -> AnovaRow:
    """R's anova(small, large), with the fits in either order. Refuses, saying why, if invalid."""
    small, large = sorted((first, second), key=lambda fit: fit.rank)
    if why := incomparable(small, large):
        raise PlumblineError(f"These models can't be compared. {why}")
    if not large.is_least_squares:
        raise PlumblineError("The F test is only for least squares.")
    if not is_nested(small, large):
        raise PlumblineError("Neither model contains the other, so there is no F test.")
    if small.rank == large.rank:
        raise PlumblineError("These models make the same fit, so there is nothing to test.")
    gain = (small.residuals - large.residuals) ** 2
    sumsq = float(gain.sum() if large.weights is None else gain @ large.weights)
    return _tested(large.specification.formula, large.rank - small.rank, sumsq, large)


def variance_inflation(fit: Fit) -> list[Inflation]:
    """Empty without an intercept, where it has no meaning."""
    if not fit.design.formula.intercept:
        return []
    kept = _kept(fit)
    # The slopes' covariance is F·F′ and its inverse is G·G′, so no matrix needs inverting here.
    factor, overlaps = fit.solution.basis.matrix[kept, 1:], fit.solution.overlaps[kept, 1:]

    def log_volume(rows: Floats) -> float:
        return 2 * float(np.log(np.abs(np.diag(triangle_of(rows.T)))).sum())

    return [
        Inflation(
            ":".join(term), len(at), math.exp(log_volume(factor[at]) + log_volume(overlaps[at]))
        )
        for term, at in _places(fit).items()
    ]


def correlations(fit: Fit) -> tuple[tuple[str, ...], Floats]:
    """Pearson's r among y and the numeric variables, on the rows used and under their weights."""
    frame = fit.frame
    columns = {frame.response.label: frame.y}
    for label, variable in fit.design.variables.items():
        if variable.levels is None:
            columns[deparse(subject(variable.node))] = frame.values[label]
    means = np.array([x[0] + np.average(x - x[0], weights=fit.weights) for x in columns.values()])
    products = np.zeros((len(columns), len(columns)))
    for rows in row_blocks(fit.nobs, len(columns)):
        block = np.array([x[rows] for x in columns.values()]) - means[:, None]
        products += (block if fit.weights is None else block * fit.weights[rows]) @ block.T
    with np.errstate(all="ignore"):
        norms = np.sqrt(np.diag(products))
        return tuple(columns), np.clip(products / norms / norms[:, None], -1, 1)
