"""Plots and reports for the command line, which may have no display."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from model.analysis import Analysis
from model.current_model import with_specification
from model.errors import PlumblineError
from model.preparing.preparation import Prepared
from model.regression.fit import Fit
from model.report import Report, Writing
from model.specification import Specification
from ui.files.atomic import refuse_data_file
from ui.files.project import Project
from ui.files.resources import RESOURCES
from ui.files.source import Source
from ui.qt.document import Snapshot
from ui.qt.plots.pictures import picture_bytes, write_picture
from ui.qt.reporting.contents import data_of, model_plot, whole_report
from ui.qt.reporting.studio import Studio, finish, posed
from ui.qt.reporting.writing import report_format, write_blocks
from ui.qt.theme import theme
from ui.text.report import compose


def ensure_application() -> QCoreApplication:
    """The application that is running, or else one that needs no display."""
    return QApplication.instance() or _headless()


@cache
def _headless() -> QApplication:
    """Windows always has its own platform, and only that one finds its fonts."""
    platform = "windows" if sys.platform == "win32" else "offscreen"
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # A desktop's theme would look for its display.
    application = QApplication(["plumbline", "-platform", platform])
    QFontDatabase.addApplicationFont(str(RESOURCES / "report" / "DejaVuSans.ttf"))
    font = application.font()
    font.setFamilies([font.family(), "DejaVu Sans"])
    application.setFont(font)
    theme.install(Qt.ColorScheme.Light)
    return application


@contextmanager
def _studio(source: Source, path: Path) -> Iterator[Studio]:
    refuse_data_file(path, source.path)
    application = ensure_application()
    with closing(Studio(source, frozenset(), blocking=True)) as studio:
        yield studio
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def write_plot(source: Source, fit: Fit, path: Path) -> None:
    """The model over its data, as PNG, SVG or PDF."""
    exhibit = model_plot(with_specification(Analysis(), fit.specification))
    with _studio(replace(source, table=fit.table), path) as studio:
        plot = finish(studio.plot(exhibit))
        with posed(plot, exhibit):
            write_picture(picture_bytes(plot, path.suffix), path)


def write_report(source: Source, specification: Specification, path: Path) -> None:
    """The whole report, as HTML or PDF."""
    report_format(path)
    analysis = with_specification(Analysis(), specification)
    report = Report(items=whole_report(analysis))
    with _studio(source, path) as studio:
        results = [
            None if isinstance(item, Writing) else finish(studio.draw(item))
            for item in report.items
        ]
    if (equation := next(filter(None, results))).problem:
        raise PlumblineError(equation.problem)
    data = data_of(Snapshot(Project(source, analysis), Prepared(source.table)))
    write_blocks(compose(report, data, results).blocks(), path)
