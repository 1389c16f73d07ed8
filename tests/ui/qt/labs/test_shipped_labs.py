import re

import pytest
from PySide6.QtWidgets import QApplication, QRadioButton

from model.analysis import Hidden
from model.labs.lab import Form
from model.labs.writing import check_ready
from tests.driver import figure
from tests.ui.qt.labs.student import (
    coursework,
    fill,
    focused,
    grade,
    hand_in,
    panel_words,
    saved_marks,
    sign_as,
)
from ui.files.hand_ins import grade_folder
from ui.files.lab_files import open_as_author
from ui.files.shipped_labs import SHIPPED_LABS
from ui.qt.workspaces import view_type

ESSAY = "It helps."
# Numbers and lines are from R 4.2.2 (mean, lm, cor, quantreg's rq), rounded as a student would.
# A line is two points on the axes on show, and a choice is how its option begins.
ANSWERS = {
    "mean-to-line": [
        *("74", "It is too high", "$102.90", "Each mean", ((10, 32.18), (50, 112.47))),
        *("2,01", "62.3", "−12.2", ESSAY),
    ],
    "what-best-means": [
        *(((0, -2458), (2, 13599)), "At the same", ((0, -1607), (2, 11553)), "A under squared"),
        *("One far", "9585", "$117 973", "A bend", ESSAY),
    ],
    "regression-to-the-mean": [
        *("About 72", "70.8", ((0, 0), (1, 0.6463)), "70.5", ".46", "They are tall"),
        *("When the correlation is perfect", ESSAY),
    ],
}


def drag_line_through(app, points):
    (x0, y0), (x1, y1) = points
    plot = app.plot()
    for _ in range(3):  # A handle may start outside the part of the plot that the line crosses.
        for end in (-1, 0):
            start = app.line_handles(plot)[end]
            x, _ = plot.frame.data(start.x() - plot.area.left(), 0)
            app.drag(plot, start, app.at(plot, x, y0 + (x - x0) * (y1 - y0) / (x1 - x0)), steps=1)


def answer(app, question, given, right):
    if question.form is Form.NUMBER:
        app.type("Your answer", given if right else "1")
    elif question.form is Form.CHOICE:
        app.click(next(each for each in question.options if each.startswith(given) == right))
    elif question.form is Form.TEXT:
        fill(app, "Your written answer", given if right else "No.")
    elif right:
        drag_line_through(app, given)
    else:
        start = app.line_handles()[-1]
        app.drag(app.plot(), start, start + type(start)(0, -40))


def play(app, shipped, right):
    steps = coursework(app).lab.steps
    for step, given in zip(steps, ANSWERS[shipped.name], strict=True):
        question = step.question
        assert app.view.key == (step.analysis.view or "yours")
        assert not app.view.message.isVisible(), app.view.message.text()
        assert app.document.hidden == frozenset(step.hidden)
        answer(app, question, given, right)
        if question.locks:
            app.click("Lock my guess")
            assert Hidden.BEST_FIT not in app.document.hidden
        elif question.is_marked:
            app.click("Check")
        if question.is_marked:
            assert ("✓ Right." if right else "✗ Not") in panel_words(app), step.key
        if step is not steps[-1]:
            app.click("Next")


@pytest.mark.parametrize("shipped", SHIPPED_LABS, ids=lambda lab: lab.name)
def test_a_lab_is_played_right_and_wrong_handed_in_and_graded(app, tmp_path, shipped):
    (folder := tmp_path / "hand-ins").mkdir()
    for name, right in (("Student 1", True), ("Student 2", False)):
        if right:
            app.click(shipped.title)
        else:
            app.menu("Lab", shipped.title)
        play(app, shipped, right)
        hand_in(app, name, folder / f"{name}.plumbwork")
    results = grade(app, shipped.title, folder)
    first, second = saved_marks(app, results, tmp_path / "marks.csv")
    assert (first["name"], first["total"]) == ("Student 1", first["out of"])
    assert (second["name"], second["total"]) == ("Student 2", "0")
    assert float(first["out of"]) >= 7
    assert first["notes"] == second["notes"] == ""
    assert ESSAY in results.written.toPlainText()
    assert results.plots.scatter.accessibleDescription().startswith("2 students' lines")


@pytest.mark.parametrize("shipped", SHIPPED_LABS, ids=lambda lab: lab.name)
def test_a_lab_is_whole(shipped):
    project = open_as_author(shipped.path)
    lab = project.coursework.lab
    check_ready(project.source.table, lab)
    assert lab.title == shipped.title
    for view in (step.analysis for step in lab.steps):
        assert view.view in ("", view_type(view.workspace, view.view).key)


def lower_the_mse(app):
    """Hill climbing by ear: only what the plot announces is used."""

    def mse():
        return figure(re.search(r"MSE ([\d,.]*\d)", app.plot().accessibleDescription())[1])

    for there, back in 2 * [("Shift+Right", "Shift+Left"), ("Shift+Up", "Shift+Down")]:
        for key, undo in ((there, back), (back, there)):
            before = mse()
            app.keys(key)
            while mse() < before:
                before = mse()
                app.keys(key)
            app.keys(undo)


def tab_to(app, name):
    for _ in range(60):
        if focused() == name:
            return
        app.keys("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_a_whole_lab_works_by_keyboard_alone(app, tmp_path):
    shipped = SHIPPED_LABS[0]
    tab_to(app, shipped.title)
    app.keys("Space")
    for step, given in zip(coursework(app).lab.steps, ANSWERS[shipped.name], strict=True):
        if step.question.form is Form.LINE:
            assert focused() == "Scatterplot"
            lower_the_mse(app)
        elif step.question.form is Form.CHOICE:
            assert isinstance(QApplication.focusWidget(), QRadioButton)
            app.keys("Space")
            for _ in step.question.options:
                app.keys(*["Down"] * (not focused().startswith(given)))
        else:
            app.keys("F6", "F7")
            app.write(given)
        app.keys("Ctrl+Return", "F8")
    assert "9 of 9 questions answered" in panel_words(app)
    tab_to(app, "Hand in…")
    sign_as(app, "Student 1", path := tmp_path / "keys.plumbwork")
    app.keys("Space")
    app.settle(path.exists)
    book = grade_folder(open_as_author(shipped.path), tmp_path)
    assert (book.students[0].total, app.clicks) == (book.out_of, 0)
