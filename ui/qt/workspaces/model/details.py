"""Under the plot: the equation, and the coefficients or whatever else was asked for."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.choices.model import Detail
from model.regression.fit import Fit
from ui.qt.controls import column, label, row, say, tooltip
from ui.qt.fields import Segments
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.plot import Plot
from ui.qt.theme import theme
from ui.qt.workspaces.model.base import ModelView
from ui.qt.workspaces.model.intervals import IntervalStrip, draw_intervals, intervals_of
from ui.text.details import TITLES, detail_of, short_equation
from ui.text.equations import fit_equation
from ui.text.rows import shortened

MOST_ROWS = 7
PLOTTED_ROWS = (3, 14)
"""The fewest and most rows that the interval plot has the height for."""


class Details(QWidget):
    def __init__(self, view: ModelView) -> None:
        super().__init__()
        self.view = view
        self._detail = view.derived("Working out the table", detail_of)
        self._intervals = view.derived("Working out the intervals", intervals_of)
        self._fit: Fit | None = None
        self._equation = ""
        self.equation = label(role="title")
        self.equation.setObjectName("Model equation")
        self.equation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.tabs = Segments("Details", [(text, key) for key, text in TITLES.items()], self._pick)
        self.tables: dict[Detail, ResultTable] = {
            key: ResultTable(view.document, name, most_rows=MOST_ROWS)
            for key, name in TITLES.items()
            if key is not Detail.INTERVALS
        }
        self.strip = IntervalStrip(self.tables[Detail.COEFFICIENTS])
        self.plot = Plot(view.document, TITLES[Detail.INTERVALS], legend=False)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.note = label(role="muted")
        shown = row(*self.tables.values(), self.strip, self.plot, spacing=0)
        self.setLayout(
            column(self.equation, row(self.tabs, None), shown, self.note, margin=6, spacing=4)
        )

    def present(self, fit: Fit) -> None:
        chosen = self.view.choices.detail
        found = self.view.want(self._detail, fit, chosen)
        grid, note = found or (None, str(self._detail.error or "Working…"))
        self.tabs.show_value(chosen)
        for key, table in self.tables.items():
            table.setVisible(key is chosen and grid is not None)
        if grid:
            self.tables[chosen].show_grid(grid)
        say(self.note, note)
        self._show_intervals(fit, chosen, grid is not None)
        if fit is not self._fit:
            self._fit, self._equation = fit, fit_equation(fit)
            self.equation.setToolTip(tooltip(shortened(self._equation, 2_000)))
        self.equation.setText(short_equation(self._equation, theme.scale))

    def _show_intervals(self, fit: Fit, chosen: Detail, has_table: bool) -> None:
        intervals = self.view.want(self._intervals, fit)
        beside = chosen is Detail.COEFFICIENTS and has_table and fit.is_least_squares
        beside &= theme.scale == 1  # On the projector, the figures need its room.
        self.strip.setVisible(intervals is not None and beside)
        self.plot.setVisible(intervals is not None and chosen is Detail.INTERVALS)
        if intervals is not None:
            self.strip.intervals = intervals
            self.strip.update()
            rows = max(PLOTTED_ROWS[0], min(len(intervals), PLOTTED_ROWS[1] / theme.scale**2))
            self.plot.setFixedHeight(round((3 + 1.2 * rows) * self.fontMetrics().height()))
            draw_intervals(self.plot, fit, intervals)

    def _pick(self, detail: Detail) -> None:
        self.view.choose("Show other details", replace(self.view.choices, detail=detail))
