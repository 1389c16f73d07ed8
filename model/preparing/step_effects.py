"""What each step does to a table, and what it has to say about it."""

from dataclasses import replace

import numpy as np

from model.arrays import Integers, Mask
from model.errors import PlumblineError
from model.expression.evaluation import column_notes, evaluate, judge_rows
from model.expression.syntax import column_names, parse
from model.expression.values import Scope
from model.kinds import change_kind, guess_kind
from model.listing import quoted, rows_text
from model.preparing.fingerprint import fingerprint
from model.steps import (
    ActiveStep,
    Compute,
    CorrectCells,
    ExcludeRows,
    Filter,
    Rename,
    SaveFit,
    SetKind,
    SetLevels,
)
from model.table import MISSING_CODE, Column, Kind, Table, level_order, number_column

MAX_NAME_LENGTH = 500
MAX_NAMED_ROWS = 250_000
Effect = tuple[Table, list[str]]


def apply_step(table: Table, step: ActiveStep, source: Table) -> Effect:
    """`source` is the table before any step."""
    match step:
        case SetKind(name, kind):
            return table.with_column(change_kind(table[name], kind)), []
        case Filter(expression):
            return _filter(table, expression)
        case ExcludeRows():
            return _exclude(table, _locate(table, step, source)[0])
        case CorrectCells():
            return _correct(table, step, source)
        case Compute(name, expression):
            check_new_name(table, name)
            return table.with_column(replace(evaluate(expression, table), name=name)), []
        case Rename(old, name):
            column = table[old]
            check_new_name(table, name)
            columns = (
                replace(each, name=name) if each is column else each for each in table.columns
            )
            return replace(table, columns=tuple(columns)), []
        case SetLevels():
            return _set_levels(table, step)
        case SaveFit():
            return _save_fit(table, step), []


def check_new_name(table: Table, name: str) -> None:
    if not name.strip():
        raise PlumblineError("Give the column a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise PlumblineError(f"A column's name may have at most {MAX_NAME_LENGTH} characters.")
    if name in table:
        raise PlumblineError(f"There is already a column named “{name}”.")


def check_row_count(rows: int) -> None:
    if rows > MAX_NAMED_ROWS:
        raise PlumblineError(
            f"At most {MAX_NAMED_ROWS:,} rows can be picked one by one. Use a filter for more."
        )


def _kept(table: Table, keep: Mask) -> Table:
    positions = np.flatnonzero(keep)
    return table if len(positions) == len(table) else table.take(positions)


def _filter(table: Table, expression: str) -> Effect:
    scope = Scope(table)
    verdict = judge_rows(expression, scope)
    kept, notes = _kept(table, verdict.true), []
    if lost := len(table) - len(kept):
        unknown = 0 if verdict.unknown is None else np.count_nonzero(verdict.unknown)
        gaps = f", {unknown:,} of them for a missing value" if unknown else ""
        rows = "1 row" if lost == 1 else f"{lost:,} rows"
        notes.append(f"The filter {expression} left out {rows}{gaps}.")
    return kept, [*notes, *scope.notes, *column_notes(column_names(parse(expression)), table)]


def _locate(table: Table, step: ExcludeRows | CorrectCells, source: Table) -> tuple[Integers, Mask]:
    """The positions of the step's rows, and which of its rows are still in the table."""
    check_row_count(len(step.row_numbers))
    now = fingerprint(source, step.row_numbers)
    wanted = np.array(step.row_numbers, dtype=np.int64)
    if step.fingerprint not in ("", now):
        rows = rows_text(source, wanted - 1)
        raise PlumblineError(f"The data have changed since this step picked {rows}.")
    if table.numbered is None:
        return wanted - 1, np.ones(len(wanted), np.bool_)
    places = np.searchsorted(table.numbered, wanted)
    present = places < len(table)
    present[present] = table.numbered[places[present]] == wanted[present]
    return places[present], present


def _exclude(table: Table, positions: Integers) -> Effect:
    if not len(positions):
        return table, []
    keep = np.ones(len(table), np.bool_)
    keep[positions] = False
    return _kept(table, keep), [f"Excluded by hand: {rows_text(table, np.unique(positions))}."]


def _correct(table: Table, step: CorrectCells, source: Table) -> Effect:
    column = table.usable(step.column)
    if len(step.values) != len(step.row_numbers):
        raise PlumblineError("A correction needs one value for each row.")
    positions, present = _locate(table, step, source)
    values = [value for value, there in zip(step.values, present, strict=True) if there]
    if any(isinstance(value, str) == column.is_numeric for value in values if value is not None):
        holds = "numbers, not text" if column.is_numeric else "text, not numbers"
        raise PlumblineError(f"“{column.name}” holds {holds}.")
    if not values:
        return table, []
    if column.levels is None:
        cells = column.values.copy()
        cells[positions] = np.array(values, dtype=np.float64)
        column = column.with_values(cells)
    else:
        column = _with_texts(column, column.levels, positions, values)
    if column.kind is Kind.BINARY:
        column = replace(column, kind=guess_kind(column))
    note = f"Corrected by hand in “{column.name}”: {rows_text(table, positions)}."
    return table.with_column(column), [note]


def _with_texts(
    column: Column, levels: tuple[str, ...], positions: Integers, texts: list[float | str | None]
) -> Column:
    """A level that was only a typing slip goes, and a new one takes its place in the order."""
    codes = column.values.astype(np.int32)
    replaced = np.unique(codes[positions])
    codes[positions] = MISSING_CODE
    gone = {
        levels[code]
        for code in np.setdiff1d(replaced, codes[np.isin(codes, replaced)])
        if code >= 0
    }
    typed = {text for text in texts if isinstance(text, str)}
    gone -= typed
    added = level_order(typed.difference(levels))
    names = (*(level for level in levels if level not in gone), *added)
    if added and column.kind is not Kind.LABEL and levels == level_order(levels):
        names = level_order(names)
    code_of: dict[object, int] = {name: code for code, name in enumerate(names)}
    lookup = [code_of.get(level, MISSING_CODE) for level in (*levels, None)]
    codes = np.array(lookup, dtype=np.int32).take(codes)
    codes[positions] = [code_of.get(text, MISSING_CODE) for text in texts]
    return column.with_values(codes, levels=names)


def _set_levels(table: Table, step: SetLevels) -> Effect:
    column = table.usable(step.column)
    if column.levels is None:
        raise PlumblineError(f"“{column.name}” holds numbers, so it has no levels.")
    if len(step.old) != len(step.new) or not all(name.strip() for name in step.new):
        raise PlumblineError("Each level needs a name.")
    known = set(column.levels)
    names = {old: new for old, new in zip(step.old, step.new, strict=True) if old in known}
    if not names:
        raise PlumblineError(f"“{column.name}” has none of the levels that this step arranges.")
    notes = []
    if gone := [level for level in step.old if level not in known]:
        notes.append(f"“{column.name}” no longer has these levels: {quoted(gone)}.")
    if others := [level for level in column.levels if level not in names]:
        notes.append(f"These levels of “{column.name}” were put last: {quoted(others)}.")
    code_of = {name: code for code, name in enumerate(dict.fromkeys([*names.values(), *others]))}
    lookup = [*(code_of[names.get(level, level)] for level in column.levels), MISSING_CODE]
    kind = column.kind
    if kind in (Kind.BINARY, Kind.UNORDERED) and len(code_of) != len(known):
        kind = Kind.BINARY if len(code_of) == 2 else Kind.UNORDERED
    codes = np.array(lookup, dtype=np.int32).take(column.values)
    return table.with_column(column.with_values(codes, levels=tuple(code_of), kind=kind)), notes


def _save_fit(table: Table, step: SaveFit) -> Table:
    from model.regression.fit import fit_model

    fit = fit_model(table, step.specification)
    for name, values in ((step.fitted, fit.fitted), (step.residual, fit.residuals)):
        check_new_name(table, name)
        cells = np.full(len(table), np.nan)
        cells[fit.positions] = values
        note = f"“{name}” comes from the fit of {step.specification.formula}."
        table = table.with_column(replace(number_column(name, cells), notes=(note,)))
    return table
