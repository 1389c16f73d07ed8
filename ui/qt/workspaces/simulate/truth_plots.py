"""One sample beside the truth, and what all the samples say about the slope."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from model.arrays import Integers
from model.choices.simulate import Shape, SimulateChoices
from model.plotting.binning import ranked_of
from model.simulating.sampling import (
    MIDDLE,
    WIDTH,
    Estimates,
    Sample,
    likely_slopes,
    likely_y,
    true_mean,
)
from ui.qt.controls import column, row
from ui.qt.document import Document
from ui.qt.plots.axes import Axis
from ui.qt.plots.handles import LineHandles
from ui.qt.plots.histogram import CountAxis
from ui.qt.plots.layer import BEST, Stroke
from ui.qt.plots.marks import Curve, Markers, Rule, StraightLine
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.plots.residuals import Residuals
from ui.qt.theme import Ink
from ui.qt.workspaces.simulate.marks import Pile, slope_bins
from ui.text.numbers import count, number, percent

TRUE = Stroke(Ink.OTHER, 3.0)
USUAL_Y = (-5.0, 50.0)
MOST_INTERVALS = 40


def y_axis(low: float, high: float) -> Axis:
    """The usual scale for as long as it suits, so that a change to the truth shows as one."""
    bottom, top = USUAL_Y
    if high - low >= (top - bottom) / 7 and low < top and high > bottom:
        low, high = min(low, bottom), max(high, top)
    return Axis.around("y", low, high)


class TruthPlots(QWidget):
    def __init__(self, document: Document, picked: Callable[[int], object]) -> None:
        """`picked` hears the number of a sample whose interval was clicked."""
        super().__init__()
        self.sample = Plot(document, "Sample")
        self.slopes = Plot(document, "Slopes", zooms=False)
        self.intervals = Plot(document, "Intervals", zooms=False)
        self.intervals.clicked = lambda _, number: picked(round(number))
        layout = column(self.sample, row(self.slopes, self.intervals, spacing=0), spacing=0)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_sample(
        self,
        choices: SimulateChoices,
        estimates: Estimates,
        index: int,
        sample: Sample,
        handles: LineHandles,
        dragging: bool,
    ) -> None:
        truth, cloud, fitted = choices.truth, sample.cloud, estimates.line(index)
        if not dragging:
            low, high = likely_y(truth)
            up = y_axis(min(low, cloud.y_range[0]), max(high, cloud.y_range[1]))
            self.sample.set_axes(Axis.around("x", 0, WIDTH), up)

        def detail(point: int) -> str:
            error, residual = sample.errors[point], sample.residuals(fitted)[point]
            return f"error = {number(error)}\nresidual = {number(residual)}"

        mean, x = partial(true_mean, truth), np.linspace(0, WIDTH, 60)
        curve = Curve(x, mean(x), Stroke(Ink.OTHER, 1.6), "True mean")
        heights, slopes = (np.delete(each, index) for each in (estimates.heights, estimates.slopes))
        self.sample.draw(
            [
                Pile(heights, slopes, MIDDLE, "other sample"),
                Residuals(cloud, mean, Ink.OTHER)
                if choices.errors
                else Residuals(cloud, fitted.at, Ink.BEST),
                Points(cloud, detail=detail),
                curve if truth.shape is Shape.CURVED else None,
                handles,
                StraightLine(fitted, BEST, "Best fit"),
            ],
            f"Sample {index + 1:,} has slope {number(fitted.slope)}. "
            f"The true slope is {number(truth.slope)}.",
        )

    def show_estimates(
        self, choices: SimulateChoices, estimates: Estimates, index: int, dragging: bool
    ) -> None:
        truth, slopes, across = choices.truth, ranked_of(estimates.slopes), self.slopes.x_axis
        # A scale that followed a drag would hide the moving and spreading that it causes.
        if not (
            dragging and across.low < slopes.quantile(0.25) <= slopes.quantile(0.75) < across.high
        ):
            across = Axis.around("slope", *likely_slopes(truth, estimates))
        self.slopes.draw(
            [
                slope_bins(self.slopes, slopes, across, "sample", Ink.BEST, dragging),
                Rule(truth.slope, stroke=TRUE, legend="True slope"),
            ],
            f"A histogram of the slopes of {count(len(estimates), 'sample')}.",
        )
        self._show_intervals(choices, estimates, index)

    def _show_intervals(self, choices: SimulateChoices, estimates: Estimates, index: int) -> None:
        """The latest, or those around the sample on show."""
        truth, across = choices.truth, self.slopes.x_axis
        start = max(0, len(estimates) - MOST_INTERVALS)
        start = start if index >= start else index - index % MOST_INTERVALS
        shown = np.arange(start, min(len(estimates), start + MOST_INTERVALS))
        top = max(float(shown[-1]) + 2, 11.0)
        title = f"{percent(choices.level)} interval for the slope"
        self.intervals.set_axes(
            Axis(title, across.low, across.high), CountAxis("sample", start + 0.1, top)
        )

        def spans(some: Integers, stroke: Stroke, legend: str = "") -> Curve:
            ends = np.c_[estimates.low[some], estimates.high[some]].ravel()
            return Curve(ends, some.repeat(2) + 1, stroke, legend, pairs=True)

        covers = estimates.covers[shown]
        self.intervals.draw(
            [
                Rule(truth.slope, stroke=TRUE),
                spans(shown[covers], Stroke(Ink.BEST, 1), "Holds it"),
                spans(shown[~covers], Stroke(Ink.PROBLEM, 3), "Misses it"),
                Markers(estimates.slopes[index], index + 1, Ink.TEXT, 3.5),
            ],
            f"The intervals of samples {start + 1:,} to {shown[-1] + 1:,}, of which "
            f"{int((~covers).sum())} miss the true slope.",
        )
