"""The file that a script reads: the source if R and pandas see in it what we did, or a copy."""

import csv
import re
import warnings
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from model.progress import checkpoint
from model.table import Column, Kind, Table
from ui.files.source import Source
from ui.text.markup import spreadsheet_text

PLAIN_GAPS = ("", "NA")
_QUOTED_CELL = re.compile(rb'"(?<![^,\n]")(?>(?:[^"\n]|"")*)"(?![^,\r\n])')
_BLANK_LINE = re.compile(rb"\n[ \t]+(?:\r?\n|\Z)")
_ISO_DATE = r"\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?"
_MICROSECONDS = 86_400e6
_BLOCK_CELLS = 50_000


def reads_plainly(source: Source, columns: list[Column]) -> bool:
    """Whether a read with no options finds the same names, and the same cells in these columns."""
    reading = source.reading
    if not source.path or reading.notes or reading.decided.separator != ",":
        return False
    path = Path(source.path)
    types = {each.name: "float64" if _holds_numbers(each) else "category" for each in columns}
    try:
        if path.suffix.lower() not in (".csv", ".txt") or not path.is_file():
            return False
        if _troubles_r(content := path.read_bytes()):
            return False
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                BytesIO(content), dtype=types, keep_default_na=False, na_values=list(PLAIN_GAPS)
            )
        return (
            tuple(frame.columns) == source.table.names
            and frame.index.equals(pd.RangeIndex(len(source.table)))
            and all(_same_cells(frame[column.name], column) for column in columns)
        )
    except (OSError, ValueError):
        return False


def _troubles_r(content: bytes) -> bool:
    """What pandas forgives and R doesn't: a byte-order mark, a stray quote, a line of spaces."""
    stray_quote = b'"' in content and b'"' in _QUOTED_CELL.sub(b"", content)
    return content.startswith(b"\xef\xbb\xbf") or stray_quote or bool(_BLANK_LINE.search(content))


def _holds_numbers(column: Column) -> bool:
    return column.is_numeric and column.kind is not Kind.DATE


def _same_cells(cells: "pd.Series[Any]", column: Column) -> bool:
    if _holds_numbers(column):
        return np.array_equal(cells.to_numpy(), column.values, equal_nan=True)
    texts, codes = cells.cat.categories, cells.cat.codes.to_numpy()
    if column.levels is not None:
        known = {level: code for code, level in enumerate(column.levels)}
        lookup = np.array([*(known.get(text, -2) for text in texts), -1])
        return np.array_equal(lookup[codes], column.values)
    if not all(re.fullmatch(_ISO_DATE, text) for text in texts):
        return False
    days = np.array(list(texts), "datetime64[s]").astype(np.float64) / 86_400
    found = np.append(days, np.nan)[codes]
    return np.allclose(found, column.values, rtol=0, atol=1e-9, equal_nan=True)


def is_guarded(column: Column) -> bool:
    """Whether the copy puts an apostrophe before some cells, which the script must take off."""
    return any(spreadsheet_text(level) != level for level in column.levels or ())


def _spelled_levels(column: Column) -> NDArray[np.object_]:
    levels = column.levels or ()
    if is_guarded(column):
        levels = tuple(f"'{text}" if text[:1] == "'" else spreadsheet_text(text) for text in levels)
    return np.array([*levels, ""], dtype=object)


def _spelled_numbers(column: Column, rows: slice) -> list[str]:
    values = column.values[rows]
    if column.kind is not Kind.DATE:
        return ["" if x != x else repr(x).removesuffix(".0") for x in values.tolist()]
    moments = np.round(values * _MICROSECONDS).astype("datetime64[us]")
    texts = np.datetime_as_string(moments).tolist()
    return [re.sub(r"(T00:00:00)?\.0+$|NaT", "", text).replace("T", " ") for text in texts]


def clean_csv(table: Table) -> bytes:
    """Every digit is kept, dates are ISO, and only an empty cell is missing."""
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(spreadsheet_text, table.names))
    levels = {column: _spelled_levels(column) for column in table.columns if not column.is_numeric}
    step = max(1, _BLOCK_CELLS // len(table.columns))
    for start in range(0, len(table), step):
        checkpoint(start / len(table))
        rows = slice(start, start + step)
        cells = (
            levels[each][each.values[rows]] if each in levels else _spelled_numbers(each, rows)
            for each in table.columns
        )
        writer.writerows(zip(*cells, strict=True))
    return text.getvalue().encode(errors="replace")
