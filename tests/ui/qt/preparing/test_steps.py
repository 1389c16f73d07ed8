"""Preparing a table through the window. Expected rows are worked out by hand from `DATA`."""

import csv
import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget

from model.steps import Paused

DATA = "x,y,g\n1,2,a\n2,1,b\n3,5,c\n4,9,a\n5,7,b\n6,8,c\n7,12,a\n"


@pytest.fixture
def data(app, tmp_path):
    (path := tmp_path / "data.csv").write_text(DATA)
    app.open(path)
    return path


def rows(app):
    return app.document.table.row_numbers().tolist()


def dialog(app):
    app.settle(lambda: QApplication.activeModalWidget() is not None)
    return QApplication.activeModalWidget()


def entry(app, name, index, *path, modifier=Qt.KeyboardModifier.NoModifier, within=None):
    listing = app.find(QListWidget, name, within)
    listing.scrollToItem(listing.item(index))
    app.press(listing.viewport(), listing.visualItemRect(listing.item(index)).center(), modifier)
    if path:
        app.choose(*path)


def finish(app):
    app.click("OK", dialog(app))
    assert QApplication.activeModalWidget() is None, app.words(dialog(app))
    app.window.activateWindow()
    app.settle()


def cell_at(app, row, name):
    view, model = app.window.bench.table.view, app.window.bench.table.model
    index = model.index(row, [column.name for column in model.columns].index(name))
    view.scrollTo(index)
    return view.viewport(), view.visualRect(index).center()


def correct(app, row, name, text):
    viewport, at = cell_at(app, row, name)
    app.press(viewport, at)
    QTest.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=at)
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, pos=at)
    app.write(text)
    app.keys("Return")


def exclude(app, row):
    app.press(*cell_at(app, row, "x"))
    app.click("Exclude 1 row")


def test_a_built_filter_previews_applies_changes_and_undoes(app, data):
    app.click("Filter…")
    app.pick("Test", "is at least", dialog(app))
    app.write("3,5", app.find(QLineEdit, "Value", dialog(app)))
    app.settle(lambda: "Keeps 4 of 7 rows" in app.words(dialog(app)))
    finish(app)
    assert rows(app) == [4, 5, 6, 7]
    assert "4 rows used, 3 left out" in app.words()
    entry(app, "Steps", 0, "Change")
    assert app.find(QLineEdit, "Value", dialog(app)).text() == "3.5"
    app.type("Value", "5", dialog(app))
    assert rows(app) == [5, 6, 7]
    app.window.activateWindow()
    entry(app, "Steps", 0, "Switch off")
    assert len(rows(app)) == 7
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert rows(app) == [4, 5, 6, 7]
    assert data.read_text() == DATA


def test_levels_are_ticked_to_filter(app, data):
    entry(app, "Columns", 2, "Filter rows by it")
    for level in (0, 2):
        entry(app, "Levels to keep", level, within=dialog(app))
    finish(app)
    assert rows(app) == [1, 3, 4, 6, 7]


def test_a_wrong_expression_is_explained_in_the_dialog_and_can_be_mended(app, data):
    app.menu("Data", "New column")
    app.type("Expression", "xx * 2", dialog(app))
    assert "Did you mean “x”" in app.words(dialog(app))
    assert app.document.analysis.steps == ()
    app.type("Expression", 'ifelse(x > 5, "big", "small")', dialog(app))
    assert app.document.table["new_column"].values.tolist() == [1] * 5 + [0] * 2


def test_one_click_columns_and_the_plot_follows(app, data):
    entry(app, "Columns", 1, "Log")
    assert app.document.analysis.y == "log_y"
    for title in ("Centre", "Standardise", "Bin"):
        app.menu("Data", title, "x")
    table = app.document.table
    assert table["log_y"].cell(3) == pytest.approx(math.log(9))
    assert table["x_centred"].values.tolist() == [-3, -2, -1, 0, 1, 2, 3]
    assert table["x_z"].cell(0) == pytest.approx(-3 / math.sqrt(28 / 6))
    assert table["x_bin"].values.tolist() == [0, 0, 1, 2, 3, 4, 4]


def test_a_rename_keeps_the_plot_and_your_line(app, data):
    app.keys("F6", "Up")
    line = app.document.analysis.line.yours
    entry(app, "Columns", 0, "Rename")
    app.type("New name", "<b>dose</b> & more", dialog(app))
    assert app.document.analysis.x == "<b>dose</b> & more"
    assert line is not None and app.document.analysis.line.yours == line


def test_levels_are_moved_and_merged(app, data):
    entry(app, "Columns", 2, "Reorder or merge levels")
    entry(app, "Levels", 2, within=dialog(app))
    for _ in range(3):
        app.click("Move up", dialog(app))
    entry(app, "Levels", 1, within=dialog(app))
    entry(app, "Levels", 2, within=dialog(app), modifier=Qt.KeyboardModifier.ControlModifier)
    app.click("Merge", dialog(app))
    finish(app)
    column = app.document.table["g"]
    assert (column.levels, column.values.tolist()) == (("c", "a or b"), [1, 1, 0, 1, 1, 0, 1])


def test_excluded_rows_can_be_listed_by_number(app, data):
    exclude(app, 1)
    assert rows(app) == [1, 3, 4, 5, 6, 7]
    entry(app, "Steps", 0, "Change")
    app.type("Row numbers", "1, 5 - 7", dialog(app))
    assert rows(app) == [2, 3, 4]


def test_a_correction_reaches_computed_columns(app, data):
    app.menu("Data", "Log", "y")
    correct(app, 2, "y", "1,5")
    assert app.document.table["log_y"].cell(2) == pytest.approx(math.log(1.5))
    model = app.window.bench.table.model
    cell = model.index(2, [each.name for each in model.columns].index("log_y"))
    assert (cell.data(), cell.data(Qt.ItemDataRole.EditRole)) == ("0.4054651", "0.405465108108164")
    for name, words in (("y", "not a number"), ("log_y", "is computed")):
        correct(app, 2, name, "five")
        assert words in app.window.banner.text
    assert len(app.document.analysis.steps) == 2


def test_removing_a_step_pauses_those_that_need_it(app, data):
    app.menu("Data", "Log", "y")
    app.click("Filter…")
    app.type("Expression", "log_y > 1", dialog(app))
    app.window.activateWindow()
    entry(app, "Steps", 0, "Remove")
    app.settle(lambda: "no column named “log_y”" in app.window.banner.text)
    assert len(rows(app)) == 7


def test_the_saved_fit_and_the_exported_table(app, data, tmp_path):
    exclude(app, 6)
    app.menu("Data", "Save fitted values and residuals")
    app.answer_file(tmp_path / "out.csv")
    app.menu("Data", "Export the prepared table")
    written = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert list(written[0]) == [".row", "x", "y", "g", "fit", "resid"]
    # Sxy = 26 and Sxx = 17.5, through the means (3.5, 16/3).
    line = [16 / 3 + 26 / 17.5 * (x - 3.5) for x in range(1, 7)]
    assert [float(row["fit"]) for row in written] == pytest.approx(line)


def test_reload_keeps_the_steps_and_raises_rows_that_moved(app, data):
    exclude(app, 1)
    app.menu("Data", "Log", "y")
    data.write_text(DATA + "8,20,b\n")
    app.keys("Ctrl+R")
    assert rows(app) == [1, 3, 4, 5, 6, 7, 8]
    assert app.document.table["log_y"].cell(6) == pytest.approx(math.log(20))
    data.write_text(DATA.replace("1,2,a\n", ""))
    app.keys("Ctrl+R")
    app.settle(lambda: "data have changed" in app.window.banner.text)
    assert isinstance(app.document.analysis.steps[0], Paused) and len(rows(app)) == 6
    entry(app, "Steps", 0, "Apply to these row numbers anyway")
    assert rows(app) == [1, 3, 4, 5, 6]


def test_reload_says_when_a_column_or_the_file_is_gone(app, data):
    data.write_text(DATA.replace("x,y", "x,z"))
    app.keys("Ctrl+R")
    assert "“y” is gone" in app.window.banner.text
    data.unlink()
    app.keys("Ctrl+R")
    assert "data.csv" in app.window.banner.text and len(rows(app)) == 7
