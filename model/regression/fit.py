"""Fits a specification to a table. Everything else is derived from the `Fit` on demand."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from model.arrays import Floats, Integers
from model.errors import PlumblineError
from model.expression.values import named
from model.listing import quoted, rows_text
from model.regression.design import Design, Rows, row_blocks
from model.regression.frame import Frame, build_frame
from model.regression.loss import NO_MINIMISER, minimise
from model.regression.solver import Solution, least_squares
from model.specification import Errors, Loss, Specification
from model.table import Table

MAX_LOSS_CELLS = 100_000_000
FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, eq=False)
class Fit:
    """Arrays have an entry for each row used, or each coefficient. NaN means undefined."""

    specification: Specification
    frame: Frame
    solution: Solution

    @property
    def table(self) -> Table:
        """The whole table that was given. `frame.rows` has only the rows used."""
        return self.frame.table

    @property
    def design(self) -> Design:
        return self.frame.design

    @cached_property
    def positions(self) -> Integers:
        return np.arange(len(self.frame)) if self.frame.used is None else self.frame.used

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(coefficient.name for coefficient in self.design.coefficients)

    @cached_property
    def coefficients(self) -> Floats:
        """NaN for a redundant term."""
        estimates = self.solution.coefficients.copy()
        estimates[list(self.solution.basis.redundant)] = np.nan
        return estimates

    @property
    def response(self) -> Floats:
        return self.frame.y

    @property
    def weights(self) -> Floats | None:
        return self.frame.weights

    @property
    def residuals(self) -> Floats:
        return self.solution.residuals

    @property
    def weighted_residuals(self) -> Floats:
        return self.residuals if self.weights is None else self.residuals * np.sqrt(self.weights)

    @cached_property
    def fitted(self) -> Floats:
        return self.response - self.residuals

    @property
    def nobs(self) -> int:
        return len(self.frame)

    @property
    def rank(self) -> int:
        return int(self.solution.basis.matrix.shape[1])

    @property
    def df_residual(self) -> int:
        return self.nobs - self.rank

    @property
    def exact(self) -> bool:
        return self.solution.exact

    @property
    def is_least_squares(self) -> bool:
        return self.specification.loss is Loss.SQUARED

    @property
    def sigma(self) -> float:
        if not (self.df_residual and self.is_least_squares):
            return math.nan
        return math.sqrt(self.solution.deviance / self.df_residual)

    def basis_block(self, rows: Rows) -> Floats:
        """A block of the design in coordinates that are orthonormal under the weights."""
        block = self.frame.block(rows, self.solution.centres)
        return self.solution.basis.matrix.T @ block[:-1]

    def basis_blocks(self) -> Iterator[tuple[slice, Floats]]:
        for rows in row_blocks(self.nobs, self.design.width):
            yield rows, self.basis_block(rows)

    @cached_property
    def leverage(self) -> Floats:
        leverage = np.empty(self.nobs)
        for rows, block in self.basis_blocks():
            leverage[rows] = np.einsum("ij,ij->j", block, block)
        if self.weights is not None:
            leverage *= self.weights
        leverage[leverage > FULL_LEVERAGE] = 1
        return leverage

    @cached_property
    def highest_leverage(self) -> float:
        """Per unit of weight, which measures how far from the middle the furthest row lies."""
        return float(
            (self.leverage if self.weights is None else self.leverage / self.weights).max()
        )

    @cached_property
    def spread(self) -> Floats:
        """S, where S·S′ is the covariance of the coefficients in the orthonormal coordinates."""
        errors = self.specification.errors
        if errors is Errors.CLASSICAL or math.isnan(self.sigma):
            return np.diag(np.full(self.rank, self.sigma))
        scores = self.residuals if self.weights is None else self.residuals * self.weights
        if power := {Errors.HC2: 0.5, Errors.HC3: 1.0}.get(errors):
            if self.leverage.max() == 1:
                return np.full((self.rank, self.rank), np.nan)
            scores = scores / (1 - self.leverage) ** power
        meat = np.zeros((self.rank, self.rank))
        for rows, block in self.basis_blocks():
            block *= scores[rows]
            meat += block @ block.T
        values, vectors = np.linalg.eigh(meat)
        inflation = self.nobs / self.df_residual if errors is Errors.HC1 else 1
        # What is left of a variance that should be 0 must not turn into a huge t.
        values[values < 1e-15 * values[-1]] = 0
        return np.asarray(vectors * np.sqrt(values * inflation), dtype=np.float64)

    @cached_property
    def standard_errors(self) -> Floats:
        factor = self.solution.factor
        errors: Floats = np.linalg.norm(factor @ self.spread, axis=1)
        errors[errors < 1e-12 * self.sigma * np.linalg.norm(factor, axis=1)] = 0
        return np.where(np.isnan(self.coefficients), np.nan, errors)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        return (*self.frame.notes, *_redundancy_notes(self), *_method_notes(self))


def _redundancy_notes(fit: Fit) -> Iterator[str]:
    names, intercept = fit.names, fit.design.formula.intercept
    for column, others in fit.solution.basis.redundant.items():
        if sources := [names[other] for other in others if other or not intercept]:
            why = f"it can be worked out exactly from {quoted(sources)}"
        elif any(part.level is not None for part in fit.design.coefficients[column].parts):
            why = "it is the same in every row used, as when no row has that mix of levels"
        else:
            why = "it never varies in the rows used"
        yield f"“{names[column]}” is left out as redundant, and has no estimate: {why}."


def _method_notes(fit: Fit) -> Iterator[str]:
    errors, y = fit.specification.errors, named(fit.frame.response.node)
    if not fit.df_residual:
        yield (
            "The fit is exact only because it has as many coefficients as rows, which leaves "
            "nothing to estimate standard errors from."
        )
    elif fit.exact:
        flat = fit.design.formula.intercept and not fit.solution.effects[1:].any()
        cause = f"{y} never varies" if flat else "every residual is zero"
        yield f"The fit is exact: {cause}, so t, F and p-values are undefined."
    if not fit.is_least_squares:
        yield "Standard errors, tests and R² belong to least squares, so this loss has none."
        if fit.specification.loss is Loss.ABSOLUTE and not fit.exact:
            yield "Under absolute loss several fits can tie for the minimum. This is one of them."
        return
    if not fit.design.formula.intercept:
        yield (
            f"With no intercept, R² is uncentred: it measures {y} from 0 and not from its mean, "
            "so it can't be compared with the R² of a model that has one."
        )
    if errors is not Errors.CLASSICAL and fit.df_residual:
        if np.isnan(fit.spread).any():
            rows = rows_text(fit.table, fit.positions[fit.leverage == 1])
            yield f"{errors.name} errors are undefined, as the leverage is 1 in {rows}. Try HC1."
        else:
            yield f"Standard errors are robust ({errors.name}). The F test is the classical one."


def _refuse_constant(fit: Fit) -> None:
    if fit.design.variables and fit.rank == fit.design.formula.intercept:
        names = fit.design.formula.predictor_columns
        subject = quoted(names if fit.design.width < 3 else list(fit.design.variables))
        raise PlumblineError(
            f"{subject} never var{'ies' if len(names) == 1 else 'y'} in the {fit.nobs:,} rows "
            "used, so there is no slope to estimate. Choose another x."
        )


def _under_loss(fit: Fit) -> Solution:
    """Works in the orthonormal coordinates that least squares found."""
    if fit.nobs * fit.rank > MAX_LOSS_CELLS:
        raise PlumblineError(
            f"This loss takes at most {MAX_LOSS_CELLS:,} rows × coefficients, and the model has "
            f"{fit.nobs:,} × {fit.rank:,}."
        )
    columns, start = np.empty((fit.rank, fit.nobs)), fit.solution
    for rows, block in fit.basis_blocks():
        columns[:, rows] = block
    centres = start.centres.copy()
    if fit.design.formula.intercept:
        centres[-1] = np.median(fit.response)  # A wild y would drag a mean away from the rest.
    y = fit.response - centres[-1]
    beta = minimise(fit.specification.loss, columns, y, fit.weights)
    residuals, coefficients = y - beta @ columns, start.factor @ beta
    doubt = 1e-14 * np.linalg.norm(start.factor, axis=1) * np.linalg.norm(beta)
    coefficients[0] += centres[-1]
    coefficients[np.abs(coefficients) < doubt] = 0
    return replace(
        start,
        coefficients=coefficients,
        centres=centres,
        centred_coefficients=start.basis.matrix @ beta,
        residuals=residuals,
        deviance=float(residuals @ (residuals if fit.weights is None else residuals * fit.weights)),
    )


def fit_model(table: Table, specification: Specification) -> Fit:
    if specification.loss in NO_MINIMISER:
        raise PlumblineError(NO_MINIMISER[specification.loss])
    if not 0 < specification.level < 1:
        raise PlumblineError("The confidence level must lie between 0 and 1, like 0.95.")
    frame = build_frame(table, specification)
    fit = Fit(specification, frame, least_squares(frame))
    _refuse_constant(fit)
    return fit if fit.is_least_squares or fit.exact else replace(fit, solution=_under_loss(fit))


def refit(fit: Fit, positions: Integers) -> Fit:
    """The same model on other ascending positions of `fit.table`, learning its transforms anew."""
    return fit_model(fit.table.take(positions), fit.specification)
