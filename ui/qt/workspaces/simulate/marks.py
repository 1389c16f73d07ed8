"""Many fitted lines at once: as a pile, and as a histogram of their slopes."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainter

from model.arrays import Floats
from model.binning import Ranked, histogram_of, round_size, usual_width
from ui.qt.plots.axes import Axis
from ui.qt.plots.histogram import Bins, count_axis
from ui.qt.plots.layer import Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Curve
from ui.qt.plots.plot import Plot
from ui.qt.theme import Colour, Ink

MOST_LINES = 60


@dataclass
class Pile(Layer):
    """The latest of many lines, faint, so that they are darkest where most of them run."""

    heights: Floats
    slopes: Floats
    pivot: float
    legend: str
    colour: Colour = Ink.BEST

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        heights, slopes = self.heights[-MOST_LINES:, None], self.slopes[-MOST_LINES:, None]
        ends = np.array([canvas.frame.left, canvas.frame.right])
        y = heights + slopes * (ends - self.pivot)
        # A line that leaves the view by far is cut where it leaves, or painting would bend it.
        margin = canvas.frame.top - canvas.frame.bottom
        kept = y.clip(canvas.frame.bottom - margin, canvas.frame.top + margin)
        x = ends + np.divide(kept - y, slopes, out=np.zeros_like(y), where=slopes != 0)
        stroke = Stroke(self.colour, 1, opacity=0.5 if len(y) < 15 else 0.22)
        Curve(x.ravel(), kept.ravel(), stroke, pairs=True).draw(painter, canvas)

    def keys(self) -> list[Key]:
        return [Key(self.legend, Stroke(self.colour, 1, opacity=0.6))] * bool(len(self.slopes))

    def note(self, canvas: Canvas) -> str:
        total = len(self.slopes)
        return f"{MOST_LINES} of {total:,} lines drawn, all counted" * (total > MOST_LINES)


def slope_bins(plot: Plot, slopes: Ranked, across: Axis, noun: str, colour: Colour) -> Bins:
    """Sets the plot's axes for a histogram whose bars are wide enough to see on `across`."""
    finest = round_size((across.high - across.low) / (120 if len(slopes) >= 100 else 40))
    histogram = histogram_of(slopes, max(usual_width(slopes) * (len(slopes) >= 100), finest))
    plot.set_axes(across, count_axis(max(4, int(histogram.counts.max())), f"{noun}s"))
    return Bins(histogram, colour, noun=noun)
