"""Turns a file, or pasted cells, into a table. Importing this is cheap."""

import io
from collections.abc import Sequence
from pathlib import Path

from model.errors import PlumblineError
from model.kinds import guess_kind
from model.table import Column, Table, number_column, text_column
from ui.files.source import ReadOptions, Source

_AUTOMATIC = ReadOptions()


def read_file(path: Path, options: ReadOptions = _AUTOMATIC) -> Source:
    try:
        text = path.read_text(options.encoding or "utf-8-sig", "replace")
    except OSError as error:
        raise PlumblineError(f"“{path.name}” can't be opened: {error.strerror}.") from error
    return Source(path.name, read_text(text, path.name, options).table, path=str(path))


def read_text(text: str, name: str, options: ReadOptions = _AUTOMATIC) -> Source:
    import pandas as pd

    separator = options.separator or ("\t" if "\t" in text[:1000] else ",")
    frame = pd.read_csv(io.StringIO(text), sep=separator, dtype=str, na_filter=False)
    return Source(name, Table(tuple(typed_column(str(c), list(frame[c])) for c in frame)))


def typed_column(name: str, cells: Sequence[str], options: ReadOptions = _AUTOMATIC) -> Column:
    """One column of cells as a person typed them, read by the rules for a file."""
    kept = [None if cell.strip() in ("", "NA") else cell.strip() for cell in cells]
    try:
        column = number_column(name, [float(cell or "nan") for cell in kept])
    except ValueError:
        column = text_column(name, kept)
    return column.with_values(column.values, kind=guess_kind(column))
