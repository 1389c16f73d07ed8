"""Adding to the report, and exporting it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from model.report import Exhibit, Report
from ui.qt.dialogs import export
from ui.qt.document import Document
from ui.qt.reporting.contents import data_of, whole_report
from ui.qt.reporting.press import press_of
from ui.qt.reporting.writing import FORMATS, report_format, write_blocks
from ui.qt.view import View
from ui.text.report import compose


def edit_report(document: Document, label: str, report: Report, *, merge: bool = False) -> None:
    document.commit(label, replace(document.project, report=report), merge=merge)


def add_exhibit(view: View, name: str) -> None:
    document = view.document
    plot = next((each for each in view.plots() if each.objectName() == name), None)
    exhibit = Exhibit(document.analysis, name, is_plot=bool(plot))
    if plot and plot.is_zoomed:
        frame = plot.frame
        edges = (frame.left, frame.right, frame.bottom, frame.top)
        exhibit = replace(exhibit, zoom=tuple(map(float, edges)))
    report = document.project.report
    edit_report(document, "Add to report", replace(report, items=(*report.items, exhibit)))
    document.notice.emit(f"Added “{name}”. See it under Report.")


def export_report(parent: QWidget, document: Document, kind: str) -> None:
    """An empty report stands for the whole one."""
    report, press = document.project.report, press_of(document)
    report = replace(report, items=report.items or whole_report(document.analysis, document.hidden))

    def ask() -> None:
        blocks = compose(report, data_of(document.snapshot), press.results(report.items)).blocks()

        def job(path: Path) -> Callable[[], None]:
            report_format(path)
            return partial(write_blocks, blocks, path)

        export(parent, document, "report", {kind: FORMATS[kind]} | FORMATS, job)

    document.notice.emit("Drawing the report…")
    press.order(report.items, ask)
