"""Models side by side, as text."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from model.choices.model import Holdout, Scheme
from model.listing import joined
from model.modelling.comparison import Comparison, Entry
from model.modelling.holdout import HeldOut
from model.regression.anova import AnovaRow
from model.specification import Errors, Loss, Specification
from ui.text.diagnostics import MOST_TERMS, all_terms
from ui.text.equations import plain_name
from ui.text.grid import Grid
from ui.text.losses import NAMES
from ui.text.numbers import count, number, p_value, percent
from ui.text.rows import abridged, shortened

BEST = "★ "
HELD_OUT = "Held-out RMSE"
# Each figure's key, and the sign that makes the best model's the least; 0 if it isn't ranked.
FIGURES = {
    "R²": ("r.squared", 0),
    "Adjusted R²": ("adj.r.squared", -1),
    "Residual SE (÷ df)": ("sigma", 0),
    "AIC": ("AIC", 1),
    "BIC": ("BIC", 1),
    HELD_OUT: (HELD_OUT, 1),
}
Tests = Sequence[tuple[Entry, Entry, AnovaRow | str]]


def describe_method(model: Specification) -> str:
    """What sets it apart from plain least squares on every row, if anything."""
    parts = [
        f"where {model.where}" * bool(model.where),
        f"weighted by {model.weights}" * bool(model.weights),
        f"{model.errors.name} errors" * (model.errors is not Errors.CLASSICAL),
        NAMES[model.loss] * (model.loss is not Loss.SQUARED),
    ]
    return ", ".join(filter(None, parts))


def describe_model(model: Specification) -> str:
    return ", ".join(filter(None, [model.formula, describe_method(model)]))


def brief_model(model: Specification) -> str:
    """For a side panel. A report states the model in full."""
    return ", ".join(filter(None, [abridged(model.formula, 160), brief_method(model)]))


def brief_method(model: Specification) -> str:
    return describe_method(
        replace(model, where=shortened(model.where), weights=shortened(model.weights))
    )


def comparison_notes(comparison: Comparison) -> tuple[str, ...]:
    entries = comparison.entries
    shared = [note for note in entries[0].fit.notes if all(note in e.fit.notes for e in entries)]
    own = (f"{e.name}: {note}" for e in entries for note in e.fit.notes if note not in shared)
    notes = [*shared, *own]
    if comparison.rows_given_up:
        lost = count(comparison.rows_given_up, "row")
        notes.insert(0, f"Left out {lost} that only some of the models can use.")
    return tuple(notes)


def _figure(name: str, values: dict[Entry, float], ranked: list[Entry]) -> tuple[str, ...]:
    key, sign = FIGURES[name]
    digits = 6 if key in ("AIC", "BIC") else 4
    scores = {entry: sign * values[entry] for entry in ranked}
    # R² with no intercept is measured from another baseline.
    mixed = "r.squared" in key and len({e.fit.design.formula.intercept for e in ranked}) > 1
    best = math.nan
    if sign and len(ranked) > 1 and not mixed and not any(map(math.isnan, scores.values())):
        best = min(scores.values())
    marks = {entry for entry in ranked if math.isclose(scores[entry], best, rel_tol=1e-10)}
    return name, *(BEST * (entry in marks) + number(v, digits) for entry, v in values.items())


def comparison_grid(comparison: Comparison, scores: Sequence[HeldOut] | None) -> Grid:
    """Only the largest family of comparable models is ranked; the rest are marked as apart."""
    entries, ranked = comparison.entries, comparison.families[0]
    rmse = {
        entry: float(value)
        for family, score in zip(comparison.families, scores or (), strict=False)
        for entry, value in zip(family, score.rmse, strict=True)
    }
    rows: list[tuple[str, ...]] = [
        ("y", *(abridged(plain_name(entry.fit.frame.response.node), 40) for entry in entries)),
        ("Rows", *(f"{entry.fit.nobs:,}" for entry in entries)),
    ]
    for name, (key, _) in FIGURES.items():
        values = {e: e.summary.get(key, rmse.get(e, math.nan)) for e in entries}
        rows.append(_figure(name, values, ranked))
    names = (entry.name + " (not comparable)" * (entry not in ranked) for entry in entries)
    note = _key(entries) + f" {BEST}marks the best of those that are comparable." * (
        len(ranked) > 1
    )
    return Grid(("", *names), tuple(rows), title="Models compared", note=note)


def _key(entries: Iterable[Entry]) -> str:
    named = (f"{entry.name} is {describe_model(entry.fit.specification)}." for entry in entries)
    return " ".join(dict.fromkeys(named))


def coefficients_grid(comparison: Comparison) -> Grid:
    columns = []
    for entry in comparison.entries:
        fit = entry.fit
        cells = zip(fit.names, fit.coefficients.tolist(), fit.standard_errors.tolist(), strict=True)
        columns.append(
            {
                name: number(estimate) + f" ({number(error, 3)})" * (not math.isnan(error))
                for name, estimate, error in cells
            }
        )
    terms = all_terms([entry.fit for entry in comparison.entries])
    heading = "Estimate (SE)" + f", first {MOST_TERMS}" * (len(terms) == MOST_TERMS)
    return Grid(
        (heading, *(entry.name for entry in comparison.entries)),
        tuple((term, *(column.get(term, "") for column in columns)) for term in terms),
        title="Coefficients of each model",
        note=_key(comparison.entries),
    )


def tests_grid(tests: Tests) -> Grid:
    rows = tuple(
        (
            f"{small.name} within {large.name}",
            f"{test.df}, {large.fit.df_residual:,}",
            number(test.statistic),
            p_value(test.p_value),
        )
        for small, large, test in tests
        if isinstance(test, AnovaRow)
    )
    return Grid(
        ("Nested F test", "df", "F", "p"),
        rows,
        title="Nested F tests",
        note=_key(e for test in tests for e in test[:2]),
    )


def tests_note(tests: Tests) -> str:
    refusals: dict[str, list[str]] = {}
    for small, large, test in tests:
        if isinstance(test, str):
            refusals.setdefault(test, []).append(f"{small.name} and {large.name}")
    lines = [f"{'; '.join(pairs)}: {why[0].lower()}{why[1:]}" for why, pairs in refusals.items()]
    tested = [large for _, large, test in tests if isinstance(test, AnovaRow)]
    if tested:
        lines.insert(0, "A small p says that the added terms fit better than chance would.")
    if any(entry.fit.specification.errors is not Errors.CLASSICAL for entry in tested):
        lines.append("These tests are the classical ones, whatever the standard errors.")
    return "\n".join(lines)


def comparison_warning(comparison: Comparison) -> str:
    lines = [f"{name} can't be fitted. {why}" for name, why in comparison.failures.items()]
    for (first, _, why), family in zip(comparison.obstacles, comparison.families[1:], strict=True):
        names = joined([entry.name for entry in family])
        lines.append(f"{names} can't be ranked against {first.name}. {why}")
    return "\n".join(lines)


def holdout_note(holdout: Holdout, score: HeldOut) -> str:
    """`holdout` must be within limits."""
    text = f"Each of {holdout.folds} folds is predicted by a fit to the others."
    if holdout.scheme is Scheme.SPLITS:
        share = percent(holdout.share)
        text = f"In {count(holdout.repeats, 'random split')}, {share} of the rows are held out."
    if score.skipped:
        text += (
            f" {count(score.skipped, 'held-out row')} counted for no model, as one couldn't "
            "predict from the rest (a level that they lack, say)."
        )
    return text
