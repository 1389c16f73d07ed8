"""A fit's results as JSON, under broom's names."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from model.regression.anova import anova, correlations, variance_inflation
from model.regression.fit import Fit
from model.regression.prediction import Prediction, in_own_units
from model.regression.results import glance, tidy

TABLES = ("anova", "vif", "correlation")


def _prediction_rows(fit: Fit, prediction: Prediction) -> list[dict[str, Any]]:
    def by_row(found: Prediction) -> list[dict[str, Any]]:
        rows = zip(*(values.tolist() for values in found.columns.values()), strict=True)
        return [dict(zip(found.columns, row, strict=True)) for row in rows]

    rows = by_row(prediction)
    for row, outside in zip(rows, prediction.extrapolated.tolist(), strict=True):
        row["extrapolated"] = outside
    if own := in_own_units(fit, prediction):
        for row, figures in zip(rows, by_row(own), strict=True):
            row["own.units"] = figures
    return rows


def results(
    fit: Fit, notes: Sequence[str], prediction: Prediction | None = None, tables: Iterable[str] = ()
) -> dict[str, Any]:
    """What --json prints. `tables` chooses among TABLES."""
    found: dict[str, Any] = {
        "formula": fit.specification.formula,
        "tidy": tidy(fit),
        "glance": glance(fit),
        "predictions": _prediction_rows(fit, prediction) if prediction else [],
        "notes": list(dict.fromkeys(notes)),
    }
    if "anova" in tables:
        keys = ("term", "df", "sumsq", "meansq", "statistic", "p.value")
        found["anova"] = [dict(zip(keys, row, strict=True)) for row in anova(fit)]
    if "vif" in tables:
        found["vif"] = [row._asdict() for row in variance_inflation(fit)]
    if "correlation" in tables:
        names, matrix = correlations(fit)
        found["correlation"] = {"names": names, "r": matrix.tolist()}
    return found


def _strict(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _strict(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def json_text(document: Mapping[str, Any]) -> str:
    """Strict JSON in ASCII, so that no terminal or pipe can garble it. Undefined is null."""
    return json.dumps(_strict(document), indent=2, allow_nan=False) + "\n"
