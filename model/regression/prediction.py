"""Predictions on other rows, with every transform applied as it was learned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from model.arrays import Floats, Integers, Mask
from model.errors import PlumblineError
from model.expression.evaluation import value_of
from model.expression.operators import find_level, no_such_level
from model.expression.values import Categories, Scope, as_categories, missing, named
from model.listing import quoted
from model.regression.design import row_blocks
from model.regression.distributions import t_critical
from model.regression.fit import Fit
from model.regression.frame import gaps
from model.table import Column, Table

_ranges: "WeakKeyDictionary[Fit, dict[str, tuple[float, float]]]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Prediction:
    """An entry for each new row, NaN where it lacks a value or has a level that wasn't fitted."""

    fit: Floats
    conf_low: Floats
    conf_high: Floats
    pred_low: Floats
    pred_high: Floats
    extrapolated: Mask
    """Whether some column lies outside its range in the rows used."""
    leverage: Floats

    @property
    def columns(self) -> dict[str, Floats]:
        return {
            "fit": self.fit,
            "conf.low": self.conf_low,
            "conf.high": self.conf_high,
            "pred.low": self.pred_low,
            "pred.high": self.pred_high,
        }


def data_ranges(fit: Fit) -> dict[str, tuple[float, float]]:
    """The lowest and highest value of each numeric predictor column, in the rows used."""
    if fit not in _ranges:
        columns = (fit.frame.rows[name] for name in fit.design.formula.predictor_columns)
        _ranges[fit] = {
            column.name: (
                float(np.fmin.reduce(column.values)),
                float(np.fmax.reduce(column.values)),
            )
            for column in columns
            if column.is_numeric
        }
    return _ranges[fit]


def _estimable(fit: Fit, block: Floats) -> Mask:
    """With a redundant term, only rows that obey the same dependence have a prediction."""
    redundant, solution = list(fit.solution.basis.redundant), fit.solution
    recipes = solution.overlaps[redundant] @ solution.basis.matrix.T
    sizes = np.abs(block) + np.abs(solution.centres[:-1, None])
    slack = np.abs(recipes) @ sizes + sizes[redundant]
    return np.asarray((np.abs(block[redundant] - recipes @ block) <= 1e-7 * slack).all(axis=0))


def predict(fit: Fit, new: Table) -> Prediction:
    """Prediction intervals are for a row of weight 1, unless `new` has the weights' column."""
    design, solution, scope = fit.design, fit.solution, Scope(new, dict(fit.design.learned))
    values = {label: variable.read(scope) for label, variable in design.variables.items()}
    centre, variance, leverage = np.empty((3, len(new)))
    with np.errstate(all="ignore"):
        for rows in row_blocks(len(new), design.width):
            block = np.empty((design.width, rows.stop - rows.start))
            design.fill(block, values, rows, solution.centres)
            centre[rows] = solution.centred_coefficients @ block + solution.centres[-1]
            if solution.basis.redundant:
                centre[rows][~_estimable(fit, block)] = np.nan
            block = solution.basis.matrix.T @ block
            leverage[rows] = (block**2).sum(axis=0)
            variance[rows] = ((fit.spread.T @ block) ** 2).sum(axis=0)
        for unusable in map(gaps, (*values.values(), centre)):
            if unusable is not None:
                centre[unusable] = np.nan
        noise: Floats | float = fit.sigma**2
        if fit.weights is not None and (name := fit.specification.weights) in new:
            noise = noise / np.where(new[name].values > 0, new[name].values, np.nan)
        reach = t_critical(fit.specification.level, fit.df_residual)
        narrow, wide = reach * np.sqrt(variance), reach * np.sqrt(variance + noise)
    outside = np.zeros(len(new), dtype=bool)
    for name, (low, high) in data_ranges(fit).items():
        outside |= (new[name].values < low) | (new[name].values > high)
    limits = (centre - narrow, centre + narrow, centre - wide, centre + wide)
    return Prediction(centre, *limits, outside, leverage)


def in_own_units(fit: Fit, prediction: Prediction) -> Prediction | None:
    """A logged y turned back, which predicts its geometric mean. None if y isn't logged."""
    if (base := fit.frame.response.log_base) is None:
        return None
    with np.errstate(all="ignore"):
        centre, *limits = (base**values for values in prediction.columns.values())
    a, b, c, d = limits if base > 1 else (limits[1], limits[0], limits[3], limits[2])
    return replace(prediction, fit=centre, conf_low=a, conf_high=b, pred_low=c, pred_high=d)


def predict_unobserved(fit: Fit) -> tuple[Integers, Prediction]:
    """The positions of the rows that have every x but no y, and their predictions."""
    return fit.frame.unobserved, predict(fit, fit.table.take(fit.frame.unobserved))


def _new_column(column: Column, cells: Sequence[float | str]) -> Column:
    if column.levels is None:
        return column.with_values(np.array(cells, dtype=np.float64))
    known = Categories(column.stored, column.levels)
    codes = [find_level(known, cell) for cell in cells]
    if None in codes:
        wanted = cells[codes.index(None)]
        raise PlumblineError(no_such_level(f"“{column.name}”", column.levels, wanted))
    return column.with_values(np.array(codes, dtype=np.int32))


def _refuse_unusable(fit: Fit, new: Table) -> None:
    for label, variable in fit.design.variables.items():
        scope = Scope(new, dict(fit.design.learned))
        if (unusable := gaps(variable.read(scope))) is None:
            continue
        if variable.levels is not None:
            found = as_categories(value_of(variable.node, scope), variable.node)
            if not missing(found)[row := unusable.argmax()]:
                raise PlumblineError(
                    f"No row used has {named(variable.node)} = {found.levels[found.codes[row]]}, "
                    f"so there is no prediction. Its levels are {quoted(variable.levels)}."
                )
        causes = [f": {fault.cause}" for fault in scope.faults if fault.rows.any()]
        raise PlumblineError(f"Can't compute {label} at these values{''.join(causes[:1])}.")


def new_table(fit: Fit, rows: Sequence[Mapping[str, float | str]]) -> Table:
    """Rows to predict, as numbers and levels by column. Refuses one that the model can't take."""
    needed = list(fit.design.formula.predictor_columns)
    for row in rows:
        if lacking := [name for name in needed if name not in row]:
            raise PlumblineError(f"A prediction needs a value for {quoted(lacking)}.")
    if (weights := fit.specification.weights) not in needed and any(weights in row for row in rows):
        needed.append(weights)
    columns = [
        _new_column(fit.table[name], [row.get(name, 1.0) for row in rows]) for name in needed
    ]
    # A model of the mean alone needs no column, but a table takes its length from one.
    blank = fit.table.columns[0].with_values(np.zeros(len(rows)), name="", levels=None)
    new = Table(tuple(columns or [blank]))
    _refuse_unusable(fit, new)
    return new
