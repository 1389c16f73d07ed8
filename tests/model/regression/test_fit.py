"""Rows left out, hard cases, limits and predictions."""

import math
from dataclasses import replace

import numpy as np
import pytest

from model.errors import PlumblineError
from model.expression.tokens import ExpressionError
from model.regression.anova import incomparable, is_nested, nested_f_test
from model.regression.fit import refit
from model.regression.prediction import in_own_units, new_table, predict
from model.regression.results import augment, glance, tidy
from model.specification import Errors
from model.table import Table, number_column
from tests.fits import fit_of, table_of

TABLE = table_of(
    y=[2, 3, 5, 4, 8, 7, 9, 12],
    x=[0, 1, 2, 3, 4, 5, 6, 7],
    z=[3, 1, 4, 1, 5, 9, 2, 6],
    same=[0.1] * 8,
    g=[*"aabbaabb"],
    h=[*"uvuvuvuv"],
    name=[*"ABCDEFGH"],
    **{"body mass": [1, 2, 3, 4, 5, 6, 7, 9]},
)


@pytest.mark.parametrize(
    ("formula", "options", "words"),
    [
        ("y ~ same", {}, "“same” never varies"),
        ("y ~ log(same)", {}, "“same” never varies"),
        ("y ~ scale(same)", {}, "“same” never varies"),
        ("y ~ x + g", {"where": "g == 'a'"}, "“g” has only one level"),
        ("y ~ x + z", {"where": "x < 2"}, "Too few rows: “y”, “x” and “z”"),
        ("y ~ x", {"where": "x < 1"}, "Too few rows.*“x”"),
        ("y ~ x", {"where": "g == 'A'"}, "No row passes.*Did you mean “a”"),
        ("y ~ log(x)", {}, r"“x” is zero or negative: 1 row \(row 1\).*x > 0"),
        ("y ~ I(1/x)", {}, "divides by “x”"),
        ("y ~ x + name", {}, "“name” has 8 levels in 8 rows"),
        ("g ~ x", {}, "“g” is text"),
        ("y ~ x^2", {}, r"write I\(x\^2\)"),
        ("y ~ x/z", {}, r"write I\(x/z\)"),
        ("y ~ x*2", {}, r"inside I\(\)"),
        ("y ~ body mass", {}, "`body mass`"),
        ("y ~ y", {}, "both sides"),
        ("y + x", {}, "needs a ~"),
        ("y ~ 0", {}, "nothing to fit"),
        ("y ~ poly(same, 2)", {}, "3 different values of “same”"),
        ("y ~ I(x * 1e200)", {}, "too large"),
        ("y ~ x", {"weights": "g"}, "“g” can't give the weights"),
        ("y ~ x", {"level": 95}, "between 0 and 1"),
    ],
)
def test_refusals_name_the_cause(formula, options, words):
    with pytest.raises(PlumblineError, match=words):
        fit_of(formula, TABLE, **options)


def test_an_unknown_column_is_pointed_at():
    with pytest.raises(ExpressionError, match="Did you mean “name”") as caught:
        fit_of("y ~ x + log(nme)", TABLE)
    assert caught.value.position == 12


def test_oversized_models_are_refused_before_they_are_built():
    wide = Table(tuple(number_column(f"v{at}", [1, 2, 4]) for at in range(60)))
    with pytest.raises(PlumblineError, match="at most 2,500 terms"):
        fit_of("v0 ~ .^30", wide)
    codes = np.arange(4000) % 1000
    with pytest.raises(PlumblineError, match="1,000,000 coefficients"):
        fit_of("y ~ factor(a) * factor(b)", table_of(y=codes, a=codes, b=codes))


def test_each_row_left_out_is_counted_once_under_its_own_number():
    table = table_of(
        y=[1, np.nan, 3, 2, 5, 4, 8, 6, 9, 7],
        x=[1, np.nan, np.inf, 4, 5, 6, 7, 8, 9, 10],
        w=[1, 1, 1, 0, 1, 1, 1, 1, 1, 1],
        keep=[1, 1, 1, 1, 0, np.nan, 1, 1, 1, 1],
    ).take(np.arange(1, 10))
    table = table.with_column(replace(table["x"], notes=("Read as dollars.",)))
    fit = fit_of("y ~ x", table, where="keep == 1", weights="w")
    assert table.row_numbers(fit.positions).tolist() == [7, 8, 9, 10]
    assert fit.notes == (
        "Read as dollars.",
        "Left out 1 row (row 5) where the filter keep == 1 is false.",
        "Left out 1 row (row 6) where the filter keep == 1 meets a missing value.",
        "Left out 1 row (row 4) where the weight “w” is 0.",
        "Left out 1 row (row 2) where “y” is missing.",
        "Left out 1 row (row 3) where “x” is infinite.",
    )


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("y ~ x + z + I(x + z)", "worked out exactly from “x” and “z”"),
        ("y ~ x + same", "“same” is left out as redundant, and has no estimate: it never varies"),
        ("y ~ 0 + x", "uncentred"),
        ("y ~ x - z", "changes nothing"),
        ("y ~ x + y", "is y"),
        ("same ~ x", "exact: “same” never varies"),
    ],
)
def test_notes(formula, words):
    assert words in " ".join(fit_of(formula, TABLE).notes)


@pytest.mark.parametrize("errors", Errors)
@pytest.mark.parametrize("formula", ["I(x / 3 + 0.1) ~ x + z", "same ~ x", "y ~ poly(x, 7)"])
def test_an_exact_fit_has_no_tests_made_of_noise(formula, errors):
    fit = fit_of(formula, TABLE, errors=errors)
    assert "exact" in " ".join(fit.notes)
    assert all(math.isnan(row["statistic"]) and math.isnan(row["p.value"]) for row in tidy(fit))
    assert math.isnan(glance(fit)["statistic"])
    assert np.isnan(augment(fit)[".std.resid"]).all()


def test_a_row_that_fits_itself_has_no_influence_measures():
    fit = fit_of("y ~ x + I(x == 3)", TABLE, errors=Errors.HC3)
    assert np.isnan(augment(fit)[".cooksd"]).tolist() == [at == 3 for at in range(8)]
    assert "leverage is 1 in 1 row (row 4)" in fit.notes[-1]


def test_predictions_keep_what_was_learned():
    plain, centred = fit_of("y ~ x", TABLE), fit_of("y ~ I((x - mean(x)) / sd(x))", TABLE)
    new = new_table(plain, [{"x": 7}, {"x": 15}])
    np.testing.assert_allclose(predict(centred, new).pred_high, predict(plain, new).pred_high)
    assert predict(centred, new).extrapolated.tolist() == [False, True]


def test_a_logged_y_comes_back_as_its_geometric_mean():
    fit = fit_of("log10(y) ~ 1", TABLE)
    own = in_own_units(fit, predict(fit, new_table(fit, [{}])))
    assert own.fit[0] == pytest.approx(np.prod(TABLE["y"].values) ** (1 / 8))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"z": 1}, "needs a value for “x” and “g”"),
        ({"z": 1, "x": 1, "g": "c"}, "no level “c”"),
        ({"z": -1, "x": 1, "g": "a"}, "“z” is zero or negative"),
    ],
)
def test_rows_that_cannot_be_predicted(row, words):
    with pytest.raises(PlumblineError, match=words):
        new_table(fit_of("y ~ log(z) + x + g", TABLE), [row])


def test_no_prediction_is_invented_for_a_mix_that_was_never_seen():
    fit = fit_of("y ~ g * h", TABLE, where="g == 'a' | h == 'u'")
    assert np.isnan(predict(fit, TABLE).fit).tolist() == [at in (3, 7) for at in range(8)]


def test_comparing_fits():
    line, curve = fit_of("y ~ scale(x)", TABLE), fit_of("y ~ poly(x, 2)", TABLE)
    assert is_nested(line, curve)
    assert nested_f_test(line, curve).p_value == pytest.approx(tidy(curve)[2]["p.value"])
    with pytest.raises(PlumblineError, match="Neither model contains"):
        nested_f_test(line, fit_of("y ~ z + g", TABLE))
    assert "rows" in incomparable(line, refit(line, np.arange(6)))
    assert "responses" in incomparable(line, fit_of("log(y) ~ x", TABLE))
