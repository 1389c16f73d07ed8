import math
import re
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from model.analysis import Hidden
from model.labs.coursework import Work
from model.lines.line import Line
from model.steps import Filter
from tests.classroom import LAB, VIEW, WRONG, edited, lab_project, write_hand_in
from tests.ui.qt.labs.student import (
    coursework,
    fill,
    grade,
    hand_in,
    panel_words,
    saved_marks,
    submenu,
)
from ui.files.project_file import write_project
from ui.files.shipped_labs import SHIPPED_LABS


def add_step(app, title, question):
    app.click("Add step")
    app.write(title)
    app.pick("Question", question)


def titles(app):
    return [step.title for step in coursework(app).lab.steps]


def edit(app, path):
    app.answer_file(path)
    submenu(app, "E", "A lab file")


def test_a_lab_is_written_previewed_saved_played_and_graded(app, tmp_path):
    app.sample("mtcars.csv")
    app.menu("Lab", "Write a lab on this data")
    app.write("Cars & fuel")
    add_step(app, "Draw", "Place a line")
    fill(app, "Instructions", "Drag it.")
    add_step(app, "Predict", "A number")
    fill(app, "Prompt", "At 3 tons?")
    app.pick("Quantity", "A prediction")
    app.type("Predict where wt is", "3")
    app.click("Hide sentences")
    assert "Right answer: 21.2517 (from" in app.words()  # R 4.2.2: predict(lm(mpg ~ wt), wt = 3)
    app.press(field := app.find(QLineEdit, "Tolerance"))
    field.selectAll()
    app.write("2")  # With no Enter.
    app.pick("x", "hp")
    add_step(app, "Sign", "A choice")
    fill(app, "Options", "Rises\nFalls")
    app.pick("Right option", "Falls")
    add_step(app, "Spare", "Free text")
    app.click("Move up")
    assert titles(app) == ["Draw", "Predict", "Spare", "Sign"]
    app.click("Delete step")
    assert app.document.analysis.x == "wt"

    app.click("Preview as a student")
    assert "Drag it." in panel_words(app)
    assert app.document.hidden == {Hidden.BEST_FIT}
    app.click("End preview")
    assert not app.document.hidden
    app.answer_file(path := tmp_path / "cars.plumblab")
    app.click("Save lab")
    assert "Step 3 is not ready to hand out" in app.window.banner.text
    app.window.activateWindow()
    app.pick("Step", "3. Sign")
    fill(app, "Prompt", "What does mpg do as hp rises?")
    app.click("Save")
    assert not app.window.banner.text

    app.open(path)
    app.window.activateWindow()
    app.type("Intercept", "37.3")
    app.type("Slope", "-5.3")
    app.click("Lock my guess")
    app.click("Next")
    assert app.document.hidden == {Hidden.SENTENCES}
    app.type("Your answer", "21.6")
    app.click("Next")
    assert app.document.analysis.x == "hp"
    app.click("Rises")
    (folder := tmp_path / "in").mkdir()
    hand_in(app, "Student 1", folder / "one.plumbwork")

    edit(app, path)
    assert (coursework(app).lab.title, titles(app)) == ("Cars & fuel", ["Draw", "Predict", "Sign"])
    (row,) = saved_marks(app, grade(app, "For this lab", folder), tmp_path / "marks.csv")
    assert [row[f"step {step} result"] for step in (1, 2, 3)] == ["right", "right", "wrong"]
    assert row["notes"] == ""


def test_a_question_that_cannot_be_marked_is_pointed_out(app, tmp_path):
    app.sample("mtcars.csv")
    app.menu("Lab", "Write a lab on this data")
    add_step(app, "Miss", "A number")
    app.pick("Quantity", "A row's residual")
    app.type("Row", "99")
    assert "doesn't use a row 99" in app.words()
    app.answer_file(path := tmp_path / "draft.plumblab")
    app.click("Save lab")
    assert path.exists()
    assert app.window.banner.text.startswith("Step 1 is not ready to hand out.")


def test_a_step_that_no_longer_suits_the_data_can_be_mended(app, tmp_path):
    stale = edited("sign", analysis=replace(VIEW, steps=(Filter("gone > 1"),)))
    write_project(lab_project(stale), path := tmp_path / "stale.plumblab")
    edit(app, path)
    app.pick("Step", "2. Sign")
    app.click("Delete step")
    assert titles(app) == ["Slope", "Line", "Why"]


def test_a_shipped_lab_is_edited_as_a_copy(app, tmp_path):
    shipped = SHIPPED_LABS[0]
    before = shipped.path.read_bytes()
    submenu(app, "E", shipped.title)
    app.type("Step title", "Guess")
    app.pick("Step", "2. Look before you fit")
    app.tab("Fit a line")
    app.click("Use this view")
    app.answer_file(path := tmp_path / "mine.plumblab")
    app.keys("Ctrl+S")
    app.window.activateWindow()
    app.open(path)
    first, second, *_ = coursework(app).lab.steps
    assert (first.title, second.analysis.workspace) == ("Guess", "line")
    assert shipped.path.read_bytes() == before


def everything_on_show(results):
    grids = [
        table.cells.grid.rows for table in (results.marks, results.questions, results.left_out)
    ]
    layers = [*results.plots.scatter.layers, *results.plots.map.layers]
    captions = [getattr(each, "captions", getattr(each, "names", "")) for each in layers]
    return f"{grids} {captions} {results.written.toPlainText()}"


def test_the_class_is_shown_without_names_until_asked(app, tmp_path):
    write_project(lab_project(), lab := tmp_path / "small.plumblab")
    folder = tmp_path / "in"
    for copy in ("Student 1", "Student 1 again"):
        write_hand_in(folder / f"{copy}.plumbwork", "Student 1")
    write_hand_in(folder / "Student 2.plumbwork", "Student 2", WRONG)
    write_hand_in(folder / "far.plumbwork", "Student 3", (Work("line", line=Line(1e300, 1e300)),))
    write_hand_in(folder / "nan.plumbwork", "Student 4", (Work("line", line=Line(math.nan, 1)),))
    write_hand_in(folder / "odd.plumbwork", "Student 5", lab=replace(LAB, identity="other"))
    (folder / "Student 6.plumbwork").write_text("words")
    edit(app, lab)
    results = grade(app, "For this lab", folder)
    assert results.plots.scatter.accessibleDescription().startswith("3 students' lines")
    assert not re.search(r"Student \d", everything_on_show(results))
    app.click("Show names", results)
    assert set(re.findall(r"Student (\d)", everything_on_show(results))) == set("12346")
    app.answer_file(tmp_path)
    app.click("Save everything", results)
    app.settle(lambda: results.status.text().startswith("Saved"))
    assert len(list((tmp_path / "marks").iterdir())) == 5
