"""Rows of a table in words."""

from collections.abc import Iterable

from model.table import Kind, Table
from ui.text.numbers import cell_text

LONGEST = 60


def shortened(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def abridged(name: str, longest: int) -> str:
    """Cut in the middle, since long names often begin alike and end in their unit."""
    tail = longest // 3
    return name if len(name) <= longest else f"{name[: longest - tail - 1]}…{name[-tail:]}"


def describe_row(table: Table, position: int, names: Iterable[str]) -> list[str]:
    """The row's number and label, then a line for each named column."""
    number = position + 1 if table.numbered is None else table.numbered[position]
    labels = [column for column in table.columns if column.kind is Kind.LABEL][:1]
    named = "".join(f": {shortened(cell_text(column, position))}" for column in labels)
    return [f"Row {number:,}{named}"] + [
        f"{shortened(name)} = {shortened(cell_text(table[name], position)) or 'missing'}"
        for name in dict.fromkeys(names)
        if name in table
    ]
