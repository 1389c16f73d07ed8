"""Diagnostics, and a model before and after rows were excluded, as text."""

from collections.abc import Sequence

from model.choices.model import Diagnostic
from model.modelling.diagnostics import Diagnostics
from model.regression.fit import Fit
from model.regression.results import glance
from ui.text.grid import Grid
from ui.text.numbers import number

TITLES = {
    Diagnostic.ALL: "All five",
    Diagnostic.RESIDUALS: "Residuals",
    Diagnostic.HISTOGRAM: "Residual histogram",
    Diagnostic.QQ: "Normal Q–Q",
    Diagnostic.SCALE: "Scale–location",
    Diagnostic.LEVERAGE: "Leverage",
}
WHAT_TO_LOOK_FOR = {
    Diagnostic.ALL: "A model that suits the data leaves residuals with no pattern. "
    "Click a point, or drag a box around some, to find the same rows everywhere.",
    Diagnostic.RESIDUALS: "Look for an even band around 0. A bend in the smoother means that the "
    "model misses a curve; a funnel means that the spread isn't constant.",
    Diagnostic.HISTOGRAM: "Look for one hump, even on both sides of 0. A long tail makes "
    "prediction intervals unreliable, and two humps hint at a missing category.",
    Diagnostic.QQ: "Normal residuals follow the line. Ends that peel away in opposite directions "
    "mean heavy or light tails; a bow means skew.",
    Diagnostic.SCALE: "A level smoother means constant spread. If it climbs, try the log of the "
    "response, or robust standard errors.",
    Diagnostic.LEVERAGE: "Rows far to the right have unusual predictors. Those beyond a dashed "
    "Cook's distance line move the fit a lot on their own.",
}
MOST_TERMS = 200


def influence_grid(diagnostics: Diagnostics) -> Grid:
    fit, some, columns = diagnostics.model.fit, diagnostics.influential, diagnostics.columns
    shown = {"Residual": ".resid"}
    shown |= {"Cook's distance": ".cooksd"} if diagnostics.is_standardised else {"Leverage": ".hat"}
    numbers = fit.table.row_numbers(fit.positions[some]).tolist()
    rows = tuple(
        (str(row), *(number(float(columns[key][index]), 3) for key in shown.values()))
        for row, index in zip(numbers, some, strict=True)
    )
    title = "Most influential rows" if diagnostics.is_standardised else "Largest residuals"
    return Grid(("Row", *shown), rows, title=title)


def all_terms(fits: Sequence[Fit]) -> list[str]:
    return list(dict.fromkeys(name for fit in fits for name in fit.names))[:MOST_TERMS]


def before_after_grid(before: Fit, after: Fit) -> Grid:
    fits = (before, after)
    estimates = [dict(zip(fit.names, fit.coefficients.tolist(), strict=True)) for fit in fits]
    rows = [(term, *(number(each.get(term)) for each in estimates)) for term in all_terms(fits)]
    summaries = [glance(fit) for fit in fits]
    figures = {"R²": "r.squared", "Residual SE (÷ df)": "sigma"}
    for name, key in (figures if after.is_least_squares else {"Loss": "loss"}).items():
        rows.append((name, *(number(each[key]) for each in summaries)))
    rows.append(("Rows", *(f"{fit.nobs:,}" for fit in fits)))
    return Grid(("", "Before", "After"), tuple(rows), title="Before and after excluding rows")
