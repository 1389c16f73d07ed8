"""Stata and R files, whose columns already have types. Factors keep their order."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from pandas.io.stata import StataReader

from model.arrays import Floats
from model.errors import PlumblineError
from model.table import Column, Kind, Table
from ui.files.reading import limits
from ui.files.reading.columns import text_column, with_guessed_kind
from ui.files.reading.layout import no_rows
from ui.files.reading.names import unique_names
from ui.files.reading.notes import listed, quoted
from ui.files.reading.numbers import tidy
from ui.files.reading.parts import chosen_part
from ui.files.reading.pipeline import read_column
from ui.files.source import Reading, ReadOptions


@contextmanager
def _foreign(kind: str) -> Iterator[None]:
    """The libraries raise all sorts of error for a damaged file, and warn of unknown classes."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise PlumblineError(
            f"The {kind} file can't be read: it is damaged, cut short, or holds more than data."
        ) from error


def read_stata(data: bytes, options: ReadOptions) -> tuple[Table, Reading]:
    reader: Any = StataReader(BytesIO(data), convert_categoricals=False)
    with _foreign("Stata"), reader:
        frame, labels = reader.read(), reader.value_labels()
        # pandas has no public name for a column's set of labels, or the stated number of rows.
        label_sets = dict(zip(frame.columns, reader._lbllist, strict=True))
        stated = reader._nobs
    if len(frame) != stated:
        raise PlumblineError("The Stata file is cut short.")
    for name, label_set in label_sets.items():
        named, values = labels.get(label_set, {}), sorted(frame[name].dropna().unique())
        # Labels on a few values only, such as 99 for “refused”, leave the column numeric.
        if values and all(value in named for value in values):
            levels = list(dict.fromkeys(named[value] for value in values))
            frame[name] = pd.Categorical(frame[name].map(named), levels)
    return _table(frame, options, Reading(options, options, "Stata data"))


def read_r(data: bytes, options: ReadOptions) -> tuple[Table, Reading]:
    import rdata

    classes = {
        **rdata.conversion.DEFAULT_CLASS_MAP,
        "Date": lambda days, _: _moments(days, 86_400),
        "POSIXct": lambda seconds, _: _moments(seconds, 1),
        "factor": _factor,
        "ordered": _factor,
        "data.frame": _data_frame,
    }
    with _foreign("R"):
        parsed = rdata.parser.parse_data(data, extension=".rda" if data[:2] == b"RD" else ".rds")
        found = rdata.conversion.convert(parsed, classes, default_encoding="utf-8")
    objects = found if isinstance(found, Mapping) else {"": found}
    frames = {str(name): one for name, one in objects.items() if isinstance(one, pd.DataFrame)}
    if not frames:
        raise PlumblineError("The R file holds no data frame.")
    names = tuple(filter(None, frames))
    asked = options.sheet if names else None
    name = next(iter(frames)) if asked is None else chosen_part(asked, names, "data frame")
    notes = []
    if len(names) > 1 and asked is None:
        others = listed([quoted(other) for other in names[1:]])
        notes.append(f"The data frame “{name}” was read. The file also has {others}.")
    summary = f"R data frame “{name}”" if name else "R data frame"
    reading = Reading(options, replace(options, sheet=name or None), summary, tuple(notes), names)
    return _table(frames[name], options, reading)


def _floats(values: Any) -> Floats:
    return np.asarray(np.ma.filled(np.ma.asarray(values).astype(np.float64), np.nan))


def _moments(values: Any, seconds_each: int) -> Any:
    return pd.to_datetime(np.round(_floats(values) * seconds_each * 1e6), unit="us")


def _factor(codes: Any, attributes: Mapping[str, Any]) -> Any:
    levels = ["NA" if level is None else str(level) for level in attributes["levels"]]
    places = np.nan_to_num(_floats(codes)).astype(np.int32) - 1
    return pd.Categorical.from_codes(places, pd.Index(levels), "ordered" in attributes["class"])


def _data_frame(columns: Mapping[str, Any], attributes: Mapping[str, Any]) -> pd.DataFrame:
    """Row names that are text become the first column."""
    row_names = np.asarray(attributes.get("row.names", []))
    named = {"": row_names} if row_names.dtype.kind in "UO" else {}
    for name, values in columns.items():
        if isinstance(values, np.ma.MaskedArray):
            flags = values.dtype.kind == "b"
            values = (
                pd.arrays.BooleanArray(values.data, np.ma.getmaskarray(values))
                if flags
                else _floats(values)
            )
        if isinstance(values, list | Mapping | pd.DataFrame) or np.shape(values)[1:] > (1,):
            continue  # Named in a note, by way of `attrs`.
        named[str(name)] = np.ravel(values) if np.ndim(values) > 1 else values
    frame = pd.DataFrame(named)
    frame.attrs["nested"] = [str(name) for name in columns if name not in named]
    return frame


def _table(frame: pd.DataFrame, options: ReadOptions, reading: Reading) -> tuple[Table, Reading]:
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise no_rows()
    notes = list(reading.notes)
    if nested := frame.attrs.get("nested"):
        notes.append(
            f"Left out {listed(list(map(quoted, nested)))}: a cell there holds many values."
        )
    labels = [tidy(str(label)) for label in frame.columns]
    names = unique_names(labels, list(range(len(labels))), notes)
    columns = [_column(name, frame.iloc[:, at], options) for at, name in enumerate(names)]
    unclear = tuple(column.name for column in columns if column.refusal)
    return Table(tuple(columns)), replace(reading, notes=tuple(notes), unclear_dates=unclear)


def _column(name: str, series: Any, options: ReadOptions) -> Column:
    if series.dtype == "category":
        series = series.cat.remove_unused_categories()
        levels = tuple(map(str, series.cat.categories))
        kind = Kind.ORDERED if series.cat.ordered else Kind.UNORDERED
        codes = series.cat.codes.to_numpy(np.int32)
        return Column(name, Kind.BINARY if len(levels) == 2 else kind, codes, levels)
    if series.dtype.kind == "M":
        days = (series - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=1).as_unit("s")
        return Column(name, Kind.DATE, days.to_numpy(np.float64))
    if series.dtype.kind in "fiu":
        values = series.to_numpy(np.float64, na_value=np.nan)
        return with_guessed_kind(Column(name, Kind.CONTINUOUS, values))
    codes, distinct = pd.factorize(series)
    flags = series.dtype.kind == "b"
    texts = ["", *(str(text).upper() if flags else str(text) for text in distinct)]
    if max(map(len, texts)) > limits.MAX_CELL_LENGTH:
        longest = max(range(len(texts)), key=lambda at: len(texts[at]))
        limits.check_cell_length(len(texts[longest]), int((codes == longest - 1).argmax()) + 1)
    # Text stays text, as in R and Stata, unless it spells dates. Here NA is never missing.
    spelled = read_column(name, [texts[code + 1] for code in codes.tolist()], options)
    if spelled.kind is Kind.DATE:
        return spelled
    return text_column(name, codes + 1, texts, keep_na=True)[0]
