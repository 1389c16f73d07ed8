import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox

from ui.qt.panels.import_preview import ImportPreview
from ui.qt.panels.import_tables import NoteList, RawLines, ReadTable

UNTIDY = (
    "<b>Sales</b>\n\nregion;day;x;y\nNA;01/02/2024;1,5;2\nEU;03/04/2024;2,5;5\n"
    "NA;05/06/2024;4;6\nEU;07/08/2024;5;9\nTotal;;13;22\n"
)


@pytest.fixture
def opened(app, tmp_path):
    def opened(text):
        path = tmp_path / "sales.csv"
        path.write_text(text, "utf-8")
        app.open(path)
        return path

    return opened


def dialog_of(app):
    app.press(app.window.status.reading)
    (dialog,) = app.shown(ImportPreview)
    return dialog


def notes(dialog):
    listed = dialog.findChild(NoteList)
    return " ".join(listed.item(at).text() for at in range(listed.count()))


def test_the_raw_lines_stand_beside_the_result(app, opened):
    opened(UNTIDY)
    dialog = dialog_of(app)
    assert dialog.findChild(RawLines).item(0, 0).text() == "<b>Sales</b>"
    assert dialog.findChild(ReadTable).item(0, 2).text() == "1.5"
    assert app.find(QComboBox, "Separator", dialog).currentText() == "Automatic: semicolons"
    assert "Left out line 8" in notes(dialog)
    assert not app.find(QAbstractButton, "Apply", dialog).isEnabled()


def test_each_remedy_takes_one_click_and_can_be_undone(app, opened):
    opened(UNTIDY)
    dialog = dialog_of(app)
    app.click("Keep NA in “region”", dialog)
    assert app.document.table["region"].levels == ("EU", "NA")
    app.click("Month first (12/31)", dialog)
    assert app.document.table.usable("day").cell(0) == 19_724  # 2 January 2024.
    app.click("Put the totals back", dialog)
    assert len(app.document.table) == 5
    assert app.find(QAbstractButton, "Leave the totals out", dialog)
    app.window.activateWindow()
    app.settle(app.window.isActiveWindow)
    app.keys("Ctrl+Z", on=app.window)
    assert len(app.document.table) == 4
    assert not app.shown(ImportPreview)


def test_an_override_changes_nothing_until_applied(app, opened):
    opened("a;b\n1,250;1\n2,500;2\n3,750;4\n")
    dialog = dialog_of(app)
    app.pick("Decimal mark", "point", dialog)
    assert dialog.findChild(ReadTable).item(0, 0).text() == "1250"
    assert app.document.table["a"].cell(0) == 1.25
    app.click("Apply", dialog)
    assert app.document.table["a"].cell(0) == 1250
    assert not app.shown(ImportPreview)


def test_a_choice_that_fails_says_why_and_cannot_be_applied(app, opened):
    opened("x,y\n1,2\n3,5\n")
    dialog = dialog_of(app)
    raw = dialog.findChild(RawLines)
    at = raw.visualRect(raw.model().index(2, 0)).center()
    app.press(raw.viewport(), at)
    QTest.mouseDClick(raw.viewport(), Qt.MouseButton.LeftButton, pos=at)
    app.settle()
    assert "no rows" in app.words(dialog)
    assert not app.find(QAbstractButton, "Apply", dialog).isEnabled()
    app.click("Close", dialog)
    assert app.document.table.names == ("x", "y")


def test_a_file_that_failed_can_be_opened_with_other_choices(app, opened):
    opened("x,y\n1,5,2,5\n2,5,3,5\n4,0,1,5\n")
    app.click("Look at the file…")
    (dialog,) = app.shown(ImportPreview)
    assert "2 names" in app.words(dialog)
    assert dialog.findChild(RawLines).rowCount() == 4
    app.pick("Names", "line 2", dialog)
    app.click("Open", dialog)
    assert len(app.document.table) == 2


def test_another_sheet(app, tmp_path):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, "ab"), (book.create_sheet("Second"), "cd")):
        for cells in (list(names), [1, 2], [3, 5], [4, 4]):
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    app.open(tmp_path / "book.xlsx")
    dialog = dialog_of(app)
    app.pick("Sheet", "Second", dialog)
    app.click("Apply", dialog)
    assert app.document.table.names == ("c", "d")


def test_pasted_cells_can_be_read_again(app):
    app.window.opener.open_text("g\tx\ty\nNA\t1\t2\nEU\t2\t3\nEU\t4\t4\n")
    app.settle()
    app.click("Keep NA in “g”", dialog_of(app))
    assert app.document.table["g"].levels == ("EU", "NA")


def test_a_file_that_has_gone_leaves_the_table_in_view(app, opened):
    opened(UNTIDY).unlink()
    dialog = dialog_of(app)
    assert "does not exist" in app.words(dialog)
    app.click("Put the totals back", dialog)
    assert len(app.document.table) == 4


@pytest.mark.parametrize("text", ["", "\n\n", "\ufeff", "\0\1\2\3"])
def test_a_file_with_nothing_in_it_can_be_looked_at(app, opened, text):
    opened(text)
    problem = app.window.banner.text
    app.click("Look at the file…")
    (dialog,) = app.shown(ImportPreview)
    assert problem and problem.partition(". ")[0].rpartition(": ")[2] in app.words(dialog)
