"""A field for the value of each predictor."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from model.modelling.predictors import FittedModel, Predictor, Value
from ui.qt.controls import box, column, form
from ui.qt.fields import Choice, NumberField
from ui.text.effects import value_words
from ui.text.numbers import typed_value, value_text
from ui.text.rows import shortened

MOST_FIELDS = 10
"""Further predictors get a field when they are asked for."""


class SettingsForm(QWidget):
    def __init__(self, entered: Callable[[str, Value], object]) -> None:
        super().__init__()
        self._entered = entered
        self._built: tuple[FittedModel, list[str]] | None = None
        self._fields: dict[str, Choice[Value] | NumberField] = {}
        self._form = QWidget()
        self.more = Choice[str]("Set another predictor", self._add)
        self._more = box(form(("Set another", self.more)))
        self._layout = column(self._form, self._more)
        self.setLayout(self._layout)

    def present(self, model: FittedModel, values: Mapping[str, Value], wanted: set[str]) -> None:
        names = [n for at, n in enumerate(model.predictors) if at < MOST_FIELDS or n in wanted]
        if (model, names) != self._built:
            self._build(model, names)
        for name, field in self._fields.items():
            predictor, value = model.predictors[name], values[name]
            if isinstance(field, Choice):
                field.setCurrentIndex(predictor.options.index(value))
            else:
                field.show_text(value_text(float(value), predictor.column.kind, 12))

    def _build(self, model: FittedModel, names: list[str]) -> None:
        self._built = (model, names)
        self._fields = {name: self._field(model.predictors[name]) for name in names}
        old = self._form
        self._form = box(form(*((shortened(n, 18), field) for n, field in self._fields.items())))
        self._layout.replaceWidget(old, self._form)
        self._form.show()
        old.hide()
        old.deleteLater()
        others = [(shortened(name), name) for name in model.predictors if name not in self._fields]
        self.more.offer(others, "")
        self._more.setVisible(bool(others))

    def _field(self, predictor: Predictor) -> Choice[Value] | NumberField:
        entered = partial(self._entered, predictor.name)
        if not predictor.options:
            return NumberField(
                predictor.name, entered, partial(typed_value, kind=predictor.column.kind)
            )
        choice = Choice[Value](predictor.name, entered)
        choice.offer([(value_words(predictor, each), each) for each in predictor.options], "")
        return choice

    def _add(self, name: str) -> None:
        if self._built:
            self._entered(name, self._built[0].predictors[name].typical)
