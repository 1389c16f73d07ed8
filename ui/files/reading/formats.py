"""A file's first bytes say what it is, whatever its name. Each reader is imported when needed."""

import re
from dataclasses import dataclass, replace

from model.errors import PlumblineError
from model.table import Table
from ui.files.reading import decoding
from ui.files.reading.pipeline import read_delimited
from ui.files.source import Reading, ReadOptions

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01[\x00-\x01]")
_R = re.compile(rb"RD[XA][23]\n|X\n\x00\x00\x00|A\n[23]\n\d{6}\n")
_RAW_LINES = 200
_RAW_LENGTH = 400


def read_bytes(data: bytes, options: ReadOptions) -> tuple[Table, Reading]:
    if not data:
        raise PlumblineError("The file is empty.")
    if data.startswith(_WORKBOOK):
        from ui.files.reading.workbook import read_workbook

        return read_workbook(data, options)
    if _STATA.match(data) or _R.match(data):
        from ui.files.reading.frames import read_r, read_stata

        return (read_stata if _STATA.match(data) else read_r)(data, options)
    encoding = options.encoding or decoding.detect_encoding(data)
    data = decoding.to_utf8(data, encoding)
    table, reading = read_delimited(data, options)
    notes, shown = (
        reading.notes,
        encoding.upper().removesuffix("-SIG").replace("WINDOWS", "Windows"),
    )
    if b"\xef" in data and "\ufffd".encode() in data:
        notes += (f"Some characters could not be read as {shown}, and show as “�”.",)
    return table, replace(
        reading,
        decided=replace(reading.decided, encoding=encoding),
        summary=f"{reading.summary}, {shown}",
        notes=notes,
    )


@dataclass(frozen=True)
class RawLines:
    """The top of a file as it was saved, for the preview."""

    lines: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    is_text: bool = False


def raw_lines(data: bytes, options: ReadOptions) -> RawLines:
    if data.startswith(_WORKBOOK):
        from ui.files.reading.workbook import first_rows

        rows, sheets = first_rows(data, options.sheet, _RAW_LINES)
        return RawLines(tuple("\t".join(row.cells)[:_RAW_LENGTH] for row in rows), sheets)
    if not data or _STATA.match(data) or _R.match(data):
        return RawLines()
    try:
        encoding = options.encoding or decoding.detect_encoding(data)
        text = data[:2_000_000].decode(encoding, "replace").removeprefix("\ufeff")
    except (PlumblineError, LookupError, ValueError):
        return RawLines(is_text=True)  # Nothing to show, but another encoding may help.
    lines = re.split(r"\r{0,2}\n|\r", text.rstrip("\r\n"), maxsplit=_RAW_LINES)[:_RAW_LINES]
    return RawLines(tuple(line[:_RAW_LENGTH] for line in lines), is_text=True)
