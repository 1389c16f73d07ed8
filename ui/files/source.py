"""A table together with where it came from and how it was read. Importing this is cheap."""

from dataclasses import dataclass, field

from model.table import Table


@dataclass(frozen=True)
class ReadOptions:
    """Plain data. None leaves the decision to the reader."""

    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    """The line that holds the names, from 1; 0 for none."""
    sheet: str | None = None


@dataclass(frozen=True)
class Reading:
    """Plain data: how a table was read."""

    asked: ReadOptions = field(default_factory=ReadOptions)
    decided: ReadOptions = field(default_factory=ReadOptions)
    summary: str = ""
    """A few words for the status line."""
    notes: tuple[str, ...] = ()
    """Sentences about the whole file. Those about one column are in `Column.notes`."""


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    table: Table
    reading: Reading = field(default_factory=Reading)
    path: str | None = None
    """The file that the user opened in this run. A project never stores or follows it."""
