"""Picking the quantity that a numeric question asks for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from model.analysis import Analysis
from model.choices.model import Setting
from model.errors import PlumblineError
from model.labs.lab import LabStep, Measure, Quantity
from model.labs.marking import step_table
from model.labs.quantities import (
    OF_A_COLUMN,
    OF_A_ROW,
    OF_A_TERM,
    starting_settings,
    step_fit,
    step_specification,
)
from model.regression.fit import Fit
from model.table import Column, Table
from ui.qt.controls import box, column, form, label, say
from ui.qt.derived import Derived
from ui.qt.document import Document
from ui.qt.fields import Choice, NumberField
from ui.qt.labs.inputs import TextLine
from ui.text.labs import MEASURES
from ui.text.numbers import typed_value, value_text
from ui.text.rows import shortened


def _model_of(data: Table, analysis: Analysis) -> tuple[Table, Fit | None]:
    """A mean needs no fit, and a fit that fails is reported with the answer."""
    table = step_table(data, LabStep("", analysis))
    try:
        return table, step_fit(table, analysis)
    except PlumblineError:
        return table, None


class QuantityEditor(QWidget):
    def __init__(self, document: Document, changed: Callable[[Quantity], object]) -> None:
        super().__init__()
        self.document, self._changed = document, changed
        self._analysis, self._quantity = Analysis(), Quantity()
        self._model = Derived(document.worker, "Fitting", _model_of)
        self.measure = Choice[Measure]("Quantity", self._set_measure)
        self.model = label(role="muted")
        self.term = Choice[str]("Term", lambda term: changed(replace(self._quantity, term=term)))
        self.row = NumberField("Row", self._set_row)
        self.column = Choice[str]("Column", lambda to: changed(replace(self._quantity, column=to)))
        self.where = TextLine(
            "Rows where",
            lambda text: changed(replace(self._quantity, where=text)),
            "All, or x < 20",
        )
        self._term, self._row = box(form(("Term", self.term))), box(form(("Row", self.row)))
        self._summary = box(form(("Column", self.column), ("Rows where", self.where)))
        self._at = form()
        self._fields: dict[Column, NumberField | Choice[str]] = {}
        self._prediction = box(self._at)
        parts = (self._term, self._row, self._summary, self._prediction)
        self.setLayout(column(form(("Quantity", self.measure)), self.model, *parts))

    def show_quantity(self, analysis: Analysis, quantity: Quantity) -> None:
        self._analysis, self._quantity = analysis, quantity
        self._refresh()

    def _refresh(self) -> None:
        analysis, quantity, measure = self._analysis, self._quantity, self._quantity.measure
        self.measure.offer([(name, each) for each, name in MEASURES.items()], measure)
        formula = shortened(step_specification(analysis).formula, 200)
        say(self.model, "" if measure in OF_A_COLUMN else f"Of the model {formula}")
        self._term.setVisible(measure in OF_A_TERM)
        self._row.setVisible(measure in OF_A_ROW)
        self._summary.setVisible(measure in OF_A_COLUMN)
        self._prediction.setVisible(measure is Measure.PREDICTION)
        self.row.show_value(quantity.row_number, 15)
        self.where.show_text(quantity.where)
        found = self._model.get(self._refresh, self.document.project.source.table, analysis)
        table, fit = found or (Table(()), None)
        numeric = [(shortened(each.name), each.name) for each in table.columns if each.is_numeric]
        self.column.offer(numeric, quantity.column or analysis.y or analysis.x)
        self.term.offer(
            [(shortened(name), name) for name in fit.names] if fit else [], quantity.term
        )
        if measure is Measure.PREDICTION:
            self._show_settings(
                [table[name] for name in fit.design.formula.predictor_columns] if fit else []
            )

    def _show_settings(self, columns: list[Column]) -> None:
        if list(self._fields) != columns:
            while self._at.rowCount():
                self._at.removeRow(0)
            self._fields = {each: self._field(each) for each in columns}
            for each, field in self._fields.items():
                self._at.addRow(label(f"{shortened(each.name, 18)} =", wrap=False), field)
                self.setTabOrder(self.where, field)
        values = {setting.column: setting.value for setting in self._quantity.at}
        for each, field in self._fields.items():
            value = values.get(each.name, "")
            if isinstance(field, Choice):
                field.offer([(shortened(level), level) for level in each.levels or ()], str(value))
            else:
                field.show_text("" if isinstance(value, str) else value_text(value, each.kind))

    def _field(self, each: Column) -> NumberField | Choice[str]:
        name, set_value = f"Predict where {each.name} is", partial(self._set_value, each.name)
        if each.is_numeric:
            return NumberField(name, set_value, partial(typed_value, kind=each.kind))
        return Choice[str](name, set_value)

    def _set_value(self, name: str, value: float | str) -> None:
        names = {each.name for each in self._fields} - {name}
        others = (setting for setting in self._quantity.at if setting.column in names)
        self._changed(replace(self._quantity, at=(*others, Setting(name, value))))

    def _set_row(self, number: float) -> None:
        if not (1 <= number < 1e15 and number.is_integer()):
            raise PlumblineError("A row's number is a whole number, from 1.")
        self._changed(replace(self._quantity, row_number=int(number)))

    def _set_measure(self, measure: Measure) -> None:
        quantity = replace(self._quantity, measure=measure)
        if fit := self._model.result and self._model.result[1]:
            if measure in OF_A_TERM and quantity.term not in fit.names:
                quantity = replace(quantity, term=fit.names[-1])
            if measure is Measure.PREDICTION:
                quantity = replace(quantity, at=starting_settings(fit, quantity.at))
        self._changed(quantity)
