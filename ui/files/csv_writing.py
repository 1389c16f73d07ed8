"""Writes columns as CSV: full precision, quick at a million rows, and safe in a spreadsheet."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from model.progress import checkpoint
from model.table import Column, Kind
from ui.files.atomic import atomic_write, refuse_data_file
from ui.files.digits import FILLER, WIDTH, Bytes, number_cells, text_cells, without_filler
from ui.text.markup import spreadsheet_text
from ui.text.numbers import date

# A spreadsheet set to split at semicolons or tabs would start a new cell there.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]|^\s|\s$')
_BLOCK_ROWS, _BLOCK_BYTES = 8_192, 16_000_000
_DAY_MS = 86_400_000
_YEARS_1_TO_9999 = (-719_162, 2_932_897)


def _field(cell: str) -> bytes:
    cell = spreadsheet_text(cell)
    quoted = '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell
    return quoted.encode(errors="replace")


def _date_cells(column: Column) -> Callable[[slice], Bytes]:
    known = np.nan_to_num(column.values)
    if not (
        _YEARS_1_TO_9999[0] <= known.min(initial=0) and known.max(initial=0) < _YEARS_1_TO_9999[1]
    ):
        return lambda rows: text_cells(
            [b"" if np.isnan(x) else date(x).encode() for x in column.values[rows].tolist()]
        )
    moments = np.rint(known * _DAY_MS).astype(np.int64)
    length = 23 if (moments % 1000).any() else 19 if (moments % _DAY_MS).any() else 10

    def cells(rows: slice) -> Bytes:
        texts: Bytes = (
            moments[rows].view("datetime64[ms]").astype("S24").view(np.uint8).reshape(-1, 24)
        )
        texts[:, 10] = ord(" ")
        texts[np.isnan(column.values[rows])] = FILLER
        return texts[:, : length + 1]

    return cells


def _cell_maker(column: Column) -> tuple[Callable[[slice], Bytes], int]:
    """What makes a block's cells, and how wide they may be."""
    if column.levels is None:
        if column.kind is Kind.DATE:
            return _date_cells(column), WIDTH
        return lambda rows: number_cells(column.values[rows]), WIDTH
    fields = [*map(_field, column.levels), b""]
    width = max(map(len, fields)) + 1
    if len(fields) * width > _BLOCK_BYTES:
        return lambda rows: text_cells([fields[at] for at in column.values[rows].tolist()]), width
    by_code = text_cells(fields)
    return lambda rows: by_code.take(column.values[rows], axis=0), width


def _lines(columns: Sequence[Column]) -> Iterator[bytes]:
    makers, widths = zip(*map(_cell_maker, columns), strict=True)
    step, total = max(1, min(_BLOCK_ROWS, _BLOCK_BYTES // sum(widths))), len(columns[0])
    for start in range(0, total, step):
        checkpoint(start / total)
        blocks = [make(slice(start, start + step)) for make in makers]
        cells = np.hstack(blocks)
        cells[:, np.cumsum([block.shape[1] for block in blocks]) - 1] = ord(",")
        cells[:, -1] = ord("\n")
        yield without_filler(cells)


def write_csv(columns: Sequence[Column], path: Path, data_file: str | None = None) -> None:
    """A missing value is an empty cell. `data_file` is the user's, which is never written over."""
    refuse_data_file(path, data_file)
    texts = (text for column in columns for text in (column.name, *(column.levels or ())))
    with atomic_write(path) as stream:
        if not all(map(str.isascii, texts)):  # Without the mark, Excel garbles accents.
            stream.write(codecs.BOM_UTF8)
        stream.write(b",".join(_field(column.name) for column in columns) + b"\n")
        if columns:
            stream.writelines(_lines(columns))
