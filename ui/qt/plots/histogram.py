"""A histogram whose bars can be pointed at and selected, and which shows the selection."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.arrays import Integers
from model.plotting.binning import Histogram
from model.table import Kind
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import Canvas, Key, Layer
from ui.qt.plots.marks import Boxes
from ui.qt.theme import Colour, Ink
from ui.text.numbers import count, percent, value_text


@dataclass(frozen=True)
class CountAxis(Axis):
    """Ticks at whole numbers only. With several lanes, the count starts again in each."""

    lanes: int = 1

    @property
    def lane_height(self) -> float:
        return self.high / self.lanes

    def ticks(self, low: float, high: float, most: int) -> list[tuple[float, str]]:
        if self.lanes == 1:
            return [tick for tick in super().ticks(low, high, most) if tick[0] % 1 == 0]
        in_lane = Axis().ticks(0, 0.8 * self.lane_height, max(2, int(0.8 * most / self.lanes)))
        return [
            (place, text)
            for lane in range(self.lanes)
            for at, text in in_lane
            if at % 1 == 0 and low <= (place := lane * self.lane_height + at) <= high
        ]


def count_axis(tallest: float, title: str = "rows", lanes: int = 1) -> CountAxis:
    """From zero, with room above the tallest bar, and for a title in each of several lanes."""
    room = 1.12 if lanes == 1 else 1.3
    return CountAxis(title, 0.0, max(tallest, 1) * room * lanes, lanes=lanes)


@dataclass
class Bins(Layer):
    histogram: Histogram
    colour: Colour = Ink.POINT
    opacity: float = 0.55
    legend: str = ""
    noun: str = "row"
    kind: Kind = Kind.CONTINUOUS
    base: float = 0.0

    def _boxes(self, counts: Integers, colour: Colour, opacity: float) -> Boxes:
        edges, filled = self.histogram.edges, np.flatnonzero(counts)
        return Boxes(
            edges[filled],
            self.base,
            edges[filled + 1],
            self.base + counts[filled],
            colour,
            opacity,
            legend=self.legend,
            describe=lambda index: self._describe(int(filled[index])),
            rows=lambda indices: self.histogram.rows(filled[indices]),
        )

    @property
    def _bars(self) -> Boxes:
        return self._boxes(self.histogram.counts, self.colour, self.opacity)

    def _describe(self, index: int) -> str:
        low, high = (value_text(at, self.kind, 12) for at in self.histogram.edges[index:][:2])
        inside = int(self.histogram.counts[index])
        share = percent(inside / len(self.histogram.ranked))
        return f"{low} to under {high}\n{count(inside, self.noun)} ({share})"

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        frame, counts = canvas.frame, self.histogram.counts
        # A lone outlier's bar must show beside a bar of a million.
        least = 4 * (frame.top - frame.bottom) / frame.height

        def paint(counts: Integers, colour: Colour, opacity: float) -> None:
            seen = np.where(counts > 0, np.maximum(counts, least), 0)
            self._boxes(seen, colour, opacity).draw(painter, canvas)

        paint(counts, self.colour, self.opacity)
        selection = canvas.sheets.document.selection
        if selection is not None and self._linked and not canvas.exporting:
            paint(self.histogram.selected_counts(selection), Ink.SELECTED, 0.9)

    @property
    def _linked(self) -> bool:
        return self.histogram.ranked.positions is not None

    def keys(self) -> list[Key]:
        return self._bars.keys()

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        return self._bars.hover(canvas, point)

    def pick(self, canvas: Canvas, area: QRectF) -> Integers | None:
        return self._bars.pick(canvas, area) if self._linked else None
