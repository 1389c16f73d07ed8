"""A shuffle test for the slope of the open data."""

from dataclasses import replace

from model.lines.study import Study
from model.regression.results import tidy
from model.simulating.resampling import Shuffles, shuffles_of
from ui.qt.controls import box, column, explained, form, label, row, rule
from ui.qt.document import Document
from ui.qt.panels.readout import Figure
from ui.qt.plots.axes import Axis
from ui.qt.plots.layer import BEST, GUIDE
from ui.qt.plots.marks import Boxes, Rule
from ui.qt.plots.plot import Plot
from ui.qt.plots.points import Points
from ui.qt.theme import Ink
from ui.qt.workspaces.simulate.marks import Pile, slope_bins
from ui.qt.workspaces.simulate.refitting import Refitting
from ui.text.numbers import number, p_value
from ui.text.simulating import shuffle_sentence

NOTICE = (
    "Shuffling y breaks any link with x, so these are the slopes that chance alone gives. "
    "Does the slope of your data stand out from them?"
)


class ShuffleTest(Refitting):
    key, title = "shuffle", "Shuffle test"

    def __init__(self, document: Document) -> None:
        super().__init__(document, "Shuffles")
        self.shuffles = self.derived("Shuffling", shuffles_of)
        self.shuffled = Plot(document, "One shuffle")
        self.histogram = Plot(document, "Shuffled slopes")
        self.slope = Figure("Slope", owner="Best fit")
        self.p = Figure("p-value", "figure", "Shuffle test")
        explained(self.p.name, "Shuffle test")
        self.formula = Figure("p-value (by the t formula)")
        self.sentence = label()
        figures = box(column(self.p, self.sentence, self.formula))
        self.findings = [figures, self.shuffled, self.histogram]
        heading = label("Could chance give this slope?", "title")
        self.results = [box(column(heading, self.slope, self.pending, figures, self.fewer))]
        plots = column(row(self.plot, self.shuffled, spacing=0), self.histogram, spacing=0)
        plots.setStretch(0, 3)
        plots.setStretch(1, 2)
        settings = form(("Shuffles", self.repeats))
        self.arrange(plots, *self.results, label(NOTICE, "muted"), rule(), settings, self.seed_row)

    def refit(self, study: Study) -> None:
        self.draw_data(study)
        self.slope.value.setText(number(study.bowl.best.slope))
        if (found := self.refits(self.shuffles, study)) is not None:
            self.p.value.setText(p_value(found.p_value))
            self.formula.value.setText(p_value(tidy(study.fit)[1]["p.value"]))
            self.sentence.setText(shuffle_sentence(found))
            self._draw(study, found)

    def _draw(self, study: Study, found: Shuffles) -> None:
        best, (across, up) = study.bowl.best, self.axes(study)
        self.shuffled.set_axes(across, replace(up, title=f"{up.title}, one shuffle"))
        self.shuffled.draw(
            [
                Points(found.first, noted=False),
                Pile(found.heights, found.slopes, best.pivot, "shuffle", Ink.OTHER),
            ],
            "The data with y shuffled, and the lines fitted to many shuffles.",
        )
        steep = abs(best.slope)
        reach = max(steep, *map(abs, found.ranked.span))
        slopes = Axis.around("slope", -reach, reach)
        bins = slope_bins(self.histogram, found.ranked, slopes, "shuffle", Ink.OTHER)
        far, top = 3 * slopes.high, 3 * self.histogram.y_axis.high
        self.histogram.draw(
            [
                Boxes(
                    [-far, steep], 0, [-steep, far], top, Ink.BEST, 0.1, None, "At least as steep"
                ),
                bins,
                Rule(-best.slope, stroke=GUIDE),
                Rule(best.slope, stroke=BEST, legend="Best fit's slope"),
            ],
            self.sentence.text(),
        )
