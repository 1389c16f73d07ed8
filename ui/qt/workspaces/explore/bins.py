"""Conditional means: predict y by its mean in each bin or category of x."""

from functools import partial
from math import sqrt

from model.arrays import Floats
from model.exploring.conditional_means import MOST_BINS, Conditioning, Steps, conditioning_of
from ui.qt.controls import box, button, check, column, label, row
from ui.qt.document import Document, LiveColumn, Usage
from ui.qt.fields import Slider
from ui.qt.panels.readout import Heading, LiveText, Meter
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, GUIDE, Layer
from ui.qt.plots.marks import Rule, StraightLine
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.plots.residuals import Residuals
from ui.qt.theme import Ink
from ui.qt.workspaces.explore.base import ExploreView
from ui.qt.workspaces.explore.staircase import CUT, STEP, Cut, Staircase
from ui.text.exploring import steps_grid
from ui.text.lines import live

RMSE = "RMSE (÷ n)"
NOTICE = "Drag a cut, or add bins. How many means does it take to beat a line's two numbers?"
NOTICE_WITHOUT_LINE = "The more the means differ, the more knowing x shrinks the mistakes."


class ConditionalMeans(ExploreView):
    key, title = "bins", "Conditional means"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.conditioning = self.derived("Sorting", conditioning_of)
        self.plot = Plot(document, "Conditional means")
        self.slider = Slider(
            "Number of bins",
            1,
            MOST_BINS,
            lambda bins: self.drag(bins=round(bins), edges=()),
            partial(self.release, "Change the number of bins"),
            MOST_BINS - 1,
        )
        self.bins = LiveText("Bins")
        self.even = button("Even out", lambda: self.choose("Even out the bins", edges=()), "quiet")
        self.overall = Meter(RMSE, Ink.MUTED, "title", "Overall mean")
        self.stepped = Meter(RMSE, Ink.OTHER, owner="Conditional means")
        self.straight = Meter(RMSE, Ink.BEST, "title", "Best fit")
        self.line = check("Draw", lambda on: self.choose("Draw the line", show_line=on))
        self.line.setAccessibleName("Draw the best fit")
        self.notice = label(role="muted")
        self.table = ResultTable(document, "Means", most_rows=8)
        cutting = row(self.bins, self.slider, self.even)
        cutting.setStretch(0, 2)
        cutting.setStretch(1, 5)
        self._cutting = box(cutting)
        self._line = box(column(Heading("Best fit", BEST, self.line), self.straight, spacing=1))
        side = column(
            self._cutting,
            column(Heading("Overall mean", GUIDE), self.overall, spacing=1),
            column(Heading("Conditional means", STEP), self.stepped, spacing=1),
            self._line,
            self.notice,
            self.table,
            spacing=12,
        )
        self.results = [box(side)]
        self.arrange(self.plot, *self.results)

    def refresh(self) -> None:
        x, y = self.analysis.x, self.analysis.y
        if not (known := self.need(self.conditioning, self.document.table, x, y)):
            return
        steps = known.steps(known.cuts(self.choices.bins, self.choices.edges))
        bowl = known.bowl if self.may_reveal else None
        self._cutting.setVisible(known.bowl is not None)
        self.slider.show_value(len(steps.counts))
        self.bins.setText(f"Bins: {len(steps.counts)}")
        self.even.setEnabled(bool(self.choices.edges))
        self.overall.show_value(live(known.rmse), known.rmse, known.rmse)
        self.stepped.show_value(live(steps.rmse), steps.rmse, known.rmse)
        self._line.setVisible(bowl is not None)
        line = None
        if bowl:
            self.straight.show_value(live(rmse := sqrt(bowl.least_mse)), rmse, known.rmse)
            self.line.setChecked(self.choices.show_line)
            line = StraightLine(bowl.best, BEST, "Best fit") if self.choices.show_line else None
        self.notice.setText(NOTICE if bowl else NOTICE_WITHOUT_LINE)
        self.table.show_grid(steps_grid(known, steps))
        self._draw(known, steps, line)
        self.document.show_usage(Usage(len(known.cloud), known.notes))
        self.document.show_columns(
            (x, y),
            LiveColumn("conditional mean", partial(known.fitted, steps)),
            LiveColumn("residual", partial(known.residuals, steps)),
        )

    def _draw(self, known: Conditioning, steps: Steps, line: Layer | None) -> None:
        cloud, x, y = known.cloud, known.x, known.y
        across = (
            Axis.categories(x.name, known.levels) if known.levels else Axis.of(x, cloud.x_range)
        )
        self.plot.set_axes(across, Axis.of(y, cloud.y_range))
        released = partial(self.release, "Move a cut")
        cuts = [
            Cut(cut, None, partial(self._move, steps.cuts, index), released, CUT, kind=x.kind)
            for index, cut in enumerate([] if known.levels else steps.cuts.tolist())
        ]
        self.plot.draw(
            [
                Residuals(cloud, steps.at, Ink.OTHER),
                Points(cloud, (x.name, y.name)),
                Rule(y=known.mean, legend="Overall mean"),
                Staircase(known, steps),
                line,
                *cuts[::-1],
            ],
            f"The mean of {y.name} in each of {len(steps.counts):,} parts of {x.name}, with RMSE "
            f"{live(steps.rmse)}. The overall mean has {live(known.rmse)}.",
        )

    def _move(self, cuts: Floats, index: int, x: float, _: float) -> None:
        edges = cuts.tolist()
        edges[index] = x
        self.drag(bins=len(edges) + 1, edges=tuple(sorted(edges)))
