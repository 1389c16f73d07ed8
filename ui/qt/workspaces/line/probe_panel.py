"""Predicting y at an x that is typed or dragged."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from model.lines.line import Line
from model.lines.study import Study
from model.regression.prediction import new_table, predict
from model.table import Kind
from ui.qt.controls import check, column, row
from ui.qt.fields import NumberField
from ui.qt.panels.readout import LiveText
from ui.qt.plots.probe import Probe
from ui.text.numbers import number, percent, typed_value, value_text
from ui.text.predictions import extrapolation


class ProbePanel(QWidget):
    def __init__(
        self,
        placed: Callable[[float | None], object],
        moved: Callable[[float], object],
        released: Callable[[bool], object],
    ) -> None:
        super().__init__()
        self._moved, self._released = moved, released
        self._kind, self._middle = Kind.CONTINUOUS, 0.0
        self.switch = check("Predict at x =", lambda on: placed(self._middle if on else None))
        self.field = NumberField("Predict at", placed, lambda text: typed_value(text, self._kind))
        self.text = LiveText("Prediction", lines=2)
        self.intervals = LiveText("Intervals", "muted", lines=2)
        self.warning = LiveText("Extrapolation", "problem", lines=2)
        parts = (row(self.switch, self.field), self.text, self.intervals, self.warning)
        self.setLayout(column(*parts, spacing=0))

    def present(self, study: Study, x: float | None, yours: Line, shows_best: bool) -> Probe | None:
        low, high = study.cloud.x_range
        self._kind, self._middle = study.x.kind, low + (high - low) * 0.7
        warning = "" if x is None else extrapolation(x, (low, high), self._kind)
        self.switch.setChecked(x is not None)
        self.field.show_text("" if x is None else value_text(x, self._kind, _digits(low, high)))
        self.text.setVisible(x is not None)
        self.intervals.setVisible(x is not None and shows_best)
        self.warning.setVisible(bool(warning))
        self.warning.setText(warning)
        if x is None:
            return None
        probe = Probe(x, yours.at(x), self._moved, self._released)
        text = f"Your line predicts {number(probe.y, 5)}."
        if shows_best:
            best = predict(study.fit, new_table(study.fit, [{study.x.name: x}]))
            probe.y, *ends = (float(values[0]) for values in best.columns.values())
            if study.fit.df_residual:
                probe.confidence, probe.prediction = (ends[0], ends[1]), (ends[2], ends[3])
            text += f"\nThe best fit predicts {number(probe.y, 5)}."
            level, limits = percent(study.fit.specification.level), [number(end) for end in ends]
            self.intervals.setText(
                f"{level} for the mean: {limits[0]} to {limits[1]}\n"
                f"{level} for one row: {limits[2]} to {limits[3]}"
            )
        self.text.setText(text)
        return probe


def _digits(low: float, high: float) -> int:
    """Enough to tell one pixel from the next."""
    return min(15, 3 + len(str(int(max(abs(low), abs(high)) / (high - low)))))
