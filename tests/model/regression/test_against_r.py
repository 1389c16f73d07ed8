"""Names, order, coding and every statistic against the R on this machine (lm, sandwich)."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from model.expression.evaluation import evaluate
from model.regression.anova import anova, nested_f_test
from model.regression.fit import fit_model
from model.regression.prediction import predict
from model.regression.results import augment, glance, tidy
from model.specification import Errors, Specification
from model.table import Kind, Table, number_column, text_column
from ui.files.exports import write_csv

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")

FORMULAS = [
    *("y ~ a * g", "y ~ g:a + b", "y ~ g * h", "y ~ g:h", "y ~ 0 + g:h", "y ~ 0 + a + g + h"),
    *("y ~ g + g:h", "y ~ 0 + a:g + h", "y ~ a:b + g:a", "y ~ (a + b + g)^2", "y ~ a*g*h - a:g:h"),
    *("y ~ (a + b + g + h)^3 - g:h", "y ~ (a + b) * (g + h)", "y ~ -1 + a", "y ~ a - 0", "y ~ ."),
    *("y ~ o", "y ~ 0 + o", "y ~ o * a + g", "y ~ o:g + g", "y ~ a + o:a", "log(w) ~ . - o - k"),
    *("y ~ poly(a, 3) * g", "y ~ poly(a, 1)", "y ~ poly(a, degree = 2, raw = T):h"),
    *("y ~ poly(a, 2):poly(b, 2)", "y ~ factor(k) + I(a > 0)", "y ~ (a > 0) * b"),
    *("y ~ log(w, 3) + sqrt(w) + exp(b/10) + abs(a)", "y ~ I(1e5 * a) + I(b/0.0001) + I(-a^2)"),
    *("y ~ cut(a, 3)", "y ~ cut(w, c(0, 1, 2.5, Inf), right = FALSE)", "y ~ scale(a):scale(b)"),
    *("y ~ ifelse(a > 0, 'up', 'down')", "y ~ I(g %in% c('p', 'Q')) + `odd name`"),
    *("y ~ factor(g, levels = c('r', 'p', 'Q'))", "y ~ relevel(factor(k), ref = '3') * h"),
    *("y ~ a + b + I(a - b) + w", "y ~ g + I(g == 'p') + a", "y ~ (a + b + w)^2:h"),
    "I(y > 0) ~ scale(a, scale = FALSE) + log2(w) + log10(w):h",
]
EXPRESSIONS = [
    *("gap > 0 & a > 0", "gap > 0 | a > 0", "!(gap > 0)", "gap != 0", "gap %in% c(0, 1)"),
    *("is.na(gap) | k %in% 2:3", "ifelse(gap > 0, a, -b)", "-a^2 + 2^-k", "o >= 'l2'", "g != h"),
    *("cut(gap, 4)", "cut(k, c(1, 2, 4), include.lowest = TRUE)", "cut(w * 1e4, 3)", "!a > 0 & b"),
    *("cut(k, 1:4, labels = c('x', 'y', 'z'), right = FALSE)", "(a > 0) + (gap > 0)", "a / b / k"),
    *("(gap - mean(gap, na.rm = TRUE)) / sd(gap, na.rm = TRUE)", "ifelse(gap > 0, a > 0, NA)"),
]
SCRIPT = r"""
d <- read.csv(commandArgs(TRUE)[1], check.names = FALSE, na.strings = "")
d$g <- factor(d$g, c("p", "Q", "r")); d$o <- ordered(d$o); full <- d; d$gap <- NULL
say <- function(key, x) cat(key, if (is.numeric(x)) sprintf("%.17g", x) else x, "\n", sep = "\t")
lines <- readLines(commandArgs(TRUE)[2])
for (f in grep("~", lines, value = TRUE)) for (weighted in c(FALSE, TRUE)) {
  m <- if (weighted) lm(as.formula(f), d, weights = w) else lm(as.formula(f), d)
  s <- summary(m); k <- function(what) paste(f, weighted, what)
  say(k("names"), names(coef(m))); say(k("estimate"), coef(m)); say(k("se"), sqrt(diag(vcov(m))))
  say(k("glance"), c(s$r.squared, s$adj.r.squared, s$fstatistic[1], AIC(m), BIC(m)))
  say(k("anova"), c(as.matrix(anova(m)[c(1, 2, 5)])))
  say(k("augment"), c(hatvalues(m), influence(m)$sigma, cooks.distance(m), rstandard(m),
    rstudent(m)))
  p <- suppressWarnings(predict(m, d, interval = "prediction", weights = if (weighted) d$w else 1))
  say(k("predict"), c(p[1:7, ]))
}
if (requireNamespace("sandwich", quietly = TRUE)) for (type in paste0("HC", 0:3))
  say(type, sqrt(diag(sandwich::vcovHC(lm(y ~ a * g, d, weights = w), type))))
nested <- anova(lm(y ~ a, d, weights = w), lm(y ~ poly(a, 2) + g, d, weights = w))
say("nested", unlist(nested[2, 3:6]))
full$g <- as.character(full$g)
for (e in grep("~", lines, value = TRUE, invert = TRUE)) {
  x <- eval(str2lang(e), full); say(e, if (is.numeric(x)) x else as.character(x))
}
"""


@pytest.fixture(scope="module")
def table():
    random, rows = np.random.default_rng(4), 120
    numbers = {name: random.normal(size=rows).round(3) for name in ("y", "a", "b", "odd name")}
    numbers |= {"w": random.uniform(0.2, 4, rows).round(2), "k": random.integers(1, 5, rows)}
    levels = {"g": ["p", "Q", "r"], "h": ["p", "v"], "o": [f"l{index}" for index in range(5)]}
    texts = [text_column(name, random.choice(x, rows).tolist()) for name, x in levels.items()]
    texts[-1] = replace(texts[-1], kind=Kind.ORDERED)
    return Table((*(number_column(name, x) for name, x in numbers.items()), *texts))


@pytest.fixture(scope="module")
def gappy(table):
    gap = np.random.default_rng(5).choice([np.nan, -1, 0, 1, 2.5], len(table))
    return table.with_column(number_column("gap", gap))


@pytest.fixture(scope="module")
def from_r(gappy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("r")
    write_csv(gappy.columns, folder / "d.csv")
    (folder / "lines").write_text("\n".join(FORMULAS + EXPRESSIONS) + "\n")
    (folder / "run.R").write_text(SCRIPT)
    command = ["Rscript", "run.R", "d.csv", "lines"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return {key: rest for key, *rest, _ in (line.split("\t") for line in done.stdout.splitlines())}


def assert_same(ours, texts):
    theirs = [float(text.replace("NA", "nan")) for text in texts]
    np.testing.assert_allclose(np.ravel(ours), theirs, rtol=1e-8, atol=1e-11)


@pytest.mark.parametrize("weights", ["", "w"])
@pytest.mark.parametrize("formula", FORMULAS)
def test_models(table, from_r, formula, weights):
    fit = fit_model(table, Specification(formula, weights=weights))
    key = f"{formula} {str(bool(weights)).upper()}"
    assert list(fit.names) == from_r[f"{key} names"]
    assert_same(fit.coefficients, from_r[f"{key} estimate"])
    assert_same(fit.standard_errors, from_r[f"{key} se"])
    measures = ("r.squared", "adj.r.squared", "statistic", "AIC", "BIC")
    assert_same([glance(fit)[name] for name in measures], from_r[f"{key} glance"])
    rows = [(row.df, row.sumsq, row.p_value) for row in anova(fit)]
    assert_same(np.transpose(rows), from_r[f"{key} anova"])
    assert_same(list(augment(fit).values())[2:], from_r[f"{key} augment"])
    # R is given every row, so seven rows agree only if the transforms stay as they were learned.
    few = predict(fit, table.take(np.arange(7)))
    assert_same([few.fit, few.pred_low, few.pred_high], from_r[f"{key} predict"])


@pytest.mark.parametrize("errors", list(Errors)[1:])
def test_weighted_robust_errors(table, from_r, errors):
    if errors.name not in from_r:
        pytest.skip("R's sandwich package is not installed")
    fit = fit_model(table, Specification("y ~ a * g", weights="w", errors=errors))
    assert_same([row["std.error"] for row in tidy(fit)], from_r[errors.name])


def test_nested_f_test(table, from_r):
    fits = (fit_model(table, Specification(f, weights="w")) for f in ("y~poly(a,2)+g", "y~a"))
    row = nested_f_test(*fits)
    assert_same([row.df, row.sumsq, row.statistic, row.p_value], from_r["nested"])


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_expressions(gappy, from_r, text):
    column = evaluate(text, gappy)
    if column.is_numeric:
        assert_same(column.values, from_r[text])
    else:
        assert [column.cell(at) or "NA" for at in range(len(gappy))] == from_r[text]
