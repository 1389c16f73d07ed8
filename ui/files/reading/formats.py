"""A file's first bytes say what it is, whatever its name. Each reader is imported when needed."""

import re
from dataclasses import replace

from model.errors import PlumblineError
from model.table import Table
from ui.files.reading import decoding
from ui.files.reading.pipeline import read_delimited
from ui.files.reading.shapes import batches
from ui.files.source import Reading, ReadOptions

WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01[\x00-\x01]")
_R = re.compile(rb"RD[XA][23]\n|X\n\x00\x00\x00|A\n[23]\n\d{6}\n")


def read_bytes(data: bytes, options: ReadOptions) -> tuple[Table, Reading]:
    if not data:
        raise PlumblineError("The file is empty.")
    if data.startswith(WORKBOOK):
        from ui.files.reading.workbook import read_workbook

        return read_workbook(data, options)
    if is_data_frame(data):
        from ui.files.reading.frames import read_r, read_stata

        return (read_stata if _STATA.match(data) else read_r)(data, options)
    encoding = options.encoding or decoding.detect_encoding(data)
    data = decoding.to_utf8(data, encoding)
    table, reading = read_delimited(data, options)
    notes, shown = (
        reading.notes,
        encoding.upper().removesuffix("-SIG").replace("WINDOWS", "Windows"),
    )
    words = (table.names, *(column.levels or () for column in table.columns))
    if any("\ufffd" in "".join(batch) for some in words for batch in batches(some)):
        notes += (f"Some characters could not be read as {shown}, and show as “�”.",)
    return table, replace(
        reading,
        decided=replace(reading.decided, encoding=encoding),
        summary=f"{reading.summary}, {shown}",
        notes=notes,
    )


def is_data_frame(data: bytes) -> bool:
    return bool(_STATA.match(data) or _R.match(data))
