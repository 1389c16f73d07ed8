"""A fit's results as CSV and JSON files. `data_file` is the user's, which is never written over."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from model.arrays import Floats
from model.regression.design import row_blocks
from model.regression.fit import Fit
from model.regression.prediction import Prediction, predict_unobserved
from model.regression.results import augment, tidy
from model.table import Column, Kind, number_column, text_column
from ui.files.atomic import atomic_write, refuse_data_file
from ui.files.csv_writing import write_csv
from ui.files.digits import number_cells, without_filler
from ui.text.json_results import TABLES, json_text, results

__all__ = ["write_augment", "write_coefficients", "write_csv", "write_json"]

_MAX_CORRELATIONS = 200


def write_coefficients(fit: Fit, path: Path, data_file: str | None = None) -> None:
    rows: Sequence[Mapping[str, Any]] = tidy(fit)
    figures = [number_column(key, [row[key] for row in rows]) for key in list(rows[0])[1:]]
    write_csv([text_column("term", fit.names), *figures], path, data_file)


def _predicted(fit: Fit, prediction: Prediction) -> dict[str, Floats]:
    columns = {f".{name}": values for name, values in prediction.columns.items()}
    columns = {".fitted": columns.pop(".fit"), **columns}
    return columns | {
        ".extrapolated": np.where(np.isnan(prediction.fit), np.nan, prediction.extrapolated)
    }


def _unique(columns: Sequence[Column], taken: Iterable[str]) -> Iterator[Column]:
    names = set(taken)
    for column in columns:
        name = column.name
        while name in names:
            name += "_"
        names.add(name)
        yield replace(column, name=name)


def write_augment(
    fit: Fit, path: Path, extra: Mapping[str, Floats] | None = None, data_file: str | None = None
) -> None:
    """The rows used, and those that lack only y. `extra` columns have an entry per row used."""
    added = [
        number_column(name, values) for name, values in {**augment(fit), **(extra or {})}.items()
    ]
    positions = fit.positions
    if len(fit.frame.unobserved):
        unobserved, prediction = predict_unobserved(fit)
        predicted, blank = _predicted(fit, prediction), np.full(fit.nobs, np.nan)
        added += [number_column(name, blank) for name in list(predicted)[1:]]
        order = np.argsort(positions := np.append(positions, unobserved), kind="stable")
        positions = positions[order]
        for at, column in enumerate(added):
            gap = np.full(len(unobserved), np.nan)
            values = np.append(column.values, predicted.get(column.name, gap))
            added[at] = column.with_values(values[order])
    if base := fit.frame.response.log_base:
        with np.errstate(all="ignore"):
            added.append(number_column(".fitted.own.units", base ** added[0].values))
    if fit.frame.response.is_date:
        added[0] = replace(added[0], kind=Kind.DATE)
    data = fit.table if len(positions) == len(fit.table) else fit.table.take(positions)
    first, *last = _unique([number_column(".row", data.row_numbers()), *added], data.names)
    write_csv([first, *data.columns, *last], path, data_file)


def _json_columns(columns: Mapping[str, Floats]) -> Iterator[bytes]:
    for index, (name, values) in enumerate(columns.items()):
        yield f"{',' if index else '{'}\n    {json.dumps(name)}: [".encode()
        for rows in row_blocks(len(values), 10):
            cells = number_cells(values[rows], b"null")
            cells[: -1 if rows.stop == len(values) else None, -1] = ord(",")
            yield without_filler(cells)
        yield b"]"
    yield b"\n  }"


def write_json(
    fit: Fit,
    path: Path,
    notes: Sequence[str] = (),
    extra: Mapping[str, Any] | None = None,
    data_file: str | None = None,
) -> None:
    """Everything. `notes` come before the fit's own, and per-row results are arrays by name."""
    refuse_data_file(path, data_file)
    tables = TABLES if len(fit.design.variables) < _MAX_CORRELATIONS else TABLES[:2]
    document = results(fit, [*notes, *fit.notes], tables=tables)
    document |= {"specification": vars(fit.specification), **(extra or {})}
    unobserved, prediction = predict_unobserved(fit)
    per_row = {
        "augment": (fit.positions, augment(fit)),
        "unobserved": (unobserved, _predicted(fit, prediction)),
    }
    with atomic_write(path) as stream:
        stream.write(json_text(document).removesuffix("\n}\n").encode())
        for key, (positions, columns) in per_row.items():
            numbers = fit.table.row_numbers(positions).astype(np.float64)
            stream.write(f',\n  "{key}": '.encode())
            stream.writelines(_json_columns({".row": numbers, **columns}))
        stream.write(b"\n}\n")
