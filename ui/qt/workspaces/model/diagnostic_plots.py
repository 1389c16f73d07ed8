"""Draws each diagnostic on its plot."""

import numpy as np

from model.modelling.diagnostics import Diagnostics, Smoothed, cook_contour
from model.modelling.predictors import Predictor
from model.plotting.cloud import Cloud
from ui.qt.plots.axes import Axis
from ui.qt.plots.histogram import Bins, count_axis
from ui.qt.plots.layer import GUIDE, Layer, Stroke
from ui.qt.plots.marks import Curve, Rule, StraightLine
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.qt.workspaces.model.base import named_columns
from ui.qt.workspaces.model.effect_layers import Remark, Tags, axis_of
from ui.text.numbers import count, number

SMOOTHER = Stroke(Ink.OTHER, 2.4)
COOK = Stroke(Ink.PROBLEM, 1.0, GUIDE.dash)
COOK_DISTANCES = (0.5, 1.0)
MOST_TAGGED = 3


def _residual(checks: Diagnostics, standardised: bool = False) -> str:
    if standardised and checks.is_standardised:
        return "std. residual"
    return "residual" if checks.model.fit.weights is None else "weighted residual"


def _scatter(
    plot: Plot, checks: Diagnostics, cloud: Cloud, across: Axis, up: Axis, *over: Layer
) -> None:
    def detail(index: int) -> str:
        return f"{up.title} = {number(cloud.y[index])}"

    points = Points(cloud, named_columns(checks.model), detail=detail, noted=plot.width() > 500)
    absent = checks.model.fit.nobs - len(cloud)
    plot.set_axes(across, up)
    plot.draw(
        [points, *over, Remark(f"{count(absent, 'row')} can't be placed" * bool(absent))],
        f"{up.title} against {across.title}, for {count(len(cloud), 'row')}.",
    )


def draw_residuals(
    plot: Plot, checks: Diagnostics, found: Smoothed, across: Predictor | None, title: str
) -> None:
    cloud = found.cloud
    axis = axis_of(across, cloud.x_range) if across else Axis.around(title, *cloud.x_range)
    legend = "Mean" if across and across.options else "Smoother"
    up = Axis.around(_residual(checks), *cloud.y_range)
    _scatter(plot, checks, cloud, axis, up, Rule(y=0), Curve(*found.curve, SMOOTHER, legend))


def draw_histogram(plot: Plot, checks: Diagnostics) -> None:
    histogram, title = checks.histogram, _residual(checks)
    ends = histogram.edges[[0, -1]].tolist()
    plot.set_axes(Axis.around(title, *ends), count_axis(float(histogram.counts.max())))
    plot.draw([Bins(histogram), Rule(x=0)], f"A histogram of each row's {title}.")


def draw_quantiles(plot: Plot, checks: Diagnostics) -> None:
    cloud = checks.quantiles
    across = Axis.around("normal quantile", *cloud.x_range)
    up = Axis.around(_residual(checks, True), *cloud.y_range)
    _scatter(
        plot, checks, cloud, across, up, StraightLine(checks.quartile_line, SMOOTHER, "If normal")
    )


def draw_spread(plot: Plot, checks: Diagnostics) -> None:
    cloud = checks.spread.cloud
    across = Axis.around("fitted value", *cloud.x_range)
    up = Axis.around(f"√|{_residual(checks, True)}|", 0.0, cloud.y_range[1])
    _scatter(plot, checks, cloud, across, up, Curve(*checks.spread.curve, SMOOTHER, "Smoother"))


def draw_leverage(plot: Plot, checks: Diagnostics) -> None:
    cloud, fit = checks.leverage, checks.model.fit
    across = Axis.around("leverage", 0.0, cloud.x_range[1])
    up = Axis.around(_residual(checks, True), *cloud.y_range)
    over: list[Layer] = [Rule(y=0)]
    if checks.is_standardised:
        leverage = np.linspace(0, min(across.high, 1.0), 101)[1:]
        for distance in COOK_DISTANCES:
            sizes = cook_contour(distance, fit.rank, leverage)
            over += [Curve(leverage, side * sizes, COOK, "Cook's 0.5, 1") for side in (1, -1)]
        some = checks.influential[:MOST_TAGGED]
        numbers = map(str, fit.table.row_numbers(fit.positions[some]))
        places = (checks.columns[key][some].tolist() for key in (".hat", ".std.resid"))
        over.append(Tags(list(zip(*places, numbers, strict=True))))
    _scatter(plot, checks, cloud, across, up, *over)
