"""Centred and standardised axes, where the slope becomes the correlation."""

from dataclasses import replace
from functools import partial
from math import atan, tan

from PySide6.QtCore import Qt

from model.choices.line import Scale
from model.lines.line import Line
from model.lines.rescaling import Rescaled, rescale
from model.lines.study import Study
from ui.qt.controls import box, check, column, form, label, rule, say
from ui.qt.document import Document
from ui.qt.fields import NumberField, Segments, Slider
from ui.qt.panels.readout import Figure, Heading, LiveText, Meter
from ui.qt.plots.axes import Axis
from ui.qt.plots.handles import Knob, LineHandles
from ui.qt.plots.layer import BEST, OTHER, YOURS, Layer, Stroke
from ui.qt.plots.marks import Markers, Rule, StraightLine
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.qt.workspaces.line.base import HEADROOM, MOVE, LineView
from ui.text.lines import live
from ui.text.numbers import number

STEEPEST = 1.45
NOTICE = {
    Scale.RAW: "In the data's own units, the origin may be far from every point.",
    Scale.CENTRED: "With the means subtracted, the best line passes through the origin. "
    "Only its slope is left to find.",
    Scale.STANDARDISED: "In standard deviations, the best slope is r, whichever column is y.",
}
SUFFIXES = {
    Scale.RAW: "",
    Scale.CENTRED: " − its mean",
    Scale.STANDARDISED: ", in standard deviations",
}
IDENTITY = Stroke(Ink.MUTED, 1.6, Qt.PenStyle.DotLine)
AXIS = Stroke(Ink.MUTED, 1.0, opacity=0.6)


class Rescale(LineView):
    key, title = "rescale", "Standardise"
    uses_table = False

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.rescaled = self.derived("Rescaling", rescale)
        self.scales = Segments(
            "Axes", [(each.capitalize(), each) for each in Scale], self._set_scale
        )
        self.notice = label(role="muted")
        self.lock = check("Lock through the origin", self._set_lock)
        self.slider = Slider(
            "Slope", -STEEPEST, STEEPEST, self._tilt, partial(self.release, MOVE), 580
        )
        self.slope = NumberField("Slope", self._type_slope)
        self.mse = Meter("MSE (÷ n)", Ink.YOURS, owner="Your")
        self.best_slope = Figure("Slope", "title", "Best")
        self.best = box(column(Heading("Best fit", BEST), self.best_slope))
        self.both_ways = label()
        self.prediction = LiveText("Prediction", lines=4)
        side = column(
            self.notice,
            Heading("Your line", YOURS),
            self.lock,
            form(("Slope", self.slope)),
            self.slider,
            self.mse,
            rule(),
            self.reveal,
            self.best,
            self.both_ways,
            self.prediction,
        )
        self.results = [box(side)]
        self.arrange(self.plot, self.scales, *self.results)

    def refresh(self) -> None:
        self.scales.show_value(self.choices.scale)
        super().refresh()

    def present(self, study: Study, line: Line) -> None:
        scale, locked, bowl = self.choices.scale, self.choices.through_origin, study.bowl
        if not (rescaled := self.need(self.rescaled, study, scale)):
            return
        raw = self._locked(rescaled, line)
        shown = rescaled.shown(raw)
        best = rescaled.shown(bowl.best_through(*rescaled.origin) if locked else bowl.best)
        mse = bowl.mse(raw) / rescaled.y_unit**2
        self.notice.setText(NOTICE[scale])
        self.lock.setChecked(locked)
        self.slope.show_value(shown.slope, 4)
        self.slider.show_value(atan(raw.slope / _unit_slope(study)))
        self.mse.show_value(live(mse), bowl.mse(raw), HEADROOM * bowl.mse(bowl.flat))
        self.best.setVisible(self.shows_best)
        self.best_slope.value.setText(number(best.slope))
        self._set_axes(study, rescaled)
        handles = LineHandles(
            shown,
            lambda moved: self.move_line(rescaled.raw(moved)),
            partial(self.release, MOVE),
            pinned=(0.0, 0.0) if locked else None,
        )
        self.plot.draw(
            [
                Rule(0.0, 0.0, AXIS),
                Points(rescaled.cloud, (study.x.name, study.y.name)),
                *self._both_ways(study),
                handles,
                StraightLine(best, BEST, "Best fit: y on x") if self.shows_best else None,
                Markers(0.0, 0.0, Ink.YOURS, 5) if locked else None,
            ],
            f"On {scale} axes your line has slope {number(shown.slope)} and MSE {live(mse)}.",
        )

    def _set_axes(self, study: Study, rescaled: Rescaled) -> None:
        scale, cloud = self.choices.scale, rescaled.cloud
        spans = [cloud.x_range, cloud.y_range]
        if scale is Scale.STANDARDISED:
            reach = max(2.2, *(abs(end) for span in spans for end in span))
            spans = [(-reach, reach)] * 2
        elif self.choices.through_origin:
            spans = [(min(0.0, low), max(0.0, high)) for low, high in spans]
        x, y = (
            Axis.of(each, span)
            if scale is Scale.RAW
            else Axis.around(each.name + SUFFIXES[scale], *span)
            for each, span in zip((study.x, study.y), spans, strict=True)
        )
        self.plot.set_axes(x, y)

    def _both_ways(self, study: Study) -> list[Layer]:
        shown = self.shows_best and self.choices.scale is Scale.STANDARDISED
        r, sds = study.bowl.correlation, self.choices.probe_sds
        say(
            self.both_ways,
            f"Predicting x from y has slope r = {number(r)} too, read against the y axis." * shown,
        )
        self.prediction.setVisible(shown)
        if not shown:
            return []
        self.prediction.setText(
            f"Drag the probe: {number(sds, 3)} SD in x predicts {number(sds, 3)} × {number(r)} = "
            f"{number(sds * r)} SD in y" + (", nearer the mean." if sds and abs(r) < 1 else ".")
        )

        def moved(at: float, _: float) -> None:
            self.drag(replace(self.choices, probe_sds=round(at, 2)))

        return [
            StraightLine(Line(0.0, 1.0), IDENTITY, "y = x"),
            StraightLine(Line(0.0, 1 / r), OTHER, "x on y")
            if r
            else Rule(0.0, None, OTHER, "x on y"),
            Rule(y=sds * r),
            Knob(sds, None, moved, partial(self.release, "Move the probe"), Stroke(Ink.TEXT, 1.0)),
            Markers(sds, sds * r, Ink.BEST, 6),
        ]

    def _locked(self, rescaled: Rescaled, line: Line) -> Line:
        x, y = rescaled.origin
        return Line(y, line.slope, x) if self.choices.through_origin else line

    def _turned(self, study: Study, rescaled: Rescaled, slope: float) -> Line:
        middle = study.bowl.best.pivot
        return self._locked(rescaled, Line(self.yours(study).at(middle), slope, middle))

    def _tilt(self, angle: float) -> None:
        if (study := self.study.result) and (rescaled := self.rescaled.result):
            self.move_line(self._turned(study, rescaled, tan(angle) * _unit_slope(study)))

    def _type_slope(self, slope: float) -> None:
        if (study := self.study.result) and (rescaled := self.rescaled.result):
            raw = rescaled.raw(Line(0.0, slope)).slope
            self.place("Type the slope", study.checked(self._turned(study, rescaled, raw)))

    def _set_scale(self, scale: Scale) -> None:
        self.choose(f"Use {scale} axes", replace(self.choices, scale=scale))

    def _set_lock(self, locked: bool) -> None:
        self.choose(
            "Lock through the origin" if locked else "Unlock the line",
            replace(self.choices, through_origin=locked),
        )


def _unit_slope(study: Study) -> float:
    """The slope that looks like 45° in the data's cloud."""
    return (study.bowl.y_sd or 1.0) / study.bowl.x_sd
