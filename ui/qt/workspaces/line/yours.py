"""Drag a line and watch its errors, then see the best fit."""

from dataclasses import replace
from functools import partial

from model.choices.line import ResidualStyle
from model.lines.line import Line
from model.lines.study import Study
from ui.qt.controls import box, button, column, explained, label, row
from ui.qt.document import Document
from ui.qt.fields import NumberField, Segments
from ui.qt.panels.readout import Figure, Heading, Meter
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, YOURS, Stroke
from ui.qt.plots.marks import Rule, StraightLine
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.plots.probe import Reading
from ui.qt.theme import Ink
from ui.qt.workspaces.line.base import HEADROOM, LineView
from ui.qt.workspaces.line.best_panel import BestPanel
from ui.qt.workspaces.line.equation import LiveEquation
from ui.qt.workspaces.line.probe_panel import ProbePanel
from ui.text.lines import live
from ui.text.numbers import number

STYLES = (
    ("Lines", ResidualStyle.SEGMENTS),
    ("Squares", ResidualStyle.SQUARES),
    ("Off", ResidualStyle.NONE),
)
PROBE = "Move the probe"
HINT = (
    "Drag a round handle to tilt your line, or the square one to lift it. "
    "How short can you make the bar?"
)


class YourLine(LineView):
    key, title = "yours", "Your line"
    uses_colour = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.residual_plot = Plot(document, "Residual plot", legend=False)
        self.residual_plot.align_under(self.plot)
        self.equation = LiveEquation()
        self.intercept = NumberField("Intercept", partial(self._type, "intercept"))
        self.slope = NumberField("Slope", partial(self._type, "slope"))
        self.mse = Meter("MSE (÷ n)", Ink.YOURS, owner="Your")
        self.rmse, self.sse = Figure("RMSE", owner="Your"), Figure("SSE", owner="Your")
        self.styles = Segments("Draw residuals as", STYLES, self._set_style)
        self.reset = button(
            "Reset", lambda: self.place("Reset your line", None), "quiet", "Flat at the mean of y"
        )
        self.hint = label(role="muted")
        self.best = BestPanel(document, self._snap, self.toggle_best)
        self.probe = ProbePanel(self._place_probe, self._move_probe, partial(self.release, PROBE))
        figures = row(self.rmse, self.sse, spacing=14)
        figures.setStretch(0, 2)
        figures.setStretch(1, 3)
        side = column(
            Heading("Your line", YOURS, self.reset),
            self.equation,
            row(
                explained(label("Intercept", wrap=False)),
                self.intercept,
                explained(label("Slope", wrap=False)),
                self.slope,
            ),
            self.mse,
            figures,
            row(explained(label("Residuals", wrap=False)), None, self.styles),
            self.probe,
            self.hint,
            self.reveal,
            self.best,
            spacing=5,
        )
        plots = column(self.plot, self.residual_plot, spacing=0)
        plots.setStretch(0, 7)
        plots.setStretch(1, 2)
        self.results = [box(side)]
        self.arrange(plots, *self.results)

    def present(self, study: Study, line: Line) -> None:
        bowl, shows_best = study.bowl, self.shows_best
        equation, mse = self.equation.show_line(study, line), live(bowl.mse(line))
        full = HEADROOM * bowl.mse(bowl.flat)
        self.intercept.show_value(line.intercept)
        self.slope.show_value(line.slope)
        self.mse.show_value(mse, bowl.mse(line), full)
        self.rmse.value.setText(live(bowl.rmse(line)))
        self.sse.value.setText(live(bowl.sse(line)))
        self.styles.show_value(self.choices.residuals)
        self.reset.setEnabled(self.choices.yours is not None)
        self.hint.setText(
            HINT if self.may_reveal else f"{HINT} The lab keeps the best fit hidden for now."
        )
        self.hint.setVisible(not shows_best)
        self.reveal.setVisible(self.may_reveal and not shows_best)
        self.best.setVisible(shows_best)
        if shows_best:
            self.best.present(study, line, full)
        probe = self.probe.present(study, self.choices.probe, line, shows_best)
        best = StraightLine(bowl.best, BEST, "Best fit") if shows_best else None
        # Apart from the probe, so that no line strikes it through.
        reading = Reading(probe.x, probe.y, number(probe.y, 5)) if probe else None
        self.plot.captions = {"Your line": f"{equation}, MSE {mse}", "Best fit": self.best.caption}
        self.plot.draw(
            [*self.scatter(study, line, probe), probe, self.handles(line), best, reading],
            f"{study.y.name} against {study.x.name}. Your line is {equation}, with MSE {mse}.",
        )
        self._draw_residuals(study, line)
        self.tabulate(study, {"your": line} | ({"best": bowl.best} if shows_best else {}))

    def _draw_residuals(self, study: Study, line: Line) -> None:
        cloud, plot = study.cloud, self.residual_plot
        if not self.dragging:  # A scale that followed the drag would hide the shrinking.
            reach = study.reach(study.bowl.flat) or 1.0
            while reach < study.reach(line):
                reach *= 1.5
            across = replace(self.plot.x_axis, title="", ticked=False)
            plot.set_axes(across, Axis.around("residual", -reach, reach))

        def residual(index: int) -> str:
            return f"residual = {number(cloud.y[index] - line.at(cloud.x[index]))}"

        names = (study.x.name, study.y.name)
        points = Points(cloud, names, baseline=line, moving=self.dragging, detail=residual)
        plot.draw(
            [points, Rule(y=0, stroke=Stroke(Ink.YOURS, 2))],
            f"Your line's residuals against {study.x.name}.",
        )

    def _type(self, part: str, value: float) -> None:
        if study := self.study.result:
            line = self.yours(study)
            typed = {"intercept": line.intercept, "slope": line.slope, part: value}
            self.place(f"Type the {part}", study.checked(Line(typed["intercept"], typed["slope"])))

    def _place_probe(self, x: float | None) -> None:
        if x is not None and (study := self.study.result):
            study.check_x(x)
        self.choose(PROBE, replace(self.choices, probe=x))

    def _move_probe(self, x: float) -> None:
        self.drag(replace(self.choices, probe=x))

    def _set_style(self, style: ResidualStyle) -> None:
        self.choose("Change how residuals are drawn", replace(self.choices, residuals=style))

    def _snap(self) -> None:
        if study := self.study.result:
            self.place("Snap to best fit", study.bowl.best)
