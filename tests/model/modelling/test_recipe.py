import random

import numpy as np
import pytest

from model.expression.syntax import quote_name
from model.modelling.recipe import (
    is_category,
    predictor_forms,
    recipe_of,
    reference_form,
    reference_of,
)
from model.regression.fit import fit_model
from model.specification import Specification
from model.table import Kind, Table, number_column, text_column

ROWS = 120
RANDOM = np.random.default_rng(0)
TABLE = Table(
    (
        *(
            number_column(name, RANDOM.uniform(1, 9, ROWS))
            for name in ("y", "a", "b", "odd `name`")
        ),
        number_column("k", RANDOM.integers(1, 8, ROWS)),
        number_column("day", RANDOM.integers(19_000, 19_400, ROWS), Kind.DATE),
        text_column("g", RANDOM.choice(["p", 'q "x"', "r"], ROWS).tolist()),
    )
)


def recipe(formula):
    return recipe_of(formula, TABLE)


def test_ticks_write_the_formula():
    made = recipe("y ~ 1").with_form("a", ("a",)).with_form("g", ("g",))
    assert made.formula == "y ~ a + g"
    made = made.with_interaction(("a", "g"))
    assert made.formula == "y ~ a + g + a:g"
    made = made.with_form("a", predictor_forms(TABLE["a"])["curve, degree 2"])
    assert made.formula == "y ~ a + I(a^2) + g + a:g + I(a^2):g"
    made = made.with_form("a", predictor_forms(TABLE["a"])["log"])
    assert made.formula == "y ~ log(a) + g + log(a):g"
    assert made.without_interaction(("g", "a")).formula == "y ~ log(a) + g"
    assert made.without("g").formula == "y ~ log(a)"
    assert made.with_response("a").formula == "a ~ g"


def test_a_formula_sets_the_ticks():
    made = recipe("log(y) ~ poly(a, 2) * g + I(b/k)")
    assert made.response_columns == ("y",)
    assert made.forms == {"a": ("poly(a, 2)",), "g": ("g",), "b": (), "k": ()}
    assert made.interactions == [("a", "g")]
    assert set(recipe("y ~ . - day").forms) == {"a", "b", "odd `name`", "k", "g"}


def test_an_edit_leaves_the_rest_as_it_was_typed():
    made = recipe("y ~ 0 + (a > 3) + log(b + 1)").with_form("k", ("k",))
    assert made.formula == "y ~ 0 + (a > 3) + log(b + 1) + k"
    assert recipe("y ~ 0 + a").without("a").formula == "y ~ 1"


@pytest.mark.parametrize(("name", "level"), [("g", 'q "x"'), ("g", "p"), ("k", "3")])
def test_the_reference_level_is_the_one_picked(name, level):
    form = reference_form(TABLE[name], level)
    fit = fit_model(TABLE, Specification(recipe("y ~ a").with_form(name, form).formula))
    assert fit.design.variables[form[0]].levels[0] == level
    assert is_category(TABLE[name], form)
    assert reference_of(TABLE[name], form) == (None if level == "p" else level)
    assert not is_category(TABLE["k"], ("cut(k, 2)",))


def test_every_form_on_offer_can_be_fitted():
    for name in ("k", "day", "g"):
        for title, form in predictor_forms(TABLE[name]).items():
            if (name, title) != ("day", "category"):
                made = recipe("y ~ a").with_form(name, form)
                assert fit_model(TABLE, Specification(made.formula)).rank > 2


def test_random_edits_survive_being_written_and_read():
    chance, made = random.Random(1), recipe("y ~ 1")
    for _ in range(400):
        name, other = chance.sample(TABLE.names[1:], 2)
        form = chance.choice(list(predictor_forms(TABLE[name]).values()))
        if chance.random() < 0.3:
            made = made.without(name)
            assert name not in made.forms
        elif chance.random() < 0.3 and {name, other} <= set(made.forms):
            made = made.with_interaction((name, other))
            assert {name, other} in map(set, recipe(made.formula).interactions)
        else:
            made = made.with_form(name, form)
            assert set(recipe(made.formula).forms[name]) == set(form)
        again = recipe(made.formula)
        assert set(map(frozenset, again.terms)) == set(map(frozenset, made.terms))
        assert again.response == quote_name("y")
        made = again
