import csv
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from model.errors import PlumblineError
from model.labs.coursework import Work
from tests.classroom import LAB, RIGHT, WRONG, lab_project, write_hand_in
from tests.commands import ROOT, plumbline
from ui.files.hand_ins import grade_folder
from ui.files.marks_files import write_grid
from ui.files.project_file import write_project
from ui.text.marks import marks_sheet

NO_LINE = RIGHT[:2]
"""Work that leaves nothing to draw, so that grading it needs no Qt."""


@pytest.fixture
def lab(tmp_path):
    write_project(lab_project(), path := tmp_path / "small.plumblab")
    return path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_a_messy_folder_is_graded_with_no_display(lab, tmp_path, monkeypatch):
    folder = tmp_path / "in"
    first = write_hand_in(
        folder / "Student 1_77_assignsubmission_file_" / "a.plumbwork", "Student 1"
    )
    write_hand_in(folder / "b.PLUMBWORK", "Student 2", WRONG)
    write_hand_in(folder / "renamed.zip", "=1+1", (Work("why", text='@a,"b"\nc'),))
    write_hand_in(folder / "other.plumbwork", "Student 4", lab=replace(LAB, identity="other"))
    shutil.copy(first, folder / "twice.plumbwork")
    shutil.copy(lab, folder / "blank.plumblab")
    (folder / "cut.plumbwork").write_bytes(first.read_bytes()[:200])
    (folder / "empty.plumbwork").touch()
    for name in ("essay.pdf", "more.zip", "._a.plumbwork"):
        (folder / name).write_text("words")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = subprocess.run(
        [sys.executable, ROOT / "main.py", "grade", lab, folder],
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "3 hand-ins marked, with a mean of 1.33 out of 4. 7 files left out." in done.stdout
    results = folder / "marks"
    marks = rows(results / "marks.csv")
    assert [(row["name"], row["total"]) for row in marks] == [
        ("'=1+1", "0"),
        ("Student 1", "4"),
        ("Student 2", "0"),
    ]
    assert marks[0]["step 4 answer"] == '\'@a,"b"\nc'
    assert (marks[2]["step 1 answer"], marks[2]["step 2 answer"]) == ("2.2", "Falling")
    slope = rows(results / "questions.csv")[0]
    assert (slope["Right"], slope["Wrong"], slope["No answer"]) == ("1", "1", "1")
    reasons = {row["File"]: row["Why it was left out"] for row in rows(results / "left-out.csv")}
    for file, words in {
        "other.plumbwork": "another lab",
        "blank.plumblab": "no answers",
        "cut.plumbwork": "damaged",
        "empty.plumbwork": "damaged",
        "essay.pdf": "not a hand-in",
        "more.zip": "Unpack",
    }.items():
        assert words in reasons.pop(file)
    assert ["duplicate" in reason for reason in reasons.values()] == [True]
    page = (results / "class-lines.html").read_text(encoding="utf-8")
    assert page.count("data:image/png") == 2
    assert "Student 1" not in page + (results / "written-answers.csv").read_text(encoding="utf-8")
    assert all(path.read_bytes() == content for path, content in before.items())


def test_grading_again_keeps_the_earlier_marks(lab, tmp_path):
    write_hand_in(tmp_path / "a.plumbwork", "Student 1", (*NO_LINE, RIGHT[3]))
    assert plumbline("grade", lab, tmp_path).status == 0
    (tmp_path / "marks" / "marks.csv").write_text("with marks for the essays")
    assert "left out" not in plumbline("grade", lab, tmp_path, "--names").out
    assert (tmp_path / "marks" / "marks.csv").read_text() == "with marks for the essays"
    assert rows(tmp_path / "marks-2" / "written-answers.csv")[0]["Student"] == "Student 1"


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["a.plumbwork", "."], "student's hand-in"),
        (["gone.plumblab", "."], "can't be opened"),
        (["small.plumblab", "gone"], "not a folder"),
        (["mean-to-line", "empty"], "no hand-ins"),
        (["small.plumblab", ".", "--out", "a.plumbwork"], "Can't make"),
    ],
)
def test_what_the_instructor_can_fix_is_said(lab, tmp_path, monkeypatch, arguments, why):
    write_hand_in(tmp_path / "a.plumbwork", "Student 1", NO_LINE)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    status, _, message = plumbline("grade", *arguments)
    assert (status, why in message) == (2, True), message


@pytest.mark.parametrize("name", ["a.plumbwork", "marks.csv"])
def test_marks_are_never_written_over_a_hand_in(tmp_path, name):
    before = write_hand_in(tmp_path / name, "Student 1").read_bytes()
    book = grade_folder(lab_project(), tmp_path)
    assert len(book.students) == 1
    with pytest.raises(PlumblineError, match="somebody's work"):
        write_grid(marks_sheet(book), tmp_path / name)
    assert (tmp_path / name).read_bytes() == before
