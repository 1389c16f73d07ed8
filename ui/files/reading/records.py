"""Step 3: from lines to rows of cells. A quote that doesn't pair up never swallows a row."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from model.errors import PlumblineError
from ui.files.reading import limits
from ui.files.reading.roles import Role, role

SPACES = " "
"""As a separator: any run of spaces and tabs."""
WIDE_SPACES = "  "
"""As a separator: two or more spaces, so that a cell may hold single ones."""
NO_SEPARATOR = "\n"


class Row(NamedTuple):
    line: int
    cells: list[str]
    loose_quote: bool = False
    text: str = ""
    """The line as it is, where spaces separate: their number shows where a cell belongs."""
    bare: str = ""
    """The separator, if the line has no quotes that could have kept one inside a cell."""


class Records:
    """The rows of `text` from a byte offset on. `offset` and `line` are where the next starts."""

    def __init__(self, text: bytes, separator: str, offset: int = 0, line: int = 1) -> None:
        self.text, self.separator, self.offset, self.line = text, separator, offset, line

    def until(self, end: int) -> Iterator[Row]:
        """The rows that start before the offset `end`."""
        while self.offset < end:
            number, line = self.line, self._next_line()
            if '"' not in line:
                text = line if self.separator == SPACES else ""
                row = Row(number, self._unquoted(line), False, text, self.separator)
            elif self.separator in (SPACES, WIDE_SPACES, NO_SEPARATOR):
                row = self._alone(number, line)
            else:
                row = self._quoted(number, line)
            if (
                len(line) > min(limits.MAX_COLUMNS, limits.MAX_CELL_LENGTH)
                or self.line > number + 1
            ):
                limits.check_shape(1, len(row.cells))
                limits.check_cell_length(max(map(len, row.cells), default=0), number)
            yield row

    def _next_line(self) -> str:
        start = self.offset
        self.offset = self.text.find(b"\n", start) + 1 or len(self.text)
        limits.check_line_length(self.offset - start, self.line)
        line = self.text[start : self.offset].decode(errors="replace").rstrip("\r\n")
        if "\0" in line:
            raise PlumblineError(
                f"Line {self.line} holds binary data: the file is damaged or has another encoding."
            )
        self.line += 1
        return line

    def _unquoted(self, line: str) -> list[str]:
        if self.separator == SPACES:
            return line.split() if line.isascii() else re.findall(r"[^ \t]+", line)
        if self.separator == WIDE_SPACES:
            return re.split(r"[ \t]{2,}|\t", line.strip())
        return line.split(self.separator)

    def _quoted(self, number: int, line: str) -> Row:
        after_first, lines = self.offset, [line]

        def further() -> Iterator[str]:
            while self.offset < len(self.text) and not line.startswith("#"):
                lines.append(self._next_line())
                yield lines[-1] + "\n"

        source = chain([line + "\n"], further())
        try:
            cells = next(
                csv.reader(source, delimiter=self.separator, skipinitialspace=True, strict=True)
            )
            if len(lines) == 1 or not self._are_rows(lines):
                return Row(number, cells)
        except csv.Error:
            pass  # The line is read on its own below.
        self.offset, self.line = after_first, number + 1
        return self._alone(number, line)

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether lines that quotes join have as many cells, and a column of numbers in common."""
        rows = [self._alone(0, line).cells for line in lines if line.strip()]
        if len(rows) < 2 or len({len(cells) for cells in rows}) > 1 or len(rows[0]) < 2:
            return False
        return any(
            all(role(cell) is Role.VALUE for cell in column) for column in zip(*rows, strict=True)
        )

    def _alone(self, number: int, line: str) -> Row:
        """Quotes count where they enclose a whole cell, and are ordinary characters elsewhere."""
        spaced = self.separator in (SPACES, WIDE_SPACES)
        pattern, cells, loose = _cell_pattern(self.separator), [], False
        for match in pattern.finditer(line.strip(" \t") if spaced else line):
            if match["bare"] is None:
                cells.append(match["inside"].replace('""', '"').replace('\\"', '"'))
            else:
                cells.append(match["bare"])
                loose |= match["bare"].lstrip().startswith('"') and match["bare"].count('"') == 1
            if not match["gap"]:
                break
        return Row(number, cells, loose and not line.startswith("#"))


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    spaces = {SPACES: r"[ \t]+", WIDE_SPACES: r"[ \t]{2,}|\t"}
    gap = spaces.get(separator, re.escape(separator))
    opening = r"\n" if separator in spaces else gap  # There a quote starts the next cell.
    # An atomic group, since early Python 3.11 gets `*+` wrong after a group.
    inside = rf'(?>(?:""|\\"|[^"]|(?<!{opening})"(?! *(?:{gap}|$)))*)'
    return re.compile(rf'(?: *"(?P<inside>{inside})" *?|(?P<bare>.*?))(?P<gap>{gap}|$)')
