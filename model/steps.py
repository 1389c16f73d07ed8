"""The steps that prepare a table, as plain data."""

from dataclasses import dataclass

from model.table import Kind


@dataclass(frozen=True)
class SetKind:
    column: str
    kind: Kind


@dataclass(frozen=True)
class Filter:
    expression: str


@dataclass(frozen=True)
class ExcludeRows:
    row_numbers: tuple[int, ...]


Step = SetKind | Filter | ExcludeRows
