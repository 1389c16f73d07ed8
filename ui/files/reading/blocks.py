"""The fast path for large text: pandas parses blocks of lines, several at a time.

pandas pads short rows and joins rows at a stray quote without a word. So its result is used only
for a block that gave the same full rows as `Records` would, and any other is read row by row.
"""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from itertools import accumulate
from typing import Any, NamedTuple, cast

import numpy as np

from model.arrays import Floats, Integers
from model.progress import checkpoint
from ui.files.reading import limits
from ui.files.reading.grid import Grid
from ui.files.reading.layout import Layout
from ui.files.reading.numbers import MARKS, read_numbers
from ui.files.reading.records import NO_SEPARATOR, SPACES, WIDE_SPACES, Records
from ui.files.reading.roles import is_empty
from ui.files.reading.shapes import by_shape

BLOCK_BYTES = 2_000_000
SMALL_BYTES = 60_000
"""An odd block is cut into parts of this size, so that one odd line slows little else."""
EDGE_BYTES = 4_000
"""The first and last lines are always read row by row: footers are there."""
WORTH_PANDAS_BYTES = 600_000
"""Less than this is read before pandas could be imported."""

Texts = tuple[Integers, list[str]]


class Block(NamedTuple):
    start: int
    end: int
    line: int
    lines: int


class TextGrid(Grid):
    def __init__(self, text: bytes, offset: int, layout: Layout, separator: str) -> None:
        self._text, self._separator = text, separator
        self._fast: list[Block] = []
        # Each column of a block has a fixed cost, so wide tables take larger blocks.
        self._scale = 1 + len(layout.labels) // 250
        first = self._line_end(offset + EDGE_BYTES)
        last = max(first, text.rfind(b"\n", 0, max(0, len(text) - EDGE_BYTES)) + 1)
        self._blocks: list[Block] = []
        line = layout.first_line
        for start, end in ((offset, first), (first, last), (last, len(text))):
            self._blocks += self._cut(start, end, line, BLOCK_BYTES * self._scale)
            line = self._blocks[-1].line + self._blocks[-1].lines
        super().__init__(layout, line - 1, separator)
        self._records = Records(text, separator, offset, layout.first_line)
        self._types: dict[int, str] = {}

    def fill(self, decimal: str | None) -> None:
        size = len(self._text)
        plain = self._separator.isascii() and self._separator not in (WIDE_SPACES, NO_SEPARATOR)
        if plain and size > WORTH_PANDAS_BYTES:
            self._choose_types(decimal)
            self.add_rows(self._records.until(self._blocks[0].end))
            self._read(self._blocks[1:-1], cut_again=True)
        self.add_rows(self._records.until(size))
        for cells in self.columns:
            cells.end_numbers()

    def spell_out(self, places: list[int]) -> None:
        types = self._types | dict.fromkeys(places, "object")
        for block, columns in self._parse_all(self._fast, types):
            for place in places:
                cells = self.columns[place]
                if columns and not cells.codes[block.line - self.layout.first_line]:
                    cells.put_texts(self._slots(block, columns), *cast(Texts, columns[place]))
        for place in places:
            self.columns[place].numbers = None

    def _choose_types(self, decimal: str | None) -> None:
        """Text is read as text from the start, and as a category if its cells repeat."""
        profile = self.layout.profile
        columns = [list(column) for column in zip(*profile.rows, strict=True)]
        sample = [cell for at in sorted(profile.numeric)[:50] for cell in columns[at]]
        under = read_numbers(by_shape(sample), len(sample)).under
        likely = max(MARKS, key=lambda mark: np.count_nonzero(~np.isnan(under[mark])))
        mark = decimal or likely
        self.parsed_with = "." if mark == self._separator else mark
        for at in set(profile.used) - profile.numeric:
            repeats = 2 * len(set(columns[at])) < len(columns[at])
            self._types[at] = "category" if repeats else "object"

    def _read(self, blocks: list[Block], *, cut_again: bool) -> None:
        for block, columns in self._parse_all(blocks, self._types):
            checkpoint(block.start / len(self._text))
            # A quoted cell in the block before may have run on into this one.
            if columns and self._records.offset == block.start:
                self._put(block, columns)
                self._records.offset, self._records.line = block.end, block.line + block.lines
            elif cut_again:
                parts = self._cut(block.start, block.end, block.line, SMALL_BYTES * self._scale)
                self._read(parts, cut_again=False)
            else:
                self.add_rows(self._records.until(block.end))

    def _parse_all(
        self, blocks: list[Block], types: dict[int, str]
    ) -> Iterator[tuple[Block, list[Floats | Texts] | None]]:
        import pandas  # noqa: F401  Once, before the threads want it.

        workers = min(os.cpu_count() or 1, 8)
        waiting: deque[tuple[Block, Future[list[Floats | Texts] | None]]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for block in blocks:
                waiting.append((block, pool.submit(self._parse, block, types)))
                if len(waiting) > workers:
                    checkpoint()
                    yield waiting[0][0], waiting.popleft()[1].result()
            for block, future in waiting:
                yield block, future.result()

    def _parse(self, block: Block, types: dict[int, str]) -> list[Floats | Texts] | None:
        import pandas as pd

        data, width = self._text[block.start : block.end], len(self.columns)
        long_line = len(data) > 2 * BLOCK_BYTES * self._scale
        if long_line or b"\0" in data or (b"\\" in data and b'\\"' in data):
            return None
        blanks: dict[Any, list[str]] = {at: ["", "NA"] for at in range(width) if at not in types}
        try:
            frame = pd.read_csv(
                BytesIO(data),
                sep=r"\s+" if self._separator == SPACES else self._separator,
                decimal=self.parsed_with,
                header=None,
                dtype=types,
                keep_default_na=False,
                na_values=blanks,
                skip_blank_lines=False,
                skipinitialspace=b" " in data,  # pandas is faster without.
                low_memory=False,
                encoding_errors="replace",
            )
        except (ValueError, OverflowError):
            return None
        rows = len(frame)
        if frame.shape[1] != width or (rows != block.lines and not self._joins_alike(block, rows)):
            return None
        columns = [_cells(series) for _, series in frame.items()]
        if odd := [at for at, column in enumerate(columns) if column is None]:
            return self._parse(block, types | dict.fromkeys(odd, "object"))
        cells = [column for column in columns if column is not None]
        return cells if self._is_even(data, cells, rows) else None

    def _row_ends(self, block: Block) -> tuple[Integers, Integers]:
        """For each line end outside quotes, the lines and the bytes of the block up to it."""
        codes = np.frombuffer(self._text, np.uint8, block.end - block.start, block.start)
        ends = np.flatnonzero(codes == ord("\n"))
        outside = np.flatnonzero(np.searchsorted(np.flatnonzero(codes == ord('"')), ends) % 2 == 0)
        return np.append(0, outside + 1), np.append(0, ends[outside] + 1)

    def _joins_alike(self, block: Block, rows: int) -> bool:
        """Whether pandas joined just the lines that quotes join in reading row by row."""
        lines, offsets = self._row_ends(block)
        if len(lines) != rows + 1 or lines[-1] != block.lines:
            return False
        for at in np.flatnonzero(np.diff(lines) > 1).tolist():
            text = self._text[block.start + offsets[at] : block.start + offsets[at + 1]]
            records = Records(text, self._separator, line=block.line + int(lines[at]))
            if len(list(records.until(len(text)))) != 1:
                return False
        return True

    def _is_even(self, data: bytes, columns: list[Floats | Texts], lines: int) -> bool:
        """A short row ends in a blank. Where any row does, the separators are counted."""
        for column in columns:
            if isinstance(column, tuple) and max(map(len, column[1])) > limits.MAX_CELL_LENGTH:
                return False
        last = columns[-1]
        if not ("" in last[1] if isinstance(last, tuple) else np.isnan(last).any()):
            return True
        codes = np.frombuffer(data, np.uint8)
        if self._separator == SPACES:
            gaps = codes <= ord(" ")
            separators = np.append(False, gaps[1:] & ~gaps[:-1])
            lines_worth = len(columns)
        else:
            separators, lines_worth = codes == ord(self._separator), len(columns) - 1
        if b'"' in data:
            separators &= ~np.logical_xor.accumulate(codes == ord('"'))
        return int(np.count_nonzero(separators)) == lines * lines_worth

    def _put(self, block: Block, columns: list[Floats | Texts]) -> None:
        slots = self._slots(block, columns)
        blank = np.arange(_length(columns[0]))
        for cells, column in zip(self.columns, columns, strict=True):
            if isinstance(column, tuple):
                cells.put_texts(slots, *column)
            else:
                cells.put_numbers(slots, column)
                blank = blank[np.isnan(column if len(blank) == len(column) else column[blank])]
        for column in columns:
            if isinstance(column, tuple) and len(blank):
                empty = np.array([is_empty([text]) for text in column[1]])
                blank = blank[empty[column[0][blank]]]
        self.kept[slots] = True
        if len(blank):  # A row of NA is a row, and only its line tells it from an empty one.
            lines = self._text[block.start : block.end].split(b"\n")
            starts = list(accumulate((len(line) + 1 for line in lines), initial=block.start))
            first = block.line - self.layout.first_line
            for at in (blank if isinstance(slots, slice) else slots[blank] - first).tolist():
                rows = Records(self._text, self._separator, starts[at]).until(starts[at] + 1)
                if all(is_empty(row.cells) for row in rows):
                    self.kept[first + at], self.gaps[first + at] = False, True
        self._fast.append(block)

    def _slots(self, block: Block, columns: list[Floats | Texts]) -> slice | Integers:
        first = block.line - self.layout.first_line
        if _length(columns[0]) == block.lines:
            return slice(first, first + block.lines)
        return first + self._row_ends(block)[0][:-1]

    def _line_end(self, offset: int) -> int:
        return self._text.find(b"\n", max(offset, 0)) + 1 or len(self._text)

    def _cut(self, start: int, end: int, line: int, size: int) -> list[Block]:
        blocks = []
        while start < end:
            stop = min(end, self._line_end(start + size))
            codes = np.frombuffer(self._text, np.uint8, stop - start, start)
            lines = int(np.count_nonzero(codes[:-1] == ord("\n"))) + 1
            blocks.append(Block(start, stop, line, lines))
            start, line = stop, line + lines
        return blocks


def _length(column: Floats | Texts) -> int:
    return len(column[0] if isinstance(column, tuple) else column)


def _cells(series: Any) -> Floats | Texts | None:
    """None where pandas made something of the text that loses its spelling, such as True."""
    if series.dtype == "category":
        levels = series.array.categories.tolist()
        return (series.array.codes, levels) if set(map(type, levels)) == {str} else None
    values = series.to_numpy()
    if values.dtype.kind in "fi":
        numbers: Floats = values.astype(np.float64, copy=False)
        return numbers
    texts = values.tolist()
    return (np.arange(len(texts)), texts) if set(map(type, texts)) == {str} else None
