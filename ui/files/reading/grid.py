"""Step 6: the cells below the names, by column. Each line of the file has a slot."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from model.arrays import Floats, Integers, Mask
from model.progress import checkpoint
from ui.files.reading import limits
from ui.files.reading.layout import Layout
from ui.files.reading.ragged import Ragged
from ui.files.reading.records import Row
from ui.files.reading.roles import is_empty
from ui.files.reading.shapes import factorise

_BATCH = 10_000


class Cells:
    """A slot holds a number that was plain enough to parse at once, or a code into `texts`."""

    def __init__(self, size: int) -> None:
        self.numbers: Floats | None = None
        self._numbers_end = 0
        self._spelled: list[slice | Integers] = []
        self.codes = np.zeros(size, np.int32)
        self.texts = [""]
        """Code 0 is no text. A text may be listed more than once."""

    def put_numbers(self, slots: slice | Integers, numbers: Floats) -> None:
        """From the top down, and then `end_numbers`."""
        if self.numbers is None:
            self.numbers = np.empty(len(self.codes))
        start, stop = (slots.start, slots.stop) if isinstance(slots, slice) else [slots[-1] + 1] * 2
        self.numbers[self._numbers_end : start] = np.nan
        self.numbers[slots], self._numbers_end = numbers, stop

    def end_numbers(self) -> None:
        if self.numbers is not None:
            self.numbers[self._numbers_end :] = np.nan

    def spelled(self) -> Integers:
        """The slots that hold text. In a column of plain numbers they are few."""
        found = [np.arange(s.start, s.stop) if isinstance(s, slice) else s for s in self._spelled]
        return np.sort(np.concatenate([np.empty(0, np.intp), *found]), kind="stable")

    def put_texts(self, slots: slice | Integers, codes: Integers, texts: Sequence[str]) -> None:
        self._spelled.append(slots)
        self.codes[slots] = np.add(codes, len(self.texts), dtype=np.int32)
        self.texts.extend(texts)

    def any_among(self, kept: Mask) -> bool:
        """Whether any of those slots holds something."""
        if self.numbers is not None and not np.isnan(self.numbers).all():
            return True
        return any(
            self.texts[code].strip() for code in np.flatnonzero(np.bincount(self.codes[kept]))
        )

    def release(self) -> None:
        """Frees the memory, once the column is made."""
        self.numbers, self.codes, self.texts = None, np.zeros(0, np.int32), [""]

    def text(self, slot: int) -> str:
        if self.codes[slot] or self.numbers is None or np.isnan(self.numbers[slot]):
            return str(self.texts[self.codes[slot]])
        return repr(float(self.numbers[slot])).removesuffix(".0")


class Grid:
    def __init__(self, layout: Layout, last_line: int, separator: str | None) -> None:
        size = last_line - layout.first_line + 1
        limits.check_shape(size, len(layout.labels))
        self.layout, self.separator = layout, separator
        self.columns = [Cells(size) for _ in layout.labels]
        self.ragged = Ragged(layout, separator)
        self.kept = np.zeros(size, np.bool_)
        """The slots that are rows of the table so far."""
        self.gaps = np.zeros(size, np.bool_)
        """The slots of empty lines."""
        self.parsed_with = "."
        """The decimal mark of `Cells.numbers`."""
        self.percent: set[int] = set()
        """The columns that a workbook shows as percentages."""

    def add_rows(self, rows: Iterable[Row]) -> None:
        rows = iter(rows)
        while batch := list(islice(rows, _BATCH)):
            checkpoint()
            even = []
            for row in batch:
                if is_empty(row.cells):
                    self.gaps[row.line - self.layout.first_line] = True
                elif cells := self.ragged.even(row):
                    even.append((row.line - self.layout.first_line, cells))
            slots = np.array([slot for slot, _ in even], np.intp)
            self.kept[slots] = True
            columns = zip(*(cells for _, cells in even), strict=True)
            for column, texts in zip(self.columns, columns, strict=False):
                column.put_texts(slots, *factorise(texts))

    def spell_out(self, places: list[int]) -> None:
        """Replaces the numbers of those columns by their text. Here all cells are text."""

    def row(self, slot: int) -> list[str]:
        return [column.text(slot) for column in self.columns]

    def lines(self, slots: Iterable[int]) -> list[int]:
        return [int(slot) + self.layout.first_line for slot in slots]
