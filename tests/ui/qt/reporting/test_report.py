"""The Report workspace and its commands. Figures for galton.csv and penguins.csv are R's."""

import html
import re
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QTextEdit

from model.analysis import Hidden, Workspace
from model.current_model import with_specification
from model.report import Exhibit, Report, Writing
from model.specification import Specification
from model.steps import Filter, Rename
from ui.files.project_file import write_project
from ui.files.reading import read_text
from ui.files.resources import RESOURCES
from ui.qt.panels.result_table import ResultTable
from ui.qt.reporting.press import press_of
from ui.qt.reporting.studio import exhibit_names
from ui.qt.workspaces import views_of
from ui.text.blocks import Picture

PENGUINS = RESOURCES / "samples" / "penguins.csv"
# lm(body_mass_g ~ flipper_length_mm) on 342 rows.
INTERCEPT, SLOPE = "5780.8", "49.686"


@pytest.fixture
def penguins(app):
    app.open(PENGUINS)
    app.pick("y", "body_mass_g")
    app.pick("x", "flipper_length_mm")
    return app


def drawn(app):
    app.settle(lambda: press_of(app.document).is_idle)


def page(app):
    app.tab("Report")
    drawn(app)
    sheet = app.view.sheet
    return "\n".join(
        c.accessibleDescription() for c in (sheet.opening, *sheet.cards, sheet.closing)
    )


def exported(app, path):
    app.answer_file(path)
    app.menu("Export", "Report as HTML")
    app.settle(path.exists)
    app.window.activateWindow()
    app.settle(app.window.isActiveWindow)
    return re.sub(r"base64,[^\"]*", "", path.read_text("utf-8"))


def add_steps(app, *steps):
    analysis = app.document.analysis
    app.document.edit("Steps", replace(analysis, steps=analysis.steps + steps))
    app.settle()


def test_one_click_gives_a_whole_report(penguins):
    handle = penguins.line_handles()[2]
    penguins.drag(penguins.plot(), handle, handle - type(handle)(0, 60))
    penguins.tab("Report")
    penguins.click("Add the whole report")
    text = page(penguins)
    for wanted in ("344 rows", "use 342 rows", "rows 4 and 272", INTERCEPT, SLOPE, "Its MSE"):
        assert wanted in text
    assert re.findall(r"(?:Figure|Table) \d", text)[-1] == "Figure 6"
    assert "can't be shown" not in text
    penguins.keys("Ctrl+Z")
    assert not penguins.document.project.report.items


def test_add_write_caption_reorder_remove_and_export(penguins, tmp_path):
    penguins.context_menu(penguins.plot(), "Add to report")
    penguins.click("Show best fit")
    penguins.menu("Export", "Add to report")
    penguins.settle(lambda: QApplication.activePopupWidget().title() == "Add to report", 5)
    penguins.choose("Coefficients")
    page(penguins)
    cards = penguins.view.sheet.cards
    before = cards[0].blocks[0].png
    penguins.press(cards[0])
    penguins.type("Caption", "Mass <b>& more")
    penguins.type("x label", "Flipper (mm)")
    drawn(penguins)
    assert penguins.view.sheet.cards[0].blocks[0].png != before
    penguins.click("Add text")
    penguins.write("<script>alert(1)</script> It rises.")
    assert penguins.find(QTextEdit, "Your text").hasFocus()
    penguins.click("Move up")
    html = exported(penguins, tmp_path / "report.html")
    wanted = ["&lt;script&gt;alert(1)", "Figure 1. Mass &lt;b&gt;&amp; more", "Table 1.", SLOPE]
    assert sorted(wanted, key=html.index) == wanted
    assert "<script" not in html
    penguins.press(penguins.view.sheet.cards[2])
    penguins.keys("Alt+Up", "Del")
    kinds = [type(item) for item in penguins.document.project.report.items]
    assert kinds == [Writing, Exhibit]


def test_a_figure_keeps_its_zoom(penguins):
    plot = penguins.plot()
    penguins.context_menu(plot, "Add to report")
    penguins.wheel(plot, plot.rect().center(), 3)
    penguins.context_menu(plot, "Add to report")
    page(penguins)
    whole, zoomed = (card.blocks[0] for card in penguins.view.sheet.cards)
    assert whole.png != zoomed.png


def test_every_plot_and_table_can_be_added(penguins):
    for workspace in list(Workspace)[:-1]:
        for view in views_of(workspace):
            penguins.document.show_view(workspace, view.key)
            penguins.settle()
            for name in exhibit_names(penguins.view):
                penguins.document.report_requested.emit(name)
    assert "can't be shown" not in (text := page(penguins))
    assert "Residual plot: residual against flipper_length_mm" in text
    assert text.count("Simulated, and not from the data.") == 4
    firsts = [card.blocks[0] for card in penguins.view.sheet.cards]
    assert len(firsts) > 25
    assert all(len(each.png) > 5_000 if isinstance(each, Picture) else each.rows for each in firsts)


def test_each_figure_says_its_rows_where_they_differ(penguins):
    penguins.context_menu(penguins.plot(), "Add to report")
    add_steps(penguins, Filter('species == "Gentoo"'))
    penguins.context_menu(penguins.plot(), "Add to report")
    add_steps(penguins, Rename("body_mass_g", "mass"))
    text = page(penguins)
    assert "From 342 rows. Made before step 1" in text
    assert "From 123 rows. Made before step 2" in text
    assert "Figure 2: Left out 1 row (row 272)" in text
    penguins.click("Redo them with the latest steps")
    text = page(penguins)
    assert "The results use 123 rows" in text
    assert text.count("Scatterplot: mass against") == 2


def test_an_item_whose_column_is_gone_says_so(penguins):
    penguins.context_menu(penguins.plot(), "Add to report")
    other = read_text("a,b\n1,2\n2,5\n3,6\n", "other")
    penguins.document.commit("Reload", replace(penguins.document.project, source=other))
    assert "can't be shown. There is no column named “flipper_length_mm”" in page(penguins)


def test_items_of_a_damaged_project_say_so(penguins):
    analysis = penguins.document.analysis
    items = (
        Exhibit(analysis, "Nothing"),
        Exhibit(analysis.at_view(Workspace.REPORT, ""), "Scatterplot"),
        Exhibit(analysis, "Scatterplot", zoom=(1e308, -1e308, 0.0, 0.0), title="long " * 5_000),
    )
    penguins.document.commit("Open", replace(penguins.document.project, report=Report(items=items)))
    assert page(penguins).count("can't be shown") == 2


def test_a_hidden_best_fit_stays_hidden(penguins, tmp_path, monkeypatch):
    penguins.click("Show best fit")
    penguins.context_menu(penguins.plot(), "Add to report")
    penguins.context_menu(penguins.find(ResultTable, "Coefficients"), "Add to report")
    penguins.tab("Report")
    penguins.click("Add the whole report")
    assert SLOPE in page(penguins)
    revealing = penguins.view.sheet.cards[0].blocks[0].png
    monkeypatch.setattr("ui.qt.labs.desk.hidden_now", lambda _: frozenset([Hidden.BEST_FIT]))
    penguins.document.hide(frozenset([Hidden.BEST_FIT]))
    penguins.click("Add the whole report")
    text = page(penguins) + exported(penguins, tmp_path / "report.html")
    assert "49.6" not in text
    assert "minimum" not in text
    assert penguins.view.sheet.cards[0].blocks[0].png != revealing
    penguins.click("Show the code")
    assert not penguins.shown(QDialog)


def test_an_empty_report_exports_the_whole_one(penguins, tmp_path):
    assert SLOPE in exported(penguins, tmp_path / "report.html")


def test_closing_while_it_draws_leaves_nothing_running(penguins):
    penguins.tab("Report")
    penguins.click("Add the whole report")
    assert not press_of(penguins.document).is_idle


def test_show_the_code(penguins, tmp_path):
    penguins.menu("Export", "Show the code")
    (dialog,) = penguins.shown(QDialog)
    code = penguins.find(QPlainTextEdit, "Script")
    assert "lm(body_mass_g ~ flipper_length_mm, data = data)" in code.toPlainText()
    penguins.click("Python", dialog)
    penguins.click("Copy", dialog)
    assert "sm.OLS(y, X)" in QGuiApplication.clipboard().text()
    penguins.answer_file(tmp_path / "fit.py")
    penguins.click("Save", dialog)
    assert "sm.OLS(y, X)" in (tmp_path / "fit.py").read_text("utf-8")
    assert "Saved fit.py" in penguins.words(dialog)
    penguins.click("Close", dialog)


def test_a_table_copies_in_four_forms(penguins):
    penguins.click("Show best fit")
    table, clipboard = penguins.find(ResultTable, "Coefficients"), QGuiApplication.clipboard()
    penguins.context_menu(table, "Copy table")
    assert "(Intercept)\t-5,780.8\t" in clipboard.text()
    assert f">{SLOPE}</td>" in clipboard.mimeData().html()
    penguins.context_menu(table, "Copy as Markdown")
    assert r"| flipper\_length\_mm |" in clipboard.text()
    penguins.context_menu(table, "Copy as LaTeX")
    assert r"flipper\_length\_mm &" in clipboard.text()
    clipboard.clear()


def test_a_report_is_the_same_after_saving_and_opening(penguins, tmp_path):
    penguins.tab("Report")
    penguins.click("Add the whole report")
    penguins.type("Your name", "A & B")
    before, report = page(penguins), penguins.document.project.report
    write_project(penguins.document.project, path := tmp_path / "work.plumb")
    penguins.window.opener.may_leave = lambda: True
    penguins.open(path)
    assert penguins.document.project.source.path is None
    assert (page(penguins), penguins.document.project.report) == (before, report)


def test_a_report_states_a_long_model_in_full(app, tmp_path):
    y, x, z = (
        f"{word} of the property, as the surveyor wrote it down"
        for word in ("Price", "Area", "Age")
    )
    rows = "".join(f"{at * at % 17},{at},{at % 5}\n" for at in range(20))
    (path := tmp_path / "long.csv").write_text(f'"{y}","{x}","{z}"\n{rows}')
    app.open(path)
    model = Specification(f"`{y}` ~ `{x}` * `{z}`", where=f"`{x}` > 1")
    app.document.edit("Edit", with_specification(app.document.analysis, model))
    app.tab("Report")
    app.click("Add the whole report")
    assert f"{model.formula}, where {model.where}" in html.unescape(page(app))
