"""The plot of a model over its data, and the controls for how it is drawn."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from model.modelling.effects import Effect, effect_of, height_range, splitters, traces_of
from model.modelling.predictors import FittedModel, Value
from ui.qt.controls import box, check, column, label, row, tooltip
from ui.qt.fields import Choice
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import Layer
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.workspaces.model.base import ModelView, named_columns
from ui.qt.workspaces.model.effect_layers import (
    SPREAD,
    Remark,
    Still,
    axis_of,
    band_layers,
    line_layers,
    line_names,
)
from ui.text.effects import held_note, response_title
from ui.text.rows import shortened

TAG_ROOM = 0.07
"""Of the axis, for the names at the ends of the lines."""
BANDS = {
    "Confidence band": (True, False),
    "Prediction band": (False, True),
    "Both bands": (True, True),
    "No bands": (False, False),
}
ADJUSTING = (
    "Move each point to where the model would put it if its other predictors had the typical "
    "values. Its residual stays the same."
)


class EffectPlot(QWidget):
    def __init__(self, view: ModelView, name: str) -> None:
        super().__init__()
        self.view, self.plot = view, Plot(view.document, name)
        self._effect = view.derived("Placing the rows", effect_of)
        self._traces = view.derived("Drawing the model", traces_of)
        self._shown: Effect | None = None
        self.along = Choice[str]("Across the plot", self._pick_along)
        self.by = Choice[str]("A line for each", self._pick_by)
        self.bands = Choice[tuple[bool, bool]]("Bands", self._pick_bands)
        self.own_units = check("Own units", self._show_own_units)
        self.own_units.setToolTip(tooltip("Undo the logs and roots on the axes."))
        self.adjusted = check("Adjust points", self._adjust)
        self.adjusted.setToolTip(tooltip(ADJUSTING))
        self.bands.setMinimumContentsLength(12)
        axes = row(label("Across", wrap=False), self.along, label("Lines", wrap=False), self.by)
        for index in (1, 3):
            axes.setStretch(index, 1)
        self._axes = box(axes)
        tools = row(self._axes, None, self.adjusted, self.own_units, self.bands, margin=4)
        tools.setStretch(0, 8)
        strip = box(tools)
        strip.setMinimumWidth(1)
        self.setLayout(column(strip, self.plot, spacing=0))

    def effect(self, model: FittedModel, *, may_adjust: bool = True) -> Effect | None:
        """None, with the plot left empty, until the worker has placed the rows."""
        choices = self.view.choices
        self.bands.offer(BANDS.items(), (choices.confidence_band, choices.prediction_band))
        self.own_units.setChecked(choices.own_units)
        self.adjusted.setChecked(adjusted := choices.adjusted and may_adjust)
        drawn = (choices.along, choices.by, choices.own_units, adjusted)
        if (effect := self.view.want(self._effect, model, *drawn)) is None:
            self.plot.draw([Remark(str(self._effect.error or "Working…"))])
        elif effect is not self._shown:
            self._offer(effect, may_adjust)
        self._shown = effect
        return effect

    def _offer(self, effect: Effect, may_adjust: bool) -> None:
        model, along = effect.model, effect.along.name
        self.along.offer([(shortened(name), name) for name in model.predictors], along)
        others = [(shortened(each.name), each.name) for each in splitters(model, along)]
        self.by.offer([("(one line)", ""), *others], effect.by.name if effect.by else "")
        self._axes.setVisible(len(model.predictors) > 1)
        self.own_units.setVisible(effect.has_scales)
        self.adjusted.setVisible(may_adjust and len(model.predictors) > 1 + bool(effect.by))
        self.bands.setVisible(model.fit.is_least_squares)

    def present(
        self,
        effect: Effect,
        values: Mapping[str, Value],
        reach: tuple[float, float] | None = None,
        probe: Layer | None = None,
        about: str = "",
    ) -> None:
        """With `reach`, curves go past the data, and the axes take in that span of x."""
        model, along, choices, beyond = effect.model, effect.along, self.view.choices, bool(reach)
        drawn = (along.name, effect.by.name if effect.by else "")
        held = {name: value for name, value in values.items() if name not in drawn}
        across = axis_of(along, reach or effect.cloud.x_range, effect.x_scale.title)
        if effect.by and not along.options:
            across = replace(across, high=across.high + TAG_ROOM * (across.high - across.low))
        traces = self.view.want(self._traces, effect, held, (across.low, across.high)) or []
        # Only the probe's line goes past its rows, unless the probe is on none of them.
        own = [at for at, value in enumerate(effect.lines) if value == values[drawn[1]]]
        extended = tuple(own or range(len(traces))) * beyond
        title = response_title(model, effect.undoes_log) + ", adjusted" * effect.is_adjusted
        heights = height_range(effect, traces, reach, extended, beyond or choices.prediction_band)
        self.plot.set_axes(across, Axis.around(title, *heights, dates=effect.y_is_date))
        levels = () if effect.cloud.groups is None else line_names(effect)
        points = Points(effect.cloud, (*named_columns(model), *filter(None, drawn)), levels)
        shown = (choices.confidence_band, choices.prediction_band)
        bands = band_layers(effect, traces, *shown, extended)
        note = held_note(model, held)
        self.plot.draw(
            [
                Remark(note),
                Remark(SPREAD * bool(along.options)),
                points,
                Still([*bands, *line_layers(effect, traces, extended)], (*traces, shown, extended)),
                probe,
            ],
            f"{title} against {across.title}, with the fitted model. {note} {about}".strip(),
        )

    def _pick_along(self, name: str) -> None:
        self.view.choose("Choose what runs across", replace(self.view.choices, along=name))

    def _pick_by(self, name: str) -> None:
        self.view.choose("Choose the lines", replace(self.view.choices, by=name))

    def _pick_bands(self, bands: tuple[bool, bool]) -> None:
        choices = replace(self.view.choices, confidence_band=bands[0], prediction_band=bands[1])
        self.view.choose("Change the bands", choices)

    def _adjust(self, adjusted: bool) -> None:
        self.view.choose("Adjust the points", replace(self.view.choices, adjusted=adjusted))

    def _show_own_units(self, shown: bool) -> None:
        self.view.choose("Change the plot's scales", replace(self.view.choices, own_units=shown))
