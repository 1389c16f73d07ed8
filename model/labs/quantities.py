"""The number that a question asks for, computed from its step's data and model."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from model.analysis import Analysis, Workspace
from model.arrays import Floats
from model.choices.model import ModelChoices, Setting
from model.current_model import current_specification
from model.errors import PlumblineError
from model.expression.evaluation import select_rows
from model.labs.lab import Measure, Quantity
from model.listing import quoted
from model.regression.fit import Fit, fit_model
from model.regression.prediction import new_table, predict
from model.regression.results import glance, tidy
from model.specification import Specification
from model.table import Table

OF_A_COLUMN: dict[Measure, Callable[[Floats], float]] = {
    Measure.MEAN: lambda values: float(values.mean()),
    Measure.MEDIAN: lambda values: float(np.median(values)),
    Measure.SD: lambda values: float(values.std(ddof=1)) if len(values) > 1 else math.nan,
}
OF_A_TERM = (Measure.COEFFICIENT, Measure.STANDARD_ERROR, Measure.P_VALUE)
OF_A_ROW = (Measure.FITTED, Measure.RESIDUAL)
OF_THE_FIT = {
    Measure.R_SQUARED: "r.squared",
    Measure.ADJUSTED_R_SQUARED: "adj.r.squared",
    Measure.MSE: "mse",
    Measure.RMSE: "rmse",
    Measure.SSE: "deviance",
    Measure.SIGMA: "sigma",
    Measure.ROWS: "nobs",
}
SHARES = (Measure.R_SQUARED, Measure.ADJUSTED_R_SQUARED, Measure.P_VALUE)
"""Those that a student may give as a percentage."""


def step_specification(analysis: Analysis) -> Specification:
    """The model that the step's view shows: outside Model, that is y on x."""
    if analysis.workspace is not Workspace.MODEL:
        analysis = replace(analysis, model=ModelChoices())
    return current_specification(analysis)


def step_fit(table: Table, analysis: Analysis) -> Fit:
    return fit_model(table, step_specification(analysis))


def quantity_value(table: Table, analysis: Analysis, quantity: Quantity) -> float:
    """`table` has had the analysis's steps applied."""
    if quantity.measure in OF_A_COLUMN:
        value = _summary(table, quantity.column or analysis.y or analysis.x, quantity)
    else:
        value = _from_fit(step_fit(table, analysis), quantity)
    if not math.isfinite(value):
        raise PlumblineError("That quantity is undefined for this step's data and model.")
    return value


def starting_settings(fit: Fit, known: tuple[Setting, ...]) -> tuple[Setting, ...]:
    """A value for each predictor: the one known already, or that of the first row used."""
    given = {setting.column: setting.value for setting in known}
    return tuple(
        Setting(name, given.get(name, fit.frame.rows[name].cell(0) or 0.0))
        for name in fit.design.formula.predictor_columns
    )


def _summary(table: Table, name: str, quantity: Quantity) -> float:
    column = table.usable(name)
    if not column.is_numeric:
        raise PlumblineError(f"“{name}” holds categories, which have no {quantity.measure}.")
    values = column.values
    if quantity.where.strip():
        values = values[select_rows(quantity.where, table)]
    if not len(values := values[np.isfinite(values)]):
        raise PlumblineError(f"None of those rows has a value of “{name}”.")
    return OF_A_COLUMN[quantity.measure](values)


def _from_fit(fit: Fit, quantity: Quantity) -> float:
    measure = quantity.measure
    if measure in OF_THE_FIT:
        return float(glance(fit)[OF_THE_FIT[measure]])
    if measure in OF_A_TERM:
        return _of_term(fit, quantity)
    if measure in OF_A_ROW:
        found = np.flatnonzero(fit.table.row_numbers(fit.positions) == quantity.row_number)
        if not len(found):
            raise PlumblineError(f"The model doesn't use a row {quantity.row_number:,}.")
        return float((fit.fitted if measure is Measure.FITTED else fit.residuals)[found[0]])
    if measure is Measure.PREDICTION:
        row = {setting.column: setting.value for setting in quantity.at}
        for name, value in row.items():
            if isinstance(value, str) and name in fit.table and fit.table[name].is_numeric:
                raise PlumblineError(f"A prediction needs a number for “{name}”.")
        return float(predict(fit, new_table(fit, [row])).fit[0])
    return _of_line(fit, measure)


def _of_term(fit: Fit, quantity: Quantity) -> float:
    if quantity.term not in fit.names:
        raise PlumblineError(f"Pick one of the model's terms: {quoted(fit.names)}.")
    row = tidy(fit)[fit.names.index(quantity.term)]
    figures = (row["estimate"], row["std.error"], row["p.value"])
    return figures[OF_A_TERM.index(quantity.measure)]


def _of_line(fit: Fit, measure: Measure) -> float:
    intercept = fit.design.formula.intercept
    if measure is Measure.INTERCEPT:
        if not intercept:
            raise PlumblineError("This step's model has no intercept.")
        return float(fit.coefficients[0])
    if len(fit.names) != 1 + intercept:
        raise PlumblineError("This step's model has no single slope. Ask for a coefficient.")
    slope = float(fit.coefficients[-1])
    if measure is Measure.SLOPE:
        return slope
    if not intercept:
        raise PlumblineError("r belongs to a line with an intercept.")
    return math.copysign(math.sqrt(glance(fit)["r.squared"]), slope)
