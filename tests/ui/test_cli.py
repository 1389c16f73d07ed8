import os
import subprocess
import sys

import pytest

from model.analysis import Analysis
from model.steps import Filter
from tests.commands import ROOT, SAMPLES, plumbline
from ui.cli import run
from ui.files.project import Project
from ui.files.project_file import write_project
from ui.files.reading import read_file

CARS = SAMPLES / "mtcars.csv"
MAIN = [sys.executable, str(ROOT / "main.py")]
# From R 4.2.2: summary(lm(mpg ~ wt, mtcars)).
R_SUMMARY = """Call:
lm(formula = mpg ~ wt)

Residuals:
    Min      1Q  Median      3Q     Max
-4.5432 -2.3647 -0.1252  1.4096  6.8727

Coefficients:
            Estimate Std. Error t value Pr(>|t|)
(Intercept)  37.2851     1.8776  19.858  < 2e-16 ***
wt           -5.3445     0.5591  -9.559 1.29e-10 ***
---
Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1

Residual standard error: 3.046 on 30 degrees of freedom
Multiple R-squared:  0.7528,\tAdjusted R-squared:  0.7446
F-statistic: 91.38 on 1 and 30 DF,  p-value: 1.294e-10
"""


@pytest.fixture
def odd(tmp_path):
    path = tmp_path / "odd.csv"
    lines = ['y,"a=b, c",town,day', *['1,1,"Rome, GA",2020-01-01', "3,2,Łódź,2020-01-05"]]
    lines += ['2,4,"Rome, GA",2020-01-04', "7,5,Łódź,2020-01-09", "5,9,Łódź,2020-01-03"]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_the_summary_has_the_layout_of_r():
    assert plumbline("fit", CARS, "mpg~wt").out.startswith(R_SUMMARY)


def test_further_tables():
    arguments = ("fit", CARS, "mpg ~ wt + hp", "--anova", "--vif", "--correlation")
    found = plumbline(*arguments, "--json").json
    # From R: anova(lm(mpg ~ wt + hp, mtcars)) and cor(mtcars).
    assert [row["sumsq"] for row in found["anova"]] == pytest.approx([847.73, 83.27, 195.05], 1e-4)
    assert found["vif"][0]["vif"] == pytest.approx(1 / (1 - 0.6587479**2))
    assert "-0.8677" in plumbline(*arguments).out


def test_predictions_take_names_and_levels_as_they_are(odd):
    at = "a=b, c = 3, town=Rome, GA,day=2020-03-01"
    found = plumbline("fit", odd, "log(y) ~ .", "--at", at, "--json").json
    (prediction,) = found["predictions"]
    assert prediction["extrapolated"] is True
    assert prediction["own.units"]["fit"] == pytest.approx(2.718281828459 ** prediction["fit"])
    assert "in day: the data end far earlier, at 2020-01-09" in found["notes"][-1]


def test_filters_add_up():
    found = plumbline(
        "fit", CARS, "mpg ~ wt", "--where", "am == 1", "--where", "cyl == 4", "--json"
    )
    assert found.json["glance"]["nobs"] == 8


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mpg ~ wt + hpp"], "“hp”?\n  mpg ~ wt + hpp\n             ^"),
        (["mpg ~ wt", "--where", "cyl = 4"], "=="),
        (["mpg ~ wt", "--at", "wt=heavy"], "For “wt”, “heavy” is not a number"),
        (["mpg ~ wt", "--at", "wtt=3"], "Did you mean “wt”"),
        (["mpg ~ wt", "--at", "3"], "column=value"),
        (["mpg ~ factor(cyl)", "--at", "cyl=5"], "No row used has"),
        (["mpg ~ ."], "- model"),
        (["mpg ~ wt", "--level", "2"], "between 0 and 1"),
        (["mpg ~ wt", "--augment", "no/such/folder.csv"], "no folder"),
        (["mpg ~ wt", "--plot", "plot.gif"], ".png"),
        (["mpg ~ \x1b[2J"], "\\x1b"),
    ],
)
def test_slips_get_a_plain_message_and_status_2(arguments, words):
    done = plumbline("fit", CARS, *arguments)
    assert (done.status, done.out) == (2, "")
    assert words in done.err and "\x1b" not in done.err


def test_outputs_are_checked_before_any_is_written(odd, tmp_path):
    before, first = odd.read_bytes(), tmp_path / "first.csv"
    for second in (odd, first):
        done = plumbline("fit", odd, "y ~ day", "--coefficients", first, "--augment", second)
        assert (done.status, first.exists(), odd.read_bytes()) == (2, False, before)


def test_exports(tmp_path):
    paths = {name: tmp_path / f"{name}.csv" for name in ("coefficients", "augment")}
    paths["script"] = tmp_path / "script.R"
    options = [part for name, path in paths.items() for part in (f"--{name}", path)]
    assert plumbline("fit", CARS, "mpg ~ wt", *options).status == 0
    assert paths["coefficients"].read_text().splitlines()[2].startswith("wt,-5.34447157272")
    assert len(paths["augment"].read_text().splitlines()) == 33
    assert "lm(" in paths["script"].read_text()


def test_control_characters_in_a_level_never_reach_the_terminal(tmp_path):
    (path := tmp_path / "a.csv").write_text("y,g\n" + "1,a\n2,a\n" * 200 + "4,b\x1b]0;x\x07\n")
    done = plumbline("fit", path, "y ~ g", "--anova")
    assert done.status == 0 and not {"\x1b", "\x07"} & set(done.out + done.err)


def test_a_windowed_build_has_no_streams(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert run(["fit", str(CARS), "mpg ~ wt", "--coefficients", str(tmp_path / "c.csv")]) == 0
    assert run(["fit", str(CARS), "mpg ~"]) == 2
    assert (tmp_path / "c.csv").exists()


def test_an_ascii_terminal_and_no_qt(odd):
    command = [sys.executable, "-X", "importtime", *MAIN[1:], "fit", odd, "y ~ 0 + town"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, encoding="ascii", env=environment)
    assert done.returncode == 0
    assert 'R2 is uncentred: it measures "y"' in done.stdout
    assert "PySide6" not in done.stderr


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MAIN, "fit", CARS, "mpg ~ wt"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_column_that_is_taken_out_still_needs_its_cells():
    formula = "body_mass_g ~ . - sex - island"
    found = plumbline("fit", SAMPLES / "penguins.csv", formula, "--json").json
    assert found["glance"]["nobs"] == 333  # From R: nobs(lm(…)).
    assert any("9 rows" in note and "“sex” is missing" in note for note in found["notes"])


def test_a_project_is_fitted_after_its_steps(tmp_path):
    path = tmp_path / "cars.plumb"
    write_project(Project(read_file(CARS), Analysis(steps=(Filter("am == 1"),))), path)
    ours = plumbline("fit", path, "mpg ~ wt", "--json", "--script", tmp_path / "fit.R").json
    assert (
        ours["tidy"] == plumbline("fit", CARS, "mpg~wt", "--where", "am==1", "--json").json["tidy"]
    )
    assert run(["fit", str(path), "mpg ~ wt", "--sep", ";"]) == 2
