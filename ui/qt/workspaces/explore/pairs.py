"""Every pair of a few columns at a glance."""

from dataclasses import dataclass, replace
from math import floor, isnan

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from model.exploring.pair_grid import (
    MARGIN,
    MOST_COLUMNS,
    PairGrid,
    can_pair,
    pair_grid,
    paired_names,
)
from ui.qt.controls import box, column, label
from ui.qt.document import Document, Usage
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import Canvas, Layer
from ui.qt.plots.marks import Boxes
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink, theme
from ui.qt.workspaces.explore.base import ExploreView
from ui.qt.workspaces.explore.chooser import ColumnChooser
from ui.text.exploring import pairs_grid, two_places
from ui.text.numbers import count
from ui.text.rows import shortened

Align = Qt.AlignmentFlag


def cell_at(grid: PairGrid, x: float, y: float) -> tuple[int, int] | None:
    """The columns across and up in the cell at this place."""
    cell = floor(x), floor(-y)
    return cell if min(cell) >= 0 and max(cell) < len(grid.names) else None


@dataclass
class Cells(Layer):
    """All but the points: names and histograms on the diagonal, and correlations above it."""

    grid: PairGrid

    def draw(self, painter: QPainter, canvas: Canvas) -> None:
        def write(text: str, across: int, down: int, align: Align) -> None:
            corners = (QPointF(*canvas.frame.pixels(across + i, -down - i)) for i in (0, 1))
            place = QRectF(next(corners), next(corners)).adjusted(4, 3, -4, -3)
            elide, room = Qt.TextElideMode.ElideRight, int(place.width())
            painter.setPen(theme.colour(Ink.TEXT))
            painter.drawText(place, align, painter.fontMetrics().elidedText(text, elide, room))

        across, down = np.indices((len(self.grid.names),) * 2).reshape(2, -1)
        Boxes(across, -down - 1, across + 1, -down, opacity=0, outline=Ink.BORDER).draw(
            painter, canvas
        )
        for index, histogram in enumerate(self.grid.histograms):
            edges = index + np.linspace(MARGIN, 1 - MARGIN, len(histogram.edges))
            base = MARGIN - index - 1
            tops = base + 0.58 * histogram.counts / max(1, histogram.counts.max())
            Boxes(edges[:-1], base, edges[1:], tops, opacity=0.4).draw(painter, canvas)
            write(self.grid.names[index], index, index, Align.AlignTop | Align.AlignHCenter)
        for pair in self.grid.pairs:
            left, top, r = pair.second, -pair.first, pair.correlation
            colour, strength = Ink.YOURS if r < 0 else Ink.BEST, 0 if isnan(r) else abs(r)
            Boxes(left, top - 1, left + 1, top, colour, 0.4 * strength, None).draw(painter, canvas)
            write(f"r = {two_places(r)}", pair.second, pair.first, Align.AlignCenter)

    def note(self, canvas: Canvas) -> str:
        grid = self.grid
        return f"{grid.drawn:,} of {grid.rows:,} rows drawn, all counted" * (grid.drawn < grid.rows)

    def hover(self, canvas: Canvas, point: QPointF) -> str:
        if not (cell := cell_at(self.grid, *canvas.frame.data(point.x(), point.y()))):
            return ""
        x, y = (shortened(self.grid.names[index]) for index in sorted(cell))
        return f"Click to open {x if cell[0] == cell[1] else f'{y} against {x}'}"


class Pairs(ExploreView):
    key, title = "pairs", "Pairs"
    uses_pair = False
    uses_colour = True
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.grid = self.derived("Pairing", pair_grid)
        self.plot = Plot(document, "Pairs grid", zooms=False)
        self.plot.clicked = self._clicked
        self.chooser = ColumnChooser(
            "Add a column", lambda names: self.choose("Choose the columns", pairs=names)
        )
        self.heading = label(role="title")
        self.table = ResultTable(document, "Correlations", most_rows=15)
        self.table.cellClicked.connect(self._open_row)
        self.table.cellActivated.connect(self._open_row)
        notice = label(
            "r only measures how closely a straight line fits, so look at the points too. "
            "Click a pair to open it.",
            "muted",
        )
        self.results = [box(column(notice, self.table, spacing=8))]
        self.arrange(self.plot, self.heading, self.chooser, *self.results)

    def refresh(self) -> None:
        table, analysis = self.document.table, self.analysis
        names = paired_names(table, self.choices.pairs, analysis.x, analysis.y)
        others = [each.name for each in table.columns if can_pair(each)]
        self.chooser.offer(names, others, 2, MOST_COLUMNS)
        self.heading.setText(f"{len(names)} of {count(len(others), 'column')} of numbers")
        if not (grid := self.need(self.grid, table, names, analysis.colour)):
            return
        side = len(names) + 0.01
        self.plot.set_axes(Axis("", -0.01, side, ticked=False), Axis("", -side, 0.01, ticked=False))
        self.plot.draw(
            [Cells(grid), Points(grid.cloud, names, grid.levels, noted=False)],
            f"Scatterplots of every pair of {', '.join(names)}. The table lists each r.",
        )
        self.table.show_grid(pairs_grid(grid))
        self.document.show_usage(Usage(grid.rows, grid.notes))

    def _clicked(self, x: float, y: float) -> None:
        if (grid := self.grid.result) and (cell := cell_at(grid, x, y)):
            self._open(grid, *sorted(cell))

    def _open_row(self, index: int) -> None:
        if (grid := self.grid.result) and self.isVisible():
            self._open(grid, grid.pairs[index].first, grid.pairs[index].second)

    def _open(self, grid: PairGrid, first: int, second: int) -> None:
        x, y = "" if first == second else grid.names[first], grid.names[second]
        # The grid keeps its order, though x and y no longer lead it.
        now = replace(self.analysis, explore=replace(self.choices, pairs=grid.names), view="plot")
        self.document.edit("Open a pair", now if (x, y) == (now.x, now.y) else now.with_pair(x, y))
