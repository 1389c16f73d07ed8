"""Applies the steps to a table."""

from dataclasses import dataclass

from model.steps import Step
from model.table import Table


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    notes: tuple[str, ...] = ()
    """A sentence for each step that left rows out."""


def prepare(table: Table, steps: tuple[Step, ...]) -> Prepared:
    return Prepared(table)
