"""A table as entries of a project's archive: a list of columns, and each one's bytes."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from model.progress import checkpoint
from model.table import MISSING_CODE, Column, Kind, Table
from ui.files.plain_data import ShapeError
from ui.files.reading.limits import check_shape

BLOCK_BYTES = 1 << 20
LEVELS_PER_LINE = 2_000
Chunk = bytes | memoryview


@dataclass(frozen=True)
class Heading:
    name: str
    kind: Kind
    levels: int | None = None
    """How many; None for numbers."""
    notes: tuple[str, ...] = ()
    refusal: str = ""

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype("<f8" if self.levels is None else "<i1" if self.levels < 128 else "<i4")


@dataclass(frozen=True)
class Layout:
    rows: int
    columns: tuple[Heading, ...]

    def __post_init__(self) -> None:
        check_shape(self.rows, len(self.columns))
        if len({heading.name for heading in self.columns} - {""}) != len(self.columns):
            raise ShapeError("its columns don't each have a name of their own")
        for heading in self.columns:
            is_text, kind = heading.levels is not None, heading.kind
            if kind is not Kind.BINARY and is_text == (kind in (Kind.CONTINUOUS, Kind.DATE)):
                raise ShapeError(f"“{heading.name}” doesn't hold what its type says")


def layout_of(table: Table) -> Layout:
    headings = (
        Heading(c.name, c.kind, None if c.levels is None else len(c.levels), c.notes, c.refusal)
        for c in table.columns
    )
    return Layout(len(table), tuple(headings))


def table_entries(table: Table, layout: Layout) -> Iterator[tuple[str, list[Chunk]]]:
    """Each entry's name and bytes. Numbers are not copied."""
    for index, (column, heading) in enumerate(zip(table.columns, layout.columns, strict=True)):
        cells = np.ascontiguousarray(column.values, heading.dtype).view(np.uint8).data
        blocks = range(0, len(cells), BLOCK_BYTES)
        yield f"columns/{index}", [cells[start : start + BLOCK_BYTES] for start in blocks]
        if column.levels is not None:
            # In short lines, since the window stands still while `json` works on one.
            starts = range(0, len(column.levels), LEVELS_PER_LINE)
            lines = (column.levels[start : start + LEVELS_PER_LINE] for start in starts)
            texts = (json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
            yield f"levels/{index}", [text.encode("utf-8", "replace") for text in texts]


def read_table(archive: ZipFile, layout: Layout) -> Table:
    columns = []
    for index, heading in enumerate(layout.columns):
        checkpoint(index / len(layout.columns))
        is_text = heading.levels is not None
        cells, levels = _cells(archive, f"columns/{index}", heading, layout.rows), None
        if is_text:
            levels = _levels(archive, f"levels/{index}", heading)
            if len(cells) and not MISSING_CODE <= cells.min() <= cells.max() < len(levels):
                raise ShapeError(f"“{heading.name}” has cells that are none of its levels")
        cells = cells.astype(np.int32 if is_text else np.float64, copy=False)
        columns.append(
            Column(heading.name, heading.kind, cells, levels, heading.notes, heading.refusal)
        )
    return Table(tuple(columns))


def _cells(archive: ZipFile, name: str, heading: Heading, rows: int) -> NDArray[Any]:
    wrong = ShapeError(f"“{heading.name}” doesn't have {rows:,} rows")
    if archive.getinfo(name).file_size != rows * heading.dtype.itemsize:
        raise wrong
    cells = np.empty(rows, heading.dtype)
    room = cells.view(np.uint8).data
    with archive.open(name) as stream:
        for start in range(0, len(room), BLOCK_BYTES):
            checkpoint()
            block = stream.read(BLOCK_BYTES)
            if len(block) != min(BLOCK_BYTES, len(room) - start):
                raise wrong
            room[start : start + len(block)] = block
    return cells


def _levels(archive: ZipFile, name: str, heading: Heading) -> tuple[str, ...]:
    levels: list[str] = []
    distinct: set[str] = set()
    wrong = ShapeError(f"the levels of “{heading.name}” are not as listed")
    with archive.open(name) as stream:
        for line in BytesIO(stream.read(archive.getinfo(name).file_size)):
            checkpoint()
            if not isinstance(texts := json.loads(line), list) or set(map(type, texts)) != {str}:
                raise wrong
            "".join(texts).encode()  # Raises for half of a surrogate pair.
            levels += texts
            distinct.update(texts)
            if len(distinct) != len(levels):
                raise wrong
    if len(levels) != heading.levels:
        raise wrong
    return tuple(levels)
