"""The plot that the columns' types call for."""

from functools import partial
from math import isnan

import numpy as np

from model.choices.explore import Spread
from model.errors import PlumblineError
from model.exploring.portraits import (
    MOST_BESIDE,
    Batches,
    Scatter,
    Split,
    Tally,
    comparable,
    portrait_of,
)
from model.plotting.binning import width_ladder
from model.table import Kind
from ui.qt.controls import box, check, column, form, label, row, say
from ui.qt.document import Document, Usage
from ui.qt.fields import Choice, NumberField, Slider
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.workspaces.explore import spreads
from ui.qt.workspaces.explore.bars import bars
from ui.qt.workspaces.explore.base import ExploreView
from ui.qt.workspaces.explore.chooser import ColumnChooser
from ui.text.exploring import scatter_grid, summary_grid, tally_grid
from ui.text.grid import Grid
from ui.text.numbers import number

RESIZE = "Change the bin width"
MOST_LANES = 5
SPREAD_NOTICE = {
    Spread.HISTOGRAMS: "The levels share one scale. Do their piles sit in different places?",
    Spread.DENSITIES: "Each curve has an area of 1, so small and large levels compare fairly.",
    Spread.BOXES: "Each box holds the middle half of its rows. Points beyond the whiskers are "
    "more than 1.5 box lengths away.",
    Spread.VIOLINS: "A violin is wide where its rows are many, so it shows what a box hides.",
}


class SuitedPlot(ExploreView):
    key, title = "plot", "Plot"
    uses_colour = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.portrait = self.derived("Drawing", portrait_of)
        self.plot = Plot(document, "Plot")
        self.heading, self.notice = label(role="title"), label(role="muted")
        self.aside = label(role="muted")
        self.spread = Choice[Spread](
            "Draw as", lambda spread: self.choose("Change the plot", spread=spread)
        )
        self._widths = [1.0]
        self.slider = Slider("Bin width", 0, 1, self._slide, partial(self.release, RESIZE))
        self.slider.setPageStep(2)
        self.width_field = NumberField("Bin width", self._type_width)
        self.width_field.setMaximumWidth(90)
        self.width_name = label(wrap=False)
        self.beside = ColumnChooser(
            "Compare with", lambda names: self.choose("Compare columns", beside=names)
        )
        self.jitter = check("Jitter", lambda on: self.choose("Jitter the points", jitter=on))
        self.table = ResultTable(document, "Summary", most_rows=14)
        self._spread_row = box(form(("Draw as", self.spread)))
        self._width_row = box(row(self.width_name, self.slider, self.width_field))
        self._controls = (self._spread_row, self._width_row, self.beside, self.jitter)
        parts = (self.heading, *self._controls, self.notice, self.table, self.aside)
        self.results = [box(column(*parts, spacing=8))]
        self.arrange(self.plot, *self.results)

    def refresh(self) -> None:
        analysis, choices = self.analysis, self.choices
        names = (analysis.x, analysis.y, analysis.colour)
        portrait = self.need(
            self.portrait, self.document.table, *names, choices.beside, choices.jitter
        )
        if portrait is None:
            return
        if isinstance(portrait, Batches):
            self._show_batches(portrait)
        elif isinstance(portrait, Tally):
            self._show_tally(portrait)
        elif isinstance(portrait, Scatter):
            self._show_scatter(portrait)
        if not self.dragging:
            say(self.aside, self._aside(isinstance(portrait, Scatter)))
            self.document.show_usage(Usage(portrait.rows, portrait.notes))
            self.document.show_columns(tuple(dict.fromkeys(filter(None, names[:2]))))

    def _aside(self, coloured: bool) -> str:
        x, y, colour = self.analysis.x, self.analysis.y, self.analysis.colour
        if not (x and y):
            return ""
        unused = "Colour is for scatterplots and single columns. " * (
            colour not in ("", x, y) and not coloured
        )
        return f"{unused}Set x or y to (none) to see one column alone."

    def _describe(self, heading: str, notice: str, grid: Grid, *controls: object) -> None:
        self.heading.setText(heading)
        self.notice.setText(notice)
        self.table.show_grid(grid)
        for control in self._controls:
            control.setVisible(control in controls)

    def _draw(self, drawing: spreads.Drawing, detail: str = "") -> None:
        across, up, layers = drawing
        # A scale that followed the slider would make the bars seem to slide.
        self.plot.set_axes(self.plot.x_axis if self.dragging else across, up)
        self.plot.draw(layers, f"{self.heading.text()}: {up.title} by {across.title}. {detail}")

    def _show_batches(self, portrait: Batches) -> None:
        spread = Spread.HISTOGRAMS
        if isinstance(portrait, Split):
            spread = self._offer_spreads(len(portrait.batches))
        if not self.dragging:
            self._describe_batches(portrait, spread)
        if spread is Spread.HISTOGRAMS or not isinstance(portrait, Split):
            self._show_histograms(portrait)
        elif spread is Spread.DENSITIES:
            self._draw(spreads.densities(portrait))
        else:
            self._draw(spreads.boxes(portrait, spread is Spread.VIOLINS))

    def _offer_spreads(self, levels: int) -> Spread:
        offered = list(Spread) if levels <= MOST_LANES else [Spread.BOXES, Spread.VIOLINS]
        usual = Spread.HISTOGRAMS if levels <= 2 else Spread.BOXES
        spread = next((each for each in offered if each is self.choices.spread), usual)
        self.spread.offer([(each.title(), each) for each in offered], spread)
        return spread

    def _describe_batches(self, portrait: Batches, spread: Spread) -> None:
        grid = summary_grid(portrait)
        if isinstance(portrait, Split):
            kind = "Binary" if len(portrait.batches) == 2 else "Category"
            width = self._width_row if spread is Spread.HISTOGRAMS else None
            heading = f"{kind} × continuous"
            self._describe(heading, SPREAD_NOTICE[spread], grid, self._spread_row, width)
            return
        others = [c.name for c in self.document.table.columns if comparable(portrait.column, c)]
        beside = tuple(name for name in self.choices.beside if name in others)
        self.beside.offer(beside, others, 0, MOST_BESIDE)
        self._describe(
            "Continuous columns on one scale" if beside else "One continuous column",
            "Slide the bin width. Which features of the shape last at every width?",
            grid,
            self._width_row,
            self.beside if others else None,
        )

    def _show_histograms(self, portrait: Batches) -> None:
        edges = spreads.edges_of(portrait, self.choices.bin_width)
        width = float(edges[1] - edges[0])
        self._widths = width_ladder(*portrait.span)
        self.slider.high = len(self._widths) - 1
        self.slider.setMaximum(len(self._widths) - 1)
        self.slider.show_value(int(abs(np.log(np.array(self._widths) / width)).argmin()))
        self.width_field.show_value(width, 4)
        self.width_name.setText("Days a bin" if portrait.column.kind is Kind.DATE else "Bin width")
        detail = f"{len(edges) - 1} bins of width {number(width)}."
        self._draw(spreads.histograms(portrait, edges), detail)

    def _show_tally(self, tally: Tally) -> None:
        heading, notice = "One category", "Each bar counts the rows in a level."
        if tally.within is not None:
            heading = "Category × category"
            notice = "If y had nothing to do with x, every bar would be split the same way."
        self._describe(heading, notice, tally_grid(tally))
        self._draw(bars(tally))

    def _show_scatter(self, scatter: Scatter) -> None:
        cloud, jitter = scatter.cloud, self.choices.jitter
        notice = "Does y tend to rise or fall with x, and along a line or a curve?"
        if isnan(scatter.correlation):
            notice = "There is no correlation, since x or y never varies."
        if jitter:
            notice += " Jitter moves the points a little, in the plot only."
        self.jitter.setChecked(jitter)
        self._describe("Continuous × continuous", notice, scatter_grid(scatter), self.jitter)
        points = Points(cloud, (scatter.x.name, scatter.y.name), scatter.levels)
        axes = Axis.of(scatter.x, cloud.x_range), Axis.of(scatter.y, cloud.y_range)
        self._draw((*axes, [points]), f"r = {number(scatter.correlation)}.")

    def _slide(self, rung: float) -> None:
        self.drag(bin_width=self._widths[round(rung)])

    def _type_width(self, width: float) -> None:
        if width <= 0:
            raise PlumblineError("The bin width must be more than 0.")
        self.choose(RESIZE, bin_width=width)
