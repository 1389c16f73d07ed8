"""A tour of the window's features. Each yields its name and what does it, once it is set up."""

from functools import partial
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from model.analysis import Workspace
from model.current_model import with_specification
from model.specification import Specification
from ui.qt.reporting.press import press_of
from ui.qt.workspaces import views_of

FORMULA = "y ~ x1 + x2 + g"
EXPORTS = {
    "plot.png": "Plot as PNG",
    "plot.svg": "Plot as SVG",
    "plot.pdf": "Plot as PDF",
    "coefficients.csv": "Coefficients as CSV",
    "rows.csv": "Results for each row",
    "fit.json": "Everything as JSON",
    "report.html": "Report as HTML",
    "report.pdf": "Report as PDF",
}


def tour(app, path, folder):
    yield "open", partial(app.open, path)
    yield from _plot(app)
    yield from _table(app)
    yield from views(app)
    yield from _steps(app)
    yield from _files(app, folder)
    yield from _lab(app, folder)
    yield "close", partial(app.keys, "Ctrl+W")


def views(app):
    def show(workspace, key=""):
        app.document.show_view(workspace, key)
        app.settle(lambda: press_of(app.document).is_idle)

    for workspace in Workspace:
        yield f"view/{workspace}", partial(show, workspace)
        if workspace is Workspace.MODEL:
            analysis = with_specification(app.document.analysis, Specification(FORMULA))
            yield "formula", partial(app.document.edit, "Edit the formula", analysis)
        for view in views_of(workspace)[1:]:
            yield f"view/{workspace}/{view.key}", partial(show, workspace, view.key)
    show(Workspace.LINE)


def _plot(app):
    def pair():
        for name, column in (("y", "y"), ("x", "x2"), ("x", "x1")):
            app.pick(name, column)

    def hover():
        for step in range(20):
            QTest.mouseMove(plot.viewport(), middle + QPoint(step, step))
            app.settle()

    yield "pick-columns", pair
    yield "colour", partial(app.pick, "Colour by", "g")
    plot = app.plot()
    area = plot.area.toRect().adjusted(3, 3, -3, -3)
    middle = area.center()
    yield "hover", hover
    yield "box-select", partial(app.drag, plot, area.bottomRight(), area.topLeft())
    yield "zoom", partial(app.wheel, plot, middle, 3)
    app.keys("0", "Esc", on=plot)
    yield "best-fit", partial(app.click, "Show best fit")


def _table(app):
    view = app.window.bench.table.view
    header = view.horizontalHeader()

    def sort(index):
        view.scrollTo(view.model().index(0, index))
        app.press(header.viewport(), QPoint(header.sectionViewportPosition(index) + 20, 8))

    def correct():
        view.setCurrentIndex(view.model().index(2, 0))
        app.keys("F2", on=view)
        app.write("7")
        app.keys("Return")

    yield "sort", partial(sort, 0)
    yield "sort-last-column", partial(sort, header.count() - 1)
    view.setFocus()
    yield "scroll", partial(app.keys, "Ctrl+End", *["PgUp"] * 5, "Ctrl+Home", on=view)
    yield "select-all", partial(app.keys, "Ctrl+A", on=view)
    yield "correct-a-cell", correct
    app.document.select(np.arange(0, min(len(app.document.table), 1_000_000), 10))
    app.settle()
    yield "exclude", partial(app.menu, "Data", "Exclude the selected rows")
    yield "undo", partial(app.keys, "Ctrl+Z")


def _steps(app):
    def step(command, fill):
        app.menu("Data", command)
        app.settle(QApplication.activeModalWidget)
        fill(QApplication.activeModalWidget())
        app.settle(lambda: not QApplication.activeModalWidget())
        app.window.activateWindow()

    def condition(dialog):
        app.pick("Column", "x1", dialog)
        app.pick("Test", "is at least", dialog)
        app.type("Value", "-2", dialog)

    yield "filter", partial(step, "Filter rows", condition)
    yield "new-column", partial(step, "New column", partial(app.type, "Expression", "x1 * 2 + x2"))


def _answering(app, path, *command):
    """With no file dialog, which is the system's and so is not timed."""
    with patch("ui.qt.dialogs._dialog"), patch("ui.qt.dialogs._ask", return_value=path):
        app.menu(*command)
        app.settle(path.exists, seconds=300)


def _files(app, folder):
    for name, command in EXPORTS.items():
        yield f"export/{name}", partial(_answering, app, folder / name, "Export", command)
    prepared = partial(_answering, app, folder / "table.csv", "Data", "Export the prepared table")
    yield "export/table.csv", prepared
    yield "save", partial(_answering, app, folder / "work.plumb", "File", "Save as")
    yield "reopen", partial(app.open, folder / "work.plumb")


def _lab(app, folder):
    def write():
        app.menu("Lab", "Write a lab on this data")
        app.click("Add step")
        app.pick("Question", "Place a line")

    yield "lab/write", write
    yield "lab/save", partial(_answering, app, folder / "lab.plumblab", "File", "Save as")
    yield "lab/start", partial(app.open, folder / "lab.plumblab")
