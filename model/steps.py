"""The steps that prepare a table, as plain data. Each sees the table that the one before left."""

from dataclasses import dataclass

from model.specification import Specification
from model.table import Kind


@dataclass(frozen=True)
class SetKind:
    column: str
    kind: Kind


@dataclass(frozen=True)
class Filter:
    """Keeps the rows for which the expression is true. As in R's subset(), NA is not true."""

    expression: str


@dataclass(frozen=True)
class ExcludeRows:
    """Made by `model.step_editing.with_exclusion`. Rows that are already left out stay so."""

    row_numbers: tuple[int, ...]
    fingerprint: str = ""
    """Of those rows in the source when the step was made; empty to take them on trust."""


@dataclass(frozen=True)
class CorrectCells:
    """A value for each row number: a number (days, for a date), a level, or None for missing."""

    column: str
    row_numbers: tuple[int, ...]
    values: tuple[float | str | None, ...]
    fingerprint: str = ""


@dataclass(frozen=True)
class Compute:
    """Adds a column. Where the expression has no finite value, it is missing."""

    name: str
    expression: str


@dataclass(frozen=True)
class Rename:
    column: str
    name: str


@dataclass(frozen=True)
class SetLevels:
    """R's factor(x, levels = old, labels = new): a name that `new` repeats merges its levels.

    Levels that `old` doesn't list keep their names and come last.
    """

    column: str
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True)
class SaveFit:
    """Fits the model and adds two columns, which are missing in the rows that it left out."""

    specification: Specification
    fitted: str
    residual: str


ActiveStep = SetKind | Filter | ExcludeRows | CorrectCells | Compute | Rename | SetLevels | SaveFit


@dataclass(frozen=True)
class Paused:
    """A step that is listed but not applied."""

    step: ActiveStep
    reason: str = ""
    """Why it no longer suits the data; empty if the user switched it off."""


Step = ActiveStep | Paused


def unpaused(step: Step) -> ActiveStep:
    return step.step if isinstance(step, Paused) else step
