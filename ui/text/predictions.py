"""Typed values for a prediction, and the cautions that go with it."""

import math
import re
from collections.abc import Mapping, Sequence

from model.errors import PlumblineError
from model.expression.values import text_as_number
from model.listing import quoted, rows_text
from model.regression.fit import Fit
from model.regression.prediction import Prediction, data_ranges, new_table
from model.table import Kind, Table
from ui.text.numbers import typed_number, value_text

_ENCLOSED = re.compile(r"""(["'`])(.*)\1""", re.DOTALL)


def _unquoted(text: str) -> str:
    found = _ENCLOSED.fullmatch(text := text.strip())
    return found[2] if found else text


def split_pairs(text: str, table: Table) -> dict[str, str]:
    """“x=1.5,group=a” by column. Names and levels may themselves hold commas and equals signs."""
    names = "|".join(re.escape(name) for name in sorted(table.names, key=len, reverse=True))
    start = rf"""(?:^|[,;])\s*(?:(["'`]?)({names})\1|([^\W\d][\w. ]*?))\s*=(?!=)"""
    found = list(re.finditer(start, text))
    if not text.strip():
        return {}
    if not found or found[0].start():
        raise PlumblineError(f"Can't read “{text}”. Write column=value pairs, like x=1.5,group=a.")
    pairs: dict[str, str] = {}
    for match, end in zip(found, [*(later.start() for later in found[1:]), len(text)], strict=True):
        if (name := table[match[2] or match[3]].name) in pairs:
            raise PlumblineError(f"“{name}” is given twice in “{text}”.")
        pairs[name] = _unquoted(text[match.end() : end])
    return pairs


def _typed_value(fit: Fit, name: str, text: str) -> float | str:
    column = fit.table[name]
    if not column.is_numeric:
        return text
    try:
        return text_as_number(text, True, 0) if column.kind is Kind.DATE else typed_number(text)
    except PlumblineError as error:
        raise PlumblineError(f"For “{name}”, {error}") from None


def typed_table(fit: Fit, rows: Sequence[Mapping[str, str]]) -> Table:
    """The table for `predict`, from each row's typed text by column."""
    return new_table(fit, [{n: _typed_value(fit, n, text) for n, text in r.items()} for r in rows])


def extrapolation(value: float, ends: tuple[float, float], kind: Kind, name: str = "") -> str:
    """A warning if the value lies outside the data, or nothing."""
    low, high = ends
    if not (beyond := max(low - value, value - high)) > 0:
        return ""
    far = "far " * (beyond > (high - low) / 2)
    side, edge = (f"end {far}earlier", high) if value > high else (f"start {far}later", low)
    subject = f" in {name}" if name else ""
    return f"Extrapolating{subject}: the data {side}, at {value_text(edge, kind, 6)}."


def prediction_cautions(fit: Fit, new: Table, prediction: Prediction, row: int) -> list[str]:
    """Why one prediction deserves less trust than its interval suggests."""
    if math.isnan(prediction.fit[row]):
        return ["The rows used have no such mix of values, so the model has no prediction for it."]
    cautions = [
        caution
        for name, ends in data_ranges(fit).items()
        if (caution := extrapolation(float(new[name].values[row]), ends, new[name].kind, name))
    ]
    mixed = len(fit.design.formula.predictor_columns) > 1 and not cautions
    if mixed and prediction.leverage[row] > fit.highest_leverage * (1 + 1e-9):
        cautions.append("Each value is within the data, but no row is near this mix of them.")
    return cautions


def predict_notes(fit: Fit, texts: Sequence[str], new: Table, prediction: Prediction) -> list[str]:
    """The cautions for rows typed as `texts`, and what was assumed about them."""
    notes = [
        f"At {text}: {caution}"
        for row, text in enumerate(texts)
        for caution in prediction_cautions(fit, new, prediction, row)
    ]
    given = {name: None for text in texts for name in split_pairs(text, fit.table)}
    if unused := [name for name in given if name not in new]:
        notes.append(f"The model doesn't use {quoted(unused)}, so the predictions ignore it.")
    if fit.weights is not None and fit.specification.weights not in new:
        notes.append("Prediction intervals are for a new row of weight 1.")
    return notes


def unobserved_notes(fit: Fit) -> list[str]:
    if not len(rows := fit.frame.unobserved):
        return []
    return [f"The per-row results predict y for {rows_text(fit.table, rows)} with x but no y."]
