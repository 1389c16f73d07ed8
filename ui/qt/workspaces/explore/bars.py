"""Categories as bars: counts for one, proportions for two."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from model.arrays import Floats, Integers
from model.portraits import Tally
from ui.qt.plots.axes import Axis
from ui.qt.plots.histogram import count_axis
from ui.qt.plots.layer import Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Boxes
from ui.qt.theme import Ink, theme
from ui.qt.workspaces.explore.spreads import Drawing
from ui.text.exploring import cell_text
from ui.text.numbers import percent
from ui.text.rows import shortened

HALF = 0.4
OPACITY = 0.5


@dataclass
class Bars(Layer):
    """A box for each cell of a tally. The first level of y is on top, as in the legend."""

    tally: Tally

    def _places(self) -> tuple[Floats, Floats, Floats]:
        """Each cell's middle, bottom and top."""
        tally = self.tally
        sizes = tally.counts + 0.0 if tally.within is None else 100 * tally.shares
        tops = sizes[:, ::-1].cumsum(axis=1)[:, ::-1]
        middles = np.arange(len(sizes), dtype=np.float64).repeat(sizes.shape[1])
        return middles, (tops - sizes).ravel(), tops.ravel()

    def _boxes(self, cells: Integers) -> Boxes:
        middle, bottom, top = (each[cells] for each in self._places())
        return Boxes(
            middle - HALF,
            bottom,
            middle + HALF,
            top,
            opacity=OPACITY,
            describe=lambda index: cell_text(self.tally, int(cells[index])),
            rows=lambda indices: self.tally.cells.rows(cells[indices]),
        )

    @property
    def _filled(self) -> Integers:
        return np.flatnonzero(self.tally.cells.counts)

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        filled, depth = self._filled, self.tally.counts.shape[1]
        for part in range(depth):
            colour = Ink.POINT if self.tally.within is None else part
            replace(self._boxes(filled[filled % depth == part]), colour=colour).draw(
                painter, canvas
            )
        if (selection := canvas.sheets.document.selection) is not None and not canvas.exporting:
            chosen = self.tally.cells.selected_counts(selection)
            cells = np.flatnonzero(chosen)
            middle, bottom, top = (each[cells] for each in self._places())
            top = bottom + (top - bottom) * chosen[cells] / self.tally.cells.counts[cells]
            # Among stacked colours, a full width would pass for one more level.
            left, width = middle - HALF, 2 * HALF if depth == 1 else HALF / 3
            Boxes(left, bottom, left + width, top, Ink.SELECTED, 0.9).draw(painter, canvas)
        self._write(painter, canvas)

    def _write(self, painter: QPainter, canvas: Canvas) -> None:
        """As much about each cell as fits, so that colour is not the only clue."""
        tally, frame, metrics = self.tally, canvas.frame, painter.fontMetrics()
        middle, bottom, top = self._places()
        painter.setPen(theme.colour(Ink.TEXT))
        for cell in self._filled.tolist():
            place = QRectF(
                QPointF(*frame.pixels(middle[cell] - HALF, top[cell])),
                QPointF(*frame.pixels(middle[cell] + HALF, bottom[cell])),
            )
            if tally.within is None:
                line = metrics.height() + 2
                place = QRectF(place.left(), place.top() - line, place.width(), line)
                texts = [f"{tally.counts.flat[cell]:,}"]
            else:
                name = tally.within.names[cell % len(tally.within)]
                share = percent(tally.shares.flat[cell], 2)
                texts = [f"{name} {share}", name, share]
            fitting = [text for text in texts if metrics.horizontalAdvance(text) < place.width()]
            if fitting and place.height() >= metrics.height() - 2:
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, fitting[0])

    def keys(self) -> list[Key]:
        names = () if self.tally.within is None else self.tally.within.names
        return [Key(name, Stroke(part, 10, opacity=OPACITY)) for part, name in enumerate(names)]

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        return self._boxes(self._filled).hover(canvas, point)

    def pick(self, canvas: Canvas, area: QRectF) -> Integers | None:
        return self._boxes(self._filled).pick(canvas, area)


def bars(tally: Tally) -> Drawing:
    up: Axis = count_axis(int(tally.counts.max()))
    if tally.within is not None:
        up = Axis(f"{shortened(tally.within.name)}, % of each bar", 0, 103)
    return Axis.categories(tally.across.name, tally.across.names), up, [Bars(tally)]
