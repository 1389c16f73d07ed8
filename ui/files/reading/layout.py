"""Step 5: which lines hold the names, which the data, and what each column is called."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from model.errors import PlumblineError
from ui.files.reading.header import describes, find_header, names_first_column, without_settings
from ui.files.reading.measures import is_units
from ui.files.reading.names import find_labels
from ui.files.reading.notes import left_out, quoted
from ui.files.reading.numbers import tidy
from ui.files.reading.profile import Profile, find_profile
from ui.files.reading.records import Row
from ui.files.reading.roles import Role, is_comment, is_empty, role


@dataclass(frozen=True)
class Layout:
    header_line: int
    """0 if there are no names."""
    first_line: int
    """Of the data."""
    labels: list[str]
    """A column's name as the file gives it, which may be blank or repeated."""
    top: list[list[str]]
    """The rows above the data, in case they come again."""
    profile: Profile
    notes: list[str]
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Where each column stands in a line, if spaces line the columns up."""


def find_layout(head: list[Row], header_line: int | None) -> Layout:
    """`head` is the first rows of the file, and `header_line` the user's choice if any."""
    filled = [row for row in head if not is_empty(row.cells)]
    if not filled:
        raise PlumblineError("The file is empty.")
    counted = {row.line for row, below in pairwise(filled) if _heads_numbers(row, below)}
    rows = [row for row in filled if not is_comment(row.cells) or row.line in counted]
    header = _asked_header(filled, header_line) if header_line else None
    rows = [row for row in rows if row.line > (header_line or 0)]
    if not rows:
        raise no_rows()
    if header_line is None:
        rows = without_settings(rows)
    profile = find_profile([row.cells for row in rows])
    if header_line is None:
        header = find_header(rows, profile) or _commented_header(filled, rows, profile)
    if header:
        rows = [row for row in rows if row.line > header.line]
        if not rows:
            raise no_rows()
        profile = find_profile([row.cells for row in rows])
    start = _first_data(rows, profile, named=header is not None)
    header_line, first_line = header.line if header else 0, rows[start].line
    top = [row for row in filled if row.line < first_line]
    notes = []
    if above := [row for row in top if row.line < (header_line or first_line)]:
        reason = f"text above the table, starting {quoted(' '.join(above[0].cells))}"
        notes.append(left_out([row.line for row in above], reason))
    if header and (below := [row for row in top if row.line > header_line]):
        reason = f"units or remarks below the names, starting {quoted(' '.join(below[0].cells))}"
        notes.append(left_out([row.line for row in below], reason))
    group = above[-1] if above and above[-1].line == header_line - 1 else None
    labels = find_labels(header, group, rows[start:], profile, notes)
    if header and start and role((last := rows[start - 1].cells)[0]) is Role.WORD:
        own_row = start > 1 and names_first_column(last, profile)
        labels[0] = tidy(last[0]) if own_row or not labels[0] else labels[0]
    spans = _spans([row for row in rows[start:] if len(row.cells) == len(labels)])
    return Layout(
        header_line, first_line, labels, [row.cells for row in top], profile, notes, spans
    )


def _heads_numbers(row: Row, below: Row) -> bool:
    """Whether “#” is the name of a column that counts the rows, and so starts no comment."""
    alike = len(row.cells) == len(below.cells) > 1 and not row.text
    return alike and row.cells[0] == "#" and bool(row.cells[1]) and below.cells[0].strip().isdigit()


def _spans(rows: list[Row]) -> list[tuple[int, int]]:
    """Empty unless a straight gap runs down between every two columns."""
    lines = [word_spans(row.text) for row in rows if row.text and "\t" not in row.text]
    if not any("  " in row.text for row in rows) or len({len(line) for line in lines}) != 1:
        return []
    columns = list(zip(*lines, strict=True))
    spans = [(min(s for s, _ in column), max(e for _, e in column)) for column in columns]
    return spans if all(left[1] < right[0] for left, right in pairwise(spans)) else []


def word_spans(text: str) -> list[tuple[int, int]]:
    return [word.span() for word in re.finditer(r"[^ \t]+", text)]


def no_rows() -> PlumblineError:
    return PlumblineError("The file has no rows of data, only names or text.")


def _asked_header(rows: list[Row], line: int) -> Row:
    for row in rows:
        if row.line == line:
            return _uncommented(row)
    raise PlumblineError(f"Line {line} can't hold the names: no row with cells starts there.")


def _uncommented(row: Row) -> Row:
    first, *rest = row.cells
    if not re.match(r"\s*#(?! of |$)", first):
        return row
    return Row(row.line, [first.lstrip("# \t"), *rest])


def _commented_header(filled: list[Row], rows: list[Row], profile: Profile) -> Row | None:
    """Names on the last comment line, as numpy and gnuplot write them, or above one of units."""
    found = None
    for row in filled[: filled.index(rows[0])][:-3:-1]:
        if not is_comment(row.cells) or (found and not is_units(found.cells)):
            break
        line, cells, *_ = _uncommented(row)
        if cells[0] == "#" and len(cells) == profile.fields + 1:
            cells = cells[1:]
        if len(cells) != profile.fields or 2 * [*map(role, cells)].count(Role.WORD) < len(cells):
            break
        found = Row(line, cells)
    return found


def _first_data(rows: list[Row], profile: Profile, *, named: bool) -> int:
    for at, row in enumerate(rows):
        if named:
            skipped = describes(row.cells, profile)
        else:
            filled = sum(bool(cell.strip()) for cell in row.cells)
            narrow = len(row.cells) < profile.fields or (
                filled == 1 and not profile.fits(row.cells)
            )
            skipped = narrow and role(row.cells[0]) is Role.WORD and len(profile.used) > 1
        if not skipped:
            return at
    return 0
