"""The steps in order. Text, pasted cells and workbooks all end in `finish`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from model.errors import PlumblineError
from model.progress import checkpoint
from model.table import Column, Table
from ui.files.reading import limits
from ui.files.reading.blocks import TextGrid
from ui.files.reading.columns import FEW_LEVELS, kept_rows, number_column, text_column
from ui.files.reading.drafts import MARK_NAMES, Draft, make_drafts
from ui.files.reading.grid import Grid
from ui.files.reading.layout import Layout, find_layout, no_rows
from ui.files.reading.measures import common_unit
from ui.files.reading.names import unique_names
from ui.files.reading.notes import on_lines, setting
from ui.files.reading.profile import find_profile
from ui.files.reading.records import Records, Row
from ui.files.reading.roles import is_marker
from ui.files.reading.rows import (
    Rows,
    drop_closing_block,
    drop_comments,
    drop_cut_row,
    drop_footnotes,
    drop_repeated_headers,
    drop_second_table,
)
from ui.files.reading.separator import (
    NAMES,
    check_separator,
    declared_separator,
    find_separator,
    unwrapped,
)
from ui.files.reading.shapes import factorise
from ui.files.reading.totals import find_totals
from ui.files.source import Reading, ReadOptions

HEAD_ROWS = 600
_HEAD_BYTES = 500_000
_FEWEST_HEAD_ROWS = 20
_OTHER_FORMATS = {
    rb'\s*(\{\s*"[^"]*"\s*:|\[\s*[{\[]\s*["\d])': "JSON",
    rb"(?i)\s*<(!doctype|html|\?xml|table)": "a web page or XML",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text",
}


def read_delimited(text: bytes, options: ReadOptions) -> tuple[Table, Reading]:
    """`text` is UTF-8 with plain line ends."""
    if not re.search(rb"[^\s,;]", text):
        raise PlumblineError("The file is empty.")
    for start, name in _OTHER_FORMATS.items():
        if re.match(start, text[:1000]):
            raise PlumblineError(f"This is {name}, not a table. Save the data as CSV first.")
    text = text if options.separator else unwrapped(text)
    declared, offset = declared_separator(text)
    head_end = _head_end(text, offset, options.header_row or 0)
    separator = options.separator or declared or find_separator(text[offset:head_end])
    records = Records(text, check_separator(separator), offset, 2 if declared else 1)
    head, starts = [], {records.line: offset}
    for row in records.until(head_end):
        head.append(row)
        starts[records.line] = records.offset
    layout = find_layout(head, options.header_row)
    grid = TextGrid(text, starts[layout.first_line], layout, separator)
    grid.fill(options.decimal)
    table, reading = finish(grid, options, open_ended=not text.endswith(b"\n"))
    parts = [NAMES.get(separator, f"separated by “{separator}”"), reading.summary]
    decided = replace(reading.decided, separator=separator)
    return table, replace(reading, decided=decided, summary=", ".join(filter(None, parts)))


def _head_end(text: bytes, offset: int, header_line: int) -> int:
    """The offset after enough lines to see the table. Comments and empty lines don't count."""
    start, rows, line = offset, 0, 0
    while offset < len(text) and rows < HEAD_ROWS:
        if rows > _FEWEST_HEAD_ROWS and offset - start > _HEAD_BYTES:
            break
        end, line = text.find(b"\n", offset) + 1 or len(text), line + 1
        limits.check_line_length(end - offset, line)
        limits.check_shape(line, 1)
        content = text[offset:end].strip(b" \t\r\n,;")
        rows += line > header_line and bool(content) and not content.startswith(b"# ")
        offset = end
        if not line % 100_000:
            checkpoint()
    return offset


def finish(grid: Grid, options: ReadOptions, *, open_ended: bool = False) -> tuple[Table, Reading]:
    if options.decimal not in (None, *MARK_NAMES):
        raise PlumblineError(f"“{options.decimal}” can't be the decimal mark: use “.” or “,”.")
    layout = grid.layout
    drafts, decimal = make_drafts(grid, options)
    rows = Rows(grid, drafts)
    drop_comments(rows)
    drop_second_table(rows, drop_repeated_headers(rows))
    drop_footnotes(rows)
    drop_closing_block(rows)
    if open_ended:
        drop_cut_row(rows, layout.first_line + len(grid.kept) - 1)
    totals = find_totals(rows)
    if not options.keep_totals:
        way_back = f"which can be put back {setting('--keep-totals')}"
        rows.leave_out(totals, f"totals or a summary, starting {{}}, {way_back}")
        drop_footnotes(rows)
    elif totals:
        rows.notes.append(f"The totals on {on_lines(grid.lines(totals))} were kept as data.")
    short = [line for line in grid.ragged.short if grid.kept[line - layout.first_line]]
    uneven = grid.ragged.report(int(np.count_nonzero(grid.kept)), short)
    notes = rows.notes[::-1] + uneven + layout.notes  # What could change a fit comes first.
    if not grid.kept.any():
        raise no_rows()
    columns, na_columns, unclear = _columns(grid, drafts, options, notes)
    summary = ["decimal comma"] if decimal == "," else []
    if layout.header_line != 1:
        summary.append(f"names on line {layout.header_line}" if layout.header_line else "no names")
    if totals:
        summary.append("totals kept" if options.keep_totals else "totals left out")
    return Table(tuple(columns)), Reading(
        asked=options,
        decided=replace(options, decimal=decimal, header_row=layout.header_line),
        summary=", ".join(summary),
        notes=tuple(notes),
        has_totals=bool(totals),
        na_columns=tuple(na_columns),
        unclear_dates=tuple(unclear),
    )


def _columns(
    grid: Grid, drafts: list[Draft], options: ReadOptions, notes: list[str]
) -> tuple[list[Column], list[str], list[str]]:
    """The columns, and the names of those with a bare NA and with unclear dates."""
    labels, kept = grid.layout.labels, grid.kept
    places = [at for at, label in enumerate(labels) if label or grid.columns[at].any_among(kept)]
    names = dict(
        zip(places, unique_names([labels[at] for at in places], places, notes), strict=True)
    )
    numeric = {}
    for at, name in names.items():
        checkpoint()
        if at in grid.percent:
            drafts[at].guesses.append("{} is shown in per cent but stored as a share: 63% is 0.63.")
        if (column := number_column(name, drafts[at], kept, grid.layout.first_line)) is not None:
            numeric[at] = column
            grid.columns[at].release()
            drafts[at].values = None
    texts = [at for at in places if at not in numeric]
    if parsed := [at for at in texts if grid.columns[at].numbers is not None]:
        grid.spell_out(parsed)
    columns, na_columns = dict(numeric), []
    for at in texts:
        checkpoint()
        cells, keep_na = grid.columns[at], names[at] in options.keep_na
        codes = kept_rows(cells.codes, kept)
        columns[at], has_na = text_column(names[at], codes, cells.texts, keep_na=keep_na)
        levels = columns[at].levels or ()
        # A few doses that each come again are a category, as any other text would be.
        measured = len(levels) > min(FEW_LEVELS, len(codes) / 2)
        if measured and (unit := common_unit(levels)):
            columns[at] = _without_unit(columns[at], unit, options)
        else:
            na_columns += [names[at]] * has_na
    unclear = [names[at] for at in numeric if drafts[at].unclear_dates]
    return [columns[at] for at in places], na_columns, unclear


def _without_unit(column: Column, unit: str, options: ReadOptions) -> Column:
    bare = [*(level.removesuffix(unit) for level in column.levels or ()), ""]
    numbers = read_column(column.name, bare, options)
    if not numbers.is_numeric or np.count_nonzero(numbers.missing) > bare.count("") + sum(
        map(is_marker, bare)
    ):
        return column
    note = f"The numbers in “{column.name}” are all in {unit}, which was taken off."
    return numbers.with_values(numbers.values[column.values], notes=(note, *numbers.notes))


def read_column(name: str, cells: Sequence[str], options: ReadOptions) -> Column:
    """Every cell stays a row: there is no header to find and nothing to leave out."""
    grid = Grid(Layout(0, 1, [name or "V1"], [], find_profile([[""]]), []), len(cells), ",")
    grid.columns[0].put_texts(
        slice(0, len(cells)), *factorise([cell.replace("\0", "") for cell in cells])
    )
    grid.kept[:] = True
    return _columns(grid, make_drafts(grid, options)[0], options, [])[0][0]


def read_rows(
    head: list[Row], rest: Iterable[Row], last_line: int, options: ReadOptions, percent: set[int]
) -> tuple[Table, Reading]:
    """Rows that come already cut into cells. `percent` is the columns with that format."""
    layout = find_layout(head, options.header_row)
    grid = Grid(layout, last_line, None)
    grid.add_rows(row for row in head if row.line >= layout.first_line)
    grid.add_rows(rest)
    grid.percent = percent
    return finish(grid, options)
