"""A bootstrap interval for the slope of the open data."""

from model.lines.study import Study
from model.simulating.resampling import bootstrap_of
from ui.qt.controls import box, column, explained, form, label, rule, say
from ui.qt.document import Document
from ui.qt.fields import Choice
from ui.qt.panels.readout import LiveText
from ui.qt.panels.result_table import ResultTable
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, Stroke
from ui.qt.plots.marks import Rule
from ui.qt.plots.plot import Plot
from ui.qt.theme import Ink
from ui.qt.workspaces.simulate.base import LEVELS
from ui.qt.workspaces.simulate.marks import Pile, slope_bins
from ui.qt.workspaces.simulate.refitting import Refitting
from ui.text.numbers import percent
from ui.text.simulating import bootstrap_grid, bootstrap_notes, interval_text

END = Stroke(Ink.TEXT, 2.0)
NOTICE = (
    "Each resample draws n rows from your data, some twice and some not at all. The spread of "
    "their slopes shows how far another sample's slope might be from yours."
)


class BootstrapSlope(Refitting):
    key, title = "bootstrap", "Bootstrap"

    def __init__(self, document: Document) -> None:
        super().__init__(document, "Resamples")
        self.bootstrap = self.derived("Resampling", bootstrap_of)
        self.histogram = Plot(document, "Resampled slopes")
        self.heading = explained(label(role="title"), "Bootstrap interval")
        self.interval = LiveText("Bootstrap interval", "figure")
        self.table = ResultTable(document, "Slope")
        self.left_out = label()
        self.level = Choice[float](
            "Confidence level", lambda level: self.choose("Change the level", level=level)
        )
        self.findings = [box(column(self.interval, self.table, self.left_out)), self.histogram]
        self.results = [box(column(self.heading, self.pending, self.findings[0], self.fewer))]
        plots = column(self.plot, self.histogram, spacing=0)
        plots.setStretch(0, 3)
        plots.setStretch(1, 2)
        settings = form(("Resamples", self.repeats), ("Confidence level", self.level))
        self.arrange(plots, *self.results, label(NOTICE, "muted"), rule(), settings, self.seed_row)

    def present(self) -> None:
        self.level.offer(LEVELS, self.choices.level)
        self.heading.setText(f"{percent(self.choices.level)} interval for the slope")
        super().present()

    def refit(self, study: Study) -> None:
        best, level = study.bowl.best, self.choices.level
        if (found := self.refits(self.bootstrap, study)) is None:
            self.draw_data(study)
            return
        low, high = found.interval(level)
        self.draw_data(study, Pile(found.heights, found.slopes, best.pivot, "resample"))
        self.interval.setText(interval_text(low, high))
        self.table.show_grid(bootstrap_grid(study.fit, found, level))
        say(self.left_out, bootstrap_notes(found))
        across = Axis.around("slope", *found.ranked.span)
        self.histogram.draw(
            [
                slope_bins(self.histogram, found.ranked, across, "resample", Ink.POINT),
                Rule(best.slope, stroke=BEST, legend="Best fit's slope"),
                *(Rule(end, stroke=END, legend=f"Middle {percent(level)}") for end in (low, high)),
            ],
            f"The middle {percent(level)} of the resampled slopes run from {self.interval.text()}.",
        )
