"""Turns a file, or pasted cells, into a table. Importing this is cheap."""

from collections.abc import Sequence
from pathlib import Path

from model.errors import PlumblineError
from model.table import Column
from ui.files.source import ReadOptions, Source

_AUTOMATIC = ReadOptions()
_KEPT_PASTE = 1_000_000


def read_file(path: Path, options: ReadOptions = _AUTOMATIC) -> Source:
    from ui.files.reading.decoding import load
    from ui.files.reading.formats import read_bytes

    try:
        table, reading = read_bytes(load(path), options)
    except MemoryError:
        raise PlumblineError(f"There is not enough memory to open “{path.name}”.") from None
    return Source(path.name, table, reading, str(path))


def read_text(text: str, name: str, options: ReadOptions = _AUTOMATIC) -> Source:
    """Pasted cells."""
    from ui.files.reading.decoding import plain_lines
    from ui.files.reading.pipeline import read_delimited

    table, reading = read_delimited(plain_lines(text.encode(errors="replace")), options)
    return Source(name, table, reading, pasted=text if len(text) <= _KEPT_PASTE else None)


def typed_column(name: str, cells: Sequence[str], options: ReadOptions = _AUTOMATIC) -> Column:
    """One column of cells as a person typed them, read by the rules for a file."""
    from ui.files.reading.pipeline import read_column

    return read_column(name, cells, options)
