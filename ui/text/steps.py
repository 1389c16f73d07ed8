"""A step in words."""

from model.listing import SHOWN, joined, quoted
from model.steps import (
    Compute,
    CorrectCells,
    ExcludeRows,
    Filter,
    Paused,
    Rename,
    SaveFit,
    SetKind,
    SetLevels,
    Step,
)


def step_text(step: Step) -> str:
    match step:
        case SetKind(column, kind):
            return f"Make “{column}” {kind}"
        case Filter(expression):
            return f"Keep rows where {expression}"
        case ExcludeRows(row_numbers):
            return f"Exclude {_rows(row_numbers)}"
        case CorrectCells(column, row_numbers):
            return f"Correct “{column}” in {_rows(row_numbers)}"
        case Compute(name, expression):
            return f"Compute “{name}” as {expression}"
        case Rename(column, name):
            return f"Rename “{column}” to “{name}”"
        case SetLevels(column, old, new):
            levels = list(dict.fromkeys(new))
            verb = "Merge" if len(levels) < len(old) else "Order" if old == new else "Rename"
            return f"{verb} the levels of “{column}” as {quoted(levels)}"
        case SaveFit(specification, fitted, residual):
            return f"Save “{fitted}” and “{residual}” from {specification.formula}"
        case Paused(inner):
            return f"Not applied: {step_text(inner)}"


def _rows(numbers: tuple[int, ...]) -> str:
    listed = joined([str(number) for number in numbers[:SHOWN]], len(numbers))
    return f"row {listed}" if len(numbers) == 1 else f"rows {listed}"
