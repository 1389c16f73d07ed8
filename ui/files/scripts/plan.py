"""Walks through the reading, the steps and the model, and has a writer put each into code."""

import math
from pathlib import Path

import numpy as np

from model.errors import PlumblineError
from model.expression.syntax import column_names, parse
from model.preparing.preparation import prepare
from model.regression.fit import Fit, fit_model
from model.specification import Specification
from model.steps import (
    Compute,
    CorrectCells,
    ExcludeRows,
    Filter,
    Rename,
    SaveFit,
    SetKind,
    SetLevels,
    Step,
)
from model.table import Column, Kind, Table
from ui.files.scripts import Language
from ui.files.scripts.data_file import reads_plainly
from ui.files.scripts.python_writer import PythonWriter
from ui.files.scripts.r_writer import RWriter
from ui.files.scripts.writer import Cell, DataFile, Writer
from ui.files.source import Source
from ui.text.numbers import count
from ui.text.steps import step_text


class Plan:
    def __init__(
        self, source: Source, steps: tuple[Step, ...], specification: Specification
    ) -> None:
        self.source, self.steps = source, steps
        self.tables = prepare(source.table, steps).tables()
        self.fit = fit_model(self.tables[-1], specification)
        self.saved = {
            step: fit_model(table, step.specification)
            for step, table in zip(steps, self.tables, strict=False)
            if isinstance(step, SaveFit)
        }
        names = {name for fit in (self.fit, *self.saved.values()) for name in _fit_columns(fit)}
        names.update(name for step in steps for name in _step_columns(step))
        self.columns = [column for column in source.table.columns if column.name in names]
        self.reads_source = reads_plainly(source, self.columns)

    def script(self, language: Language, copy: Path | None) -> str:
        writer = RWriter() if language is Language.R else PythonWriter()
        try:
            self._read(writer, copy)
            for index, step in enumerate(self.steps):
                writer.comment(f"Step {index + 1}. {step_text(step)}.")
                self._step(writer, step, *self.tables[index : index + 2])
            self._model(writer)
        except RecursionError:
            raise PlumblineError(
                "An expression is too long to write as code. Compute it as several columns."
            ) from None
        return writer.text()

    def _read(self, writer: Writer, copy: Path | None) -> None:
        source = self.source
        if copy:
            writer.comment(
                f"The data of “{source.name}” as Plumbline read them, from a clean copy. "
                "Keep the copy with this script."
            )
            for note in (*source.reading.notes, *(n for each in self.columns for n in each.notes)):
                writer.comment(note, gap=False)
        else:
            writer.comment("The data. If the file has moved, put it beside this script.")
        path = copy or Path(source.path or "").absolute()
        writer.read(DataFile(path, bool(copy), source.table.names, self.columns))

    def _step(self, writer: Writer, step: Step, before: Table, after: Table) -> None:
        match step:
            case Filter(expression):
                writer.keep_rows(parse(expression), before)
            case ExcludeRows(row_numbers) if after is not before:
                writer.exclude(row_numbers)
            case CorrectCells(name, row_numbers, values) if after is not before:
                present = np.isin(row_numbers, before.row_numbers())
                cells = zip(row_numbers, values, present, strict=True)
                writer.correct(name, {row: value for row, value, there in cells if there})
            case Compute(name, expression):
                writer.compute(name, parse(expression), before)
            case Rename(old, new):
                writer.rename(old, new)
            case SetLevels(name, old, new) if old != new:
                names = dict(zip(old, new, strict=True))
                levels = before[name].levels or ()
                writer.recode(name, {level: names.get(level, level) for level in levels})
            case SetLevels():
                writer.comment("Levels take their order when a model uses them.", gap=False)
            case SetKind(name):
                _change_kind(writer, before[name], after[name])
            case SaveFit(_, fitted, residual):
                writer.fit(self.saved[step])
                writer.save(self.saved[step], fitted, residual)

    def _model(self, writer: Writer) -> None:
        fit = self.fit
        writer.comment(f"The model: {fit.specification.formula}")
        writer.comment(f"It uses {count(fit.nobs, 'row')}.", gap=False)
        told = {note for column in self.columns for note in column.notes}
        for note in fit.frame.notes:
            if note not in told:
                writer.comment(note, gap=False)
        writer.fit(fit)
        writer.add("")
        writer.summarise(fit)


def _fit_columns(fit: Fit) -> tuple[str, ...]:
    where = fit.specification.where.strip()
    filtered = column_names(parse(where)) if where else ()
    formula = fit.design.formula
    return (*formula.columns, *formula.removed, *filtered, fit.specification.weights)


def _step_columns(step: Step) -> tuple[str, ...]:
    match step:
        case Filter(expression) | Compute(_, expression):
            return column_names(parse(expression))
        case SetKind(name) | CorrectCells(name) | Rename(name) | SetLevels(name):
            return (name,)
    return ()


def _change_kind(writer: Writer, before: Column, after: Column) -> None:
    name = before.name
    if before.levels is None and after.levels is not None:
        writer.label(name, after.levels)
    elif before.levels is not None and after.levels is None:
        pairs = zip(before.values.tolist(), after.values.tolist(), strict=True)
        numbers = {before.levels[code]: x for code, x in sorted(dict(pairs).items()) if code >= 0}
        if after.kind is not Kind.DATE and all(map(_spells, numbers, numbers.values())):
            writer.parse_numbers(name)
        else:
            cells: dict[str, Cell] = {level: x for level, x in numbers.items() if x == x}
            writer.recode(name, cells)
    elif not np.array_equal(before.values, after.values, equal_nan=True):
        writer.date_years(name)
    else:
        writer.comment("No cell changes.", gap=False)


def _spells(level: str, number: float) -> bool:
    """Whether any language would read the text as this number, or fail to read it as we did."""
    try:
        return float(level) == number
    except ValueError:
        return math.isnan(number) and not level.lstrip("+- ")[:1].isdigit()
