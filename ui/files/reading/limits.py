"""The largest input that Plumbline opens. Importing this is cheap."""

from model.errors import PlumblineError

MAX_BYTES = 4_000_000_000
"""Of a file, and of what a packed file unpacks to."""
MAX_ROWS = 50_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_SHEET_CELLS = 50_000_000
"""Of the rectangle that a workbook's sheet uses, which is held in memory whole."""
MAX_CELL_LENGTH = 100_000
MAX_LINE_BYTES = 20_000_000


def check_bytes(size: int, *, unpacked: bool = False) -> None:
    if size > MAX_BYTES:
        what = "unpacks to" if unpacked else "holds"
        raise PlumblineError(f"The file {what} more than the limit of {MAX_BYTES / 1e9:g} GB.")


def check_shape(rows: int, columns: int) -> None:
    for size, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise PlumblineError(f"The table has {size:,} {noun}, and the limit is {limit:,}.")


def check_cell_length(length: int, line: int) -> None:
    if length > MAX_CELL_LENGTH:
        raise PlumblineError(
            f"A cell on line {line} is longer than the limit of {MAX_CELL_LENGTH:,} characters."
        )


def check_line_length(size: int, line: int) -> None:
    if size > MAX_LINE_BYTES:
        raise PlumblineError(
            f"Line {line} is longer than the limit of {MAX_LINE_BYTES / 1e6:g} MB."
        )
