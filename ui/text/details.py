"""The tables under a model's plot, each with a line on how to read it."""

from model.choices.model import Detail
from model.regression.fit import Fit
from ui.text.grid import Grid
from ui.text.numbers import MINUS
from ui.text.tables import anova_grid, coefficient_grid, correlation_grid, vif_grid

TITLES = {
    Detail.COEFFICIENTS: "Coefficients",
    Detail.INTERVALS: "Interval plot",
    Detail.ANOVA: "ANOVA",
    Detail.VIF: "VIF",
    Detail.CORRELATIONS: "Correlations",
}
MOST_CORRELATED = 50
LONGEST_EQUATION = 270


def detail_of(fit: Fit, detail: Detail) -> tuple[Grid | None, str]:
    if detail is Detail.COEFFICIENTS:
        return coefficient_grid(fit), ""
    if detail is Detail.INTERVALS:
        return None, ""
    if detail is Detail.ANOVA:
        if not fit.is_least_squares:
            return None, "Sums of squares belong to least squares, so this loss has no ANOVA."
        return anova_grid(fit), "Each term is tested after those above it, so their order matters."
    if detail is Detail.VIF:
        if not (grid := vif_grid(fit)).rows:
            return None, "Variance inflation needs a model with an intercept and a predictor."
        return (
            grid,
            "1 means no overlap with the other terms. Above 5 or so, estimates get unsteady.",
        )
    numeric = sum(variable.levels is None for variable in fit.design.variables.values())
    if not 0 < numeric <= MOST_CORRELATED:
        return (
            None,
            f"Correlations are shown for models of 1 to {MOST_CORRELATED} numeric predictors.",
        )
    return correlation_grid(fit), "Pearson's r on the rows used. Categories have none."


def short_equation(text: str, text_size: float) -> str:
    """Cut after a whole term, if it is long."""
    longest = round(LONGEST_EQUATION / text_size**2)
    if len(text) <= longest:
        return text
    end = max(text.rfind(f" {sign} ", 0, longest) for sign in ("+", MINUS))
    return f"{text[: end if end > 0 else longest]} + …"
