"""The residuals five ways, linked to the table."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QGridLayout

from model.choices.model import Diagnostic
from model.modelling.diagnostics import Diagnostics, diagnostics_of, residuals_against
from model.regression.fit import Fit
from model.table import Kind
from ui.qt.controls import Fold, box, column, form, label
from ui.qt.document import Document, Usage
from ui.qt.fields import Choice
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.plot import Plot
from ui.qt.workspaces.model import diagnostic_plots
from ui.qt.workspaces.model.base import ModelView
from ui.qt.workspaces.model.effect_layers import Remark
from ui.qt.workspaces.model.exclusion_panel import ExclusionPanel
from ui.text.comparisons import brief_model
from ui.text.diagnostics import TITLES, WHAT_TO_LOOK_FOR, influence_grid
from ui.text.rows import shortened

# Row, column, and how many columns it spans.
PLACES = {
    Diagnostic.RESIDUALS: (0, 0, 2),
    Diagnostic.HISTOGRAM: (0, 2, 1),
    Diagnostic.QQ: (1, 0, 1),
    Diagnostic.SCALE: (1, 1, 1),
    Diagnostic.LEVERAGE: (1, 2, 1),
}
DRAW = {
    Diagnostic.HISTOGRAM: diagnostic_plots.draw_histogram,
    Diagnostic.QQ: diagnostic_plots.draw_quantiles,
    Diagnostic.SCALE: diagnostic_plots.draw_spread,
    Diagnostic.LEVERAGE: diagnostic_plots.draw_leverage,
}
COLUMNS = {
    "residual": ".resid",
    "standardised residual": ".std.resid",
    "leverage": ".hat",
    "Cook's distance": ".cooksd",
}


class CheckView(ModelView):
    key, title = "check", "Check"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._checks = self.derived("Checking the model", diagnostics_of)
        self._against = self.derived("Smoothing the residuals", residuals_against)
        self.charts = {key: Plot(document, TITLES[key]) for key in PLACES}
        self._cells = {
            key: box(column(label(f" {TITLES[key]}", "title"), plot, spacing=0))
            for key, plot in self.charts.items()
        }
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 4, 0, 0)
        self._grid.setSpacing(4)
        for key, (down, across, width) in PLACES.items():
            self._grid.addWidget(self._cells[key], down, across, 1, width)
        self.formula, self.advice = label(role="title"), label(role="muted")
        self.which = Choice[Diagnostic]("Plot", self._pick_plot)
        self.against = Choice[str | None]("Residuals against", self._pick_against)
        self.influence = ResultTable(document, "Influential rows")
        self.influence.itemSelectionChanged.connect(self._select_row)
        self.influence.clicked.connect(self._select_row)
        self.exclusion = ExclusionPanel(self)
        fields = form(("Plot", self.which), ("Residuals against", self.against))
        rows = Fold("Rows that pull hardest", self.influence, is_open=True)
        self.results = [box(column(fields, self.advice)), rows]
        self.arrange(self._grid, self.formula, self.results[0], self.exclusion, rows)

    def refresh(self) -> None:
        self.formula.setText(brief_model(self.specification))
        checks = None
        if not self.is_withheld():
            checks = self.need(self._checks, self.document.table, self.specification)
        if checks:
            self._present(checks)
        self.exclusion.present(checks.model if checks else None)

    def fit(self) -> Fit | None:
        return self._checks.result.model.fit if self._checks.result else None

    def _present(self, checks: Diagnostics) -> None:
        model = checks.model
        self.document.show_usage(Usage(model.fit.nobs, model.fit.notes))
        chosen, against = self.choices.diagnostic, self.choices.residuals_against
        table = self.document.table
        against = against if not against or against in table else None
        names = [(shortened(c.name), c.name) for c in table.columns if c.kind is not Kind.LABEL]
        self.which.offer([(title, key) for key, title in TITLES.items()], chosen)
        self.against.offer([("fitted value", None), ("row number", ""), *names], against)
        self.advice.setText(WHAT_TO_LOOK_FOR[chosen])
        self._lay_out(chosen)
        smoothed = self.want(self._against, model, against)
        plot = self.charts[Diagnostic.RESIDUALS]
        if smoothed:
            title = "fitted value" if against is None else "row number"
            diagnostic_plots.draw_residuals(plot, checks, *smoothed, title)
        else:
            plot.draw([Remark(str(self._against.error or "Working…"))])
        for key, draw in DRAW.items():
            draw(self.charts[key], checks)
        self._list_rows(checks)
        self.tabulate(model, {name: checks.columns[key] for name, key in COLUMNS.items()})

    def _lay_out(self, chosen: Diagnostic) -> None:
        shown = [key for key in PLACES if chosen in (key, Diagnostic.ALL)]
        for key, cell in self._cells.items():
            cell.setVisible(key in shown)
        for index in range(3):
            self._grid.setRowStretch(index, any(PLACES[key][0] == index for key in shown))
            self._grid.setColumnStretch(index, any(PLACES[key][1] == index for key in shown))

    def _list_rows(self, checks: Diagnostics) -> None:
        if (grid := influence_grid(checks)) != self.influence.grid:
            self.influence.clearSelection()
            self.influence.show_grid(grid)

    def _select_row(self) -> None:
        picked = [index.row() for index in self.influence.selectionModel().selectedRows()]
        if picked and (checks := self._checks.result):
            self.document.select(checks.model.fit.positions[checks.influential[np.array(picked)]])

    def _pick_plot(self, diagnostic: Diagnostic) -> None:
        self.choose("Show another plot", replace(self.choices, diagnostic=diagnostic))

    def _pick_against(self, name: str | None) -> None:
        shown = self.choices.diagnostic
        shown = shown if shown is Diagnostic.ALL else Diagnostic.RESIDUALS
        choices = replace(self.choices, residuals_against=name, diagnostic=shown)
        self.choose("Plot residuals against another column", choices)
