"""A file as it was saved beside what some options make of it, even if that is an error."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from model.errors import PlumblineError
from ui.files.reading import decoding, read_file, read_text
from ui.files.reading.formats import WORKBOOK, is_data_frame
from ui.files.source import ReadOptions, Source

_LINES = 200
_LENGTH = 400
_SHOWN_BYTES = 2_000_000


@dataclass(frozen=True)
class Preview:
    source: Source | None = None
    problem: str = ""
    lines: tuple[str, ...] = ()
    """The first lines of the file, or rows of the sheet."""
    sheets: tuple[str, ...] = ()
    is_text: bool = False


def preview(
    origin: Path | str, name: str, options: ReadOptions, known: Source | None = None
) -> Preview:
    """`origin` is a file or pasted text, and `known` its table under `options`, if already read."""
    source, problem = known, ""
    try:
        if known is None:
            is_file = isinstance(origin, Path)
            source = (
                read_file(Path(origin), options)
                if is_file
                else read_text(str(origin), name, options)
            )
    except PlumblineError as error:
        problem = str(error)
    try:
        raw = _raw(origin, source.reading.decided if source else options)
    except PlumblineError as error:
        raw, problem = Preview(), problem or str(error)
    sheets = source.reading.sheets if source else raw.sheets
    return replace(raw, source=source, problem=problem, sheets=sheets)


def _raw(origin: Path | str, options: ReadOptions) -> Preview:
    if isinstance(origin, str):
        return Preview(lines=_lines(origin), is_text=True)
    data = decoding.load(origin)
    if data.startswith(WORKBOOK):
        from ui.files.reading.workbook import first_rows

        rows, sheets = first_rows(data, options.sheet, _LINES)
        return Preview(lines=tuple("\t".join(row.cells)[:_LENGTH] for row in rows), sheets=sheets)
    if not data or is_data_frame(data):
        return Preview()
    try:
        encoding = options.encoding or decoding.detect_encoding(data)
        text = decoding.to_utf8(data[:_SHOWN_BYTES], encoding).decode(errors="replace")
    except PlumblineError:
        text = ""  # Nothing to show, but another encoding may help.
    return Preview(lines=_lines(text), is_text=True)


def _lines(text: str) -> tuple[str, ...]:
    lines = re.split(r"\r{0,2}\n|\r", text.rstrip("\r\n"), maxsplit=_LINES)[:_LINES]
    return tuple(line[:_LENGTH] for line in lines) if text else ()
