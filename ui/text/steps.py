"""A step in words."""

from model.listing import SHOWN, joined, quoted
from model.preparing.conditions import Test, condition_of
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
from ui.text.numbers import number

WORDS = {
    Test.AMONG: "is one of",
    Test.ABOVE: "is above",
    Test.AT_LEAST: "is at least",
    Test.BELOW: "is below",
    Test.AT_MOST: "is at most",
    Test.BETWEEN: "is between",
    Test.EQUAL: "is",
    Test.UNEQUAL: "is not",
    Test.PRESENT: "is not missing",
    Test.MISSING: "is missing",
}
DATE_WORDS = WORDS | {
    Test.ABOVE: "is after",
    Test.AT_LEAST: "is on or after",
    Test.BELOW: "is before",
    Test.AT_MOST: "is on or before",
}


def step_text(step: Step) -> str:
    match step:
        case SetKind(column, kind):
            return f"Make “{column}” {kind}"
        case Filter(expression):
            return f"Keep rows where {_condition_text(expression)}"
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


def _condition_text(expression: str) -> str:
    """In the filter builder's words, if it could have made it."""
    if not (condition := condition_of(expression)):
        return expression
    values = [
        f"“{value}”" if isinstance(value, str) else number(value, 15, grouped=False)
        for value in condition.values
    ]
    joint = " and " if condition.test is Test.BETWEEN else ", "
    # The builder offers an order only for numbers and dates, and writes a date as text.
    words = DATE_WORDS if any(isinstance(value, str) for value in condition.values) else WORDS
    return f"“{condition.column}” {words[condition.test]} {joint.join(values)}".rstrip()


def _rows(numbers: tuple[int, ...]) -> str:
    listed = joined([str(number) for number in numbers[:SHOWN]], len(numbers))
    return f"row {listed}" if len(numbers) == 1 else f"rows {listed}"
