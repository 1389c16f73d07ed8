"""A model along one predictor, with the others held still, and the data on the same scales."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from math import floor, inf, log10

import numpy as np

from model.arrays import Floats, Integers
from model.modelling.predictors import JITTER, FittedModel, Predictor, Value
from model.plotting.cloud import Cloud
from model.plotting.grouping import MOST_COLOURS
from model.regression.prediction import Prediction, in_own_units, predict
from model.regression.variables import Transform
from model.table import number_column

POINTS = 161
"""On each curve."""
USUAL_LINES = 8
"""The most levels that get a line each without being asked for."""
LARGEST = 1e150
"""That an axis will stretch to."""


@dataclass(frozen=True)
class Scale:
    """How an axis shows a column: as it is, as a logarithm or as a square root."""

    title: str
    base: float | None = None
    root: bool = False

    @property
    def is_plain(self) -> bool:
        return self.base is None and not self.root

    def shown(self, values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            if self.base is not None:
                return np.asarray(np.log(values) / np.log(self.base))
            return np.sqrt(values) if self.root else values

    def own(self, places: Floats) -> Floats:
        with np.errstate(all="ignore"):
            if self.base is not None:
                return self.base**places
            return np.maximum(places, 0) ** 2 if self.root else places


def _scale_of(model: FittedModel, name: str) -> Scale:
    """That on which the model is a straight line, if the column enters only as a log or root."""
    variables = [v for v in model.fit.design.variables.values() if name in v.columns]
    if len(variables) == 1 and variables[0].transform in (Transform.LOG, Transform.SQRT):
        only = variables[0]
        return Scale(only.label, only.log_base, only.transform is Transform.SQRT)
    return Scale(name)


@dataclass(frozen=True, eq=False)
class Effect:
    model: FittedModel
    along: Predictor
    """The row number, named "", if the model has no predictor."""
    by: Predictor | None
    x_scale: Scale
    undoes_log: bool
    """Whether a logged response is shown in its own units."""
    has_scales: bool
    """Whether there is a log or root here to undo."""
    is_adjusted: bool
    cloud: Cloud
    spans: list[tuple[float, float]]
    """For each line, the places that its rows cover."""

    @property
    def lines(self) -> tuple[Value, ...]:
        """The value of `by` on each line."""
        return (self.by.options or self.by.quartiles) if self.by else ()

    @property
    def y_is_date(self) -> bool:
        return self.model.fit.frame.response.is_date

    def reach(self, value: Value) -> tuple[float, float]:
        """The places that the data cover, stretched to take in this value."""
        (low, high), place = self.cloud.x_range, self.place(value)
        return (min(low, place), max(high, place)) if abs(place) < LARGEST else (low, high)

    def offset(self, line: int) -> float:
        """Lines stand side by side within each level."""
        return float(_offsets(self.along, len(self.lines), np.asarray(line)))

    def place(self, value: Value) -> float:
        if self.along.options:
            return self.along.options.index(value)
        return float(self.x_scale.shown(np.asarray(value, np.float64)))

    def value(self, place: float, pixel: float) -> Value:
        """A round value within a pixel of this place, so that what is shown is what is used."""
        if options := self.along.options:
            return options[min(max(round(place), 0), len(options) - 1)]
        value, beside = self.x_scale.own(np.array([place, place + pixel])).tolist()
        if not 0 < (gap := abs(beside - value)) < inf:
            return float(value)
        return round(float(value), -floor(log10(gap)))

    def on_axis(self, prediction: Prediction) -> Prediction:
        return (self.undoes_log and in_own_units(self.model.fit, prediction)) or prediction


def _offsets(along: Predictor, lines: int, line: Integers) -> Floats:
    if not (along.options and lines):
        return np.zeros(line.shape)
    return np.asarray(0.8 * ((line + 0.5) / lines - 0.5))


def splitters(model: FittedModel, along: str) -> list[Predictor]:
    """The predictors that can have a line for each value."""
    others = (each for each in model.predictors.values() if each.name != along)
    return [each for each in others if len(each.options) <= MOST_COLOURS]


def _along(model: FittedModel, name: str) -> Predictor:
    if not model.predictors:
        numbers = model.fit.table.row_numbers(model.fit.positions)
        return Predictor(number_column("", numbers), 0.0, (float(numbers[0]), float(numbers[-1])))
    first = min(model.predictors.values(), key=lambda each: bool(each.options))
    return model.predictors.get(name, first)


def _by(model: FittedModel, along: str, name: str | None) -> Predictor | None:
    """Unless one is named: what interacts with `along`, or else a category of a few levels."""
    able = splitters(model, along)
    if name == "" or (able and name in (names := [each.name for each in able])):
        return able[names.index(name)] if name else None
    design, partners = model.fit.design, set()
    for term in design.formula.terms:
        if along in (columns := {c for label in term for c in design.variables[label].columns}):
            partners |= columns
    usual = [e for e in able if e.name in partners or 0 < len(e.options) <= USUAL_LINES]
    return min(usual, key=lambda each: each.name not in partners, default=None)


def _adjusted(model: FittedModel, drawn: list[Predictor]) -> Floats:
    """Partial residuals: each row's residual about the model with the rest at typical values."""
    rows = model.rows(model.values(), {each.name: each.column.values for each in drawn})
    return predict(model.fit, rows).fit + model.fit.residuals


def effect_of(
    model: FittedModel, across: str, split: str | None, own_units: bool, adjusted: bool = False
) -> Effect:
    """A name that the model doesn't use is ignored."""
    fit, along = model.fit, _along(model, across)
    by, response = _by(model, along.name, split), fit.frame.response
    natural = Scale(along.name) if along.options else _scale_of(model, along.name)
    scale = Scale(along.name) if own_units else natural
    groups = by.row_options() if by and by.options else None
    lines = len(by.options or by.quartiles) if by else 0
    if groups is None:
        x = scale.shown(along.row_places())
    else:
        x = scale.shown(along.row_places(JITTER / lines)) + _offsets(along, lines, groups)
    undoes_log = own_units and response.log_base is not None
    drawn = [along, by] if by else [along]
    adjusted = adjusted and len(model.predictors) > len(drawn)
    y = _adjusted(model, drawn) if adjusted else fit.response
    y = Scale("", response.log_base if undoes_log else None).own(y)
    cloud = model.cloud(x, y, groups)
    spans = [cloud.x_range] * max(lines, 1)
    if cloud.groups is not None:
        owns = (cloud.x[cloud.groups == line] for line in range(lines))
        spans = [(own.min(), own.max()) if len(own) else cloud.x_range for own in owns]
    has_scales = response.log_base is not None or not natural.is_plain
    return Effect(model, along, by, scale, undoes_log, has_scales, adjusted, cloud, spans)


@dataclass(frozen=True, eq=False)
class Trace:
    """One line of an effect, on its axes."""

    x: Floats
    heights: Prediction
    supported: Floats
    """`x`, but NaN beyond the line's rows."""


def traces_of(effect: Effect, held: Mapping[str, Value], span: tuple[float, float]) -> list[Trace]:
    """`held` has a value for each other predictor. Curves cover `span` as well as the data."""
    model, along, by = effect.model, effect.along, effect.by
    traces = []
    for line, (low, high) in enumerate(effect.spans):
        if along.options:
            x = supported = np.arange(len(along.options), dtype=np.float64) + effect.offset(line)
            stored = along.stored(along.options)
        else:
            x = np.unique([np.linspace(*ends, POINTS) for ends in (span, (low, high))])
            supported = np.where((x >= low) & (x <= high), x, np.nan)
            stored = effect.x_scale.own(x)
        values = {**held, by.name: effect.lines[line]} if by else held
        heights = predict(model.fit, model.rows(values, {along.name: stored}))
        traces.append(Trace(x, effect.on_axis(heights), supported))
    return traces


def height_range(
    effect: Effect,
    traces: Sequence[Trace],
    reach: tuple[float, float] | None,
    extended: Container[int],
    wide: bool,
) -> tuple[float, float]:
    """Takes in the data, the curves over them, and as much of a band as is useful.

    `extended` lines count over all of `reach`. `wide` takes the prediction band for the band.
    """
    curves, bands = [np.array(effect.cloud.y_range)], [np.array(effect.cloud.y_range)]
    for line, trace in enumerate(traces):
        seen, heights = np.isfinite(trace.supported), trace.heights
        if reach and line in extended and not effect.along.options:
            seen = (trace.x >= reach[0]) & (trace.x <= reach[1])
        curves.append(heights.fit[seen])
        ends = (
            (heights.pred_low, heights.pred_high) if wide else (heights.conf_low, heights.conf_high)
        )
        bands += [end[seen] for end in ends]
    low, high = _drawable(curves)
    lowest, highest = _drawable(curves + bands)
    return max(lowest, low - (high - low) / 2), min(highest, high + (high - low) / 2)


def _drawable(parts: list[Floats]) -> tuple[float, float]:
    values = np.concatenate(parts)
    values = values[abs(values) < LARGEST]
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
