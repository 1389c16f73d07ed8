"""What the commands that prepare data do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QMenu

from model.analysis import Analysis
from model.errors import PlumblineError
from model.preparing.step_editing import appended, free_name, with_exclusion, with_pinned_terms
from model.preparing.transforms import TRANSFORMS, Transform
from model.steps import Compute, ExcludeRows, Filter, Rename, SaveFit, SetLevels, unpaused
from model.table import Column, number_column
from ui.qt.controls import literal
from ui.qt.dialogs import export
from ui.qt.document import PREPARING, Snapshot, snapshot_of
from ui.qt.exporting import shown_fit
from ui.qt.preparing.editors import ComputeEditor, ExclusionEditor, FitEditor, RenameEditor
from ui.qt.preparing.filter_editor import FilterEditor
from ui.qt.preparing.levels_editor import LevelsEditor
from ui.qt.preparing.step_dialog import Editor, StepDialog
from ui.qt.window import Window
from ui.text.rows import shortened

MOST_LISTED = 30
EDITORS: dict[type, type[Editor]] = {
    Filter: FilterEditor,
    Compute: ComputeEditor,
    Rename: RenameEditor,
    SetLevels: LevelsEditor,
    ExcludeRows: ExclusionEditor,
    SaveFit: FitEditor,
}


class Actions:
    def __init__(self, window: Window) -> None:
        self.window, self.document = window, window.document

    def _open(self, editor: type[Editor], column: str = "", index: int | None = None) -> None:
        try:
            StepDialog(self.window, self.document, editor, column, index).open()
        except PlumblineError as error:
            self.document.problem.emit(str(error))

    def filter_rows(self, column: str = "") -> None:
        self._open(FilterEditor, column)

    def compute(self) -> None:
        self._open(ComputeEditor)

    def change(self, index: int) -> None:
        self._open(EDITORS[type(unpaused(self.document.analysis.steps[index]))], index=index)

    def transform(self, transform: Transform, column: str) -> None:
        """If the column is on the plot, the new one takes its place."""
        step = transform.step(self.document.table, column)
        analysis = appended(self._pinned(), step)
        if transform.gives_numbers and column in (analysis.x, analysis.y):
            x, y = (step.name if name == column else name for name in (analysis.x, analysis.y))
            analysis = analysis.with_pair(x, y)
        self.document.edit(f"Compute {step.name}", analysis)

    def exclude_selected(self) -> None:
        document = self.document
        if document.selection is None:
            return
        rows = document.table.row_numbers(np.flatnonzero(document.selection))
        project = document.project

        def work() -> Snapshot:
            analysis = with_exclusion(project.analysis, project.source.table, rows)
            return snapshot_of(replace(project, analysis=analysis))

        document.worker.run(
            PREPARING, "Excluding rows", work, partial(document.push, "Exclude rows")
        )

    def save_fit(self) -> None:
        if fit := shown_fit(self.window):
            names = (free_name(self.document.table, name) for name in ("fit", "resid"))
            step = SaveFit(fit.specification, *names)
            self.document.edit("Save fitted values and residuals", appended(self._pinned(), step))

    def _pinned(self) -> Analysis:
        return with_pinned_terms(self.document.analysis, self.document.table)

    def export_table(self) -> None:
        from ui.files.exports import write_csv

        table = self.document.table
        columns = list(table.columns)
        if table.numbered is not None:  # So that each row can still be found in the data file.
            columns.insert(0, number_column(free_name(table, ".row"), table.numbered))

        def job(path: Path) -> Callable[[], None]:
            return partial(write_csv, columns, path)

        export(self.window, self.document, "prepared", {"csv": "CSV"}, job)

    def _for_column(self, column: Column) -> dict[str, Callable[[], object]]:
        """By title, what can be done with it."""
        acts: dict[str, Callable[[], object]] = {
            each.title: partial(self.transform, each, column.name)
            for each in TRANSFORMS
            if each.suits(column)
        }
        acts["Rename…"] = partial(self._open, RenameEditor, column.name)
        if not column.is_numeric:
            acts["Reorder or merge levels…"] = partial(self._open, LevelsEditor, column.name)
        acts["Filter rows by it…"] = partial(self.filter_rows, column.name)
        return acts

    def fill_column_menu(self, menu: QMenu, column: Column) -> None:
        menu.addSeparator()
        for title, act in self._for_column(column).items():
            menu.addAction(title, act)

    def list_columns(self, menu: QMenu, title: str) -> None:
        table, analysis = self.document.table, self.document.analysis
        menu.clear()
        for name in dict.fromkeys((analysis.y, analysis.x, *table.names)):
            acts = self._for_column(table[name]) if name in table else {}
            if act := acts.get(title) or acts.get(f"{title}…"):
                if len(menu.actions()) == MOST_LISTED:
                    menu.addAction("For the others, click a column on the left").setEnabled(False)
                    return
                menu.addAction(literal(shortened(name)), act)
        if menu.isEmpty():
            menu.addAction("No column suits this").setEnabled(False)
