"""Excluding the selected rows, and the model before and after."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from model.errors import PlumblineError
from model.modelling.exclusion import Contrast, contrast_of, without_exclusions
from model.modelling.predictors import FittedModel
from model.preparing.step_editing import with_exclusion
from ui.qt.controls import box, button, column, label, row, say
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import OTHER
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.qt.workspaces.model.base import ModelView
from ui.qt.workspaces.model.effect_layers import axis_of, line_layers
from ui.text.diagnostics import before_after_grid
from ui.text.effects import response_title
from ui.text.numbers import count


class ExclusionPanel(QWidget):
    def __init__(self, view: ModelView) -> None:
        super().__init__()
        self.view, self.document = view, view.document
        self._contrast = view.derived("Fitting with the excluded rows", contrast_of)
        self.exclude = button("", self._exclude, "primary")
        self.exclude.setAccessibleName("Exclude the selected rows")
        self.restore = button("Put them back", self._restore, "quiet")
        self.heading, self.note = label(role="title"), label(role="muted")
        self.table = ResultTable(view.document, "Before and after", most_rows=8)
        self.plot = Plot(view.document, "Before and after plot", zooms=False)
        self.plot.setFixedHeight(190)
        self._results = box(column(self.table, self.plot))
        heading = row(self.heading, self.restore)
        heading.setStretch(0, 1)
        self._excluded = box(column(heading, self.note, self._results, spacing=2))
        self.setLayout(column(self.exclude, self._excluded))
        self.document.selected.connect(self._follow_selection)
        self._follow_selection()

    def _follow_selection(self) -> None:
        selection = self.document.selection
        selected = 0 if selection is None else int(np.count_nonzero(selection))
        self.exclude.setEnabled(0 < selected < len(self.document.table))
        self.exclude.setText(
            f"Exclude {count(selected, 'selected row')}"
            if selected
            else "Select rows to exclude them"
        )

    def present(self, model: FittedModel | None) -> None:
        """With no model there is still the way back."""
        steps = without_exclusions(self.view.analysis.steps)
        self.exclude.setVisible(model is not None)
        self._excluded.setVisible(steps != self.view.analysis.steps)
        contrast = None
        if model and steps != self.view.analysis.steps:
            source, along = self.document.project.source.table, self.view.choices.along
            contrast = self.view.want(self._contrast, source, steps, model, along)
        self.heading.setText(
            f"{count(len(contrast.excluded), 'row')} excluded" if contrast else "Rows excluded"
        )
        say(self.note, "" if contrast or not model else str(self._contrast.error or "Working…"))
        self._results.setVisible(contrast is not None)
        if contrast and model:
            self.table.show_grid(before_after_grid(contrast.before.model.fit, model.fit))
            self._draw(contrast)

    def _draw(self, contrast: Contrast) -> None:
        before, after = contrast.before, contrast.after
        across = axis_of(before.along, before.cloud.x_range, before.x_scale.title)
        title = response_title(before.model, False)
        self.plot.set_axes(across, Axis.around(title, *before.cloud.y_range))
        self.plot.draw(
            [
                Points(contrast.remaining, noted=False),
                Points(contrast.excluded, ink=Ink.SELECTED, noted=False),
                *line_layers(before, contrast.before_traces, stroke=OTHER, legend="Before"),
                *line_layers(after, contrast.after_traces, legend="After"),
            ],
            f"{title} against {across.title}, fitted with and without the excluded rows.",
        )

    def _exclude(self) -> None:
        document = self.document
        if document.selection is not None:
            numbers = document.table.row_numbers(np.flatnonzero(document.selection))
            try:
                analysis = with_exclusion(document.analysis, document.project.source.table, numbers)
            except PlumblineError as error:
                document.problem.emit(str(error))
            else:
                document.edit("Exclude rows", analysis)

    def _restore(self) -> None:
        analysis = self.document.analysis
        steps = without_exclusions(analysis.steps)
        self.document.edit("Put the excluded rows back", replace(analysis, steps=steps))
