"""What goes beyond R, or refuses. tests/model/test_against_r.py compares the rest with R."""

import numpy as np
import pytest

from model.expression.evaluation import evaluate, select_rows
from model.expression.tokens import ExpressionError
from model.table import Kind, number_column
from tests.fits import table_of

TABLE = table_of(
    x=[1, 0, np.nan, 4],
    group=["Adelie", "Gentoo", None, "Adelie"],
    passed=["True", "False", "True", None],
    year=["2007", "2008", "2008", "2009"],
    day=number_column("day", [18291, 18292, 18292.5, np.nan], Kind.DATE),
)


@pytest.mark.parametrize(
    ("text", "positions"),
    [
        ('day >= "2020-01-31"', [1, 2]),
        ('"2020-01-31 06:00" < day', [2]),
        ('day %in% c("2020-01-30")', [0]),
        ('day - "2020-01-30" > 1', [2]),
        ("passed", [0, 2]),
        ("passed == FALSE", [1]),
        ("year == 2008", [1, 2]),
        ('group != "Adelie"', [1]),
        ('!group %in% c("Adelie")', [1, 2]),
        ('group %in% c("Gentoo", NA)', [1, 2]),
        ("x > mean(x)", [3]),
        ("log(x) >= 0", [0, 3]),
        ("TRUE", [0, 1, 2, 3]),
    ],
)
def test_filters(text, positions):
    assert np.flatnonzero(select_rows(text, TABLE)).tolist() == positions


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("grup == 'a'", "Did you mean “group”"),
        ("group == Adelie", "put it in quotes"),
        ("group > 'Adelie'", "no order"),
        ("group + 1 > 0", "“group” is text"),
        ("day > 2020-01-31", "in quotes"),
        ("day > '31/01/2020'", "not a date"),
        ("x * 3", "true or false"),
        ("ln(x) > 0", r"Did you mean log\(\)"),
        ("__import__('os')", "no function named"),
        ("relevel(year, ref = 2008) == 1", 'ref = "2008"'),
        ("x %in% 1:1e9", "at most"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(ExpressionError, match=words):
        select_rows(text, TABLE)


@pytest.mark.parametrize(("text", "cause"), [("log(x)", "zero or negative"), ("1 / x", "divides")])
def test_a_result_that_does_not_exist_is_missing_and_says_why(text, cause):
    column = evaluate(text, TABLE)
    assert column.missing.tolist() == [False, True, True, False]
    assert cause in column.notes[0] and "1 row (row 2)" in column.notes[0]


def test_a_guarded_log_has_nothing_to_report():
    assert evaluate("ifelse(x > 0, log(x), 0)", TABLE).notes == ()


def test_kinds():
    kinds = [evaluate(text, TABLE).kind for text in ("day + 7", "day - day", "x > 0", "cut(x, 3)")]
    assert kinds == [Kind.DATE, Kind.CONTINUOUS, Kind.BINARY, Kind.UNORDERED]


def test_reused_memory_never_reaches_a_column():
    assert evaluate("sqrt(abs(I(x))) * (x + 1) - +x", TABLE).values[3] == 6
    np.testing.assert_array_equal(TABLE["x"].values, [1, 0, np.nan, 4])


def test_a_table_with_no_rows():
    empty = TABLE.take(np.arange(0))
    assert [len(evaluate(text, empty)) for text in ("scale(x)", "cut(x, 2)", "1")] == [0, 0, 0]
