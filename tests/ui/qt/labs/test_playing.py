from dataclasses import replace
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from model.analysis import Hidden
from model.labs.lab import Measure, Quantity
from model.steps import Filter
from tests.classroom import LAB, VIEW, edited, lab_project
from tests.ui.qt.labs.student import coursework, fill, focused, hand_in, panel_words
from ui.files.hand_ins import grade_folder
from ui.files.project_file import write_project


@pytest.fixture
def start(app, tmp_path):
    def open_lab(lab=LAB, step=""):
        write_project(lab_project(lab), path := tmp_path / "small.plumblab")
        app.open(path)
        if step:
            app.pick("Step", step)
        return path

    return open_lab


def buttons(app):
    return [each.text() for each in app.shown(QAbstractButton)]


def slope(app):
    return app.find(QLineEdit, "Slope").text()


def test_a_locked_guess_survives_undo_other_steps_and_reopening(app, start, tmp_path):
    start(step="3. Line")
    assert app.document.hidden == {Hidden.BEST_FIT}
    app.click("Lock my guess")
    assert "Move your line first" in panel_words(app)
    app.pick("Step", "4. Why")
    assert coursework(app).index == 2
    app.type("Slope", "3")
    app.click("Lock my guess")
    locked = "Your locked line: y = 4 + 3 × x"
    assert locked in panel_words(app)
    app.click("Snap to best fit")
    assert (slope(app), locked in panel_words(app)) == ("0.6", True)
    while app.document.history.canUndo():
        app.keys("Ctrl+Z")
    assert coursework(app).index == 0
    app.keys("F8", "F8")
    assert locked in panel_words(app)
    assert "Lock my guess" not in buttons(app)
    assert not app.document.hidden
    hand_in(app, "Student 1", path := tmp_path / "work.plumbwork")
    app.keys("Ctrl+W")
    app.open(path)
    app.click("Show my locked line")
    assert (slope(app), locked in panel_words(app)) == ("3", True)
    assert grade_folder(lab_project(), tmp_path).students[0].total == 0


def test_what_is_hidden_follows_undo_and_each_step_keeps_its_line(app, start):
    start(edited("line", analysis=replace(VIEW, steps=(Filter("x > 1"),))))
    app.type("Slope", "1")
    app.keys("F8")
    assert slope(app) == "0"
    app.type("Slope", "2")
    app.keys("F8")
    assert (len(app.document.table), app.document.hidden) == (4, {Hidden.BEST_FIT})
    app.keys("Ctrl+Z")
    assert (len(app.document.table), app.document.hidden, slope(app)) == (5, frozenset(), "2")
    app.keys("Ctrl+Y")
    assert "Show best fit" not in buttons(app)
    app.keys("Shift+F8", "Shift+F8")
    assert slope(app) == "1"


def test_a_line_through_other_columns_is_no_answer(app, start):
    start(step="3. Line")
    app.click("Swap x and y")
    app.type("Slope", "1")
    app.click("Lock my guess")
    assert "other columns or rows" in panel_words(app)
    assert "Move your line first" in panel_words(app)
    app.click("Go back to this step's view")
    assert app.document.analysis == VIEW


@pytest.mark.parametrize("typed", ["0.6", "0,6", " .60 ", "3/5", "6e-1", "60%", "+0.6"])
def test_the_usual_spellings_of_a_number_are_right(app, start, typed):
    start(edited("slope", quantity=Quantity(Measure.R_SQUARED)))  # R 4.2.2 gives 0.6.
    app.type("Your answer", typed)
    assert "✓ Right." in panel_words(app)


def test_an_ambiguous_number_is_refused_and_holds_the_step(app, start):
    start()
    app.type("Your answer", "1,234")
    app.click("Next")
    assert "could be 1234 or 1.234" in panel_words(app)
    assert "0 of 4 questions" in panel_words(app)
    assert coursework(app).index == 0


def test_feedback_goes_when_the_answer_changes_and_gives_nothing_away(app, start):
    start(edited("slope", hint="<b>Look</b> right", explanation="It is 0.6."))
    app.type("Your answer", "5")
    assert "Not yet" in panel_words(app)
    assert "0.6" not in panel_words(app)
    app.write("1")
    app.click("Hint")
    assert "Not yet" not in panel_words(app)
    assert "<b>Look</b> right" in panel_words(app)


def test_a_lab_can_withhold_feedback_and_hints(app, start):
    start(replace(edited("slope", hint="Look"), feedback=False, hints=False))
    app.type("Your answer", "0.6")
    assert not [each for each in buttons(app) if each == "Check" or "Hint" in each]
    app.pick("Step", "3. Line")
    app.type("Slope", "3")
    app.click("Lock my guess")
    assert "Locked." in panel_words(app)
    assert not {"✓", "✗"} & set(panel_words(app))


def test_saving_never_touches_the_lab_and_counts_the_line_on_show(app, start, tmp_path):
    path = start(edited("line", locks=False), "3. Line")
    before = path.read_bytes()
    app.type("Intercept", "2.2")
    app.type("Slope", "0.6")
    app.answer_file(path)
    app.keys("Ctrl+S")
    assert path.read_bytes() == before
    (student,) = grade_folder(lab_project(), tmp_path).students
    assert (student.total, student.notes) == (2, ("No name was given.",))


def test_a_slow_plot_still_gets_the_focus(app, start, monkeypatch):
    monkeypatch.setattr("ui.qt.worker.wait", lambda jobs, _=None: SimpleNamespace(done=()))
    start(replace(LAB, steps=LAB.steps[2:]))
    assert focused() == "Scatterplot"


def test_work_is_exported_as_a_report(app, start, tmp_path):
    start(step="3. Line")
    app.type("Slope", "3")
    app.click("Lock my guess")
    app.click("Next")
    fill(app, "Your written answer", "x <b> y")
    app.answer_file(path := tmp_path / "work.html")
    app.menu("Lab", "Export your work as a report")
    app.settle(path.exists)
    page = path.read_text(encoding="utf-8")
    assert "Locked answer: y = 4 + 3 × x" in page
    assert "x &lt;b&gt; y" in page
    assert page.count("data:image/png") == 1
