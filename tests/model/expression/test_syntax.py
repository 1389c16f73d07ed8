import random
from dataclasses import replace

import numpy as np
import pytest

from model.errors import PlumblineError
from model.expression.evaluation import evaluate, select_rows
from model.expression.signatures import SIGNATURES
from model.expression.syntax import Name, column_names, deparse, parse, quote_name, rename
from model.expression.tokens import MAX_LENGTH, ExpressionError
from model.regression.prediction import predict
from model.regression.results import augment, glance, tidy
from model.table import Kind, number_column, text_column
from tests.fits import fit_of, table_of
from ui.text.equations import fit_equation
from ui.text.sentences import coefficient_sentences
from ui.text.summary import summary_text
from ui.text.tables import anova_grid, correlation_grid, vif_grid


@pytest.mark.parametrize(
    ("typed", "as_r_prints_it"),
    [
        ("y~a+b*c/d", "y ~ a + b * c/d"),
        ("I( x ** 2.0 )", "I(x^2)"),
        ("f(x,ref='a\"b')", 'f(x, ref = "a\\"b")'),
        ("100000*x+10000-.0001+0.001", "1e+05 * x + 10000 - 1e-04 + 0.001"),
        ("`a b`:`c`%in%1:3", "`a b`:c %in% 1:3"),
        ("g == “a” && x ≥ −1", 'g == "a" & x >= -1'),
    ],
)
def test_deparse(typed, as_r_prints_it):
    assert deparse(parse(typed)) == as_r_prints_it


@pytest.mark.parametrize(
    "name",
    ["x", "größe", "2018", "a b", "a`b", "a\\b", "if", "TRUE", ".", "_a", "m²", "a\nb", ".5"],
)
def test_any_name_survives_quoting(name):
    assert parse(quote_name(name)) == Name(name)


def test_rename_touches_only_columns():
    node = rename(parse('log(log) + (g == "log")'), {"log": "a b"})
    assert deparse(node) == 'log(`a b`) + (g == "log")'
    assert column_names(node) == ("a b", "g")


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("log(x", 3, "never closed"),
        ("x + ", 4, "missing at the end"),
        ("x)", 1, "never opened"),
        ("x = 1", 2, "=="),
        ("2x", 0, "multiply"),
        ("body mass", 5, "backticks"),
        ("1 < x < 5", 6, "&"),
        ("d$x", 1, "alone"),
        ("'abc", 0, "never closed"),
        ("x[0]", 1, "no meaning"),
        ("(" * 5000, 61, "nest"),
        ("x+" * MAX_LENGTH, MAX_LENGTH, "characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_errors_point_at_their_place(text, position, words):
    with pytest.raises(ExpressionError, match=words) as caught:
        parse(text)
    assert (caught.value.position, caught.value.text) == (position, text)


def test_a_long_sum_needs_no_recursion():
    assert evaluate("+".join(["x"] * 5000), table_of(x=[1, 2])).values.tolist() == [5000, 10000]


ATOMS = ["x", "z", "g", "o", "day"] * 3 + ["0", "1", "2", "0.5", "1e300", "'a'", "'2020-01-03'"]
ATOMS += ["NA", "TRUE", "Inf", ".", "nothing"]
OPERATORS = [*"+++-**:/^&|<", "==", "!=", ">=", "%in%"]


def random_expression(chance, depth):
    draw = chance.random()
    if depth == 0 or draw < 0.3:
        return chance.choice(ATOMS)
    if draw < 0.6:
        sides = (random_expression(chance, depth - 1) for _ in range(2))
        return f" {chance.choice(OPERATORS)} ".join(sides)
    if draw < 0.7:
        return chance.choice(["({})", "-{}", "!{}"]).format(random_expression(chance, depth - 1))
    name = chance.choice([*SIGNATURES, "I", "I", "c"])
    count = SIGNATURES.get(name, (0, 2))[1] + (chance.random() < 0.2)
    parts = [random_expression(chance, depth - 1 if at == 0 else depth // 2) for at in range(count)]
    return f"{name}({', '.join(parts)})"


def use_everywhere(formula, table):
    fit = fit_of(formula, table)
    assert np.isfinite(fit.fitted).all()
    assert len(tidy(fit)) == len(coefficient_sentences(fit))
    assert glance(fit)["nobs"] == len(augment(fit)[".hat"])
    again = predict(fit, table).fit[fit.positions]
    np.testing.assert_allclose(again, fit.fitted, atol=1e-5 * np.abs(fit.response).max())
    assert summary_text(fit, [anova_grid(fit), vif_grid(fit), correlation_grid(fit)])
    assert fit_equation(fit)


def test_fuzz_gives_a_result_or_a_plain_error(runs=700, seed=1):
    chance, numbers = random.Random(seed), np.random.default_rng(1).normal(size=(3, 24)).round(1)
    numbers[2, 3] = np.nan
    table = table_of(
        **dict(zip(("y", "x", "z"), numbers, strict=True)),
        g=[None, "a", "b", "a", "c", "b"] * 4,
        o=replace(text_column("o", [*"abcd"] * 6), kind=Kind.ORDERED),
        day=number_column("day", 18262 + np.arange(24) % 7, Kind.DATE),
    )
    results = 0
    for _ in range(runs):
        text = random_expression(chance, 3)
        if chance.random() < 0.1:
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice("`'\\(),=~%\0é") + text[at + chance.randrange(2) :]
        uses = [(evaluate, text), (select_rows, text)]
        for use, typed in (*uses, (use_everywhere, f"y ~ {text}"), (use_everywhere, f"{text} ~ x")):
            try:
                use(typed, table)
                assert parse(deparse(parse(typed))) == parse(typed)
                results += 1
            except PlumblineError:
                pass
            except Exception as error:
                raise AssertionError(f"{use.__name__}: {typed}") from error
    assert results > runs / 2
