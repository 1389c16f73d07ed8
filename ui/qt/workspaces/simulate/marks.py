"""Many fitted lines at once: as a pile, and as a histogram of their slopes."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QPainter

from model.arrays import Floats
from model.plotting.binning import Ranked, histogram_of, round_size, usual_width
from ui.qt.plots.axes import Axis
from ui.qt.plots.histogram import Bins, count_axis
from ui.qt.plots.layer import Canvas, Layer, Stroke
from ui.qt.plots.marks import Curve
from ui.qt.plots.plot import Plot
from ui.qt.theme import Colour, Ink
from ui.text.numbers import count

MOST_LINES = 60


@dataclass
class Pile(Layer):
    """The latest of many lines, faint, so that they are darkest where most of them run."""

    heights: Floats
    slopes: Floats
    pivot: float
    noun: str
    """What each was fitted to."""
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

    def note(self, canvas: Canvas) -> str:
        total = len(self.slopes)
        some = f"{MOST_LINES} of " * (total > MOST_LINES)
        return f"Faint lines: fits to {some}{count(total, self.noun)}" * bool(total)


def slope_bins(
    plot: Plot, slopes: Ranked, across: Axis, noun: str, colour: Colour, steady: bool = False
) -> Bins:
    """Sets the plot's axes for a histogram whose bars are wide enough to see on `across`.

    If `steady`, as in a drag, the count's scale changes only once a bar outgrows it.
    """
    many = len(slopes) >= 100
    finest = round_size((across.high - across.low) / (120 if many else 40))
    histogram = histogram_of(slopes, max(usual_width(slopes) * many, finest))
    tallest = max(4, int(histogram.counts.max()))
    up = count_axis(tallest * (1.5 if steady else 1), f"{noun}s")
    plot.set_axes(across, plot.y_axis if steady and tallest < plot.y_axis.high else up)
    return Bins(histogram, colour, noun=noun)
