"""What the views of your line share."""

from dataclasses import replace
from functools import partial

from model.analysis import Hidden
from model.arrays import Floats
from model.choices.line import LineChoices, ResidualStyle
from model.lines.line import Line
from model.lines.study import Study, study_of
from model.regression.fit import Fit
from ui.qt.controls import button
from ui.qt.document import Document, LiveColumn, Usage
from ui.qt.plots.axes import Axis
from ui.qt.plots.handles import LineHandles
from ui.qt.plots.layer import Layer
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.plots.probe import Probe
from ui.qt.plots.residuals import Residuals
from ui.qt.view import View

MOVE = "Move your line"
HEADROOM = 1.25
"""A bar is full at this many times the flat line's loss, so that it can show worse too."""


class LineView(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.plot = Plot(document, "Scatterplot")
        self.reveal = button("Show best fit", self.toggle_best, "primary")
        self.destroyed.connect(self.reveal.deleteLater)  # Unplaced, it would keep the view alive.
        self.study = self.derived("Fitting", study_of)

    def refresh(self) -> None:
        analysis = self.analysis
        colour = analysis.colour if self.uses_colour else ""
        if study := self.need(self.study, self.document.table, analysis.x, analysis.y, colour):
            self.document.show_usage(Usage(study.bowl.rows, tuple(study.fit.notes)))
            self.reveal.setText("Hide best fit" if self.shows_best else "Show best fit")
            self.reveal.setEnabled(self.may_reveal)
            self.present(study, self.yours(study))

    def present(self, study: Study, line: Line) -> None:
        raise NotImplementedError

    @property
    def choices(self) -> LineChoices:
        return self.analysis.line

    @property
    def may_reveal(self) -> bool:
        return Hidden.BEST_FIT not in self.document.hidden

    @property
    def shows_best(self) -> bool:
        return self.choices.show_best and self.may_reveal

    def yours(self, study: Study) -> Line:
        return self.choices.yours or study.bowl.flat

    def choose(self, label: str, choices: LineChoices) -> None:
        self.document.edit(label, replace(self.analysis, line=choices))

    def drag(self, choices: LineChoices) -> None:
        self.preview(replace(self.analysis, line=choices))

    def place(self, label: str, line: Line | None) -> None:
        self.choose(label, replace(self.choices, yours=line))

    def move_line(self, line: Line) -> None:
        self.drag(replace(self.choices, yours=line))

    def toggle_best(self) -> None:
        shown = not self.choices.show_best
        self.choose(
            f"{'Show' if shown else 'Hide'} best fit", replace(self.choices, show_best=shown)
        )

    def handles(self, line: Line) -> LineHandles:
        return LineHandles(line, self.move_line, partial(self.release, MOVE))

    def scatter(self, study: Study, line: Line, probe: Probe | None = None) -> list[Layer | None]:
        """Sets the axes, and gives the points over the line's residuals."""
        cloud, style = study.cloud, self.choices.residuals
        x, y = Axis.of(study.x, cloud.x_range), Axis.of(study.y, cloud.y_range)
        if probe and not x.low <= probe.x <= x.high:
            heights = (*cloud.y_range, study.bowl.best.at(probe.x) if self.shows_best else probe.y)
            x = Axis.of(study.x, (min(x.low, probe.x), max(x.high, probe.x)))
            y = Axis.of(study.y, (min(heights), max(heights)))
        if not self.dragging:
            self.plot.set_axes(x, y)
        points = Points(cloud, (study.x.name, study.y.name, self.analysis.colour), study.levels)
        if style is ResidualStyle.NONE:
            return [points]
        return [Residuals(cloud, line.at, squares=style is ResidualStyle.SQUARES), points]

    def tabulate(self, study: Study, lines: dict[str, Line]) -> None:
        """Puts each line's fitted values and residuals in the data table."""
        live = [
            LiveColumn(f"{owner} {name}", partial(values, line))
            for owner, line in lines.items()
            for name, values in (("fitted", study.fitted), ("residual", study.residuals))
        ]
        self.document.show_columns((study.x.name, study.y.name), *live)

    def fit(self) -> Fit | None:
        return self.study.result.fit if self.study.result else None

    def extras(self) -> tuple[dict[str, Floats], dict[str, object]]:
        if not (study := self.study.result):
            return {}, {}
        line, bowl = self.yours(study), study.bowl
        fitted = line.at(study.cloud.x)
        figures = {"intercept": line.intercept, "slope": line.slope}
        figures |= {"sse": bowl.sse(line), "mse": bowl.mse(line), "rmse": bowl.rmse(line)}
        return {".your.fitted": fitted, ".your.resid": study.cloud.y - fitted}, {
            "your.line": figures
        }
