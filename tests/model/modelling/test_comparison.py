import numpy as np
import pytest
import statsmodels.api as sm

from model.choices.model import Holdout
from model.modelling.comparison import compare, held_out_scores, nested_tests
from model.specification import Loss, Specification
from model.table import Table, number_column
from ui.text.comparisons import BEST, comparison_grid, comparison_notes, comparison_warning

RANDOM = np.random.default_rng(8)
A, B, NOISE = RANDOM.uniform(1, 5, (3, 50))
Y = A + B + NOISE
GAPPY = np.where(np.arange(50) < 4, np.nan, B)
TABLE = Table(tuple(map(number_column, ("y", "a", "b", "gappy"), (Y, A, B, GAPPY))))


def compared(*models, shared=False):
    models = [Specification(each) if isinstance(each, str) else each for each in models]
    return compare(TABLE, [(f"M{at}", each) for at, each in enumerate(models, 1)], shared)


def starred(found):
    grid = comparison_grid(found, held_out_scores(found, Holdout()))
    return {row[0]: grid.header[at] for row in grid.rows for at, c in enumerate(row) if BEST in c}


def test_comparable_models_are_ranked_and_nested_ones_tested():
    """The F test is statsmodels'."""
    found = compared("y ~ a + b", "y ~ a", "y ~ b")
    assert starred(found) == dict.fromkeys(["Adjusted R²", "AIC", "BIC", "Held-out RMSE"], "M1")
    tests = {(small.name, large.name): test for small, large, test in nested_tests(found)}
    small, large = (sm.OLS(Y, sm.add_constant(x)).fit() for x in (A, np.c_[A, B]))
    assert tests["M2", "M1"].statistic == pytest.approx(large.compare_f_test(small)[0])
    assert "Neither model contains" in tests["M2", "M3"]


@pytest.mark.parametrize(
    ("other", "why"),
    [
        ("log(y) ~ a", "different responses"),
        ("y ~ a + gappy", "different rows"),
        (Specification("y ~ a", where="b > 2"), "different rows"),
        (Specification("y ~ a", weights="b"), "different weights"),
        (Specification("y ~ a", loss=Loss.ABSOLUTE), "losses differ"),
    ],
)
def test_models_that_differ_in_kind_are_never_ranked(other, why):
    found = compared("y ~ a", other)
    assert why in comparison_warning(found)
    assert starred(found) == {}
    assert nested_tests(found) == []
    assert set(starred(compared(other, "y ~ a", "y ~ a + b")).values()) == {"M3"}


def test_shared_rows_make_them_comparable_and_say_so():
    found = compared("y ~ a", "y ~ a + gappy", shared=True)
    assert [entry.fit.nobs for entry in found.families[0]] == [46, 46]
    assert "Left out 4 rows that only some" in comparison_notes(found)[0]


def test_uncentred_r_squared_is_not_ranked_against_centred():
    assert "Adjusted R²" not in starred(compared("y ~ a", "y ~ 0 + a"))


def test_a_model_that_cannot_be_fitted_leaves_the_others():
    found = compared("y ~ gone", "y ~ a")
    assert [entry.name for entry in found.entries] == ["M2"]
    assert "M1 can't be fitted. There is no column named “gone”" in comparison_warning(found)
