"""Data typed into the app. The text is what counts; the table is read from it as a file's is."""

import csv
import io
from collections.abc import Callable, Mapping
from dataclasses import replace

from model.analysis import Analysis
from model.errors import PlumblineError
from model.preparing.renaming import Renaming
from model.preparing.step_editing import free_name
from model.preparing.step_effects import check_new_name
from model.report import Writing
from model.steps import ExcludeRows
from model.table import Column, Kind, Table
from ui.files.project import Project
from ui.files.reading import read_text, typed_column
from ui.files.reading.limits import check_cell_length
from ui.files.source import ReadOptions, Source

MAX_ROWS = 10_000
MAX_COLUMNS = 50
Place = tuple[int, int]
"""A row and a column, both from 0."""


def empty_sheet() -> Project:
    table = Table((typed_column("x", ()), typed_column("y", ())))
    return Project(Source("Measurements", table), Analysis(x="x", y="y"), sheet=((), ()))


def with_texts(project: Project, texts: Mapping[Place, str], shown: Table) -> Project:
    """Grows and shrinks the sheet to fit. A new column's name is one that `shown` hasn't got."""
    texts = {place: text.strip() for place, text in texts.items()}
    filled = [place for place, text in texts.items() if text]
    before, old = project.sheet or (), project.source.table
    height = max([len(old), *(row + 1 for row, _ in filled)])
    width = max([len(before), *(column + 1 for _, column in filled)])
    _check_size(height, width)
    for (row, _), text in texts.items():
        check_cell_length(len(text), row + 1)
    grid = [[*cells, *[""] * (height - len(cells))] for cells in before]
    grid += [[""] * height for _ in range(width - len(before))]
    for (row, column), text in texts.items():
        if row < height and column < width:
            grid[column][row] = text
    while height and not any(cells[height - 1] for cells in grid):
        height -= 1
    sheet = tuple(tuple(cells[:height]) for cells in grid)
    if sheet == before:
        return project
    names = [*old.names, *(free_name(shown, f"column{n + 1}") for n in range(len(before), width))]
    columns = (
        old[name] if before[index : index + 1] == (cells,) else _column(name, cells)
        for index, (name, cells) in enumerate(zip(names, sheet, strict=True))
    )
    return _with_table(project, Table(tuple(columns)), sheet)


def with_name(project: Project, index: int, name: str, shown: Table) -> Project:
    table, sheet = project.source.table, project.sheet or ()
    if (old := table.names[index]) == name:
        return project
    check_new_name(shown, name)
    check_new_name(table, name)
    columns = list(table.columns)
    columns[index] = _column(name, sheet[index])  # Its notes mention its name.
    renamed = _with_analyses(project, lambda each: Renaming(old, name).onwards(each, 0))
    return _with_table(renamed, Table(tuple(columns)), sheet)


def without_column(project: Project, index: int) -> Project:
    columns, sheet = list(project.source.table.columns), list(project.sheet or ())
    del columns[index], sheet[index]
    return _with_table(project, Table(tuple(columns)), tuple(sheet))


def with_pasted(
    project: Project, corner: Place, text: str, shown: Table, *, from_spreadsheet: bool = False
) -> Project:
    """Into empty columns, the text is read as a file is, and its first line may name them."""
    if text.count("\n") > MAX_ROWS + 1:
        _check_size(text.count("\n"), 1)
    separator, header_row = "\t", 0
    if (
        corner[0] == 0
        and not any(map(any, (project.sheet or ())[corner[1] :]))
        and "\n" in text.strip()
    ):
        asked = ReadOptions(separator if from_spreadsheet or separator in text else None)
        decided = read_text(text, "", asked).reading.decided
        header_row = decided.header_row or 0
        separator = (decided.separator or separator).replace("\n", separator)
    lines = _split(text, separator)
    _check_size(len(lines) - header_row, max(map(len, lines), default=0))
    top, left = corner
    texts = {
        (top + row, left + column): cell
        for row, cells in enumerate(lines[header_row:])
        for column, cell in enumerate(cells)
    }
    project = with_texts(project, texts, shown)
    names = [name.strip() for name in lines[header_row - 1]] if 0 < header_row <= len(lines) else []
    named = {i: name for i, name in enumerate(names, left) if name and i < len(project.sheet or ())}
    for index in named:  # In two moves, since “y, x” may be pasted over “x, y”.
        project = with_name(project, index, f"\0{index}", Table(()))
    for index, name in named.items():
        project = with_name(project, index, free_name(project.source.table, name), Table(()))
    return project


def _column(name: str, cells: tuple[str, ...]) -> Column:
    column = typed_column(name, cells)
    if column.refusal and column.kind is Kind.DATE:
        advice = f"The dates in “{name}” could be read two ways. Type them like 2024-01-31."
        return replace(column, refusal=advice)
    return column


def _split(text: str, separator: str) -> list[list[str]]:
    if len(separator) != 1 or separator == " ":
        return [line.split() for line in text.splitlines()]
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:  # A lone quote, as in 5" or "best, is part of its cell.
        return [line.split(separator) for line in text.splitlines()]


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise PlumblineError(
            f"A sheet holds up to {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. "
            "For more, choose File, then Paste cells as a new table."
        )


def _with_table(project: Project, table: Table, sheet: tuple[tuple[str, ...], ...]) -> Project:
    project = _with_analyses(project, _trusting)
    return replace(project, source=replace(project.source, table=table), sheet=sheet)


def _trusting(analysis: Analysis) -> Analysis:
    """A sheet's rows never shift, so typing in an excluded one casts no doubt on the step."""
    steps = (
        replace(s, fingerprint="") if isinstance(s, ExcludeRows) else s for s in analysis.steps
    )
    return replace(analysis, steps=tuple(steps))


def _with_analyses(project: Project, change: Callable[[Analysis], Analysis]) -> Project:
    """Each plot and table in the report has an analysis of its own."""
    items = tuple(
        item if isinstance(item, Writing) else replace(item, analysis=change(item.analysis))
        for item in project.report.items
    )
    report = replace(project.report, items=items)
    return replace(project, analysis=change(project.analysis), report=report)
