"""Decides which rows a fit uses, and says why each of the others is left out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Integers, Mask
from model.errors import PlumblineError
from model.expression.evaluation import column_notes, judge_rows, value_of
from model.expression.syntax import column_names, deparse, parse, pointing_into
from model.expression.values import Categories, Fault, Scope, as_numbers, named, surely_finite
from model.listing import quoted, rows_text
from model.regression.design import Design, Rows
from model.regression.double_length import Pair, as_written
from model.regression.formula import Formula, parse_formula
from model.regression.variables import Variable, learn_variable, rounding_error
from model.specification import Specification
from model.table import Kind, Table

MAX_WORK = 2e12
"""Rows × coefficients², which is what a fit costs."""
_LARGEST = 1e100
_GLANCE = 4096
_ID_SHARE, _ID_ROWS = 0.9, 20


@dataclass(frozen=True, eq=False)
class Frame:
    """The numbers of the rows used."""

    design: Design
    response: Variable
    table: Table
    """The whole table that was given."""
    used: Integers | None
    """Positions in it, or None for all."""
    unobserved: Integers
    """Positions of the rows that lack only y."""
    values: dict[str, NDArray[Any]]
    y: Floats
    weights: Floats | None
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def rows(self) -> Table:
        return self.table if self.used is None else self.table.take(self.used)

    def block(self, rows: Rows, centres: Floats | None = None) -> Floats:
        """The design's block, with y as one more row, less any `centres`."""
        y, centres = self.y[rows], np.zeros(self.design.width + 1) if centres is None else centres
        out = np.empty((self.design.width + 1, len(y)))
        self.design.fill(out, self.values, rows, centres)
        np.subtract(y, centres[-1], out=out[-1])
        return out

    def exact_block(self, rows: Rows) -> Pair:
        y, (errors, y_errors) = self.y[rows], self._rounding_errors
        out = Pair(*np.empty((2, self.design.width + 1, len(y))))
        out.high[-1], out.low[-1] = y, y_errors[rows]
        return self.design.exact_block(self.values, errors, rows, out)

    def exact_weights(self, rows: Rows) -> Pair | None:
        return None if self.weights is None else as_written(self.weights[rows])

    @cached_property
    def _rounding_errors(self) -> tuple[dict[str, Floats], Floats]:
        scope = Scope(self.rows, self.design.learned)
        errors = {
            label: rounding_error(variable, self.values[label], scope)
            for label, variable in self.design.variables.items()
            if variable.levels is None
        }
        return errors, rounding_error(self.response, self.y, scope)


def gaps(values: NDArray[Any]) -> Mask | None:
    """Where numbers aren't finite or codes are missing; None if nowhere, which is quick to see."""
    if values.dtype.kind != "f":
        return values < 0 if values.min(initial=0) < 0 else None
    return None if surely_finite(values) else ~np.isfinite(values)


def _filtered(table: Table, where: str, notes: list[str]) -> Integers | None:
    if not where.strip():
        return None
    verdict = judge_rows(where, scope := Scope(table))
    notes += column_notes(column_names(parse(where)), table) + scope.notes
    if not verdict.true.any():
        raise PlumblineError(" ".join([f"No row passes the filter {where}.", *scope.notes]))
    for rows, why in ((verdict.false, "is false"), (verdict.unknown, "meets a missing value")):
        if rows is not None and len(found := np.flatnonzero(rows)):
            notes.append(f"Left out {rows_text(table, found)} where the filter {where} {why}.")
    return None if verdict.true.all() else np.flatnonzero(verdict.true)


class Sieve:
    """Leaves rows out one reason at a time, so that each row is counted once."""

    def __init__(self, table: Table, notes: list[str]) -> None:
        self.table, self.notes = table, notes
        self.out: Mask | None = None

    def fresh(self, rows: Mask) -> Integers:
        return np.flatnonzero(rows if self.out is None else rows & ~self.out)

    def leave_out(self, rows: Mask, why: str) -> None:
        if len(found := self.fresh(rows)):
            self.notes.append(f"Left out {rows_text(self.table, found)} where {why}.")
            self.out = rows if self.out is None else self.out | rows

    def leave_out_gaps(self, name: str, values: NDArray[Any], rows: Mask) -> None:
        infinite = np.isinf(values)
        self.leave_out(rows & ~infinite, f"“{name}” is missing")
        self.leave_out(rows & infinite, f"“{name}” is infinite")

    def refuse_faults(self, label: str, rows: Mask, faults: list[Fault]) -> None:
        """A row that has data but no log is the user's to rule out: dropping it biases a fit."""
        for fault in faults:
            if len(found := self.fresh(rows & fault.rows)):
                way_out = f"the filter {fault.remedy}" if fault.remedy else "a filter"
                raise PlumblineError(
                    f"Can't compute {label} where {fault.cause}: {rows_text(self.table, found)}. "
                    f"Leave those rows out with {way_out}, or choose another transform."
                )


def _weights(name: str, sieve: Sieve) -> Floats:
    column = sieve.table.usable(name)
    if not column.is_numeric or column.kind is Kind.DATE:
        raise PlumblineError(f"“{name}” can't give the weights, since it doesn't hold numbers.")
    if (rows := gaps(column.values)) is not None:
        sieve.leave_out_gaps(name, column.values, rows)
    if len(negative := sieve.fresh(column.values < 0)):
        where = rows_text(sieve.table, negative)
        raise PlumblineError(f"Weights can't be negative, but “{name}” is in {where}.")
    sieve.leave_out(column.values == 0, f"the weight “{name}” is 0")
    return column.values


def _narrowed(variable: Variable, codes: Integers, notes: list[str]) -> tuple[Variable, Integers]:
    """A category with only the levels that the rows used have."""
    levels, name, rows = variable.levels or (), named(variable.node), len(codes)
    seen = np.bincount(codes[:_GLANCE], minlength=len(levels))
    seen = seen if seen.all() else np.bincount(codes, minlength=len(levels))
    present = tuple(levels[code] for code in np.flatnonzero(seen).tolist())
    if len(present) == 1:
        raise PlumblineError(
            f"{name} has only one level, “{present[0]}”, in the rows used, so there is nothing to "
            "compare. Take it out of the model."
        )
    if 2 < len(present) >= (rows if rows < _ID_ROWS else _ID_SHARE * rows):
        raise PlumblineError(
            f"{name} has {len(present):,} levels in {rows:,} rows, so it names rows rather than "
            f"groups them. Take it out of the model; after a “.”, write - {variable.label}."
        )
    if absent := [levels[code] for code in np.flatnonzero(seen == 0).tolist()]:
        notes.append(f"These levels of {name} have none of the rows used: {quoted(absent)}.")
    return replace(variable, levels=present), Categories(codes, levels).recoded(present).codes


def _check_magnitude(name: str, values: Floats) -> None:
    """The first rows usually settle it. The solver catches a huge value further down."""
    size = float(np.abs(values[:_GLANCE]).max())
    size = size if size > 1 / _LARGEST else float(np.abs(values).max())
    if size and not 1 / _LARGEST < size < _LARGEST:
        extreme = "large" if size > 1 else "small"
        raise PlumblineError(f"The values of {name} are too {extreme} to fit. Change their unit.")


def _check_size(design: Design, rows: int, notes: list[str]) -> None:
    if rows < design.width:
        raise PlumblineError(
            f"Too few rows: {quoted(design.formula.columns)} have only {rows:,} complete "
            f"row{'s' * (rows != 1)}, and this model needs at least {design.width:,}, one for each "
            f"coefficient.{design.widest()}{''.join(f' {note}' for note in notes[-3:])}"
        )
    if rows * design.width**2 > MAX_WORK:
        raise PlumblineError(
            f"{design.width:,} coefficients on {rows:,} rows is past the limit of "
            f"{int((MAX_WORK / rows) ** 0.5):,} for that many rows.{design.widest()}"
        )


def _response(formula: Formula, scope: Scope) -> tuple[Variable, Floats]:
    node = formula.response
    value = value_of(node, scope)
    try:
        y = np.broadcast_to(as_numbers(value, node), len(scope.table))
    except PlumblineError:
        example = "".join(f' == "{level}"' for level in getattr(value, "levels", ())[:1])
        raise PlumblineError(
            f"{named(node)} is text, and y must hold numbers. To model the share of one level, "
            f"write I({deparse(node)}{example})."
        ) from None
    return Variable(deparse(node), node, getattr(value, "is_date", False)), y


def _sift(
    sieve: Sieve, formula: Formula, computed: dict[str, NDArray[Any]], faults: list[Fault]
) -> dict[str, Mask]:
    holes = {label: rows for label, x in computed.items() if (rows := gaps(x)) is not None}
    nodes = {deparse(formula.response): formula.response, **formula.variables}
    for label, rows in holes.items():
        for name in column_names(nodes[label]):
            if (cells := gaps(source := sieve.table[name].values)) is not None:
                sieve.leave_out_gaps(name, source, rows & cells)
    for label, rows in holes.items():
        sieve.refuse_faults(label, rows, faults)
        sieve.leave_out_gaps(label, computed[label], rows)
    return holes


def build_frame(table: Table, specification: Specification) -> Frame:
    """Filters, then learns transforms, then leaves out incomplete rows, as R does."""
    formula = parse_formula(specification.formula, table)
    named_columns = [*formula.columns, *filter(None, [specification.weights])]
    notes = [*column_notes(named_columns, table), *formula.notes]
    if not len(table):
        raise PlumblineError(f"There are no rows, so {quoted(formula.columns)} can't be fitted.")
    passed = _filtered(table, specification.where, notes)
    scope, first_loss = Scope(table if passed is None else table.take(passed)), len(notes)
    with pointing_into(specification.formula):
        response, y = _response(formula, scope)
        learned = {key: learn_variable(key, node, scope) for key, node in formula.variables.items()}
    sieve = Sieve(scope.table, notes)
    weights = _weights(specification.weights, sieve) if specification.weights else None
    computed = {response.label: y} | {label: values for label, (_, values) in learned.items()}
    holes = _sift(sieve, formula, computed, scope.faults)
    for name in formula.removed:
        why = (
            f"“{name}” is missing, as R does although - takes it out (list the terms to keep them)"
        )
        sieve.leave_out(scope.table[name].missing, why)
    kept: Rows = slice(None) if sieve.out is None else np.flatnonzero(~sieve.out)
    y, losses = y[kept], notes[first_loss:]
    if len(y) < 2:
        raise PlumblineError(
            f"Too few rows: {'only 1' if len(y) else 'no'} row has a value for "
            f"{quoted(formula.columns)}, and a fit needs at least 2. {' '.join(losses[:3])}".strip()
        )
    _check_magnitude(named(response.node), y)
    variables, values = {}, {}
    for label, (variable, all_values) in learned.items():
        if variable.levels is None:
            variables[label], values[label] = variable, all_values[kept]
            _check_magnitude(named(variable.node), values[label])
        else:
            variables[label], values[label] = _narrowed(variable, all_values[kept], notes)
    design = Design(formula, variables, scope.learned)
    _check_size(design, len(y), losses)
    unobserved = np.flatnonzero(holes.pop(response.label, np.zeros(0, dtype=bool)))
    for rows in holes.values():
        unobserved = unobserved[~rows[unobserved]]
    if weights is not None:
        _check_magnitude(f"“{specification.weights}”", weights := weights[kept])
    if passed is not None:
        kept, unobserved = passed[kept], passed[unobserved]
    used = None if isinstance(kept, slice) else kept
    told = tuple(dict.fromkeys(notes + scope.notes))
    return Frame(design, response, table, used, unobserved, values, y, weights, told)
