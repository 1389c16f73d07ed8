"""The computed columns that take one click."""

from dataclasses import dataclass

from model.expression.syntax import quote_name
from model.preparing.step_editing import free_name
from model.steps import Compute
from model.table import Column, Kind, Table


@dataclass(frozen=True)
class Transform:
    title: str
    name: str
    expression: str
    takes_dates: bool = True
    gives_numbers: bool = True

    def suits(self, column: Column) -> bool:
        return column.is_numeric and (self.takes_dates or column.kind is not Kind.DATE)

    def step(self, table: Table, column: str) -> Compute:
        name = free_name(table, self.name.format(column))
        return Compute(name, self.expression.format(quote_name(column)))


TRANSFORMS = (
    Transform("Log", "log_{0}", "log({0})", takes_dates=False),
    Transform("Centre", "{0}_centred", "{0} - mean({0})"),
    Transform("Standardise", "{0}_z", "scale({0})"),
    Transform("Bin", "{0}_bin", "cut({0}, 5)", gives_numbers=False),
)
