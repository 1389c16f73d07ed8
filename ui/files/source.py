"""A table together with where it came from and how it was read. Importing this is cheap."""

from dataclasses import dataclass, field

from model.table import Table

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".prn")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
R_SUFFIXES = (".rds", ".rdata", ".rda")
DATA_SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES, ".dta", *R_SUFFIXES, ".RData")
"""What the Open dialog lists. A file with any other ending is read as text."""


@dataclass(frozen=True)
class ReadOptions:
    """Plain data. None leaves the decision to the reader."""

    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    """The line that holds the names, from 1; 0 for none."""
    sheet: str | None = None
    """A workbook's sheet, or a data frame in an .RData file."""
    day_first: bool | None = None
    """How to read dates such as 01/02/2024."""
    keep_totals: bool = False
    keep_na: tuple[str, ...] = ()
    """Text columns in which a bare NA is a level."""


@dataclass(frozen=True)
class Reading:
    """Plain data: how a table was read."""

    asked: ReadOptions = field(default_factory=ReadOptions)
    decided: ReadOptions = field(default_factory=ReadOptions)
    summary: str = ""
    """A few words for the status line."""
    notes: tuple[str, ...] = ()
    """Sentences about the whole file. Those about one column are in `Column.notes`."""
    sheets: tuple[str, ...] = ()
    has_totals: bool = False
    """Whether a totals row was found, be it left out or kept."""
    na_columns: tuple[str, ...] = ()
    """Text columns with a bare NA, be it missing or kept."""
    unclear_dates: tuple[str, ...] = ()
    """Columns whose cells don't show whether the day or the month comes first."""


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    table: Table
    reading: Reading = field(default_factory=Reading)
    path: str | None = None
    """The file that the user opened in this run. A project never stores or follows it."""
    pasted: str | None = None
    """The text, where the table came from a paste small enough to keep for reading again."""
