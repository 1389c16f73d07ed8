"""The immutable table that every analysis starts from."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from heapq import merge
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Integers, Mask
from model.errors import PlumblineError

MISSING_CODE = -1
SORTED_AT_ONCE = 20_000
"""Python lets no other thread run during a sort, so many levels are sorted in runs and merged."""


class Kind(StrEnum):
    CONTINUOUS = "continuous"
    BINARY = "binary"
    UNORDERED = "unordered category"
    ORDERED = "ordered category"
    DATE = "date"
    LABEL = "label"


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers (float64, NaN if missing) or, with `levels`, text as integer codes (-1 if missing).

    Dates are days since 1970-01-01. A binary column may be either numbers or text.
    Columns compare by identity, so "did it change?" costs nothing.
    """

    name: str
    kind: Kind
    stored: NDArray[Any]
    levels: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()
    """Guesses made and cells left out in reading it; every fit that uses it repeats them."""
    refusal: str = ""
    """Why it can't be used yet, such as dates whose day and month can't be told apart."""
    picked: Integers | None = None
    """The positions in `stored` that a filter kept. They are copied only when `values` is read."""

    def __post_init__(self) -> None:
        self.stored.flags.writeable = False

    def __len__(self) -> int:
        return len(self.stored if self.picked is None else self.picked)

    @cached_property
    def values(self) -> NDArray[Any]:
        if self.picked is None:
            return self.stored
        values = self.stored[self.picked]
        values.flags.writeable = False
        return values

    @property
    def is_numeric(self) -> bool:
        return self.levels is None

    @property
    def missing(self) -> Mask:
        mask: Mask = np.isnan(self.values) if self.is_numeric else self.values == MISSING_CODE
        return mask

    def cell(self, position: int) -> float | str | None:
        value = self.stored[position if self.picked is None else self.picked[position]]
        if self.levels is None:
            return None if np.isnan(value) else float(value)
        return None if value == MISSING_CODE else self.levels[value]

    def take(self, positions: Integers) -> "Column":
        return replace(self, picked=positions if self.picked is None else self.picked[positions])

    def with_values(self, values: NDArray[Any], **changes: Any) -> "Column":
        return replace(self, stored=values, picked=None, **changes)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of equal length. A *position* indexes this table; a *row number* is for life."""

    columns: tuple[Column, ...]
    numbered: Integers | None = None
    """Ascending row numbers, or None for 1, 2, 3, …"""

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Column:
        if name not in self:
            raise PlumblineError(f"There is no column named “{name}”.{self.suggestion(name)}")
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    def suggestion(self, name: str) -> str:
        """A sentence that offers the nearest column, with a leading space, or nothing."""
        folded = {known.casefold(): known for known in self.names}
        near = get_close_matches(name.casefold(), folded, n=1)
        return f" Did you mean “{folded[near[0]]}”?" if near else ""

    def usable(self, name: str) -> Column:
        """The column, for computing with; raises its refusal if it has one."""
        column = self[name]
        if column.refusal:
            raise PlumblineError(column.refusal)
        return column

    def row_numbers(self, positions: Integers | None = None) -> Integers:
        if positions is None:
            return np.arange(1, len(self) + 1) if self.numbered is None else self.numbered
        return positions + 1 if self.numbered is None else self.numbered[positions]

    def take(self, positions: Integers) -> "Table":
        """The rows at ascending `positions`, keeping their numbers. No cell is copied."""
        composed: dict[int, Integers] = {}

        def taken(column: Column) -> Column:
            if id(column.picked) not in composed:  # Columns filtered together share one index.
                index = positions if column.picked is None else column.picked[positions]
                composed[id(column.picked)] = index
            return replace(column, picked=composed[id(column.picked)])

        return Table(tuple(map(taken, self.columns)), self.row_numbers(positions))

    def with_column(self, column: Column) -> "Table":
        """Replaces the column of that name, or adds it at the end."""
        return replace(self, columns=tuple({**self._by_name, column.name: column}.values()))


def level_order(levels: Iterable[str]) -> tuple[str, ...]:
    """Alphabetical ignoring case, lower case first on a tie, as R sorts in an English locale."""
    texts, ordered = list(levels), []
    starts = range(0, len(texts), SORTED_AT_ONCE)
    runs = [sorted(texts[start : start + SORTED_AT_ONCE], key=str.casefold) for start in starts]
    for _, group in groupby(merge(*runs, key=str.casefold), str.casefold):
        tied = list(group)
        ordered += sorted(sorted(tied), key=str.swapcase) if len(tied) > 1 else tied
    return tuple(ordered)


def place_in_order(level: str, ordered: Sequence[str]) -> int | None:
    """Among levels that are in `level_order`, without looking at them all."""

    def key(text: str) -> tuple[str, str]:
        return text.casefold(), text.swapcase()

    at = bisect_left(ordered, key(level), key=key)
    return at if level in ordered[at : at + 1] else None


def number_column(name: str, values: Iterable[float], kind: Kind = Kind.CONTINUOUS) -> Column:
    source = values if isinstance(values, np.ndarray) else list(values)
    return Column(name, kind, np.asarray(source, dtype=np.float64).view())


def text_column(name: str, cells: Iterable[str | None], kind: Kind = Kind.UNORDERED) -> Column:
    cells = list(cells)
    levels = level_order({cell for cell in cells if cell is not None})
    codes = {None: MISSING_CODE} | {level: code for code, level in enumerate(levels)}
    return Column(name, kind, np.array([codes[cell] for cell in cells], dtype=np.int32), levels)
