"""Excel and ODS workbooks. A sheet's cells go through the same steps as a text file's."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError

from model.errors import PlumblineError
from model.progress import checkpoint
from model.table import Table
from ui.files.reading import limits
from ui.files.reading.notes import listed, quoted
from ui.files.reading.parts import chosen_part
from ui.files.reading.percentages import column_place, percent_columns
from ui.files.reading.pipeline import HEAD_ROWS, read_rows
from ui.files.reading.records import Row
from ui.files.reading.roles import Role, is_empty, role
from ui.files.source import Reading, ReadOptions

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_workbook(data: bytes, options: ReadOptions) -> tuple[Table, Reading]:
    with _opened(data) as book:
        names = tuple(book.sheet_names)
        name, sheet = _sheet(book, options.sheet)
        rows = _rows(sheet)
        head = _head(rows, options.header_row or 0)
        if all(is_empty(row.cells) for row in head):
            raise PlumblineError(f"The sheet “{name}” is empty.")
        first = (sheet.start or (0, 0))[1]
        percent = {place - first for place in percent_columns(data, name)}
        table, reading = read_rows(head, rows, (sheet.end or (0, 0))[0] + 1, options, percent)
    notes = reading.notes
    if len(names) > 1 and options.sheet is None:
        others = listed([quoted(other) for other in names if other != name])
        notes = (f"The sheet “{name}” was read. The workbook also has {others}.", *notes)
    return table, replace(
        reading,
        decided=replace(reading.decided, sheet=name),
        summary=", ".join(filter(None, [f"sheet “{name}”", reading.summary])),
        notes=notes,
        sheets=names,
    )


def first_rows(data: bytes, sheet: str | None, most: int) -> tuple[list[Row], tuple[str, ...]]:
    """The top of a sheet as it is, and the names of all sheets."""
    with _opened(data) as book:
        return list(islice(_rows(_sheet(book, sheet)[1]), most)), tuple(book.sheet_names)


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    damaged = "The workbook can't be read: it is damaged, cut short, or no Excel or ODS file."
    try:
        if data.startswith(b"PK"):
            _check_archive(data)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            yield book
    except PasswordError as error:
        raise PlumblineError("The workbook has a password. Save a copy without one.") from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError) as error:
        raise PlumblineError(damaged) from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's, which can't be imported.
            raise
        raise PlumblineError(damaged) from error


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            limits.check_bytes(sum(part.file_size for part in archive.infolist()), unpacked=True)
            names = archive.namelist()
            if not any(name.startswith("xl/") or name == "content.xml" for name in names):
                raise PlumblineError(
                    "This is a zip archive or a document, not a workbook. "
                    "Unpack it, or save the table as CSV."
                )
            for name in names:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    _check_extent(archive, name)
    except (RuntimeError, ValueError) as error:  # Encrypted, or packed in an unknown way.
        raise zipfile.BadZipFile from error


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    """A sheet is held as a full rectangle, so one far-off cell could take all the memory."""
    with archive.open(name) as stream:
        part = stream.read(4096)
        stated = _DIMENSION.search(part)
        if stated and column_place(stated[1].decode()) * int(stated[2]) <= limits.MAX_SHEET_CELLS:
            return
        rows = columns = 0  # Formats alone also stretch the stated size, so look at the cells.
        while part:
            checkpoint()
            if cells := _FILLED_CELL.findall(part):
                used = {letters.decode() for letters, _ in cells}
                columns = max(columns, *map(column_place, used))
                rows = max(rows, int(cells[-1][1]))
            if rows * columns > limits.MAX_SHEET_CELLS:
                raise PlumblineError(
                    f"A sheet reaches to row {rows:,} and column {columns:,}, past the limit of "
                    f"{limits.MAX_SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
                )
            more = stream.read(1 << 22)
            part = more and part[-200:] + more


def _sheet(book: CalamineWorkbook, asked: str | None) -> tuple[str, CalamineSheet]:
    """The first visible sheet with a table of numbers, so not a cover or a page of notes."""
    if asked is not None:
        name = chosen_part(asked, book.sheet_names, "sheet")
        return name, book.get_sheet_by_name(name, load_merged_cells=False)
    best: tuple[int, str, CalamineSheet] | None = None
    for about in sorted(book.sheets_metadata, key=lambda one: "Hidden" in str(one.visible)):
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        filled = [row.cells for row in _head(_rows(sheet), 0) if not is_empty(row.cells)]
        worth = _worth(filled)
        if best is None or worth > best[0]:
            best = worth, about.name, sheet
        if worth == _TABLE:
            break
    if best is None:
        raise PlumblineError("The workbook has no sheets.")
    return best[1:]


_TABLE = 3


def _worth(rows: Sequence[list[str]]) -> int:
    roles = [[role(cell) for cell in cells[:50] if cell] for cells in rows[:200]]
    numbered = [row for row in roles if Role.VALUE in row]
    several = sum(row.count(Role.VALUE) > 1 for row in numbered)
    if several > 1 or (len(numbered) > 4 and 2 * len(numbered) > len(roles) > 12):
        return _TABLE
    return bool(rows) + (len(numbered) > 1)


def _head(rows: Iterator[Row], header_line: int) -> list[Row]:
    head, filled = [], 0
    for row in rows:
        head.append(row)
        filled += row.line > header_line and any(row.cells)
        if filled >= HEAD_ROWS:
            break
    return head


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    """Numbered as in the spreadsheet."""
    if sheet.start is None:
        return
    limits.check_shape(sheet.height, sheet.width)
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, cells in enumerate(rows, 1):
        yield Row(line, [_spelled(cell) for cell in cells])


def _spelled(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\0", "").replace("\n", " ")
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text  # A stored 1.234 is sure.
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        return repr(cell / timedelta(days=1))
    return cell.value if isinstance(cell, CellError) else str(cell)
