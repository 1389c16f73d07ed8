"""A fit as plain text, in the layout of R's summary(lm)."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from model.arrays import Floats
from model.expression.syntax import deparse, parse, quote_name
from model.regression.fit import Fit
from model.regression.results import glance, tidy
from model.specification import Errors
from ui.text.grid import Grid
from ui.text.tables import level_text
from ui.text.terminal import aligned, grid_text, printable

_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
_SMALLEST_P = 2.2e-16


def _figure(value: float, digits: int = 4) -> str:
    if math.isnan(value):
        return "NA"
    return f"{value:.0f}" if 10**digits <= abs(value) < 1e12 else f"{value + 0.0:.{digits}g}"


def _figures(values: Sequence[float], digits: int = 4) -> list[str]:
    """With the decimal points in line and `digits` in the smallest, unless that gets too wide."""
    sizes = [math.floor(math.log10(abs(x))) for x in values if x and math.isfinite(x)] or [0]
    places = max(digits - 1 - min(sizes), 0)
    form = f".{places}f" if places + max(*sizes, 0) < 12 else f".{digits - 1}e"
    return ["NA" if math.isnan(x) else format(x + 0.0, form) for x in values]


def _p_text(p: float, digits: int = 3) -> str:
    return f"< {_SMALLEST_P:.{digits - 3}e}" if p < _SMALLEST_P else _figure(p, digits)


def _call(fit: Fit) -> str:
    specification = fit.specification
    parts = [f"formula = {deparse(parse(specification.formula))}"]
    if specification.where.strip():
        parts.append(f"subset = {deparse(parse(specification.where))}")
    if specification.weights:
        parts.append(f"weights = {quote_name(specification.weights)}")
    if not fit.is_least_squares:
        parts.append(f'loss = "{specification.loss}"')
    return printable(f"{'lm' if fit.is_least_squares else 'fit'}({', '.join(parts)})")


def _quartiles(values: Floats) -> list[float]:
    """R's default quantiles. numpy selects one place far faster than it does several."""
    work, start, quartiles = values.copy(), 0, [float(values.min())]
    for place in (share * (len(work) - 1) for share in (0.25, 0.5, 0.75)):
        work[start:].partition(int(place) - start)
        start = int(place)
        quartiles.append(work[start] + place % 1 * (work[start + 1 :].min() - work[start]))
    quartiles.append(work[start:].max())
    return [float(x) * bool(abs(x) > 1e-9 * np.abs(quartiles).max()) for x in quartiles]


def _residuals(fit: Fit) -> Iterator[str]:
    yield "Residuals:" if fit.weights is None else "Weighted Residuals:"
    quartiles = _quartiles(fit.weighted_residuals)
    figures = _figures(quartiles)
    figures = [figure.rjust(max(map(len, figures))) for figure in figures]
    yield from aligned([("Min", "1Q", "Median", "3Q", "Max"), figures], 0)


def _coefficients(fit: Fit) -> Iterator[str]:
    rows, redundant = tidy(fit), fit.design.width - fit.rank
    yield "Coefficients:" + f" ({redundant} not defined because of singularities)" * (redundant > 0)
    if not fit.is_least_squares:
        estimates = _figures(fit.coefficients.tolist(), 6)
        yield from aligned([("", "Estimate"), *zip(fit.names, estimates, strict=True)])
        return
    both = _figures([*fit.coefficients.tolist(), *fit.standard_errors.tolist()])
    table = [("", "Estimate", "Std. Error", "t value", "Pr(>|t|)", "")]
    for row, estimate, error in zip(rows, both, both[len(rows) :], strict=False):
        t, p = row["statistic"], row["p.value"]
        stars = next((mark for limit, mark in _STARS if p < limit), "")
        shown = f"{t:.3f}" if abs(t) < 1e7 else _figure(t)
        table.append((row["term"], estimate, error, shown, _p_text(p), stars.ljust(3)))
    yield from aligned(table)
    if any(row["p.value"] < 0.1 for row in rows):
        yield "---"
        yield "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
    if fit.specification.errors is not Errors.CLASSICAL:
        yield f"Standard errors: {fit.specification.errors.name}"


def _measures(fit: Fit) -> Iterator[str]:
    found = glance(fit)
    shown = {name: _figure(value) for name, value in found.items()}
    if not fit.is_least_squares:
        yield f"Mean {fit.specification.loss} loss: {_figure(found['loss'], 7)}"
    else:
        yield f"Residual standard error: {shown['sigma']} on {fit.df_residual} degrees of freedom"
    if left_out := len(fit.table) - fit.nobs:
        yield f"  ({left_out} of {len(fit.table)} rows left out: see the notes)"
    if fit.is_least_squares and not math.isnan(found["df"]):
        kind = "" if fit.design.formula.intercept else " (uncentred)"
        yield (
            f"Multiple R-squared{kind}:  {shown['r.squared']},\t"
            f"Adjusted R-squared{kind}:  {shown['adj.r.squared']}"
        )
        yield (
            f"F-statistic: {shown['statistic']} on {found['df']} and {fit.df_residual} DF,  "
            f"p-value: {_p_text(found['p.value'], 4)}"
        )
    total = "sum of squares" if fit.weights is None else "weighted sum of squares"
    yield f"MSE: {shown['mse']},  RMSE: {shown['rmse']}  ({total} divided by n = {fit.nobs})"


def _intervals(fit: Fit) -> Iterator[str]:
    rows = tidy(fit)
    ends = _figures([end for row in rows for end in (row["conf.low"], row["conf.high"])])
    yield f"{level_text(fit)} confidence intervals:"
    yield from aligned([("", "low", "high"), *zip(fit.names, ends[::2], ends[1::2], strict=True)])


def summary_text(fit: Fit, grids: Sequence[Grid] = (), notes: Sequence[str] = ()) -> str:
    sections = [["Call:", _call(fit)], _residuals(fit), _coefficients(fit), _measures(fit)]
    if fit.is_least_squares and not fit.exact:
        sections.append(_intervals(fit))
    sections += [[grid_text(grid)] for grid in grids]
    if notes:
        sections.append(["Notes:", *(f"- {printable(note)}" for note in notes)])
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"
