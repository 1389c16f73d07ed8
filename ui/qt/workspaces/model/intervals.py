"""The coefficients' confidence intervals, drawn beside their table or on one axis."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.arrays import Floats
from model.regression.fit import Fit
from model.regression.results import tidy
from ui.qt.controls import tooltip
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import GUIDE, Stroke
from ui.qt.plots.marks import Boxes, Curve, Markers, Rule
from ui.qt.plots.plot import Plot
from ui.qt.plots.shapes import draw_markers
from ui.qt.theme import Ink, theme
from ui.text.numbers import number
from ui.text.tables import level_text

BAR = Stroke(Ink.BEST, 2)
ABOUT = (
    "Each coefficient's confidence interval beside 0, on a scale of its own. One that misses 0 "
    "has a filled dot."
)


def intervals_of(fit: Fit) -> Floats:
    """A row for each coefficient: low, estimate and high."""
    return np.array([(row["conf.low"], row["estimate"], row["conf.high"]) for row in tidy(fit)])


class IntervalStrip(QWidget):
    """Follows the rows of a table. Coefficients differ in units, so each has its own scale."""

    def __init__(self, table: ResultTable) -> None:
        super().__init__()
        self._table, self.intervals = table, np.empty((0, 3))
        self.setAccessibleName("Intervals beside the coefficients")
        self.setToolTip(tooltip(ABOUT))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        table.verticalScrollBar().valueChanged.connect(self._scrolled)

    def _scrolled(self) -> None:
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(7 * self.fontMetrics().height(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        table, middle = self._table, self.width() / 2
        top, height = table.viewport().y(), table.viewport().height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(Ink.PAPER))
            painter.setPen(theme.colour(Ink.TEXT))
            painter.drawText(QRectF(0, 0, self.width(), top), Qt.AlignmentFlag.AlignCenter, "0")
            painter.setClipRect(0, top, self.width(), height)
            painter.setPen(GUIDE.pen())
            painter.drawLine(QLineF(middle, top, middle, top + height))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row in range(max(0, table.rowAt(0)), min(len(self.intervals), table.rowCount())):
                down = top + table.rowViewportPosition(row) + table.rowHeight(row) / 2
                if down > top + height + table.rowHeight(row):
                    break
                if np.isfinite(ends := self.intervals[row]).all():
                    low, at, high = middle + ends / (abs(ends).max() or 1) * (middle - 8)
                    painter.setPen(BAR.pen())
                    painter.drawLine(QLineF(low, down, high, down))
                    dot = np.array([[at], [down], [3.2 * theme.scale]])
                    draw_markers(painter, dot[0], dot[1], dot[2], Ink.PAPER)
                    draw_markers(
                        painter, dot[0], dot[1], dot[2], Ink.BEST, hollow=low <= middle <= high
                    )


def draw_intervals(plot: Plot, fit: Fit, intervals: Floats) -> None:
    """The intercept would dwarf the rest, so it is drawn only when it is alone."""
    first = int(fit.design.formula.intercept and fit.design.width > 1)
    names, (low, estimates, high) = fit.names[first:][::-1], intervals[first:][::-1].T
    places, known = np.arange(len(names)), np.r_[0, estimates, low, high]
    title = f"estimate and {level_text(fit)} interval" if fit.is_least_squares else "estimate"
    across = Axis.around(title, float(np.nanmin(known)), float(np.nanmax(known)))
    plot.set_axes(across, Axis.categories("", names))

    def describe(index: int) -> str:
        ends = f"\n{number(low[index])} to {number(high[index])}" * fit.is_least_squares
        return f"{names[index]}: {number(estimates[index])}{ends}"

    rows = (across.low, places - 0.5, across.high, places + 0.5)
    bars = np.column_stack([low, high]).ravel()
    plot.draw(
        [
            Boxes(*rows, opacity=0, outline=None, describe=describe),
            Rule(x=0),
            Curve(
                bars, places.repeat(2), BAR if len(names) < 50 else Stroke(Ink.BEST, 1), pairs=True
            ),
            Markers(estimates, places, Ink.BEST, 3.5),
        ],
        f"Each coefficient's {title}, beside 0.",
    )
