import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.files.project_file import read_project


@pytest.fixture
def sheet(app):
    app.click("Type in data")
    view = app.window.bench.table.sheet
    app.settle(view.hasFocus)
    yield view
    QGuiApplication.clipboard().clear()


def enter(app, text):
    for character in text:
        if key := {"\t": "Tab", "\n": "Return", "→": "Right", "↑": "Up", "←": "Left"}.get(
            character
        ):
            app.keys(key)
        else:
            QTest.keyClicks(QApplication.focusWidget(), character)


def paste(app, text, html=""):
    QGuiApplication.clipboard().setText(text)
    if html:
        data = QMimeData()
        data.setText(text)
        data.setHtml(html)
        QGuiApplication.clipboard().setMimeData(data)
    app.keys("Ctrl+V")


def test_tab_and_enter_fill_rows_and_the_fit_follows(app, sheet):
    enter(app, "1\t2,5\n2\t4,5\n3\t6,5\n")
    assert app.document.project.sheet == (("1", "2", "3"), ("2,5", "4,5", "6,5"))
    assert app.view.fit().coefficients.tolist() == pytest.approx([0.5, 2])
    enter(app, "↑→9,5←")
    assert app.view.fit().coefficients[1] == pytest.approx(3.5)
    app.keys("Ctrl+Z")
    assert app.document.table["y"].cell(2) == 6.5


def test_a_slip_is_mended_in_place_and_cleared_rows_go(app, sheet):
    enter(app, "1\n2o\n↑2\n3\n↑")
    assert app.document.table["x"].values.tolist() == [1, 2, 3]
    app.keys("Del")
    assert len(app.document.table) == 2


def test_the_spare_column_becomes_a_column_that_can_be_renamed_and_removed(app, sheet):
    enter(app, "1\t2\tred\n↑→→")
    assert app.document.table["column3"].cell(0) == "red"
    app.context_menu(sheet, "Rename this column")
    enter(app, "colour\n")
    assert app.document.table.names == ("x", "y", "colour") and sheet.hasFocus()
    app.context_menu(sheet, "Remove this column")
    assert app.document.table.names == ("x", "y")


@pytest.mark.parametrize(
    ("text", "html", "columns"),
    [
        ("y\tx\r\n1\t2\r\n3\t4\r\n", "", {"y": [1, 3], "x": [2, 4]}),
        ("mass;length\n1,5;2\n3;4\n", "", {"mass": [1.5, 3], "length": [2, 4]}),
        ("1 2\n3   4", "", {"x": [1, 3], "y": [2, 4]}),
        ("1\t2", "", {"x": [1], "y": [2]}),
        ("1,5\n2,5\n", "<table></table>", {"x": [1.5, 2.5], "y": [None, None]}),
    ],
)
def test_pasted_cells_land_in_the_sheet(app, sheet, text, html, columns):
    paste(app, text, html)
    table = app.document.table
    assert {c.name: [c.cell(at) for at in range(len(table))] for c in table.columns} == columns
    assert (app.document.analysis.x, app.document.analysis.y) == table.names
    assert app.document.project.sheet is not None


def test_a_block_is_copied_and_too_much_is_refused(app, sheet):
    enter(app, "1\t2\n↑")
    app.keys("Shift+Right", "Ctrl+C", "Down", "Left", "Ctrl+V")
    assert app.document.project.sheet == (("1", "1"), ("2", "2"))
    paste(app, "1\n" * 20_000)
    assert "up to 10,000 rows" in app.window.banner.text and len(app.document.table) == 2


def test_a_filtered_row_stays_in_the_sheet(app, sheet):
    paste(app, "1\t2\n2\t3\n3\t5\n")
    app.keys("Ctrl+F")
    app.type("Expression", "y > 2", QApplication.activeModalWidget())
    app.window.activateWindow()
    app.settle()
    sheet.begin()
    enter(app, "4\t9\n")
    assert app.document.table.row_numbers().tolist() == [2, 3, 4]
    assert [sheet.cells.text(row, 0) for row in range(4)] == ["1", "2", "3", "4"]


def test_saving_takes_the_cell_being_typed_and_the_sheet_reopens(app, sheet, tmp_path):
    enter(app, "1\t2")
    app.answer_file(path := tmp_path / "typed.plumb")
    app.keys("Ctrl+S")
    assert read_project(path).sheet == (("1",), ("2",))
    app.window.activateWindow()
    app.open(path)
    app.settle(sheet.hasFocus)
    enter(app, "3\t4\n")
    assert app.document.table["y"].values.tolist() == [2, 4]


def test_an_exclusion_and_the_report_follow_typing_and_renaming(app, sheet):
    paste(app, "1\t2\n2\t3\n3\t5\n4\t4\n")
    app.context_menu(sheet, "Select these rows on the plot")
    app.click("Exclude 1 row")
    app.context_menu(app.plot(), "Add to report")
    sheet.setFocus()
    enter(app, "0\n")
    app.context_menu(sheet, "Rename this column")
    enter(app, "dose\n")
    assert app.document.table["dose"].values.tolist() == [2, 3, 4]
    assert app.document.project.report.items[-1].analysis.x == "dose"
