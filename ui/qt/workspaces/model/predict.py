"""Type values, or drag a probe along the plot, and read the prediction."""

import math
from dataclasses import replace
from functools import partial

from model.analysis import Analysis
from model.choices.model import Setting
from model.modelling.effects import Effect
from model.modelling.forecast import Forecast, forecast_of
from model.modelling.predictors import FittedModel, Value
from ui.qt.controls import box, button, column, label, row, rule, say
from ui.qt.document import Document
from ui.qt.panels.readout import LiveText
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.probe import Probe
from ui.qt.workspaces.model.base import FittedView
from ui.qt.workspaces.model.effect_plot import EffectPlot
from ui.qt.workspaces.model.settings_form import SettingsForm
from ui.text.comparisons import brief_model
from ui.text.effects import (
    forecast_grid,
    forecast_headline,
    forecast_reading,
    forecast_warning,
    response_words,
)
from ui.text.numbers import count


class PredictView(FittedView):
    key, title = "predict", "Predict"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._forecast = self.derived("Predicting", forecast_of)
        self.picture = EffectPlot(self, "Prediction plot")
        self.formula = label(role="title")
        self.form = SettingsForm(self._enter)
        self.reset = button("Typical values", self._reset, "quiet", "Medians and commonest levels")
        self.headline = LiveText("Prediction", "figure", lines=2)
        self.warning, self.reading = label(role="problem"), label(role="muted")
        self.table = ResultTable(document, "Prediction")
        self.unobserved = button("", self._select_unobserved)
        self.unobserved.setAccessibleName("Select the rows to predict")
        hint = row(label("Type, or drag the line.", "muted"), self.reset)
        hint.setStretch(0, 1)
        parts = (self.headline, self.table, self.warning, self.reading, self.unobserved)
        self.results = [box(column(self.form, hint, rule(), *parts))]
        self.arrange(self.picture, self.formula, *self.results)

    def refresh(self) -> None:
        self.formula.setText(brief_model(self.specification))
        super().refresh()

    def present(self, model: FittedModel) -> None:
        settings = self.choices.settings
        values, effect = model.values(settings), self.picture.effect(model, may_adjust=False)
        forecast, _ = self.chase(self._forecast, model, values)
        forecast = forecast if forecast and forecast.model is model else None
        self.form.present(model, values, {each.column for each in settings} | {self.choices.along})
        self._show_forecast(forecast)
        if effect:
            # The axes follow the value only once it is let go, or they would run from the pointer.
            name, settled = effect.along.name, model.values(self.document.analysis.model.settings)
            reach = effect.reach(settled[name]) if name else effect.cloud.x_range
            probe = self._probe(effect, forecast) if forecast and name else None
            self.picture.present(effect, values, reach, probe, f"Predicted {self.headline.text()}.")
        if not self.dragging:
            lacking = len(model.unobserved[0])
            self.unobserved.setText(f"Select the {count(lacking, 'row')} with no y")
            self.unobserved.setVisible(bool(lacking))
            self.reset.setEnabled(bool(settings))
            self.reading.setText(forecast_reading(model))
            self.tabulate(model, {})

    def _show_forecast(self, forecast: Forecast | None) -> None:
        self.headline.setText(forecast_headline(forecast) if forecast else "Working…")
        say(self.warning, forecast_warning(forecast) if forecast else "")
        self.table.setVisible(bool(forecast and forecast.prediction))
        if forecast and forecast.prediction:
            self.table.show_grid(forecast_grid(forecast))

    def _probe(self, effect: Effect, forecast: Forecast) -> Probe:
        x = effect.place(forecast.values[effect.along.name])
        if effect.by and (value := forecast.values[effect.by.name]) in effect.lines:
            x += effect.offset(effect.lines.index(value))
        released = partial(self.release, "Move the probe")
        probe = Probe(x, math.nan, partial(self._move, effect), released)
        probe.step = float(bool(effect.along.options))
        if forecast.prediction:
            columns = effect.on_axis(forecast.prediction).columns.values()
            probe.y, *ends = (float(each[0]) for each in columns)
            probe.text = response_words(effect.model, probe.y)
            if not math.isnan(ends[0]):
                probe.confidence, probe.prediction = (ends[0], ends[1]), (ends[2], ends[3])
        return probe

    def _with(self, name: str, value: Value) -> Analysis:
        others = (each for each in self.choices.settings if each.column != name)
        choices = replace(self.choices, settings=(*others, Setting(name, value)))
        return replace(self.analysis, model=choices)

    def _move(self, effect: Effect, place: float) -> None:
        frame = self.picture.plot.frame
        value = effect.value(place, (frame.right - frame.left) / frame.width)
        if isinstance(value, str) or math.isfinite(value):
            self.preview(self._with(effect.along.name, value))

    def _enter(self, name: str, value: Value) -> None:
        self.document.edit(f"Set {name}", self._with(name, value))

    def _reset(self) -> None:
        self.choose("Predict at typical values", replace(self.choices, settings=()))

    def _select_unobserved(self) -> None:
        if model := self.model.result:
            self.document.select(model.unobserved[0])
