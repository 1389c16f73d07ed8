"""With no display, on any system."""

import json

import pandas as pd
import pytest

from tests.classroom import WRONG, lab_project, write_hand_in
from tests.smoke import cars
from ui import __version__
from ui.files.project_file import write_project


def test_it_gives_its_version_and_usage(plumbline):
    assert __version__ in plumbline("--version")
    assert "--report" in plumbline("fit", "--help")


@pytest.mark.parametrize("name", cars.WRITERS)
def test_each_kind_of_file_is_fitted(plumbline, home, name):
    cars.write_cars(home, name)
    cars.check_estimates(json.loads(plumbline("fit", name, "y ~ x", "--json")))


@pytest.mark.parametrize("name", ["days.csv", "days.xlsx", "days.dta"])
def test_dates_are_read(plumbline, home, name):
    days = pd.DataFrame({"day": pd.date_range("2024-02-27", periods=4), "y": [1, 3, 5, 7]})
    write = {"csv": days.to_csv, "xlsx": days.to_excel, "dta": days.to_stata}
    write[name.partition(".")[2]](home / name)
    result = json.loads(plumbline("fit", name, "y ~ day", "--at", "day=2024-03-03", "--json"))
    assert result["predictions"][0]["fit"] == pytest.approx(11)


@pytest.mark.parametrize(
    ("option", "name", "check"),
    [
        ("--coefficients", "out.csv", cars.check_coefficients),
        ("--augment", "out.csv", cars.check_rows),
        ("--plot", "out.png", cars.check_png),
        ("--plot", "out.svg", cars.check_svg),
        ("--plot", "out.pdf", cars.check_pdf),
        ("--report", "out.html", cars.check_html),
        ("--report", "out.pdf", cars.check_pdf),
        ("--script", "out.R", cars.check_r_script),
        ("--script", "out.py", cars.check_python_script),
    ],
)
def test_each_kind_of_file_is_written(plumbline, home, option, name, check):
    assert "37.285" in plumbline("fit", cars.write_cars(home), "y ~ x", option, name)
    check(home / name)


def test_hand_ins_are_graded(plumbline, home):
    write_project(lab_project(), home / "small.plumblab")
    write_hand_in(home / "in" / "a.plumbwork", "Student 1")
    write_hand_in(home / "in" / "b.plumbwork", "Student 2", WRONG)
    plumbline("grade", "small.plumblab", "in")
    (marks,) = home.glob("in/*/marks.csv")
    assert cars.csv_column(marks, "total") == [4, 0]
    assert "data:image/png" in (marks.parent / "class-lines.html").read_text("utf-8")
