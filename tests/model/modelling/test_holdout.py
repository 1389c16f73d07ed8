"""The shortcut against fitting each split afresh with numpy and scipy."""

import numpy as np
import pytest
from scipy.optimize import linprog

from model.choices.model import Holdout, Scheme
from model.modelling.holdout import held_out, held_out_residuals, splits
from model.regression.fit import fit_model
from model.specification import Loss, Specification
from model.table import Table, number_column, text_column

ROWS = 83
RANDOM = np.random.default_rng(2)
X, W = RANDOM.normal(size=ROWS), RANDOM.uniform(0.2, 5, ROWS)
Y = X + X**2 + RANDOM.normal(size=ROWS)
RARE = ["rare"] + ["a", "b"] * (ROWS // 2)
TABLE = Table((*map(number_column, "yxw", (Y, X, W)), text_column("g", RARE)))


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("weights", ["", "w"])
def test_scores_match_fresh_fits(scheme, weights):
    holdout, w = Holdout(scheme, seed=7), W if weights else np.ones(ROWS)
    formulas = {1: "y ~ x", 2: "y ~ x + I(2 * x) + I(x^2)", 6: "y ~ poly(x, 6)"}
    fits = [fit_model(TABLE, Specification(each, weights=weights)) for each in formulas.values()]
    found = held_out(fits, holdout)
    for at, degree in enumerate(formulas):
        squares, totals = [], []
        for test in splits(holdout, ROWS):
            train = np.setdiff1d(np.arange(ROWS), test)
            curve = np.polyfit(X[train], Y[train], degree, w=np.sqrt(w[train]))
            squares.append(w[test] @ (Y[test] - np.polyval(curve, X[test])) ** 2)
            totals.append(w[test].sum())
        assert found.by_split[at] == pytest.approx(np.sqrt(np.divide(squares, totals)))
        assert found.rmse[at] == pytest.approx(np.sqrt(sum(squares) / sum(totals)))


def test_absolute_loss_is_refitted_under_that_loss():
    fit, test = fit_model(TABLE, Specification("y ~ x", loss=Loss.ABSOLUTE)), np.arange(20)
    design, eye = np.column_stack([np.ones(ROWS), X]), np.eye(ROWS - 20)
    costs, bounds = (
        np.r_[0, 0, np.ones(2 * len(eye))],
        [(None, None)] * 2 + [(0, None)] * 2 * len(eye),
    )
    best = linprog(costs, A_eq=np.hstack([design[20:], eye, -eye]), b_eq=Y[20:], bounds=bounds).x
    assert held_out_residuals(fit, test) == pytest.approx(Y[:20] - design[:20] @ best[:2])


def test_a_row_that_one_model_cannot_predict_counts_for_none():
    fits = [fit_model(TABLE, Specification(formula)) for formula in ("y ~ 1", "y ~ g")]
    found = held_out(fits, Holdout(folds=ROWS))
    assert found.skipped == 1
    misses = (Y - (Y.sum() - Y) / (ROWS - 1))[1:]
    assert found.rmse[0] == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_splits_follow_the_seed_and_folds_hold_each_row_once():
    def drawn(**choices):
        return [each.tolist() for each in splits(Holdout(**choices), ROWS)]

    assert drawn(seed=4) == drawn(seed=4) != drawn(seed=5)
    assert sorted(np.concatenate(drawn())) == list(range(ROWS))
    assert {len(each) for each in drawn(scheme=Scheme.SPLITS)} == {17}
    assert len(drawn(folds=10**9, seed=-1)) == ROWS
    assert len(drawn(scheme=Scheme.SPLITS, repeats=-3, share=9.0)) == 1
