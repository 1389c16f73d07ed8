"""Categories as bars: counts for one, proportions for two."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from model.arrays import Floats, Integers
from model.exploring.portraits import Tally, fits_across
from ui.qt.plots.axes import Axis
from ui.qt.plots.histogram import count_axis
from ui.qt.plots.layer import Canvas, Key, Layer, Stroke
from ui.qt.plots.marks import Boxes
from ui.qt.theme import Ink, theme
from ui.qt.workspaces.explore.spreads import Drawing
from ui.text.exploring import cell_text
from ui.text.numbers import percent
from ui.text.rows import shortened

WIDTH = 0.8
OPACITY = 0.5


@dataclass
class Bars(Layer):
    """A box for each cell of a tally. The levels of y run down or along in the legend's order."""

    tally: Tally
    upright: bool

    def _corners(
        self, cells: Integers, part: Floats | float = 1.0, width: float = WIDTH
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """Left, bottom, right and top of a `part` of each cell's length."""
        tally = self.tally
        sizes = tally.counts.astype(np.float64) if tally.within is None else 100 * tally.shares
        order = slice(None, None, -1 if self.upright else 1)
        start = (sizes[:, order].cumsum(axis=1)[:, order] - sizes).ravel()[cells]
        stop = start + sizes.ravel()[cells] * part
        side = (cells // sizes.shape[1]).astype(np.float64) - WIDTH / 2
        if self.upright:
            return side, start, side + width, stop
        return start, side, stop, side + width

    def _boxes(self, cells: Integers) -> Boxes:
        return Boxes(
            *self._corners(cells),
            opacity=OPACITY,
            describe=lambda index: cell_text(self.tally, int(cells[index])),
            rows=lambda indices: self.tally.cells.rows(cells[indices]),
        )

    @property
    def _filled(self) -> Integers:
        return np.flatnonzero(self.tally.cells.counts)

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        filled, depth = self._filled, self.tally.counts.shape[1]
        for level in range(depth):
            boxes = self._boxes(filled[filled % depth == level])
            colour = Ink.POINT if self.tally.within is None else level
            replace(boxes, colour=colour, outline=colour if depth == 1 else Ink.PAPER).draw(
                painter, canvas
            )
        if (selection := canvas.sheets.document.selection) is not None and not canvas.exporting:
            chosen = self.tally.cells.selected_counts(selection)
            cells = np.flatnonzero(chosen)
            part = chosen[cells] / self.tally.cells.counts[cells]
            # Among stacked colours, a full width would pass for one more level.
            corners = self._corners(cells, part, WIDTH if depth == 1 else WIDTH / 6)
            Boxes(*corners, Ink.SELECTED, 0.9).draw(painter, canvas)
        painter.setPen(theme.colour(Ink.TEXT))
        for cell, left, bottom, right, top in zip(filled, *self._corners(filled), strict=True):
            ends = (QPointF(*canvas.frame.pixels(*at)) for at in ((left, top), (right, bottom)))
            self._write(painter, cell, QRectF(next(ends), next(ends)))

    def _write(self, painter: QPainter, cell: int, box: QRectF) -> None:
        """As much about a cell as fits, so that colour is not the only clue."""
        tally, metrics = self.tally, painter.fontMetrics()
        line = metrics.height()
        if tally.within is not None:
            name = tally.within.names[cell % len(tally.within)]
            share = percent(tally.shares.flat[cell], 2)
            texts = [f"{name} {share}", name, share]
        elif self.upright:
            texts = [f"{tally.counts.flat[cell]:,}"]
            box = QRectF(box.left(), box.top() - line - 2, box.width(), line)
        else:
            texts = [f"{tally.counts.flat[cell]:,}"]
            width = metrics.horizontalAdvance(texts[0]) + 8
            box = QRectF(box.right(), box.center().y() - line / 2, width, line)
        fitting = [text for text in texts if metrics.horizontalAdvance(text) < box.width()]
        if fitting and box.height() >= line - 3:
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, fitting[0])

    def keys(self) -> list[Key]:
        names = () if self.tally.within is None else self.tally.within.names
        return [Key(name, Stroke(level, 10, opacity=OPACITY)) for level, name in enumerate(names)]

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        return self._boxes(self._filled).hover(canvas, point)

    def pick(self, canvas: Canvas, area: QRectF) -> Integers | None:
        return self._boxes(self._filled).pick(canvas, area)


def bars(tally: Tally) -> Drawing:
    sizes: Axis = count_axis(int(tally.counts.max()))
    if tally.within is not None:
        sizes = Axis(f"{shortened(tally.within.name)}, % of each bar", 0, 103)
    levels = Axis.categories(tally.across.name, tally.across.names)
    if fits_across(tally.across):
        return levels, sizes, [Bars(tally, upright=True)]
    return sizes, levels, [Bars(tally, upright=False)]
