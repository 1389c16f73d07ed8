"""Each y is built from known coefficients, so the figures in the sentences are known too."""

import math
from dataclasses import replace

import numpy as np
import pytest

from model.table import Kind, number_column, text_column
from tests.fits import fit_of, table_of
from ui.text.equations import equation, fit_equation
from ui.text.sentences import coefficient_sentences
from ui.text.tables import coefficient_grid, glance_grid

X, B = np.arange(1.0, 13), np.arange(12) % 2
Z = np.array([-1.0, 0, 2, 1] * 3)


def fitted(formula, y):
    table = table_of(
        y=y,
        x=X,
        z=Z,
        g=["ab"[code] for code in B],
        day=number_column("day", 18261 + X, Kind.DATE),
        size=replace(text_column("size", [*"ppppqqqqrrrr"]), kind=Kind.ORDERED),
    )
    return fit_of(formula, table)


@pytest.mark.parametrize(
    ("formula", "y", "term", "words"),
    [
        ("y ~ x", 5 - 2 * X, "x", "of 1 in x is associated with a decrease of 2 in predicted y."),
        (
            "y ~ x",
            5 - 2 * X,
            "(Intercept)",
            "y is 5. That lies outside the data: x runs from 1 to 12",
        ),
        ("y ~ x + z", X + 3 * Z, "z", "of 3 in predicted y, with the other predictors held"),
        ("log(y) ~ x", 1.5**X, "x", "an increase of 50% in predicted y"),
        ("log2(y) ~ g", 8 * 0.8**B, "gb", "20% lower where g is b than where it is a"),
        ("log2(y) ~ g", 8 * 0.8**B, "(Intercept)", "Where g is a, predicted y is 8."),
        (
            "log(y) ~ log(x)",
            X**2,
            "log(x)",
            "1% increase in x is associated with an increase of 2.01%",
        ),
        (
            "y ~ log2(x)",
            3 * np.log2(X),
            "log2(x)",
            "doubling of x is associated with an increase of 3",
        ),
        ("y ~ x * g", X * (2 + B), "x", "Where g is a, each increase of 1 in x"),
        ("y ~ x * g", X * (2 + B), "x:gb", "slope of y on x is 1 higher where g is b than where"),
        ("y ~ x * g", X + 4 * B, "gb", "Where x is 0, predicted y is 4 higher"),
        ("y ~ g + g:x", X * (2 + B), "gb:x", "Where g is b, each increase of 1 in x"),
        ("y ~ x * z", X * Z / 2, "x:z", "on x is 0.5 higher for each increase of 1 in z"),
        ("y ~ 0 + g", 3 + B, "gb", "Where g is b, predicted y is 4."),
        ("y ~ day", X / 4, "day", "rises by 0.25 per day"),
        ("y ~ x + I(x^2)", X - X**2, "x", "one part of"),
        ("y ~ poly(x, 2)", X - X**2, "poly(x, 2)2", "bends down"),
        ("y ~ poly(x, 1)", 3 * X, "poly(x, 1)", "of 1 in x is associated with an increase of 3 in"),
        ("scale(y) ~ scale(x)", X, "scale(x)", "increase of 1 standard deviations"),
        ("y ~ size", X, "size.L", "from p to r, and it runs upwards"),
        ("y ~ x + I(2 * x)", X, "I(2 * x)", "no estimate"),
    ],
)
def test_sentences(formula, y, term, words):
    assert words in dict(coefficient_sentences(fitted(formula, y)))[term]


def test_zero_inside_the_data_needs_no_caution():
    assert coefficient_sentences(fitted("y ~ z", Z + 1))[0][1] == "Where z is 0, predicted y is 1."


def test_equations():
    terms = [("", -2458.186), ("carat", 8028.775), ("gone", math.nan), ("depth", -0.5)]
    assert equation("price", terms) == "price = −2458.2 + 8028.8 × carat − 0.5 × depth"
    assert equation("y", [("x", 2)], pad=True) == "y = 2.0000 × x"
    fit = fitted("y ~ I(x - 1):g + I(z > 0)", 1 + (X - 1) * (2 + B) + (Z > 0))
    assert (
        fit_equation(fit) == "y = 1 + 1 × [z > 0] + 2 × (x - 1) × [g = a] + 3 × (x - 1) × [g = b]"
    )


def test_grids_label_what_could_be_misread():
    fit = fitted("y ~ 0 + x + I(2 * x)", X + Z)
    assert coefficient_grid(fit).rows[1] == ("I(2 * x)", *"––––––")
    assert {"R² (uncentred)", "MSE (÷ n)"} <= {row[0] for row in glance_grid(fit).rows}
