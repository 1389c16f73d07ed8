"""Adds, changes and removes steps, so that the later steps and the choices still make sense."""

from collections.abc import Mapping
from dataclasses import replace

from model.analysis import Analysis
from model.arrays import Integers
from model.errors import PlumblineError
from model.expression.syntax import Binary, Constant, column_names, parse, quote_name, walk
from model.expression.tokens import MAX_LENGTH
from model.preparing.fingerprint import fingerprint
from model.preparing.renaming import Renaming
from model.preparing.step_effects import check_row_count
from model.specification import Specification
from model.steps import (
    ActiveStep,
    Compute,
    CorrectCells,
    ExcludeRows,
    Rename,
    SaveFit,
    SetLevels,
    Step,
)
from model.table import Table

Cell = float | str | None


def with_step(analysis: Analysis, index: int, step: Step | None) -> Analysis:
    """Replaces the step at `index`, or removes it for None. One past the end adds a step."""
    steps = analysis.steps
    old = steps[index] if index < len(steps) else None
    placed = () if step is None else (step,)
    analysis = replace(analysis, steps=(*steps[:index], *placed, *steps[index + 1 :]))
    for before, after in _names(old, step):
        if before != after:
            analysis = Renaming(before, after).onwards(analysis, index + len(placed))
    return _follow_levels(analysis, step) if isinstance(step, SetLevels) else analysis


def appended(analysis: Analysis, step: Step) -> Analysis:
    return with_step(analysis, len(analysis.steps), step)


def _names(old: Step | None, new: Step | None) -> list[tuple[str, str]]:
    """What a column is called after the step, as it was and as it will be."""
    match old, new:
        case (Rename(name=was), Rename(name=now)) | (Compute(was), Compute(now)):
            return [(was, now)]
        case SaveFit(), SaveFit():
            return [(old.fitted, new.fitted), (old.residual, new.residual)]
        case Rename(column, name), _:
            return [(name, column)]
        case _, Rename(column, name):
            return [(column, name)]
    return []


def _follow_levels(analysis: Analysis, step: SetLevels) -> Analysis:
    names: dict[float | str, str] = dict(zip(step.old, step.new, strict=False))
    settings = tuple(
        replace(each, value=names.get(each.value, each.value))
        if each.column == step.column
        else each
        for each in analysis.model.settings
    )
    return replace(analysis, model=replace(analysis.model, settings=settings))


def stamped(step: ActiveStep, source: Table) -> ActiveStep:
    """The step, vouching for its rows as the source has them now."""
    if isinstance(step, ExcludeRows | CorrectCells):
        return replace(step, fingerprint=fingerprint(source, step.row_numbers))
    return step


def with_exclusion(analysis: Analysis, source: Table, row_numbers: Integers) -> Analysis:
    check_row_count(len(row_numbers))
    return appended(analysis, stamped(ExcludeRows(tuple(row_numbers.tolist())), source))


def source_name(steps: tuple[Step, ...], name: str) -> str:
    """What the source calls a column of the prepared table. Raises for a computed one."""
    shown = name
    for step in reversed(steps):
        if isinstance(step, Rename) and step.name == name:
            name = step.column
        elif (isinstance(step, Compute) and step.name == name) or (
            isinstance(step, SaveFit) and name in (step.fitted, step.residual)
        ):
            raise PlumblineError(
                f"“{shown}” is computed. Change its step, or correct the cells that it comes from."
            )
    return name


def with_corrections(
    analysis: Analysis, source: Table, column: str, cells: Mapping[int, Cell]
) -> Analysis:
    """`cells` go by row number. Corrections come first, so that all other steps see them."""
    steps, merged, index = list(analysis.steps), dict(cells), 0
    for step in analysis.steps:
        if not isinstance(step, CorrectCells):
            break
        if step.column == column:
            merged = dict(zip(step.row_numbers, step.values, strict=False)) | merged
            del steps[index]
            break
        index += 1
    original = source[column]
    rows = tuple(row for row in sorted(merged) if merged[row] != original.cell(row - 1))
    if rows:
        made = CorrectCells(column, rows, tuple(merged[row] for row in rows))
        steps.insert(index, stamped(made, source))
    return replace(analysis, steps=tuple(steps))


def free_name(table: Table, wanted: str) -> str:
    numbered = (f"{wanted}_{number}" for number in range(2, len(table.columns) + 3))
    return next(name for name in (wanted, *numbered) if name not in table)


def with_pinned_terms(analysis: Analysis, table: Table) -> Analysis:
    """Spells out each model's “.”, which would otherwise take in a column made from y."""

    def pinned(model: Specification) -> Specification:
        try:
            node = parse(model.formula)
        except PlumblineError:
            return model
        if not isinstance(node, Binary):
            return model
        others = [quote_name(name) for name in table.names if name not in column_names(node.left)]
        text, terms = model.formula, " + ".join(others) or "1"
        dots = [part.position for part, _ in walk(node.right) if part == Constant(".")]
        for at in sorted(dots, reverse=True):
            text = (
                text[:at]
                + (terms if node.right == Constant(".") else f"({terms})")
                + text[at + 1 :]
            )
        return replace(model, formula=text) if len(text) <= MAX_LENGTH else model

    choices = analysis.model
    current = choices.specification and pinned(choices.specification)
    kept = tuple(map(pinned, choices.kept))
    return replace(analysis, model=replace(choices, specification=current, kept=kept))
