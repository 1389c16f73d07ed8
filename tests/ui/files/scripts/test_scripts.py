"""R's lm() and statsmodels, running the exported scripts, are the source of the expected values."""

import contextlib
import csv
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from model.errors import PlumblineError
from model.preparing.preparation import prepare
from model.regression.fit import fit_model
from model.specification import Errors, Loss, Specification
from model.steps import (
    Compute,
    CorrectCells,
    ExcludeRows,
    Filter,
    Paused,
    Rename,
    SaveFit,
    SetKind,
    SetLevels,
)
from model.table import Kind, Table, number_column, text_column
from tests.ui.files.scripts.running import SUFFIXES, check, needs_r
from ui.files.reading import read_file, read_text
from ui.files.resources import RESOURCES
from ui.files.scripts import Language, draft_script, write_script
from ui.files.source import Source

ROWS, SEED, CASES = 120, 3, 40
LINE = Specification("y ~ x")


@pytest.fixture(scope="module")
def source():
    random = np.random.default_rng(6)

    def gappy(values):
        return np.where(random.random(ROWS) < 0.06, np.nan, values)

    def levels(*names):
        return [names[at] for at in random.integers(len(names), size=ROWS)]

    x = random.uniform(1, 9, ROWS)
    columns = (
        number_column("y", gappy(3 + 2 * x + random.standard_t(3, ROWS))),
        number_column("x", x),
        number_column("z", gappy(random.normal(size=ROWS).round(1))),
        number_column("n", random.choice([0, 1, 2, 100_000], ROWS)),
        number_column("w", gappy(random.integers(0, 5, ROWS))),
        number_column("T", random.integers(1990, 2000, ROWS)),
        number_column("day", gappy(18_000 + random.integers(0, 4, ROWS) * 40), Kind.DATE),
        number_column("when", 18_000 + random.integers(0, 9e6, ROWS) / 86_400, Kind.DATE),
        number_column("stamp", 1.7e9 + np.arange(ROWS)),
        text_column("g", levels("b", "A", "c", "b", "A", "c", "NA", None)),
        text_column("h", levels("A", "b"), Kind.BINARY),
        text_column("flag", levels("True", "False", "True", "False", None), Kind.BINARY),
        text_column("size", levels("s", "m", "l", "xl"), Kind.ORDERED),
        text_column("code", levels("1", "2.5", "7", "unknown")),
    )
    return Source("made.xlsx", Table(columns))


FORMULAS = [
    *("y ~ x", "y ~ 1", "y ~ 0 + g", "y ~ x * g", "y ~ g:h + x", "y ~ x:g - 1", "y ~ size * x"),
    *("y ~ (x + z + h)^2", "y ~ x + I(2 * x) + z", "y ~ x + z - z", "y ~ stamp", "y ~ day + when"),
    "y ~ . - stamp - code - when - size",
    *("log(y + 20) ~ log(x, 3) + sqrt(x) + exp(-abs(z))", "y ~ log2(x) + I(-x^2) + I(2^-z)"),
    *("y ~ poly(x, 3) + poly(z, 2)", "y ~ poly(z, 2, raw = T) + T", "y ~ poly(x, 1):h"),
    *("y ~ scale(z) + I((x - mean(x))^2 / sd(z))", "y ~ scale(z, center = FALSE)"),
    *("y ~ factor(n)", "y ~ factor(day)", "y ~ factor(T, levels = 1995:1992)"),
    *('y ~ relevel(g, "c")', 'y ~ relevel(factor(n), ref = "100000")', "y ~ relevel(size, 2)"),
    *("y ~ cut(z, 3)", "y ~ cut(n, c(0, 1, Inf), include.lowest = TRUE)"),
    'y ~ cut(w, c(0, 2, 4), c("b", "a"), right = FALSE, include.lowest = TRUE)',
    'y ~ cut(day, c("2019-01-01", "2019-06-01", "2020-01-01"))',
    *("y ~ (z > 0) + is.na(w)", 'y ~ I(!(z > 0 & g != "b") | x < 2)', 'I(h == "A") ~ x'),
    *('y ~ ifelse(z > 0, "b", "A")', "y ~ ifelse(flag, x, z)", "y ~ ifelse(z > 0, g, NA)"),
    *("y ~ ifelse(z > 0, x > 5, flag == TRUE)", "y ~ ifelse(mean(x) > 0, x, z)", "flag ~ x"),
    *('y ~ I(size >= "m")', "y ~ I(g == h)", 'y ~ I(g %in% c("b", NA)) + I(n %in% 1:2)'),
    *('y ~ I(day - "2019-01-01") + I(when > "2019-05-20 14:30")', "y ~ I(code == 7) + I(flag * x)"),
    *("y ~ I(exp(n)) + x", "y ~ I(x - mean(exp(n)))", 'y ~ I(day %in% c("2019-04-14"))'),
]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_kind_of_formula(tmp_path, source, suffix):
    cases = [((), Specification(formula)) for formula in FORMULAS]
    check(tmp_path, suffix, source, cases, 1e-5)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_option(tmp_path, source, suffix):
    model = Specification("y ~ scale(x) + g + I(2 * x)", where='z > -1 & g != "c"', level=0.9)
    weighted = replace(model, weights="w")
    specifications = [
        *(replace(each, errors=errors) for errors in Errors for each in (model, weighted)),
        *(replace(LINE, where=where) for where in ("flag", "n == 1 | is.na(z)", "TRUE", "!w")),
    ]
    check(tmp_path, suffix, source, [((), each) for each in specifications])


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("loss", [Loss.ABSOLUTE, Loss.LOGCOSH])
def test_other_losses(tmp_path, source, suffix, loss):
    specifications = [
        Specification("y ~ x + z + I(2 * x)", weights="w", loss=loss),
        Specification("I(1000 * y) ~ poly(x, 2)", loss=loss),
    ]
    saved = (SaveFit(specifications[0], "fitted", "residual"),)
    cases = [(saved, Specification("residual ~ fitted", loss=loss))]
    check(tmp_path, suffix, source, [((), each) for each in specifications] + cases, 1e-5)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_step(tmp_path, source, suffix):
    steps = (
        Filter("x > 1.5 & !(z > 2)"),
        Paused(Filter("x > 8")),
        ExcludeRows((3, 7, 100)),
        CorrectCells("y", (1, 2, 3, 9), (50.0, None, 1.0, 4.0)),
        CorrectCells("g", (10, 11, 12, 13), ("new", "new", None, "new")),
        Rename("x", "x (cm)"),
        Compute("centred", "scale(`x (cm)`) + 1/w"),
        Compute("bin", "cut(`x (cm)`, 3)"),
        Compute("side", "cut(z > 0, c(-Inf, 0, Inf))"),
        Compute("big", "z > 0"),
        Compute("one", "2"),
        SetLevels("g", ("c", "b", "A"), ("C", "ab", "ab")),
        SetLevels("size", ("s", "m", "l", "xl"), ("s", "m", "l", "xl")),
        Filter('size > "s" | big'),
        SetKind("n", Kind.UNORDERED),
        SetKind("T", Kind.DATE),
        SetKind("code", Kind.CONTINUOUS),
        SetKind("h", Kind.CONTINUOUS),
        SetKind("day", Kind.ORDERED),
        SaveFit(Specification("y ~ g + z", where='n != "2"'), "fitted", "residual"),
    )
    formulas = [
        *("y ~ `x (cm)` + g", "y ~ centred + big", "y ~ bin + I(one * z)", "y ~ size + n"),
        *("y ~ T + code + h", "y ~ day + side", "residual ~ I(fitted^2) + `x (cm)`"),
    ]
    check(tmp_path, suffix, source, [(steps, Specification(each)) for each in formulas])


HOSTILE = [
    *("<script>", "=1+1", 'a"b', "a'b", "a`b", "50%_", "a\\", "np", "data", "é ü", "@x", "a,b"),
    *("a\nstop(1)\nraise SystemExit", "\u202eabc", "{x} $level", "'=x", "# coding: utf-7"),
]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_names_and_levels_never_become_code(tmp_path, suffix):
    random = np.random.default_rng(1)
    columns = [number_column(name, random.normal(size=90)) for name in ("y", *HOSTILE)]
    columns.append(text_column("g", (HOSTILE * 6)[:90]))
    steps = (
        *(Rename(name, f"{name}!") for name in HOSTILE[::2]),
        SetLevels("g", tuple(HOSTILE), tuple(HOSTILE[::-1])),
        CorrectCells("g", (1,), (HOSTILE[12],)),
    )
    source = Source('x"\nstop(1) coding: utf-7.csv', Table(tuple(columns)))
    check(tmp_path, suffix, source, [(steps, Specification("y ~ ."))])
    (copy,) = tmp_path.glob("*.csv")
    with copy.open(encoding="utf-8", newline="") as stream:
        assert not [cell for row in csv.reader(stream) for cell in row if cell[:1] in ("=", "@")]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_tidy_file_is_read_where_it_is(tmp_path, suffix):
    source = read_file(RESOURCES / "samples" / "penguins.csv")
    check(tmp_path, suffix, source, [((), Specification("body_mass_g ~ bill_length_mm * sex"))])
    assert not list(tmp_path.glob("*.csv"))


UNTIDY = [
    "Lab 3\n\nx;y\n1,5;2,1\n2,5;3,9\n3,5;6,3\n4,5;7,7\n",
    "\ufeffx,y\n1,2\n2,5\n3,6\n5,9\n",
    "x,y\n1,$2\n2,$5\n3,n/a\n5,$9\n6,$9\n",
    'x,y,size\n1,2,5" pipe\n2,5,a\n3,6,b\n5,9,7" pipe\n',
    "x,y\n1,2,\n2,5,\n3,6,\n5,9,\n",
    "x,y\n03/25/2020,2\n03/27/2020,5\n04/02/2020,6\n05/01/2020,9\n",
]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("text", UNTIDY)
def test_an_untidy_file_gets_a_clean_copy(tmp_path, suffix, text):
    (path := tmp_path / "untidy.csv").write_text(text, "utf-8")
    check(tmp_path, suffix, read_file(path), [((), LINE)])
    assert (tmp_path / "case0 data.csv").exists()
    assert path.read_text("utf-8") == text


def test_a_file_that_changed_since_it_was_opened_is_not_read(tmp_path):
    (path := tmp_path / "a.csv").write_text("x,y\n1,2\n2,5\n3,6\n")
    source = read_file(path)
    assert not draft_script(source, (), LINE, Language.R).copy
    path.write_text("x,y\n1,2\n2,5\n3,60\n")
    assert draft_script(source, (), LINE, Language.R).copy


def test_the_copy_replaces_no_file_and_is_not_repeated(tmp_path):
    source = read_text("x\ty\n1\t2\n2\t5\n3\t6\n", "Pasted")
    (mine := tmp_path / "fit data.csv").write_text("mine")
    first, second = (
        write_script(source, (), LINE, tmp_path / name) for name in ("fit.R", "fit.py")
    )
    assert first.copy == second.copy == tmp_path / "fit data 2.csv"
    assert "fit data 2.csv" in first.note
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(
    "command", [(sys.executable, "fit.py"), pytest.param(("Rscript", "fit.R"), marks=needs_r)]
)
def test_it_runs_as_a_program_after_moving_with_its_data(tmp_path, source, command):
    (tmp_path / "here").mkdir()
    write_script(source, (), replace(LINE, level=0.9), tmp_path / "here" / command[1])
    there = shutil.move(tmp_path / "here", tmp_path / "there")
    done = subprocess.run(command, cwd=there, capture_output=True, text=True, check=True)
    assert "R-squared" in done.stdout
    assert "0.95]" in done.stdout or "95 %" in done.stdout


def test_a_bad_request_writes_nothing(tmp_path, source):
    with pytest.raises(PlumblineError, match=r"\.R or \.py"):
        write_script(source, (), LINE, tmp_path / "fit.csv")
    with pytest.raises(PlumblineError, match="no column"):
        write_script(source, (), Specification("y ~ gone"), tmp_path / "fit.R")
    assert not list(tmp_path.iterdir())


def random_expression(random, kind, depth):
    """`kind` is N for numbers, T for truths or C for categories, as in the patterns."""
    leaves = {
        "N": ["x", "z", "w", "n", "2", "0.5", "flag", "mean(z)"],
        "T": ["flag", "z > 0", "w", 'size <= "m"', 'day == "2019-04-14"', "TRUE", "NA"],
        "C": ["g", "h", "size", "code", '"b"'],
    }
    patterns = {
        "N": "(N + N);(N - N);N * N;N/N;-N;(N)^2;abs(N);log(N);scale(N);ifelse(T, N, N);(T);sd(N)",
        "T": 'T & T;(T | T);!(T);(N < N);(N != N);(C == C);is.na(N);is.na(C);C %in% c("b", "s")',
        "C": "ifelse(T, C, C);cut(N, 3);cut(N, c(-Inf, 0, 2, Inf));factor(T);factor(C)",
    }
    if not depth:
        return str(random.choice(leaves[kind]))
    pattern = str(random.choice(patterns[kind].split(";")))
    return re.sub(
        r"\b[NTC]\b",
        lambda part: random_expression(random, part[0], int(random.integers(depth))),
        pattern,
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_random_expressions_in_steps_and_formulas(tmp_path, source, suffix):
    random, cases = np.random.default_rng(SEED), []
    while len(cases) < CASES:
        term = random_expression(random, random.choice(list("NTC")), 3)
        condition = random_expression(random, "T", 2)
        steps, specification = [
            ((), Specification(f"y ~ I({term})")),
            ((Compute("new", term),), Specification("y ~ new")),
            ((Filter(condition),), LINE),
        ][random.integers(3)]
        with contextlib.suppress(PlumblineError):
            if fit_model(prepare(source.table, steps).table, specification).df_residual > 5:
                cases.append((steps, specification))
    check(tmp_path, suffix, source, cases, 1e-5)
