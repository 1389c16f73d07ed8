"""A fit with what its plots and predictions need to know about each column that it uses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakValueDictionary

import numpy as np

from model.arrays import Floats, Integers
from model.choices.model import Setting
from model.errors import PlumblineError
from model.plotting.binning import ranked_of
from model.plotting.cloud import Cloud, cloud_of
from model.progress import checkpoint
from model.regression.fit import Fit, fit_model
from model.regression.prediction import predict_unobserved
from model.specification import Specification
from model.table import Column, Kind, Table

Value = float | str
JITTER = 0.6
"""The share of the room between two levels over which their rows are spread."""


@dataclass(frozen=True, eq=False)
class Predictor:
    """A column in the rows used. Its *places* are its numbers, or 0, 1, 2, … for its options."""

    column: Column
    typical: Value
    """The median, or the commonest option."""
    span: tuple[float, float]
    """Of its places."""
    options: tuple[Value, ...] = ()
    """Every value that it takes, if it is used as a category."""
    quartiles: tuple[float, ...] = ()

    @property
    def name(self) -> str:
        return self.column.name

    def stored(self, values: Iterable[Value]) -> Floats | Integers:
        """Values as the column holds them."""
        if self.column.levels is None:
            return np.array(list(values), np.float64)
        return np.array([self._codes[value] for value in values], np.int32)

    @cached_property
    def _codes(self) -> dict[Value, int]:
        return {level: code for code, level in enumerate(self.column.levels or ())}

    def row_options(self) -> Integers:
        """Each row's place among the options; −1 if it is missing."""
        places = np.searchsorted(self.stored(self.options), self.column.values)
        return np.where(self.column.missing, -1, places)

    def row_places(self, width: float = JITTER) -> Floats:
        """Where each row is drawn. Rows of one option are spread over `width`, always alike."""
        if not self.options:
            return self.column.values
        places = self.row_options()
        jitter = width * (np.random.default_rng(0).random(len(places)) - 0.5)
        return np.where(places < 0, np.nan, places + jitter)

    def accepts(self, value: Value) -> bool:
        return value in self.options if self.options else not isinstance(value, str)


def predictor_of(column: Column, most_options: int = 0) -> Predictor:
    """Numbers count as a category if they take at most `most_options` values, or are binary."""
    checkpoint()
    values = column.values
    known = values[np.isfinite(values) if column.is_numeric else values >= 0]
    if not len(known):
        raise PlumblineError(f"“{column.name}” has no values in the rows used.")
    most_options = max(most_options, 2 * (column.kind is Kind.BINARY))
    options: list[Value] = []
    if column.levels is not None:
        counts = np.bincount(known)
        options = [column.levels[code] for code in np.flatnonzero(counts).tolist()]
        counts = counts[counts > 0]
    elif len(np.unique(known[:1_000])) <= most_options:
        distinct, counts = np.unique(known, return_counts=True)
        options = distinct.tolist() if len(distinct) <= most_options else []
    if options:
        return Predictor(column, options[counts.argmax()], (0, len(options) - 1), tuple(options))
    ranked = ranked_of(known)
    quartiles = tuple(dict.fromkeys(ranked.quantile(share) for share in (0.25, 0.5, 0.75)))
    return Predictor(column, ranked.quantile(0.5), ranked.span, quartiles=quartiles)


@dataclass(frozen=True, eq=False)
class FittedModel:
    fit: Fit
    predictors: dict[str, Predictor]
    unobserved: tuple[Integers, Floats]
    """The positions of the rows that lack only y, and their predictions."""

    def values(self, settings: Iterable[Setting] = ()) -> dict[str, Value]:
        """A value for each predictor: the one set, where it suits, or else the typical one."""
        return {name: each.typical for name, each in self.predictors.items()} | {
            each.column: each.value
            for each in settings
            if each.column in self.predictors and self.predictors[each.column].accepts(each.value)
        }

    def rows(self, values: Mapping[str, Value], varying: Mapping[str, Floats | Integers]) -> Table:
        """New rows with these values but for the `varying` columns, given as they are stored."""
        length = len(next(iter(varying.values())))
        columns = [
            each.column.with_values(
                varying[name]
                if name in varying
                else np.broadcast_to(each.stored([values[name]]), length)
            )
            for name, each in self.predictors.items()
        ]
        return Table(tuple(columns) or (Column("", Kind.CONTINUOUS, np.zeros(length)),))

    def cloud(self, x: Floats, y: Floats, groups: Integers | None = None) -> Cloud:
        """Of the rows used, less any that lack a place on either axis."""
        positions, known = self.fit.positions, np.isfinite(x) & np.isfinite(y)
        if known.all():
            return cloud_of(x, y, positions, groups)
        groups = None if groups is None else groups[known]
        return cloud_of(x[known], y[known], positions[known], groups)

    def at(self, results: Floats, positions: Integers) -> Floats:
        """Results with an entry for each row used, looked up by table position."""
        return _looked_up(self.fit.positions, results, positions)

    def fitted_at(self, positions: Integers) -> Floats:
        found = self.at(self.fit.fitted, positions)
        return np.fmax(found, _looked_up(*self.unobserved, positions))


def _looked_up(known: Integers, results: Floats, positions: Integers) -> Floats:
    if not len(known):
        return np.full(len(positions), np.nan)
    places = np.searchsorted(known, positions).clip(max=len(known) - 1)
    return np.where(known[places] == positions, results[places], np.nan)


_in_use: "WeakValueDictionary[tuple[Table, Specification], FittedModel]" = WeakValueDictionary()


def fitted_model(table: Table, specification: Specification) -> FittedModel:
    """Views share one fit for as long as any of them holds it."""
    if not specification.formula:
        raise PlumblineError("Pick a column of numbers as y on the right.")
    if known := _in_use.get((table, specification)):
        return known
    fit = fit_model(table, specification)
    levels = {
        name: len(variable.levels)
        for variable in fit.design.variables.values()
        for name in variable.columns
        if variable.levels
    }
    predictors = {
        name: predictor_of(fit.frame.rows[name], levels.get(name, 0))
        for name in fit.design.formula.predictor_columns
    }
    positions, prediction = predict_unobserved(fit)
    # Each of these takes a pass over the rows, which the window's thread must not be left with.
    _ = fit.notes, fit.standard_errors, fit.fitted, fit.positions
    made = _in_use[table, specification] = FittedModel(fit, predictors, (positions, prediction.fit))
    return made
