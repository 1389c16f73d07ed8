"""Models side by side. Only those with the same rows, response, weights and loss are ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from model.analysis import Analysis
from model.arrays import Integers
from model.choices.model import Holdout
from model.current_model import current_specification
from model.errors import PlumblineError
from model.modelling.holdout import HeldOut, held_out
from model.regression.anova import AnovaRow, incomparable, nested_f_test
from model.regression.fit import Fit, fit_model, refit
from model.regression.results import glance
from model.specification import Specification
from model.table import Table

MOST_KEPT = 6
CURRENT = "Current"


def named_models(analysis: Analysis) -> tuple[tuple[str, Specification], ...]:
    """The kept models, then the current one unless it is among them."""
    kept, current = analysis.model.kept[:MOST_KEPT], current_specification(analysis)
    named = [(f"Model {place}", each) for place, each in enumerate(kept, 1)]
    return tuple(named if current in kept else [*named, (CURRENT, current)])


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    fit: Fit
    summary: dict[str, float]


@dataclass(frozen=True, eq=False)
class Comparison:
    entries: list[Entry]
    families: list[list[Entry]]
    """Each holds models that can be compared with one another; the largest comes first."""
    obstacles: list[tuple[Entry, Entry, str]]
    """Why the first of each later family can't be compared with the first of the first."""
    failures: dict[str, str]
    rows_differ: bool
    """Whether the models would use different rows if each were left to itself."""
    rows_given_up: int
    """How many rows some model could use but doesn't, so that all use the same."""


def _on_rows(fits: dict[str, Fit], shared: Integers, failures: dict[str, str]) -> dict[str, Fit]:
    refitted = {}
    for name, fit in fits.items():
        try:
            refitted[name] = fit if fit.nobs == len(shared) else refit(fit, shared)
        except PlumblineError as error:
            failures[name] = str(error)
    return refitted


def compare(
    table: Table, models: Sequence[tuple[str, Specification]], shared_rows: bool
) -> Comparison:
    fits, failures = {}, {}
    for name, specification in models:
        try:
            fits[name] = fit_model(table, specification)
        except PlumblineError as error:
            failures[name] = str(error)
    uses = np.zeros(len(table), np.intp)
    for fit in fits.values():
        uses[fit.positions] += 1
    partly = int(((uses > 0) & (uses < len(fits))).sum())
    if partly and shared_rows:
        fits = _on_rows(fits, np.flatnonzero(uses == len(fits)), failures)
    entries = [Entry(name, fit, glance(fit)) for name, fit in fits.items()]
    families: list[list[Entry]] = []
    for entry in entries:
        _ = entry.fit.notes, entry.fit.standard_errors  # Passes over the rows, best made here.
        family = next((f for f in families if not incomparable(f[0].fit, entry.fit)), None)
        if family is None:
            families.append(family := [])
        family.append(entry)
    families.sort(key=lambda family: -len(family))
    firsts = [family[0] for family in families]
    obstacles = [(firsts[0], other, incomparable(firsts[0].fit, other.fit)) for other in firsts[1:]]
    return Comparison(entries, families, obstacles, failures, partly > 0, partly * shared_rows)


def nested_tests(comparison: Comparison) -> list[tuple[Entry, Entry, AnovaRow | str]]:
    """Each comparable pair, the smaller model first, with its F test or why it has none."""
    tests: list[tuple[Entry, Entry, AnovaRow | str]] = []
    for family in comparison.families:
        for small, large in combinations(sorted(family, key=lambda entry: entry.fit.rank), 2):
            try:
                tests.append((small, large, nested_f_test(small.fit, large.fit)))
            except PlumblineError as error:
                tests.append((small, large, str(error)))
    return tests


def held_out_scores(comparison: Comparison, holdout: Holdout) -> list[HeldOut]:
    """For each family."""
    return [held_out([entry.fit for entry in family], holdout) for family in comparison.families]
