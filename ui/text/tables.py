"""A fit's results as small tables of finished text."""

import math
from collections.abc import Sequence

from model.regression.anova import anova, correlations, variance_inflation
from model.regression.fit import Fit
from model.regression.prediction import Prediction, in_own_units
from model.regression.results import glance, tidy
from model.specification import Errors
from model.table import Kind
from ui.text.equations import DIGITS, logged_name
from ui.text.grid import Grid
from ui.text.numbers import number, p_value, percent, value_text


def level_text(fit: Fit) -> str:
    return percent(fit.specification.level, 8)


def coefficient_grid(fit: Fit) -> Grid:
    if not fit.is_least_squares:
        estimates = tuple((row["term"], number(row["estimate"], DIGITS)) for row in tidy(fit))
        return Grid(("Term", "Estimate"), estimates, title="Coefficients")
    level, errors = level_text(fit), fit.specification.errors
    error = "Std. error" if errors is Errors.CLASSICAL else f"Std. error ({errors.name})"
    rows = tuple(
        (
            row["term"],
            number(row["estimate"], DIGITS),
            number(row["std.error"]),
            number(row["statistic"]),
            p_value(row["p.value"]),
            number(row["conf.low"], DIGITS),
            number(row["conf.high"], DIGITS),
        )
        for row in tidy(fit)
    )
    header = ("Term", "Estimate", error, "t", "p", f"{level} low", f"{level} high")
    return Grid(header, rows, title="Coefficients")


def glance_grid(fit: Fit) -> Grid:
    found = glance(fit)
    uncentred = "" if fit.design.formula.intercept else " (uncentred)"
    weighted = "" if fit.weights is None else "weighted, "
    errors = [(f"{name.upper()} ({weighted}÷ n)", number(found[name])) for name in ("mse", "rmse")]
    rows = [("Rows used", f"{fit.nobs:,}")]
    if not fit.is_least_squares:
        rows += [(f"Mean {fit.specification.loss} loss", number(found["loss"])), *errors]
        return Grid(("Measure", "Value"), tuple(rows), title="Fit")
    rows += [
        (f"R²{uncentred}", number(found["r.squared"])),
        (f"Adjusted R²{uncentred}", number(found["adj.r.squared"])),
        (f"Residual standard error (÷ {fit.df_residual:,} df)", number(found["sigma"])),
        *errors,
    ]
    if not math.isnan(found["df"]):
        rows.append(
            (f"F on {found['df']:,} and {fit.df_residual:,} df", number(found["statistic"]))
        )
        rows.append(("p of F", p_value(found["p.value"])))
    rows += [("AIC", number(found["AIC"], 6)), ("BIC", number(found["BIC"], 6))]
    return Grid(("Measure", "Value"), tuple(rows), title="Fit")


def anova_grid(fit: Fit) -> Grid:
    rows = tuple(
        (term, f"{df:,}", number(sumsq, 5), number(meansq, 5), number(statistic), p_value(p))
        for term, df, sumsq, meansq, statistic, p in anova(fit)
    )
    header = ("Term", "df", "Sum of squares", "Mean square", "F", "p")
    return Grid(header, rows, title="Analysis of variance (each term after those above it)")


def vif_grid(fit: Fit) -> Grid:
    rows = tuple(
        (row.term, f"{row.df:,}", number(row.vif), number(row.error_factor))
        for row in variance_inflation(fit)
    )
    return Grid(("Term", "df", "VIF", "Widens errors by"), rows, title="Variance inflation")


def correlation_grid(fit: Fit) -> Grid:
    names, matrix = correlations(fit)
    rows = tuple(
        (name, *(number(round(r, 4)) for r in row))
        for name, row in zip(names, matrix.tolist(), strict=True)
    )
    return Grid(("", *names), rows, title="Correlations")


def prediction_grids(fit: Fit, labels: Sequence[str], prediction: Prediction) -> list[Grid]:
    """One table, and a second in y's own units if y is logged."""
    response, level = fit.frame.response, level_text(fit)
    header = ("At", "Fit", "Mean low", "Mean high", "Row low", "Row high")
    kind = Kind.DATE if response.is_date else Kind.CONTINUOUS

    def grid(what: str, found: Prediction) -> Grid:
        columns = ([value_text(x, kind, 6) for x in xs.tolist()] for xs in found.columns.values())
        if not fit.is_least_squares:
            return Grid(
                header[:2],
                tuple(zip(labels, next(columns), strict=True)),
                title=f"Predicted {what}",
            )
        title = f"Predicted {what}, with {level} intervals for the mean and for one new row"
        return Grid(header, tuple(zip(labels, *columns, strict=True)), title=title)

    grids = [grid(response.label, prediction)]
    if own := in_own_units(fit, prediction):
        average = " (a geometric mean)" if fit.is_least_squares else ""
        grids.append(grid(f"{logged_name(response)} in its own units{average}", own))
    return grids
